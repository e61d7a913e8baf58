//! This module reduces a scene's colours to the number that the engine can show.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::{Look, MAX_COLORS, Picture, Rgb, Scene, Sheet, transparency};

/// Keeps the colours whose loss would show most, and gives every other pixel the nearest colour that is kept.
pub fn reduce(scene: &mut Scene) {
    let uses = pixels_by_color(scene);
    if uses.len() <= MAX_COLORS {
        return;
    }
    let nearest = nearest_kept(&uses);
    let redraw = |picture: &Picture| {
        Picture::from_fn([picture.width, picture.height], |x, y| {
            picture
                .at(x, y)
                .map(|color| *nearest.get(&color).unwrap_or(&color))
        })
    };
    for clip in &mut scene.clips {
        *clip = clip.changed(redraw);
    }
    let mut redrawn = HashMap::new();
    let patterns = scene.kinds.iter_mut().map(|kind| &mut kind.pattern);
    for sprite in scene.sprites.iter_mut().chain(patterns) {
        match &mut sprite.look {
            Look::Fill(color) => *color = *nearest.get(color).unwrap_or(color),
            Look::Image { sheet, .. } => {
                let new = redrawn.entry(Arc::as_ptr(sheet)).or_insert_with(|| {
                    let frames = sheet.frames.iter().map(redraw).collect();
                    // The old sheet is kept alive, because its address is the key and must not be reused.
                    (sheet.clone(), Arc::new(Sheet::new(&sheet.name, frames)))
                });
                *sheet = new.1.clone();
            }
        }
    }
    scene.warnings.push(format!(
        "the scene has {} colours, which are reduced to {MAX_COLORS}. To choose them yourself, give the images one palette.",
        uses.len()
    ));
}

fn pixels_by_color(scene: &Scene) -> BTreeMap<Rgb, usize> {
    let (mut uses, mut sheets) = (BTreeMap::new(), HashMap::new());
    let mut count = |color: Rgb, pixels: usize| *uses.entry(color).or_default() += pixels;
    for sprite in scene.forms() {
        match &sprite.look {
            Look::Fill(color) => count(*color, sprite.size[0] * sprite.size[1]),
            Look::Image { sheet, .. } => _ = sheets.insert(Arc::as_ptr(sheet), sheet),
        }
    }
    let frames = sheets.values().flat_map(|sheet| &sheet.frames);
    let of_sprites = frames.flat_map(|frame| frame.pixels.iter().flatten().copied());
    let of_scenery = (scene.clips_in_use().into_iter()).flat_map(|clip| scene.clips[clip].colors());
    of_sprites
        .chain(of_scenery)
        .for_each(|color| count(color, 1));
    uses
}

fn nearest_kept(uses: &BTreeMap<Rgb, usize>) -> HashMap<Rgb, Rgb> {
    // Each entry holds a colour, its pixel count, the nearest colour kept so far, and the distance to that.
    let mut colors: Vec<_> = (uses
        .iter()
        .map(|(&color, &pixels)| (color, pixels, color, 1 << 25)))
    .collect();
    for _ in 0..MAX_COLORS {
        let worst = colors
            .iter()
            .max_by_key(|(_, pixels, _, error)| pixels * error);
        let kept = worst.map_or(0, |worst| worst.0);
        for (color, _, nearest, error) in &mut colors {
            if distance(*color, kept) < *error {
                (*nearest, *error) = (kept, distance(*color, kept));
            }
        }
    }
    (colors
        .into_iter()
        .map(|(color, _, nearest, _)| (color, nearest)))
    .collect()
}

/// Returns a weighted squared distance. The eye is most sensitive to green, and least sensitive to blue. A colour
/// never stands in for one of another transparency, since only an overlay can show a translucent one.
fn distance(a: Rgb, b: Rgb) -> usize {
    let gap = |shift: usize| usize::from(((a >> shift) & 15).abs_diff((b >> shift) & 15));
    (usize::from(transparency(a) != transparency(b)) << 24)
        + 3 * gap(8).pow(2)
        + 4 * gap(4).pow(2)
        + 2 * gap(0).pow(2)
}
