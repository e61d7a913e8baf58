//! This block tests whether two intervals on one axis overlap, which is when one starts inside the other.
//! Each is given by its start and its size, and one of size 0 overlaps nothing. It is combinational.

use super::*;

/// This says what happens to a box that runs past the largest coordinate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    /// The box wraps round, and continues from 0.
    Wrap,
    /// The box extends beyond the coordinates, where no other box can start.
    Plane,
}

/// A coordinate has `N` bits, and a size has `S`.
#[derive(LogicBlock, Default)]
pub struct IntervalOverlap<const N: usize, const S: usize = SIZE_BITS> {
    pub a: Signal<In, Bits<N>>,
    pub a_size: Signal<In, Bits<S>>,
    pub b: Signal<In, Bits<N>>,
    pub b_size: Signal<In, Bits<S>>,
    pub overlap: Signal<Out, Bit>,

    wraps: Param<Bit>,
    /// This mask has the bits of a coordinate that are above the wrap size.
    beyond: Param<Bits<N>>,
    /// These bits are 0 in every size.
    unused: Param<Bits<S>>,
    /// This is how far `a` starts after `b`, modulo the wrap size.
    a_lead: Signal<Local, Bits<N>>,
    /// This is how far `b` starts after `a`, less one. It is the complement of `a_lead`, so one subtractor
    /// gives both.
    b_lead: Signal<Local, Bits<N>>,
    short_a_lead: Signal<Local, Bits<S>>,
    short_b_lead: Signal<Local, Bits<S>>,
    a_last: Signal<Local, Bits<S>>,
    a_starts_in_b: Signal<Local, Bit>,
    b_starts_in_a: Signal<Local, Bit>,
}

impl<const N: usize, const S: usize> IntervalOverlap<N, S> {
    pub fn new(space: Space) -> Self {
        Self {
            wraps: Param::new(space == Space::Wrap),
            ..Self::default()
        }
    }

    /// Builds the block for coordinates that wrap at `period`, which is a power of two, and sizes of `size_bits`.
    pub fn wrapping_at(period: usize, size_bits: usize) -> Self {
        Self {
            unused: Param::of(usize::MAX << size_bits),
            beyond: Param::of(!(period - 1)),
            ..Self::new(Space::Wrap)
        }
    }
}

impl<const N: usize, const S: usize> Logic for IntervalOverlap<N, S> {
    #[hdl_gen]
    fn update(&mut self) {
        self.a_lead.next = (self.a.val() - self.b.val()) & !self.beyond.val();
        self.b_lead.next = !(self.a_lead.val() | self.beyond.val());
        self.a_last.next = (self.a_size.val() - 1) & !self.unused.val();

        // Only a size's bits need a carry chain; the rest must simply be zero.
        self.short_a_lead.next = bit_cast::<S, N>(self.a_lead.val()) & !self.unused.val();
        self.short_b_lead.next = bit_cast::<S, N>(self.b_lead.val()) & !self.unused.val();
        self.a_starts_in_b.next = bit_cast::<N, S>(self.short_a_lead.val()) == self.a_lead.val()
            && self.short_a_lead.val() < self.b_size.val();
        self.b_starts_in_a.next = bit_cast::<N, S>(self.short_b_lead.val()) == self.b_lead.val()
            && self.short_b_lead.val() < self.a_last.val();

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
