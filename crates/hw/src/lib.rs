//! This crate is the hardware, written as rust-hdl blocks. The public blocks can go into another rust-hdl
//! design. The stages of a step and the renderer are used through [`Engine`].
//!
//! ```text
//!           ┌─ step ──────────────────────────────┐
//! buttons ─►│ motion ─► detect ─► respond ─► rules│
//!           │    ↕         ↕         ↕         ↕  │ records ┌────────┐   ┌───────┐
//!    host ◄►│               world                 ├────────►│ render ├──►│ video │
//!           └─────────────────────────────────────┘         └────────┘   └───────┘
//! ```
//!
//! Blocks do no I/O, and know nothing of files or tools.

pub mod board;
mod command_mux;
pub mod flash;
pub mod host;
mod host_port;
mod keymap;
mod lower;
pub mod parts;
pub mod render;
pub mod sound;
pub mod step;
pub mod system;
pub mod video;
pub mod video_out;
pub mod world;
pub mod wrappers;

pub use lower::{BLOCKS, lower, to_verilog};
pub use parts::{Buttons, Color, Space};
pub use video::{Serializer, SyncTiming, TmdsEncoder, Vga, VideoMode};
pub use wrappers::{
    Aabb, Digits, Engine, Hit, Mover, Report, Score, SizedAabb, SweptAabb, TileCollider,
};
