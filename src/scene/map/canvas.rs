//! A map while it is being painted, whatever it is read from.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Result, ensure};

use crate::scene::palette::Palette;
use crate::scene::{
    LARGEST_WORLD, MAX_CELLS, MAX_TILES, Map, MapCell, Picture, SMALLEST_ARENA, TileKind,
};

pub struct Canvas {
    tile_size: usize,
    columns: usize,
    rows: usize,
    pictures: Vec<Option<Picture>>,
    /// All but their tiles.
    cells: Vec<MapCell>,
    /// Each with its first tile, whether or not that is placed.
    kinds: Vec<(TileKind, Option<Picture>)>,
    /// The cells that each image was painted on, to say which has too many colours.
    painted_from: BTreeMap<String, Vec<usize>>,
}

impl Canvas {
    /// From format 2 on, a map `may_scroll`.
    pub fn new(tile_size: usize, [columns, rows]: [usize; 2], may_scroll: bool) -> Result<Self> {
        let (longest, remedy) = match may_scroll {
            true => (LARGEST_WORLD, ""),
            false => (SMALLEST_ARENA, ", or let it scroll with format = 2"),
        };
        let most = longest / tile_size;
        ensure!(
            (1..=most).contains(&columns) && (1..=most).contains(&rows),
            "the map is {columns}×{rows} tiles, and with {tile_size}-pixel tiles each side is \
             from 1 to {most} ({longest} pixels); resize it{remedy}"
        );
        let [wide, high] = [columns, rows].map(usize::next_power_of_two);
        ensure!(
            wide * high <= MAX_CELLS,
            "the map is {columns}×{rows} tiles, which is stored as {wide}×{high}, and the limit is \
             {MAX_CELLS} cells; resize it, or use larger tiles"
        );
        Ok(Self {
            tile_size,
            columns,
            rows,
            pictures: vec![None; columns * rows],
            cells: vec![MapCell::default(); columns * rows],
            kinds: Vec::new(),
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
        self.mark(
            [column, row],
            MapCell {
                solid: true,
                ..MapCell::default()
            },
        );
    }

    /// Adds what `like` says, but for its tile, to a cell.
    pub fn mark(&mut self, [column, row]: [usize; 2], like: MapCell) {
        let cell = &mut self.cells[row * self.columns + column];
        cell.solid |= like.solid;
        cell.ledge = (cell.ledge || like.ledge) && !cell.solid;
        cell.kind = like.kind.or(cell.kind);
    }

    /// The number of a kind of tile. The first `cell` and `picture` given are what others become.
    pub fn kind(&mut self, name: &str, cell: MapCell, picture: Option<&Picture>) -> Result<usize> {
        if let Some(number) = self.kinds.iter().position(|(kind, _)| kind.name == name) {
            return Ok(number);
        }
        let number = self.kinds.len();
        ensure!(
            number < MAX_TILES,
            "a map has at most {MAX_TILES} kinds of tile; use fewer"
        );
        let kind = TileKind {
            name: name.to_owned(),
            cell: MapCell {
                kind: Some(number),
                ..cell
            },
        };
        let is_visible = |picture: &&Picture| picture.pixels.iter().any(Option::is_some);
        self.kinds.push((kind, picture.filter(is_visible).cloned()));
        Ok(number)
    }

    pub fn finish(self) -> Result<Map> {
        let mut palette = Palette::shared_by("tiles");
        for (name, cells) in &self.painted_from {
            palette.add_image(name, cells.iter().flat_map(|&cell| &self.pictures[cell]))?;
        }
        for (kind, picture) in &self.kinds {
            palette.add_image(&format!("the tile `{}`", kind.name), picture)?;
        }

        let mut tiles = Vec::new();
        let mut numbers = HashMap::new();
        let mut with_tile = |cell: MapCell, picture: &Option<Picture>| {
            let tile = picture.clone().map(|picture| {
                *numbers.entry(picture).or_insert_with_key(|picture| {
                    tiles.push(picture.clone());
                    tiles.len() - 1
                })
            });
            MapCell { tile, ..cell }
        };
        let cells = self.cells.iter().zip(&self.pictures);
        let cells = cells
            .map(|(&cell, picture)| with_tile(cell, picture))
            .collect();
        let kinds = self.kinds.into_iter().map(|(kind, picture)| TileKind {
            cell: with_tile(kind.cell, &picture),
            ..kind
        });
        let kinds = kinds.collect();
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
            kinds,
        })
    }
}
