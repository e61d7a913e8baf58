//! Measures how two sprites lie and move relative to each other.
//!
//! On each axis, the sprite whose centre is the smaller comes *first* (`a`, if they are equal),
//! and the *depth* is how many pixels they must move apart to only touch. The results are for the
//! axis of least depth. At equal depths that is X, unless they are closing only along Y.
//!
//! Latency: [`Gauge::CLOCKS`] from `start` to `done`. Results hold until the next `start`.

use crate::hw::parts::*;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Measure {
    Idle,
    ReadA,
    ReadB,
    Subtract,
    Overlap,
    Order,
    Keep,
    Done,
}

/// The findings for one axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Reading {
    pub vertical: Bit,
    pub a_first: Bit,
    pub depth: Bits<7>,
    /// The first is gaining on the second. An immovable sprite counts as standing still.
    pub closing: Bit,
    /// Their velocities are equal.
    pub level: Bit,
    /// That sprite is moving away from the other.
    pub a_flees: Bit,
    pub b_flees: Bit,
    /// They overlap by less than a pixel.
    pub grazing: Bit,
}

#[derive(LogicBlock, Default)]
pub struct Gauge {
    pub clock: Signal<In, Clock>,
    pub start: Signal<In, Bit>,

    // The axis to read, of which sprite. It must show a clock later.
    pub read_b: Signal<Out, Bit>,
    pub read_vertical: Signal<Out, Bit>,
    pub place: Signal<In, Place>,
    pub velocity: Signal<In, Velocity>,
    pub recoiling: Signal<In, Bit>,
    pub traits: Signal<In, Traits>,

    pub done: Signal<Out, Bit>,
    pub least: Signal<Out, Reading>,
    /// The other axis.
    pub deeper: Signal<Out, Reading>,
    pub either_recoils: Signal<Out, Bit>,
    pub either_steered: Signal<Out, Bit>,
    pub a_immovable: Signal<Out, Bit>,
    pub b_immovable: Signal<Out, Bit>,
    /// An earlier response has moved them apart, so the other results mean nothing.
    pub apart: Signal<Out, Bit>,

    /// Some response in the scene changes positions.
    may_have_parted: Param<Bit>,
    shared_size: Param<Size>,
    state: DFF<Measure>,
    a_length: DFF<Size>,
    a_fixed: DFF<Bit>,
    b_fixed: DFF<Bit>,
    steered: DFF<Bit>,
    vertical: DFF<Bit>,
    a_place: DFF<Place>,
    a_speed: DFF<Velocity>,
    b_speed: Signal<Local, Velocity>,
    length_a: Signal<Local, Bits<7>>,
    length_b: Signal<Local, Bits<7>>,

    // Three pipeline stages, which settle while both words are held.
    gap: DFF<Bits<10>>,
    fraction_gap: DFF<Bits<11>>,
    a_faster: DFF<Bit>,
    level: DFF<Bit>,
    depth_if_a_first: DFF<Bits<10>>,
    depth_if_b_first: DFF<Bits<10>>,
    /// Eight times twice the distance from a's centre to b's, in two's complement.
    lean: Signal<Local, Bits<11>>,
    a_first: DFF<Bit>,

    depth: Signal<Local, Bits<7>>,
    latest: Signal<Local, Reading>,
    kept: DFF<Reading>,
    passed_over: DFF<Reading>,
    recoil_seen: DFF<Bit>,
    parted: DFF<Bit>,
}

impl Gauge {
    pub const CLOCKS: usize = 13;

    pub fn new(may_have_parted: bool, shared: Traits) -> Self {
        Self {
            may_have_parted: Param::new(may_have_parted),
            shared_size: Param::new(shared.width & shared.height),
            ..Self::default()
        }
    }
}

impl Logic for Gauge {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(
            self,
            clock,
            state,
            vertical,
            a_place,
            a_speed,
            gap,
            fraction_gap,
            a_faster
        );
        dff_setup!(
            self,
            clock,
            level,
            depth_if_a_first,
            depth_if_b_first,
            a_first,
            kept
        );
        dff_setup!(self, clock, passed_over, recoil_seen, parted);
        dff_setup!(self, clock, a_length, a_fixed, b_fixed, steered);
        self.length_a.next = self.a_length.q.val() | self.shared_size.val();

        if self.vertical.q.val() {
            self.length_b.next = self.traits.val().height;
        } else {
            self.length_b.next = self.traits.val().width;
        }
        self.b_speed.next = self.velocity.val();
        if self.traits.val().immovable {
            self.b_speed.next = 0.into();
        }

        self.gap.d.next = bit_cast::<10, COORDINATE_BITS>(self.place.val().pixel)
            - bit_cast::<10, COORDINATE_BITS>(self.a_place.q.val().pixel);
        self.fraction_gap.d.next = bit_cast::<11, 4>(self.place.val().fraction)
            - bit_cast::<11, 4>(self.a_place.q.val().fraction);
        // Flipping the sign bits turns a signed comparison into an unsigned one.
        self.a_faster.d.next = (self.a_speed.q.val() ^ 0x80) > (self.b_speed.val() ^ 0x80);
        self.level.d.next = self.a_speed.q.val() == self.b_speed.val();

