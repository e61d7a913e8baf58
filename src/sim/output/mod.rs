//! The files that a simulation can write. None appears until it is complete.

mod animation;
mod sound;
mod still;
mod trace;
mod waveform;

use anyhow::Result;

use super::Frame;
use crate::files::Draft;
pub use animation::Animation;
pub use sound::Sound;
pub use still::Still;
pub use trace::Trace;
pub use waveform::Waveform;

pub trait Output {
    fn add(&mut self, frame: &Frame) -> Result<()>;

    /// Returns the finished file, to be committed.
    fn finish(self: Box<Self>) -> Result<Draft>;
}

/// Red, green and blue, with 0xF as 0xFF.
pub fn channels(color: u16) -> [u8; 3] {
    [8, 4, 0].map(|shift| (color >> shift & 15) as u8 * 17)
}
