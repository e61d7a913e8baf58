//! This module reads the `camera` table of a scene or a level.

use anyhow::Result;

use super::kinds::number_of;
use super::value::Value;
use super::{Camera, Extent, LARGEST_WORLD};
use crate::keys::top::CAMERA;

/// Merges the `camera` tables in `values`. A key in a later table overrides the same key in an earlier one.
pub fn read<'a>(
    mut values: impl Iterator<Item = &'a Value>,
    kinds: &[String],
    extent: Extent,
) -> Result<Camera> {
    values.try_fold(Camera::default(), |earlier, value| {
        over(earlier, value, kinds, extent)
    })
}

fn over(earlier: Camera, value: &Value, kinds: &[String], extent: Extent) -> Result<Camera> {
    let keys = value.table(CAMERA)?;
    let position = keys.optional("position", |corner| {
        let position = corner.pair("[0, 0]", |at| at.whole(0..=LARGEST_WORLD))?;
        let [right, bottom] = [0, 1].map(|axis| extent.travel(axis));
        if position[0] > right || position[1] > bottom {
            return Err(corner.error(format!(
                "the view would leave the world; keep x up to {right} and y up to {bottom}, or make the map larger"
            )));
        }
        Ok(position)
    })?;
    Ok(Camera {
        follow: (keys.optional("follow", |kind| number_of(kind, kinds))?).or(earlier.follow),
        position: position.unwrap_or(earlier.position),
        by_rooms: keys
            .optional("rooms", Value::truth)?
            .unwrap_or(earlier.by_rooms),
    })
}
