//! These blocks let a host CPU control the engine, through a register map on a Wishbone or SPI bus.
//!
//! ```text
//!                                                  ┌─ Registers ◄─ EventQueue ◄─┐
//! Wishbone ─ WishboneTarget ─┐                     ├─ ShadowRegisters ◄─────────┤
//!                            ├─ Request ─ Decoder ─┤                            ├─► System
//! SPI ────── SpiBus ─────────┘                     ├─ IoRegs ───────────────────┤
//!                                                  └─ VramPort ◄────────────────┘
//! ```
//!
//! `docs/host.md` describes both buses, and `docs/registers.md` describes the register map.

mod byte_merge;
mod camera_regs;
mod decoder;
mod event_format;
mod event_queue;
mod hosted_engine;
mod io_regs;
mod pixel_packer;
mod port;
mod pose_regs;
mod registers;
mod shadow_registers;
mod shadow_word;
mod shape_fields;
pub mod spi;
mod sprite_regs;
mod sprite_sync;
mod sprite_word_codec;
mod sprite_word_update;
mod status;
mod variable_regs;
mod vram_port;
mod wishbone;

pub use hosted_engine::HostedEngine;
pub use port::BusPort;
pub use shadow_registers::ShadowRegisters;
pub use spi::SpiBus;
pub use wishbone::WishboneTarget;
