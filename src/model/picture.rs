//! Paints a frame's tiles and sprites, back to front.

use super::body::{Body, WORLD};
use crate::hw::VideoMode;
use crate::hw::render::LineLimits;
use crate::scene::{Rgb, Scene};

#[derive(Default)]
pub struct Backdrop {
    /// The background and the tiles, in the scene's pixels.
    pixels: Vec<Rgb>,
}

impl Backdrop {
    pub fn new(scene: &Scene) -> Self {
        let tile_pixel = |x: usize, y: usize| {
            let map = scene.map.as_ref()?;
            let size = map.tile_size;
            map.tiles[map.cell(x / size, y / size).tile?].at(x % size, y % size)
        };
        let [width, height] = scene.view();
        let pixel = |index| tile_pixel(index % width, index / width).unwrap_or(scene.background);
        Self {
            pixels: (0..width * height).map(pixel).collect(),
        }
    }

    /// The screen, and whether a line had no room for all its sprites.
    pub fn paint(&self, scene: &Scene, bodies: &[Body]) -> (Vec<Rgb>, bool) {
        let (mut pixels, [width, _]) = (self.pixels.clone(), scene.view());
        let mut lost_sprites = false;
        for (y, line) in (0..).zip(pixels.chunks_mut(width)) {
            lost_sprites |= !paint_line(line, y, bodies);
        }
        if scene.scale > 1 {
            let widened = |line: &[Rgb]| -> Vec<_> {
                (0..width * scene.scale)
                    .map(|x| line[x / scene.scale])
                    .collect()
            };
            let lines = pixels
                .chunks(width)
                .map(|line| widened(line).repeat(scene.scale));
            pixels = lines.collect::<Vec<_>>().concat();
        }
        (pixels, lost_sprites)
    }
}

/// Returns whether all of the line's sprites fitted.
fn paint_line(line: &mut [Rgb], y: i32, bodies: &[Body]) -> bool {
    let crosses = |body: &&Body| {
        !body.absent
            && (y - body.image_corner(1)).rem_euclid(WORLD) < body.sprite.drawn_size()[1] as i32
    };
    let on_line: Vec<_> = bodies.iter().filter(crosses).collect();
    let mut clocks = 0;
    let has_time = |body: &&&Body| {
        clocks += LineLimits::cost(body.sprite.drawn_size()[0]);
        clocks <= LineLimits::of(VideoMode::VGA).clocks
    };
    let fitting = on_line
        .iter()
        .take(LineLimits::SPRITES)
        .take_while(has_time)
        .count();
    for body in on_line[..fitting].iter().rev() {
        for x in (body.image_corner(0)..).take(body.sprite.drawn_size()[0]) {
            if let Some(pixel) = line.get_mut((x % WORLD) as usize) {
                *pixel = body.color_at([x, y]).unwrap_or(*pixel);
            }
        }
    }
    fitting == on_line.len()
}
