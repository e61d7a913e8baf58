//! The custom properties that mean something to the engine. Others are the user's own.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use tiled::{Properties, PropertyValue};

use crate::scene::value::Data;
use crate::scene::{MapCell, spelling};

/// Properties that mean what the sprite key of the same name means.
const SPRITE_KEYS: [&str; 7] = [
    "color",
    "image",
    "on_wall",
    "group",
    "immovable",
    "role",
    "velocity",
];
const NEWER_KEYS: [&str; 3] = ["gravity", "on_edge", "faces"];
const OWN_PROPERTIES: [&str; 3] = ["vx", "vy", "speed"];

/// A property that is true or false, whichever type it was given in Tiled.
pub fn switch(properties: &Properties, wanted: &str) -> Result<Option<bool>> {
    let named = properties
        .iter()
        .filter(|(name, _)| name.trim().eq_ignore_ascii_case(wanted));
    let word = match named.max_by_key(|(name, _)| *name) {
        None => return Ok(None),
        Some((_, PropertyValue::BoolValue(solid))) => return Ok(Some(*solid)),
        Some((_, PropertyValue::IntValue(number))) => number.to_string(),
        Some((_, PropertyValue::StringValue(text))) => text.trim().to_lowercase(),
        Some(_) => String::new(),
    };
    match word.as_str() {
        "true" | "yes" | "1" => Ok(Some(true)),
        "false" | "no" | "0" => Ok(Some(false)),
        _ => bail!("the `{wanted}` property is neither true nor false; make it a bool"),
    }
}

/// What the `solid` property makes of a cell. Only a newer format than 1 has ledges.
pub fn wall_of(properties: &Properties, is_newer: bool) -> Result<Option<MapCell>> {
    let ledge = is_newer && is_ledge(properties);
    let solid = if ledge {
        Some(false)
    } else {
        switch(properties, "solid")?
    };
    Ok(solid.map(|solid| MapCell {
        solid,
        ledge,
        ..MapCell::default()
    }))
}

/// Whether the `solid` property says `top`.
pub fn is_ledge(properties: &Properties) -> bool {
    properties.iter().any(|(name, value)| {
        let is_top = matches!(value, PropertyValue::StringValue(text) if text.trim().eq_ignore_ascii_case("top"));
        is_top && name.trim().eq_ignore_ascii_case("solid")
    })
}

/// The known word that `word` is, in any case. One that is a single slip from it is an error.
pub fn recognise(what: &str, word: &str, known: &[&'static str]) -> Result<Option<&'static str>> {
    let word = word.trim();
    match spelling::within(1, word, known) {
        Some(meant) if meant.eq_ignore_ascii_case(word) => Ok(Some(meant)),
        Some(meant) if word.len() > 3 => {
            bail!("unknown {what} `{word}`; did you mean `{meant}`? If not, rename it")
        }
        _ => Ok(None),
    }
}

/// Whether the object or its tile has a property that only a sprite could use.
pub fn makes_a_sprite(object: &tiled::Object) -> Result<bool> {
    let tile = object.get_tile().and_then(|tile| tile.get_tile());
    let known = match tile {
        Some(_) => [&SPRITE_KEYS[..], &OWN_PROPERTIES, &NEWER_KEYS].concat(),
        None => vec!["color", "image", "role"],
    };
    let names =
        (tile.iter().flat_map(|tile| tile.properties.keys())).chain(object.properties.keys());
    let mut is_sprite = false;
    for name in names {
        is_sprite |= recognise("property", name, &known)?.is_some();
    }
    Ok(is_sprite)
}

/// The object's properties, over those of its tile.
pub fn known_properties(
    object: &tiled::Object,
    has_kinds: bool,
) -> Result<BTreeMap<&'static str, Data>> {
    let newer: &[&str] = if has_kinds { &NEWER_KEYS } else { &[] };
    let known = [&SPRITE_KEYS[..], &OWN_PROPERTIES, newer].concat();
    let tile = object.get_tile().and_then(|tile| tile.get_tile());
    let inherited = tile.iter().flat_map(|tile| &tile.properties);
    ensure!(
        switch(&object.properties, "solid")? != Some(true),
        "solid objects are not supported as sprites; draw walls with solid tiles, or make it `immovable`"
    );
    let mut properties = BTreeMap::new();
    for (name, value) in inherited.chain(&object.properties) {
        if let Some(key) = recognise("property", name, &known)? {
            properties.insert(key, data_of(key, value));
        }
    }
    Ok(properties)
}

fn data_of(key: &str, value: &PropertyValue) -> Data {
    match value {
        PropertyValue::BoolValue(truth) => Data::Truth(*truth),
        PropertyValue::IntValue(number) => Data::Integer((*number).into()),
        // By way of its digits, so that an error quotes 0.1 and not 0.10000000149.
        PropertyValue::FloatValue(number) => {
            Data::Number(number.to_string().parse().unwrap_or(f64::NAN))
        }
        PropertyValue::ColorValue(color) => Data::Text(format!(
            "#{:02x}{:02x}{:02x}",
            color.red, color.green, color.blue
        )),
        // A new property is a string unless its type is chosen.
        PropertyValue::StringValue(text) | PropertyValue::FileValue(text) => {
            match (text.trim().parse(), text.parse()) {
                (Ok(number), _) if OWN_PROPERTIES.contains(&key) || key == "gravity" => {
                    Data::Number(number)
                }
                (_, Ok(truth)) if key == "immovable" => Data::Truth(truth),
                _ => Data::Text(text.clone()),
            }
        }
        _ => Data::Other("an object, a list or a class"),
    }
}
