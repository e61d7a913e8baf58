//! The contact solver applies a response to each pair that the detector reports. It reads and writes the two
//! sprites in the world, so it sees the effects of earlier responses.
//!
//! First the [`ManifoldBuilder`] measures the pair. If a sprite has run into an immovable one, the [`SweptMove`]
//! repeats its move one axis at a time. This gives up to two manifolds. For each, the [`VelocityRule`] decides
//! what changes, and the [`ResponseFsm`] changes it. The [`ObstacleQuery`] finds immovable sprites in the way.
//! If the pair has no response, or `enabled` is low, nothing changes and `done` comes in the next clock.
//!
//! Latency: `done` comes at most `timing::response` clocks after `contact.valid`, not counting the clocks in
//! which `querying` is high. The other inputs must hold steady meanwhile.

mod address;
mod manifold;
mod manifold_builder;
mod normal_select;
mod obstacle_query;
mod penetration;
mod position_solver;
mod push_fsm;
mod push_split;
mod response_fsm;
mod swept_move;
mod velocity_rule;
mod velocity_solver;

pub use obstacle_query::ObstacleQuery;
pub use position_solver::PositionSolver;

use super::collider::ColliderPort;
use super::contact::Contact;
use super::immovable_range::IndexRange;
use crate::parts::*;
use crate::world::{AnimEdit, WorldPort};
use address::PairAddress;
use cartridge::{Contacts, SpritePool, Walls, WorldBounds};
use manifold_builder::ManifoldBuilder;
use obstacle_query::QueryRequest;
use response_fsm::ResponseFsm;
use swept_move::SweptMove;
use velocity_rule::VelocityRule;

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct ContactSolver {
    pub clock: Signal<In, Clock>,
    pub map: ColliderPort,
    pub enabled: Signal<In, Bit>,
    pub filter: Signal<In, FilterWrite>,
    pub immovables: Signal<In, IndexRange>,

    pub contact: Signal<In, Contact>,
    pub response: Signal<In, ResponseFlags>,
    pub done: Signal<Out, Bit>,
    /// This clock is spent on an obstacle query, whose length depends on the number of immovable sprites.
    pub querying: Signal<Out, Bit>,
    pub world: WorldPort,

    pixel_exact: Param<Bit>,
    no_anim_edit: Param<AnimEdit>,
    manifold_builder: ManifoldBuilder,
    swept_move: SweptMove,
    velocity_rule: VelocityRule,
    response_fsm: ResponseFsm,
    obstacle_query: ObstacleQuery,
    busy: DFF<Bit>,
    finished: DFF<Bit>,
    responds: Signal<Local, Bit>,
    query: Signal<Local, QueryRequest>,
    address: Signal<Local, PairAddress>,
}

impl ContactSolver {
    pub fn new(
        pool: &SpritePool,
        bounds: WorldBounds,
        walls: Option<Walls>,
        contacts: &Contacts,
    ) -> Self {
        let pushes = contacts.responses.uses(|each| each.push_out);
        let position_solver =
            || PositionSolver::new(pool, bounds, walls, contacts.obstacle_queries);
        Self {
            pixel_exact: Param::new(contacts.pixel_exact),
            manifold_builder: ManifoldBuilder::new(pool, contacts),
            swept_move: SweptMove::new(contacts.obstacle_queries),
            response_fsm: ResponseFsm::new(pushes.then(position_solver)),
            obstacle_query: ObstacleQuery::new(pool, bounds, contacts),
            ..Self::default()
        }
    }
}

