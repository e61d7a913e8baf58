//! The flash loader fills the SPRAM from the board's SPI flash, because a bitstream cannot initialise
//! SPRAM. It runs at power-on, and again whenever a level must be reloaded.
//!
//! A load starts at a vertical blanking, in place of a step, and the video keeps running meanwhile. The
//! loader reads the current level's segment and writes it to the banks over `dma`, one bank after another.
//! If the checksum is wrong, it raises `dma.failed` and tries again at the next vertical blanking.
//! `dma.pending` is high from power-on, or from the start of a load, until a step is next committed.
//!
//! A level is loaded in the middle of the step that begins it, and the rule unit waits for it.
//!
//! The loader also lends the pins to the rule unit, if that keeps variables in the flash. It then has the program
//! run once before the first step, to read them back. The [`FlashStreamer`] reads samples over the same lent lines.
//!
//! Latency: a load takes about 4,200 clocks, plus 32 for each word.

mod checksum;
mod reader;
mod streamer;

pub use streamer::{FlashStreamer, StreamRequest, StreamStatus};

use super::parts::*;
use cartridge::{Cartridge, FlashImage};
use checksum::Checksum;
use reader::FlashReader;

/// These are the pins of an SPI flash, in mode 0.
#[derive(LogicInterface, Default)]
pub struct FlashPort {
    pub cs_n: Signal<Out, Bit>,
    /// The SPI clock runs at half the pixel clock.
    pub sck: Signal<Out, Bit>,
    pub mosi: Signal<Out, Bit>,
    pub miso: Signal<In, Bit>,
}

/// The default loader has nothing to load, and never raises `wanted`.
#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct FlashLoader {
    pub clock: Signal<In, Clock>,
    pub flash: FlashPort,
    /// `level` selects the segment, and `restart` asks for a reload if the flash image needs one.
    pub layer_control: Signal<In, LayerControl>,
    /// This pulses as vertical blanking begins.
    pub blanking: Signal<In, Bit>,
    pub saving: Signal<In, FlashLines>,
    /// A load or the boot run is due or under way, so no step may start.
    pub wanted: Signal<Out, Bit>,
    pub dma: Signal<Out, DmaWrite>,

    has_image: Param<Bit>,
    saves: Param<Bit>,
    reloads: Param<Bit>,
    segment_mask: Param<LevelIndex>,
    last_bank: Param<Bits<2>>,
    bank_mask: Param<Bits<2>>,
    last_rows: Lookup<Bits<14>, 2>,
    addresses: Lookup<Bits<24>, LEVEL_BITS>,
    checksums: Lookup<Bits<16>, LEVEL_BITS>,
    reader: FlashReader,
    checksum: Checksum,

    loaded: DFF<Bit>,
    has_begun_boot: DFF<Bit>,
    has_booted: DFF<Bit>,
    is_due: Signal<Local, Bit>,
    shown: DFF<Bit>,
    failed: DFF<Bit>,
    checking: DFF<Bit>,
    bank: DFF<Bits<2>>,
    row: DFF<Bits<14>>,
    bank_ends: Signal<Local, Bit>,
    _uses_flash: bool,
}

impl FlashLoader {
    pub fn new(config: &Cartridge) -> Self {
        Self {
            saves: Param::new(config.saves()),
            _uses_flash: config.uses_flash(),
            ..config
                .flash_image
                .as_ref()
                .map(Self::loading)
                .unwrap_or_default()
        }
    }

    /// Makes a loader for a game that saves nothing.
    fn loading(flash_image: &FlashImage) -> Self {
        let segments = || flash_image.segments.iter();
        Self {
            has_image: Param::new(true),
            reloads: Param::new(flash_image.reloads),
            segment_mask: index_mask(flash_image.segments.len()),
            last_bank: Param::of(flash_image.bank_words.len() - 1),
            bank_mask: index_mask(flash_image.bank_words.len()),
            last_rows: Lookup::listing(
                flash_image
                    .bank_words
                    .iter()
                    .map(|words| bits_of(words - 1)),
            ),
            addresses: Lookup::listing(segments().map(|segment| bits_of(segment.address))),
            checksums: Lookup::listing(segments().map(|segment| bits_of(segment.checksum.into()))),
            ..Self::default()
        }
    }
}

