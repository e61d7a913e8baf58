//! This module cuts a map, whose tiles may have any size, into the engine's square cells.

use std::collections::BTreeSet;
use std::collections::hash_map::{Entry, HashMap};

use anyhow::Result;

use super::Composer;
use super::buckets::Rectangle;
use super::stack::DrawCall;
use crate::load_budget::Task;
use crate::map::builder::MapBuilder;
use crate::map::{LoadedMap, SMALLEST_TILE, TILE_SIZES};
use crate::{Clip, Layer, MapCell, Patch, Rgb};

#[derive(Clone, Copy)]
pub struct CellSize {
    /// This is the cell size that the scene gives, or else the largest that suits the map's grid.
    pub side: usize,
    is_given: bool,
    /// This is the size of the map in pixels.
    pub world: [usize; 2],
}

impl CellSize {
    /// Returns the largest cell size that divides a map's tiles, or else the smallest size.
    pub fn largest(grid: [usize; 2]) -> usize {
        let mut sizes = TILE_SIZES;
        (sizes.rfind(|&side| Self::suits(side, grid))).unwrap_or(SMALLEST_TILE)
    }

    /// Returns whether a map's tiles may be cut into cells of `side` pixels. The smallest size is the last resort.
    pub fn suits(side: usize, grid: [usize; 2]) -> bool {
        side == SMALLEST_TILE || grid.iter().all(|it| it.is_multiple_of(side))
    }

    /// `grid` is the size of the map's tiles in pixels, and `shape` is its columns and rows. Fails if the
    /// map is too large.
    pub fn new(given: Option<usize>, grid: [usize; 2], shape: [usize; 2]) -> Result<Self> {
        let size = Self {
            side: given.unwrap_or(Self::largest(grid)),
            is_given: given.is_some(),
            world: [0, 1].map(|axis| shape[axis] * grid[axis]),
        };
        MapBuilder::check_size(size.side, size.shape(size.side))?;
        Ok(size)
    }

    fn shape(self, side: usize) -> [usize; 2] {
        self.world.map(|pixels| pixels.div_ceil(side))
    }
}

impl Composer<'_, '_> {
    /// `background` is the map's own background colour, if it has one.
    pub fn finish(mut self, size: CellSize, background: Option<Rgb>) -> Result<LoadedMap> {
        let objects = self.settle_sprites()?;
        self.settle_speeds();
        self.stack
            .batches
            .retain(|batch| !batch.draw_calls.is_empty());
        self.stack.batches.sort_by_key(|batch| batch.front);
        let side = self.choose_side(size);
        let mut builder = MapBuilder::new(side, size.shape(side), self.context)?;
        for index in 0..builder.map.cells.len() {
            let cell = [index % builder.map.columns, index / builder.map.columns];
            builder.mark(cell, self.walls.cell(side, cell));
        }

        let color = self.context.backdrop.color.or(background).unwrap_or(0);
        let channels = [8, 4, 0].map(|shift| (color >> shift & 15) as u8 * 17);
        let backdrop = Some(channels).filter(|_| self.context.backdrop.is_bare);
        let baked = self.blend_batches(size.world, backdrop)?;
        let layers = self.lay_out(&mut builder, &baked)?;
        let mut loaded = LoadedMap {
            objects,
            background,
            ..builder.map.into()
        };
        loaded.layers.splice(0..0, layers);
        Ok(loaded)
    }

    /// Chooses the cell size. Smaller cells are used if the walls need them, unless the scene
    /// gives a size, or has slopes or tiles that rules can name, which would be split, or has several
    /// levels, which must share one size.
    fn choose_side(&mut self, size: CellSize) -> usize {
        let may_split = self.stack.classes.is_empty() && !self.walls.has_slopes();
        let is_free = !size.is_given && may_split && self.context.is_only_level;
        let finest = self.walls.side;
        let is_allowed = |&side: &usize| {
            side == size.side
                || (is_free
                    && size.side.is_multiple_of(side)
                    && side.is_multiple_of(finest)
                    && MapBuilder::check_size(side, size.shape(side)).is_ok())
        };
        let allowed: Vec<_> = TILE_SIZES.filter(is_allowed).collect();
        let exact = allowed
            .iter()
            .copied()
            .filter(|&side| self.walls.suit(side));
        // These three sizes take the least logic.
        let exact = exact.max_by_key(|side| ([8, 16, 32].contains(side), *side));
        let side = exact.unwrap_or(allowed[0]);
        if let Some(wall) = self.walls.first_inexact.take() {
            self.warn(format!(
                "{wall} is a wall that does not follow a grid of {finest} pixels, and becomes the nearest cells, as do any others. To be exact, use rectangles on that grid."
            ));
        }
        if exact.is_none() {
            self.warn(format!(
                "some walls fill only part of a cell of {side} pixels, and take all of it. For finer walls, give the map tile_size = {finest}."
            ));
        }
        side
    }

