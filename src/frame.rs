//! What a simulation shows of one frame.

use serde::{Serialize, Serializer};

use crate::hw::VideoMode;

pub(crate) const LINES_PER_FRAME: usize = VideoMode::VGA.vertical.total();

/// One frame's state, picture and sound.
pub struct Frame {
    pub state: State,
    /// 640×480 in reading order, as `0xRGB`.
    pub pixels: Vec<u16>,
    /// The `tone` output, once a line: 31,500 samples a second.
    pub sound: Vec<bool>,
    pub(crate) busy_clocks: Option<usize>,
}

impl Frame {
    /// Clocks of this frame that the circuit spent on the next step. The model has no clocks.
    pub fn busy_clocks(&self) -> Option<usize> {
        self.busy_clocks
    }
}

/// A frame's line of the trace.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct State {
    pub frame: u64,
    pub sprites: Vec<SpriteState>,
    /// Sorted, with the lower index first.
    pub hits: Vec<[usize; 2]>,
    pub overflow: bool,
    /// New contacts so far, modulo 65,536.
    pub collisions: u16,
    pub led: bool,
    pub audio: bool,
    /// In scenes with game rules.
    #[serde(flatten)]
    pub game: Option<GameState>,
}

/// Where a sprite is, and how it moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SpriteState {
    /// Whole pixels, from 0 to 1023.
    pub x: u16,
    pub y: u16,
    /// Sixteenths of a pixel a frame. The trace has it in pixels.
    #[serde(serialize_with = "in_pixels")]
    pub vx: i8,
    #[serde(serialize_with = "in_pixels")]
    pub vy: i8,
    /// A pick-up that the player has taken.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub collected: bool,
}

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GameState {
    pub deaths: u16,
    pub pickups: u16,
    pub won: bool,
}

fn in_pixels<S: Serializer>(sixteenths: &i8, serializer: S) -> Result<S::Ok, S::Error> {
    if sixteenths % 16 == 0 {
        serializer.serialize_i8(sixteenths / 16)
    } else {
        serializer.serialize_f64(f64::from(*sixteenths) / 16.0)
    }
}
