//! The obstacle query finds how far one sprite has gone, or would go, past the faces of the immovable sprites
//! along one axis.
//!
//! The contact solver uses it for swept moves and pushes. It reads the moving sprite from the world, and then
//! every sprite in the range `immovables`. A sprite is an obstacle only if it is present, is immovable, and
//! has a response with the moving sprite.
//!
//! Latency: a query takes four clocks per sprite in the range, plus eight (`timing::obstacle_query`). Hold
//! `query` steady from its `start` until the result's `done`. In a scene that makes no queries, the block is
//! optimised away.

mod max_penetration;
mod obstacle_agu;
mod obstacle_distance;
mod request;

pub use request::{QueryRequest, QueryResult};

use super::address::PairAddress;
use crate::parts::*;
use crate::step::immovable_range::IndexRange;
use crate::step::response_table::ResponseTable;
use crate::world::MotionState;
use cartridge::{Contacts, SpritePool, WorldBounds};
use max_penetration::MaxPenetration;
use obstacle_agu::ObstacleAgu;
use obstacle_distance::ObstacleDistance;

/// These fields describe the moving sprite.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Own {
    length: Size,
    breadth: Size,
    group: Group,
    /// The sprite is moving along the axis, and is not pinned.
    moving: Bit,
    moving_back: Bit,
}

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct ObstacleQuery {
    pub clock: Signal<In, Clock>,
    pub filter: Signal<In, FilterWrite>,
    pub immovables: Signal<In, IndexRange>,
    pub query: Signal<In, QueryRequest>,
    /// This is the response of the pair that is being resolved.
    pub response: Signal<In, ResponseFlags>,
    pub query_result: Signal<Out, QueryResult>,

    // These connect to the world. While `at_obstacle` is high, the sprite to read is `obstacle`.
    pub address: Signal<Out, PairAddress>,
    pub at_obstacle: Signal<Out, Bit>,
    pub obstacle: Signal<Out, SpriteIndex>,
    pub position: Signal<In, Position>,
    pub motion: Signal<In, MotionState>,
    pub attrs: Signal<In, Attributes>,

    obstacle_agu: ObstacleAgu,
    distance: ObstacleDistance,
    deepest: MaxPenetration,
    responses: ResponseTable,
    own: DFF<Own>,
    word: Signal<Local, Bits<2>>,
    size: Signal<Local, Size>,
    speed: Signal<Local, Velocity>,
    met: Signal<Local, ResponseFlags>,
}

impl ObstacleQuery {
    pub fn new(pool: &SpritePool, bounds: WorldBounds, contacts: &Contacts) -> Self {
        Self {
            obstacle_agu: ObstacleAgu::new(pool.count()),
            distance: ObstacleDistance::new(bounds),
            deepest: MaxPenetration::new(pool.is_fast),
            responses: ResponseTable::new(contacts, label::ANIMATIONS_AND_RESPONSES),
            ..Self::default()
        }
    }
}

impl Logic for ObstacleQuery {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, own);
        clock!(self, clock, obstacle_agu, distance, deepest, responses);
        self.obstacle_agu.start.next = self.query.val().start;
        self.obstacle_agu.range.next = self.immovables.val();
        self.at_obstacle.next = self.obstacle_agu.at_obstacle.val();
        self.obstacle.next = self.obstacle_agu.obstacle.val();
        self.word.next = self.obstacle_agu.word.val();
        self.address.next.busy = self.obstacle_agu.busy.val();
        self.address.next.at_b = self.query.val().at_b;
        self.address.next.vertical = self.query.val().vertical == self.word.val().get_bit(1);
        self.address.next.at_start = !self.word.val().get_bit(0) && !self.query.val().from_here;

        // The world returns the word before `word`, and each later stage of the pipeline lags by one more
        // word.
        self.size.next = self.attrs.val().width;
        if self.query.val().vertical == (self.word.val() == 3 || self.word.val() == 0) {
            self.size.next = self.attrs.val().height;
        }
        self.speed.next = self.motion.val().velocity;
        if self.obstacle_agu.loading.val() {
            self.own.d.next.length = self.size.val();
            self.own.d.next.group = self.attrs.val().group;
            self.own.d.next.moving = self.speed.val().any() && !self.motion.val().pinned;
            self.own.d.next.moving_back = self.speed.val().get_bit(14);
            if self.word.val() == 1 {
                self.own.d.next.breadth = self.size.val();
            }
        }
        self.distance.turning.next = self.obstacle_agu.busy.val();
        self.distance.loading.next = self.obstacle_agu.loading.val();
        self.distance.pixel.next = self.position.val().pixel;
        self.distance.size.next = self.size.val();
        self.distance.shift.next = 0.into();
        if !self.word.val().get_bit(0) && self.word.val().get_bit(1) == self.query.val().swept {
            self.distance.shift.next = self.query.val().shift;
        }
        self.distance.own_size.next = self.own.q.val().length;
        if self.word.val().get_bit(1) {
            self.distance.own_size.next = self.own.q.val().breadth;
        }

        self.responses.filter.next = self.filter.val();
        self.responses.read.next = true;
        self.responses.one.next = self.own.q.val().group;
        self.responses.another.next = self.attrs.val().group;
        self.met.next = self.responses.response.val();
        self.deepest.query.next = self.query.val();
        self.deepest.word.next = self.word.val() + 1;
        self.deepest.range.next = self.distance.range.val();
        self.deepest.length.next = self.own.q.val().length;
        self.deepest.counts.next = (self.attrs.val().immovable && !self.attrs.val().absent)
            && self.met.val().responds
            && (!self.met.val().one_way
                || (self.query.val().vertical && !self.query.val().backward))
            && (!self.query.val().swept || self.met.val() == self.response.val());

        self.query_result.next.done = self.obstacle_agu.done.val();
        self.query_result.next.excess = self.deepest.excess.val();
        self.query_result.next.ahead = self.deepest.ahead.val();
        self.query_result.next.embedded = self.deepest.embedded.val();
        self.query_result.next.closing =
            self.own.q.val().moving && self.own.q.val().moving_back != self.deepest.ahead.val();
    }
}
