//! A map while it is being painted, whatever it is read from.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Result, ensure};

use crate::scene::palette::Palette;
use crate::scene::{MAX_TILES, Map, MapCell, Picture, WORLD_SIZE};

pub struct Canvas {
    tile_size: usize,
    columns: usize,
    rows: usize,
    pictures: Vec<Option<Picture>>,
    solid: Vec<bool>,
    /// The cells that each image was painted on, to say which has too many colours.
    painted_from: BTreeMap<String, Vec<usize>>,
}

impl Canvas {
    pub fn new(tile_size: usize, columns: usize, rows: usize) -> Result<Self> {
        let most = WORLD_SIZE / tile_size;
        ensure!(
            (1..=most).contains(&columns) && (1..=most).contains(&rows),
            "the map is {columns}×{rows} tiles, and with {tile_size}-pixel tiles each side is \
             from 1 to {most} ({WORLD_SIZE} pixels); resize it"
        );
        Ok(Self {
            tile_size,
            columns,
            rows,
            pictures: vec![None; columns * rows],
            solid: vec![false; columns * rows],
            painted_from: BTreeMap::new(),
        })
    }

    /// Lays a picture from the image `name` over whatever the cell shows.
    pub fn paint(&mut self, [column, row]: [usize; 2], picture: &Picture, name: &str) {
        if picture.pixels.iter().all(Option::is_none) {
            return;
        }
        let cell = row * self.columns + column;
        let below = self.pictures[cell].as_ref().unwrap_or(picture);
        self.pictures[cell] = Some(picture.laid_over(below));
        self.painted_from
            .entry(name.to_owned())
            .or_default()
            .push(cell);
    }

    pub fn make_solid(&mut self, [column, row]: [usize; 2]) {
        self.solid[row * self.columns + column] = true;
    }

    pub fn finish(self) -> Result<Map> {
        let mut palette = Palette::shared_by("tiles");
        for (name, cells) in &self.painted_from {
            palette.add_image(name, cells.iter().flat_map(|&cell| &self.pictures[cell]))?;
        }
        let mut tiles = Vec::new();
        let mut numbers = HashMap::new();
        let mut cells = Vec::new();
        for (picture, &solid) in self.pictures.iter().zip(&self.solid) {
            let tile = picture.as_ref().map(|picture| {
                *numbers.entry(picture).or_insert_with(|| {
                    tiles.push(picture.clone());
                    tiles.len() - 1
                })
            });
            cells.push(MapCell { tile, solid });
        }
        ensure!(
            tiles.len() <= MAX_TILES,
            "the map shows {} different tiles, counting each flip and overlay, and the limit is \
             {MAX_TILES}; use fewer",
            tiles.len()
        );
        Ok(Map {
            tile_size: self.tile_size,
            columns: self.columns,
            rows: self.rows,
            cells,
            tiles,
        })
    }
}
