//! Draws the floor, which is the one layer that can be turned, zoomed and tilted.

use std::collections::HashMap;

use super::background::Viewpoint;
use super::pose::{cosine, sine};
use scene::{FARTHEST_FLOOR_CENTRE, FOCAL_LENGTH, Layer, LayerValue, ONE, Patch, Rgb, Scene};

/// Patches are found by the squares of this many pixels that they touch.
const SQUARE: i32 = 16;

/// This finds the colour of any point of one layer.
struct Lookup<'a> {
    scene: &'a Scene,
    layer: &'a Layer,
    squares: HashMap<[i32; 2], Vec<Patch>>,
}

impl<'a> Lookup<'a> {
    fn new(scene: &'a Scene, layer: &'a Layer) -> Self {
        let mut squares = HashMap::<_, Vec<_>>::new();
        for patch in &layer.patches {
            // Along each axis, list the copies that show in the first period, with each square that they touch.
            let [columns, rows] = [0, 1].map(|axis| -> Vec<(i32, i32)> {
                let (start, length) = (
                    patch.corner[axis],
                    scene.clips[patch.clip].size()[axis] as i32,
                );
                let starts = match layer.period[axis].map(|it| it as i32) {
                    Some(period) => ((start + length - 1).rem_euclid(period) + 1 - length..period)
                        .step_by(period as usize),
                    None => (start..start + 1).step_by(1),
                };
                let touched = |start: i32| {
                    (start.div_euclid(SQUARE)..=(start + length - 1).div_euclid(SQUARE))
                        .map(move |it| (start, it))
                };
                starts.flat_map(touched).collect()
            });
            for &(y, row) in &rows {
                for &(x, column) in &columns {
                    squares.entry([column, row]).or_default().push(Patch {
                        corner: [x, y],
                        ..*patch
                    });
                }
            }
        }
        Self {
            scene,
            layer,
            squares,
        }
    }

    fn color_at(&self, point: [i32; 2], steps: usize) -> Option<Rgb> {
        let point = [0, 1].map(|axis| {
            self.layer.period[axis].map_or(point[axis], |it| point[axis].rem_euclid(it as i32))
        });
        let patches = self.squares.get(&point.map(|it| it.div_euclid(SQUARE)))?;
        patches.iter().rev().find_map(|patch| {
            let clip = &self.scene.clips[patch.clip];
            let inset = |axis: usize| {
                usize::try_from(point[axis] - patch.corner[axis])
                    .ok()
                    .filter(|&it| it < clip.size()[axis])
            };
            clip.frames[steps / clip.period % clip.frames.len()].at(inset(0)?, inset(1)?)
        })
    }
}

/// Returns the floor's pixel, if it has one, for each pixel of the view. The level must have a floor.
pub fn draw(scene: &Scene, viewpoint: &Viewpoint, steps: usize) -> Vec<Option<Rgb>> {
    let (layers, [width, height]) = (&scene.level().floor, scene.extent.view.map(|it| it as i64));
    let lookups: Vec<_> = layers
        .iter()
        .rev()
        .map(|it| Lookup::new(scene, it))
        .collect();
    let [angle, zoom, tilt] = LayerValue::OF_FLOOR.map(|it| viewpoint.value(&layers[0], it));

    // This is the layer's point under the middle of the view, in 1,024ths.
    let centre = [0, 1].map(|axis| {
        let half_view = scene.extent.view[axis] as i64 * 128;
        let exact = i64::from(viewpoint.camera_scroll(&layers[0], axis)) * 256 + half_view
            - viewpoint.shift(&layers[0], axis);
        let farthest = i64::from(FARTHEST_FLOOR_CENTRE) * 16;
        64 * match layers[0].period[axis] {
            Some(_) => exact.div_euclid(16),
            None => exact.div_euclid(16).clamp(-farthest, farthest),
        }
    });
    let (turn, upright) = ([cosine(angle, zoom), sine(angle, zoom)], cosine(tilt, ONE));
    let foreshortened = turn.map(|it| (it * upright).div_euclid(4096));
    // A pixel to the right, and one down, go this far in the layer before the perspective is applied.
    let (right, down) = ([foreshortened[0], -foreshortened[1]], [turn[1], turn[0]]);
    let nearer_per_line = 16 * sine(tilt, ONE) * scene.scale as i64 / FOCAL_LENGTH as i64;

    let mut pixels = Vec::new();
    for y in 0..height {
        // This counts 65,536ths, and falls to 0 at the horizon.
        let nearness = 16 * upright + (y - height / 2) * nearer_per_line;
        if nearness < 65_536 / 64 {
            pixels.extend((0..width).map(|_| None));
            continue;
        }
        let projected = |distance: i64| (distance * 8192).div_euclid(nearness);
        let start = [0, 1].map(|axis| {
            centre[axis] + projected((1 - width) * right[axis] + (2 * y + 1 - height) * down[axis])
        });
        let step = right.map(|it| projected(2 * it));
        pixels.extend((0..width).map(|x| {
            let point = [0, 1].map(|axis| (start[axis] + x * step[axis]).div_euclid(1024) as i32);
            lookups.iter().find_map(|it| it.color_at(point, steps))
        }));
    }
    pixels
}
