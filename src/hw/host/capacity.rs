//! How long the register map's arrays are in one engine.

use super::event_queue::EventQueue;
use crate::hw::config::{Assets, Cast};

#[derive(Clone, Copy)]
pub struct Capacity {
    pub sprites: usize,
    pub colors: usize,
    pub cells: usize,
    pub image_words: usize,
    pub tile_words: usize,
    pub events: usize,
}

impl Capacity {
    pub fn of(cast: &Cast, assets: &Assets) -> Self {
        let map = assets.map.as_ref();
        Self {
            sprites: cast.count(),
            colors: assets.palette.words.len(),
            cells: map.map_or(0, |map| map.cells.words.len()),
            image_words: assets.images.words.len().next_power_of_two(),
            tile_words: map.map_or(0, |map| map.tiles.words.len().next_power_of_two()),
            events: EventQueue::depth(cast.count()),
        }
    }
}
