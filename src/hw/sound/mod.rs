//! What the engine sounds, and the LED that goes with it.

mod contact_cue;

pub use contact_cue::{BLINK_FRAMES, ContactCue};