impl Idle for FlashLoader {
    fn is_idle(&self) -> bool {
        self.clock.val().clk
    }

    fn is_called(&self) -> bool {
        self.has_image.val() || self._uses_flash
    }
}

impl Logic for FlashLoader {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, loaded, shown, failed, checking, bank, row);
        clock!(self, clock, reader, checksum);
        dff_setup!(self, clock, has_begun_boot, has_booted);
        self.is_due.next = self.has_image.val() && !self.loaded.q.val();
        self.has_begun_boot.d.next =
            self.saves.val() && (self.has_begun_boot.q.val() || !self.is_due.val());
        self.has_booted.d.next = self.has_booted.q.val() || self.layer_control.val().has_booted;
        self.wanted.next = self.is_due.val() || (self.saves.val() && !self.has_booted.q.val());
        self.addresses.key.next = self.layer_control.val().level & self.segment_mask.val();
        self.checksums.key.next = self.layer_control.val().level & self.segment_mask.val();
        self.last_rows.key.next = self.bank.q.val();
        self.bank_ends.next = self.row.q.val() == self.last_rows.value.val();

        self.reader.start.next = self.blanking.val() && self.is_due.val() && !self.checking.q.val();
        self.reader.address.next = self.addresses.value.val();
        self.reader.is_last.next =
            self.bank_ends.val() && self.bank.q.val() == self.last_bank.val();
        self.reader.miso.next = self.flash.miso.val();
        self.flash.cs_n.next = !(self.reader.selects.val() || self.saving.val().selects);
        self.flash.sck.next = self.reader.sck.val() || self.saving.val().sck;
        self.flash.mosi.next = self.reader.mosi.val() || self.saving.val().mosi;
        self.checksum.clear.next = !self.reader.busy.val();
        self.checksum.take.next = self.reader.takes_bit.val();
        self.checksum.data.next = self.flash.miso.val();

        if !self.reader.busy.val() {
            self.bank.d.next = 0.into();
            self.row.d.next = 0.into();
        } else if self.reader.has_word.val() && self.bank_ends.val() {
            self.bank.d.next = (self.bank.q.val() + 1) & self.bank_mask.val();
            self.row.d.next = 0.into();
        } else if self.reader.has_word.val() {
            self.row.d.next = self.row.q.val() + 1;
        }

        // The checksum is compared in the clock after the last word.
        self.checking.d.next = self.reader.has_word.val() && self.reader.is_last.val();
        if self.checking.q.val() {
            self.loaded.d.next = self.checksum.value.val() == self.checksums.value.val();
            self.failed.d.next = self.checksum.value.val() != self.checksums.value.val();
        } else if self.layer_control.val().restart && self.reloads.val() {
            self.loaded.d.next = false;
        }
        self.shown.d.next =
            self.layer_control.val().commit || (self.shown.q.val() && !self.reader.start.val());

        self.dma.next.write = self.reader.has_word.val();
        self.dma.next.bank = self.bank.q.val();
        self.dma.next.row = self.row.q.val();
        self.dma.next.word = self.reader.word.val();
        self.dma.next.pending = self.has_image.val() && !self.shown.q.val();
        // A flash that is busy with a save answers no read, which is no fault of its data.
        self.dma.next.failed = self.failed.q.val() && !self.has_booted.q.val();
        self.dma.next.is_due = self.is_due.val();
        self.dma.next.boots =
            self.saves.val() && !self.is_due.val() && !self.has_begun_boot.q.val();
        self.dma.next.miso = self.flash.miso.val();
    }
}
