//! Works out which sprites can ever share a scanline.

use super::reach::Reach;
use cartridge::{LineLimits, VideoMode};
use scene::{Scene, Sprite};

/// Returns whether a pipelined blitter, which overlaps its work on consecutive rows, would fit more sprites
/// on some scanline.
pub fn need_pipelining(scene: &Scene) -> bool {
    let unpipelined = LineLimits::of(VideoMode::VGA, false);
    let is_long = |form: &Sprite| form.drawn_size()[0] > LineLimits::SHORT_ROW;
    scene.forms().any(is_long) && !unpipelined.fit(&fullest_line(scene, unpipelined))
}

/// Returns whether every scanline can be painted before horizontal blanking. That must hold even if the images go
/// in SPRAM that runs at half speed.
pub fn are_uncrowded(scene: &Scene) -> bool {
    let limits = LineLimits::before_blanking_at_half_speed(VideoMode::VGA);
    limits.fit(&fullest_line(scene, limits))
}

/// Returns the widths of the sprites that can be on the scanline that may take longest to draw.
pub fn fullest_line(scene: &Scene, limits: LineLimits) -> Vec<usize> {
    let (reach, extent) = (Reach::of(scene), scene.extent);
    let (mut anywhere, mut lines) = (Vec::new(), vec![Vec::new(); extent.world[1]]);
    for sprite in &scene.sprites {
        let [width, height] = [0, 1].map(|axis| {
            let sizes = scene.forms_of(sprite).map(|form| form.drawn_size()[axis]);
            sizes.fold(0, usize::max)
        });
        if reach.can_move(sprite, 1) {
            anywhere.push(width);
            continue;
        }
        let top = sprite.pixel(1) + extent.wrap_size - sprite.inset(1);
        for y in top..top + height {
            (lines.get_mut(y % extent.wrap_size).into_iter()).for_each(|line| line.push(width));
        }
    }
    let is_crowded = |widths: &Vec<usize>| anywhere.len() + widths.len() > LineLimits::SPRITES;
    let fullest =
        (lines.into_iter()).max_by_key(|widths| (is_crowded(widths), limits.cost_of_all(widths)));
    [anywhere, fullest.unwrap_or_default()].concat()
}
