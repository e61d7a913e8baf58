//! Puts a scene together from the parts of its document.

use std::path::Path;

use anyhow::Result;

use super::groups::RESPONSES;
use super::map::{self, Level};
use super::sprites::Cast;
use super::store::Store;
use super::value::{Data, Table, Value};
use super::{BroadPhase, Response, Scene, game, paddles, quantity, swarm};

/// The newest `format` that this version reads.
const FORMAT: usize = 1;
const SETTINGS: [&str; 6] = [
    "format",
    "background",
    "edges",
    "response",
    "collision",
    "broad_phase",
];
const PARTS: [&str; 6] = ["sprite", "swarm", "rule", "map", "goal", "counter"];

pub fn load(document: &Value, folder: &Path, mut store: Store) -> Result<Scene> {
    // A newer format may have keys that we do not know, so it is checked before them.
    check_format(document.open_table()?)?;
    let top = document.table(&[SETTINGS, PARTS].concat())?;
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
    let response = top.optional("response", |word| word.choice(&RESPONSES))?;

    let Level {
        map,
        background: map_background,
        objects,
        goals,
    } = top
        .optional("map", |map| map::read(map, folder, &mut store))?
        .unwrap_or_default();

    let mut cast = Cast::new(map.as_ref(), solid_edges, &mut store);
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

    let mut scene = Scene {
        background: background.or(map_background).unwrap_or(0),
        solid_edges,
        pixel_exact,
        responses: cast
            .groups
            .responses(top.each("rule"), response.unwrap_or(Response::Elastic))?,
        goal: game::goal(&cast, &goals)?,
        sprites: cast.sprites,
        map,
        counters: Vec::new(),
        broad_phase,
        sources: store.into_sources(),
    };
    scene.counters = game::counters(top.each("counter"), scene.is_game())?;
    paddles::give_a_push(&mut scene);
    Ok(scene)
}

/// One of a few words, of which the first is the default.
fn setting<T: Copy>(top: Table, key: &str, choices: &[(&str, T)]) -> Result<T> {
    Ok(top
        .optional(key, |word| word.choice(choices))?
        .unwrap_or(choices[0].1))
}

fn check_format(top: Table) -> Result<()> {
    let Some(format) = top.get("format") else {
        return Ok(());
    };
    match format.number() {
        Ok(number) if number == FORMAT as f64 => Ok(()),
        Ok(number) if number > FORMAT as f64 => Err(format.error(format!(
            "format {format} is newer than this spritegate, which reads format {FORMAT}; upgrade spritegate"
        ))),
        _ => Err(format.expected(format!("the number {FORMAT}"))),
    }
}

/// In TOML, a setting written at the end of a file falls into the last table.
fn check_settings_come_first(top: Table) -> Result<()> {
    for part in PARTS.into_iter().filter(|part| *part != "rule") {
        for value in top
            .each(part)
            .iter()
            .filter(|value| matches!(value.data, Data::Table(_)))
        {
            value.open_table()?.forbid(
                &SETTINGS,
                "this is a setting of the whole scene; move it to the top of the file, above the first table",
            )?;
        }
    }
    Ok(())
}
