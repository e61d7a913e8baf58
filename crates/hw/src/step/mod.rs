//! This block runs one step of the game: it commits the last step, moves the sprites, detects and resolves
//! their collisions, and applies the rules.
//!
//! The [`Sequencer`] starts each stage in turn. Every stage, and a host, is a client of the one [`World`],
//! and an arbiter shares the world's port among them.
//!
//! Latency: `compile::Budget` bounds a step. `start` is allowed only while `busy` is low.

pub mod collider;
pub mod collision_map;
mod contact;
pub mod detect;
mod game_logic;
mod ignored_pairs;
mod immovable_range;
pub mod motion;
mod motion_table;
pub mod placer;
pub mod respond;
mod response_table;
pub mod rules;
mod sequencer;

use super::parts::*;
use super::world::{
    AxisRecord, Event, Record, SpriteDma, World, WorldArbiter, WorldPort, WorldSocket,
};
use cartridge::{Cartridge, Walls};
use collider::ColliderPort;
use detect::Detector;
use game_logic::GameLogic;
pub use ignored_pairs::IgnoredPairs;
use immovable_range::ImmovableRange;
use motion::Motion;
use respond::ContactSolver;
use sequencer::Sequencer;

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct Step {
    pub clock: Signal<In, Clock>,
    pub start: Signal<In, Bit>,
    /// The keys are sampled at `start`, or with the last record on `committed`.
    pub keys: Signal<In, Keys>,
    pub busy: Signal<Out, Bit>,
    /// These are the events of the step that is running.
    pub events: Signal<Out, Event>,
    pub effects: Effects,
    pub layer_control: Signal<Out, LayerControl>,
    pub dma: Signal<In, DmaWrite>,
    /// This is the camera's position in the frame on screen.
    pub camera: Signal<In, Corner>,

    // These outputs describe the finished step. Every sprite is committed straight after `start`.
    pub committed: Signal<Out, Record>,
    pub pose: Signal<Out, Pose>,
    pub axis_record: Signal<Out, AxisRecord>,
    /// The finished step left pairs untested, or had more contacts than the rule unit can queue.
    pub overflow: Signal<Out, Bit>,

    // A host uses these ports. It may claim the world only while `busy` is low.
    pub host: WorldSocket,
    /// If this is low, a step detects collisions but does not move sprites. Hold it steady while `busy`.
    pub moving: Signal<In, Bit>,
    pub asset: Signal<In, AssetAccess>,
    pub filter: Signal<In, FilterWrite>,
    /// A read of a variable returns its value on `stored` a clock later.
    pub variable: Signal<In, VariableAccess>,
    pub stored: Signal<Out, Number>,

    sequencer: Sequencer,
    world: World,
    arbiter: WorldArbiter,
    sprite_dma: SpriteDma,
    motion: Motion,
    detector: Detector,
    solver: ContactSolver,
    game: GameLogic,
    immovable_range: ImmovableRange,
}

impl Step {
    pub fn new(config: &Cartridge) -> Self {
        let (pool, bounds, contacts) = (&config.pool, config.bounds, &config.contacts);
        let walls = config.assets.walls().map(|walls| Walls {
            small: walls.small.filter(|_| !config.shares_walls()),
            ..walls
        });
        let responds = contacts.responses.uses(|each| each.responds);
        Self {
            sequencer: Sequencer::new(
                config.program.is_some() || config.placing.is_some(),
                contacts.walls_first,
            ),
            world: World::new(pool, bounds, contacts),
            arbiter: WorldArbiter::new(7),
            sprite_dma: SpriteDma::new(pool, bounds),
            motion: Motion::new(pool, bounds, walls)
                .reporting_stops(config.has_host)
                .keeping_starts(responds || pool.editable.starts),
            detector: Detector::new(pool, bounds, contacts, &config.assets.images),
            solver: ContactSolver::new(pool, bounds, walls, contacts),
            game: GameLogic::new(config),
            ..Self::default()
        }
    }
}

impl Idle for Step {
    fn is_idle(&self) -> bool {
        self.clock.val().clk && !self.busy.val()
    }

    fn is_called(&self) -> bool {
        let is_written = self.asset.next.write || self.filter.next.write;
        let by_host = self.host.claim.next || self.variable.next.read || is_written;
        self.start.next || by_host || self.dma.next.write
    }
}

