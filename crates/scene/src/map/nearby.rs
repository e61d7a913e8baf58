//! This module moves an editor's object clear of walls and edges. An editor draws a box that need not be the
//! sprite's, and lets it overlap anything.

use anyhow::{Error, Result};

use crate::load_budget::Task;
use crate::sprites::LevelSprites;
use crate::value::{Location, Value};
use crate::{MAX_SPRITE_SIZE, ONE, Sprite};

/// Of two ways that are equally short, the earlier is taken.
const WAYS: [[i8; 2]; 8] = [
    [0, -1],
    [-1, 0],
    [1, 0],
    [0, 1],
    [-1, -1],
    [1, -1],
    [-1, 1],
    [1, 1],
];

impl LevelSprites<'_> {
    /// Adds a sprite at the nearest legal place. If there is none, a sprite of a kind fails with `refusal`, and
    /// any other is left out, since it may be another engine's marker.
    pub fn add_nearby(
        &mut self,
        mut sprite: Sprite,
        position: &Value,
        location: &Location,
        refusal: Error,
    ) -> Result<()> {
        let (corner, world) = (
            position.pair("[100, 50]", Value::number)?,
            self.setting.extent.world,
        );
        let inset = [0, 1].map(|axis| sprite.inset(axis) as f64);
        let last = [0, 1].map(|axis| (world[axis] - sprite.size[axis]) as f64);
        let warning = format!(
            "{}: this sprite would start in a wall or beyond an edge",
            location.file_and_line()
        );
        for (distance, way) in (0..=MAX_SPRITE_SIZE).flat_map(|it| WAYS.map(|way| (it as f64, way)))
        {
            (self.store.budget).spend(sprite.size[0] + sprite.size[1], Task::Slot)?;
            let pixel = [0, 1].map(|axis| {
                (corner[axis] + inset[axis] + f64::from(way[axis]) * distance)
                    .clamp(0.0, last[axis])
            });
            sprite.position = pixel.map(|at| at as u32 * ONE as u32);
            if self.misplacement(&sprite).is_none() {
                let [x, y] = [0, 1].map(|axis| pixel[axis] - inset[axis]);
                self.store
                    .warn(format!("{warning}, and is moved to ({x}, {y})."));
                self.push(sprite, location);
                return Ok(());
            }
        }
        if sprite.kind.is_some() {
            return Err(refusal);
        }
        (self.store).warn(format!(
            "{warning}, and is left out. Move it clear of the walls."
        ));
        Ok(())
    }
}
