//! This module says which sprites can rest on others, and which can push others into a wall.

use super::{Archetype, Response, Scene, Solid, Sprite};

/// The rule unit follows at most this many riders from step to step. Any more would not fit in a frame.
pub const MOST_TRACKED_RIDERS: usize = 128;
/// After the rules, the rule unit tests at most this many pairs of a pusher and a sprite that it can push.
const MOST_SQUEEZE_TESTS: usize = 128;
const MOST_PASSES: usize = 8;
/// A carrier that goes farther than this many pixels at once has leapt, and leaves its riders behind.
pub const LONGEST_RIDE: i32 = 64;

/// This says how the scene's sprites are carried and pushed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Carrying {
    /// Sprites can rest on movable ones.
    pub stacks: bool,
    /// A standing rider keeps its carrier from step to step, and this many passes move the riders after their
    /// carriers. With 0, a rider must find its carrier again among each step's contacts.
    pub passes: usize,
    /// Rules move carriers, so their riders follow again when the rules have run.
    pub follows_rules: bool,
    /// Rules move pushers, so what is in their way is pushed when the rules have run.
    pub pushes_by_rules: bool,
}

impl Carrying {
    pub fn of(scene: &Scene) -> Self {
        let archetypes: Vec<_> = scene.archetypes().into_iter().flatten().collect();
        let pairs = || (archetypes.iter()).flat_map(|a| archetypes.iter().map(move |b| (a, b)));
        let slots = |groups: Vec<usize>| {
            let is_one = |slot: &&Sprite| scene.forms_of(slot).any(|it| groups.contains(&it.group));
            let own = scene.sprites.iter().filter(is_one).count();
            scene
                .host
                .map_or(own, |host| host.sprites * groups.len().min(1))
        };
        let placed = &scene.script.placed;
        let is_placed = |it: &Archetype| placed.iter().any(|(kind, _)| Some(*kind) == it.kind);
        let are_two = |a: &Archetype, b: &Archetype| a.group != b.group || slots(vec![a.group]) > 1;

        let carries = |(rider, carrier): &(&Archetype, &Archetype)| {
            (scene.can_stand_on(rider, carrier) && are_two(rider, carrier))
                || scene.rides.contains(&[rider.group, carrier.group])
        };
        let bonds: Vec<_> = pairs().filter(carries).collect();
        let riders = slots(bonds.iter().map(|(rider, _)| rider.group).collect());
        let is_tracked = (1..=MOST_TRACKED_RIDERS).contains(&riders);
        let is_movable = |it: &Archetype| it.immovable == Some(false);
        let stacks = is_tracked
            && bonds
                .iter()
                .any(|(a, b)| scene.can_stand_on(a, b) && is_movable(b));
        let is_rider = |group: &usize| bonds.iter().any(|(rider, _)| rider.group == *group);
        let in_between = slots(
            bonds
                .iter()
                .map(|(_, it)| it.group)
                .filter(is_rider)
                .collect(),
        );
        let may_move = |(_, it): &(&Archetype, &Archetype)| it.is_pusher || is_movable(it);
        let passes = match is_tracked && (scene.host.is_some() || bonds.iter().any(may_move)) {
            // Each pass brings at least one more level of a moving stack up to date.
            true => (in_between + 1)
                .min(MOST_TRACKED_RIDERS / riders)
                .min(MOST_PASSES),
            false => 0,
        };

        let squeezes = || pairs().filter(|(a, b)| scene.can_push(b, a) && is_placed(b));
        let tests = slots(squeezes().map(|(pushed, _)| pushed.group).collect())
            * slots(squeezes().map(|(_, pusher)| pusher.group).collect());
        Self {
            stacks,
            passes,
            follows_rules: passes > 0 && bonds.iter().any(|(_, carrier)| is_placed(carrier)),
            pushes_by_rules: !scene.pixel_exact && (1..=MOST_SQUEEZE_TESTS).contains(&tests),
        }
    }
}

impl Scene {
    /// Returns whether `other` is an immovable sprite that a move of `sprite` ends flush against.
    pub fn is_stopped_by(&self, sprite: &Archetype, other: &Archetype) -> bool {
        self.responses[sprite.group][other.group] == Some(Response::PushOut)
            && (sprite.immovable, other.immovable) == (Some(false), Some(true))
    }

    /// Returns whether `ledge` is solid on top, and `rider` stands there. The rule unit lands such a sprite, so the
    /// pair needs no response, and a game of lifts needs no solver.
    pub fn lands_on_ledge(&self, rider: &Archetype, ledge: &Archetype) -> bool {
        ledge.solid == Some(Solid::OnTop)
            && rider.behaviour.lands()
            && self.is_stopped_by(rider, ledge)
    }

    /// Returns the response that the solver gives each pair of groups.
    pub fn solved_responses(&self) -> Vec<Vec<Option<Response>>> {
        let (mut responses, archetypes) = (self.responses.clone(), self.archetypes());
        for rider in archetypes.iter().flatten() {
            for ledge in (archetypes.iter().flatten()).filter(|it| self.lands_on_ledge(rider, it)) {
                responses[rider.group][ledge.group] = Some(Response::None);
                responses[ledge.group][rider.group] = Some(Response::None);
            }
        }
        responses
    }

    /// Returns whether `rider` comes to rest when it falls on to `carrier`.
    pub fn can_stand_on(&self, rider: &Archetype, carrier: &Archetype) -> bool {
        let response = self.responses[rider.group][carrier.group];
        let is_stack = matches!(response, Some(Response::Elastic | Response::PushOut))
            && (rider.immovable, carrier.immovable) == (Some(false), Some(false));
        rider.behaviour.lands() && (is_stack || self.is_stopped_by(rider, carrier))
    }

    pub fn can_push(&self, pusher: &Archetype, pushed: &Archetype) -> bool {
        pusher.is_pusher && pusher.solid != Some(Solid::OnTop) && self.is_stopped_by(pushed, pusher)
    }

    /// Returns whether a pusher can catch a sprite between itself and something else.
    pub fn may_squeeze(&self) -> bool {
        let archetypes: Vec<_> = self.archetypes().into_iter().flatten().collect();
        (archetypes.iter()).any(|a| archetypes.iter().any(|b| self.can_push(a, b)))
    }
}
