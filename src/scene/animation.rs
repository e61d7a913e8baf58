//! `animation` and `animations`: which frames of a sheet a sprite shows, and when.

use anyhow::Result;

use super::kinds::check_name;
use super::value::{Table, Value};
use super::{Animation, MAX_FRAMES, MAX_PERIOD};

const MAX_ANIMATIONS: usize = 32;
const DEFAULT_PERIOD: usize = 8;

/// The key that animates a sprite, and its animations, of which it starts with the first.
pub fn read(sprite: Table<'_>, format: usize) -> Result<Option<(&Value, Vec<Animation>)>> {
    if let Some(only) = sprite.get("animation") {
        sprite.forbid(
            &["animations"],
            "give one `animation`, or named `animations`, and not both",
        )?;
        let keys = only.table_of(format, &["frames", "period"], &["first", "while_moving"])?;
        if keys.get("first").is_none() {
            keys.required("frames", "4")?;
        }
        return Ok(Some((only, vec![animation("", keys)?])));
    }
    let Some(all) = sprite.get("animations") else {
        return Ok(None);
    };
    let named = sprite.named("animations")?;
    if !(1..=MAX_ANIMATIONS).contains(&named.len()) {
        return Err(all.expected(format!(
            "from 1 to {MAX_ANIMATIONS} animations, as in {{ walk = {{ frames = 4 }} }}"
        )));
    }
    let read = |(name, value): &(String, Value)| {
        check_name(name, value)?;
        animation(
            name,
            value.table(&["frames", "period", "first", "while_moving"])?,
        )
    };
    Ok(Some((all, named.iter().map(read).collect::<Result<_>>()?)))
}

pub fn animation(name: &str, keys: Table) -> Result<Animation> {
    let first = keys
        .optional("first", |first| first.whole(0..=MAX_FRAMES - 1))?
        .unwrap_or(0);
    Ok(Animation {
        name: name.to_owned(),
        first,
        frames: keys
            .optional("frames", |count| count.whole(1..=MAX_FRAMES - first))?
            .unwrap_or(1),
        period: keys
            .optional("period", |period| period.whole(1..=MAX_PERIOD))?
            .unwrap_or(DEFAULT_PERIOD),
        while_moving: keys
            .optional("while_moving", Value::truth)?
            .unwrap_or(false),
    })
}
