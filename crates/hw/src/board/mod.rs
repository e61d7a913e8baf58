//! These blocks connect the engine to a board's pins: clocks, reset, buttons, game pads and video outputs.

mod clocking;
mod controls;
mod core;
pub mod debouncer;
mod dividers;
mod flash_clock;
mod hard_serializer;
mod output_register;
mod pad_buttons;
pub mod pad_reader;
mod pll;
pub mod power_on_reset;
mod primitives;
mod standalone_engine;
mod tmds_lane;
mod tmds_output;
mod top;
mod video_pins;
mod wiring;

pub use self::core::Core;
pub use dividers::{Dividers, PIXEL_MHZ, PllLimits};
pub use pad_reader::PadReader;
pub use primitives::Primitives;
pub use top::Top;
pub use wiring::{Lvds, PllInput, VideoKind, Wiring};
