//! An SPI mode-0 target. A transfer moves one word, most significant bit first.
//!
//! ```text
//! write  MOSI  header ×3  data ×4  ·       ·
//!        MISO  0          0        0 …     token
//! read   MOSI  header ×3  ·        ·       ·
//!        MISO  0          0 …      token   data ×4
//! ```
//!
//! The header is [`WRITE_FLAG`] and a byte offset. Nothing is asked of the engine before the last
//! bit that matters has arrived, so a transfer cut short does no harm.
//!
//! The pins are sampled with `clock`, which must be six times as fast as `spi_sck`. `spi_miso`
//! moves on two or three clocks after each rising edge, which leaves the most time before the next.

use super::port::{Reply, Request, Word};
use crate::hw::parts::*;

/// In the 24-bit header.
pub const WRITE_FLAG: usize = 1 << 23;
pub const TOKEN_DONE: usize = 0xa5;
pub const TOKEN_REFUSED: usize = 0xe1;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Stage {
    /// Until the chip is next deselected. Power-on and reset may come in mid-transfer.
    Ignore,
    Header,
    Payload,
    Ask,
    Collect,
    /// For the byte under way to end.
    Align,
    Token,
    Readout,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Pins {
    sck: Bit,
    cs_n: Bit,
    mosi: Bit,
}

#[derive(LogicBlock, Default)]
pub struct SpiTarget {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,

    pub spi_sck: Signal<In, Bit>,
    pub spi_cs_n: Signal<In, Bit>,
    pub spi_mosi: Signal<In, Bit>,
    /// Low when it has nothing to say. It never floats.
    pub spi_miso: Signal<Out, Bit>,

    // See `port`.
    pub request: Signal<Out, Request>,
    pub ready: Signal<In, Bit>,
    pub reply: Signal<In, Reply>,

    write_flag: Param<Bits<24>>,
    /// The header bits that are 0 in every aligned offset within the map.
    stray_bits: Param<Bits<24>>,
    token_done: Param<Bits<8>>,
    token_refused: Param<Bits<8>>,
    unsettled: DFF<Pins>,
    pins: DFF<Pins>,
    last_sck: DFF<Bit>,
    stage: DFF<Stage>,
    /// Bits so far in this stage, or at least in this byte.
    count: DFF<Bits<5>>,
    header: DFF<Bits<24>>,
    data: DFF<Word>,
    token: DFF<Bits<8>>,
    rises: Signal<Local, Bit>,
    byte_ends: Signal<Local, Bit>,
    writes: Signal<Local, Bit>,
}

impl SpiTarget {
    pub fn new() -> Self {
        Self {
            write_flag: Param::of(WRITE_FLAG),
            stray_bits: Param::of(!(WRITE_FLAG | (super::map::SPAN - 4))),
            token_done: Param::of(TOKEN_DONE),
            token_refused: Param::of(TOKEN_REFUSED),
            ..Self::default()
        }
    }
}

impl Logic for SpiTarget {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(
            self, clock, unsettled, pins, last_sck, stage, count, header, data, token
        );

        self.unsettled.d.next.sck = self.spi_sck.val();
        self.unsettled.d.next.cs_n = self.spi_cs_n.val();
        self.unsettled.d.next.mosi = self.spi_mosi.val();
        self.pins.d.next = self.unsettled.q.val();
        self.last_sck.d.next = self.pins.q.val().sck;
        self.rises.next = self.pins.q.val().sck && !self.last_sck.q.val();
        self.byte_ends.next = self.rises.val() && self.count.q.val().get_bits::<3>(0) == 7;
        self.count.d.next = self.count.q.val() + self.rises.val();

        self.writes.next = (self.header.q.val() & self.write_flag.val()).any();
        self.request.next.valid = self.stage.q.val() == Stage::Ask;
        self.request.next.write = self.writes.val();
        self.request.next.malformed = (self.header.q.val() & self.stray_bits.val()).any();
        self.request.next.address = self.header.q.val().get_bits::<18>(2);
        self.request.next.data = self.data.q.val();

        self.spi_miso.next = false;
        match self.stage.q.val() {
            Stage::Header => {
                if self.rises.val() {
                    self.header.d.next =
                        (self.header.q.val() << 1).replace_bit(0, self.pins.q.val().mosi);
                }
                if self.rises.val() && self.count.q.val() == 23 {
                    self.count.d.next = 0.into();
                    self.stage.d.next = Stage::Ask;
                    // The write flag is one shift short of its place.
                    if (self.header.q.val() & (self.write_flag.val() >> 1)).any() {
                        self.stage.d.next = Stage::Payload;
                    }
                }
            }
            Stage::Payload => {
                if self.rises.val() {
                    self.data.d.next =
                        (self.data.q.val() << 1).replace_bit(0, self.pins.q.val().mosi);
                }
                if self.rises.val() && self.count.q.val().all() {
                    self.stage.d.next = Stage::Ask;
                }
            }
            Stage::Ask => {
                if self.ready.val() {
                    self.stage.d.next = Stage::Collect;
                }
            }
            Stage::Collect => {
                self.data.d.next = self.reply.val().data;
                self.token.d.next = self.token_done.val();
                if self.reply.val().refused {
                    self.token.d.next = self.token_refused.val();
                }
                self.stage.d.next = Stage::Align;
            }
            Stage::Align => {
                if self.byte_ends.val() {
                    self.stage.d.next = Stage::Token;
                }
            }
            Stage::Token => {
                self.spi_miso.next = self.token.q.val().get_bit(7);
                if self.rises.val() {
                    self.token.d.next = self.token.q.val() << 1;
                }
                if self.byte_ends.val() && self.writes.val() {
                    self.stage.d.next = Stage::Ignore;
                } else if self.byte_ends.val() {
                    self.count.d.next = 0.into();
                    self.stage.d.next = Stage::Readout;
                }
            }
            Stage::Readout => {
                self.spi_miso.next = self.data.q.val().get_bit(31);
                if self.rises.val() {
                    self.data.d.next =
                        (self.data.q.val() << 1).replace_bit(0, self.pins.q.val().mosi);
                }
                if self.rises.val() && self.count.q.val().all() {
                    self.stage.d.next = Stage::Ignore;
                }
            }
            _ => self.stage.d.next = Stage::Ignore,
        }

        if self.pins.q.val().cs_n {
            self.count.d.next = 0.into();
            self.stage.d.next = Stage::Header;
        } else if self.reset.val() {
            self.stage.d.next = Stage::Ignore;
        }
    }
}
