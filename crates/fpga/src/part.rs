//! Describes an FPGA that a board can have. Each family lists its own.

use super::family::{FAMILIES, Family};

#[derive(Debug)]
pub struct Part {
    pub name: &'static str,
    pub family: &'static dyn Family,
    /// This is what the family's tools call the part.
    pub device: &'static str,
    /// These are the vendor's ratings. nextpnr offers more where a part shares a larger part's die.
    pub logic_cells: usize,
    pub block_rams: usize,
    pub has_spram: bool,
    /// The largest bitstream fits in this many bytes of the flash chip. It is 0 if the FPGA has a flash of its own.
    pub bitstream_room: usize,
}

impl Part {
    pub const fn new(
        family: &'static dyn Family,
        name: &'static str,
        device: &'static str,
        logic_cells: usize,
        block_rams: usize,
        bitstream_room: usize,
    ) -> Self {
        Self {
            name,
            family,
            device,
            logic_cells,
            block_rams,
            has_spram: false,
            bitstream_room,
        }
    }

    pub fn all() -> impl Iterator<Item = &'static Self> {
        FAMILIES.into_iter().flat_map(|family| family.spec().parts)
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        Self::all().find(|part| part.name.eq_ignore_ascii_case(name))
    }

    pub fn pin_file(&self) -> &'static str {
        self.family.spec().pin_file
    }

    pub fn bitstream(&self) -> &'static str {
        self.family.spec().bitstream
    }
}
