//! Whether two spans on one axis overlap, which is when one starts inside the other.
//! Combinational.

use super::Space;
use super::parts::*;

#[derive(LogicBlock, Default)]
pub struct Spans<const N: usize> {
    pub a: Signal<In, Bits<N>>,
    pub a_size: Signal<In, Bits<7>>,
    pub b: Signal<In, Bits<N>>,
    pub b_size: Signal<In, Bits<7>>,
    pub overlap: Signal<Out, Bit>,

    wraps: Param<Bit>,
    /// How far `a` starts after `b`, modulo 2^N.
    a_lead: Signal<Local, Bits<N>>,
    /// How far `b` starts after `a`, less one: the complement, so one subtractor serves both.
    b_lead: Signal<Local, Bits<N>>,
    a_last: Signal<Local, Bits<7>>,
    a_starts_in_b: Signal<Local, Bit>,
    b_starts_in_a: Signal<Local, Bit>,
}

impl<const N: usize> Spans<N> {
    pub fn new(space: Space) -> Self {
        Self {
            wraps: Param::new(space == Space::Wrap),
            ..Self::default()
        }
    }
}

impl<const N: usize> Logic for Spans<N> {
    #[hdl_gen]
    fn update(&mut self) {
        self.a_lead.next = self.a.val() - self.b.val();
        self.b_lead.next = !self.a_lead.val();
        self.a_last.next = self.a_size.val() - 1;

        // Only seven bits need a carry chain; the rest must simply be zero.
        self.a_starts_in_b.next = !(self.a_lead.val() >> 7).any()
            && bit_cast::<7, N>(self.a_lead.val()) < self.b_size.val();
        self.b_starts_in_a.next = !(self.b_lead.val() >> 7).any()
            && bit_cast::<7, N>(self.b_lead.val()) < self.a_last.val();

        if self.wraps.val() {
            self.overlap.next = self.a_starts_in_b.val() || self.b_starts_in_a.val();
        } else if self.a.val() < self.b.val() {
            self.overlap.next = self.b_starts_in_a.val();
        } else {
            self.overlap.next = self.a_starts_in_b.val();
        }
        if !self.a_size.val().any() || !self.b_size.val().any() {
            self.overlap.next = false;
        }
    }
}