impl Logic for ContactSolver {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, busy, finished);
        clock!(self, clock, response_fsm, obstacle_query, manifold_builder);
        clock!(self, clock, swept_move);
        self.responds.next = self.enabled.val() && self.response.val().responds;
        self.busy.d.next = (self.contact.val().valid && self.responds.val())
            || (self.busy.q.val() && !self.swept_move.action.val().over);
        self.finished.d.next =
            (self.contact.val().valid && !self.responds.val()) || self.swept_move.action.val().over;
        self.done.next = self.finished.q.val();

        self.manifold_builder.start.next = (self.contact.val().valid && self.responds.val())
            || self.swept_move.action.val().measure;
        self.manifold_builder.trust_start.next =
            (self.pixel_exact.val() && self.contact.val().fresh) || self.response.val().push_out;
        self.manifold_builder.by_depth.next = self.swept_move.by_depth.val();
        self.manifold_builder.crossed.next = self.contact.val().crossed;
        self.manifold_builder.one_way.next = self.response.val().one_way;
        self.manifold_builder.position.next = self.world.position.val();
        self.manifold_builder.motion.next = self.world.motion.val();
        self.manifold_builder.attrs.next = self.world.attrs.val();

        self.swept_move.response.next = self.response.val();
        self.swept_move.crossed.next = self.contact.val().crossed;
        self.swept_move.measured.next = self.manifold_builder.done.val();
        self.swept_move.flags.next = self.manifold_builder.flags.val();
        self.swept_move.approach.next = self.manifold_builder.approach.val();
        self.swept_move.along.next = self.manifold_builder.along.val();
        self.swept_move.other.next = self.manifold_builder.other.val();
        self.swept_move.query_result.next = self.obstacle_query.query_result.val();
        self.swept_move.resolved.next = self.response_fsm.done.val();
        self.swept_move.pushed.next = self.response_fsm.pushed.val();

        self.velocity_rule.contact.next = self.contact.val();
        self.velocity_rule.response.next = self.response.val();
        self.velocity_rule.flags.next = self.manifold_builder.flags.val();
        self.velocity_rule.entered.next = self.manifold_builder.approach.val().entered;
        self.velocity_rule.along.next = self.swept_move.manifold.val();
        self.velocity_rule.other.next = self.manifold_builder.other.val();
        self.velocity_rule.pushed.next = self.response_fsm.pushed.val();

        ColliderPort::link(&mut self.map, &mut self.response_fsm.map);
        self.response_fsm.new_pair.next = self.contact.val().valid;
        self.response_fsm.start.next = self.swept_move.action.val().resolve;
        self.response_fsm.pushes.next = self.response.val().push_out;
        self.response_fsm.manifold.next = self.swept_move.manifold.val();
        self.response_fsm.flags.next = self.manifold_builder.flags.val();
        self.response_fsm.acts.next = self.velocity_rule.acts.val();
        self.response_fsm.plan.next = self.velocity_rule.plan.val();
        self.response_fsm.query_result.next = self.obstacle_query.query_result.val();
        self.response_fsm.position.next = self.world.position.val();
        self.response_fsm.across.next = self.world.across.val();
        self.response_fsm.motion.next = self.world.motion.val();
        self.response_fsm.attrs.next = self.world.attrs.val();

        self.query.next = self.swept_move.query.val();
        if self.response_fsm.pushing.val() {
            self.query.next = self.response_fsm.query.val();
        }
        self.obstacle_query.filter.next = self.filter.val();
        self.obstacle_query.query.next = self.query.val();
        self.obstacle_query.immovables.next = self.immovables.val();
        self.obstacle_query.response.next = self.response.val();
        self.obstacle_query.position.next = self.world.position.val();
        self.obstacle_query.motion.next = self.world.motion.val();
        self.obstacle_query.attrs.next = self.world.attrs.val();
        self.querying.next = self.obstacle_query.address.val().busy;

        self.address.next = self.manifold_builder.address.val();
        if self.querying.val() {
            self.address.next = self.obstacle_query.address.val();
        } else if self.response_fsm.address.val().busy {
            self.address.next = self.response_fsm.address.val();
        }
        self.world.claim.next = self.busy.q.val();
        self.world.anim_edit.next = self.no_anim_edit.val();
        self.world.edit.next = self.response_fsm.edit.val();
        self.world.slot.next.vertical = self.address.val().vertical;
        self.world.slot.next.at_start = self.address.val().at_start;
        if self.obstacle_query.at_obstacle.val() {
            self.world.slot.next.sprite = self.obstacle_query.obstacle.val();
        } else if self.address.val().at_b {
            self.world.slot.next.sprite = self.contact.val().b;
        } else {
            self.world.slot.next.sprite = self.contact.val().a;
        }
    }
}
