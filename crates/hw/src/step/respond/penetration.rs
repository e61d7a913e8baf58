//! This block of the manifold builder compares two sprites along one axis, to find their order and depth.
//!
//! The sprite whose centre has the smaller coordinate comes *first*. The *depth* is how many pixels the two
//! must move apart, in a given order, to only touch.
//!
//! Latency: raise `take_a` while the world returns sprite `a`, and then keep reading `b`. `order` and
//! `manifold` are valid two clocks after the world first returns `b`.

use super::manifold::Manifold;
use crate::parts::*;
use crate::world::MotionState;
use cartridge::SpritePool;

/// The sprites of a pair are always close, so this many bits are enough for the difference of their
/// positions.
const GAP_BITS: usize = 10;
const FINE_GAP_BITS: usize = GAP_BITS + FRACTION_BITS;

/// These flags say how two sprites are arranged along one axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct AxisOrder {
    /// The sprites share no pixel along this axis.
    pub apart: Bit,
    /// The centre of `a` is not past that of `b`, counting fractions. Equal centres also set `concentric`.
    pub a_first: Bit,
    pub concentric: Bit,
}

#[derive(LogicBlock, Default)]
pub struct Penetration {
    pub clock: Signal<In, Clock>,
    pub vertical: Signal<In, Bit>,
    pub take_a: Signal<In, Bit>,
    pub position: Signal<In, Position>,
    pub motion: Signal<In, MotionState>,
    pub attrs: Signal<In, Attributes>,

    pub order: Signal<Out, AxisOrder>,
    /// `manifold` takes the sprites in this order, which may differ from `order`.
    pub a_first: Signal<In, Bit>,
    pub manifold: Signal<Out, Manifold>,

    shared_size: Param<Size>,
    gap_mask: Param<Bits<GAP_BITS>>,
    gap_sign: Param<Bits<GAP_BITS>>,
    centre_gap_mask: Param<Bits<FINE_GAP_BITS>>,
    centre_gap_sign: Param<Bits<FINE_GAP_BITS>>,
    length: Signal<Local, Size>,
    /// This is stored inverted, because the subtractor needs it so.
    a_pixel: DFF<Bits<GAP_BITS>>,
    a_fraction: DFF<Fraction>,
    a_size: DFF<Size>,
    pixel: Signal<Local, Bits<GAP_BITS>>,
    length_a: Signal<Local, Bits<GAP_BITS>>,
    length_b: Signal<Local, Bits<GAP_BITS>>,

    // Pipeline stage 1 subtracts the positions.
    gap: DFF<Bits<GAP_BITS>>,
    fraction_gap: DFF<Bits<FINE_GAP_BITS>>,

    // Pipeline stage 2 adds the sizes, to give the depth for each order.
    inverted_depth: DFF<Bits<GAP_BITS>>,
    if_a_first: Signal<Local, Bits<GAP_BITS>>,
    if_b_first: DFF<Bits<GAP_BITS>>,
    /// This is the distance from the centre of `a` to that of `b`, in 256ths of a pixel.
    centre_gap: Signal<Local, Bits<FINE_GAP_BITS>>,
    b_first: DFF<Bit>,
    centred: DFF<Bit>,

    speed: Signal<Local, Velocity>,
    a_speed: DFF<Velocity>,
    a_pinned: DFF<Bit>,
    a_faster: DFF<Bit>,
    same_speed: DFF<Bit>,
}

impl Penetration {
    /// Builds the block with as few bits as the scene needs. If no response changes positions, a pair is
    /// never farther apart than one move of each sprite can take it. Only sprites that collide as they
    /// are turned can meet with their centres over 128 pixels apart.
    pub fn new(pool: &SpritePool, may_have_parted: bool, turns: bool) -> Self {
        let (shared, deepest) = (
            pool.shared_attrs(),
            2 * (pool.largest_side() + pool.top_speed().div_ceil(ONE)),
        );
        let sign = if may_have_parted {
            1 << (GAP_BITS - 1)
        } else {
            deepest.next_power_of_two()
        };
        let centre_sign = ONE * if turns { sign } else { sign.min(128) };
        Self {
            gap_mask: index_mask(2 * sign),
            gap_sign: Param::of(sign),
            centre_gap_mask: index_mask(2 * centre_sign),
            centre_gap_sign: Param::of(centre_sign),
            shared_size: Param::new(shared.width & shared.height),
            ..Self::default()
        }
    }
}

