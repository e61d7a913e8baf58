//! This module reads `[[layer]]`, which is a picture that scrolls behind the map or in front of the sprites.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;

use super::LoadContext;
use crate::keys::map::{LAYER, MAP};
use crate::value::{Table, Value};
use crate::{
    Aspect, Clip, LARGEST_WORLD, Layer, LayerValue, MAX_PARALLAX, NamedLayer, ONE, Parallax, Patch,
    kinds, opacity, quantity, with_opacity,
};

/// A layer that is turned has this name, unless it has its own.
const FLOOR: &str = "floor";

/// Reads one `[[layer]]` table. It may give several layers if it names a Tiled map.
pub fn read_layer(value: &Value, context: &mut LoadContext) -> Result<Vec<Layer>> {
    let keys = value.table(&[LAYER, MAP].concat())?;
    let (mut layers, size) = match keys.get("image") {
        Some(file) => {
            keys.forbid(MAP, "this layer is its `image`; remove one or the other")?;
            of_image(file, context)?
        }
        None => of_map(keys, context)?,
    };
    let parallax = keys.optional("parallax", |it| it.each_axis("[0.5, 1]", parallax))?;
    let repeats = keys.optional("repeat", |it| it.each_axis("[true, false]", Value::truth))?;
    let front = keys.optional("front", Value::truth)?;
    let position = keys.optional("position", |it| it.pair("[0, 120]", coordinate))?;
    let [left, top] = position.unwrap_or_default();
    let named = named(keys, [left, top])?.map(Arc::new);
    if let Some(factor) = keys.optional("opacity", |it| {
        quantity::limited(it, Aspect::Opacity.limit())
    })? {
        fade(&mut layers, f64::from(factor) / f64::from(ONE), context);
    }
    if let Some(first) = layers.first_mut() {
        first.starts_overlay = true;
    }
    for layer in &mut layers {
        layer.named = named.clone();
        layer.parallax = parallax.unwrap_or(layer.parallax);
        layer.front = front.unwrap_or(layer.front);
        for axis in (0..2).filter(|&axis| repeats.is_some_and(|it| it[axis])) {
            layer.period[axis].get_or_insert(size[axis]);
        }
        for patch in &mut layer.patches {
            patch.corner = [patch.corner[0] + left, patch.corner[1] + top];
        }
    }
    Ok(layers)
}

/// Reads the keys that rules can change, for a layer whose corner is at `position`.
fn named(keys: Table, position: [i32; 2]) -> Result<Option<NamedLayer>> {
    let mut start = [position[0] * ONE, position[1] * ONE, 0, ONE, 0];
    for value in LayerValue::OF_FLOOR {
        let written = keys.optional(value.name(), |it| quantity::limited(it, value.limit()))?;
        start[value as usize] = written.unwrap_or(start[value as usize]);
    }
    let is_turned = LayerValue::OF_FLOOR
        .iter()
        .any(|it| keys.get(it.name()).is_some());
    let name = keys.optional("name", |name| {
        kinds::check_name(name.text()?, name).and(name.text())
    })?;
    Ok(name.or(is_turned.then_some(FLOOR)).map(|name| NamedLayer {
        name: name.to_owned(),
        start,
        is_turned,
        location: keys.location.file_and_line(),
    }))
}

/// Multiplies the opacity of every pixel of `layers` by `factor`.
fn fade(layers: &mut [Layer], factor: f64, context: &mut LoadContext) {
    let (pool, mut faded) = (&mut context.tile_pool, HashMap::new());
    for layer in layers {
        layer.patches.retain_mut(|patch| {
            let clip = *faded.entry(patch.clip).or_insert_with(|| {
                pool.add(
                    pool.clips[patch.clip]
                        .recolored(|pixel| with_opacity(pixel, factor * opacity(pixel))),
                )
            });
            clip.inspect(|&clip| patch.clip = clip).is_some()
        });
    }
}

fn of_image(file: &Value, context: &mut LoadContext) -> Result<(Vec<Layer>, [usize; 2])> {
    let art = context.art(file)?;
    let size = art.size();
    let (cells, period) = art.timeline(0..art.image.frames.len(), context.store)?;
    let frames = art.cut_all(
        cells.iter().map(|&frame| frame * art.cells_in_frame(size)),
        size,
        context.store,
    );
    let clip = context.tile_pool.add(Clip::new(frames?, period));
    let layer = Layer {
        patches: clip
            .map(|clip| Patch::new([0, 0], clip))
            .into_iter()
            .collect(),
        ..Layer::default()
    };
    Ok((vec![layer], size))
}

fn of_map(keys: Table, context: &mut LoadContext) -> Result<(Vec<Layer>, [usize; 2])> {
    if keys.get("rows").or(keys.get("file")).is_none() {
        return Err(keys.location.error(
            "a layer needs image = \"hills.png\", rows = [\"..##\", …] or file = \"hills.tmx\"",
        ));
    }
    context.backdrop.is_bare = false;
    let mut loaded = super::read_keys(keys, context)?;
    if let Some(extra) = (loaded
        .objects
        .iter()
        .map(|it| &it.keys)
        .chain(&loaded.goals))
    .next()
    {
        return Err(extra.error("a layer is only a picture; put this in the map"));
    }
    for layer in loaded.layers.iter_mut() {
        if std::mem::take(&mut layer.shows_map) {
            layer.patches = loaded.map.iter().flat_map(|map| map.patches()).collect();
        }
        layer.patches.iter_mut().for_each(|patch| patch.kind = None);
    }
    Ok((loaded.layers, loaded.map.map_or([1, 1], |map| map.size())))
}

fn parallax(value: &Value) -> Result<Parallax> {
    Parallax::new(value.number()?)
        .ok_or_else(|| value.expected(format!("a number from 0 to {MAX_PARALLAX}")))
}

fn coordinate(value: &Value) -> Result<i32> {
    match value.number()? {
        at if at.fract() == 0.0 && at.abs() <= LARGEST_WORLD as f64 => Ok(at as i32),
        _ => Err(value.expected(format!(
            "a whole number from -{LARGEST_WORLD} to {LARGEST_WORLD}"
        ))),
    }
}
