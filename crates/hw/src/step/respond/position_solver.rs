//! The position solver pushes two overlapping sprites apart along one axis until their boxes just touch.
//!
//! First `a` tries to move half the depth, and then `b` tries the rest. If `b` falls short, `a` tries again
//! with whatever `b` left. If there is no room for the whole depth, neither moves at all, so that each can
//! leave under its own velocity.
//!
//! Two things can shorten an attempt. An obstacle query gives the `excess` by which it would enter an
//! immovable sprite. A sweep through the tile map then gives the `shortfall` that a wall or an edge causes.
//!
//! Latency: a push takes at most `timing::push` clocks, plus up to three obstacle queries.

use super::address::PairAddress;
use super::manifold::Manifold;
use super::manifold_builder::PairFlags;
use super::obstacle_query::{QueryRequest, QueryResult};
use super::push_fsm::{PushControl, PushFsm};
use super::push_split::PushSplit;
use crate::parts::*;
use crate::step::collider::{ColliderPort, MapCollider};
use crate::step::motion_table::MotionTable;
use cartridge::{SpritePool, Walls, WorldBounds};

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct PositionSolver {
    pub clock: Signal<In, Clock>,
    /// The sweeps read the tile map through this.
    pub map: ColliderPort,

    /// A pulse begins a push. `manifold` and `flags` must hold steady from then until `done`.
    pub start: Signal<In, Bit>,
    pub manifold: Signal<In, Manifold>,
    pub flags: Signal<In, PairFlags>,
    pub done: Signal<Out, Bit>,
    /// There was room, and the sprites have been separated. This is valid with `done`.
    pub parted: Signal<Out, Bit>,

    /// `query.start` pulses once, and the other fields hold until `query_result.done`.
    pub query: Signal<Out, QueryRequest>,
    pub query_result: Signal<In, QueryResult>,

    // These connect to the world, which returns a word a clock after it is addressed.
    pub address: Signal<Out, PairAddress>,
    pub position: Signal<In, Position>,
    /// This is the coordinate that was read a clock before `position`, on the other axis.
    pub across: Signal<In, Coordinate>,
    pub attrs: Signal<In, Attributes>,
    /// This stores `new_pixel` at `address`.
    pub write: Signal<Out, Bit>,
    pub new_pixel: Signal<Out, Coordinate>,

    obstacle_queries: Param<Bit>,
    no_query: Param<QueryRequest>,
    push_fsm: PushFsm,
    split: PushSplit,
    motion_table: MotionTable,
    collider: MapCollider,
    a_pixel: DFF<Coordinate>,
    b_pixel: DFF<Coordinate>,
    control: Signal<Local, PushControl>,
    turn_of_b: Signal<Local, Bit>,
    must_query: Signal<Local, Bit>,
}

impl PositionSolver {
    pub fn new(
        pool: &SpritePool,
        bounds: WorldBounds,
        walls: Option<Walls>,
        obstacle_queries: bool,
    ) -> Self {
        Self {
            obstacle_queries: Param::new(obstacle_queries),
            motion_table: MotionTable::new(pool),
            collider: MapCollider::new(bounds, walls),
            ..Self::default()
        }
    }
}

impl Logic for PositionSolver {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, a_pixel, b_pixel);
        clock!(self, clock, push_fsm, split, collider);
        self.control.next = self.push_fsm.control.val();
        self.turn_of_b.next = self.split.turn.val().get_bit(0);
        self.must_query.next = self.obstacle_queries.val() && self.split.distance.val().any();
        self.push_fsm.start.next = self.start.val();
        self.push_fsm.must_query.next = self.must_query.val();
        self.push_fsm.queried.next = self.query_result.val().done;
        self.push_fsm.arrived.next = self.collider.result.val().done;
        self.push_fsm.enough.next = self.split.enough.val();
        self.push_fsm.out_of_turns.next = self.split.turn.val().all();
        self.done.next = self.control.val().done;
        self.parted.next = self.split.enough.val();

        self.split.manifold.next = self.manifold.val();
        self.split.restart.next = !self.control.val().busy;
        self.split.allot.next = self.control.val().allot;
        self.split.flags.next = self.flags.val();
        self.split.clip.next = self.query_result.val().done;
        self.split.excess.next = self.query_result.val().excess;
        self.split.settle.next = self.collider.result.val().done;
        self.split.shortfall.next = self.collider.result.val().shortfall;

        self.query.next = self.no_query.val();
        self.query.next.start = self.control.val().query && self.must_query.val();
        self.query.next.at_b = self.turn_of_b.val();
        self.query.next.vertical = self.manifold.val().vertical;
        self.query.next.forward = !self.split.backward.val();
        self.query.next.backward = self.split.backward.val();
        // Between two movable sprites, an obstacle's side is judged from where the sprite is now.
        self.query.next.from_here = !self.flags.val().a_immovable && !self.flags.val().b_immovable;
        self.query.next.shift = self.split.distance.val();

        self.motion_table.group.next = self.attrs.val().group;
        self.motion_table.vertical.next = self.manifold.val().vertical;
        self.collider.passes_edge.next = self.motion_table.params.val().passes_edge;
        self.collider.passes_walls.next = self.motion_table.params.val().passes_walls;
        ColliderPort::link(&mut self.map, &mut self.collider.map);
        self.collider.attrs.next = self.attrs.val();
        self.collider.request.next.start = self.control.val().launch;
        self.collider.request.next.from = self.position.val().pixel;
        self.collider.request.next.distance = self.split.distance.val();
        self.collider.request.next.vertical = self.manifold.val().vertical;
        self.collider.request.next.across = self.across.val();
        if self.collider.result.val().done && self.turn_of_b.val() {
            self.b_pixel.d.next = self.collider.result.val().position;
        } else if self.collider.result.val().done {
            self.a_pixel.d.next = self.collider.result.val().position;
        }

        self.address.next.busy = self.control.val().busy;
        self.address.next.at_b =
            self.control.val().commit_b || (self.turn_of_b.val() && !self.control.val().commit_a);
        self.address.next.vertical = self.manifold.val().vertical ^ self.control.val().read_across;
        // A push works on the positions after the step's move, and never on those from before it.
        self.address.next.at_start = false;
        self.write.next = self.control.val().write;
        self.new_pixel.next = self.a_pixel.q.val();
        if self.control.val().commit_b {
            self.new_pixel.next = self.b_pixel.q.val();
        }
    }
}
