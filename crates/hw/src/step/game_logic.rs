//! This block applies the game's rules to the contacts of a step.
//!
//! It holds the [`RuleUnit`], which does nothing in a scene that has no program. It also holds the collision
//! map, because the rules are what edit that map, and the [`Placer`], which keeps sprites out of its walls.
//!
//! Latency: the sequencer pulses `start`, and `done` pulses when the rule unit has halted and the placer has
//! made its pass.

use super::collider::{ColliderSocket, MapQuery, WallRam};
use super::collision_map::{CollisionMap, CollisionMapPort};
use super::placer::Placer;
use super::rules::RuleUnit;
use crate::parts::*;
use crate::world::WorldPort;
use cartridge::Cartridge;

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct GameLogic {
    pub clock: Signal<In, Clock>,
    pub start: Signal<In, Bit>,
    pub done: Signal<Out, Bit>,
    /// This is high from the clock after `start` until `done`, if the run is the one before the step's move.
    pub preparing: Signal<In, Bit>,
    /// If this is low, no pass of the placer moves a sprite.
    pub moving: Signal<In, Bit>,
    pub world: WorldPort,
    pub placing: WorldPort,
    pub keys: Signal<In, Keys>,
    /// The motion stage steers by these keys. If there is a program, they are the keys that it latched.
    pub steering: Signal<Out, Keys>,
    /// During a pair's event, these are the attributes of the sprite of higher index. The world's port
    /// returns those of the other sprite.
    pub subject: Signal<In, Attributes>,
    /// Sprites must not move in this step, because the game is paused.
    pub still: Signal<Out, Bit>,
    /// This step has had more contacts than the rule unit can queue, or more to place than there was time for.
    pub lost_contact: Signal<Out, Bit>,
    pub commit: Signal<In, Bit>,
    pub effects: Effects,
    pub layer_control: Signal<Out, LayerControl>,
    pub dma: Signal<In, DmaWrite>,
    pub camera: Signal<In, Corner>,

    /// A host writes to the images and the map through this input.
    pub host_asset: Signal<In, AssetAccess>,
    pub variable: Signal<In, VariableAccess>,
    pub stored: Signal<Out, Number>,
    /// The motion stage and the contact solver read the map through these. Only one may read at a time.
    pub colliders: [ColliderSocket; 2],

    has_program: Param<Bit>,
    rules: SkipWhenIdle<RuleUnit>,
    collision_map: SkipWhenIdle<CollisionMap>,
    places_all: Param<Bit>,
    placer: SkipWhenIdle<Placer>,
    /// Without a rule unit, the placer needs a copy of a small map's walls. The colliders then share it.
    walls: Vec<WallRam>,
    /// The program is making its run before the first step, which is no stage of the sequencer's.
    booting: DFF<Bit>,
    has_halted: Signal<Local, Bit>,
    asset: Signal<Local, AssetAccess>,
    query: Signal<Local, MapQuery>,
    tile_attrs: Signal<Local, TileAttributes>,
}

impl GameLogic {
    pub fn new(config: &Cartridge) -> Self {
        let (pool, bounds) = (&config.pool, config.bounds);
        let rules = |program| RuleUnit::new(pool, bounds, program);
        let placer = |placing| Placer::new(placing, pool, bounds);
        let places_all = config.placing.as_ref().is_some_and(|it| it.places_all);
        let own_map = config.assets.map.iter().filter(|_| config.shares_walls());
        Self {
            places_all: Param::new(places_all),
            placer: SkipWhenIdle::new(config.placing.as_ref().map(placer).unwrap_or_default()),
            walls: own_map.map(WallRam::new).collect(),
            has_program: Param::new(config.program.is_some()),
            rules: SkipWhenIdle::new(config.program.as_ref().map(rules).unwrap_or_default()),
            collision_map: SkipWhenIdle::new(
                config
                    .assets
                    .collision_map
                    .as_ref()
                    .map(CollisionMap::new)
                    .unwrap_or_default(),
            ),
            ..Self::default()
        }
    }
}

