//! Tells a bench how a scene's sprites are drawn: how wide each can be, and in which order they are painted.

use crate::proof::Proof;
use cartridge::{Cartridge, OverlaySource, RowWidth, SpriteConfig, SpritePool};
use hw::render::ScanlineSearch;

fn depth_of(pool: &SpritePool, group: usize) -> usize {
    pool.depths.get(group).copied().unwrap_or(0)
}

/// Returns whether any sprite has a size. If none has, the renderer's tables are left out.
pub fn draws(pool: &SpritePool) -> bool {
    pool.largest_side() > 0
}

/// Returns whether no rule can give a sprite another depth.
fn depths_are_fixed(pool: &SpritePool) -> bool {
    let is_fixed = |sprite: &SpriteConfig| {
        let own = depth_of(pool, sprite.attrs.group.index());
        sprite
            .forms()
            .all(|form| depth_of(pool, form.group.index()) == own)
    };
    pool.sprites.iter().all(is_fixed)
}

pub fn describe(proof: Proof, config: &Cartridge) -> Proof {
    let (pool, assets) = (config.pool.as_drawn(), &config.assets);
    let limits = assets.line_limits(config.mode);
    let testers = ScanlineSearch::testers(pool.count() * pool.depth_count(), limits);
    let depths: Vec<_> = pool
        .sprites
        .iter()
        .map(|it| depth_of(&pool, it.attrs.group.index()))
        .collect();
    let widths: Vec<_> = pool
        .sprites
        .iter()
        .map(|it| RowWidth::Plain(it.widest()))
        .collect();
    let can_be_crowded = pool.can_be_resized() || pool.turns() || !limits.fit(&widths);

    // These sum something over the sprites of lower rank.
    let padded = pool.count().next_multiple_of(testers);
    let below = |each: &dyn Fn(usize) -> usize| {
        let ranks = (0..pool.depth_count())
            .flat_map(|depth| (0..padded).map(move |sprite| (depth, sprite)));
        let mut sums = vec![0];
        for (depth, sprite) in ranks {
            sums.push(
                sums[sums.len() - 1]
                    + if depths.get(sprite) == Some(&depth) {
                        each(sprite)
                    } else {
                        0
                    },
            );
        }
        sums
    };
    let unless_hosted = |values: Vec<usize>| values.into_iter().filter(|_| !config.has_host);
    proof
        .with("TESTERS", testers)
        .with("DRAWS", draws(&pool).into())
        .with("DEPTHS", pool.depth_count())
        .with("CHANGING_DEPTHS", (!depths_are_fixed(&pool)).into())
        .with("WIDEST", pool.largest_side())
        .with("TURNS", pool.turns().into())
        .with(
            "BLENDS",
            assets.effects.slots(OverlaySource::Sprites).count(),
        )
        .with("CROWDS", can_be_crowded.into())
        .with_table(
            "widest_of",
            unless_hosted(pool.sprites.iter().map(SpriteConfig::widest).collect()),
        )
        .with_table(
            "sprites_below",
            below(&|_| 1).into_iter().filter(|_| pool.depth_count() > 1),
        )
        .with_table(
            "clocks_below",
            below(&|sprite| limits.cost(widths[sprite]))
                .into_iter()
                .filter(|_| !can_be_crowded),
        )
        .with_table(
            "most_clocks_of",
            (widths.iter().map(|&it| limits.cost(it))).filter(|_| !can_be_crowded),
        )
        .with_table("depth_of_group", pool.depths.iter().copied())
        .with_table("fixed_depth_of", depths)
}
