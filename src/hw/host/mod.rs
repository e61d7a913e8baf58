//! The engine under a CPU's control.
//!
//! ```text
//! Wishbone ─ WishboneTarget ─┐                     ┌─ Registers ◄─ EventQueue ◄─┐
//!                            ├─ Request ─ Decoder ─┼─ SpriteWindow ◄──────────► Engine
//! SPI ────── SpiTarget ──────┘                     └─ AssetWindow ◄─────────────┘
//! ```
//!
//! `docs/host.md` describes the registers and both buses.

mod asset_window;
mod boundary_pass;
mod decoder;
mod event_queue;
mod hosted_engine;
pub(crate) mod map;
mod port;
mod registers;
mod sanitizer;
pub(crate) mod spi;
mod spi_engine;
mod sprite_window;
mod wishbone;
mod wishbone_engine;

pub use spi_engine::SpiEngine;
pub(crate) use wishbone::WishboneTarget;
pub use wishbone_engine::WishboneEngine;
