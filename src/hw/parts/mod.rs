//! What every block is made of. Blocks import all of it, with rust-hdl's prelude.

mod cell_ram;
mod directives;
mod dozing;
mod effects;
mod lookup;
mod memory;
mod near;
mod opacity;
mod packed;
mod param;
mod picker;
mod ram;
pub mod ram_template;
mod rom;
mod signals;
mod spans;
mod spreader;
mod staging;
mod vault;
mod widths;
mod word_address;

pub use macro_rules_attribute::macro_rules_derive;
pub use rust_hdl::prelude::*;

pub use cell_ram::CellRam;
pub use directives::*;
pub use dozing::{Dozing, Idle, keep_awake};
pub use effects::{Corner, Effects, Keystroke, Notice, Pan, SoundOrder};
pub use lookup::Lookup;
pub use memory::{Memory, Sharing};
pub use near::Near;
pub use opacity::Opacity;
pub(crate) use packed::packed;
pub use packed::{Packed, ones};
pub use param::{Param, bits_of, index_mask, optional};
pub use picker::Picker;
pub use ram::Ram;
pub use rom::Rom;
pub use signals::*;
pub use spans::{Space, Spans};
pub use spreader::Spreader;
pub use staging::*;
pub use vault::{Access, BANK_WORDS, BANKS, Delivery, Lease, Vault};
pub use widths::*;
pub use word_address::{WordAddress, words_per_row};
