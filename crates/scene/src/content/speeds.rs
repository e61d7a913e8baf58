//! This module bounds the speeds that a scene's sprites can reach, so that its engine is built for no more.

use std::collections::BTreeSet;

use super::{
    Action, Archetype, Change, Known, ONE, Place, Property, Response, SIXTEENTH, Scene, Sprite,
    TOP_SPEED, Target,
};

/// A host writes velocities of eight bits.
const HOST_SPEED: i32 = 127 * SIXTEENTH;

/// Returns the greatest speed along `axis` that the sprite's own keys give it.
fn own_speed(sprite: &Sprite, axis: usize) -> i32 {
    let behaviour = &sprite.behaviour;
    let of_player = behaviour.player.map_or(0, |player| {
        let steered = u16::from(player.steers[axis]) * player.speed;
        steered.max(player.wall_jump.map_or(0, |speeds| speeds[axis]))
    });
    let chasing = behaviour
        .chase
        .map_or(0, |chase| chase.speed.unsigned_abs());
    match axis == 1 && behaviour.falls() {
        true => TOP_SPEED,
        false => (sprite.velocity[axis]
            .unsigned_abs()
            .max(of_player)
            .max(chasing))
        .into(),
    }
}

impl Scene {
    /// Returns every sprite that a level starts with, and every form that one can take.
    pub(crate) fn for_all_forms(&self, mut visit: impl FnMut(&Sprite)) {
        self.forms().for_each(&mut visit);
        (1..self.levels.len()).for_each(|level| self.sprites_of(level).iter().for_each(&mut visit));
    }

    /// Returns the greatest speed of each group along X and Y.
    pub fn top_speeds(&self) -> Vec<[i32; 2]> {
        let groups = self.responses.len();
        let mut speeds = vec![[self.host.map_or(0, |_| HOST_SPEED); 2]; groups];
        let (mut kinds, mut is_movable) = (vec![None; groups], vec![self.host.is_some(); groups]);
        self.for_all_forms(|form| {
            let known = speeds[form.group];
            speeds[form.group] = [0, 1].map(|axis| known[axis].max(own_speed(form, axis)));
            kinds[form.group] = form.kind;
            is_movable[form.group] |= !form.immovable;
        });
        let takes_from = |taker: usize, giver: usize| {
            let swaps = matches!(
                self.responses[taker][giver],
                Some(Response::Elastic | Response::PushOut | Response::Rollback)
            );
            let are_related =
                (kinds[taker].zip(kinds[giver])).is_some_and(|(a, b)| self.share_slots(a, b));
            (swaps && is_movable[taker] && is_movable[giver]) || are_related
        };
        let links: Vec<_> = (0..groups * groups)
            .map(|pair| (pair / groups, pair % groups))
            .filter(|&(taker, giver)| takes_from(taker, giver))
            .collect();
        // A rule that adds to a velocity raises the bound in each round, until it is the top speed.
        loop {
            let before = speeds.clone();
            let top = before.iter().flatten().copied().fold(0, i32::max);
            for (kind, axis, speed) in self.stored_speeds(top) {
                for group in (0..groups).filter(|&group| kinds[group] == Some(kind)) {
                    speeds[group][axis] = speeds[group][axis].max(speed);
                }
            }
            for &(taker, giver) in &links {
                speeds[taker] = [0, 1].map(|axis| speeds[taker][axis].max(speeds[giver][axis]));
            }
            if speeds == before {
                return speeds;
            }
        }
    }

    /// Returns the groups whose first living sprite a camera keeps in step with, if rules move that. They are the
    /// players' or, if there is none, those of all the sprites that move.
    pub fn leading_groups(&self) -> Vec<usize> {
        let (archetypes, speeds) = (self.archetypes(), self.top_speeds());
        let groups = |is_so: &dyn Fn(&Archetype) -> bool| -> Vec<_> {
            let unfixed = archetypes
                .iter()
                .flatten()
                .filter(|it| !it.behaviour.is_fixed);
            unfixed.filter(|it| is_so(it)).map(|it| it.group).collect()
        };
        let is_placed = |kind| self.script.placed.iter().any(|it| it.0 == kind);
        match groups(&|it| it.player.is_some()) {
            none if none.is_empty() => {
                groups(&|it| speeds[it.group] != [0, 0] || it.kind.is_some_and(is_placed))
            }
            players => players,
        }
    }

