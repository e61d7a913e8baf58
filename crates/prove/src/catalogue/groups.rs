//! Tells a bench what the scene says of each group of sprites: its hit box, and what it passes through.

use crate::proof::Proof;
use cartridge::{ImageBounds, SpritePool};

pub fn describe(proof: Proof, pool: &SpritePool) -> Proof {
    let behaviour = &pool.behaviour;
    let of_each =
        |part: fn(&ImageBounds) -> usize| behaviour.iter().map(move |it| part(&it.image_bounds));
    let all_params = || behaviour.iter().flat_map(|it| it.params);
    proof
        .with_table("has_hit_box", of_each(|it| it.enabled.into()))
        .with_table(
            "stays_on_screen",
            (0..behaviour.len()).map(|group| pool.fixed_groups.get_bit(group).into()),
        )
        .with_table("hit_box_x", of_each(|it| it.inset_x.index()))
        .with_table(
            "mirrored_hit_box_x",
            of_each(|it| it.flipped_inset_x.index()),
        )
        .with_table(
            "flipped_hit_box_y",
            of_each(|it| it.flipped_inset_y.index()),
        )
        .with_table("hit_box_y", of_each(|it| it.inset_y.index()))
        .with_table("image_width", of_each(|it| it.width.index()))
        .with_table("image_height", of_each(|it| it.height.index()))
        .with_table("image_fill", of_each(|it| it.fill.index()))
        .with_table("passes_edge", all_params().map(|it| it.passes_edge.into()))
        .with_table(
            "passes_walls",
            all_params().map(|it| it.passes_walls.into()),
        )
}
