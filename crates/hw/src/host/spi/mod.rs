//! This block is the SPI interface to the register port. It has the timing of [`SpiTarget`].
//!
//! The target handles transfers of a single word. If the block is built with bursts, the burst logic listens
//! to the same bits, and takes over the port when a transfer's first byte announces a burst.
//!
//! ```text
//! pins ─ SpiTarget ───────────────────────────────────┬─ port
//!            └─ bits ─ BurstRx ─ BurstFifo ─ BurstFsm ─┘
//! ```

mod burst_fifo;
mod burst_fsm;
mod burst_rx;
mod bursts;
mod framer;
mod sampler;
mod target;

use super::port::BusPort;
use crate::parts::*;
use bursts::Bursts;
pub use target::SpiTarget;

// These flags are in the 24-bit header, above the byte offset. The last two apply only to a burst.
pub const WRITE_FLAG: usize = 1 << 23;
pub const BURST_FLAG: usize = 1 << 22;
/// The burst writes the same register of successive sprites.
pub const SPRITES_FLAG: usize = 1 << 21;
/// Only the low half of each word is sent.
pub const HALVES_FLAG: usize = 1 << 20;

pub const TOKEN_DONE: usize = 0xa5;
pub const TOKEN_REFUSED: usize = 0xe1;

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct SpiBus {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,

    pub spi_sck: Signal<In, Bit>,
    pub spi_cs_n: Signal<In, Bit>,
    pub spi_mosi: Signal<In, Bit>,
    pub spi_miso: Signal<Out, Bit>,

    pub port: BusPort,

    target: SpiTarget,
    bursts: Vec<Bursts>,
    bursting: Signal<Local, Bit>,
}

impl SpiBus {
    pub fn new(has_bursts: bool) -> Self {
        Self {
            target: SpiTarget::new(),
            bursts: optional(has_bursts, Bursts::new),
            ..Self::default()
        }
    }
}

impl Logic for SpiBus {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, target);
        self.target.spi_sck.next = self.spi_sck.val();
        self.target.spi_cs_n.next = self.spi_cs_n.val();
        self.target.spi_mosi.next = self.spi_mosi.val();
        self.target.port.ready.next = self.port.ready.val();
        self.target.port.reply.next = self.port.reply.val();
        self.port.request.next = self.target.port.request.val();
        self.spi_miso.next = self.target.spi_miso.val();

        self.bursting.next = false;
        for i in 0..self.bursts.len() {
            self.bursts[i].clock.next = self.clock.val();
            self.bursts[i].reset.next = self.reset.val();
            self.bursts[i].strobes.next = self.target.strobes.val();
            self.bursts[i].port.ready.next = self.port.ready.val();
            self.bursts[i].port.reply.next = self.port.reply.val();
            self.bursting.next = self.bursts[i].in_burst.val();
            if self.bursting.val() {
                self.port.request.next = self.bursts[i].port.request.val();
            }
            self.spi_miso.next = self.spi_miso.val() || self.bursts[i].spi_miso.val();
        }
        // Resetting the single-word target makes it ignore the rest of a burst's transfer.
        self.target.reset.next = self.reset.val() || self.bursting.val();
    }
}
