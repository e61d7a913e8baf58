//! This FSM of the contact solver repeats the move of a sprite that has run into an immovable one, with all
//! immovable sprites as walls.
//!
//! A row of immovable sprites then acts as one flat wall, because the faces between them are never reached.
//! The move is swept along two axes. The first is across the axis that the pair met along. The second is
//! along that axis, from wherever the first ended. Each axis on which the sprite is stopped gives a manifold
//! to resolve. Those two straight lines can go round a sprite that the move itself crossed. That pair is then
//! measured again, and resolved as it is. Any other pair is resolved by the manifold `along`, unless it has already been separated.
//!
//! Latency: each axis takes an obstacle query and one clock. For a pair that is not swept, `action` comes in
//! the same clock as `measured`.

use super::manifold::Manifold;
use super::manifold_builder::PairFlags;
use super::normal_select::Approach;
use super::obstacle_query::{QueryRequest, QueryResult};
use crate::parts::*;

/// These pulses tell the solver what to do next. At most one is set.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct NextAction {
    /// The solver must resolve `manifold`, which holds from the next clock on.
    pub resolve: Bit,
    /// The solver must measure the pair again, with `by_depth` set.
    pub measure: Bit,
    pub over: Bit,
}

/// The default block never sweeps a move.
#[derive(LogicBlock, Default)]
pub struct SweptMove {
    pub clock: Signal<In, Clock>,
    pub response: Signal<In, ResponseFlags>,
    /// The sprites have passed through each other.
    pub crossed: Signal<In, Bit>,

    // These connect to the manifold builder.
    pub measured: Signal<In, Bit>,
    pub flags: Signal<In, PairFlags>,
    pub approach: Signal<In, Approach>,
    pub along: Signal<In, Manifold>,
    pub other: Signal<In, Manifold>,
    pub by_depth: Signal<Out, Bit>,

    pub query: Signal<Out, QueryRequest>,
    pub query_result: Signal<In, QueryResult>,

    pub action: Signal<Out, NextAction>,
    pub manifold: Signal<Out, Manifold>,
    /// The manifold has been resolved. If `pushed` is also high, the sprite is out of that wall.
    pub resolved: Signal<In, Bit>,
    pub pushed: Signal<In, Bit>,

    enabled: Param<Bit>,
    first_axis: DFF<Bit>,
    second_axis: DFF<Bit>,
    launching: DFF<Bit>,
    querying: DFF<Bit>,
    depth_fallback: DFF<Bit>,
    sweeps: Signal<Local, Bit>,
    falls_on: Signal<Local, Bit>,
    pinned: Signal<Local, Bit>,
    query_done: Signal<Local, Bit>,
    axis_ends: Signal<Local, Bit>,

    vertical: Signal<Local, Bit>,
    swept: Signal<Local, Manifold>,
    no_manifold: Param<Manifold>,
    stop: DFF<QueryResult>,
    excess: Signal<Local, Bits<8>>,
}

impl SweptMove {
    pub fn new(enabled: bool) -> Self {
        Self {
            enabled: Param::new(enabled),
            ..Self::default()
        }
    }
}

impl Logic for SweptMove {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, first_axis, second_axis, launching, querying);
        dff_setup!(self, clock, depth_fallback, stop);
        self.sweeps.next = self.enabled.val()
            && (self.response.val().elastic || self.response.val().push_out)
            && self.flags.val().a_immovable != self.flags.val().b_immovable
            && self.approach.val().entered
            && !(self.depth_fallback.q.val() || self.response.val().one_way);
        self.falls_on.next = (self.approach.val().a_was_above && self.flags.val().b_immovable)
            || (self.approach.val().b_was_above && self.flags.val().a_immovable);
        self.pinned.next = self.along.val().a_pinned
            || self.along.val().b_pinned
            || self.other.val().a_pinned
            || self.other.val().b_pinned;
        self.query_done.next = self.querying.q.val() && self.query_result.val().done;
        self.querying.d.next =
            self.launching.q.val() || (self.querying.q.val() && !self.query_done.val());
        self.launching.d.next = false;

        self.action.next.resolve = false;
        self.action.next.measure = false;
        self.action.next.over = false;
        self.axis_ends.next =
            self.resolved.val() || (self.query_done.val() && !self.query_result.val().excess.any());
        if self.measured.val() {
            // A pinned sprite's move has already been swept, and hitting another corner could only undo that.
            if self.approach.val().parted
                || (self.response.val().one_way && !self.falls_on.val())
                || (self.sweeps.val() && self.approach.val().diagonal && self.pinned.val())
            {
                self.action.next.over = true;
            } else if self.sweeps.val() {
                self.first_axis.d.next = true;
                self.launching.d.next = true;
            } else {
                self.action.next.resolve = true;
            }
            self.depth_fallback.d.next = false;
        } else if self.query_done.val()
            && self.first_axis.q.val()
            && self.query_result.val().embedded
        {
            // The sprite began inside a wall, so it may have reached this one through a hidden face. Measure
            // the pair again, by least depth.
            self.first_axis.d.next = false;
            self.depth_fallback.d.next = true;
            self.action.next.measure = true;
        } else if (self.query_done.val() && self.second_axis.q.val() && self.crossed.val())
            && !(self.stop.q.val().excess | self.query_result.val().excess).any()
        {
            self.second_axis.d.next = false;
            self.depth_fallback.d.next = true;
            self.action.next.measure = true;
        } else if self.axis_ends.val() {
            self.first_axis.d.next = false;
            self.second_axis.d.next = self.first_axis.q.val();
            self.launching.d.next = self.first_axis.q.val();
            self.action.next.over = !self.first_axis.q.val();
        } else {
            self.action.next.resolve = self.query_done.val();
        }

        self.by_depth.next = self.depth_fallback.q.val() && !self.crossed.val();
        self.vertical.next = self.along.val().vertical ^ self.first_axis.q.val();

        // Each axis makes one obstacle query, whose result becomes a manifold. If the first axis's response
        // did not push the sprite out, the second query shifts it out by that axis's depth.
        if self.query_done.val() {
            self.stop.d.next = self.query_result.val();
        }
        self.excess.next = self.stop.q.val().excess;

        self.query.next.start = self.launching.q.val();
        self.query.next.at_b = self.flags.val().a_immovable;
        self.query.next.vertical = self.vertical.val();
        self.query.next.forward = true;
        self.query.next.backward = true;
        self.query.next.from_here = false;
        self.query.next.swept = true;
        self.query.next.first_axis = !self.second_axis.q.val();
        if !self.second_axis.q.val() || self.pushed.val() {
            self.query.next.shift = 0.into();
        } else if self.stop.q.val().ahead {
            self.query.next.shift = !self.excess.val() + 1;
        } else {
            self.query.next.shift = self.excess.val();
        }

        self.swept.next = self.no_manifold.val();
        self.swept.next.vertical = self.vertical.val();
        self.swept.next.a_first = self.stop.q.val().ahead != self.flags.val().a_immovable;
        self.swept.next.depth = self.excess.val().get_bits::<SIZE_BITS>(0);
        self.swept.next.closing = self.stop.q.val().closing;

        self.manifold.next = self.along.val();
        if self.first_axis.q.val() || self.second_axis.q.val() {
            self.manifold.next = self.swept.val();
        }
    }
}
