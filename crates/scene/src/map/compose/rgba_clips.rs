//! This module holds a map's pictures with their alpha channels, until they are blended and join the tile pool.

use anyhow::{Result, ensure};

use super::figure::{Figure, whole};
use crate::image::{Pixels, nearest_color, picture_of};
use crate::load_budget::{LoadBudget, Task};
use crate::look::Drawing;
use crate::map::LoadContext;
use crate::{Clip, MAX_SPRITE_SIZE, Picture, with_opacity};

/// This clip still has its alpha channel, so it can be blended.
pub struct RgbaClip {
    /// This is the name of the clip's image.
    pub name: String,
    pub frames: Vec<Pixels>,
    pub period: usize,
    /// This is set if some pixel is neither transparent nor opaque.
    pub is_translucent: bool,
    /// `clip` and `drawing` are cached when they are first asked for.
    clip: Option<Option<usize>>,
    drawing: Option<Drawing>,
}

#[derive(Default)]
pub struct RgbaClips {
    pub all: Vec<RgbaClip>,
}

impl RgbaClip {
    pub fn size(&self) -> [usize; 2] {
        self.frames[0].size
    }

    /// Returns the clip as scenery, with each pixel's opacity in quarters.
    pub fn to_clip(&self) -> Clip {
        let picture = |frame: &Pixels| {
            Picture::from_fn(frame.size, |x, y| {
                let [color @ .., alpha] = frame.rgba[y * frame.size[0] + x];
                with_opacity(nearest_color(color), f64::from(alpha) / 255.0)
            })
        };
        Clip::new(self.frames.iter().map(picture).collect(), self.period)
    }
}

impl RgbaClips {
    pub fn add(&mut self, name: String, frames: Vec<Pixels>, period: usize) -> usize {
        let mut pixels = frames.iter().flat_map(|frame| &frame.rgba);
        let is_translucent = pixels.any(|pixel| (1..255).contains(&pixel[3]));
        self.all.push(RgbaClip {
            name,
            frames,
            period,
            is_translucent,
            clip: None,
            drawing: None,
        });
        self.all.len() - 1
    }

    /// Rasterises a figure, and returns its corner and the index of its RGBA clip.
    pub fn add_figure(
        &mut self,
        figure: Figure,
        color: [u8; 4],
        budget: &mut LoadBudget,
    ) -> Result<([i32; 2], usize)> {
        let [corner, size] = figure.bounds();
        let size = whole(size).map(|side| side.max(1) as usize);
        let figure = figure.moved(|point| [0, 1].map(|axis| point[axis] - corner[axis]));
        budget.spend(size[0] * size[1] + figure.work(1, size), Task::Pixel)?;
        let mut pixels = Pixels::from_fn(size, |_, _| Pixels::CLEAR);
        figure.cover(1, size, |row, columns| {
            pixels.rgba[row * size[0]..][columns].fill(color)
        });
        Ok((
            whole(corner),
            self.add("a shape".to_owned(), vec![pixels], 1),
        ))
    }

    /// Returns an RGBA clip's index in the tile pool, or `None` if it is wholly transparent.
    pub fn clip(&mut self, rgba_clip: usize, context: &mut LoadContext) -> Option<usize> {
        let rgba_clip = &mut self.all[rgba_clip];
        let clip = rgba_clip
            .clip
            .unwrap_or_else(|| context.tile_pool.add(rgba_clip.to_clip()));
        *rgba_clip.clip.insert(clip)
    }

    /// Returns the drawing for a sprite that shows an RGBA clip.
    pub fn drawing(&mut self, rgba_clip: usize) -> Result<Drawing> {
        let rgba_clip = &mut self.all[rgba_clip];
        let [width, height] = rgba_clip.size();
        ensure!(
            width.min(height) > 0 && width.max(height) <= MAX_SPRITE_SIZE,
            "it is {width}×{height}, and a sprite is from 1 to {MAX_SPRITE_SIZE} pixels a side; resize it, or \
             make it scenery: that is a tile with no class and no properties of a sprite"
        );
        let drawing = rgba_clip.drawing.take().unwrap_or_else(|| {
            let frames = rgba_clip.frames.iter().map(picture_of).collect();
            Drawing::new(Clip::new(frames, rgba_clip.period), &rgba_clip.name)
        });
        Ok(rgba_clip.drawing.insert(drawing).clone())
    }
}
