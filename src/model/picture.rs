//! Paints a frame, back to front.

use super::body::{Body, WORLD};
use super::game::Game;
use crate::hw::VideoMode;
use crate::hw::render::LineLimits;
use crate::hw::render::font;
use crate::scene::{Rgb, SCREEN_HEIGHT, SCREEN_WIDTH, Scene, Tally};

pub struct Backdrop {
    /// The background and the tiles, which never change.
    pixels: Vec<Rgb>,
}

impl Backdrop {
    pub fn new(scene: &Scene) -> Self {
        let tile_pixel = |x: usize, y: usize| {
            let map = scene.map.as_ref()?;
            let size = map.tile_size;
            map.tiles[map.cell(x / size, y / size).tile?].at(x % size, y % size)
        };
        let pixel = |index| {
            tile_pixel(index % SCREEN_WIDTH, index / SCREEN_WIDTH).unwrap_or(scene.background)
        };
        Self {
            pixels: (0..SCREEN_WIDTH * SCREEN_HEIGHT).map(pixel).collect(),
        }
    }

    /// The picture, and whether a line had no room for all its sprites.
    pub fn paint(&self, scene: &Scene, bodies: &[Body], game: &Game) -> (Vec<Rgb>, bool) {
        let mut pixels = self.pixels.clone();
        let mut lost_sprites = false;
        for (y, line) in (0..).zip(pixels.chunks_mut(SCREEN_WIDTH)) {
            lost_sprites |= !paint_line(line, y, bodies);
        }
        for counter in &scene.counters {
            let count = usize::from(match counter.shows {
                Tally::Deaths => game.deaths,
                Tally::Pickups => game.pickups,
            });
            let digits = [count / 100, count / 10 % 10, count % 10];
            write(
                &mut pixels,
                digits,
                counter.position,
                counter.scale,
                counter.color,
            );
        }
        if game.won {
            let ([left, top], scale) = (font::WIN_POSITION, font::WIN_SCALE);
            fill(&mut pixels, [left, top - scale], [24 * scale, 9 * scale], 0);
            write(&mut pixels, font::WIN, [left, top], scale, font::WIN_COLOR);
        }
        (pixels, lost_sprites)
    }
}

/// Returns whether all of the line's sprites fitted.
fn paint_line(line: &mut [Rgb], y: i32, bodies: &[Body]) -> bool {
    let crosses =
        |body: &&Body| !body.collected && (y - body.pixel(1)).rem_euclid(WORLD) < body.size(1);
    let on_line: Vec<_> = bodies.iter().filter(crosses).collect();
    let mut clocks = 0;
    let has_time = |body: &&&Body| {
        clocks += LineLimits::cost(body.sprite.size[0]);
        clocks <= LineLimits::of(VideoMode::VGA).clocks
    };
    let fitting = on_line
        .iter()
        .take(LineLimits::SPRITES)
        .take_while(has_time)
        .count();
    for body in on_line[..fitting].iter().rev() {
        for x in body.pixel(0)..body.pixel(0) + body.size(0) {
            if let Some(pixel) = line.get_mut((x % WORLD) as usize) {
                *pixel = body.color_at([x, y]).unwrap_or(*pixel);
            }
        }
    }
    fitting == on_line.len()
}

fn write(
    pixels: &mut [Rgb],
    glyphs: [usize; 3],
    [left, top]: [usize; 2],
    scale: usize,
    color: Rgb,
) {
    for (place, glyph) in glyphs.into_iter().enumerate() {
        for (row, marks) in font::GLYPHS[glyph].iter().enumerate() {
            for (column, _) in marks.match_indices('#') {
                let corner = [left + (8 * place + 1 + column) * scale, top + row * scale];
                fill(pixels, corner, [scale; 2], color);
            }
        }
    }
}

fn fill(pixels: &mut [Rgb], [left, top]: [usize; 2], [width, height]: [usize; 2], color: Rgb) {
    let on_screen = |start: usize, length: usize, limit: usize| {
        (start..start + length)
            .map(|at| at % WORLD as usize)
            .filter(move |&at| at < limit)
    };
    for y in on_screen(top, height, SCREEN_HEIGHT) {
        for x in on_screen(left, width, SCREEN_WIDTH) {
            pixels[y * SCREEN_WIDTH + x] = color;
        }
    }
}
