//! This module reads `animation` and `animations`, which say which frames of a sheet a sprite
//! shows, and when.

use anyhow::Result;

use super::art::Art;
use super::kinds::check_name;
use super::store::Store;
use super::value::{Table, Value};
use super::{Animation, MAX_FRAMES, MAX_PERIOD};
use crate::keys::sprite::{ANIMATION, LOOP};

const MAX_ANIMATIONS: usize = 32;
const DEFAULT_PERIOD: usize = 8;

/// Returns the key that animates a sprite, if it has one, and its animations. The sprite starts
/// with the first.
pub fn read(sprite: Table<'_>) -> Result<Option<(&Value, Vec<Animation>)>> {
    if let Some(only) = sprite.get("animation") {
        sprite.forbid(
            &["animations"],
            "give one `animation`, or named `animations`, and not both",
        )?;
        let keys = only.table(&[LOOP, ANIMATION].concat())?;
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
        animation(name, value.table(&[LOOP, ANIMATION].concat())?)
    };
    Ok(Some((all, named.iter().map(read).collect::<Result<_>>()?)))
}

/// Builds an animation from each of an image's tags, or from all its frames if it has no tags. Returns the
/// image frames that make up the sheet, and the animations, which index that list.
pub fn of_image(
    art: &Art,
    file: &Value,
    store: &mut Store,
) -> Result<(Vec<usize>, Vec<Animation>)> {
    let whole = [(String::new(), (0..art.image.frames.len()).collect())];
    let tags = match &art.image.tags[..] {
        [] => &whole[..],
        tags => tags,
    };
    let (mut frames, mut animations) = (Vec::new(), Vec::<Animation>::new());
    for (tag, frame_order) in tags {
        let (own, period) = art.timeline(frame_order.iter().copied(), store)?;
        let name = name_of(tag, file);
        if animations.iter().any(|earlier| earlier.name == name) {
            return Err(file.error(format!(
                "two tags of {} are both `{name}` to a rule; rename one",
                art.name
            )));
        }
        let known = frames.windows(own.len()).position(|stretch| stretch == own);
        animations.push(Animation {
            name,
            first: known.unwrap_or(frames.len()),
            ..Animation::of_all(own.len(), period)
        });
        frames.extend(own.iter().filter(|_| known.is_none()));
        if animations.len() > MAX_ANIMATIONS || frames.len() > MAX_FRAMES {
            return Err(file.error(format!(
                "a sprite has at most {MAX_ANIMATIONS} animations and {MAX_FRAMES} frames, where a long frame \
                 counts as several; remove tags from {}, or choose frames with `animations`",
                art.name
            )));
        }
    }
    Ok((frames, animations))
}

/// Turns a tag's name into an identifier that a rule can use.
fn name_of(tag: &str, file: &Value) -> String {
    let name = tag
        .trim()
        .replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
    if name.is_empty() || check_name(&name, file).is_ok() {
        name
    } else {
        format!("_{name}")
    }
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
