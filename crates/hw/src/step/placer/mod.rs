//! The placer keeps sprites out of walls, whoever has put them there.
//!
//! The rule unit asks it to place each sprite that a rule has made or moved, and to slide sprites that rules
//! move or carry. A *pass* then places every sprite, which covers changes to the map and a host's writes.
//! The [`PlacerPath`] offers positions, and the [`BoxProbe`] tests them.
//!
//! A sprite that a host has moved backs towards its position from before the move, which the last pass stored.
//! That pass also marks empty slots, so that a sprite that the host puts in one counts as new.
//!
//! Latency: a sprite takes `timing::PLACE` clocks, and each position that is tried takes `timing::probe`. A
//! step has an allowance for the positions, which `refill` renews. The block claims the world while it is busy.

mod box_probe;
mod path;
mod placer_fsm;
mod request;

pub use request::{PlaceRequest, PlaceStatus};

use super::collider::MapQuery;
use super::detect::CycleBudget;
use super::motion_table::MotionTable;
use crate::parts::*;
use crate::world::{AnimEdit, Edit, MotionState, WorldPort};
use box_probe::{BoxProbe, Subject};
use cartridge::{Placing, SpritePool, WorkLimit, WorldBounds};
use path::PlacerPath;
use placer_fsm::{Job, PlacerFsm};
use request::Heading;

/// The default block is never asked for anything, and makes no hardware.
#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct Placer {
    pub clock: Signal<In, Clock>,
    pub request: Signal<In, PlaceRequest>,
    pub status: Signal<Out, PlaceStatus>,
    /// A pulse begins a pass, and `passed` pulses when it ends. A pass does nothing unless `enabled` is high.
    pub pass: Signal<In, Bit>,
    pub passed: Signal<Out, Bit>,
    pub enabled: Signal<In, Bit>,
    /// The pass is the one before the step's move, and not the one after its rules.
    pub before_move: Signal<In, Bit>,
    pub refill: Signal<In, Bit>,
    /// Since `refill`, a sprite has been left as it was, because the allowance was spent.
    pub overflow: Signal<Out, Bit>,

    pub world: WorldPort,
    pub edge_change: Signal<In, Corner>,
    /// The map must answer on `tile_attrs` a clock later.
    pub query: Signal<Out, MapQuery>,
    pub tile_attrs: Signal<In, TileAttributes>,

    is_there: Param<Bit>,
    has_host: Param<Bit>,
    shared: Param<Attributes>,
    no_edit: Param<Edit>,
    no_anim_edit: Param<AnimEdit>,
    fsm: PlacerFsm,
    path: PlacerPath,
    probe: BoxProbe,
    allowance: CycleBudget,
    motion_table: MotionTable,
    subject: DFF<Subject>,
    ran_out: DFF<Bit>,
    job: Signal<Local, Job>,
    heading: Signal<Local, Heading>,
    after_host: Signal<Local, Bit>,
    before_host: Signal<Local, Bit>,
    replaces_aim: Signal<Local, Bit>,
    /// The aim against a velocity counts its sixteenths as pixels.
    sixteenths: Signal<Local, Bits<11>>,
    own_velocity: Signal<Local, Velocity>,
    velocity: Signal<Local, Bits<11>>,
    wide_velocity: Signal<Local, Coordinate>,
    /// The sprite has been put flush against something on this side, along the axis that is being written.
    is_behind: Signal<Local, Bit>,
    is_ahead: Signal<Local, Bit>,
    new_position: Signal<Local, Position>,
    new_motion: Signal<Local, MotionState>,
}

impl Placer {
    pub fn new(placing: &Placing, pool: &SpritePool, bounds: WorldBounds) -> Self {
        let limit = WorkLimit {
            allowance: placing.allowance,
            per_search: 0,
            per_pair: 0,
        };
        Self {
            is_there: Param::new(true),
            has_host: Param::new(pool.editable.by_host),
            shared: Param::new(pool.shared_attrs()),
            fsm: PlacerFsm::new(pool.count()),
            path: PlacerPath::new(bounds),
            probe: BoxProbe::new(placing, bounds),
            allowance: CycleBudget::new(limit),
            motion_table: MotionTable::new(pool),
            ..Self::default()
        }
    }
}

