//! What a valid scene holds. The layout and the reference model both start from this.

use std::path::PathBuf;
use std::sync::Arc;

pub const SCREEN_WIDTH: usize = 640;
pub const SCREEN_HEIGHT: usize = 480;
/// Coordinates wrap here.
pub const WORLD_SIZE: usize = 1024;

pub const MAX_SPRITES: usize = 1024;
pub const MAX_SPRITE_SIZE: usize = 64;
pub const MAX_GROUPS: usize = 16;
/// For all sprites together, and again for all tiles together.
pub const MAX_COLORS: usize = 15;
/// Tiles that look different.
pub const MAX_TILES: usize = 255;
/// What three digits can count.
pub const MAX_PICKUPS: usize = 999;

/// Four bits a channel: `0xRGB`.
pub type Rgb = u16;

/// A scene that has passed every check, with its images and map read in.
#[derive(Clone, Debug)]
pub struct Scene {
    pub(crate) background: Rgb,
    pub(crate) solid_edges: bool,
    pub(crate) pixel_exact: bool,
    pub(crate) sprites: Vec<Sprite>,
    /// A symmetric square, by group. `None` where two groups ignore each other.
    pub(crate) responses: Vec<Vec<Option<Response>>>,
    pub(crate) map: Option<Map>,
    /// With a goal, a hazard or a pick-up, there is exactly one player.
    pub(crate) goal: Option<Area>,
    pub(crate) counters: Vec<Counter>,
    /// The scene's own choice, if it makes one.
    pub(crate) broad_phase: Option<BroadPhase>,
    /// The files that it was read from.
    pub(crate) sources: Vec<PathBuf>,
}

impl Scene {
    /// Whether it has game rules.
    pub(crate) fn is_game(&self) -> bool {
        self.goal.is_some() || self.sprites.iter().any(|sprite| sprite.role.is_some())
    }
}

#[derive(Clone, Debug)]
pub struct Sprite {
    /// In sixteenths of a pixel, below 16 × 1024.
    pub position: [u16; 2],
    /// In sixteenths of a pixel a frame, from −127 to 127. Zero for a player.
    pub velocity: [i8; 2],
    pub size: [usize; 2],
    pub look: Look,
    pub flip: [bool; 2],
    pub slides: bool,
    pub immovable: bool,
    /// In sixteenths, from 1 to 127, if the buttons steer it.
    pub player_speed: Option<u8>,
    pub group: usize,
    pub role: Option<Role>,
}

#[derive(Clone, Debug)]
pub enum Look {
    Fill(Rgb),
    /// Each frame stays for `period` steps, from 1 to 256.
    Image {
        sheet: Arc<Sheet>,
        period: usize,
    },
}

/// The frames of one image, each of the sprite's size. There is at least one.
#[derive(Debug)]
pub struct Sheet {
    /// As the scene names it.
    pub name: String,
    pub frames: Vec<Picture>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    /// In reading order. `None` is transparent.
    pub pixels: Vec<Option<Rgb>>,
}

impl Picture {
    pub fn at(&self, x: usize, y: usize) -> Option<Rgb> {
        self.pixels[y * self.width + x]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Response {
    None,
    Reverse,
    Elastic,
    PushOut,
    Rollback,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Hazard,
    Pickup,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BroadPhase {
    AllPairs,
    Grid,
}

/// At most 1024 pixels a side. Cells beyond it are empty.
#[derive(Clone, Debug)]
pub struct Map {
    pub tile_size: usize,
    pub columns: usize,
    pub rows: usize,
    /// In reading order.
    pub cells: Vec<MapCell>,
    /// All different, with any flips applied. None is wholly transparent.
    pub tiles: Vec<Picture>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MapCell {
    /// An index into [`Map::tiles`].
    pub tile: Option<usize>,
    pub solid: bool,
}

impl Map {
    pub fn cell(&self, column: usize, row: usize) -> MapCell {
        if column < self.columns && row < self.rows {
            self.cells[row * self.columns + column]
        } else {
            MapCell::default()
        }
    }
}

/// In whole pixels, at least 1×1.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub position: [usize; 2],
    pub size: [usize; 2],
}

/// Three digits over the picture, each in a square of 8 × `scale` pixels.
#[derive(Clone, Copy, Debug)]
pub struct Counter {
    pub shows: Tally,
    pub position: [usize; 2],
    /// 1, 2, 4 or 8.
    pub scale: usize,
    pub color: Rgb,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tally {
    Deaths,
    Pickups,
}
