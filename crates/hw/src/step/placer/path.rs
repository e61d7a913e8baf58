//! This block of the placer goes through the positions that a sprite could take, a pixel at a time.
//!
//! `step` follows a straight line towards the *aim*, along one axis at a time, as Bresenham's algorithm does.
//! `circle` goes round ever larger diamonds about the start, each clockwise from its top. So it comes to the
//! positions in order of their distance, and to straight up first.
//!
//! Latency: load the position and the aim, and then pulse `prepare` and `prime`, a clock each. Every output
//! follows a strobe by one clock.

use super::request::Heading;
use crate::parts::*;
use cartridge::{FARTHEST_WAY_OUT, WorldBounds};

/// The error term is signed, and up to twice an aim's size.
const ERROR_BITS: usize = COORDINATE_BITS + 2;

/// At most one of the strobes from `prepare` to `circle` is high.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct PathControl {
    pub load_x: Bit,
    pub load_y: Bit,
    pub prepare: Bit,
    pub prime: Bit,
    pub step: Bit,
    /// This undoes the last step.
    pub step_back: Bit,
    pub circle: Bit,
    /// The next strobe is not `circle`. This comes early in the clock, so that the adders need not wait for it.
    pub on_line: Bit,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct PathState {
    pub has_aim: Bit,
    /// The line has reached the aim.
    pub has_arrived: Bit,
    /// The line, or the diamond, is as far from the start as a way out may be.
    pub is_farthest: Bit,
    /// A diamond is complete, or none has begun. The position is then one that has been seen before.
    pub is_between_rings: Bit,
    /// The position is straight up, down, left or right from the start.
    pub is_on_axis: Bit,
}

#[derive(LogicBlock, Default)]
pub struct PlacerPath {
    pub clock: Signal<In, Clock>,
    pub control: Signal<In, PathControl>,
    pub pixel: Signal<In, Coordinate>,
    /// Each of these stores its value as one axis of the aim, which is an offset in two's complement.
    pub set_aim_x: Signal<In, Bit>,
    pub aim_x: Signal<In, Coordinate>,
    pub set_aim_y: Signal<In, Bit>,
    pub aim_y: Signal<In, Coordinate>,

    pub x: Signal<Out, Coordinate>,
    pub y: Signal<Out, Coordinate>,
    /// On a line, this is the direction of the last step. On a diamond, it is that from the start.
    pub heading: Signal<Out, Heading>,
    /// This is the direction from the start, if the position is on a diamond and off the axes.
    pub quadrant: Signal<Out, Heading>,
    pub state: Signal<Out, PathState>,

    coordinate_mask: Param<Coordinate>,
    sign_bit: Param<Coordinate>,
    error_mask: Param<Bits<ERROR_BITS>>,
    error_sign: Param<Bits<ERROR_BITS>>,
    farthest: Param<Bits<7>>,
    nowhere: Param<Heading>,
    at_x: DFF<Coordinate>,
    at_y: DFF<Coordinate>,
    /// These hold the aim, and from `prepare` on its size, with its signs in `leftward` and `upward`.
    run: DFF<Coordinate>,
    rise: DFF<Coordinate>,
    leftward: DFF<Bit>,
    upward: DFF<Bit>,
    /// The next step is along X if this is negative.
    error: DFF<Bits<ERROR_BITS>>,
    steps_left: DFF<Coordinate>,
    last_step: DFF<Heading>,
    /// This is the distance from the start, counting both axes.
    radius: DFF<Bits<7>>,
    circling: DFF<Bit>,
    on_ring: DFF<Bit>,
    /// The position is `along` pixels into this side of the diamond, counted clockwise from the top.
    side: DFF<Bits<2>>,
    along: DFF<Bits<7>>,
    next_along: Signal<Local, Bits<7>>,
    wide_run: Signal<Local, Bits<ERROR_BITS>>,
    wide_rise: Signal<Local, Bits<ERROR_BITS>>,
    along_x: Signal<Local, Bit>,
    going: Signal<Local, Heading>,
    unit_x: Signal<Local, Coordinate>,
    unit_y: Signal<Local, Coordinate>,
}

impl PlacerPath {
    pub fn new(bounds: WorldBounds) -> Self {
        Self {
            coordinate_mask: index_mask(bounds.size),
            sign_bit: Param::of(bounds.size / 2),
            error_mask: index_mask(4 * bounds.size),
            error_sign: Param::of(2 * bounds.size),
            farthest: Param::of(FARTHEST_WAY_OUT),
            ..Self::default()
        }
    }
}

