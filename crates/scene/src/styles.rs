//! This module reads the `angle`, `zoom` and `opacity` of sprites, and notes what the rules do to them.

use anyhow::{Result, ensure};

use super::value::Table;
use super::{
    Action, Aspect, Known, MAX_COLLIDING_SPAN, MAX_COLLIDING_SPAN_OF_HOST, Place, Property, Scene,
    Style, TOP_SPEED, quantity,
};

pub fn read(sprite: Table) -> Result<Style> {
    let mut style = Style::default();
    for (aspect, value) in Aspect::ALL.into_iter().zip(&mut style.0) {
        let written = sprite.optional(aspect.name(), |it| quantity::limited(it, aspect.limit()))?;
        *value = written.unwrap_or(*value);
    }
    Ok(style)
}

/// Fills in each sprite's `restyling`.
pub fn note_restyling(scene: &mut Scene) {
    let known = Known {
        top_speed: TOP_SPEED,
        locals: &[],
        functions: &scene.script.functions,
    };
    let stores = scene.script.actions().filter_map(|action| match action {
        Action::Set(Place::Of(who, Property::Style(aspect)), value) => {
            Some((who.kind, *aspect, known.bounds(value)))
        }
        _ => None,
    });
    let mut of_kinds = vec![super::Restyling::default(); scene.kinds.len()];
    for (named, aspect, bounds) in stores {
        let [least, most] = bounds.map(|it| it as i32);
        for kind in (0..scene.kinds.len()).filter(|&kind| scene.share_slots(named, kind)) {
            let restyling = &mut of_kinds[kind];
            match aspect {
                Aspect::Angle => restyling.turns = true,
                Aspect::Opacity => restyling.fades = true,
                Aspect::Zoom => {
                    let known = restyling.zooms.get_or_insert([least, most]);
                    *known = [known[0].min(least), known[1].max(most)];
                }
            }
        }
    }
    let patterns = scene.kinds.iter_mut().map(|kind| &mut kind.pattern);
    for sprite in scene.sprites.iter_mut().chain(patterns) {
        sprite.restyling = sprite.kind.map(|kind| of_kinds[kind]).unwrap_or_default();
    }
}

/// Checks that the pixel test can hold every sprite that collides as it is drawn.
pub fn check_spans(scene: &Scene) -> Result<()> {
    let limit = scene
        .host
        .map_or(MAX_COLLIDING_SPAN, |_| MAX_COLLIDING_SPAN_OF_HOST);
    // A host can put any sprite in a group that collides.
    let is_tested = |it: &&super::Sprite| {
        scene.collides_as_drawn(it) || (scene.host.is_some() && scene.pixel_exact)
    };
    for sprite in scene.forms().filter(|it| it.may_turn()).filter(is_tested) {
        let span = sprite.span_bounds(0)[1].max(sprite.span_bounds(1)[1]);
        let name = sprite.kind.map_or("a sprite".to_owned(), |kind| {
            format!("a `{}`", scene.kinds[kind].name)
        });
        ensure!(
            span <= limit,
            "turned and zoomed, {name} may be {span} pixels across, and with collision = \"pixel\" the limit is {limit}; \
             lower its `zoom`, keep what rules set that to small with `min`, or give it a `hitbox`"
        );
    }
    Ok(())
}
