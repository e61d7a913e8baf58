//! This block handles SPI bursts, which write many words in one transfer without making the master wait.
//!
//! ```text
//! MOSI  header ×3  count ×2  data ×4 or ×2, count times  ·     ·      ·
//! MISO  0          0         0                           0 …   token  token …
//! ```
//!
//! A receiver gathers the bits, a FIFO absorbs the register port's stalls, and an FSM issues the writes.
//! Words are written whole and in order, until one is refused or the transfer ends. The token tells the
//! master whether all of them were written.
//!
//! Latency: a word is offered to the port four clocks after its last bit, unless earlier words are still
//! waiting.

use super::burst_fifo::BurstFifo;
use super::burst_fsm::BurstFsm;
use super::burst_rx::BurstRx;
use super::sampler::SpiStrobes;
use crate::host::port::BusPort;
use crate::parts::*;

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct Bursts {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub strobes: Signal<In, SpiStrobes>,
    /// This is high from the end of a burst's first byte to the end of its transfer.
    pub in_burst: Signal<Out, Bit>,
    pub spi_miso: Signal<Out, Bit>,
    pub port: BusPort,

    rx: BurstRx,
    fifo: BurstFifo,
    burst_fsm: BurstFsm,
}

impl Bursts {
    pub fn new() -> Self {
        Self {
            rx: BurstRx::new(),
            fifo: BurstFifo::new(),
            burst_fsm: BurstFsm::new(),
            ..Self::default()
        }
    }
}

impl Logic for Bursts {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, rx, fifo, burst_fsm);
        BusPort::link(&mut self.port, &mut self.burst_fsm.port);
        self.rx.reset.next = self.reset.val();
        self.rx.strobes.next = self.strobes.val();
        self.rx.outcome.next = self.burst_fsm.outcome.val();
        self.in_burst.next = self.rx.in_burst.val();
        self.spi_miso.next = self.rx.spi_miso.val();

        self.fifo.clear.next = !self.rx.in_burst.val();
        self.fifo.add.next = self.rx.received.val();
        self.fifo.newest.next = self.rx.half.val();
        self.fifo.take.next = self.burst_fsm.take.val();

        self.burst_fsm.clear.next = !self.rx.in_burst.val();
        self.burst_fsm.waiting.next = self.fifo.waiting.val();
        self.burst_fsm.half.next = self.fifo.oldest.val();
        self.burst_fsm.cut_off.next = self.fifo.cut_off.val();
    }
}
