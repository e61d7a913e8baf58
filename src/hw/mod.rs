//! The hardware, as rust-hdl blocks. The public ones can go into another rust-hdl design; the
//! stages of the physics and the renderer come inside [`Engine`].
//!
//! ```text
//!           ┌─ physics ───────────────────────────┐  report  ┌─ render ─────────────┐   ┌───────┐
//! buttons ─►│ move ─► detect ─► respond ─► rules  ├─────────►│ select ─► paint ─►   ├──►│ video │
//!           └─────────────────────────────────────┘          │ line buffers + tiles │   └───────┘
//!                                                            └──────────────────────┘
//! ```
//!
//! Blocks do no I/O, and know nothing of files or tools.

mod aabb;
pub(crate) mod board;
pub(crate) mod config;
pub(crate) mod detect;
pub(crate) mod engine;
pub(crate) mod feedback;
pub(crate) mod host;
mod near;
pub(crate) mod parts;
pub(crate) mod physics;
pub(crate) mod render;
pub(crate) mod respond;
pub(crate) mod signals;
mod sized_aabb;
mod spans;
pub(crate) mod video;

pub use aabb::{Aabb, Space};
pub use engine::Engine;
pub use physics::{Mover, TileCollider};
pub use signals::{Buttons, Color, Digits, Hit, Report, Score};
pub use sized_aabb::SizedAabb;
pub use video::{Serializer, SyncTiming, TmdsEncoder, Vga, VideoMode};
