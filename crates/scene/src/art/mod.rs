//! This module reads an `image` or `tileset` key, which names a file, an optional crop, and a grid of cells.

pub mod nes;
mod timing;

use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result};

use super::image::{Image, MAX_IMAGE_SIDE, picture_of};
use super::load_budget::Task;
use super::store::{Store, extension};
use super::value::{Data, Location, Table, Value};
use super::{Area, Picture, quantity};
use crate::keys::sprite::{IMAGE, NES};
pub use timing::Timing;

/// The hint for a sheet that does not fit tries margins and gaps of up to this many pixels.
const LIKELY_GAPS: usize = 8;

pub struct Art {
    pub name: String,
    pub image: Rc<Image>,
    /// Only NES patterns have a palette.
    pub palette: Option<nes::Palette>,
    location: Location,
    grid: Grid,
}

/// A grid says where the cells are in each frame of an image.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Grid {
    corner: [usize; 2],
    size: [usize; 2],
    margin: [usize; 2],
    spacing: [usize; 2],
    transparent: Option<[u8; 3]>,
}

impl Art {
    pub fn read(value: &Value, folder: &Path, store: &mut Store) -> Result<Self> {
        Self::read_with_subpalette(value, 0, folder, store)
    }

    /// Works like [`Self::read`]. For NES patterns, `subpalette` is added to the key of that name.
    pub fn read_with_subpalette(
        value: &Value,
        subpalette: usize,
        folder: &Path,
        store: &mut Store,
    ) -> Result<Self> {
        let (keys, file) = match value.data {
            Data::Table(_) => {
                let keys = value.table(&[IMAGE, NES].concat())?;
                (keys, keys.required("file", "\"sheet.png\"")?)
            }
            _ => (
                Table {
                    location: &value.location,
                    entries: &[],
                },
                value,
            ),
        };
        let (name, mut palette) = (file.text()?, None);
        let path = folder.join(name);
        let image = if extension(&path) == "chr" {
            let colors = palette.insert(nes::Palette::read(keys, folder, store)?);
            nes::read_patterns(keys, file, &path, colors.choose(keys, subpalette)?, store)?
        } else {
            keys.forbid(NES, "this is for NES patterns, in a .chr file; remove it")?;
            store.read_image(&path).map_err(|error| file.error(error))?
        };
        let whole = Area {
            position: [0, 0],
            size: image.size(),
        };
        let area = keys
            .optional("crop", |it| quantity::area(it, whole.size))?
            .unwrap_or(whole);
        let gap = |key: &str| {
            keys.optional(key, |it| {
                it.each_axis("[1, 0]", |it| it.whole(0..=MAX_IMAGE_SIDE))
            })
        };
        let grid = Grid {
            corner: area.position,
            size: area.size,
            margin: gap("margin")?.unwrap_or_default(),
            spacing: gap("spacing")?.unwrap_or_default(),
            transparent: keys.optional("transparent", quantity::channels)?,
        };
        if (0..2).any(|axis| 2 * grid.margin[axis] >= grid.size[axis]) {
            return Err(value.error(format!(
                "its `margin` leaves nothing of {name}; make it smaller"
            )));
        }
        Ok(Self {
            name: name.to_owned(),
            image,
            palette,
            location: value.location.clone(),
            grid,
        })
    }

    /// Returns a cache key. Two values with the same identity give the same cells.
    pub fn identity(&self) -> (*const Image, Grid) {
        (Rc::as_ptr(&self.image), self.grid)
    }

    /// Returns the size of the area inside the margin.
    pub fn size(&self) -> [usize; 2] {
        [0, 1].map(|axis| self.grid.size[axis] - 2 * self.grid.margin[axis])
    }

    pub fn cells_in_frame(&self, size: [usize; 2]) -> usize {
        self.grid.along(0, size) * self.grid.along(1, size)
    }

    /// Returns how many whole cells of this size the image holds, in all its frames.
    pub fn cell_count(&self, size: [usize; 2]) -> usize {
        self.cells_in_frame(size) * self.image.frames.len()
    }

    /// Returns whether cells of this size fill the image with nothing left over.
    pub fn is_filled_by(&self, size: [usize; 2]) -> bool {
        self.grid.is_filled_by(size)
    }