        self.depth_if_a_first.d.next = bit_cast::<10, 7>(self.length_a.val()) - self.gap.q.val();
        self.depth_if_b_first.d.next = bit_cast::<10, 7>(self.length_b.val()) + self.gap.q.val();

        // With the fractions counted, rounding cannot make a parting pair look as if it closed.
        self.lean.next = (bit_cast::<11, 7>(self.depth_if_b_first.q.val().get_bits::<7>(0)) << 3)
            - (bit_cast::<11, 7>(self.depth_if_a_first.q.val().get_bits::<7>(0)) << 3)
            + self.fraction_gap.q.val();
        self.a_first.d.next = !self.lean.val().get_bit(10);

        self.latest.next.vertical = self.vertical.q.val();
        self.latest.next.a_first = self.a_first.q.val();
        self.depth.next = self.depth_if_b_first.q.val().get_bits::<7>(0);
        if self.a_first.q.val() {
            self.depth.next = self.depth_if_a_first.q.val().get_bits::<7>(0);
        }
        self.latest.next.depth = self.depth.val();
        self.latest.next.level = self.level.q.val();
        self.latest.next.closing =
            !self.level.q.val() && self.a_faster.q.val() == self.a_first.q.val();

        self.latest.next.a_flees =
            self.a_speed.q.val().any() && self.a_speed.q.val().get_bit(7) == self.a_first.q.val();
        self.latest.next.b_flees =
            self.b_speed.val().any() && self.b_speed.val().get_bit(7) != self.a_first.q.val();
        self.latest.next.grazing = self.depth.val() == 1
            && self.fraction_gap.q.val().any()
            && self.fraction_gap.q.val().get_bit(10) != self.a_first.q.val();

        match self.state.q.val() {
            Measure::Idle => {
                if self.start.val() {
                    self.parted.d.next = false;
                    self.recoil_seen.d.next = false;
                    self.state.d.next = Measure::ReadA;
                }
            }
            Measure::ReadA => self.state.d.next = Measure::ReadB,
            Measure::ReadB => {
                self.recoil_seen.d.next = self.recoil_seen.q.val() || self.recoiling.val();
                self.a_length.d.next = self.length_b.val();
                self.a_fixed.d.next = self.traits.val().immovable;
                self.steered.d.next = self.traits.val().steered;
                self.a_place.d.next = self.place.val();
                self.a_speed.d.next = self.velocity.val();
                if self.traits.val().immovable {
                    self.a_speed.d.next = 0.into();
                }
                self.state.d.next = Measure::Subtract;
            }
            Measure::Subtract => self.state.d.next = Measure::Overlap,
            Measure::Overlap => self.state.d.next = Measure::Order,
            Measure::Order => self.state.d.next = Measure::Keep,
            Measure::Keep => {
                // The two depths add up to the two lengths, so both are positive only in overlap.
                if !self.depth_if_a_first.q.val().any()
                    || !self.depth_if_b_first.q.val().any()
                    || self.depth_if_a_first.q.val().get_bit(9)
                    || self.depth_if_b_first.q.val().get_bit(9)
                {
                    self.parted.d.next = self.may_have_parted.val();
                }
                self.recoil_seen.d.next = self.recoil_seen.q.val() || self.recoiling.val();
                self.b_fixed.d.next = self.traits.val().immovable;
                self.steered.d.next = self.steered.q.val() || self.traits.val().steered;
                self.passed_over.d.next = self.latest.val();
                if !self.vertical.q.val()
                    || self.latest.val().depth < self.kept.q.val().depth
                    || (self.latest.val().depth == self.kept.q.val().depth
                        && self.latest.val().closing
                        && !self.kept.q.val().closing)
                {
                    self.kept.d.next = self.latest.val();
                    self.passed_over.d.next = self.kept.q.val();
                }
                self.vertical.d.next = !self.vertical.q.val();
                self.state.d.next = Measure::ReadA;
                if self.vertical.q.val() {
                    self.state.d.next = Measure::Done;
                }
            }
            _ => self.state.d.next = Measure::Idle,
        }

        self.read_b.next = self.state.q.val() != Measure::ReadA;
        self.read_vertical.next = self.vertical.q.val();
        self.done.next = self.state.q.val() == Measure::Done;
        self.least.next = self.kept.q.val();
        self.deeper.next = self.passed_over.q.val();
        self.either_recoils.next = self.recoil_seen.q.val();
        self.either_steered.next = self.steered.q.val();
        self.a_immovable.next = self.a_fixed.q.val();
        self.b_immovable.next = self.b_fixed.q.val();
        self.apart.next = self.parted.q.val();
    }
}
