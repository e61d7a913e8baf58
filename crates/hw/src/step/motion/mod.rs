//! Steers and moves every sprite in turn: along X, then along Y. Its animation advances too.
//!
//! This is the motion stage of a step. It has the world's port from `start` until `done`. For each axis, the
//! integrator gives a distance, the map collider sweeps the box that far, and the result is written back. A
//! blocked move ends flush with the wall, with no fraction left. The sprite then bounces, unless it is set to
//! slide or to stop.
//!
//! Latency: each sprite takes `timing::MOVE_SPRITE` clocks, plus the tile sweep's time on each axis.

mod animator;
mod integrator;
mod motion_fsm;
mod move_writeback;

use super::collider::{ColliderPort, MapCollider};
use super::motion_table::MotionTable;
use crate::parts::*;
use crate::world::{Edit, Event, WorldPort};
use animator::Animator;
use cartridge::{SpritePool, Walls, WorldBounds};
use integrator::Integrator;
use motion_fsm::MotionFsm;
use move_writeback::MoveWriteback;

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct Motion {
    pub clock: Signal<In, Clock>,
    pub map: ColliderPort,

    pub start: Signal<In, Bit>,
    /// The keys are sampled at `start`.
    pub keys: Signal<In, Keys>,
    /// If this is low, sprites stay where they are, and `events` reports those that lie on a solid cell. Hold
    /// it steady until `done`.
    pub moving: Signal<In, Bit>,
    pub done: Signal<Out, Bit>,

    pub world: WorldPort,
    /// An event reports that a tile or an edge has stopped a sprite.
    pub events: Signal<Out, Event>,

    keeps_starts: Param<Bit>,
    no_edit: Param<Edit>,
    motion_fsm: MotionFsm,
    integrator: Integrator,
    collider: MapCollider,
    writeback: MoveWriteback,
    animator: Animator,
    motion_table: MotionTable,
    pressed: DFF<Keys>,
    /// This latches the integrator's `adds_probe` at launch. Using that directly would be the critical path.
    probe_added: DFF<Bit>,
    storing: Signal<Local, Bit>,

    /// The sprite was stopped: by a tile if `by_tile` is high, and otherwise by an edge.
    stopped: Signal<Local, Bit>,
    reports_stops: Param<Bit>,
    no_event: Param<Event>,
}

impl Motion {
    pub fn new(pool: &SpritePool, bounds: WorldBounds, walls: Option<Walls>) -> Self {
        // A host may have a whole box swept into position, and any move may probe one pixel ahead.
        let longest = if pool.editable.by_host {
            127
        } else {
            pool.longest_move() + 1
        };
        let has_gravity = (pool.behaviour.iter()).any(|it| it.params[1].gravity.any());
        Self {
            motion_fsm: MotionFsm::new(pool.count()),
            integrator: Integrator::new(
                walls.map(|map| map.tile_size),
                bounds.size,
                has_gravity,
                pool.precision,
            ),
            collider: MapCollider::new(bounds, walls).going_at_most(longest),
            writeback: MoveWriteback::new(bounds, pool.editable),
            motion_table: MotionTable::new(pool),
            animator: Animator::new(pool),
            ..Self::default()
        }
    }

    /// Makes the stage save each position from before the move, which responses and some rules need.
    pub fn keeping_starts(mut self, keeps: bool) -> Self {
        self.keeps_starts = Param::new(keeps);
        self
    }

    pub fn reporting_stops(mut self, is_enabled: bool) -> Self {
        self.reports_stops = Param::new(is_enabled);
        self
    }
}

impl Logic for Motion {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, pressed, probe_added);
        clock!(self, clock, motion_fsm, integrator, collider, animator);
        self.motion_fsm.start.next = self.start.val();
        self.motion_fsm.arrived.next = self.collider.result.val().done;
        self.done.next = self.motion_fsm.done.val();
        if !self.motion_fsm.busy.val() {
            self.pressed.d.next = self.keys.val();
        }
        self.motion_table.group.next = self.world.attrs.val().group;
        self.motion_table.vertical.next = self.motion_fsm.vertical.val();
        self.integrator.params.next = self.motion_table.params.val();
        self.integrator.pressed.next = self.pressed.q.val();
        self.integrator.vertical.next = self.motion_fsm.vertical.val();
        self.integrator.moving.next = self.moving.val();
        self.integrator.attrs.next = self.world.attrs.val();
        self.integrator.position.next = self.world.position.val();
        self.integrator.velocity.next = self.world.motion.val().velocity;
        ColliderPort::link(&mut self.map, &mut self.collider.map);
        self.collider.attrs.next = self.world.attrs.val();
        self.collider.passes_edge.next = self.motion_table.params.val().passes_edge;
        self.collider.passes_walls.next = self.motion_table.params.val().passes_walls;
        self.collider.request.next.start = self.motion_fsm.launch.val();
        self.collider.request.next.from = self.integrator.from.val();
        self.collider.request.next.distance = self.integrator.distance.val();
        self.collider.request.next.vertical = self.motion_fsm.vertical.val();
        self.collider.request.next.across = self.world.across.val();
        if self.motion_fsm.launch.val() {
            self.probe_added.d.next = self.integrator.adds_probe.val();
        }
        self.writeback.params.next = self.motion_table.params.val();
        self.writeback.probe_added.next = self.probe_added.q.val();
        self.writeback.position.next = self.world.position.val();
        self.writeback.motion.next = self.world.motion.val();
        self.writeback.slides.next = self.world.attrs.val().slides;
        self.writeback.heading.next = self.integrator.heading.val();
        self.writeback.fraction.next = self.integrator.fraction.val();
        self.writeback.result.next = self.collider.result.val();
        self.writeback.move_starting.next =
            self.keeps_starts.val() && self.motion_fsm.slot.val().at_start;
        self.animator.anim.next = self.world.anim.val();
        self.animator.params.next = self.motion_table.params.val();
        self.animator.vertical.next = self.motion_fsm.vertical.val();
        self.animator.velocity.next = self.writeback.new_motion.val().velocity;
        self.storing.next = self.motion_fsm.store.val() && self.integrator.moves.val();
        self.world.claim.next = self.motion_fsm.busy.val();
        self.world.slot.next = self.motion_fsm.slot.val();
        self.world.edit.next = self.no_edit.val();
        self.world.edit.next.position = self.writeback.new_position.val();
        self.world.edit.next.write_position =
            self.storing.val() || (self.keeps_starts.val() && self.motion_fsm.slot.val().at_start);
        self.world.edit.next.motion = self.writeback.new_motion.val();
        self.world.edit.next.write_motion = self.storing.val();
        self.world.anim_edit.next.anim = self.animator.stepped.val();
        self.world.anim_edit.next.write = self.motion_fsm.store.val() && self.animator.due.val();

        self.stopped.next = self.motion_fsm.store.val()
            && (self.collider.result.val().by_tile
                || (self.collider.result.val().blocked && self.moving.val()));

        // Only a host is told that a tile or an edge has stopped a sprite.
        self.events.next = self.no_event.val();
        self.events.next.valid = self.reports_stops.val() && self.stopped.val();
        self.events.next.on_tile = self.collider.result.val().by_tile;
        self.events.next.on_edge = !self.collider.result.val().by_tile;
        self.events.next.forward = !self.integrator.heading.val().get_bit(14);
        self.events.next.sprite = self.motion_fsm.slot.val().sprite;
        self.events.next.vertical = self.motion_fsm.slot.val().vertical;
        self.events.next.column = self.collider.column.val();
        self.events.next.row = self.collider.row.val();
    }
}
