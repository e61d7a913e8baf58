//! What every block is made of. Blocks import all of it, with rust-hdl's prelude.

mod cell_ram;
mod dozing;
mod memory;
mod packed;
mod param;
mod ram;
pub mod ram_template;
mod sprite_table;
mod word_address;

pub use macro_rules_attribute::macro_rules_derive;
pub use rust_hdl::prelude::*;

pub use super::config::*;
pub use super::signals::*;
pub use cell_ram::CellRam;
pub use dozing::{Dozing, Idle, keep_awake};
pub use memory::{Memory, Sharing};
pub(crate) use packed::packed;
pub use packed::{Packed, ones};
pub use param::{Param, bits_of, index_mask, optional};
pub use ram::Ram;
pub use sprite_table::SpriteTable;
pub use word_address::{WordAddress, words_per_row};
