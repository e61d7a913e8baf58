//! These types describe a level's map, and the layers that are stacked with it.

use std::sync::Arc;

use super::NamedLayer;

/// A map is a grid of square cells. Any cell outside it counts as empty.
#[derive(Clone, Debug)]
pub struct Map {
    pub tile_size: usize,
    pub columns: usize,
    pub rows: usize,
    /// The cells are in row-major order.
    pub cells: Vec<MapCell>,
}

#[derive(Clone, Debug)]
pub struct TileKind {
    pub name: String,
    /// A cell takes this value when a rule turns it into this kind.
    pub cell: MapCell,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct MapCell {
    /// This is an index into the scene's clips.
    pub tile: Option<usize>,
    pub solid: bool,
    /// A ledge is a one-way platform, which stops only what falls on to it.
    pub ledge: bool,
    pub ladder: bool,
    /// A cell with a slope is neither solid nor a ledge.
    pub slope: Option<Slope>,
    /// This is an index into the scene's kinds of tile.
    pub kind: Option<usize>,
}

/// A slope is a floor that carries the middle of a sprite's feet, and lets the corners of its box in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Slope {
    /// The floor is this many pixels above the cell's bottom, at its left and right sides.
    pub heights: [u8; 2],
    /// The ground ends in a drop on the left or the right, so that side is a wall.
    pub cliffs: [bool; 2],
    /// No ground lies beneath, so the cell's bottom is a wall.
    pub overhangs: bool,
}

impl MapCell {
    /// Returns whether a sprite can stand on the cell.
    pub fn is_ground(self) -> bool {
        self.solid || self.ledge || self.slope.is_some()
    }

    /// Returns whether the cell stops a box that enters it along `axis`, in the direction of `sign`.
    pub fn stops(self, axis: usize, sign: i32) -> bool {
        let slope = self.slope.unwrap_or_default();
        self.solid
            || match (axis, sign > 0) {
                (0, is_from_left) => slope.cliffs[usize::from(!is_from_left)],
                (_, true) => self.ledge,
                (_, false) => slope.overhangs,
            }
    }

    /// Makes the cell a slope of these heights. With no height at all, it is open.
    pub fn set_slope(&mut self, heights: [u8; 2]) {
        let slope = Slope {
            heights,
            ..Slope::default()
        };
        (self.solid, self.ledge, self.slope) = (false, false, (heights != [0; 2]).then_some(slope));
    }
}

impl Map {
    pub fn empty(tile_size: usize, [columns, rows]: [usize; 2]) -> Self {
        Self {
            tile_size,
            columns,
            rows,
            cells: vec![MapCell::default(); columns * rows],
        }
    }

    /// Returns the map's size in pixels.
    pub fn size(&self) -> [usize; 2] {
        [self.columns, self.rows].map(|cells| cells * self.tile_size)
    }

    /// Returns a patch for each cell that shows a tile.
    pub fn patches(&self) -> impl Iterator<Item = Patch> {
        self.cells.iter().enumerate().filter_map(|(index, cell)| {
            let place = [index % self.columns, index / self.columns];
            Some(Patch::new(
                place.map(|at| (at * self.tile_size) as i32),
                cell.tile?,
            ))
        })
    }

    pub fn cell(&self, column: usize, row: usize) -> MapCell {
        if column < self.columns && row < self.rows {
            self.cells[row * self.columns + column]
        } else {
            MapCell::default()
        }
    }
}

/// A level's layers, including the map, may scroll at this many different speeds.
pub const MAX_MOTIONS: usize = 3;
pub const MAX_PARALLAX: usize = 4;

/// A parallax multiplies the camera's position. It counts in 2⁻²⁴ths, and is rounded up so that
/// 10 × 0.3 is 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Parallax(pub usize);

impl Parallax {
    pub const FRACTION_BITS: usize = 24;
    pub const ONE: Self = Self(1 << Self::FRACTION_BITS);

    pub fn new(factor: f64) -> Option<Self> {
        let is_allowed = (0.0..=MAX_PARALLAX as f64).contains(&factor);
        is_allowed.then(|| Self((factor * Self::ONE.0 as f64).ceil() as usize))
    }

    /// Returns how far a layer moves while the camera moves this many pixels. The product can pass 32 bits.
    pub fn times(self, camera: usize) -> usize {
        ((camera as u64 * self.0 as u64) >> Self::FRACTION_BITS) as usize
    }
}

#[derive(Clone, Debug)]
pub struct Layer {
    /// Later patches cover earlier ones.
    pub patches: Vec<Patch>,
    /// If this is set, the layer shows the map's current cells in place of patches.
    pub shows_map: bool,
    pub parallax: [Parallax; 2],
    /// Along each axis, the layer repeats after this many pixels, if at all.
    pub period: [Option<usize>; 2],
    /// A front layer is drawn over the sprites.
    pub front: bool,
    pub named: Option<Arc<NamedLayer>>,
    /// A translucent pixel takes the place of those of the layers before it, back to the last that has this set. What
    /// is left is then blended with the rest of the picture.
    pub starts_overlay: bool,
    pub is_over_floor: bool,
}

impl Default for Layer {
    fn default() -> Self {
        Self {
            patches: Vec::new(),
            shows_map: false,
            parallax: [Parallax::ONE; 2],
            period: [None; 2],
            front: false,
            named: None,
            starts_overlay: false,
            is_over_floor: false,
        }
    }
}

impl Layer {
    pub fn of_map() -> Self {
        Self {
            shows_map: true,
            ..Self::default()
        }
    }

    pub fn name(&self) -> Option<&str> {
        Some(&self.named.as_ref()?.name)
    }

    /// Returns whether the two layers always scroll together, and lie on one side of the sprites and the floor.
    pub fn moves_with(&self, other: &Self) -> bool {
        let motion = |it: &Self| {
            (
                it.parallax,
                it.front,
                it.is_over_floor,
                it.named.as_ref().map(|_| it.period),
            )
        };
        motion(self) == motion(other) && self.name() == other.name()
    }

    /// Returns whether this layer can be merged with the one `below` it.
    pub fn joins(&self, below: &Self) -> bool {
        self.moves_with(below) && !self.starts_overlay
    }
}

/// A patch is a tile or an image at some position in a layer.
#[derive(Clone, Copy, Debug)]
pub struct Patch {
    pub corner: [i32; 2],
    pub clip: usize,
    /// This is set if the patch is the tile that gives its cell of the map this kind.
    pub kind: Option<usize>,
}

impl Patch {
    pub fn new(corner: [i32; 2], clip: usize) -> Self {
        Self {
            corner,
            clip,
            kind: None,
        }
    }
}
