//! This block is an SPI mode-0 target. Each transfer reads or writes one word, most significant bit first.
//!
//! ```text
//! write  MOSI  header ×3  data ×4  ·       ·
//!        MISO  0          0        0 …     token
//! read   MOSI  header ×3  ·        ·       ·
//!        MISO  0          0 …      token   data ×4
//! ```
//!
//! The header holds [`WRITE_FLAG`] (bit 23) and a byte offset. The master keeps clocking until it gets a
//! token, which is 0xA5 if the access was made and 0xE1 if it was refused. No request goes to `port` until
//! all of its bits have arrived, so a transfer that is cut short does no harm.
//!
//! The pins are sampled with `clock`, which must be at least six times as fast as `spi_sck`. `spi_miso`
//! changes one or two clocks after each falling edge, so a master may sample it at either edge.

use super::framer::{Part, SpiFramer};
use super::sampler::{SpiSampler, SpiStrobes};
use super::{TOKEN_DONE, TOKEN_REFUSED, WRITE_FLAG};
use crate::host::port::{BusPort, Word};
use crate::parts::*;
use cartridge::register_map::SPAN;

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct SpiTarget {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,

    pub spi_sck: Signal<In, Bit>,
    pub spi_cs_n: Signal<In, Bit>,
    pub spi_mosi: Signal<In, Bit>,
    /// This is low when there is nothing to send. It never floats.
    pub spi_miso: Signal<Out, Bit>,

    pub port: BusPort,
    /// The synchronised pins are output here for the burst logic.
    pub strobes: Signal<Out, SpiStrobes>,

    write_flag: Param<Bits<24>>,
    /// These header bits are 0 in every aligned offset within the register map.
    stray_bits: Param<Bits<24>>,
    token_done: Param<Bits<8>>,
    token_refused: Param<Bits<8>>,
    sampler: SpiSampler,
    framer: SpiFramer,
    header: DFF<Bits<24>>,
    data: DFF<Word>,
    token: DFF<Bits<8>>,
    last_miso: DFF<Bit>,
    part: Signal<Local, Part>,
    writes: Signal<Local, Bit>,
}

impl SpiTarget {
    pub fn new() -> Self {
        Self {
            write_flag: Param::of(WRITE_FLAG),
            stray_bits: Param::of(!(WRITE_FLAG | (SPAN - 4))),
            token_done: Param::of(TOKEN_DONE),
            token_refused: Param::of(TOKEN_REFUSED),
            ..Self::default()
        }
    }
}

impl Logic for SpiTarget {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, header, data, token, last_miso);
        clock!(self, clock, sampler, framer);
        self.sampler.spi_sck.next = self.spi_sck.val();
        self.sampler.spi_cs_n.next = self.spi_cs_n.val();
        self.sampler.spi_mosi.next = self.spi_mosi.val();
        self.sampler.restart.next = self.framer.restart.val();
        self.strobes.next = self.sampler.strobes.val();
        self.part.next = self.framer.part.val();

        self.writes.next = (self.header.q.val() & self.write_flag.val()).any();
        self.framer.reset.next = self.reset.val();
        self.framer.strobes.next = self.strobes.val();
        self.framer.ready.next = self.port.ready.val();
        self.framer.writes.next = self.writes.val();
        if self.part.val().header {
            // At the header's last bit, the write flag is still one shift short of its final position.
            self.framer.writes.next = (self.header.q.val() & (self.write_flag.val() >> 1)).any();
        }

        self.port.request.next.valid = self.part.val().request;
        self.port.request.next.write = self.writes.val();
        self.port.request.next.malformed = (self.header.q.val() & self.stray_bits.val()).any();
        self.port.request.next.keep_mask = 0.into();
        self.port.request.next.address = self.header.q.val().get_bits::<18>(2);
        self.port.request.next.data = self.data.q.val();

        if self.strobes.val().rises && self.part.val().header {
            self.header.d.next =
                (self.header.q.val() << 1).replace_bit(0, self.strobes.val().level);
        }
        if self.strobes.val().rises && (self.part.val().payload || self.part.val().readout) {
            self.data.d.next = (self.data.q.val() << 1).replace_bit(0, self.strobes.val().level);
        }
        if self.strobes.val().rises && self.part.val().token {
            self.token.d.next = self.token.q.val() << 1;
        }
        if self.part.val().latch_reply {
            self.data.d.next = self.port.reply.val().data;
            self.token.d.next = self.token_done.val();
            if self.port.reply.val().refused {
                self.token.d.next = self.token_refused.val();
            }
        }
        self.spi_miso.next = (self.part.val().token && self.token.q.val().get_bit(7))
            || (self.part.val().readout && self.data.q.val().get_bit(31));
        if self.strobes.val().is_high {
            self.spi_miso.next = self.last_miso.q.val();
        }
        self.last_miso.d.next = self.spi_miso.val();
    }
}