impl Logic for Step {
    #[rustfmt::skip]
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, sequencer, world, sprite_dma, motion, detector, solver, game, immovable_range);
        WorldPort::join(&mut self.motion.world, &mut self.arbiter.clients[0]);
        WorldPort::join(&mut self.sprite_dma.world, &mut self.arbiter.clients[1]);
        WorldPort::join(&mut self.detector.world, &mut self.arbiter.clients[2]);
        WorldPort::join(&mut self.solver.world, &mut self.arbiter.clients[3]);
        WorldPort::join(&mut self.game.world, &mut self.arbiter.clients[4]);
        WorldPort::join(&mut self.game.placing, &mut self.arbiter.clients[5]);
        WorldSocket::link(&mut self.host, &mut self.arbiter.clients[6]);
        WorldPort::join(&mut self.arbiter.world, &mut self.world.port);
        self.world.dma.next = self.dma.val();
        self.world.events.next = self.detector.events.val();
        if self.motion.events.val().valid {
            self.world.events.next = self.motion.events.val();
        }
        self.events.next = self.world.port.event.val();
        self.sequencer.start.next = self.start.val();
        self.sequencer.still.next = self.game.still.val();
        self.sequencer.lost_contact.next = self.game.lost_contact.val();
        self.sequencer.done.next.sprite_dma = self.sprite_dma.done.val();
        self.sequencer.done.next.motion = self.motion.done.val();
        self.sequencer.done.next.detector = self.detector.done.val();
        self.sequencer.done.next.game = self.game.done.val();
        self.sprite_dma.start.next = self.sequencer.starts.val().sprite_dma;
        self.motion.start.next = self.sequencer.starts.val().motion;
        self.detector.start.next = self.sequencer.starts.val().detector;
        self.game.start.next = self.sequencer.starts.val().game;
        self.sequencer.any_immovable.next = self.immovable_range.immovables.val().any;
        self.sequencer.ran_out.next = self.detector.overflow.val();
        self.overflow.next = self.sequencer.overflow.val();
        self.busy.next = self.sequencer.busy.val();
        self.sprite_dma.committing.next = self.sequencer.committing.val();
        self.sprite_dma.has_moved.next = self.moving.val() && !self.sequencer.committing.val();
        self.committed.next = self.sprite_dma.committed.val();
        self.pose.next = self.sprite_dma.pose.val();
        self.axis_record.next = self.sprite_dma.axis_record.val();
        self.immovable_range.restart.next = self.start.val();
        self.immovable_range.record.next = self.committed.val();
        self.motion.keys.next = self.game.steering.val();
        self.motion.moving.next = self.moving.val();
        ColliderPort::join(&mut self.motion.map, &mut self.game.colliders[0]);
        self.detector.asset.next = self.asset.val();
        self.detector.filter.next = self.filter.val();
        self.detector.record.next = self.sprite_dma.record.val();
        self.detector.pose.next = self.pose.val();
        self.detector.before_move.next = self.sequencer.committing.val();
        self.detector.pass.next = self.sequencer.pass.val();
        self.detector.querying.next = self.solver.querying.val();
        self.detector.resolved.next = self.solver.done.val();
        self.solver.enabled.next = self.moving.val();
        ColliderPort::join(&mut self.solver.map, &mut self.game.colliders[1]);
        self.solver.filter.next = self.filter.val();
        self.solver.immovables.next = self.immovable_range.immovables.val();
        self.solver.contact.next = self.detector.contact.val();
        self.solver.response.next = self.detector.response.val();
        Effects::link(&mut self.effects, &mut self.game.effects);
        self.layer_control.next = self.game.layer_control.val();
        self.game.dma.next = self.dma.val();
        self.game.camera.next = self.camera.val();
        self.game.preparing.next = self.sequencer.is_preparing.val();
        self.game.moving.next = self.moving.val();
        self.game.keys.next = self.keys.val();
        self.game.host_asset.next = self.asset.val();
        self.game.variable.next = self.variable.val();
        self.stored.next = self.game.stored.val();
        self.game.subject.next = self.detector.subject.val();
        self.game.commit.next = self.start.val();
    }
}
