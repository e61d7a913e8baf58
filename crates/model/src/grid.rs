//! Models the lines of the map's grid along one axis.

use scene::Scene;

/// The lines lie a tile apart from the origin on, and begin again where coordinates wrap. So the last cell may be
/// narrower than the others.
#[derive(Clone, Copy)]
pub struct Grid {
    pub tile: i32,
    wrap_size: i32,
}

impl Grid {
    /// Without a map, each pixel is a cell.
    pub fn of(scene: &Scene) -> Self {
        Self {
            tile: scene.tile_size().unwrap_or(1) as i32,
            wrap_size: scene.extent.wrap_size as i32,
        }
    }

    /// Returns the number of the cell that `pixel` is in.
    pub fn number(self, pixel: i32) -> i32 {
        pixel.rem_euclid(self.wrap_size) / self.tile
    }

    /// Returns how far `pixel` is into its cell.
    pub fn inset(self, pixel: i32) -> i32 {
        pixel.rem_euclid(self.wrap_size) % self.tile
    }

    /// Returns the first pixel of the cell that `pixel` is in.
    pub fn start(self, pixel: i32) -> i32 {
        pixel - self.inset(pixel)
    }

    /// Returns the first pixel of the cell after the one that `pixel` is in.
    pub fn next_start(self, pixel: i32) -> i32 {
        let to_seam = self.wrap_size - pixel.rem_euclid(self.wrap_size);
        pixel + (self.tile - self.inset(pixel)).min(to_seam)
    }

    /// Returns the first pixel of each cell that the pixels from `first` to `last` lie on.
    pub fn starts(self, first: i32, last: i32) -> impl Iterator<Item = i32> {
        std::iter::successors(Some(self.start(first)), move |&it| {
            Some(self.next_start(it))
        })
        .take_while(move |&it| it <= last)
    }

    /// Returns the number of each cell that `length` pixels from `first` lie on.
    pub fn cells(self, first: i32, length: i32) -> impl Iterator<Item = usize> {
        (self.starts(first, first + length - 1)).map(move |it| self.number(it) as usize)
    }
}
