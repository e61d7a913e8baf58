//! Holds all that differs between FPGA families. Each family is one module, which implements [`Family`].

mod ecp5;
mod gowin;
mod ice40;

use std::ops::RangeInclusive;

use super::Board;
use super::part::Part;
use hw::board::Primitives;
use platform::tools::Tool;

pub use ecp5::Ecp5;
pub use gowin::Gowin;
pub use ice40::Ice40;

/// Messages list the families in this order. `check` itemises a scene's memories for the first.
pub const FAMILIES: [&dyn Family; 3] = [&Ice40, &Ecp5, &Gowin];

/// The hardware sees only a family's [`Primitives`]. The rest is for files and tools.
pub trait Family: Primitives {
    fn spec(&self) -> &'static Spec;

    /// Reads one statement of a pin file, and returns `None` if it gives neither a pin nor the clock.
    fn read_statement<'a>(&self, words: &[&'a str]) -> Option<Statement<'a>>;

    /// Returns the statement that puts `port` on `pin`.
    fn pin_location(&self, port: &str, pin: &str) -> String;

    /// Returns the lines that put `port` on `pin`, and set that pin up.
    fn pin_constraints(&self, port: &str, pin: &str, electrics: Electrics) -> String;

    /// Returns what nextpnr must be told about the clocks, if the oscillator runs at `mhz`.
    fn clock_constraint(&self, mhz: f64) -> String;

    /// Returns the yosys script, which reads `top.v` and writes `netlist.json`.
    fn synthesis_script(&self, part: &Part) -> String;

    /// Returns the arguments with which nextpnr selects the device, reads the pin file and writes
    /// `routed.txt`.
    fn nextpnr_arguments(&self, board: &Board) -> String;

    /// Returns the arguments with which the packer reads `routed.txt` and writes `packed`.
    fn packer_arguments(&self, board: &Board) -> String;
}

/// These are the facts about a family that need no code.
pub struct Spec {
    pub name: &'static str,
    /// Messages put this before the name.
    pub article: &'static str,
    pub parts: &'static [Part],
    /// A block RAM can have any of these shapes, each of which is a depth and a width.
    pub block_ram_shapes: &'static [(usize, usize)],
    /// A block RAM writes this many bits under one enable, if it is that wide.
    pub block_ram_byte: usize,
    /// A memory of up to this many words is made of LUTs, which spares a whole block RAM.
    pub lut_ram_words: usize,
    pub speed_grades: Option<RangeInclusive<usize>>,
    pub has_tmds: bool,
    pub can_pull_down: bool,

    pub pin_file: &'static str,
    /// This word starts the statement that gives a port its pin.
    pub pin_keyword: &'static str,
    /// If this is not set, only a semicolon ends a statement of the pin file.
    pub line_ends_statement: bool,
    pub comment: &'static str,
    /// The pin file needs these lines before a design may use the flash.
    pub flash_release: &'static str,

    pub bitstream: &'static str,
    /// If this is not set, a bitstream reaches the FPGA only through its flash chip.
    pub loads_directly: bool,
    /// With these options, openFPGALoader writes a file of data to the flash chip.
    pub data_options: &'static [&'static str],

    /// The proofs map a circuit to the family's cells with this yosys command, and then read their models.
    pub synthesis_command: &'static str,
    pub cell_models: &'static str,
    pub nextpnr: Tool,
    /// nextpnr's clock rate is multiplied by this. On an iCE40, IceStorm's `icetime` finds lower rates for
    /// the same bitstream, and a build must never claim more than `icetime` would.
    pub derating: f64,
    /// These are nextpnr's names for a logic cell and a block RAM.
    pub resource_names: [&'static str; 2],
    /// These resources take the place of logic cells, this many each, and nextpnr's report counts them apart.
    pub other_logic: &'static [(&'static str, usize)],
    pub packer: Tool,
}

impl Spec {
    /// Returns the name as a sentence needs it, such as "an iCE40".
    pub fn with_article(&self) -> String {
        format!("{} {}", self.article, self.name)
    }

    /// Returns the capacity of one block RAM.
    pub fn block_bits(&self) -> usize {
        let sizes = (self.block_ram_shapes.iter()).map(|(words, width)| words * width);
        sizes.max().unwrap_or_default()
    }
}

pub enum Statement<'a> {
    Pin {
        port: &'a str,
        pin: &'a str,
    },
    /// This is the family's constraint on the clocks, with the oscillator's frequency if it states that.
    Clock {
        mhz: Option<&'a str>,
    },
}

/// This says how a pin is set up. The default is 3.3 V, and not pulled.
#[derive(Clone, Copy, Default)]
pub struct Electrics {
    pub pull: Option<Pull>,
    /// This is the voltage in tenths, such as 18.
    pub decivolts: Option<u8>,
}

impl Electrics {
    fn io_type(self) -> String {
        format!("LVCMOS{}", self.decivolts.unwrap_or(33))
    }

    fn pull_mode(self) -> &'static str {
        match self.pull {
            None => "NONE",
            Some(Pull::Up) => "UP",
            Some(Pull::Down) => "DOWN",
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pull {
    Up,
    Down,
}

/// Lists every external program that Spritegate can run.
pub fn tools() -> Vec<Tool> {
    [
        &[Tool::Yosys][..],
        &FAMILIES.map(|family| family.spec().nextpnr),
        &FAMILIES.map(|family| family.spec().packer),
        &[Tool::Verilator, Tool::OpenFpgaLoader],
    ]
    .concat()
}