    fn lay_out(&mut self, builder: &mut MapBuilder, baked: &BTreeSet<u16>) -> Result<Vec<Layer>> {
        let (mut layers, mut pieces) = (Vec::new(), HashMap::new());
        for batch in std::mem::take(&mut self.stack.batches) {
            let mut patches = Vec::new();
            for draw_call in batch.draw_calls {
                let clip = self
                    .rgba_clips
                    .clip(draw_call.rgba_clip as usize, self.context);
                match draw_call.class {
                    None => patches.extend(clip.map(|clip| Patch::new(draw_call.corner, clip))),
                    Some(class) => patches.extend(self.split(
                        draw_call,
                        class,
                        baked.contains(&class),
                        builder,
                        &mut pieces,
                    )?),
                }
            }
            let (parallax, period, front) =
                (batch.parallax, batch.period, batch.front == Some(true));
            layers.push(Layer {
                patches,
                parallax,
                period,
                front,
                starts_overlay: batch.starts_run,
                ..Layer::default()
            });
        }
        Ok(layers)
    }

    /// Splits a tile that has a class into cells. Each cell that it touches gets its kind and a piece of its
    /// picture. `pieces` caches the clips, by their RGBA clip and its offset in the cell.
    fn split(
        &mut self,
        draw_call: DrawCall,
        class: u16,
        is_baked: bool,
        builder: &mut MapBuilder,
        pieces: &mut HashMap<(u32, [i32; 2]), Option<usize>>,
    ) -> Result<Vec<Patch>> {
        let (side, rgba_clip) = (
            builder.map.tile_size,
            &self.rgba_clips.all[draw_call.rgba_clip as usize],
        );
        let (name, solidity) = &self.stack.classes[usize::from(class)];
        let cells: Vec<_> = Rectangle {
            corner: draw_call.corner,
            size: rgba_clip.size(),
        }
        .cells(side as i32)
        .collect();
        self.context.store.budget.spend(cells.len(), Task::Tile)?;
        let (mut patches, mut whole) = (Vec::new(), None);
        for &cell in &cells {
            let corner = cell.map(|at| at * side as i32);
            let inside = [0, 1].map(|axis| draw_call.corner[axis] - corner[axis]);
            if let Entry::Vacant(new) = pieces.entry((draw_call.rgba_clip, inside)) {
                self.context
                    .store
                    .budget
                    .spend(side * side * rgba_clip.frames.len(), Task::Pixel)?;
                let piece = Clip::empty(side)
                    .under(whole.get_or_insert_with(|| rgba_clip.to_clip()), inside)?;
                new.insert(self.context.tile_pool.add(piece));
            }
            let tile = pieces[&(draw_call.rgba_clip, inside)];
            let kind = self.context.tile_pool.kind(
                name,
                MapCell {
                    tile,
                    ..(*solidity).into()
                },
            )?;
            if let Some(cell) = builder.cell(cell) {
                builder.mark(
                    cell,
                    MapCell {
                        kind: Some(kind),
                        ..MapCell::default()
                    },
                );
            }
            patches.extend(tile.map(|clip| Patch {
                kind: Some(kind),
                ..Patch::new(corner, clip)
            }));
            let caveat = match cells.len() {
                2.. => {
                    "covers several cells, which rules change and count one by one. To change it whole, make it a [kind] of sprite"
                }
                _ if is_baked => {
                    "has something see-through above it, which keeps its picture when a rule changes it. Move it above that layer"
                }
                _ => continue,
            };
            (self.context.tile_pool.caveats.entry(kind))
                .or_insert_with(|| format!("{}: a `{name}` tile {caveat}.", self.path.display()));
        }
        Ok(patches)
    }
}
