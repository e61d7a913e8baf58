//! This module decides whether a scene counts in sixteenths or in 256ths.

use anyhow::Result;

use super::value::Table;
use super::{Aspect, Expr, Function, SIXTEENTH, Scene, Sprite};

/// Returns the scene's smallest number above 0.
pub fn resolution(scene: &Scene, top: Table) -> Result<i32> {
    let is_asked = top.optional("precision", |precision| match precision.whole(256..=256) {
        Ok(_) => Ok(()),
        Err(_) => Err(precision.expected("256, or no `precision` for sixteenths")),
    })?;
    let mut is_fine = is_asked.is_some() || scene.script.functions.iter().any(Function::is_sine);
    let mut note = |number: i32| is_fine |= number % SIXTEENTH != 0;
    scene.for_all_forms(|sprite| numbers_of(sprite).for_each(&mut note));
    for kind in &scene.kinds {
        numbers_of(&kind.pattern).for_each(&mut note);
        kind.variables.iter().for_each(|it| note(it.initial));
    }
    scene
        .script
        .variables
        .iter()
        .for_each(|it| note(it.initial));
    scene
        .script
        .arrays
        .iter()
        .flat_map(|it| &it.initial)
        .for_each(|&it| note(it));
    scene.own_initial_values().for_each(&mut note);
    for aspect in Aspect::ALL
        .into_iter()
        .filter(|&it| scene.script.keeps_style(it))
    {
        scene.for_all_forms(|sprite| note(sprite.style.get(aspect)));
    }
    (scene.named_layers().iter().flat_map(|it| it.start)).for_each(&mut note);
    for term in scene.script.terms() {
        if let Expr::Number(number) = term {
            note(*number);
        }
    }
    Ok(if is_fine { 1 } else { SIXTEENTH })
}

fn numbers_of(sprite: &Sprite) -> impl Iterator<Item = i32> {
    let behaviour = &sprite.behaviour;
    let of_player = behaviour.player.into_iter().flat_map(|it| {
        let single = [
            Some(it.speed),
            Some(it.climb),
            it.jump,
            it.accelerate,
            it.brake,
        ];
        single
            .into_iter()
            .flatten()
            .chain(it.wall_jump.into_iter().flatten())
    });
    let speeds = sprite
        .velocity
        .into_iter()
        .chain([behaviour.gravity])
        .chain(behaviour.chase.map(|it| it.speed));
    (sprite.position.map(u32::cast_signed).into_iter())
        .chain(speeds.map(i32::from))
        .chain(of_player.map(i32::from))
}
