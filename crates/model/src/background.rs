//! Paints a frame's layers, back to front.

use std::collections::BTreeMap;

use super::colors::blend;
use super::floor;
use super::rules::{Bindings, World};
use scene::{Layer, LayerValue, Map, ONE, Parallax, Patch, Rgb, Scene, transparency};

/// This holds all that decides where the layers lie in the view.
#[derive(Default, PartialEq)]
pub struct Viewpoint {
    pub camera: [usize; 2],
    /// Each named layer has a number for each [`LayerValue`].
    values: BTreeMap<String, [i32; 5]>,
}

impl Viewpoint {
    pub fn of(world: &mut World) -> Self {
        let mut values = BTreeMap::new();
        for layer in world.scene.named_layers() {
            let terms = LayerValue::ALL.map(|it| world.scene.script.layer_value(&layer, it));
            values.insert(
                layer.name.clone(),
                terms.map(|it| world.value(&it, Bindings::default())),
            );
        }
        Self {
            camera: world.view_corner(),
            values,
        }
    }

    pub fn value(&self, layer: &Layer, value: LayerValue) -> i32 {
        layer
            .name()
            .map_or(0, |name| self.values[name][value as usize])
    }

    /// Returns how many 256ths the rules have moved a layer along `axis`.
    pub fn shift(&self, layer: &Layer, axis: usize) -> i64 {
        let start = layer.named.as_ref().map_or(0, |it| it.start[axis]);
        i64::from(self.value(layer, LayerValue::POSITION[axis])) - i64::from(start)
    }

    /// Returns how many pixels the camera has scrolled a layer along `axis`.
    pub fn camera_scroll(&self, layer: &Layer, axis: usize) -> i32 {
        (self.camera[axis] * layer.parallax[axis].0 / Parallax::ONE.0) as i32
    }
}

/// This holds the layers behind the sprites and those in front of them, in the scene's pixels.
#[derive(Default)]
pub struct Background {
    pub viewpoint: Viewpoint,
    /// Some tile in view has more than one frame.
    pub is_animated: bool,
    pub back: Vec<Rgb>,
    /// Each pixel in front of the sprites is listed with its index in the view. It may be translucent.
    pub front: Vec<(usize, Rgb)>,
}

impl Background {
    /// Draws the layers. `steps` counts from the level's beginning, and selects the frames of animated tiles.
    pub fn new(scene: &Scene, viewpoint: Viewpoint, steps: usize) -> Self {
        let ([width, height], level) = (scene.extent.view, scene.level());
        let mut background = Self {
            viewpoint,
            back: vec![level.background; width * height],
            ..Self::default()
        };
        let (under, over) = level
            .layers
            .split_at(level.layers.partition_point(|it| !it.is_over_floor));
        background.draw_layers(scene, under, steps);
        if let Some(first) = level.floor.first() {
            let mut patches = level.floor.iter().flat_map(|it| &it.patches);
            background.is_animated |= patches.any(|it| scene.clips[it.clip].is_animated());
            background.lay_over(
                floor::draw(scene, &background.viewpoint, steps),
                first.front,
            );
        }
        background.draw_layers(scene, over, steps);
        background
    }

    /// Within a group of layers, each pixel takes the place of those before it. Only what is left is blended.
    fn draw_layers(&mut self, scene: &Scene, layers: &[Layer], steps: usize) {
        for group in
            layers.chunk_by(|below, layer| !layer.starts_overlay && layer.front == below.front)
        {
            let mut pixels = vec![None; self.back.len()];
            for layer in group {
                let cells = scene
                    .map()
                    .filter(|_| layer.shows_map)
                    .into_iter()
                    .flat_map(Map::patches);
                for patch in layer.patches.iter().copied().chain(cells) {
                    self.draw(&mut pixels, scene, layer, patch, steps);
                }
            }
            self.lay_over(pixels, group[0].front);
        }
    }

    fn lay_over(&mut self, pixels: Vec<Option<Rgb>>, is_front: bool) {
        let drawn = pixels
            .into_iter()
            .enumerate()
            .filter_map(|(index, pixel)| Some((index, pixel?)));
        match is_front {
            true => self.front.extend(drawn),
            false => drawn.for_each(|(index, pixel)| {
                self.back[index] = blend(self.back[index], pixel, transparency(pixel))
            }),
        }
    }

    fn draw(
        &mut self,
        pixels: &mut [Option<Rgb>],
        scene: &Scene,
        layer: &Layer,
        patch: Patch,
        steps: usize,
    ) {
        let (clip, view, viewpoint) =
            (&scene.clips[patch.clip], scene.extent.view, &self.viewpoint);
        // Along an axis, list each pixel of the view that the patch covers, with the patch's pixel that lands
        // there.
        let covered = |axis: usize| -> Vec<(usize, usize)> {
            let scroll = viewpoint.camera_scroll(layer, axis)
                - viewpoint.shift(layer, axis).div_euclid(ONE.into()) as i32;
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
                let pixel = &mut pixels[y * view[0] + x];
                *pixel = frame.at(column, row).or(*pixel);
            }
        }
    }
}
