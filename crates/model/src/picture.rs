//! Paints a frame's layers and sprites, back to front.

use std::borrow::Cow;
use std::cmp::Reverse;

use super::body::{Body, PIXEL};
use scene::{Layer, MAX_SPRITE_SIZE, Map, Parallax, Patch, Rgb, Scene};

const CLOCKS_A_LINE: usize = 784;
const SPRITES_A_LINE: usize = 256;

/// This holds the layers behind the sprites and those in front of them, in the scene's pixels.
#[derive(Default)]
pub struct Background {
    pub camera: [usize; 2],
    /// Some tile in view has more than one frame.
    pub is_animated: bool,
    back: Vec<Rgb>,
    /// Each pixel in front of the sprites is listed with its index in the view.
    front: Vec<(usize, Rgb)>,
}

impl Background {
    /// Draws the layers. `steps` counts from the level's beginning, and selects the frames of animated tiles.
    pub fn new(scene: &Scene, camera: [usize; 2], steps: usize) -> Self {
        let [width, height] = scene.extent.view;
        let mut background = Self {
            camera,
            back: vec![scene.level().background; width * height],
            ..Self::default()
        };
        for layer in &scene.level().layers {
            let cells = scene
                .map()
                .filter(|_| layer.shows_map)
                .into_iter()
                .flat_map(Map::patches);
            for patch in layer.patches.iter().copied().chain(cells) {
                background.draw(scene, layer, patch, steps);
            }
        }
        background
    }

    fn draw(&mut self, scene: &Scene, layer: &Layer, patch: Patch, steps: usize) {
        let (clip, view) = (&scene.clips[patch.clip], scene.extent.view);
        // Along an axis, list each pixel of the view that the patch covers, with the patch's pixel that lands
        // there.
        let covered = |axis: usize| -> Vec<(usize, usize)> {
            let scroll = (self.camera[axis] * layer.parallax[axis].0 / Parallax::ONE.0) as i32;
            let (start, length) = (patch.corner[axis] - scroll, clip.size()[axis] as i32);
            let starts: Vec<_> = match layer.period[axis].map(|period| period as i32) {
                Some(period) => (-length..view[axis] as i32)
                    .filter(|at| (at - start) % period == 0)
                    .collect(),
                None => vec![start],
            };
            let of_copy = |start: i32| {
                (start.max(0)..(start + length).min(view[axis] as i32))
                    .map(move |at| (at as usize, (at - start) as usize))
            };
            starts.into_iter().flat_map(of_copy).collect()
        };
        let columns = covered(0);
        if columns.is_empty() {
            return;
        }
        let frame = &clip.frames[steps / clip.period % clip.frames.len()];
        for (y, row) in covered(1) {
            self.is_animated |= clip.is_animated();
            for &(x, column) in &columns {
                match frame.at(column, row) {
                    Some(color) if layer.front => self.front.push((y * view[0] + x, color)),
                    Some(color) => self.back[y * view[0] + x] = color,
                    None => {}
                }
            }
        }
    }

    /// Returns whether the sprite is near the view. In a world that scrolls, other sprites take none of a
    /// scanline's time.
    fn is_near(&self, scene: &Scene, body: &Body) -> bool {
        let is_near = |axis: usize| {
            let first = self.camera[axis] as i32 - MAX_SPRITE_SIZE as i32;
            let past_first = (body.image_corner(axis) - first).rem_euclid(body.wrap_size) as usize;
            past_first < MAX_SPRITE_SIZE + scene.extent.view[axis]
        };
        !scene.levels.iter().any(|level| level.extent.scrolls()) || (is_near(0) && is_near(1))
    }

    /// Returns the screen's pixels, and whether any scanline had to drop sprites.
    pub fn paint(&self, scene: &Scene, bodies: &[Body]) -> (Vec<Rgb>, bool) {
        let (mut pixels, [width, _]) = (self.back.clone(), scene.extent.view);
        let mut lost_sprites = false;
        // A fixed sprite is drawn as if it were in the world, at its place in the view.
        let in_world = |body: &Body| {
            let mut body = body.clone();
            (0..2).for_each(|axis| body.shift(axis, self.camera[axis] as i32 * PIXEL));
            body
        };
        let mut shown: Vec<_> = (bodies.iter().filter(|body| !body.absent && !body.is_hidden))
            .map(|body| {
                if body.sprite.behaviour.is_fixed {
                    Cow::Owned(in_world(body))
                } else {
                    Cow::Borrowed(body)
                }
            })
            .filter(|body| self.is_near(scene, body))
            .collect();
        shown.sort_by_key(|body| Reverse(body.sprite.behaviour.depth));
        let (shown, [left, top]): (Vec<_>, _) = (
            shown.iter().map(Cow::as_ref).collect(),
            self.camera.map(|at| at as i32),
        );
        for (y, line) in (top..).zip(pixels.chunks_mut(width)) {
            lost_sprites |= !paint_line(line, [left, y], &shown);
        }
        for &(index, color) in &self.front {
            pixels[index] = color;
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

/// Draws one scanline's sprites, and returns whether they all fitted.
fn paint_line(line: &mut [Rgb], [left, y]: [i32; 2], bodies: &[&Body]) -> bool {
    let crosses = |body: &&Body| {
        (y - body.image_corner(1)).rem_euclid(body.wrap_size) < body.sprite.drawn_size()[1] as i32
    };
    let on_line: Vec<_> = bodies.iter().copied().filter(crosses).collect();
    let mut clocks = 0;
    let has_time = |body: &&&Body| {
        clocks += match body.sprite.drawn_size()[0] {
            ..=4 => 2,
            5..=8 => 3,
            width => width.div_ceil(4),
        };
        clocks <= CLOCKS_A_LINE
    };
    let fitting = on_line
        .iter()
        .take(SPRITES_A_LINE)
        .take_while(has_time)
        .count();
    for body in on_line[..fitting].iter().rev() {
        for x in (body.image_corner(0)..).take(body.sprite.drawn_size()[0]) {
            if let Some(pixel) = line.get_mut((x - left).rem_euclid(body.wrap_size) as usize) {
                *pixel = body.color_at([x, y]).unwrap_or(*pixel);
            }
        }
    }
    fitting == on_line.len()
}
