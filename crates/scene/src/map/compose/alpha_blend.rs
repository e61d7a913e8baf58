//! This module blends translucent pixels with what lies under them while the map loads, as far as that is known.
//!
//! That is exact, and costs no hardware, for layers that scroll together, down to the background. What still shows
//! through, of sprites or of layers that scroll at another speed, is left for the circuit to blend.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use anyhow::Result;

use super::Composer;
use super::buckets::{Buckets, Rectangle};
use super::rgba_clips::RgbaClip;
use super::stack::{Batch, DrawCall};
use crate::image::Pixels;
use crate::load_budget::Task;
use crate::{Parallax, SCREEN_HEIGHT, SCREEN_WIDTH, common_timing};

/// This holds what blending needs to know about one draw call.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct BlendLayer {
    rgba_clip: u32,
    corner: [i32; 2],
    period: [Option<usize>; 2],
    class: Option<u16>,
}

/// A run holds the draw calls so far that scroll together, and so can be blended with each other.
#[derive(Default)]
struct Run {
    blend_layers: Vec<BlendLayer>,
    buckets: Buckets,
    /// These are the indices of the draw calls that repeat, and so are in no bucket.
    everywhere: Vec<usize>,
    /// This is the colour under the whole run, if only a plain colour lies there.
    background: Option<[u8; 3]>,
    blended: HashMap<Vec<BlendLayer>, u32>,
}

impl Composer<'_, '_> {
    /// Blends each translucent draw call with what lies under it. The batches must be in their final order.
    /// Returns the classes of the tiles that were blended into others.
    pub(super) fn blend_batches(
        &mut self,
        world: [usize; 2],
        background: Option<[u8; 3]>,
    ) -> Result<BTreeSet<u16>> {
        let mut baked = BTreeSet::new();
        let mut batches = std::mem::take(&mut self.stack.batches);
        let is_translucent = |batch: &Batch, rgba_clips: &[RgbaClip]| {
            batch
                .draw_calls
                .iter()
                .any(|it| rgba_clips[it.rgba_clip as usize].is_translucent)
        };
        let count = batches
            .iter()
            .rposition(|it| is_translucent(it, &self.rgba_clips.all))
            .map_or(0, |last| last + 1);
        let mut run = Run {
            background,
            ..Run::default()
        };
        // Sprites lie between the last batch that is behind them and the first that is in front.
        let mut motion = (None, Some(false));
        for batch in &mut batches[..count] {
            let repeats = batch.period != [None; 2]
                && is_translucent(batch, &self.rgba_clips.all)
                && !run.blend_layers.is_empty();
            let moves_on =
                motion.0.is_some_and(|it| it != batch.parallax) || motion.1 != batch.front;
            if moves_on || (repeats && batch.parallax != [Parallax::ONE; 2]) {
                run = Run::default();
            } else if repeats {
                self.unroll(batch, world)?;
            }
            motion = (Some(batch.parallax), batch.front);
            batch.starts_run = run.blend_layers.is_empty();
            for draw_call in &mut batch.draw_calls {
                let blend_layer = BlendLayer {
                    rgba_clip: draw_call.rgba_clip,
                    corner: draw_call.corner,
                    period: batch.period,
                    class: draw_call.class,
                };
                if self.rgba_clips.all[draw_call.rgba_clip as usize].is_translucent {
                    let blend_layers = self.blend_layers_under(blend_layer, &run)?;
                    baked.extend(blend_layers.iter().skip(1).filter_map(|it| it.class));
                    draw_call.rgba_clip = match run.blended.get(&blend_layers) {
                        Some(known) => *known,
                        None => self.blend(&blend_layers, run.background)?,
                    };
                    run.blended.insert(blend_layers, draw_call.rgba_clip);
                }
                self.remember(blend_layer, &mut run)?;
            }
        }
        self.stack.batches = batches;
        Ok(baked)
    }

    /// Replaces a repeating batch's draw calls with explicit copies, since each copy has
    /// something different under it.
    fn unroll(&mut self, batch: &mut Batch, world: [usize; 2]) -> Result<()> {
        for axis in 0..2 {
            let Some(period) = batch.period[axis].take() else {
                continue;
            };
            let end = world[axis].max([SCREEN_WIDTH, SCREEN_HEIGHT][axis]);
            self.context
                .store
                .budget
                .spend(batch.draw_calls.len() * (end / period + 2), Task::Tile)?;
            let copies = |draw_call: DrawCall| {
                let first = draw_call.corner[axis].rem_euclid(period as i32) - period as i32;
                (first..end as i32).step_by(period).map(move |at| {
                    let mut copy = draw_call;
                    copy.corner[axis] = at;
                    copy
                })
            };
            batch.draw_calls = batch.draw_calls.iter().copied().flat_map(copies).collect();
        }
        Ok(())
    }

    fn area_of(&self, blend_layer: BlendLayer) -> Rectangle {
        Rectangle {
            corner: blend_layer.corner,
            size: self.rgba_clips.all[blend_layer.rgba_clip as usize].size(),
        }
    }

    fn remember(&mut self, blend_layer: BlendLayer, run: &mut Run) -> Result<()> {
        let mut area = self.area_of(blend_layer);
        if blend_layer.period != [None; 2] {
            run.everywhere.push(run.blend_layers.len());
            area = Rectangle {
                corner: [0; 2],
                size: [0; 2],
            };
        }
        run.blend_layers.push(blend_layer);
        run.buckets.add(area, &mut self.context.store.budget)
    }

