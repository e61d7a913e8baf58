//! This module works out how many sprites of each kind can be alive, and adds empty slots to spawn them into.

use anyhow::Result;

use super::kinds::Declared;
use super::value::Location;
use super::{Action, Level, MAX_SPRITES, Scene, Sprite};

const DEFAULT_SPAWN_LIMIT: usize = 8;

/// Fills in each kind's `limit` and `may_become`, and adds the slots.
pub fn provide(
    scene: &mut Scene,
    declared: &Declared,
    singletons: &[(usize, Location)],
) -> Result<()> {
    let kinds = 0..scene.kinds.len();
    for kind in kinds.clone() {
        scene.kinds[kind].may_become = reachable(scene, kind);
    }
    let is_spawned: Vec<_> = kinds.clone().map(|kind| scene.is_spawned(kind)).collect();

    let (mut own, mut given) = (Vec::new(), Vec::new());
    for kind in kinds.clone() {
        let placed_in = |level: &Level| {
            let slots = scene.sprites.iter().zip(&level.starts);
            slots
                .filter(|(sprite, start)| sprite.kind == Some(kind) && start.is_some())
                .count()
        };
        let placed = scene.levels.iter().map(placed_in).fold(0, usize::max);
        let keys = declared
            .values
            .get(kind)
            .map(|keys| keys.open_table())
            .transpose()?;
        let limit = keys.map(|keys| {
            keys.optional("limit", |limit| match limit.whole(1..=MAX_SPRITES)? {
                most if most >= placed => Ok(most),
                most => Err(limit.error(format!(
                    "the scene places {placed} of these, which is more than {most}; raise the limit"
                ))),
            })
        });
        let limit = limit.transpose()?.flatten();
        own.push(limit.unwrap_or(placed.max(DEFAULT_SPAWN_LIMIT * usize::from(is_spawned[kind]))));
        given.push(limit);
    }
    for kind in kinds.clone() {
        let sources = kinds
            .clone()
            .filter(|&from| scene.kinds[from].may_be(from, kind));
        scene.kinds[kind].limit = given[kind].unwrap_or(sources.map(|from| own[from]).sum());
    }

    for (kind, location) in singletons {
        let (name, limit) = (&scene.kinds[*kind].name, scene.kinds[*kind].limit);
        if limit > 1 {
            return Err(location.error(format!(
                "there can be {limit} of `{name}`, and this does not say which one; add for = \"{name}\" to the rule, \
                 write `other` for the one that was hit, or give the kind limit = 1"
            )));
        }
    }

    for kind in kinds.filter(|&kind| is_spawned[kind]) {
        // A sprite keeps its slot when it becomes another kind, so those kinds' limits count too.
        let successors = scene.kinds[kind]
            .may_become
            .iter()
            .filter(|&&successor| successor != kind);
        let slots = scene.kinds[kind].limit
            + successors
                .map(|&successor| scene.kinds[successor].limit)
                .sum::<usize>();
        let total = scene.sprites.len() + slots;
        if total > MAX_SPRITES {
            let problem = format!(
                "with {slots} slots for spawning `{}`, the scene has {total} sprites, and the limit is {MAX_SPRITES}; lower the `limit` of some kinds",
                scene.kinds[kind].name
            );
            return Err(declared
                .values
                .get(kind)
                .map_or(anyhow::anyhow!(problem.clone()), |keys| keys.error(problem)));
        }
        let spare = Sprite {
            absent: true,
            ..scene.kinds[kind].pattern.clone()
        };
        scene.sprites.resize(total, spare);
    }

    for (kind, location) in singletons {
        if !scene
            .sprites
            .iter()
            .any(|sprite| scene.may_be(sprite, *kind))
        {
            return Err(location.error(format!(
                "there is never a `{}`; place one, or let a rule spawn it",
                scene.kinds[*kind].name
            )));
        }
    }
    Ok(())
}

/// Returns the kinds that a sprite of `kind` can be turned into, by any number of `becomes` actions.
fn reachable(scene: &Scene, kind: usize) -> Vec<usize> {
    let changes: Vec<_> = scene
        .script
        .actions()
        .filter(|it| matches!(it, Action::Becomes(..)))
        .collect();
    let mut found = Vec::new();
    loop {
        let step = changes.iter().find_map(|action| match **action {
            Action::Becomes(_, from, to)
                if (from == kind || found.contains(&from)) && !found.contains(&to) =>
            {
                Some(to)
            }
            _ => None,
        });
        match step {
            Some(next) => found.push(next),
            None => return found,
        }
    }
}
