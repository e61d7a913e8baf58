//! Defines the row of 64-bit words that every simulator of the circuit reports in each clock.
//!
//! The engine's ports come first, and then any inner signals that are being watched.

use anyhow::Result;

use super::flash::Flash;
use cartridge::VideoMode;
use hw::parts::*;
use hw::wrappers::HighIndices;
use hw::{Engine, Hit, Report};
use netlist::{Netlist, Part, SignalId};
use scene::Pads;

pub const FRAME_CLOCKS: usize = VideoMode::VGA.frame_clocks();
pub const LINE_CLOCKS: usize = VideoMode::VGA.horizontal.total();

/// This lists the ports in each word, from the lowest bits up. An engine may lack the last ports of a word.
const PORTS: [&[&str]; 5] = [
    &[
        "blue", "green", "red", "hsync", "vsync", "tone", "busy", "size", "sample",
    ],
    &["report", "detail", "fine_velocity"],
    &["hit", "camera", "high_indices"],
    &[
        "overflow",
        "led",
        "audio",
        "collisions",
        "flash_cs_n",
        "flash_sck",
        "flash_mosi",
    ],
    &["notice", "high_velocity"],
];

/// These words of a row depend on the renderer. The others need only the step.
pub const RENDERED_COLUMNS: [usize; 2] = [0, 3];

/// Returns the button input. It is `pads` if the engine has that port, or else the four
/// directions.
pub fn buttons(netlist: &Netlist) -> Result<SignalId> {
    (netlist.port(Netlist::TOP, "pads")).or_else(|_| netlist.port(Netlist::TOP, "buttons"))
}

/// A circuit is an [`Engine`] in some simulator. It starts just out of reset.
pub trait Circuit {
    /// Runs from the start of one vblank to the next, and passes every clock's row to `take`.
    fn run_frame(&mut self, pads: Pads, take: &mut dyn FnMut(Rows) -> Result<()>) -> Result<()>;

    /// Returns the flash chip that is wired to the circuit, if there is one.
    fn flash(&self) -> Option<&Flash> {
        None
    }
}

/// Returns the signals that a simulator must put in the first words of a row.
pub fn columns(netlist: &Netlist) -> Vec<Vec<Part>> {
    let whole = |name: &&str| {
        let port = netlist.port(Netlist::TOP, name).ok()?;
        Some((port, 0, netlist[port].width))
    };
    (PORTS
        .iter()
        .map(|names| names.iter().filter_map(whole).collect()))
    .collect()
}

/// Reads the words that [`columns`] describes straight from the rust-hdl block.
pub fn row_of(engine: &Engine) -> [u64; PORTS.len()] {
    let color = Color {
        blue: engine.blue.val(),
        green: engine.green.val(),
        red: engine.red.val(),
    };
    let flags = [&engine.busy, &engine.tone, &engine.vsync, &engine.hsync];
    let flags = flags
        .iter()
        .fold(0, |high, flag| (high << 1) | flag.val().pack());
    let status = Status {
        overflow: engine.overflow.val(),
        led: engine.led.val(),
        audio: engine.audio.val(),
        collisions: engine.collisions.val(),
    };
    fn if_there<T: Packed>(port: &[Signal<Out, T>]) -> u128 {
        port.first().map_or(0, |port| port.val().pack())
    }
    [
        (if_there(&engine.sample) << (16 + SIZE_BITS))
            | (engine.size.val().pack() << 16)
            | (flags << Color::BITS)
            | color.pack(),
        (if_there(&engine.fine_velocity) << (Report::BITS + Detail::BITS))
            | (engine.detail.val().pack() << Report::BITS)
            | engine.report.val().pack(),
        (if_there(&engine.high_indices) << (Hit::BITS + Corner::BITS))
            | (engine.camera.val().pack() << Hit::BITS)
            | engine.hit.val().pack(),
        status.pack(),
        (if_there(&engine.high_velocity) << Notice::BITS) | engine.notice.val().pack(),
    ]
    .map(|word| word as u64)
}

/// These are the rows of some consecutive clocks.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    pub words: &'a [u64],
    pub columns: usize,
    /// The circuit spent these clocks waiting for its flash, so they belong to no frame.
    pub are_skipped: bool,
}

