//! The swept test finds whether two moving boxes ever overlap, if each goes straight at a steady speed.
//!
//! Only their relative position matters. It passes from one square of the pixel grid to the next, and the
//! boxes overlap in the whole of a square or in none of it. So the block walks through those squares in order,
//! as a line-drawing algorithm would, and needs no multiplier. Coordinates wrap at 1024.
//!
//! Latency: `done` comes three clocks after `start`, plus one for each pixel of the relative move along X and
//! along Y. The results then hold from the next clock until the next `start`. Hold the sizes steady meanwhile.

use super::swept_axis::SweptAxis;
use super::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Sweep {
    pub overlaps_before: Bit,
    pub overlaps_after: Bit,
    /// The boxes overlap at some moment, from the start of the move to its end.
    pub meets: Bit,
    /// They meet, and on some axis they are apart before the move, and apart in the other order after it.
    pub crosses: Bit,
    /// They close by this many pixels before they meet.
    pub distance: Distance,
}

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum State {
    Idle,
    Measure,
    Prime,
    Walk,
}

#[derive(LogicBlock, Default)]
pub struct SweptTest {
    pub clock: Signal<In, Clock>,
    /// A pulse samples the positions and the moves. It is ignored while `busy`. No size may be 0.
    pub start: Signal<In, Bit>,
    pub ax: Signal<In, MovingSpan>,
    pub ay: Signal<In, MovingSpan>,
    pub bx: Signal<In, MovingSpan>,
    pub by: Signal<In, MovingSpan>,
    pub busy: Signal<Out, Bit>,
    pub done: Signal<Out, Bit>,
    pub sweep: Signal<Out, Sweep>,

    nothing: Param<Sweep>,
    x: SweptAxis,
    y: SweptAxis,
    state: DFF<State>,
    /// The next grid line is crossed along X if this is negative, along Y if it is positive, and else on both.
    error: DFF<Bits<9>>,
    steps_left: DFF<Bits<8>>,
    /// The path goes through a corner of the grid, and has been followed along X but not yet along Y.
    at_corner: DFF<Bit>,
    found: DFF<Sweep>,
    along_x: Signal<Local, Bit>,
    walks: Signal<Local, Bit>,
    overlaps: Signal<Local, Bit>,
    distance: Signal<Local, Distance>,
}

impl Logic for SweptTest {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, error, steps_left, at_corner, found);
        clock!(self, clock, x, y);
        self.busy.next = self.state.q.val() != State::Idle;
        self.walks.next = self.state.q.val() == State::Walk && self.steps_left.q.val().any();
        self.done.next = self.state.q.val() == State::Walk && !self.steps_left.q.val().any();
        self.along_x.next = self.error.q.val().get_bit(8) || !self.error.q.val().any();
        self.x.a.next = self.ax.val();
        self.x.b.next = self.bx.val();
        self.y.a.next = self.ay.val();
        self.y.b.next = self.by.val();
        self.x.load.next = self.start.val() && !self.busy.val();
        self.y.load.next = self.start.val() && !self.busy.val();
        self.x.measure.next = self.state.q.val() == State::Measure;
        self.y.measure.next = self.state.q.val() == State::Measure;
        self.x.step.next = self.walks.val() && self.along_x.val();
        self.y.step.next = self.walks.val() && !self.along_x.val();
        self.overlaps.next = self.x.overlaps.val() && self.y.overlaps.val();
        self.distance.next = self.found.q.val().distance;
        self.sweep.next = self.found.q.val();

        if self.state.q.val() == State::Measure {
            self.found.d.next = self.nothing.val();
            self.found.d.next.overlaps_before = self.overlaps.val();
            self.found.d.next.meets = self.overlaps.val();
            self.state.d.next = State::Prime;
        } else if self.state.q.val() == State::Prime {
            self.error.d.next =
                bit_cast::<9, 8>(self.y.length.val()) - bit_cast::<9, 8>(self.x.length.val());
            self.steps_left.d.next = self.x.length.val() + self.y.length.val();
            self.at_corner.d.next = false;
            self.state.d.next = State::Walk;
        } else if self.walks.val() {
            if self.x.overlaps_onward.val()
                && self.y.overlaps_onward.val()
                && !self.at_corner.q.val()
            {
                self.found.d.next.meets = true;
            } else if !self.found.q.val().meets && !self.distance.val().all() {
                self.found.d.next.distance = self.distance.val() + 1;
            }
            self.at_corner.d.next = !self.error.q.val().any();
            self.steps_left.d.next = self.steps_left.q.val() - 1;
            self.error.d.next = self.error.q.val() - bit_cast::<9, 8>(self.x.length.val());
            if self.along_x.val() {
                self.error.d.next = self.error.q.val() + bit_cast::<9, 8>(self.y.length.val());
            }
        } else if self.done.val() {
            self.found.d.next.overlaps_after = self.overlaps.val();
            self.found.d.next.crosses =
                self.found.q.val().meets && (self.x.has_crossed.val() || self.y.has_crossed.val());
            self.state.d.next = State::Idle;
        } else if self.start.val() {
            self.state.d.next = State::Measure;
        }
    }
}
