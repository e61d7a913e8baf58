//! This module reads the keys of a map that refer to tiles by number: `tileset`, `solid` and `solid_from`.

use std::collections::HashSet;

use anyhow::{Context, Result};

use super::LoadContext;
use crate::Picture;
use crate::art::Art;
use crate::load_budget::Task;
use crate::value::{Table, Value};

/// A tile is solid if its number is listed in `solid`, or is at least `solid_from`.
pub struct SolidIds {
    listed: HashSet<usize>,
    from: Option<usize>,
}

impl SolidIds {
    pub fn read(map: Table, last_id: usize) -> Result<Self> {
        let id = |id: &Value| id.whole(0..=last_id);
        Ok(Self {
            listed: map.each("solid").iter().map(id).collect::<Result<_>>()?,
            from: map.optional("solid_from", id)?,
        })
    }

    /// Refuses a number that belongs to no tile.
    pub fn check(
        map: Table,
        among: &str,
        exists: impl Fn(usize, &mut LoadContext) -> bool,
        context: &mut LoadContext,
    ) -> Result<()> {
        for value in map.each("solid").iter().chain(map.get("solid_from")) {
            let id = value.whole(0..=usize::MAX)?;
            if exists(id, context) {
                continue;
            }
            let error = value.error(format!(
                "there is no tile {id} in {among}; correct the number, which counts from 0"
            ));
            (context.store).warn(context.store.migration.missing_tile(error)?);
        }
        Ok(())
    }

    pub fn contains(&self, id: usize) -> bool {
        self.listed.contains(&id) || self.from.is_some_and(|first| id >= first)
    }
}

/// A tileset is one image of tiles, which are numbered from 0 in row-major order.
pub struct Tileset {
    pub art: Art,
    side: usize,
}

impl Tileset {
    /// Reads a tileset, and checks the solid tile numbers of `map` against it. `subpalette` is
    /// for NES patterns.
    pub fn read(
        map: Table,
        file: &Value,
        side: usize,
        subpalette: usize,
        context: &mut LoadContext,
    ) -> Result<Self> {
        let art = Art::read_with_subpalette(file, subpalette, context.folder, context.store)?;
        if art.palette.is_some() && side != 8 {
            return Err(file.error(
                "NES patterns are 8×8; remove `tile_size`, and enlarge the scene with scale = 2",
            ));
        }
        if !art.is_filled_by([side; 2]) {
            return Err(file.error(format!(
                "{}, or else correct `tile_size`",
                art.misfit([side; 2])
            )));
        }
        let count = art.cell_count([side; 2]);
        SolidIds::check(map, &art.name, |id, _| id < count, context)?;
        Ok(Self { art, side })
    }

    pub fn tile(&self, id: usize, context: &mut LoadContext) -> Result<Picture> {
        let size = [self.side; 2];
        context
            .store
            .budget
            .spend(self.side * self.side, Task::Pixel)?;
        self.art.cell(id, size).with_context(|| {
            format!(
                "there is no tile {id} ({id:#04x}) in {}, which has tiles 0 to {}; use a tileset that has it",
                self.art.name,
                self.art.cell_count(size) - 1
            )
        })
    }
}