impl<'a> Rows<'a> {
    pub fn new(words: &'a [u64], columns: usize) -> Self {
        Self {
            words,
            columns,
            are_skipped: false,
        }
    }

    #[inline]
    pub fn iter(self) -> impl ExactSizeIterator<Item = Row<'a>> + DoubleEndedIterator {
        self.words.chunks_exact(self.columns).map(Row)
    }
}

/// A row holds one clock's values, sampled just before the rising edge that ends the clock.
#[derive(Clone, Copy)]
pub struct Row<'a>(pub &'a [u64]);

impl<'a> Row<'a> {
    #[inline]
    pub fn pins(self) -> Pins {
        Pins(self.0[0] as u16)
    }

    #[inline]
    pub fn report(self) -> Option<Report> {
        if_valid(self.0[1])
    }

    pub fn detail(self) -> Detail {
        Detail::unpack((self.0[1] >> Report::BITS).into())
    }

    /// Returns the hit box's size along the reported axis. It comes with a report.
    pub fn size(self) -> u8 {
        (self.0[0] >> 16) as u8 & 0x7f
    }

    /// Returns the velocity, in 256ths, of which `report` has the middle bits.
    pub fn velocity(self, report: Report) -> i16 {
        let high = ((self.0[4] >> Notice::BITS) as i16) << 13 >> 5;
        let fine = (self.0[1] >> (Report::BITS + Detail::BITS)) as i16 & 0xf;
        16 * (high + i16::from(report.velocity.to_u8().cast_signed())) + fine
    }

    pub fn camera(self) -> Corner {
        Corner::unpack((self.0[2] >> Hit::BITS).into())
    }

    pub fn sample(self) -> i16 {
        let spare = 16 - SAMPLE_BITS;
        ((self.0[0] >> (16 + SIZE_BITS)) as i16) << spare >> spare
    }

    #[inline]
    pub fn notice(self) -> Option<Notice> {
        if_valid(self.0[4])
    }

    #[inline]
    pub fn hit(self) -> Option<Hit> {
        if_valid(self.0[2])
    }

    /// Returns the full sprite indices of `hit`, by adding the high bits from this row.
    pub fn pair(self, hit: Hit) -> [usize; 2] {
        let high = HighIndices::unpack((self.0[2] >> (Hit::BITS + Corner::BITS)).into());
        [(hit.a, high.a), (hit.b, high.b)].map(|(low, high)| low.index() | high.index() << 10)
    }

    pub fn status(self) -> Status {
        Status::unpack(self.0[3].into())
    }

    /// Returns the levels of CS#, SCK and MOSI.
    pub fn flash(self) -> [bool; 3] {
        [0, 1, 2].map(|pin| (self.0[3] >> (Status::BITS + pin)) & 1 == 1)
    }

    pub fn watched(self) -> &'a [u64] {
        &self.0[PORTS.len()..]
    }
}

/// Unpacks a bundle whose first field is `valid`, if that bit is set.
#[inline]
fn if_valid<T: Packed>(word: u64) -> Option<T> {
    (word & 1 == 1).then(|| T::unpack(word.into()))
}

/// These ports matter in every clock. The colour is in the low twelve bits, and the four flags follow.
#[derive(Clone, Copy, PartialEq)]
pub struct Pins(u16);

impl Pins {
    #[inline]
    fn flag(self, bit_index: u16) -> bool {
        (self.0 >> (12 + bit_index)) & 1 == 1
    }

    #[inline]
    pub fn color(self) -> u16 {
        self.0 & 0xfff
    }

    #[inline]
    pub fn hsync(self) -> bool {
        self.flag(0)
    }

    #[inline]
    pub fn vsync(self) -> bool {
        self.flag(1)
    }

    #[inline]
    pub fn tone(self) -> bool {
        self.flag(2)
    }

    #[inline]
    pub fn busy(self) -> bool {
        self.flag(3)
    }
}

/// These details come with a report.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Detail {
    pub group: Bits<GROUP_BITS>,
    pub absent: Bit,
    /// These are the position's high bits, for which the report has no room.
    pub kilopixels: Bits<5>,
}

/// These ports are read once a frame, since their values hold for a frame.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Status {
    pub overflow: Bit,
    pub led: Bit,
    pub audio: Bit,
    pub collisions: Bits<16>,
}
