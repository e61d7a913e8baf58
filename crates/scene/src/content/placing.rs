//! This module says which sprites a rule may leave in a wall, so that they must be placed when it ends.

use super::{Action, Place, Property, Scene, Solid, Who, nested};

/// A sprite in a wall looks this many pixels for a way out, counting both axes.
pub const FARTHEST_WAY_OUT: i32 = 64;

/// This says what a rule has done to a sprite, which decides its way out of a wall. If the rule does several
/// of these, the last in this list counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    /// `move K by` stops at walls, so the sprite needs no way out.
    Slid,
    Reshaped,
    Moved,
    New,
}

impl Change {
    /// Returns the sprite whose box a statement changes, unless it spawns that.
    pub fn of(action: &Action) -> Option<(Who, Self)> {
        match *action {
            Action::Move(who, _) => Some((who, Self::Slid)),
            Action::Becomes(who, ..) => Some((who, Self::Reshaped)),
            Action::Set(
                Place::Of(
                    who,
                    Property::Position(_)
                    | Property::Flip {
                        moves_box: true, ..
                    },
                ),
                _,
            ) => Some((who, Self::Moved)),
            Action::Respawn(who) => Some((who, Self::New)),
            _ => None,
        }
    }

    /// Returns each sprite that `counts` and that `actions` may change, with the most that they may do to it.
    pub fn all_in(actions: &[Action], counts: impl Fn(Who) -> bool) -> Vec<(Who, Self)> {
        let mut found: Vec<(Who, Self)> = Vec::new();
        for (who, change) in nested(actions)
            .filter_map(Self::of)
            .filter(|it| counts(it.0))
        {
            match found.iter_mut().find(|(known, _)| *known == who) {
                Some((_, known)) => *known = change.max(*known),
                None => found.push((who, change)),
            }
        }
        found
    }
}

impl Scene {
    /// Returns whether anything but a step's own move can put a sprite in a wall.
    pub fn may_embed(&self) -> bool {
        let has_solids = self.forms().any(|it| it.solid == Some(Solid::AllRound));
        let has_walls = self.has_walls() || self.host_writes_map();
        let mut painted = self
            .script
            .painted(self.tile_kinds.len())
            .into_iter()
            .flatten();
        let builds_walls = painted.any(|kind| self.tile_kinds[kind].cell.solid);
        let meets_walls =
            |kind| (self.forms()).any(|it| it.kind == Some(kind) && !it.behaviour.passes_walls);
        let embeds = |action: &Action| match *action {
            // The scene has checked that its sprites start clear of the map.
            Action::Respawn(_) => has_solids,
            Action::Set(Place::Of(Who { kind, .. }, Property::Position(_)), _)
            | Action::Spawn {
                who: Who { kind, .. },
                ..
            }
            | Action::Becomes(.., kind) => has_solids || (has_walls && meets_walls(kind)),
            _ => false,
        };
        // The rules that roles become only put the player back where it started.
        let is_written = !self.script.is_only_roles;
        let turns = self
            .forms()
            .any(|it| it.behaviour.turns_its_box(0) || it.behaviour.turns_its_box(1));
        (has_walls && self.host.is_some())
            || builds_walls
            || (is_written && self.script.actions().any(embeds))
            || (turns && (has_walls || has_solids))
    }
}
