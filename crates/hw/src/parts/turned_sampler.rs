//! The sampler walks along one row of a turned sprite, and finds the pixel of its image that each position shows.
//!
//! `dx` and `dy` are a position's distance from the sprite's centre, in half pixels. Turning that backwards gives its
//! distance from the image's centre, in 512ths of a pixel:
//!
//! ```text
//! u = cosine × dx + sine × dy        v = cosine × dy − sine × dx
//! ```
//!
//! A row's first position takes four products. Horner's rule makes them with one adder for `u` and one for `v`, from
//! the highest bits of `dx` and `dy` down. Each further position then takes one addition.
//!
//! Latency: `busy` is high with `restart`, and for `SAMPLER_SETUP` clocks in all. The sampler then goes one position
//! to the right in each clock, and `texel` follows by one clock. Hold the other inputs steady from `restart` on.

use super::*;

/// A position in the image has nine bits of fraction, and eight for whole pixels in two's complement.
const UV_BITS: usize = 17;

/// A texel is a pixel of an image, with the sprite's flips applied.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Texel {
    /// The sampler was not busy a clock ago.
    pub valid: Bit,
    /// The position lies on the image. Otherwise `column` and `row` mean nothing.
    pub is_inside: Bit,
    pub column: Bits<6>,
    pub row: Bits<6>,
}

#[derive(LogicBlock, Default)]
pub struct TurnedSampler {
    pub clock: Signal<In, Clock>,
    pub restart: Signal<In, Bit>,
    pub attrs: Signal<In, Attributes>,
    pub pose: Signal<In, Pose>,
    /// The walk starts this far from the top left corner of the sprite's span.
    pub column: Signal<In, Span>,
    pub row: Signal<In, Span>,
    pub busy: Signal<Out, Bit>,
    pub texel: Signal<Out, Texel>,

    /// This counts the setup's steps from 19 down to 0, and then rests at 31. An odd step takes a bit of `dx`, and
    /// the even one after it takes the same bit of `dy`.
    step: DFF<Bits<5>>,
    /// This is the bit that the current step takes.
    digit: DFF<Bit>,
    u: DFF<Bits<UV_BITS>>,
    v: DFF<Bits<UV_BITS>>,
    found: DFF<Texel>,

    walking: Signal<Local, Bit>,
    next_step: Signal<Local, Bits<5>>,
    dx: Signal<Local, Bits<10>>,
    dy: Signal<Local, Bits<10>>,
    cosine: Signal<Local, Bits<UV_BITS>>,
    sine: Signal<Local, Bits<UV_BITS>>,
    /// The step takes a sign bit, whose weight is negative.
    takes_sign: Signal<Local, Bit>,
    u_base: Signal<Local, Bits<UV_BITS>>,
    v_base: Signal<Local, Bits<UV_BITS>>,
    u_term: Signal<Local, Bits<UV_BITS>>,
    v_term: Signal<Local, Bits<UV_BITS>>,
    lowers_u: Signal<Local, Bit>,
    lowers_v: Signal<Local, Bit>,
    /// These count half pixels from the image's top left corner.
    across: Signal<Local, Bits<9>>,
    down: Signal<Local, Bits<9>>,
}

impl Logic for TurnedSampler {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, step, digit, u, v, found);
        self.walking.next = self.step.q.val().all();
        self.busy.next = self.restart.val() || !self.walking.val();
        self.next_step.next = self.step.q.val();
        if self.restart.val() {
            self.next_step.next = 19.into();
        } else if !self.walking.val() {
            self.next_step.next = self.step.q.val() - 1;
        }
        self.step.d.next = self.next_step.val();

        self.dx.next = ((bit_cast::<10, SPAN_BITS>(self.column.val()) << 1) | 1)
            - bit_cast::<10, SPAN_BITS>(self.pose.val().span_x);
        self.dy.next = ((bit_cast::<10, SPAN_BITS>(self.row.val()) << 1) | 1)
            - bit_cast::<10, SPAN_BITS>(self.pose.val().span_y);
        if self.next_step.val().get_bit(0) {
            self.digit.d.next =
                ((self.dx.val() >> self.next_step.val().get_bits::<4>(1)) & 1).any();
        } else {
            self.digit.d.next =
                ((self.dy.val() >> self.next_step.val().get_bits::<4>(1)) & 1).any();
        }

        self.cosine.next = bit_cast::<UV_BITS, 12>(self.pose.val().cosine);
        if (self.pose.val().cosine & 0x800).any() {
            self.cosine.next = self.cosine.val() | 0x1f000;
        }
        self.sine.next = bit_cast::<UV_BITS, 12>(self.pose.val().sine);
        if (self.pose.val().sine & 0x800).any() {
            self.sine.next = self.sine.val() | 0x1f000;
        }

        self.takes_sign.next = self.step.q.val().get_bits::<4>(1) == 9;
        self.u_base.next = self.u.q.val();
        self.v_base.next = self.v.q.val();
        self.u_term.next = self.sine.val();
        self.v_term.next = self.cosine.val();
        self.lowers_u.next = self.takes_sign.val();
        self.lowers_v.next = self.takes_sign.val() ^ self.step.q.val().get_bit(0);
        if self.walking.val() {
            self.u_term.next = self.cosine.val() << 1;
            self.v_term.next = self.sine.val() << 1;
        } else if self.step.q.val().get_bit(0) {
            self.u_base.next = self.u.q.val() << 1;
            self.v_base.next = self.v.q.val() << 1;
            self.u_term.next = self.cosine.val();
            self.v_term.next = self.sine.val();
        }
        if !self.walking.val() && !self.digit.q.val() {
            self.u_term.next = 0.into();
            self.v_term.next = 0.into();
        }
        if self.lowers_u.val() {
            self.u_term.next = !self.u_term.val();
        }
        if self.lowers_v.val() {
            self.v_term.next = !self.v_term.val();
        }
        self.u.d.next = self.u_base.val() + self.u_term.val() + self.lowers_u.val();
        self.v.d.next = self.v_base.val() + self.v_term.val() + self.lowers_v.val();
        if self.restart.val() {
            self.u.d.next = 0.into();
            self.v.d.next = 0.into();
        }

        // Inverting a distance from the centre mirrors it.
        self.across.next = self.u.q.val().get_bits::<9>(8);
        if self.attrs.val().flip_x {
            self.across.next = !self.across.val();
        }
        self.across.next = self.across.val() + bit_cast::<9, SIZE_BITS>(self.attrs.val().width);
        self.down.next = self.v.q.val().get_bits::<9>(8);
        if self.attrs.val().flip_y {
            self.down.next = !self.down.val();
        }
        self.down.next = self.down.val() + bit_cast::<9, SIZE_BITS>(self.attrs.val().height);

        self.found.d.next.valid = !self.busy.val();
        self.found.d.next.is_inside = self.across.val().get_bits::<8>(1)
            < bit_cast::<8, SIZE_BITS>(self.attrs.val().width)
            && self.down.val().get_bits::<8>(1) < bit_cast::<8, SIZE_BITS>(self.attrs.val().height);
        self.found.d.next.column = self.across.val().get_bits::<6>(1);
        self.found.d.next.row = self.down.val().get_bits::<6>(1);
        self.texel.next = self.found.q.val();
    }
}
