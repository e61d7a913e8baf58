//! This block appends HDMI's BCH parity byte to a block of data that is sent `N` bits a clock, lowest first.
//!
//! The parity is the remainder of a division by x⁸ + x⁷ + x⁶ + 1. It is cleared while `is_sending` is low.
//!
//! Latency: none from `data` to `coded`.

use crate::parts::*;

#[derive(LogicBlock, Default)]
pub struct BchEncoder<const N: usize> {
    pub clock: Signal<In, Clock>,
    pub is_sending: Signal<In, Bit>,
    /// The data has ended, and `coded` is to carry the parity.
    pub sends_parity: Signal<In, Bit>,
    pub data: Signal<In, Bits<N>>,
    pub coded: Signal<Out, Bits<N>>,

    parity: DFF<Bits<8>>,
    /// These are the parity before this clock's bits, and after each.
    remainders: Vec<Signal<Local, Bits<8>>>,
    sent: Vec<Signal<Local, Bit>>,
}

impl<const N: usize> BchEncoder<N> {
    pub fn new() -> Self {
        Self {
            remainders: (0..N + 1).map(|_| Signal::default()).collect(),
            sent: (0..N).map(|_| Signal::default()).collect(),
            ..Self::default()
        }
    }
}

impl<const N: usize> Logic for BchEncoder<N> {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, parity);
        self.remainders[0].next = self.parity.q.val();
        self.coded.next = 0.into();
        for i in 0..N {
            // A bit of the parity cancels its own feedback, so the rest shifts out unchanged.
            self.sent[i].next = self.data.val().get_bit(i);
            if self.sends_parity.val() {
                self.sent[i].next = self.remainders[i].val().get_bit(0);
            }
            self.coded.next = self.coded.val().replace_bit(i, self.sent[i].val());
            self.remainders[i + 1].next = self.remainders[i].val() >> 1;
            if self.sent[i].val() != self.remainders[i].val().get_bit(0) {
                self.remainders[i + 1].next = (self.remainders[i].val() >> 1) ^ 0x83;
            }
            self.parity.d.next = self.remainders[i + 1].val();
        }
        if !self.is_sending.val() {
            self.parity.d.next = 0.into();
        }
    }
}
