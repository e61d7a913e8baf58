//! This module assembles a scene from the parts of its document.

use std::path::Path;

use anyhow::Result;

use super::groups::RESPONSES;
use super::kinds::Declared;
use super::levels::{self, Draft};
use super::map::LoadContext;
use super::migration::Migration;
use super::scatter::FreeSpace;
use super::slot_allocation::SlotAllocator;
use super::sprites::{LevelSprites, Setting};
use super::store::Store;
use super::value::{Data, Table, Value};
use super::{
    Area, BroadPhase, Extent, Level, Response, SIXTEENTH, Scene, Script, buttons, colors, game,
    promises, quantity, scripting, sounds, stacking, swarm,
};
use crate::keys::top::{PARTS, SCENE, SETTINGS};

// The first word of each of these settings is its default.
pub const EDGES: [(&str, bool); 2] = [("solid", true), ("wrap", false)];
pub const COLLISIONS: [(&str, bool); 2] = [("box", false), ("pixel", true)];
pub const BROAD_PHASES: [(&str, Option<BroadPhase>); 3] = [
    ("auto", None),
    ("all-pairs", Some(BroadPhase::AllPairs)),
    ("grid", Some(BroadPhase::Grid)),
];

pub fn load(document: &Value, folder: &Path, mut store: Store) -> Result<Scene> {
    // A newer format may have keys that we do not know, so the format is checked before the keys.
    let migration = Migration::of(document.open_table()?)?;
    store.migration = migration;
    let top = document.table(&SCENE.concat())?;
    check_settings_come_first(top)?;
    top.optional("background", quantity::color)?;
    let solid_edges = setting(top, "edges", &EDGES)?;
    let pixel_exact = setting(top, "collision", &COLLISIONS)?;
    let broad_phase = setting(top, "broad_phase", &BROAD_PHASES)?;
    let response = top.optional("response", |word| word.choice(&RESPONSES))?;
    let scale = top.optional("scale", |scale| match scale.whole(1..=4) {
        Ok(scale @ (1 | 2 | 4)) => Ok(scale),
        _ => Err(scale.expected("1, 2 or 4")),
    })?;
    let scale = scale.unwrap_or(1);
    let declared = Declared::read(top)?;

    let mut context = LoadContext::new(folder, &declared, &mut store);
    let mut drafts = levels::read(top, &mut context)?;
    let (tile_pool, legends) = (context.tile_pool, context.legends);
    let extent_of = |drafts: &[Draft]| {
        let maps = drafts.iter().flat_map(|draft| &draft.loaded.map);
        Extent::new(
            scale,
            maps.filter(|map| migration.world_holds(map)),
            solid_edges,
        )
    };
    let extent = extent_of(&drafts);
    let mut levels = Vec::new();
    for draft in &drafts {
        let world = extent_of(std::slice::from_ref(draft)).world;
        levels.push(draft.level(Extent { world, ..extent }, &declared.names)?);
    }

    let maps = || levels.iter().flat_map(|level| &level.map);
    let mut cells =
        (maps().flat_map(|map| &map.cells)).chain(tile_pool.kinds.iter().map(|it| &it.cell));
    let has_walls = cells.any(|cell| cell.solid);
    let setting = Setting {
        extent,
        solid_edges,
        map: None,
        wall_size: maps().next().filter(|_| has_walls).map(|map| map.tile_size),
        kinds: &declared,
        folder,
    };
    let mut level_sprites = LevelSprites::new(setting, &mut store);
    // Sheets are cut before the rules can be read, since those name the sprites.
    let mut scripts = ["rule", "function", "text"]
        .into_iter()
        .filter_map(|key| top.get(key));
    level_sprites.looks.keeps_all_frames = scripts.any(|it| it.mentions(".frame"));
    let kinds = level_sprites.read_kinds()?;
    let (allocator, goal) = place_sprites(&mut level_sprites, top, &mut drafts, &levels)?;

    let betweens = (top.each("rule").iter()).filter(|rule| !scripting::is_scripted(rule));
    let ((responses, rides), ruled_pairs) = level_sprites
        .groups
        .relations(betweens, response.unwrap_or(Some(Response::Elastic)))?;
    for (number, level) in levels.iter_mut().enumerate() {
        level.starts = allocator.starts(number);
        level.names = allocator.names(number);
    }
    let (sprites, locations) = allocator.finish();
    let mut scene = Scene {
        scale,
        extent,
        levels,
        current: 0,
        skipped_levels: 0,
        resolution: SIXTEENTH,
        kinds,
        rides,
        ruled_pairs,
        as_named: Default::default(),
        host: None,
        script: Script::default(),
        promises: Vec::new(),
        is_scripted: false,
        has_program: false,
        has_crossings: false,
        carrying: Default::default(),
        sounds: sounds::read(top, folder, &mut store)?,
        key_aliases: buttons::read(top)?,
        solid_edges,
        pixel_exact,
        responses,
        goal,
        placed: sprites.len(),
        sprites,
        clips: tile_pool.clips,
        tile_kinds: tile_pool.kinds,
        warnings: store.warnings,
        is_extended: true,
        broad_phase,
        sources: store.sources,
        legends: legends.into(),
    };
    scripting::read(&mut scene, top, &declared, &locations)?;
    scene.is_extended = migration.is_extended(&scene);
    for kind in scene.changeable_tiles() {
        scene.warnings.extend(tile_pool.caveats.get(&kind).cloned());
    }
    stacking::settle(&mut scene).map_err(|error| top.location.error(error))?;
    colors::reduce(&mut scene);
    scene.promises = promises::read(&scene, top)?;
    Ok(scene)
}

