//! Which sprites can ever share a line of the picture.

use super::reach::Reach;
use crate::hw::render::LineLimits;
use crate::scene::Scene;

/// The widths of those that can be on the line that may take the longest to paint.
pub fn fullest_line(scene: &Scene) -> Vec<usize> {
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
        let top = sprite.pixel(1) + extent.arena - sprite.inset(1);
        for y in top..top + height {
            (lines.get_mut(y % extent.arena).into_iter()).for_each(|line| line.push(width));
        }
    }
    let clocks = |widths: &Vec<usize>| widths.iter().copied().map(LineLimits::cost).sum::<usize>();
    let is_crowded = |widths: &Vec<usize>| anywhere.len() + widths.len() > LineLimits::SPRITES;
    let fullest = (lines.into_iter()).max_by_key(|widths| (is_crowded(widths), clocks(widths)));
    [anywhere, fullest.unwrap_or_default()].concat()
}
