//! Works out which sprites can ever share a scanline.

use super::reach::Reach;
use cartridge::{LineLimits, RowWidth, VideoMode};
use scene::{Scene, Sprite};

/// Returns whether a pipelined blitter, which overlaps its work on consecutive rows, would fit more sprites
/// on some scanline.
pub fn need_pipelining(scene: &Scene) -> bool {
    let unpipelined = LineLimits::of(VideoMode::VGA, false);
    let is_long = |form: &Sprite| form.drawn_size()[0] > LineLimits::SHORT_ROW;
    scene.forms().any(is_long) && !unpipelined.fit(&fullest_line(scene, unpipelined))
}

/// Returns whether every scanline can be painted before horizontal blanking. That must hold even if the images go
/// in SPRAM that runs at half speed, which they never do if sprites turn.
pub fn are_uncrowded(scene: &Scene) -> bool {
    let limits = match scene.largest_span() {
        Some(_) => LineLimits::before_blanking(VideoMode::VGA),
        None => LineLimits::before_blanking_at_half_speed(VideoMode::VGA),
    };
    limits.fit(&fullest_line(scene, limits))
}

/// Returns the widest row that a sprite can have.
fn widest_row(sprite: &Sprite) -> RowWidth {
    match sprite.may_turn() {
        true => RowWidth::Turned(sprite.span_bounds(0)[1]),
        false => RowWidth::Plain(sprite.drawn_size()[0]),
    }
}

/// Returns how many lines above its upright image, and as many below it, a sprite can be drawn on.
fn overhang(sprite: &Sprite) -> usize {
    let span = usize::from(sprite.may_turn()) * sprite.span_bounds(1)[1];
    span.saturating_sub(sprite.drawn_size()[1]).div_ceil(2)
}

/// Returns the widths of the sprites that can be on the scanline that may take longest to draw.
pub fn fullest_line(scene: &Scene, limits: LineLimits) -> Vec<RowWidth> {
    let (reach, extent) = (Reach::of(scene), scene.extent);
    let (mut anywhere, mut lines) = (Vec::new(), vec![Vec::new(); extent.world[1]]);
    for sprite in &scene.sprites {
        let forms = || scene.forms_of(sprite);
        let width = forms().map(widest_row).fold(RowWidth::Plain(0), Ord::max);
        if reach.can_move(sprite, 1) {
            anywhere.push(width);
            continue;
        }
        let height = forms().map(|form| form.drawn_size()[1]).fold(0, usize::max);
        let overhang = forms().map(overhang).fold(0, usize::max);
        let top = sprite.pixel(1) + extent.wrap_size - sprite.inset(1);
        for y in top - overhang..top + height + overhang {
            (lines.get_mut(y % extent.wrap_size).into_iter()).for_each(|line| line.push(width));
        }
    }
    let is_crowded = |widths: &Vec<_>| anywhere.len() + widths.len() > LineLimits::SPRITES;
    let fullest =
        (lines.into_iter()).max_by_key(|widths| (is_crowded(widths), limits.cost_of_all(widths)));
    [anywhere, fullest.unwrap_or_default()].concat()
}