    /// Returns whether a sprite can reach 8 pixels a frame.
    pub fn is_fast(&self) -> bool {
        (self.top_speeds().iter().flatten()).any(|&speed| speed > HOST_SPEED)
    }

    /// Returns the kind, the axis and the greatest speed of each store to a velocity.
    fn stored_speeds(&self, top: i32) -> Vec<(usize, usize, i32)> {
        let known = Known {
            top_speed: top,
            locals: &[],
            functions: &self.script.functions,
        };
        let stores = self.script.actions().filter_map(|action| {
            let Action::Set(Place::Of(who, Property::Velocity(axis)), value) = action else {
                return None;
            };
            let [low, high] = known.bounds(value);
            // Rounding up keeps the rounds few if a rule adds a tiny amount.
            let speed =
                (high.max(-low).min(TOP_SPEED.into()) as u32).next_multiple_of(SIXTEENTH as u32);
            Some((who.kind, *axis, speed as i32))
        });
        stores.collect()
    }

    /// Returns whether testing pairs only where a step leaves them could miss a contact, or put two in the
    /// wrong order.
    pub fn may_cross(&self) -> bool {
        let (speeds, groups) = (self.top_speeds(), self.responses.len());
        // Each group has its least size along each axis, its kind, and how many slots can hold it.
        let mut members = vec![([usize::MAX; 2], None, 0); groups];
        for form in self.forms() {
            let (sizes, kind, slots) = &mut members[form.group];
            *sizes = [0, 1].map(|axis| sizes[axis].min(form.size[axis]));
            if form.may_turn() && self.collides_as_drawn(form) {
                *sizes = [0, 1].map(|axis| sizes[axis].min(form.span_bounds(axis)[0]));
            }
            (*kind, *slots) = (form.kind, *slots + 1);
        }
        let changed = self.changed_kinds();
        let may_cross = |a: usize, b: usize| {
            let ((a_size, a_kind, a_slots), (b_size, b_kind, b_slots)) = (members[a], members[b]);
            if self.responses[a][b].is_none() || a_slots == 0 || b_slots <= usize::from(a == b) {
                return false;
            }
            let is_ruled = (self.script.contacts())
                .any(|it| (Some(it.kind), Some(it.target)) == (a_kind, b_kind.map(Target::Sprite)));
            let is_put = a_kind.is_some_and(|kind| changed.contains(&kind));
            (0..2).any(|axis| {
                let moves = [a, b].map(|it| (speeds[it][axis] as usize).div_ceil(ONE as usize));
                let closing = moves[0] + moves[1];
                closing >= a_size[axis] + b_size[axis]
                    // A sprite that goes farther than one target is thick can reach the next one too.
                    || (is_ruled && closing > a_size[axis].min(b_size[axis]))
                    || (is_put && closing > 0)
            })
        };
        // A host can make sprites of any size.
        self.host.is_some() || (0..groups).any(|a| (0..groups).any(|b| may_cross(a, b)))
    }

    /// Returns the kinds of the sprites that rules make or move.
    fn changed_kinds(&self) -> Vec<usize> {
        let actions = self.script.actions().filter(|_| !self.script.is_only_roles);
        let named = actions.filter_map(|action| match action {
            Action::Spawn { who, .. } => Some(who.kind),
            _ => Change::of(action).map(|(who, _)| who.kind),
        });
        let named: BTreeSet<_> = named.collect();
        let is_changed = |&kind: &usize| named.iter().any(|&other| self.share_slots(kind, other));
        (0..self.kinds.len()).filter(is_changed).collect()
    }

    /// Returns whether one slot can hold sprites of both kinds. A rule may then name it by a kind that it no
    /// longer holds.
    pub fn share_slots(&self, a: usize, b: usize) -> bool {
        (self.kinds.iter().enumerate()).any(|(own, it)| it.may_be(own, a) && it.may_be(own, b))
    }
}
