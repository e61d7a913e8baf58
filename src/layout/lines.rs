//! Which sprites can ever share a line of the picture.

use super::reach::Reach;
use crate::hw::render::LineLimits;
use crate::scene::{Scene, Sprite, WORLD_SIZE};

/// The widths of those that can be on the line that may take the longest to paint.
pub fn fullest_line(scene: &Scene) -> Vec<usize> {
    let reach = Reach::of(scene);
    let mut lines = vec![Vec::new(); scene.view()[1]];
    for sprite in &scene.sprites {
        let largest = |axis: usize| {
            let sizes = scene
                .forms_of(sprite)
                .map(|form: &Sprite| form.drawn_size()[axis]);
            sizes.fold(0, usize::max)
        };
        let top = usize::from(sprite.position[1] / 16) + WORLD_SIZE - sprite.inset(1);
        let (is_free, [width, height]) = (reach.can_move(sprite, 1), [0, 1].map(largest));
        for (y, line) in lines.iter_mut().enumerate() {
            if is_free || (y + 2 * WORLD_SIZE - top) % WORLD_SIZE < height {
                line.push(width);
            }
        }
    }
    let clocks = |widths: &Vec<usize>| widths.iter().copied().map(LineLimits::cost).sum::<usize>();
    let fullest = lines
        .into_iter()
        .max_by_key(|widths| (widths.len() > LineLimits::SPRITES, clocks(widths)));
    fullest.unwrap_or_default()
}