impl Idle for Placer {
    fn is_idle(&self) -> bool {
        self.clock.val().clk
    }

    fn is_called(&self) -> bool {
        self.is_there.val()
    }
}

impl Logic for Placer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, subject, ran_out);
        clock!(self, clock, fsm, path, probe, allowance);
        self.job.next = self.fsm.job.val();
        self.after_host.next =
            self.has_host.val() && self.job.val().is_pass && self.before_move.val();
        self.before_host.next =
            self.has_host.val() && self.job.val().is_pass && !self.before_move.val();
        self.fsm.request.next = self.request.val();
        self.fsm.pass.next = self.pass.val();
        self.fsm.enabled.next = self.enabled.val();
        self.fsm.is_absent.next = self.world.attrs.val().absent;
        self.fsm.was_crushed.next = self.world.motion.val().crushed;
        self.fsm.is_hosts_new.next = self.after_host.val()
            && self.world.motion.val().just_spawned
            && !self.job.val().is_retry;
        self.fsm.path.next = self.path.state.val();
        self.fsm.is_flush.next = self.probe.is_flush.val();
        self.fsm.probed.next = self.probe.done.val();
        self.fsm.by_tile.next = self.probe.by_tile.val();
        self.fsm.by_sprite.next = self.probe.by_sprite.val();
        self.fsm.by_edge.next = self.probe.by_edge.val();
        self.fsm.over_budget.next = self.allowance.over_budget.val();
        self.passed.next = self.fsm.passed.val();
        self.status.next.busy = self.is_there.val() && self.fsm.busy.val();
        self.status.next.blocked = self.is_there.val() && self.job.val().is_blocked;

        self.allowance.refill.next = self.refill.val();
        self.allowance.search.next = false;
        self.allowance.pair.next = false;
        self.allowance.tick.next = self.fsm.works.val();
        self.ran_out.d.next =
            !self.refill.val() && (self.ran_out.q.val() || self.fsm.gives_up.val());
        self.overflow.next = self.is_there.val() && self.ran_out.q.val();

        self.motion_table.group.next = self.world.attrs.val().group;
        self.motion_table.vertical.next = self.fsm.control.val().load_y;
        if self.fsm.control.val().load_x {
            self.subject.d.next.width = self.world.attrs.val().width;
            self.subject.d.next.height = self.world.attrs.val().height;
            self.subject.d.next.group = self.world.attrs.val().group;
            self.subject.d.next.passes_walls = self.motion_table.params.val().passes_walls;
            self.subject.d.next.passes_left_and_right = self.motion_table.params.val().passes_edge;
        } else if self.fsm.control.val().load_y {
            self.subject.d.next.passes_top_and_bottom = self.motion_table.params.val().passes_edge;
        }

        // The aim comes with the request. Once the sprite has been read, it is replaced if the sprite is new, if
        // a host may have moved it, or if there is to be none.
        self.own_velocity.next = self.world.motion.val().velocity;
        self.sixteenths.next = self.own_velocity.val().get_bits::<11>(4);
        self.velocity.next = !self.sixteenths.val() + 1;
        if self.sixteenths.val() == 0x600 {
            // In the smallest world, an offset of 512 would wrap round to −512.
            self.velocity.next = 0x1ff.into();
        }
        self.wide_velocity.next = bit_cast::<COORDINATE_BITS, 11>(self.velocity.val());
        if self.velocity.val().get_bit(10) {
            self.wide_velocity.next = self.wide_velocity.val() | 0x7800;
        }
        self.path.aim_x.next = 0.into();
        self.path.aim_y.next = 0.into();
        if !self.fsm.busy.val() {
            if !(self.request.val().slide && self.request.val().option) {
                self.path.aim_x.next = self.request.val().offset;
            }
            if !self.request.val().slide || self.request.val().option {
                self.path.aim_y.next = self.request.val().offset;
            }
        } else if self.job.val().is_new {
            self.path.aim_x.next = self.wide_velocity.val();
            self.path.aim_y.next = self.wide_velocity.val();
        } else if self.after_host.val() && !self.job.val().is_retry {
            self.path.aim_x.next = self.world.position.val().pixel - self.path.x.val();
            self.path.aim_y.next = self.world.position.val().pixel - self.path.y.val();
        }
        self.replaces_aim.next =
            self.job.val().is_new || self.job.val().is_pass || self.job.val().is_retry;
        self.path.set_aim_x.next = (self.request.val().aim || self.request.val().slide)
            || (self.replaces_aim.val() && self.fsm.access.val().takes_start_x);
        self.path.set_aim_y.next = (self.request.val().place || self.request.val().slide)
            || (self.replaces_aim.val() && self.fsm.access.val().takes_start_y);
        self.path.control.next = self.fsm.control.val();
        self.path.pixel.next = self.world.position.val().pixel;
        self.heading.next = self.path.heading.val();

        self.probe.start.next = self.fsm.probe.val();
        self.probe.x.next = self.path.x.val();
        self.probe.y.next = self.path.y.val();
        self.probe.subject.next = self.subject.q.val();
        self.probe.subject.next.width = self.subject.q.val().width | self.shared.val().width;
        self.probe.subject.next.height = self.subject.q.val().height | self.shared.val().height;
        self.probe.heading.next = self.heading.val();
        self.probe.quadrant.next = self.path.quadrant.val();
        self.probe.sliding.next = self.job.val().slides;
        self.probe.sees_sprites.next = !self.job.val().is_pass;
        self.probe.edge_change.next = self.edge_change.val();
        self.probe.tile_attrs.next = self.tile_attrs.val();
        self.probe.pixel.next = self.world.position.val().pixel;
        self.probe.attrs.next = self.world.attrs.val();
        self.query.next = self.probe.query.val();

        // A sprite that has gone left has a wall ahead of it, on the side of larger coordinates. Only a slide
        // that was not blocked ends with nothing behind its last step.
        self.is_ahead.next = self.heading.val().left;
        self.is_behind.next = self.heading.val().right;
        self.new_position.next = self.world.position.val();
        self.new_position.next.pixel = self.path.x.val();
        if self.fsm.access.val().vertical {
            self.is_ahead.next = self.heading.val().up;
            self.is_behind.next = self.heading.val().down;
            self.new_position.next.pixel = self.path.y.val();
        }
        self.new_motion.next = self.world.motion.val();
        if (self.is_ahead.val() || self.is_behind.val())
            && self.job.val().is_settled
            && (self.job.val().is_blocked || !self.job.val().slides)
        {
            self.new_position.next.fraction = 0.into();
            if self.job.val().by_tile {
                self.new_motion.next.wall_ahead = self.is_ahead.val();
                self.new_motion.next.wall_behind = self.is_behind.val();
            }
        }
        if self.job.val().is_crushed || (self.job.val().is_settled && !self.job.val().slides) {
            self.new_motion.next.crushed = self.job.val().is_crushed;
        }
        if self.before_host.val() && self.world.attrs.val().absent {
            self.new_motion.next.just_spawned = true;
        }

        self.world.claim.next = self.status.val().busy;
        self.world.slot.next.sprite = self.fsm.sprite.val();
        self.world.slot.next.vertical = self.fsm.access.val().vertical;
        self.world.slot.next.at_start = self.has_host.val() && self.fsm.access.val().at_start;
        if self.probe.reads_world.val() {
            self.world.slot.next = self.probe.slot.val();
        }
        self.world.anim_edit.next = self.no_anim_edit.val();
        self.world.edit.next = self.no_edit.val();
        self.world.edit.next.position = self.new_position.val();
        self.world.edit.next.motion = self.new_motion.val();
        self.world.edit.next.write_motion =
            self.is_there.val() && self.fsm.access.val().writes && !self.fsm.access.val().at_start;
        self.world.edit.next.write_position =
            (self.is_there.val() && self.fsm.access.val().writes && self.job.val().is_settled)
                && (self.before_host.val() || !self.fsm.access.val().at_start);
    }
}