impl Logic for GameLogic {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, booting);
        clock!(self, clock, rules, collision_map, placer);
        WorldPort::link(&mut self.placing, &mut self.placer.world);
        WorldPort::link(&mut self.world, &mut self.rules.world);
        Effects::link(&mut self.effects, &mut self.rules.effects);

        self.booting.d.next =
            self.dma.val().boots || (self.booting.q.val() && !self.rules.done.val());
        self.layer_control.next.has_booted = self.booting.q.val() && self.rules.done.val();
        self.rules.start.next =
            (self.start.val() && self.has_program.val()) || self.dma.val().boots;
        self.rules.commit.next = self.commit.val();
        self.rules.keys.next = self.keys.val();
        self.rules.subject.next = self.subject.val();
        self.rules.camera.next = self.camera.val();
        self.rules.host_asset.next = self.host_asset.val();
        self.rules.variable.next = self.variable.val();
        self.stored.next = self.rules.stored.val();
        self.steering.next = self.keys.val();
        if self.has_program.val() {
            self.steering.next = self.rules.taken_keys.val();
        }
        self.lost_contact.next = self.rules.lost_contact.val() || self.placer.overflow.val();

        self.has_halted.next = self.start.val();
        if self.has_program.val() {
            self.has_halted.next = self.rules.done.val() && !self.booting.q.val();
        }
        self.placer.pass.next = self.places_all.val() && self.has_halted.val();
        self.done.next = self.has_program.val() && self.has_halted.val();
        if self.places_all.val() {
            self.done.next = self.placer.passed.val();
        }
        self.still.next = self.has_program.val() && self.rules.paused.val();
        self.asset.next = self.host_asset.val();
        if self.effects.repaint.val().write {
            self.asset.next = self.effects.repaint.val();
        }

        CollisionMapPort::join(&mut self.rules.collision_map, &mut self.collision_map.rules);
        self.rules.dma.next = self.dma.val();
        self.collision_map.dma.next = self.dma.val();
        self.collision_map.level.next = self.rules.level.val();
        self.collision_map.camera.next = self.camera.val();
        self.query.next = self.colliders[0].query.val();
        if self.colliders[1].query.val().read {
            self.query.next = self.colliders[1].query.val();
        } else if !self.has_program.val() && self.placer.query.val().read {
            self.query.next = self.placer.query.val();
        }
        self.collision_map.query.next = self.query.val();
        self.tile_attrs.next = self.collision_map.rules.tile_attrs.val();
        for i in 0..self.walls.len() {
            self.walls[i].clock.next = self.clock.val();
            self.walls[i].asset.next = self.asset.val();
            self.walls[i].query.next = self.query.val();
            self.tile_attrs.next.solid = self.walls[i].solid.val();
            self.tile_attrs.next.ledge = self.walls[i].ledge.val();
        }

        self.placer.request.next = self.rules.place.val();
        self.rules.placer.next = self.placer.status.val();
        self.placer.enabled.next = self.moving.val();
        self.placer.before_move.next = self.preparing.val();
        self.placer.refill.next = self.commit.val();
        self.placer.edge_change.next = self.rules.edge_change.val();
        self.rules.probe.next = self.placer.query.val();
        self.placer.tile_attrs.next = self.tile_attrs.val();
        if self.has_program.val() {
            self.placer.tile_attrs.next = self.rules.probed.val();
        }

        for i in 0..self.colliders.len() {
            self.colliders[i].asset.next = self.asset.val();
            self.colliders[i].edge_change.next = self.rules.edge_change.val();
            self.colliders[i].tile_attrs.next = self.tile_attrs.val();
        }
        self.layer_control.next.commit = self.commit.val();
        self.layer_control.next.level = self.rules.level.val();
        self.layer_control.next.restart = self.rules.restart.val();
        self.layer_control.next.scroll = self.rules.scroll.val();
        self.layer_control.next.effect = self.rules.effect.val();
        self.layer_control.next.tile_write = self.collision_map.tile_write.val();
    }
}
