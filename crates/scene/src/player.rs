//! This module reads a sprite's `player` key.

use anyhow::Result;

use super::value::{Data, Table, Value};
use super::{DEFAULT_CLIMB, Player};
use super::{ONE, quantity};
use crate::keys::sprite::PLAYER;

const DEFAULT_SPEED: u16 = 2 * ONE as u16;
pub const AXES: [(&str, [bool; 2]); 2] = [("x", [true, false]), ("y", [false, true])];
pub const MOST_AIR_JUMPS: usize = 1000;
pub const LARGEST_GRID: usize = 256;

/// Returns `None` for `player = false`.
pub fn read(value: &Value, gravity: i16) -> Result<Option<Player>> {
    if let Data::Truth(steered) = value.data {
        return Ok(steered.then_some(Player::plain(DEFAULT_SPEED)));
    }
    let keys = value.table(PLAYER)?;
    let jump = keys.optional("jump", positive_speed)?;
    let axis = keys.optional("axis", |word| word.choice(&AXES))?;
    let air_jumps = keys.optional("air_jumps", |count| count.whole(0..=MOST_AIR_JUMPS))?;
    let player = Player {
        speed: (keys.optional("speed", positive_speed)?).unwrap_or(DEFAULT_SPEED),
        steers: axis.unwrap_or([true, jump.is_none()]),
        pad: keys.optional("pad", |pad| pad.whole(1..=2))?.unwrap_or(1) - 1,
        jump,
        accelerate: keys.optional("accelerate", positive_speed)?,
        brake: keys.optional("brake", positive_speed)?,
        air_jumps: air_jumps.unwrap_or(0),
        wall_jump: keys.optional("wall_jump", |speeds| speeds.pair("[2, 4]", unsigned_speed))?,
        climb: (keys.optional("climb", positive_speed)?).unwrap_or(DEFAULT_CLIMB),
        grid: keys.optional("grid", |pixels| pixels.whole(1..=LARGEST_GRID))?,
        may_miss_gaps: [false; 2],
        is_steered_by_program: false,
    };
    check(player, keys, gravity)?;
    Ok(Some(player))
}

/// Refuses keys that contradict each other.
fn check(player: Player, keys: Table, gravity: i16) -> Result<()> {
    let forbid_if = |is_wrong: bool, names: &[&str], reason: &str| match is_wrong {
        true => keys.forbid(names, reason),
        false => Ok(()),
    };
    forbid_if(
        gravity <= 0,
        &["jump"],
        "what jumps must come down again; give the sprite gravity = 0.25",
    )?;
    forbid_if(
        player.jump.is_some() && player.steers[1],
        &["axis"],
        "a jumper is steered along X; remove `axis`",
    )?;
    forbid_if(
        player.jump.is_none(),
        &["air_jumps", "wall_jump", "climb"],
        "this is for a player that jumps; add jump = 4",
    )?;
    forbid_if(
        player.grid.is_some(),
        &["accelerate", "brake", "wall_jump"],
        "on a grid, a player goes from line to line at one speed; remove this, or `grid`",
    )?;
    forbid_if(
        gravity != 0 && player.steers[1],
        &["grid"],
        "gravity would pull the player off the grid; add axis = \"x\", or remove `gravity`",
    )
}

fn positive_speed(speed: &Value) -> Result<u16> {
    match quantity::speed(speed)? {
        speed @ 1.. => Ok(speed as u16),
        _ => Err(speed.expected("a speed above 0")),
    }
}

/// Reads a speed whose direction is implied, so that either sign means the same.
fn unsigned_speed(speed: &Value) -> Result<u16> {
    Ok(quantity::speed(speed)?.unsigned_abs())
}
