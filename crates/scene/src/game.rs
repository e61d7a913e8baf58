//! This module reads a game's goal and counters, and checks that the game has exactly one player.

use anyhow::Result;

use super::quantity::{self};
use super::sprites::LevelSprites;
use super::value::{Location, Value};
use super::{Area, MAX_PICKUPS, Rgb, Role, map};
use crate::keys::top::COUNTER;

pub const TALLY_WORDS: [(&str, &str); 2] = [("deaths", "deaths"), ("pickups", "pickups")];
const MAX_COUNTERS: usize = 4;
const DIGITS: usize = 3;
/// A digit is this many pixels square at scale 1.
const DIGIT_SIZE: usize = 8;

/// A counter shows a variable in three digits, each in a square of 8 × `scale` pixels.
pub struct Counter {
    pub shows: &'static str,
    pub position: [usize; 2],
    pub scale: usize,
    pub color: Rgb,
}

/// Returns the goal, from the scene's `[goal]` or from its map. Fails if the sprites do not suit a game,
/// which needs exactly one player and has a limit on pick-ups.
pub fn goal(level_sprites: &mut LevelSprites, goals: &[&Value]) -> Result<Option<Area>> {
    let goals = map::roles::settle(level_sprites, goals);
    if let [first, second, ..] = goals[..] {
        let Location { file, line, .. } = &first.location;
        return Err(second.error(format!(
            "a game has one goal, and {file}:{line} gives another; remove one"
        )));
    }
    let area = goals
        .first()
        .map(|goal| quantity::area(goal, level_sprites.bounds()))
        .transpose()?;
    let placed = || level_sprites.sprites.iter().zip(&level_sprites.locations);

    let mut pickups = placed().filter(|(sprite, _)| sprite.role == Some(Role::Pickup));
    if let Some((_, location)) = pickups.nth(MAX_PICKUPS) {
        return Err(location.error(format!(
            "a game has at most {MAX_PICKUPS} pick-ups; use fewer"
        )));
    }

    let with_role = placed()
        .find(|(sprite, _)| sprite.role.is_some())
        .map(|(_, location)| location)
        .or(level_sprites.kind_with_role.as_ref());
    let Some(rule) = goals.first().map(|goal| &goal.location).or(with_role) else {
        return Ok(None);
    };
    let mut players = placed().filter(|(sprite, _)| sprite.behaviour.player.is_some());
    match (players.next(), players.next()) {
        (None, _) => Err(rule.error(
            "goals, hazards and pick-ups need a player; give one sprite player = { speed = 2 }",
        )),
        (_, Some((_, second))) => Err(second.error(
            "this is a second player, and a game with a goal, hazards or pick-ups has one; remove `player`",
        )),
        _ => Ok(area),
    }
}

pub fn counters(values: &[Value], is_game: bool, view: [usize; 2]) -> Result<Vec<Counter>> {
    if let Some(counter) = values.first().filter(|_| !is_game) {
        return Err(counter.error(
            "there is nothing to count; add a goal, or a sprite with role = \"hazard\" or \"pickup\"",
        ));
    }
    if let Some(extra) = values.get(MAX_COUNTERS) {
        return Err(extra.error(format!(
            "a scene has at most {MAX_COUNTERS} counters; remove this one"
        )));
    }
    values.iter().map(|value| counter(value, view)).collect()
}

fn counter(value: &Value, view: [usize; 2]) -> Result<Counter> {
    let counter = value.table(COUNTER)?;
    let shows = counter.required("shows", "\"deaths\"")?;
    let shows = shows.choice(&TALLY_WORDS)?;
    let scale = counter.optional("scale", quantity::text_scale)?;
    let scale = scale.unwrap_or(2);
    let corner = counter.required("position", "[16, 16]")?;
    let position = corner.pair("[16, 16]", |coordinate| coordinate.whole(0..=view[0]))?;
    let last = [
        view[0].saturating_sub(DIGITS * DIGIT_SIZE * scale),
        view[1] - DIGIT_SIZE * scale,
    ];
    if position[0] > last[0] || position[1] > last[1] {
        return Err(corner.error(format!(
            "the digits run off the screen; at scale {scale}, keep x up to {} and y up to {}",
            last[0], last[1]
        )));
    }
    let color = counter
        .optional("color", quantity::color)?
        .unwrap_or(quantity::WHITE);
    Ok(Counter {
        shows,
        position,
        scale,
        color,
    })
}