impl Logic for Penetration {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, a_pixel, a_fraction, a_size, gap, fraction_gap);
        dff_setup!(self, clock, inverted_depth, if_b_first, b_first, centred);
        dff_setup!(self, clock, a_speed, a_pinned, a_faster, same_speed);
        self.length.next = self.attrs.val().width;
        if self.vertical.val() {
            self.length.next = self.attrs.val().height;
        }
        self.pixel.next = bit_cast::<GAP_BITS, COORDINATE_BITS>(self.position.val().pixel);
        if self.take_a.val() {
            self.a_pixel.d.next = !self.pixel.val() & self.gap_mask.val();
            self.a_fraction.d.next = self.position.val().fraction;
            self.a_size.d.next = self.length.val();
        }
        self.length_a.next = bit_cast::<GAP_BITS, 7>(self.a_size.q.val() | self.shared_size.val());
        self.length_b.next = bit_cast::<GAP_BITS, SIZE_BITS>(self.length.val());

        self.gap.d.next = (self.pixel.val() - !self.a_pixel.q.val()) & self.gap_mask.val();
        self.fraction_gap.d.next =
            bit_cast::<FINE_GAP_BITS, FRACTION_BITS>(self.position.val().fraction)
                - bit_cast::<FINE_GAP_BITS, FRACTION_BITS>(self.a_fraction.q.val());

        self.inverted_depth.d.next =
            (self.gap.q.val() + !self.length_a.val()) & self.gap_mask.val();
        self.if_a_first.next = self.inverted_depth.q.val() ^ self.gap_mask.val();
        self.if_b_first.d.next = (self.length_b.val() + self.gap.q.val()) & self.gap_mask.val();
        // The fractions are included so that rounding cannot make a separating pair seem to be closing.
        self.centre_gap.next = (bit_cast::<FINE_GAP_BITS, GAP_BITS>(self.gap.q.val()) << 8)
            + ((bit_cast::<FINE_GAP_BITS, GAP_BITS>(self.length_b.val())
                - bit_cast::<FINE_GAP_BITS, GAP_BITS>(self.length_a.val()))
                << 7)
            + self.fraction_gap.q.val();
        self.b_first.d.next = (self.centre_gap.val() & self.centre_gap_sign.val()).any();
        self.centred.d.next = !(self.centre_gap.val() & self.centre_gap_mask.val()).any();

        // The two depths add up to the sum of the lengths, so both are positive only if the sprites overlap.
        self.order.next.apart = !self.if_a_first.val().any()
            || !self.if_b_first.q.val().any()
            || ((self.if_a_first.val() | self.if_b_first.q.val()) & self.gap_sign.val()).any();
        self.order.next.a_first = !self.b_first.q.val();
        self.order.next.concentric = self.centred.q.val();

        self.manifold.next.vertical = self.vertical.val();
        self.manifold.next.a_first = self.a_first.val();
        self.manifold.next.depth = self.if_b_first.q.val().get_bits::<SIZE_BITS>(0);
        if self.a_first.val() {
            self.manifold.next.depth = self.if_a_first.val().get_bits::<SIZE_BITS>(0);
        }
        self.manifold.next.grazing = self.manifold.val().depth == 1
            && self.fraction_gap.q.val().any()
            && self.fraction_gap.q.val().get_bit(8) != self.a_first.val();

        // The velocities are compared too. An immovable or pinned sprite counts as standing still.
        self.speed.next = self.motion.val().velocity;
        if self.attrs.val().immovable || self.motion.val().pinned {
            self.speed.next = 0.into();
        }
        if self.take_a.val() {
            self.a_speed.d.next = self.speed.val();
            self.a_pinned.d.next = self.motion.val().pinned;
        }
        // Flipping the sign bits turns a signed comparison into an unsigned one.
        self.a_faster.d.next = (self.a_speed.q.val() ^ 0x4000) > (self.speed.val() ^ 0x4000);
        self.same_speed.d.next = self.a_speed.q.val() == self.speed.val();

        self.manifold.next.same_speed = self.same_speed.q.val();
        self.manifold.next.closing =
            !self.same_speed.q.val() && self.a_faster.q.val() == self.a_first.val();
        self.manifold.next.a_separating =
            self.a_speed.q.val().any() && self.a_speed.q.val().get_bit(14) == self.a_first.val();
        self.manifold.next.b_separating =
            self.speed.val().any() && self.speed.val().get_bit(14) != self.a_first.val();
        self.manifold.next.a_pinned = self.a_pinned.q.val();
        self.manifold.next.b_pinned = self.motion.val().pinned;
    }
}
