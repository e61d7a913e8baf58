//! This module works out where a layer lies, and imports its contents.

use anyhow::{Context, Result};

use super::Import;
use super::canvas::Canvas;
use super::source::{Content, Layer, LayerDefinition};
use crate::load_budget::Task;
use crate::map::compose::{Point, whole};
use crate::{MAX_PARALLAX, Parallax};

/// LDtk shrinks a distant layer no further than this.
const SMALLEST_SCALE: f64 = 0.01;

#[derive(Clone, Copy)]
pub struct Setting {
    /// This is the size of the layer's cells, before any scaling.
    pub grid: usize,
    /// This is 0 for a hidden layer, which still has its walls, kinds and sprites.
    pub opacity: f64,
    pub moves_with_map: bool,
    offset: Point,
    scale: f64,
}

impl Setting {
    /// Converts a point of the layer to world coordinates.
    pub fn place(self, point: Point) -> Point {
        [0, 1].map(|axis| point[axis] * self.scale + self.offset[axis])
    }

    /// Returns the corner and the size, in whole pixels of the world, of a square of the layer. Neighbours
    /// meet exactly, whatever the scale.
    pub fn square(self, corner: Point, side: usize) -> ([i32; 2], [usize; 2]) {
        let [first, past] =
            [0, side].map(|far| whole(self.place(corner.map(|at| at + far as f64))));
        (
            first,
            [0, 1].map(|axis| (past[axis] - first[axis]) as usize),
        )
    }
}

impl Import<'_, '_> {
    pub(super) fn add_layer(&mut self, layer: &Layer, definition: &LayerDefinition) -> Result<()> {
        self.context.store.budget.spend(16, Task::Element)?;
        let factors = [
            definition.parallax_factor_x.0,
            definition.parallax_factor_y.0,
        ];
        let speed = |axis: usize| {
            Parallax::new(1.0 - factors[axis]).with_context(|| {
                format!(
                    "a parallax factor is from -{} to 1; change it in the layer's settings",
                    MAX_PARALLAX - 1
                )
            })
        };
        let (parallax, scales) = (
            [speed(0)?, speed(1)?],
            definition.parallax_scaling.unwrap_or(true),
        );
        let scale = if scales {
            (1.0 - factors[0]).max(SMALLEST_SCALE)
        } else {
            1.0
        };
        // The editor measures parallax from the centre of its view, and the engine from the corner.
        let (view, size) = (self.context.screen.view, self.size());
        let lead =
            |axis: usize| (view[axis] as f64 - if scales { 0.0 } else { size[axis] as f64 }) / 2.0;
        let own = [layer.offset_x.0, layer.offset_y.0];
        let setting = Setting {
            grid: definition.grid_size.get().into(),
            opacity: match layer.visible {
                Some(false) => 0.0,
                _ => layer.opacity.map_or(1.0, |it| it.0),
            },
            moves_with_map: parallax == [Parallax::ONE; 2],
            offset: [0, 1].map(|axis| own[axis] * scale + factors[axis] * lead(axis)),
            scale,
        };
        (self.stack).begin_layer(&definition.identifier.text, parallax, None);
        let mut canvas = Canvas::new(setting, size);
        match definition.content {
            Content::Entities => return self.add_entities(layer, setting),
            Content::IntGrid => self.add_values(layer, definition, &mut canvas)?,
            Content::Tiles | Content::AutoLayer => {}
        }
        self.add_tiles(layer, definition, &mut canvas)?;
        self.add_canvas(canvas, definition)
    }
}
