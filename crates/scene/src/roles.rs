//! This module translates roles, goals and counters into kinds, rules and texts.
//!
//! Beside a scene's own rules, the generated kinds and the variables `deaths`, `pickups` and `won` are there for
//! those rules to use. A scene that has only roles plays a little differently, as `docs/rules.md` describes.

use anyhow::Result;

use super::groups::ROLES;
use super::map::object_keys::is_object;
use super::value::{Location, Value};
use super::{
    Area, Kind, ONE, Role, Scene, Sprite, TALLIES, Variable, WORLD_MARGIN, document, game,
};

/// This variable is set while the step's death is yet to be counted.
const DIED: &str = "died_in_this_step";
const BANNER_POSITION: [usize; 2] = [224, 208];
const BANNER_SCALE: usize = 8;

/// Gives each player, hazard and pick-up a kind that has its part, and declares the game's variables.
pub fn assign_kinds(scene: &mut Scene, locations: &[Location]) -> Result<()> {
    let is_alone = scene.script.is_only_roles;
    let part_of = |sprite: &Sprite| {
        let role = ROLES.iter().find(|(_, role)| Some(*role) == sprite.role);
        (role.map(|(name, _)| *name)).or(sprite.behaviour.player.map(|_| "player"))
    };
    for (sprite, location) in scene.sprites.iter_mut().zip(locations) {
        let (part, own) = (part_of(sprite), sprite.kind.map(|it| &scene.kinds[it]));
        let name = match own {
            None if is_alone => part.map(|part| format!("{part}__")),
            None => part.map(str::to_owned),
            Some(kind) if is_alone && part_of(&kind.pattern) != part => {
                Some(format!("{}__{}", part.unwrap_or("plain"), kind.name))
            }
            Some(_) => None,
        };
        if let Some(name) = name {
            let label = match is_alone {
                true => own.and_then(|kind| kind.label.clone()),
                false => Some(name.clone()),
            };
            let known = scene.kinds.iter().position(|kind| kind.name == name);
            sprite.kind = Some(known.unwrap_or(scene.kinds.len()));
            if known.is_none() {
                let kind = Kind::new(&name, sprite.clone(), Vec::new());
                scene.kinds.push(Kind { label, ..kind });
            }
        }
        if let Some(kind) = sprite.kind.map(|kind| &scene.kinds[kind])
            && kind.pattern.role != sprite.role
        {
            if is_object(location) {
                sprite.role = kind.pattern.role;
                let (place, name) = (location.file_and_line(), &kind.name);
                scene.warnings.push(format!(
                    "{place}: the property `role` is ignored: all sprites of a kind have one role, so give it to [kind.{name}]."
                ));
                continue;
            }
            return Err(location.error(format!(
                "in a scene with rules, all sprites of a kind have one role; give it to [kind.{}], or make another kind",
                kind.name
            )));
        }
    }
    for name in TALLIES.into_iter().chain(is_alone.then_some(DIED)) {
        if scene.script.variable(name).is_none() {
            scene.script.variables.push(Variable::built_in(name));
        }
    }
    Ok(())
}

/// Generates a document with the `[[rule]]`s and `[[text]]`s that implement the game.
pub fn written_out(scene: &Scene, counters: &[game::Counter]) -> Result<Value> {
    let player = (scene.sprites.iter()).find(|sprite| sprite.behaviour.player.is_some());
    let Some((player, Some(kind))) = player.map(|player| (player, player.kind)) else {
        return document::parse("", "roles");
    };
    let (hero, is_alone) = (&scene.kinds[kind].name, scene.script.is_only_roles);
    let count_death = "'deaths = min(deaths + 1, 999)'";
    let mut toml = String::new();
    let mut may_win = String::new();
    for Kind { name, pattern, .. } in &scene.kinds {
        let statements = match pattern.role {
            Some(Role::Hazard) if is_alone => format!("'{DIED} = 1'"),
            Some(Role::Hazard) => format!("'respawn {hero}', {count_death}"),
            Some(Role::Pickup) => {
                may_win += &format!(" and count({name}) == 0");
                format!("'remove {name}', 'pickups = min(pickups + 1, 999)'")
            }
            None => continue,
        };
        toml += &format!("[[rule]]\nwhen = '{hero} touches {name}'\ndo = [{statements}]\n");
    }

    for counter in counters {
        toml += &format!(
            "[[text]]\nposition = {:?}\ntext = '{{{}:03}}'\nscale = {}\ncolor = '#{:03x}'\n",
            counter.position, counter.shows, counter.scale, counter.color
        );
    }

    if is_alone {
        let pickups = (scene.sprites.iter()).filter(|it| it.role == Some(Role::Pickup));
        may_win = format!(" and not {DIED} and pickups >= {}", pickups.count());
    }
    if let Some(goal) = scene.goal {
        let [across, down] = [0, 1].map(|axis| overlaps(scene, player, hero, goal, axis));
        toml += &format!(
            "[[rule]]\nwhen = 'step'\nfor = '{hero}'\nif = '({across}) and ({down}){may_win}'\n\
             do = ['won = 1', 'paused = 1']\n"
        );
        let ([x, y], scale) = (
            BANNER_POSITION.map(|at| at / scene.scale),
            BANNER_SCALE / scene.scale,
        );
        // The font leaves no row above its capitals, so a blank text gives the banner one.
        let margin = is_alone.then_some((y - scale, "   "));
        for (y, text) in margin.into_iter().chain([(y, "WIN")]) {
            toml += &format!(
                "[[text]]\nposition = [{x}, {y}]\ntext = '{text}'\nif = 'won'\nscale = {scale}\n\
                 color = '#fd2'\nbackground = '#000'\n"
            );
        }
    }
    if is_alone && (scene.kinds.iter()).any(|kind| kind.pattern.role == Some(Role::Hazard)) {
        let [x, y] = [0, 1].map(|axis| start(scene, player, axis));
        toml += &format!(
            "[[rule]]\nwhen = 'step'\nfor = '{hero}'\nif = '{DIED}'\n\
             do = ['{hero}.x = {x}', '{hero}.y = {y}', {count_death}, '{DIED} = 0']\n"
        );
    }
    document::parse(&toml, "roles")
}

/// Returns the player's starting coordinate, as a rule would read it.
fn start(scene: &Scene, player: &Sprite, axis: usize) -> f64 {
    let (margin, wrap_size) = (WORLD_MARGIN as f64, scene.extent.wrap_size as f64);
    (f64::from(player.position[axis]) / f64::from(ONE) + margin) % wrap_size
        - margin
        - player.inset(axis) as f64
}

/// Returns the condition that the player overlaps the goal along `axis`, also across the seam of a world that
/// wraps.
fn overlaps(scene: &Scene, player: &Sprite, hero: &str, goal: Area, axis: usize) -> String {
    let (margin, wrap_size) = (WORLD_MARGIN as isize, scene.extent.wrap_size as isize);
    let (value, inset) = (["x", "y"][axis], player.inset(axis) as isize);
    let span = |shift: isize| {
        let start = goal.position[axis] as isize + shift;
        let first = start + 1 - player.size[axis] as isize;
        let past = start + goal.size[axis] as isize;
        (first < wrap_size - margin && past > -margin).then(|| {
            let (first, past) = (first - inset, past - inset);
            format!("{hero}.{value} >= {first} and {hero}.{value} < {past}")
        })
    };
    let spans: Vec<_> = [0, -wrap_size].into_iter().filter_map(span).collect();
    spans.join(" or ")
}
