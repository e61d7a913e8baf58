//! Puts a scene together from the parts of its document.

use std::path::Path;

use anyhow::Result;

use super::groups::{RESPONSES, responses_or_ignore};
use super::kinds::Declared;
use super::map::{self, Level};
use super::sprites::{Cast, Setting};
use super::store::Store;
use super::value::{Data, Table, Value};
use super::{
    BroadPhase, Extent, Response, Scene, Script, buttons, camera, game, paddles, quantity,
    scripting, sounds, swarm,
};

/// The newest `format` that this version reads.
const FORMAT: usize = 2;
const SETTINGS: [&str; 6] = [
    "format",
    "background",
    "edges",
    "response",
    "collision",
    "broad_phase",
];
const PARTS: [&str; 6] = ["sprite", "swarm", "rule", "map", "goal", "counter"];
const NEWER_KEYS: [&str; 7] = [
    "scale",
    "camera",
    "variables",
    "kind",
    "text",
    "sound",
    "buttons",
];

pub fn load(document: &Value, folder: &Path, mut store: Store) -> Result<Scene> {
    // A newer format may have keys that we do not know, so it is checked before them.
    let format = format_of(document.open_table()?)?;
    let top = document.table_of(format, &[SETTINGS, PARTS].concat(), &NEWER_KEYS)?;
    check_settings_come_first(top)?;
    let background = top.optional("background", quantity::color)?;
    let solid_edges = setting(top, "edges", &[("solid", true), ("wrap", false)])?;
    let pixel_exact = setting(top, "collision", &[("box", false), ("pixel", true)])?;
    let broad_phase = setting(
        top,
        "broad_phase",
        &[
            ("auto", None),
            ("all-pairs", Some(BroadPhase::AllPairs)),
            ("grid", Some(BroadPhase::Grid)),
        ],
    )?;
    let response = top.optional("response", |word| match format {
        1 => word.choice(&RESPONSES).map(Some),
        _ => word.choice(&responses_or_ignore()),
    })?;
    let scale = top.optional("scale", |scale| match scale.whole(1..=4) {
        Ok(scale @ (1 | 2 | 4)) => Ok(scale),
        _ => Err(scale.expected("1, 2 or 4")),
    })?;
    let scale = scale.unwrap_or(1);
    let declared = Declared::read(top)?;
    let known = (format > 1).then_some(&declared);

    let Level {
        map,
        background: map_background,
        objects,
        goals,
    } = top
        .optional("map", |map| map::read(map, folder, known, &mut store))?
        .unwrap_or_default();

    let extent = Extent::new(scale, map.as_ref().filter(|_| format > 1), solid_edges);
    let camera = top.optional("camera", |keys| camera::read(keys, &declared.names, extent))?;
    let setting = Setting {
        format,
        extent,
        solid_edges,
        map: map.as_ref(),
        kinds: &declared,
        folder,
    };
    let mut cast = Cast::new(setting, &mut store);
    let kinds = cast.read_kinds()?;
    for sprite in top.each("sprite") {
        cast.add(sprite, None, folder)?;
    }
    for object in objects {
        cast.add(&object.keys, object.drawing, &object.folder)?;
    }
    for swarm in top.each("swarm") {
        swarm::add(&mut cast, swarm, folder)?;
    }
    let goals: Vec<&Value> = top.each("goal").iter().chain(&goals).collect();

    let betweens =
        (top.each("rule").iter()).filter(|rule| format == 1 || !scripting::is_scripted(rule));
    let (responses, rides) = cast
        .groups
        .relations(betweens, response.unwrap_or(Some(Response::Elastic)))?;
    let goal = game::goal(&cast, &goals)?;
    let Cast {
        sprites, places, ..
    } = cast;
    let mut scene = Scene {
        format,
        scale,
        extent,
        camera: camera.unwrap_or_default(),
        kinds,
        rides,
        script: Script::default(),
        is_scripted: false,
        sounds: sounds::read(top)?,
        stand_ins: buttons::read(top)?,
        background: background.or(map_background).unwrap_or(0),
        solid_edges,
        pixel_exact,
        responses,
        goal,
        sprites,
        map,
        counters: Vec::new(),
        broad_phase,
        sources: store.into_sources(),
    };
    scene.counters = game::counters(top.each("counter"), scene.is_game(), extent.view)?;
    match format {
        1 => paddles::give_a_push(&mut scene),
        _ => scripting::read(&mut scene, top, &declared, &places)?,
    }
    Ok(scene)
}

/// One of a few words, of which the first is the default.
fn setting<T: Copy>(top: Table, key: &str, choices: &[(&str, T)]) -> Result<T> {
    Ok(top
        .optional(key, |word| word.choice(choices))?
        .unwrap_or(choices[0].1))
}

fn format_of(top: Table) -> Result<usize> {
    let Some(format) = top.get("format") else {
        return Ok(1);
    };
    match format.number() {
        Ok(number @ (1.0 | 2.0)) => Ok(number as usize),
        Ok(number) if number > FORMAT as f64 => Err(format.error(format!(
            "format {format} is newer than this spritegate, which reads up to format {FORMAT}; upgrade spritegate"
        ))),
        _ => Err(format.expected("the number 1 or 2")),
    }
}

/// In TOML, a setting written at the end of a file falls into the last table.
fn check_settings_come_first(top: Table) -> Result<()> {
    let mut tables: Vec<(&Value, bool)> = Vec::new();
    for part in PARTS.into_iter().filter(|part| *part != "rule") {
        tables.extend(
            top.each(part)
                .iter()
                .map(|value| (value, part == "counter")),
        );
    }
    for part in ["kind", "sound"] {
        tables.extend(top.named(part)?.iter().map(|(_, value)| (value, false)));
    }
    for (value, has_own_scale) in tables {
        if let Data::Table(_) = value.data {
            let scale: &[&str] = if has_own_scale { &[] } else { &["scale"] };
            value.open_table()?.forbid(&[&SETTINGS[..], scale, &["camera"]].concat(),
        "this is a setting of the whole scene; move it to the top of the file, above the first table")?;
        }
    }
    Ok(())
}
