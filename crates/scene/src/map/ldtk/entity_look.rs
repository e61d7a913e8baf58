//! This module draws an entity's tile at the entity's size, in each of the editor's ways of fitting it.

use anyhow::Result;

use super::Import;
use super::source::{EntityDefinition, Fit};
use super::stamps::Stamp;
use crate::image::Pixels;
use crate::load_budget::Task;
use crate::map::compose::Point;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Look {
    /// This is the tile at its own size.
    tile: Stamp,
    size: [usize; 2],
    fit: Fit,
    /// The pivot is in thousandths of the size.
    pivot: [i32; 2],
    /// Along each axis, these are the borders of a nine-slice tile at its start and its end.
    borders: [[u16; 2]; 2],
}

impl Look {
    pub fn of(tile: Stamp) -> Self {
        Self {
            tile,
            size: tile.size,
            fit: Fit::Stretch,
            pivot: [0; 2],
            borders: [[0; 2]; 2],
        }
    }

    pub fn fitted(self, size: [usize; 2], pivot: Point, definition: &EntityDefinition) -> Self {
        let border = |side: usize| *definition.nine_slice_borders.get(side).unwrap_or(&0);
        Self {
            tile: self.tile,
            size,
            fit: definition.tile_render_mode,
            pivot: pivot.map(|it| (1000.0 * it) as i32),
            borders: [[3, 1], [0, 2]].map(|sides| sides.map(border)),
        }
    }

    /// Returns which of the tile's pixels shows at `at` along an axis. It may lie outside the tile.
    fn source(self, axis: usize, at: usize) -> i32 {
        let (own, size) = (self.tile.size[axis], self.size[axis]);
        let ratios = [0, 1].map(|axis| self.size[axis] as f64 / self.tile.size[axis] as f64);
        let scale = match self.fit {
            Fit::Repeat => return (at % own) as i32,
            Fit::NineSlice => {
                let [first, last] = self.borders[axis].map(usize::from);
                return match own.saturating_sub(first + last) {
                    _ if at < first => at as i32,
                    _ if at + last >= size => (own + at) as i32 - size as i32,
                    middle => (first + (at - first) % middle.max(1)) as i32,
                };
            }
            Fit::Stretch => ratios[axis],
            Fit::Inside => ratios[0].min(ratios[1]),
            Fit::Cover => ratios[0].max(ratios[1]),
            Fit::FullSizeCropped | Fit::FullSizeUncropped => 1.0,
        };
        let pivot = f64::from(self.pivot[axis]) / 1000.0;
        ((at as f64 + 0.5 - pivot * size as f64) / scale + pivot * own as f64).floor() as i32
    }
}

impl Import<'_, '_> {
    pub(super) fn rgba_clip_of(&mut self, look: Look) -> Result<usize> {
        if let Some(&known) = self.looks.get(&look) {
            return Ok(known);
        }
        let stamp = self.stamp(look.tile)?;
        (self.context.store.budget).spend(look.size[0] * look.size[1], Task::Pixel)?;
        let tile = self.stamps.get(stamp);
        let pixels = Pixels::from_fn(look.size, |x, y| {
            tile.sample(look.source(0, x), look.source(1, y))
        });
        let rgba_clip = (self.rgba_clips).add(self.path.display().to_string(), vec![pixels], 1);
        self.looks.insert(look, rgba_clip);
        Ok(rgba_clip)
    }
}
