//! These blocks turn pixels into a monitor's signals: VGA timing, and TMDS encoding and serialising for DVI
//! and HDMI.

mod dvi_encoder;
pub mod hdmi;
mod raster_counter;
mod serializer;
mod signal;
mod tmds_encoder;
mod vga;

pub use cartridge::{SyncTiming, VideoMode};
pub use dvi_encoder::DviEncoder;
pub use serializer::Serializer;
pub use signal::{Symbols, Video};
pub use tmds_encoder::TmdsEncoder;
pub use vga::Vga;
