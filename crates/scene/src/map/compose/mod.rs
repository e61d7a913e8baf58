//! This module turns a map editor's layers into the engine's cells and layers, whatever the file's format.
//!
//! A loader draws its tiles and images into [`RgbaClips`], puts them and its sprites on a [`Stack`] from the
//! bottom up, and adds its [`Walls`]. It then gives all three to a [`Composer`].
//!
//! ```text
//! poses ─► RGBA clips ─► stack ─► alpha blend ─► layers of patches
//! figures ─► walls ────────────────────────────► the map's cells
//! ```

mod alpha_blend;
mod buckets;
mod cells;
mod figure;
mod pose;
mod rgba_clips;
mod slopes;
mod stack;
mod walls;

use std::path::Path;

use super::LoadContext;
pub use buckets::Rectangle;
pub use cells::CellSize;
pub use figure::{Figure, Point, turned, whole};
pub use pose::{Placed, Pose, UNTINTED, tint_of, tinted};
pub use rgba_clips::RgbaClips;
pub use stack::Stack;
pub use walls::{Solidity, Walls};

/// A composer finishes a map, from everything that its loader has collected.
pub struct Composer<'a, 'scene> {
    pub context: &'a mut LoadContext<'scene>,
    /// Warnings name the map's file, and the editor that made it.
    pub path: &'a Path,
    pub editor: &'static str,
    pub rgba_clips: &'a mut RgbaClips,
    pub stack: &'a mut Stack,
    pub walls: &'a mut Walls,
}

impl Composer<'_, '_> {
    fn warn(&mut self, warning: String) {
        self.context.warn(self.path, warning);
    }
}