    /// Returns `top` and all that it overlaps, from the top down. Their corners are relative to
    /// that of `top`.
    fn blend_layers_under(&mut self, top: BlendLayer, run: &Run) -> Result<Vec<BlendLayer>> {
        let mut found = run
            .buckets
            .overlapping(self.area_of(top), &mut self.context.store.budget)?;
        found.extend(&run.everywhere);
        found.sort_unstable();
        self.context
            .store
            .budget
            .spend(1 + found.len(), Task::Element)?;
        let seen_from_top = |mut blend_layer: BlendLayer| {
            for axis in 0..2 {
                let distance = blend_layer.corner[axis] - top.corner[axis];
                blend_layer.corner[axis] =
                    blend_layer.period[axis].map_or(distance, |it| distance.rem_euclid(it as i32));
            }
            blend_layer
        };
        Ok([top]
            .into_iter()
            .chain(found.iter().rev().map(|&it| run.blend_layers[it]))
            .map(seen_from_top)
            .collect())
    }

    /// Returns the RGBA clip of the first of `blend_layers`, with the others showing through it.
    fn blend(&mut self, blend_layers: &[BlendLayer], background: Option<[u8; 3]>) -> Result<u32> {
        let rgba_clips: Vec<_> = blend_layers
            .iter()
            .map(|blend_layer| &self.rgba_clips.all[blend_layer.rgba_clip as usize])
            .collect();
        let (period, steps) = common_timing(
            rgba_clips
                .iter()
                .map(|rgba_clip| (rgba_clip.frames.len(), rgba_clip.period)),
        )?;
        let size = rgba_clips[0].size();
        let reaches = || {
            blend_layers
                .iter()
                .zip(&rgba_clips)
                .map(|(blend_layer, rgba_clip)| blend_layer.reach(rgba_clip.size(), size))
        };
        let pixels: usize = reaches()
            .map(|[columns, rows]| columns.len() * rows.len())
            .sum();
        let work = (pixels + size[0] * size[1]).saturating_mul(steps / period);
        self.context.store.budget.spend(work, Task::Pixel)?;

        let mut frames = Vec::new();
        for step in (0..steps).step_by(period) {
            let mut mixes = vec![Mix::default(); size[0] * size[1]];
            for (depth, [columns, rows]) in reaches().enumerate() {
                let rgba_clip = rgba_clips[depth];
                let frame = &rgba_clip.frames[step / rgba_clip.period % rgba_clip.frames.len()];
                for [x, y] in rows.flat_map(|y| columns.clone().map(move |x| [x, y])) {
                    let mix = &mut mixes[y * size[0] + x];
                    if depth == 0 || mix.is_see_through() {
                        mix.add_under(blend_layers[depth].sample(frame, [x, y]));
                    }
                }
            }
            if let Some([red, green, blue]) = background {
                let covered = mixes.iter_mut().filter(|mix| mix.cover > 0.0);
                covered.for_each(|mix| mix.add_under([red, green, blue, 255]));
            }
            frames.push(Pixels::from_fn(size, |x, y| mixes[y * size[0] + x].pixel()));
        }
        Ok(self.rgba_clips.add(String::new(), frames, period) as u32)
    }
}

impl BlendLayer {
    /// Returns the columns and rows of the top layer that this layer overlaps. `own` is this layer's size,
    /// and `size` is the top layer's.
    fn reach(self, own: [usize; 2], size: [usize; 2]) -> [Range<usize>; 2] {
        [0, 1].map(|axis| {
            let inside = |at: i32| at.clamp(0, size[axis] as i32) as usize;
            match self.period[axis] {
                Some(_) => 0..size[axis],
                None => inside(self.corner[axis])..inside(self.corner[axis] + own[axis] as i32),
            }
        })
    }

    fn sample(self, frame: &Pixels, pixel: [usize; 2]) -> [u8; 4] {
        let [x, y] = [0, 1].map(|axis| {
            let at = pixel[axis] as i32 - self.corner[axis];
            self.period[axis].map_or(at, |period| at.rem_euclid(period as i32))
        });
        frame.sample(x, y)
    }
}

/// This accumulates one pixel through several layers, from the top down.
#[derive(Clone, Copy, Default)]
struct Mix {
    /// This sums each layer's colour, weighted by how much of it shows.
    sum: [f32; 3],
    cover: f32,
}

impl Mix {
    fn is_see_through(self) -> bool {
        0.0 < self.cover && self.cover < 1.0
    }

    fn add_under(&mut self, pixel: [u8; 4]) {
        let share = (1.0 - self.cover) * f32::from(pixel[3]) / 255.0;
        self.sum = [0, 1, 2].map(|channel| self.sum[channel] + share * f32::from(pixel[channel]));
        self.cover = if pixel[3] == 255 {
            1.0
        } else {
            self.cover + share
        };
    }

    fn pixel(self) -> [u8; 4] {
        let [red, green, blue] = self.sum.map(|channel| (channel / self.cover).round() as u8);
        [red, green, blue, (255.0 * self.cover).round() as u8]
    }
}
