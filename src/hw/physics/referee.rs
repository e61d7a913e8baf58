//! The game's rules: hazards, pick-ups and the goal.
//!
//! It watches a step's moves and hits, and gives its verdict in the two clocks after `conclude`.
//! A player who dies in a step does not win in it.

use super::decimal_counter::DecimalCounter;
use super::motion_store::MotionAccess;
use crate::hw::parts::*;

#[derive(LogicBlock, Default)]
pub struct Referee {
    pub clock: Signal<In, Clock>,

    /// `collected` follows `sprite` by one clock.
    pub sprite: Signal<In, SpriteIndex>,
    pub collected: Signal<Out, Bit>,

    /// The sprite with `traits_b` has moved to `placement`.
    pub arrived: Signal<In, Bit>,
    pub placement: Signal<In, Placement>,
    pub hit: Signal<In, Hit>,
    pub traits_a: Signal<In, Traits>,
    pub traits_b: Signal<In, Traits>,

    pub conclude: Signal<In, Bit>,
    pub busy: Signal<Out, Bit>,
    pub access: Signal<Out, MotionAccess>,

    /// The game is won, and takes no more steps.
    pub over: Signal<Out, Bit>,
    /// `score` changes only here.
    pub publish: Signal<In, Bit>,
    pub score: Signal<Out, Score>,

    respawn_x: Param<MotionAccess>,
    respawn_y: Param<MotionAccess>,
    all_pickups: Param<Digits>,
    has_goal: Param<Bit>,
    // The player's box touches the goal where its corner is this far past the first such place.
    goal_first_x: Param<Coordinate>,
    goal_first_y: Param<Coordinate>,
    goal_reach_x: Param<Coordinate>,
    goal_reach_y: Param<Coordinate>,
    taken: Ram<Bit, 10>,
    deaths: DecimalCounter,
    pickups: DecimalCounter,
    past_x: Signal<Local, Coordinate>,
    past_y: Signal<Local, Coordinate>,
    player_hit: Signal<Local, Bit>,
    picks_up: Signal<Local, Bit>,
    in_goal: DFF<Bit>,
    died: DFF<Bit>,
    won: DFF<Bit>,
    placing_x: DFF<Bit>,
    placing_y: DFF<Bit>,
    shown: DFF<Score>,
}

impl Referee {
    pub fn new(config: &EngineConfig, game: &GameConfig) -> Self {
        let player = &config.sprites[game.player];
        let respawn = |vertical: bool| MotionAccess {
            slot: Slot {
                vertical,
                sprite: bits_of(game.player),
            },
            place: player.place[usize::from(vertical)],
            ..MotionAccess::default()
        };
        let pickups = config.sprites.iter().filter(|s| s.traits.pickup).count();
        let [left, top, width, height] = game.goal.unwrap_or([0, 0, 1, 1]);
        let overhang_x = player.traits.width.index() - 1;
        let overhang_y = player.traits.height.index() - 1;
        Self {
            respawn_x: Param::new(respawn(false)),
            respawn_y: Param::new(respawn(true)),
            all_pickups: Param::new(Digits {
                ones: bits_of(pickups % 10),
                tens: bits_of(pickups / 10 % 10),
                hundreds: bits_of(pickups / 100),
            }),
            has_goal: Param::new(game.goal.is_some()),
            goal_first_x: Param::of(left.wrapping_sub(overhang_x)),
            goal_first_y: Param::of(top.wrapping_sub(overhang_y)),
            goal_reach_x: Param::of((width - 1 + overhang_x).min(1023)),
            goal_reach_y: Param::of((height - 1 + overhang_y).min(1023)),
            taken: Ram::zeroed(config.sprites.len(), pickups > 0),
            ..Self::default()
        }
    }
}

impl Logic for Referee {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, in_goal, died, won, placing_x, placing_y, shown);
        clock!(self, clock, taken, deaths, pickups);

        self.past_x.next = self.placement.val().x - self.goal_first_x.val();
        self.past_y.next = self.placement.val().y - self.goal_first_y.val();
        if self.arrived.val() && self.traits_b.val().steered {
            self.in_goal.d.next = self.has_goal.val()
                && self.past_x.val() <= self.goal_reach_x.val()
                && self.past_y.val() <= self.goal_reach_y.val();
        }

        self.player_hit.next =
            self.hit.val().valid && (self.traits_a.val().steered || self.traits_b.val().steered);
        if self.player_hit.val() && (self.traits_a.val().hazard || self.traits_b.val().hazard) {
            self.died.d.next = true;
        }
        self.picks_up.next =
            self.player_hit.val() && (self.traits_a.val().pickup || self.traits_b.val().pickup);
        self.pickups.increment.next = self.picks_up.val();
        self.taken.write.next = self.picks_up.val();
        self.taken.write_address.next = self.hit.val().b;
        if self.traits_a.val().pickup {
            self.taken.write_address.next = self.hit.val().a;
        }
        self.taken.write_data.next = true;
        self.taken.read.next = true;
        self.taken.read_address.next = self.sprite.val();
        self.collected.next = self.taken.read_data.val();

        self.placing_x.d.next = self.conclude.val();
        self.placing_y.d.next = self.placing_x.q.val();
        self.busy.next = self.placing_x.q.val() || self.placing_y.q.val();
        self.access.next = self.respawn_x.val();
        if self.placing_y.q.val() {
            self.access.next = self.respawn_y.val();
            self.died.d.next = false;
            self.won.d.next = self.in_goal.q.val()
                && !self.died.q.val()
                && self.pickups.digits.val() == self.all_pickups.val();
        }
        self.access.next.write_place = self.busy.val() && self.died.q.val();
        self.deaths.increment.next = self.placing_y.q.val() && self.died.q.val();

        if self.publish.val() {
            self.shown.d.next.deaths = self.deaths.digits.val();
            self.shown.d.next.pickups = self.pickups.digits.val();
            self.shown.d.next.won = self.won.q.val();
        }
        self.over.next = self.won.q.val();
        self.score.next = self.shown.q.val();
    }
}
