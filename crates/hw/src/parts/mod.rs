//! These are the memories, small circuits and types that all blocks are built from. A block imports the
//! whole module, which includes rust-hdl's prelude.

mod block_default;
mod cell_ram;
mod constant_multiplier;
mod delay;
mod effects;
mod fifo;
mod fixed_overlap;
mod host_commands;
mod interval_overlap;
pub mod label;
mod layer_control;
mod lookup;
mod next_cell;
mod nibble_mux;
mod opacity;
mod param;
mod pixel_agu;
mod pixel_unpack;
mod ram;
mod rom;
mod spram;
mod swept_axis;
mod swept_test;
mod tile_grid;
mod turned_sampler;

pub use cartridge::signals::*;
pub use cartridge::widths::*;
pub use cartridge::{
    Access, BANK_WORDS, BANKS, BankAllocation, ONE, Packed, Pose, Precision, Style, bits_of, ones,
    packed, words_per_row,
};
pub use macro_rules_attribute::macro_rules_derive;
pub use netlist::{Idle, Memory, Sharing, SkipWhenIdle};
pub use rust_hdl::prelude::*;

pub(crate) use block_default::block_default;
pub use cell_ram::CellRam;
pub use constant_multiplier::ConstantMultiplier;
pub use delay::Delay;
pub use effects::{Effects, FlashLines, Notice, Pan, SoundCommand, TextWrite};
pub use fifo::Fifo;
pub use fixed_overlap::FixedOverlap;
pub use host_commands::*;
pub use interval_overlap::{IntervalOverlap, Space};
pub use layer_control::*;
pub use lookup::Lookup;
pub use next_cell::NextCell;
pub use nibble_mux::NibbleMux;
pub use opacity::Opacity;
pub use param::{Param, index_mask, optional};
pub use pixel_agu::PixelAgu;
pub use pixel_unpack::PixelUnpack;
pub use ram::Ram;
pub use rom::Rom;
pub use spram::{DmaWrite, Spram};
pub use swept_axis::MovingSpan;
pub use swept_test::{Sweep, SweptTest};
pub use tile_grid::TileGrid;
pub use turned_sampler::{Texel, TurnedSampler};
