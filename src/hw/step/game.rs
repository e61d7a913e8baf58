//! What follows from a step's contacts: the [`RuleUnit`] if the scene has a program, else the
//! [`Referee`] if it has roles or a goal, else nothing. Timing is theirs.

use super::referee::Referee;
use super::rules::RuleUnit;
use crate::hw::config::EngineConfig;
use crate::hw::parts::*;
use crate::hw::world::{Record, Switch, WorldPort};

#[derive(LogicBlock, Default)]
pub struct Game {
    pub clock: Signal<In, Clock>,
    pub start: Signal<In, Bit>,
    pub done: Signal<Out, Bit>,
    pub world: WorldPort,
    pub keys: Signal<In, Keys>,
    /// The keys that the move is to go by: those that a program has taken, if there is one.
    pub steering: Signal<Out, Keys>,
    pub record: Signal<In, Record>,
    /// With a pair's event, the world shows the traits of its lower index, and this the other's.
    pub subject: Signal<In, Traits>,
    pub answered: Signal<In, Bit>,
    /// Sprites are not to move in this step: the game is won, or paused.
    pub still: Signal<Out, Bit>,
    /// This step has had more contacts than the rules can hold.
    pub lost_contact: Signal<Out, Bit>,
    pub publish: Signal<In, Bit>,
    pub score: Signal<Out, Score>,
    pub effects: Effects,

    /// A host's writes to the images and the map; and those together with the rules'.
    pub host_asset: Signal<In, AssetAccess>,
    pub asset: Signal<Out, AssetAccess>,

    has_program: Param<Bit>,
    referee: Referee,
    rules: Dozing<RuleUnit>,
    switch: Switch,
}

impl Game {
    pub fn new(config: &EngineConfig) -> Self {
        let (cast, arena) = (&config.cast, config.arena);
        let referee = |game| Referee::new(cast, arena, game);
        let rules = |program| RuleUnit::new(cast, arena, program);
        Self {
            has_program: Param::new(config.program.is_some()),
            referee: config.game.as_ref().map(referee).unwrap_or_default(),
            rules: Dozing::new(config.program.as_ref().map(rules).unwrap_or_default()),
            switch: Switch::new(2),
            ..Self::default()
        }
    }
}

impl Logic for Game {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, referee, rules);
        WorldPort::join(&mut self.referee.world, &mut self.switch.clients[0]);
        WorldPort::join(&mut self.rules.world, &mut self.switch.clients[1]);
        WorldPort::link(&mut self.world, &mut self.switch.world);
        Effects::link(&mut self.effects, &mut self.rules.effects);

        self.referee.start.next = self.start.val() && !self.has_program.val();
        self.referee.record.next = self.record.val();
        self.referee.subject.next = self.subject.val();
        self.referee.answered.next = self.answered.val();
        self.referee.publish.next = self.publish.val();
        self.score.next = self.referee.score.val();

        self.rules.start.next = self.start.val() && self.has_program.val();
        self.rules.publish.next = self.publish.val();
        self.rules.keys.next = self.keys.val();
        self.rules.subject.next = self.subject.val();
        self.steering.next = self.keys.val();
        if self.has_program.val() {
            self.steering.next = self.rules.taken_keys.val();
        }
        self.lost_contact.next = self.rules.lost_contact.val();

        self.done.next = self.referee.done.val() || self.rules.done.val();
        self.still.next = self.referee.over.val() || self.rules.paused.val();
        self.asset.next = self.host_asset.val();
        if self.effects.repaint.val().write {
            self.asset.next = self.effects.repaint.val();
        }
    }
}