    /// Cuts out one cell. Cells are counted left to right, then down, and then through the image's frames.
    pub fn cell(&self, index: usize, size: [usize; 2]) -> Option<Picture> {
        let Grid {
            corner,
            margin,
            spacing,
            transparent,
            ..
        } = self.grid;
        let (count, columns) = (self.cells_in_frame(size), self.grid.along(0, size));
        let frame = self.image.frames.get(index.checked_div(count)?)?;
        let cell = [index % columns, index % count / columns];
        let corner = [0, 1]
            .map(|axis| corner[axis] + margin[axis] + cell[axis] * (size[axis] + spacing[axis]));
        Some(picture_of(&frame.cut(corner, size, transparent)?))
    }

    pub fn cut_all(
        &self,
        cells: impl ExactSizeIterator<Item = usize>,
        size: [usize; 2],
        store: &mut Store,
    ) -> Result<Vec<Picture>> {
        let spent = store
            .budget
            .spend(cells.len() * size[0] * size[1], Task::Pixel);
        let cut = |index| {
            self.cell(index, size)
                .with_context(|| format!("{} has no frame {index}", self.name))
        };
        spent
            .and_then(|()| cells.map(cut).collect())
            .map_err(|error| self.location.error(error))
    }

    /// Resamples the given frames of the image to a common period. Returns the frames, with each repeated to
    /// make up its duration, and that period.
    pub fn timeline(
        &self,
        frames: impl IntoIterator<Item = usize>,
        store: &mut Store,
    ) -> Result<(Vec<usize>, usize)> {
        let timed = frames
            .into_iter()
            .map(|frame| (frame, self.image.millis[frame]));
        let timing = Timing::of(timed).map_err(|error| self.location.error(error))?;
        if let Some(caveat) = timing.caveat() {
            store.warn(format!(
                "{}: {}: {caveat}",
                self.location.file_and_line(),
                self.name
            ));
        }
        Ok((timing.frames, timing.period))
    }

    /// Returns a message which says that cells of this size do not fill the image, and suggests
    /// a margin and a spacing.
    pub fn misfit(&self, size: [usize; 2]) -> String {
        let gaps = (0..=LIKELY_GAPS)
            .flat_map(|margin| (0..=LIKELY_GAPS).map(move |spacing| (margin, spacing)));
        let fits = |&(margin, spacing): &(usize, usize)| {
            let grid = Grid {
                margin: [margin; 2],
                spacing: [spacing; 2],
                ..self.grid
            };
            (0..2).all(|axis| grid.left_over(axis, size) == Some(margin))
        };
        let likeliest = gaps
            .filter(fits)
            .min_by_key(|&(margin, spacing)| margin.max(spacing));
        let (margin, spacing) = likeliest.unwrap_or((1, 1));
        format!(
            "{0} is {1}×{2}, which is not a whole number of {3}×{4} cells; if it has a margin or gaps, \
             name it as in {{ file = {0:?}, margin = {margin}, spacing = {spacing} }}",
            self.name, self.grid.size[0], self.grid.size[1], size[0], size[1]
        )
    }
}

impl Grid {
    fn along(self, axis: usize, cell: [usize; 2]) -> usize {
        (self.size[axis] + self.spacing[axis]).saturating_sub(self.margin[axis])
            / (cell[axis] + self.spacing[axis])
    }

    /// Returns the number of pixels after the last cell along `axis`, or `None` if no cell fits.
    fn left_over(self, axis: usize, cell: [usize; 2]) -> Option<usize> {
        let gaps = self.along(axis, cell).checked_sub(1)?;
        Some(
            self.size[axis]
                - self.margin[axis]
                - cell[axis]
                - gaps * (cell[axis] + self.spacing[axis]),
        )
    }

    /// Returns whether the cells fill the grid. A margin, a gap, both or neither may follow the last cell,
    /// because editors differ on this.
    fn is_filled_by(self, cell: [usize; 2]) -> bool {
        (0..2).all(|axis| {
            let (margin, gap) = (self.margin[axis], self.spacing[axis]);
            [0, margin, gap, margin + gap]
                .map(Some)
                .contains(&self.left_over(axis, cell))
        })
    }
}
