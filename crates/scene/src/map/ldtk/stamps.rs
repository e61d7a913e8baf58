//! This module cuts tiles from a project's images. A stamp is a tile as it is placed: flipped, scaled and faded.

use std::collections::HashMap;

use anyhow::Result;

use super::Import;
use super::source::{TileRectangle, Tileset};
use crate::files::folder_of;
use crate::image::Pixels;
use crate::load_budget::Task;
use crate::map::compose::{Placed, Pose, UNTINTED, tint_of};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Source {
    /// The area is a corner and a size in the tileset's image.
    Tile {
        tileset: i64,
        area: [[u32; 2]; 2],
    },
    Color([u8; 3]),
    Nothing,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Stamp {
    pub source: Source,
    pub size: [usize; 2],
    pub mirrors: [bool; 2],
    pub tint: [u8; 4],
}

#[derive(Default)]
pub struct Stamps {
    pictures: Vec<Pixels>,
    numbers: HashMap<Stamp, u32>,
}

impl Tileset {
    pub fn side(&self) -> u32 {
        self.tile_grid_size.get().into()
    }

    pub fn corner(&self, id: u32) -> [u32; 2] {
        let (columns, step) = (self.columns.max(1), self.side() + u32::from(self.spacing));
        [id % columns, id / columns]
            .map(|at| at.saturating_mul(step).saturating_add(self.padding.into()))
    }
}

impl Source {
    pub fn tile(tileset: &Tileset, corner: [u32; 2]) -> Self {
        Self::Tile {
            tileset: tileset.uid,
            area: [corner, [tileset.side(); 2]],
        }
    }
}

impl Stamp {
    pub fn plain(source: Source, size: [usize; 2]) -> Self {
        Self {
            source,
            size,
            mirrors: [false; 2],
            tint: UNTINTED,
        }
    }

    pub fn faded(self, opacity: f64) -> Self {
        Self {
            tint: tint_of([1.0; 4], opacity),
            ..self
        }
    }
}

impl Stamps {
    pub fn get(&self, number: u32) -> &Pixels {
        &self.pictures[number as usize]
    }
}

impl Import<'_, '_> {
    /// Returns what shows an entity or a value: its tile, unless only the editor has that, or else its colour.
    pub(super) fn icon(&self, tile: Option<TileRectangle>, color: [u8; 3]) -> Source {
        let has_file = |uid| {
            self.project
                .tileset(uid)
                .is_ok_and(|it| it.rel_path.is_some())
        };
        match tile.filter(|it| has_file(it.tileset_uid) && !it.area()[1].contains(&0)) {
            Some(tile) => Source::Tile {
                tileset: tile.tileset_uid,
                area: tile.area(),
            },
            None => Source::Color(color),
        }
    }

    /// Returns the number of a stamp's picture. Each is drawn only once.
    pub(super) fn stamp(&mut self, stamp: Stamp) -> Result<u32> {
        if let Some(&known) = self.stamps.numbers.get(&stamp) {
            return Ok(known);
        }
        let budget = &mut self.context.store.budget;
        budget.spend(stamp.size[0].saturating_mul(stamp.size[1]), Task::Pixel)?;
        budget.spend(4, Task::Element)?;
        let own = match stamp.source {
            Source::Tile { tileset, area } => self.cut(self.project.tileset(tileset)?, area)?,
            Source::Color([red, green, blue]) => {
                Pixels::from_fn([1; 2], |_, _| [red, green, blue, 255])
            }
            Source::Nothing => Pixels::from_fn([1; 2], |_, _| Pixels::CLEAR),
        };
        let pose = Pose {
            tile: Placed {
                mirrors: stamp.mirrors,
                ..Placed::plain(0, 0)
            },
            size: stamp.size,
            turn: 0,
            tint: stamp.tint,
        };
        let number = self.stamps.pictures.len() as u32;
        self.stamps.pictures.push(pose.draw(&own, own.size));
        self.stamps.numbers.insert(stamp, number);
        Ok(number)
    }

    fn cut(&mut self, tileset: &Tileset, area: [[u32; 2]; 2]) -> Result<Pixels> {
        let ([corner, size], name) = (
            area.map(|it| it.map(|at| at as usize)),
            &tileset.identifier.text,
        );
        (self.context.store.budget).spend(size[0].saturating_mul(size[1]), Task::Pixel)?;
        let Some(file) = &tileset.rel_path else {
            self.warn(format!(
                "the tiles of {name:?} are not drawn, since only the editor has their image. Use a tileset that has a file."
            ));
            return Ok(Pixels::from_fn(size, |_, _| Pixels::CLEAR));
        };
        let image = (self.context.store).read_image(&folder_of(self.path).join(file))?;
        let sheet = &image.frames[0];
        if (0..2).any(|axis| corner[axis] >= sheet.size[axis]) {
            self.warn(format!(
                "some tiles lie outside the image of {name:?}, and are not drawn. Open the project in LDtk, and save it again."
            ));
        }
        Ok(Pixels::from_fn(size, |x, y| {
            match [corner[0] + x, corner[1] + y] {
                [x, y] if x < sheet.size[0] && y < sheet.size[1] => sheet.at(x, y),
                _ => Pixels::CLEAR,
            }
        }))
    }
}
