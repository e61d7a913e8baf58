//! This module says which sprites a rule may leave in a wall, so that they must be placed when it ends.

use super::{Action, Place, Rule, Scene, Solid, Who};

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

impl Rule {
    /// Returns each sprite whose box the rule changes, apart from those that it spawns.
    pub fn changes(&self) -> Vec<(Who, Change)> {
        let changes = self.actions.iter().filter_map(|action| match *action {
            Action::Move(who, _) => Some((who, Change::Slid)),
            Action::Becomes(who, ..) => Some((who, Change::Reshaped)),
            Action::Set(Place::Position(who, _), _) => Some((who, Change::Moved)),
            Action::Respawn(who) => Some((who, Change::New)),
            _ => None,
        });
        let mut found: Vec<(Who, Change)> = Vec::new();
        for (who, change) in changes.filter(|(who, _)| *who != Who::New) {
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
        let is_solid = |kind: usize| self.tile_kinds[kind].cell.solid;
        let embeds = |action: &Action| match *action {
            Action::Paint(kind) => kind.is_some_and(is_solid),
            // The scene has checked that its sprites start clear of the map.
            Action::Respawn(_) => has_solids,
            Action::Set(Place::Position(..), _) | Action::Spawn(..) | Action::Becomes(..) => {
                has_solids || has_walls
            }
            _ => false,
        };
        // The rules that roles become only put the player back where it started.
        let is_written = !self.script.is_only_roles;
        let turns = self.forms().any(|it| it.behaviour.turns_its_box());
        (has_walls && self.host.is_some())
            || (is_written && self.script.actions().any(embeds))
            || (turns && (has_walls || has_solids))
    }
}
