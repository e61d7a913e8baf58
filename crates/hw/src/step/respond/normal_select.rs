//! This block of the manifold builder selects a contact's normal: its axis, and which sprite comes first on
//! it.
//!
//! It takes four measurements, each with a pulse on `keep`: X and Y before the move, and then X and Y now.
//! Sprites that were apart before the move keep the order that they had then, even if their centres have
//! since passed each other.
//!
//! Latency: each `keep` takes one clock, but `along` and `other` are valid only from the clock after
//! `choose`.

use super::manifold::Manifold;
use super::penetration::AxisOrder;
use crate::parts::*;

/// These flags say how the two boxes came to overlap.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Approach {
    /// The boxes were apart before the move.
    pub entered: Bit,
    /// The boxes were apart on both axes before the move.
    pub diagonal: Bit,
    /// An earlier response has already moved the boxes apart, so the manifolds are meaningless.
    pub parted: Bit,
    /// Sprite `a` was wholly above the other before the move. `b_was_above` says this of `b`.
    pub a_was_above: Bit,
    pub b_was_above: Bit,
}

#[derive(LogicBlock, Default)]
pub struct NormalSelect {
    pub clock: Signal<In, Clock>,
    pub keep: Signal<In, Bit>,
    /// Pulse this after the last `keep`. Choosing in the same clock would be the engine's critical path.
    pub choose: Signal<In, Bit>,
    pub at_start: Signal<In, Bit>,
    pub vertical: Signal<In, Bit>,
    pub order: Signal<In, AxisOrder>,
    pub a_first: Signal<Out, Bit>,
    pub latest: Signal<In, Manifold>,

    /// The sprites keep their order from before the move, even if their boxes overlapped then.
    pub trust_start: Signal<In, Bit>,
    /// This chooses the axis of least depth, whichever axis the sprites approached along.
    pub by_depth: Signal<In, Bit>,
    /// The sprites have passed through each other, so they may be apart and still need their response.
    pub crossed: Signal<In, Bit>,
    /// Only a contact from above counts, so the axis is Y if they were apart on it.
    pub one_way: Signal<In, Bit>,
    pub approach: Signal<Out, Approach>,
    pub along: Signal<Out, Manifold>,
    pub other: Signal<Out, Manifold>,

    /// Some response in the scene changes positions.
    may_have_parted: Param<Bit>,
    x_order: DFF<AxisOrder>,
    y_order: DFF<AxisOrder>,
    /// This first holds the depth along X before the move, and then that minus the depth along Y.
    depth_gap: DFF<Bits<8>>,
    start_order: Signal<Local, AxisOrder>,
    depth: Signal<Local, Bits<8>>,
    selected: DFF<Manifold>,
    rejected: DFF<Manifold>,
    parted: DFF<Bit>,
    /// The sprites were apart on this axis, and are now apart on it in the other order.
    crossed_x: DFF<Bit>,
    crossed_y: DFF<Bit>,
    is_back: Signal<Local, Bit>,

    x_was_apart: Signal<Local, Bit>,
    y_was_apart: Signal<Local, Bit>,
    /// If the boxes overlapped before the move, this is their depth then along X minus that along Y, in two's
    /// complement. It is 0 if those depths must be ignored.
    trusted_gap: Signal<Local, Bits<8>>,
    chooses_y: Signal<Local, Bit>,
    shallower_y: Signal<Local, Bit>,
}

impl NormalSelect {
    pub fn new(may_have_parted: bool) -> Self {
        Self {
            may_have_parted: Param::new(may_have_parted),
            ..Self::default()
        }
    }
}

