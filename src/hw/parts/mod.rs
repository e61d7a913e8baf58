//! What every block is made of. Blocks import all of it, with rust-hdl's prelude.

mod cell_ram;
mod dozing;
mod param;
mod ram;
mod ram_template;
mod sprite_table;
mod word_address;

pub use rust_hdl::prelude::*;

pub use super::config::*;
pub use super::signals::*;
pub use cell_ram::CellRam;
pub use dozing::{Dozing, Idle};
pub use param::{Param, bits_of, index_mask, optional};
pub use ram::{Ram, Sharing};
pub use ram_template::RamTemplate;
pub use sprite_table::SpriteTable;
pub use word_address::{WordAddress, words_per_row};
