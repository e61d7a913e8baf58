//! This 32-bit Galois LFSR makes the rule unit's random bits. Its sequence repeats after 2^32 − 1 bits.
//!
//! `shift` advances it by one bit. It starts from the seed at power-on.
//!
//! Latency: `random_bit` changes one clock after `shift`.

use crate::parts::*;

/// The register shifts right, and is XORed with these taps when a 1 is shifted out.
pub const LFSR_TAPS: u32 = 0xb4bc_d35c;
pub const LFSR_SEED: u32 = 0x5917_e6a7;

#[derive(LogicBlock, Default)]
pub struct Lfsr {
    pub clock: Signal<In, Clock>,
    pub shift: Signal<In, Bit>,
    pub random_bit: Signal<Out, Bit>,

    taps: Param<Bits<32>>,
    seed: Param<Bits<32>>,
    /// Registers start at 0, so this holds the state XORed with the seed.
    masked: DFF<Bits<32>>,
    state: Signal<Local, Bits<32>>,
    feedback: Signal<Local, Bits<32>>,
}

impl Lfsr {
    pub fn new() -> Self {
        Self {
            taps: Param::of(LFSR_TAPS as usize),
            seed: Param::of(LFSR_SEED as usize),
            ..Self::default()
        }
    }
}

impl Logic for Lfsr {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, masked);
        self.state.next = self.masked.q.val() ^ self.seed.val();
        self.random_bit.next = self.state.val().get_bit(0);
        self.feedback.next = 0.into();
        if self.random_bit.val() {
            self.feedback.next = self.taps.val();
        }
        if self.shift.val() {
            self.masked.d.next = (self.state.val() >> 1) ^ self.feedback.val() ^ self.seed.val();
        }
    }
}
