//! The hardware, as rust-hdl blocks. The public ones can go into another rust-hdl design; the
//! stages of a step and the renderer come inside [`Engine`].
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

pub(crate) mod board;
pub(crate) mod config;
pub(crate) mod flash;
pub(crate) mod host;
mod host_port;
mod keymap;
mod merger;
mod monitor;
pub(crate) mod parts;
pub(crate) mod render;
pub(crate) mod shells;
pub(crate) mod sound;
pub(crate) mod step;
pub(crate) mod system;
pub(crate) mod video;
pub(crate) mod world;

pub use parts::{Buttons, Color, Digits, Score, Space};
pub use shells::{Aabb, Engine, Hit, Mover, Report, SizedAabb, TileCollider};
pub use video::{Serializer, SyncTiming, TmdsEncoder, Vga, VideoMode};
