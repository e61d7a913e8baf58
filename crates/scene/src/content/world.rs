//! These types give the size of the world, and the part of it that is on the screen.

use super::{Map, SCREEN_HEIGHT, SCREEN_WIDTH};

/// The wrap size is never less than this.
pub const SMALLEST_WRAP_SIZE: usize = 1024;
pub const LARGEST_WORLD: usize = 16_384;
/// This many pixels are kept free beyond a world with solid edges, for sprites that are leaving or returning.
const WRAP_MARGIN: usize = 256;

/// An extent gives the sizes of the view and the world, in the scene's pixels.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub view: [usize; 2],
    /// Along each axis, the world is the larger of the map and the view.
    pub world: [usize; 2],
    /// Coordinates wrap at this power of two.
    pub wrap_size: usize,
}

impl Extent {
    /// Returns the extent of a world that is large enough to hold each of `maps`.
    pub fn new<'a>(scale: usize, maps: impl Iterator<Item = &'a Map>, solid_edges: bool) -> Self {
        let view = [SCREEN_WIDTH, SCREEN_HEIGHT].map(|side| side / scale);
        let world = maps.fold(view, |world, map| {
            [0, 1].map(|axis| world[axis].max(map.size()[axis]))
        });
        let needed = world[0].max(world[1]) + usize::from(solid_edges) * WRAP_MARGIN;
        Self {
            view,
            world,
            wrap_size: needed.next_power_of_two().max(SMALLEST_WRAP_SIZE),
        }
    }

    /// Returns how far the camera can move along `axis`.
    pub fn travel(self, axis: usize) -> usize {
        self.world[axis] - self.view[axis]
    }

    pub fn scrolls(self) -> bool {
        self.world != self.view
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Camera {
    /// The camera follows a sprite of this kind.
    pub follow: Option<usize>,
    /// The view's corner is here, in whole pixels, while there is nothing to follow.
    pub position: [usize; 2],
    /// The camera shows the whole screen that the sprite is in, and does not centre on it.
    pub by_rooms: bool,
}

/// A sprite that can leave the world may be placed up to this many pixels left of it or above it.
pub const WORLD_MARGIN: usize = 128;
