//! This last stage of the obstacle query keeps the greatest depth by which a sprite has passed an obstacle's
//! face.
//!
//! Each obstacle arrives as four ranges, one per clock: across the query's axis before the move and now, and
//! then along it before the move and now. The first two say whether the obstacle is in the sprite's path, the
//! third gives its side, and the fourth gives the depth. `query.start` clears the results.
//!
//! Latency: the results follow an obstacle's fourth range by one clock.

use super::obstacle_distance::Range;
use super::request::QueryRequest;
use crate::parts::*;
use cartridge::timing::{DEEPEST_FAST_SWEEP, DEEPEST_SWEEP};

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Obstacle {
    counts: Bit,
    /// The obstacle overlaps the sprite across the axis, so it is in the sprite's path.
    in_line: Bit,
    /// The obstacle has overlapped the sprite in every range so far.
    all_along: Bit,
    // These say which side of the sprite the obstacle was on.
    ahead: Bit,
    behind: Bit,
}

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct MaxPenetration {
    pub clock: Signal<In, Clock>,
    pub query: Signal<In, QueryRequest>,
    /// This says which of the four ranges is on `range`.
    pub word: Signal<In, Bits<2>>,
    pub range: Signal<In, Range>,
    /// This sprite counts as an obstacle. It is sampled with the first range.
    pub counts: Signal<In, Bit>,
    /// This is the moving sprite's size along the axis.
    pub length: Signal<In, Size>,

    pub excess: Signal<Out, Bits<8>>,
    pub ahead: Signal<Out, Bit>,
    pub embedded: Signal<Out, Bit>,

    /// A depth that has any of these bits is more than a move can reach.
    too_deep: Param<Bits<10>>,
    into_ahead: Signal<Local, Bits<10>>,
    into_behind: Signal<Local, Bits<10>>,
    overlaps: Signal<Local, Bit>,
    /// An obstacle counts as ahead or behind only if the sprite was less than this far past that face.
    tolerance: Signal<Local, Bits<10>>,
    depth: Signal<Local, Bits<10>>,
    obstacle: DFF<Obstacle>,
    most: DFF<Bits<8>>,
    most_ahead: DFF<Bit>,
    inside_one: DFF<Bit>,
}

impl MaxPenetration {
    pub fn new(is_fast: bool) -> Self {
        Self {
            too_deep: Param::of(![DEEPEST_SWEEP, DEEPEST_FAST_SWEEP][usize::from(is_fast)]),
            ..Self::default()
        }
    }
}

impl Logic for MaxPenetration {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, obstacle, most, most_ahead, inside_one);
        self.into_ahead.next = self.range.val().into_ahead;
        self.into_behind.next = self.range.val().into_behind;
        self.overlaps.next = self.range.val().near
            && self.into_ahead.val().any()
            && self.into_behind.val().any()
            && !self.into_ahead.val().get_bit(9)
            && !self.into_behind.val().get_bit(9);
        self.tolerance.next = 1.into();
        if self.query.val().from_here {
            self.tolerance.next = bit_cast::<10, SIZE_BITS>(self.length.val());
        }
        self.depth.next = self.into_behind.val();
        if self.obstacle.q.val().ahead {
            self.depth.next = self.into_ahead.val();
        }

        self.obstacle.d.next.all_along = self.obstacle.q.val().all_along && self.overlaps.val();
        if self.word.val() == 0 {
            self.obstacle.d.next.counts = self.counts.val();
            self.obstacle.d.next.all_along = self.overlaps.val();
            self.obstacle.d.next.in_line = self.overlaps.val();
        } else if self.word.val() == 1 && !self.query.val().first_axis {
            self.obstacle.d.next.in_line = self.overlaps.val();
        } else if self.word.val() == 2 {
            self.obstacle.d.next.ahead = (self.query.val().forward && self.range.val().near)
                && (self.into_ahead.val().get_bit(9)
                    || self.into_ahead.val() < self.tolerance.val());
            self.obstacle.d.next.behind = (self.query.val().backward && self.range.val().near)
                && (self.into_behind.val().get_bit(9)
                    || self.into_behind.val() < self.tolerance.val());
        } else if self.word.val() == 3 && self.obstacle.q.val().counts {
            if self.obstacle.q.val().all_along && self.overlaps.val() {
                self.inside_one.d.next = true;
            }
            if (self.obstacle.q.val().ahead || self.obstacle.q.val().behind)
                && (self.obstacle.q.val().in_line && self.range.val().near)
                && !self.depth.val().get_bits::<2>(8).any()
                && !(self.query.val().swept && (self.depth.val() & self.too_deep.val()).any())
                && self.depth.val().get_bits::<8>(0) > self.most.q.val()
            {
                self.most.d.next = self.depth.val().get_bits::<8>(0);
                self.most_ahead.d.next = self.obstacle.q.val().ahead;
            }
        }
        if self.query.val().start {
            self.obstacle.d.next.counts = false;
            self.most.d.next = 0.into();
            self.inside_one.d.next = false;
        }
        self.excess.next = self.most.q.val();
        self.ahead.next = self.most_ahead.q.val();
        self.embedded.next = self.inside_one.q.val();
    }
}
