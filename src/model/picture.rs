//! Paints a frame's tiles and sprites, back to front.

use super::body::Body;
use crate::hw::VideoMode;
use crate::hw::render::LineLimits;
use crate::scene::{MAX_SPRITE_SIZE, Rgb, Scene};

#[derive(Default)]
pub struct Backdrop {
    pub camera: [usize; 2],
    /// The background and the tiles, in the scene's pixels.
    pixels: Vec<Rgb>,
}

impl Backdrop {
    pub fn new(scene: &Scene, camera: [usize; 2]) -> Self {
        let tile_pixel = |x: usize, y: usize| {
            let map = scene.map.as_ref()?;
            let size = map.tile_size;
            map.tiles[map.cell(x / size, y / size).tile?].at(x % size, y % size)
        };
        let [width, height] = scene.extent.view;
        let pixel = |index| {
            tile_pixel(camera[0] + index % width, camera[1] + index / width)
                .unwrap_or(scene.background)
        };
        Self {
            camera,
            pixels: (0..width * height).map(pixel).collect(),
        }
    }

    /// In a world that scrolls, the rest take none of a line's time.
    fn is_near(&self, scene: &Scene, body: &Body) -> bool {
        let is_near = |axis: usize| {
            let first = self.camera[axis] as i32 - MAX_SPRITE_SIZE as i32;
            let past_first = (body.image_corner(axis) - first).rem_euclid(body.arena) as usize;
            past_first < MAX_SPRITE_SIZE + scene.extent.view[axis]
        };
        !scene.extent.scrolls() || (is_near(0) && is_near(1))
    }

    /// The screen, and whether a line had no room for all its sprites.
    pub fn paint(&self, scene: &Scene, bodies: &[Body]) -> (Vec<Rgb>, bool) {
        let (mut pixels, [width, _]) = (self.pixels.clone(), scene.extent.view);
        let mut lost_sprites = false;
        let is_shown = |body: &&Body| !body.absent && self.is_near(scene, body);
        let (shown, [left, top]): (Vec<_>, _) = (
            bodies.iter().filter(is_shown).collect(),
            self.camera.map(|at| at as i32),
        );
        for (y, line) in (top..).zip(pixels.chunks_mut(width)) {
            lost_sprites |= !paint_line(line, [left, y], &shown);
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
fn paint_line(line: &mut [Rgb], [left, y]: [i32; 2], bodies: &[&Body]) -> bool {
    let crosses = |body: &&Body| {
        (y - body.image_corner(1)).rem_euclid(body.arena) < body.sprite.drawn_size()[1] as i32
    };
    let on_line: Vec<_> = bodies.iter().copied().filter(crosses).collect();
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
            if let Some(pixel) = line.get_mut((x - left).rem_euclid(body.arena) as usize) {
                *pixel = body.color_at([x, y]).unwrap_or(*pixel);
            }
        }
    }
    fitting == on_line.len()
}