impl Logic for NormalSelect {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, x_order, y_order, depth_gap, selected);
        dff_setup!(self, clock, rejected, parted, crossed_x, crossed_y);
        self.approach.next.entered = self.x_order.q.val().apart || self.y_order.q.val().apart;
        self.approach.next.diagonal = self.x_order.q.val().apart && self.y_order.q.val().apart;
        self.approach.next.parted = self.parted.q.val();
        self.approach.next.a_was_above = self.y_order.q.val().apart && self.y_order.q.val().a_first;
        self.approach.next.b_was_above =
            self.y_order.q.val().apart && !self.y_order.q.val().a_first;
        self.along.next = self.selected.q.val();
        self.other.next = self.rejected.q.val();

        self.start_order.next = self.x_order.q.val();
        if self.vertical.val() {
            self.start_order.next = self.y_order.q.val();
        }
        self.a_first.next = self.order.val().a_first;
        if (self.approach.val().entered || self.trust_start.val())
            && !(self.at_start.val() || self.start_order.val().concentric)
        {
            self.a_first.next = self.start_order.val().a_first;
        }
        self.x_was_apart.next = (self.x_order.q.val().apart && !self.by_depth.val())
            && !self.one_way.val()
            && (self.crossed_x.q.val() || !self.crossed_y.q.val());
        self.y_was_apart.next = (self.y_order.q.val().apart && !self.by_depth.val())
            && (self.one_way.val() || self.crossed_y.q.val() || !self.crossed_x.q.val());
        self.trusted_gap.next = 0.into();
        if self.trust_start.val() && !self.approach.val().entered {
            self.trusted_gap.next = self.depth_gap.q.val();
        }

        // If the boxes were apart on exactly one axis before the move, or have crossed on just one, that axis is
        // chosen. Otherwise it is
        // the axis of least depth, which at equal depths is X, unless the sprites are closing only along Y.
        // The axis that was shallower before the move overrides that if the sprites are closing along it,
        // and either it was shallower by at least 4 pixels or they are not closing along the other.
        self.shallower_y.next = self.rejected.q.val().depth < self.selected.q.val().depth
            || (self.rejected.q.val().depth == self.selected.q.val().depth
                && self.rejected.q.val().closing
                && !self.selected.q.val().closing);

        // One fast move can make the axis of approach the deeper of the two, so what held before the move
        // takes priority.
        self.chooses_y.next = self.shallower_y.val();
        if self.x_was_apart.val() != self.y_was_apart.val() {
            self.chooses_y.next = self.y_was_apart.val();
        } else if self.trusted_gap.val().get_bit(7) {
            if self.selected.q.val().closing
                && (self.trusted_gap.val() <= 252 || !self.rejected.q.val().closing)
            {
                self.chooses_y.next = false;
            }
        } else if self.trusted_gap.val().any()
            && self.rejected.q.val().closing
            && (self.trusted_gap.val() >= 4 || !self.selected.q.val().closing)
        {
            self.chooses_y.next = true;
        }

        self.is_back.next = self.start_order.val().apart
            && self.start_order.val().a_first == self.order.val().a_first;
        self.depth.next = bit_cast::<8, SIZE_BITS>(self.latest.val().depth);
        if self.keep.val() && self.at_start.val() {
            self.depth_gap.d.next = self.depth.val();
            if self.vertical.val() {
                self.depth_gap.d.next = self.depth_gap.q.val() - self.depth.val();
            }
            self.x_order.d.next = self.y_order.q.val();
            self.y_order.d.next = self.order.val();
            self.parted.d.next = false;
        } else if self.keep.val()
            && self.order.val().apart
            && (self.is_back.val() || !self.crossed.val())
        {
            self.parted.d.next = self.may_have_parted.val();
        }
        if self.keep.val() {
            self.crossed_x.d.next = self.crossed_y.q.val();
            self.crossed_y.d.next =
                self.crossed.val() && self.start_order.val().apart && self.order.val().apart;
        }
        // The manifolds shift in, so that `selected` holds X and `rejected` holds Y. Choosing Y swaps them.
        if (self.keep.val() && !self.at_start.val()) || (self.choose.val() && self.chooses_y.val())
        {
            self.selected.d.next = self.rejected.q.val();
            self.rejected.d.next = self.latest.val();
            if self.choose.val() {
                self.rejected.d.next = self.selected.q.val();
            }
        }
    }
}
