//! This module assembles a scene's rules and texts, and the slots and groups that they need.

use anyhow::Result;

use super::kinds::Declared;
use super::rules::Names;
use super::value::{Data, Location, Table, Value};
use super::{
    Carrying, OnWall, Property, Scene, archetypes, game, layering, picture_values, precision,
    roles, slots, styles, texts, variables,
};

/// Returns whether a `[[rule]]` is a scripted one, with `when` and `do`, and not one that sets a response.
pub fn is_scripted(rule: &Value) -> bool {
    let says_when =
        |(key, _): &(String, Value)| ["when", "do", "if", "for"].contains(&key.as_str());
    matches!(&rule.data, Data::Table(keys) if keys.iter().any(says_when))
}

/// Reads the scene's variables, rules and texts. `locations` says where in the files each sprite was written.
pub fn read(
    scene: &mut Scene,
    top: Table,
    declared: &Declared,
    locations: &[Location],
) -> Result<()> {
    variables::read(top, &scene.tile_kinds, &mut scene.script)?;
    picture_values::read(scene, top)?;
    for (kind, keys) in scene.kinds.iter_mut().zip(&declared.values) {
        kind.states_limit = keys.open_table()?.get("limit").is_some();
    }
    let has_rules = top.each("rule").iter().any(is_scripted);

    let mut singletons = Vec::new();
    let has_more = has_rules || !top.each("text").is_empty() || has_scripted_behaviour(scene);
    let counters = game::counters(top.each("counter"), scene.is_game(), scene.extent.view)?;
    if scene.is_game() {
        scene.script.is_only_roles = !has_more && scene.script.is_inert();
        roles::assign_kinds(scene, locations)?;
    }
    add(scene, top, &mut singletons)?;
    scene.script.written_rules = scene.script.rules.last().map_or(0, |last| last.number + 1);
    if scene.is_game() {
        let generated = roles::written_out(scene, &counters)?;
        add(scene, generated.open_table()?, &mut singletons)?;
    }
    texts::share_room(&mut scene.script.texts, scene.extent.view);
    scene.script.note_drives();
    slots::provide(scene, declared, &singletons)?;
    allow_for_properties(scene);
    styles::note_restyling(scene);
    layering::set_floor_apart(scene)?;
    scene.resolution = precision::resolution(scene, top)?;
    let patterns = scene.kinds.iter().map(|kind| &kind.pattern);
    let groups = scene.sprites.iter().chain(patterns).map(|it| it.group);
    scene.as_named = (
        (scene.responses.clone(), scene.rides.clone()),
        groups.collect(),
    );
    settle(scene)
}

/// Gives sprites what they need for the properties that rules use.
fn allow_for_properties(scene: &mut Scene) {
    let mut used = Vec::new();
    for (who, property) in scene.script.properties() {
        if !used.contains(&(who.kind, property)) {
            used.push((who.kind, property));
        }
    }
    for (named, property) in used {
        let counts: Vec<_> = (0..scene.kinds.len())
            .map(|it| scene.share_slots(named, it))
            .collect();
        let sprites = scene
            .sprites
            .iter_mut()
            .chain(scene.kinds.iter_mut().map(|it| &mut it.pattern));
        for sprite in sprites.filter(|it| it.kind.is_some_and(|kind| counts[kind])) {
            let behaviour = &mut sprite.behaviour;
            match (property, &mut behaviour.outline) {
                (Property::Frame, _) => behaviour.has_frames = true,
                (Property::Gravity, _) => {
                    behaviour.has_own_gravity = true;
                    (behaviour.player.iter_mut())
                        .for_each(|it| it.is_steered_by_program = it.steers[1]);
                }
                (Property::Flip { axis, .. }, Some(outline)) => {
                    let opposite = |inset: usize| outline.size[axis] - sprite.size[axis] - inset;
                    match sprite.flip[axis] {
                        true => outline.inset[axis] = opposite(outline.flipped_inset[axis]),
                        false => outline.flipped_inset[axis] = opposite(outline.inset[axis]),
                    }
                }
                _ => {}
            }
        }
    }
}

fn has_scripted_behaviour(scene: &Scene) -> bool {
    let has_carriers = archetypes::has_stoppers(scene) || !scene.rides.is_empty();
    let follows = scene.level().camera.follow.is_some() && scene.extent.scrolls();
    has_carriers
        || follows
        || scene.has_slopes()
        || scene.levels.len() > 1
        || scene
            .forms()
            .any(|sprite| sprite.behaviour.needs_rule_unit())
}

/// Decides whether the scene needs the rule unit, and sorts the sprites that can appear into archetypes. It
/// starts from the groups as the file names them, so it can be run again when a host is added.
pub fn settle(scene: &mut Scene) -> Result<()> {
    let groups;
    ((scene.responses, scene.rides), groups) = scene.as_named.clone();
    let patterns = scene.kinds.iter_mut().map(|kind| &mut kind.pattern);
    for (sprite, group) in scene.sprites.iter_mut().chain(patterns).zip(groups) {
        sprite.group = group;
    }
    scene.is_scripted = !scene.script.is_inert() || has_scripted_behaviour(scene);

    // Sprites that do not bounce probe ahead, so that a rule about a wall does not flicker while a sprite
    // pushes against the wall by fractions of a pixel.
    if scene.is_scripted && !scene.script.is_only_roles {
        let patterns = scene.kinds.iter_mut().map(|kind| &mut kind.pattern);
        for sprite in scene.sprites.iter_mut().chain(patterns) {
            sprite.behaviour.probes_ahead = sprite
                .behaviour
                .on_wall
                .map(|on_wall| on_wall != OnWall::Bounce);
        }
    }
    archetypes::regroup(scene)?;
    scene.carrying = Carrying::of(scene);
    scene.has_crossings = scene.may_cross();
    // The rule unit's memory is where sprites keep values of their own.
    let keeps_values = scene.own_initial_values().next().is_some();
    scene.has_program = scene.is_scripted
        || scene.carrying.stacks
        || scene.may_squeeze()
        || keeps_values
        || scene.has_picture_values();
    styles::check_spans(scene)
}

fn add(scene: &mut Scene, top: Table, singletons: &mut Vec<(usize, Location)>) -> Result<()> {
    let view = scene.extent.view;
    let mut names = Names::new(scene, top)?;
    names.read_functions()?;
    for rule in top.each("rule").iter().filter(|rule| is_scripted(rule)) {
        rule.open_table()?.forbid(
            &["between", "response"],
            "a rule has either `between` and `response`, or `when` and `do`; make it two rules",
        )?;
        names.read_rule(rule)?;
    }
    texts::read(top.each("text"), view, &mut names)?;
    singletons.extend(names.singletons);
    Ok(())
}
