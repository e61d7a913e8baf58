//! The engine under a CPU's control.
//!
//! ```text
//! Wishbone ─ WishboneTarget ─┐                     ┌─ Registers ◄─ EventQueue ◄─┐
//!                            ├─ Request ─ Decoder ─┼─ SpriteWindow ◄──────────► System
//! SPI ────── SpiBus ─────────┘                     └─ AssetWindow ◄─────────────┘
//! ```
//!
//! `docs/host.md` describes the registers and both buses.

mod asset_window;
mod blend;
mod boundary_pass;
mod capacity;
mod decoder;
mod event_queue;
mod hosted_engine;
mod port;
pub mod register_map;
mod registers;
mod sanitizer;
pub mod spi;
mod sprite_window;
mod status;
mod unpacker;
mod wishbone;

pub use capacity::Capacity;
pub use hosted_engine::HostedEngine;
pub use port::BusPort;
pub use spi::SpiBus;
pub use wishbone::WishboneTarget;
