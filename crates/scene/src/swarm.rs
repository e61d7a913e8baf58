//! This module reads `[[swarm]]`, which adds many like sprites whose positions and velocities
//! come from a seed.

use std::path::Path;

use anyhow::Result;

use super::scatter::{FreeSpace, Request, Rng};
use super::sprites::LevelSprites;
use super::value::{Data, Value};
use super::{Area, MAX_SPRITES, SIXTEENTH, Sprite};
use super::{ONE, quantity};
use crate::keys::sprite::OF_SWARM;

/// The default speeds run from half a pixel to two pixels per frame.
const DEFAULT_SPEEDS: [usize; 2] = [ONE as usize / 2, 2 * ONE as usize];

pub fn add(
    level_sprites: &mut LevelSprites,
    value: &Value,
    free_space: &mut FreeSpace,
    folder: &Path,
) -> Result<()> {
    let own = value.table(&OF_SWARM.concat())?;
    let (kind, merged) = level_sprites.setting.kinds.apply(own)?;
    let swarm = merged.open_table()?;
    let count = swarm.required("count", "100")?;
    let (location, count) = (&count.location, count.whole(1..=MAX_SPRITES)?);
    level_sprites.make_room(count, location)?;
    let kind = level_sprites.read_keys(swarm, kind, None, folder)?;
    let keeps_velocity = kind.behaviour.player.is_some()
        || (swarm.get("velocity").is_some() && swarm.get("speed").is_none());
    let [slowest, fastest] = swarm.optional("speed", speeds)?.unwrap_or(DEFAULT_SPEEDS);
    let area = swarm.optional("area", |area| quantity::area(area, level_sprites.bounds()))?;
    let area = area.unwrap_or(Area {
        position: [0, 0],
        size: level_sprites.setting.extent.world,
    });
    let mut rng = Rng::new(swarm.optional("seed", seed)?.unwrap_or(0));

    let request = Request {
        count,
        area,
        size: kind.size,
    };
    let pixels = free_space.scatter(
        request,
        &level_sprites.sprites,
        &mut rng,
        &mut level_sprites.store.budget,
    );
    let pixels = pixels.map_err(|error| value.error(error))?.ok_or_else(|| {
        swarm.get("area").unwrap_or(value).error(format!(
            "there is no room for a {}×{} sprite clear of the walls; give the swarm a larger `area`",
            kind.size[0], kind.size[1]
        ))
    })?;
    // The speeds are whole sixteenths apart, so that a swarm needs no finer numbers than its own keys have.
    let step = SIXTEENTH as usize;
    for pixel in pixels {
        let position = pixel.map(|coordinate| coordinate as u32 * ONE as u32);
        let velocity = [(); 2].map(|()| {
            let speed = (slowest + step * rng.below((fastest - slowest) / step + 1)) as i16;
            if rng.below(2) == 0 { speed } else { -speed }
        });
        level_sprites.push(
            Sprite {
                position,
                velocity: if keeps_velocity {
                    kind.velocity
                } else {
                    velocity
                },
                ..kind.clone()
            },
            swarm.location,
        );
    }
    Ok(())
}

fn seed(value: &Value) -> Result<u64> {
    match value.data {
        Data::Integer(seed) => Ok(seed as u64),
        _ => Err(value.expected("a whole number")),
    }
}

/// Reads the least and the greatest speed along each axis.
fn speeds(value: &Value) -> Result<[usize; 2]> {
    let magnitude = |speed: &Value| {
        usize::try_from(quantity::speed(speed)?).map_err(|_| {
            speed.expected("a speed of 0 or more, since the seed picks the directions")
        })
    };
    let [slowest, fastest] = match value.data {
        Data::List(_) => value.pair("[0.5, 2]", magnitude)?,
        _ => [magnitude(value)?; 2],
    };
    if slowest > fastest {
        return Err(value.error("the least speed comes first; swap the two"));
    }
    Ok([slowest, fastest])
}
