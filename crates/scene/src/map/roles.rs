//! This module drops the players, roles and goals of an editor's map where they would not make a game. Other
//! engines use the same words in their own ways, and that must not stop the map from loading.

use super::object_keys::is_object;
use crate::quantity;
use crate::sprites::LevelSprites;
use crate::value::{Location, Value};

/// Returns those of `goals` that count.
pub fn settle<'a>(level: &mut LevelSprites, goals: &[&'a Value]) -> Vec<&'a Value> {
    let (mut of_map, mut kept): (Vec<&Value>, Vec<&Value>) =
        goals.iter().partition(|goal| is_object(&goal.location));
    if goals.len() > 1 {
        drop_goals(level, &mut of_map, "a game has only one");
    }
    if let Some(goal) = of_map.first()
        && quantity::area(goal, level.bounds()).is_err()
    {
        drop_goals(level, &mut of_map, "it is no rectangle inside the world");
    }
    let has_roles = level.sprites.iter().any(|sprite| sprite.role.is_some());
    let is_game = has_roles || level.kind_with_role.is_some() || kept.len() + of_map.len() > 0;
    if is_game {
        drop_further_players(level);
    }
    if players(level).len() != 1 {
        let reason = "a game needs exactly one player";
        drop_goals(level, &mut of_map, reason);
        drop_roles(level, reason);
    }
    kept.extend(of_map);
    kept
}

fn players(level: &LevelSprites) -> Vec<usize> {
    let is_player = |&index: &usize| level.sprites[index].behaviour.player.is_some();
    (0..level.sprites.len()).filter(is_player).collect()
}

fn drop_goals(level: &mut LevelSprites, goals: &mut Vec<&Value>, reason: &str) {
    if let Some(first) = goals.first() {
        level.store.warn(ignored_goal(&first.location, reason));
    }
    goals.clear();
}

pub fn ignored_goal(location: &Location, reason: &str) -> String {
    let place = location.file_and_line();
    format!("{place}: the class `goal` is ignored, since {reason}.")
}

/// Keeps the player that the scene asks for, or else the first in the map's file.
fn drop_further_players(level: &mut LevelSprites) {
    let is_of_map =
        |&index: &usize| is_object(&level.locations[index]) && level.sprites[index].kind.is_none();
    let (mut further, of_scene): (Vec<_>, Vec<_>) = players(level).into_iter().partition(is_of_map);
    let first = (further.iter().copied()).min_by_key(|&index| level.locations[index].line);
    further.retain(|&index| !of_scene.is_empty() || Some(index) != first);
    for index in further.into_iter().rev() {
        level.sprites.remove(index);
        level.store.warn(format!(
            "{}: this player is left out, since a game with a goal, hazards or pick-ups has only one.",
            level.locations.remove(index).file_and_line()
        ));
    }
}

fn drop_roles(level: &mut LevelSprites, reason: &str) {
    let mut first = None;
    for (sprite, location) in level.sprites.iter_mut().zip(&level.locations) {
        if is_object(location) && sprite.role.take().is_some() {
            first.get_or_insert(location);
        }
    }
    if let Some(location) = first {
        level.store.warn(format!(
            "{}: this and any other hazard or pick-up of the map is a plain sprite, since {reason}.",
            location.file_and_line()
        ));
    }
}