/// Reads the sprites of all levels and allocates their slots. Also returns the goal, if there is one.
fn place_sprites<'a>(
    level_sprites: &mut LevelSprites<'a>,
    top: Table,
    drafts: &mut [Draft],
    levels: &'a [Level],
) -> Result<(SlotAllocator, Option<Area>)> {
    let (mut allocator, mut goal, folder) =
        (SlotAllocator::default(), None, level_sprites.setting.folder);
    for (draft, level) in drafts.iter_mut().zip(levels) {
        (level_sprites.setting.extent, level_sprites.setting.map) =
            (level.extent, level.map.as_ref());
        for sprite in draft.each("sprite") {
            level_sprites.add(sprite, None, folder)?;
        }
        for object in std::mem::take(&mut draft.loaded.objects) {
            level_sprites.add(&object.keys, object.drawing, &object.folder)?;
        }
        let mut free_space = None;
        for swarm in draft.each("swarm") {
            let free_space = free_space
                .get_or_insert_with(|| FreeSpace::new(level.map.as_ref(), level.extent.wrap_size));
            swarm::add(level_sprites, swarm, free_space, folder)?;
        }
        let goals: Vec<&Value> = top.each("goal").iter().chain(&draft.loaded.goals).collect();
        if let (Some(goal), 2..) = (goals.first(), levels.len()) {
            return Err(goal.error(
                "a goal ends a game of one level; use a rule such as when = \"hero hits door\", do = \"goto 2\"",
            ));
        }
        goal = game::goal(level_sprites, &goals)?;
        allocator.add_level(
            std::mem::take(&mut level_sprites.sprites),
            std::mem::take(&mut level_sprites.locations),
        );
        level_sprites.make_room(allocator.len(), draft.location())?;
    }
    Ok((allocator, goal))
}

/// Reads a setting that takes one of a few words. The first choice is the default.
fn setting<T: Copy>(top: Table, key: &str, choices: &[(&str, T)]) -> Result<T> {
    Ok(top
        .optional(key, |word| word.choice(choices))?
        .unwrap_or(choices[0].1))
}

/// Reports a scene-wide setting that is written below a table, where TOML makes it a key of that table.
fn check_settings_come_first(top: Table) -> Result<()> {
    let mut tables: Vec<(&Value, bool)> = Vec::new();
    for part in PARTS
        .iter()
        .map(AsRef::as_ref)
        .filter(|part| *part != "rule")
    {
        tables.extend(
            top.each(part)
                .iter()
                .map(|value| (value, part == "counter")),
        );
    }
    for part in ["kind", "sound", "function"] {
        tables.extend(top.named(part)?.iter().map(|(_, value)| (value, false)));
    }
    for (value, has_own_scale) in tables {
        if let Data::Table(_) = value.data {
            let reason = "this is a setting of the whole scene; move it to the top of the file, above the first table";
            let (table, others) = (
                value.open_table()?,
                ["scale", "camera", "constants", "levels"],
            );
            table.forbid(SETTINGS, reason)?;
            table.forbid(&others[usize::from(has_own_scale)..], reason)?;
        }
    }
    Ok(())
}
