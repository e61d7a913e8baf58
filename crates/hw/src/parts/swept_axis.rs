//! This block of the swept test follows two boxes' relative position along one axis, a pixel at a time.
//!
//! Latency: pulse `load`, and `measure` in the next clock. The outputs follow each `step` by one clock.

use super::*;

/// This describes a box along one axis. It starts at `start` and moves by `travel`.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct MovingSpan {
    pub start: Bits<10>,
    pub size: Bits<8>,
    pub travel: Travel,
}

#[derive(LogicBlock, Default)]
pub struct SweptAxis {
    pub clock: Signal<In, Clock>,
    pub a: Signal<In, MovingSpan>,
    pub b: Signal<In, MovingSpan>,
    pub load: Signal<In, Bit>,
    pub measure: Signal<In, Bit>,
    pub step: Signal<In, Bit>,
    /// This is the length of the relative move. It is valid from the clock after `measure`.
    pub length: Signal<Out, Bits<8>>,
    /// The spans overlap at the current position, or all the way from it to the next one.
    pub overlaps: Signal<Out, Bit>,
    pub overlaps_onward: Signal<Out, Bit>,
    /// They are apart now, in the other order than at `measure`.
    pub has_crossed: Signal<Out, Bit>,

    /// This is how far `a` starts after `b`.
    gap: DFF<Bits<10>>,
    /// This holds the relative move, and from `measure` on its length, with its sign in `backward`.
    travel: DFF<Bits<8>>,
    backward: DFF<Bit>,
    was_apart: DFF<Bit>,
    a_travel: Signal<Local, Travel>,
    b_travel: Signal<Local, Travel>,
    /// `a` reaches this far past the start of `b`, and `b` this far past the start of `a`.
    a_reach: Signal<Local, Bits<10>>,
    b_reach: Signal<Local, Bits<10>>,
    a_is_first: Signal<Local, Bit>,
    b_is_first: Signal<Local, Bit>,
}

impl Logic for SweptAxis {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, gap, travel, backward, was_apart);
        self.a_reach.next = bit_cast::<10, 8>(self.a.val().size) + self.gap.q.val();
        self.b_reach.next = bit_cast::<10, 8>(self.b.val().size) - self.gap.q.val();
        self.a_is_first.next = self.a_reach.val().get_bit(9) || !self.a_reach.val().any();
        self.b_is_first.next = self.b_reach.val().get_bit(9) || !self.b_reach.val().any();
        self.overlaps.next = !self.a_is_first.val() && !self.b_is_first.val();
        self.length.next = self.travel.q.val();
        if !self.travel.q.val().any() {
            self.overlaps_onward.next = self.overlaps.val();
            self.has_crossed.next = false;
        } else if self.backward.q.val() {
            self.overlaps_onward.next = !self.a_is_first.val() && !self.b_reach.val().get_bit(9);
            self.has_crossed.next = self.was_apart.q.val() && self.a_is_first.val();
        } else {
            self.overlaps_onward.next = !self.a_reach.val().get_bit(9) && !self.b_is_first.val();
            self.has_crossed.next = self.was_apart.q.val() && self.b_is_first.val();
        }

        self.a_travel.next = self.a.val().travel;
        self.b_travel.next = self.b.val().travel;
        if self.load.val() {
            self.gap.d.next = self.a.val().start - self.b.val().start;
            self.travel.d.next = bit_cast::<8, 7>(self.a_travel.val())
                .replace_bit(7, self.a_travel.val().get_bit(6))
                - bit_cast::<8, 7>(self.b_travel.val())
                    .replace_bit(7, self.b_travel.val().get_bit(6));
        } else if self.measure.val() {
            self.backward.d.next = self.travel.q.val().get_bit(7);
            self.was_apart.d.next = !self.overlaps.val();
            if self.travel.q.val().get_bit(7) {
                self.travel.d.next = !self.travel.q.val() + 1;
            }
        } else if self.step.val() && self.backward.q.val() {
            self.gap.d.next = self.gap.q.val() - 1;
        } else if self.step.val() {
            self.gap.d.next = self.gap.q.val() + 1;
        }
    }
}