impl Logic for PlacerPath {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, at_x, at_y, run, rise, leftward, upward, error);
        dff_setup!(
            self, clock, steps_left, last_step, radius, circling, on_ring, side, along
        );
        self.wide_run.next = bit_cast::<ERROR_BITS, COORDINATE_BITS>(self.run.q.val());
        self.wide_rise.next = bit_cast::<ERROR_BITS, COORDINATE_BITS>(self.rise.q.val());
        self.next_along.next = self.along.q.val() + 1;

        self.quadrant.next.left = self.side.q.val().get_bit(1);
        self.quadrant.next.right = !self.side.q.val().get_bit(1);
        self.quadrant.next.up = self.side.q.val().get_bit(0) == self.side.q.val().get_bit(1);
        self.quadrant.next.down = self.side.q.val().get_bit(0) != self.side.q.val().get_bit(1);
        self.along_x.next = (self.error.q.val() & self.error_sign.val()).any();
        if self.control.val().step_back {
            self.going.next.left = self.last_step.q.val().right;
            self.going.next.right = self.last_step.q.val().left;
            self.going.next.up = self.last_step.q.val().down;
            self.going.next.down = self.last_step.q.val().up;
        } else if self.control.val().on_line {
            self.going.next.left = self.along_x.val() && self.leftward.q.val();
            self.going.next.right = self.along_x.val() && !self.leftward.q.val();
            self.going.next.up = !self.along_x.val() && self.upward.q.val();
            self.going.next.down = !self.along_x.val() && !self.upward.q.val();
        } else {
            // A diamond begins with a step up. Each of its sides then runs at a right angle to its quadrant.
            self.going.next.left = self.on_ring.q.val() && self.quadrant.val().down;
            self.going.next.right = self.on_ring.q.val() && self.quadrant.val().up;
            self.going.next.up = !self.on_ring.q.val() || self.quadrant.val().left;
            self.going.next.down = self.on_ring.q.val() && self.quadrant.val().right;
        }

        if self.control.val().prepare {
            self.leftward.d.next = (self.run.q.val() & self.sign_bit.val()).any();
            self.upward.d.next = (self.rise.q.val() & self.sign_bit.val()).any();
            if (self.run.q.val() & self.sign_bit.val()).any() {
                self.run.d.next = (!self.run.q.val() + 1) & self.coordinate_mask.val();
            }
            if (self.rise.q.val() & self.sign_bit.val()).any() {
                self.rise.d.next = (!self.rise.q.val() + 1) & self.coordinate_mask.val();
            }
        } else if self.control.val().prime {
            self.error.d.next =
                (self.wide_rise.val() - self.wide_run.val()) & self.error_mask.val();
            self.steps_left.d.next =
                (self.run.q.val() + self.rise.q.val()) & self.coordinate_mask.val();
            self.radius.d.next = 0.into();
            self.circling.d.next = false;
            self.on_ring.d.next = false;
            self.side.d.next = 0.into();
            self.along.d.next = 0.into();
        } else if self.control.val().step {
            self.error.d.next =
                (self.error.q.val() - (self.wide_run.val() << 1)) & self.error_mask.val();
            if self.along_x.val() {
                self.error.d.next =
                    (self.error.q.val() + (self.wide_rise.val() << 1)) & self.error_mask.val();
            }
            self.steps_left.d.next = (self.steps_left.q.val() - 1) & self.coordinate_mask.val();
            self.radius.d.next = self.radius.q.val() + 1;
        } else if self.control.val().circle && !self.on_ring.q.val() {
            self.radius.d.next = self.radius.q.val() + 1;
            self.circling.d.next = true;
            self.on_ring.d.next = true;
        } else if self.control.val().circle {
            self.along.d.next = self.next_along.val();
            if self.next_along.val() == self.radius.q.val() {
                self.along.d.next = 0.into();
                self.side.d.next = self.side.q.val() + 1;
                self.on_ring.d.next = !self.side.q.val().all();
            }
        }
        if self.control.val().prime {
            self.last_step.d.next = self.nowhere.val();
        } else if self.control.val().step || self.control.val().step_back {
            self.last_step.d.next = self.going.val();
        }

        // A coordinate with all its bits set is −1.
        self.unit_x.next = 0.into();
        self.unit_x.next = self.unit_x.val().replace_bit(0, self.going.val().right);
        if self.going.val().left {
            self.unit_x.next = self.coordinate_mask.val();
        }
        self.unit_y.next = 0.into();
        self.unit_y.next = self.unit_y.val().replace_bit(0, self.going.val().down);
        if self.going.val().up {
            self.unit_y.next = self.coordinate_mask.val();
        }
        if self.control.val().step || self.control.val().step_back || self.control.val().circle {
            self.at_x.d.next = (self.at_x.q.val() + self.unit_x.val()) & self.coordinate_mask.val();
            self.at_y.d.next = (self.at_y.q.val() + self.unit_y.val()) & self.coordinate_mask.val();
        }
        if self.control.val().load_x {
            self.at_x.d.next = self.pixel.val() & self.coordinate_mask.val();
        }
        if self.control.val().load_y {
            self.at_y.d.next = self.pixel.val() & self.coordinate_mask.val();
        }
        if self.set_aim_x.val() {
            self.run.d.next = self.aim_x.val() & self.coordinate_mask.val();
        }
        if self.set_aim_y.val() {
            self.rise.d.next = self.aim_y.val() & self.coordinate_mask.val();
        }

        self.x.next = self.at_x.q.val();
        self.y.next = self.at_y.q.val();
        self.state.next.has_aim = self.run.q.val().any() || self.rise.q.val().any();
        self.state.next.has_arrived = !self.steps_left.q.val().any();
        self.state.next.is_farthest = self.radius.q.val() == self.farthest.val();
        self.state.next.is_between_rings = !self.on_ring.q.val();
        self.state.next.is_on_axis = !self.along.q.val().any();
        self.heading.next = self.last_step.q.val();
        if self.circling.q.val() {
            self.heading.next.up =
                self.side.q.val() == 0 || (self.side.q.val() == 3 && self.along.q.val().any());
            self.heading.next.right =
                self.side.q.val() == 1 || (self.side.q.val() == 0 && self.along.q.val().any());
            self.heading.next.down =
                self.side.q.val() == 2 || (self.side.q.val() == 1 && self.along.q.val().any());
            self.heading.next.left =
                self.side.q.val() == 3 || (self.side.q.val() == 2 && self.along.q.val().any());
        }
    }
}
