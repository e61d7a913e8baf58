//! This FSM of the contact solver resolves one manifold. It pushes the sprites apart if `pushes` is high, and
//! then changes their velocities if `acts` is high.
//!
//! It makes all of the contact solver's writes to the world.
//!
//! Latency: `done` comes a clock after `start`, plus the time of each solver that runs. A push adds one clock
//! besides its own.

use super::address::PairAddress;
use super::manifold::Manifold;
use super::manifold_builder::PairFlags;
use super::obstacle_query::{QueryRequest, QueryResult};
use super::position_solver::PositionSolver;
use super::velocity_solver::{Plan, VelocitySolver};
use crate::parts::*;
use crate::step::collider::{ColliderPort, MapQuery};
use crate::world::{Edit, MotionState};

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct ResponseFsm {
    pub clock: Signal<In, Clock>,
    pub map: ColliderPort,
    /// A pulse clears `pushed`.
    pub new_pair: Signal<In, Bit>,
    /// A pulse begins the response. The inputs below must hold steady from the next clock until `done`.
    pub start: Signal<In, Bit>,
    pub done: Signal<Out, Bit>,

    pub pushes: Signal<In, Bit>,
    pub manifold: Signal<In, Manifold>,
    pub flags: Signal<In, PairFlags>,
    /// The last push separated the pair. `acts` and `plan` may depend on this.
    pub pushed: Signal<Out, Bit>,
    pub acts: Signal<In, Bit>,
    pub plan: Signal<In, Plan>,

    /// The obstacle query takes this request only while `pushing` is high.
    pub query: Signal<Out, QueryRequest>,
    pub pushing: Signal<Out, Bit>,
    pub query_result: Signal<In, QueryResult>,

    // These connect to the world, which returns a word a clock after it is addressed.
    pub address: Signal<Out, PairAddress>,
    pub edit: Signal<Out, Edit>,
    pub position: Signal<In, Position>,
    pub across: Signal<In, Coordinate>,
    pub motion: Signal<In, MotionState>,
    pub attrs: Signal<In, Attributes>,

    no_query: Param<QueryRequest>,
    no_edit: Param<Edit>,
    no_map_query: Param<MapQuery>,
    position_solver: Vec<PositionSolver>,
    velocity_solver: VelocitySolver,
    preparing: DFF<Bit>,
    deciding: DFF<Bit>,
    parted: DFF<Bit>,
    push_address: Signal<Local, PairAddress>,
    new_position: Signal<Local, Position>,
}

impl ResponseFsm {
    pub fn new(position_solver: Option<PositionSolver>) -> Self {
        Self {
            position_solver: position_solver.into_iter().collect(),
            velocity_solver: VelocitySolver::new(),
            ..Self::default()
        }
    }
}

impl Logic for ResponseFsm {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, preparing, deciding, parted);
        clock!(self, clock, velocity_solver);
        self.preparing.d.next = self.start.val() && self.pushes.val();
        self.deciding.d.next = self.start.val() && !self.pushes.val();
        self.parted.d.next = self.parted.q.val() && !self.new_pair.val();
        self.pushed.next = self.parted.q.val();
        self.done.next =
            self.velocity_solver.done.val() || (self.deciding.q.val() && !self.acts.val());

        self.velocity_solver.start.next = self.deciding.q.val() && self.acts.val();
        self.velocity_solver.plan.next = self.plan.val();
        self.velocity_solver.motion.next = self.motion.val();
        self.edit.next = self.no_edit.val();
        self.edit.next.write_motion = self.velocity_solver.write.val();
        self.edit.next.motion = self.velocity_solver.new_motion.val();
        // The velocity solver reads each position from before the move, so writing that back undoes the move.
        self.edit.next.write_position = self.velocity_solver.write_position.val();
        self.new_position.next = self.position.val();

        self.query.next = self.no_query.val();
        self.push_address.next = self.velocity_solver.address.val();
        self.push_address.next.busy = false;
        self.map.query.next = self.no_map_query.val();
        for i in 0..self.position_solver.len() {
            self.position_solver[i].clock.next = self.clock.val();
            self.position_solver[i].map.asset.next = self.map.asset.val();
            self.position_solver[i].map.edge_change.next = self.map.edge_change.val();
            self.position_solver[i].map.tile_attrs.next = self.map.tile_attrs.val();
            self.map.query.next = self.position_solver[i].map.query.val();
            self.position_solver[i].start.next = self.preparing.q.val();
            self.position_solver[i].manifold.next = self.manifold.val();
            self.position_solver[i].flags.next = self.flags.val();
            self.position_solver[i].query_result.next = self.query_result.val();
            self.position_solver[i].position.next = self.position.val();
            self.position_solver[i].across.next = self.across.val();
            self.position_solver[i].attrs.next = self.attrs.val();
            self.query.next = self.position_solver[i].query.val();
            self.push_address.next = self.position_solver[i].address.val();
            if self.position_solver[i].write.val() {
                self.edit.next.write_position = true;
                self.new_position.next.pixel = self.position_solver[i].new_pixel.val();
            }
            if self.position_solver[i].done.val() {
                self.parted.d.next = self.position_solver[i].parted.val();
                self.deciding.d.next = true;
            }
        }
        self.edit.next.position = self.new_position.val();
        self.pushing.next = self.push_address.val().busy;
        self.address.next = self.velocity_solver.address.val();
        if self.pushing.val() {
            self.address.next = self.push_address.val();
        }
    }
}
