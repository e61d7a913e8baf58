//! The tile layers of a Tiled map: pictures, walls, kinds of tile, and tiles that are sprites.

use std::collections::hash_map::{Entry, HashMap};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use tiled::{LayerTile, TileLayer};

use super::layers::FlatLayer;
use super::properties::wall_of;
use super::stack::Stack;
use super::tiles;
use crate::scene::look::Drawing;
use crate::scene::map::{Object, SolidIds, Studio};
use crate::scene::value::{Citation, Data, Value};
use crate::scene::{MAX_TILES, MapCell, Patch, Reel};

/// A tileset, one of its tiles, and the flips.
type Variant = (usize, u32, [bool; 3]);

pub struct Grid<'a> {
    solid_ids: &'a SolidIds,
    /// Where the scene names the map, and the map's own path.
    place: &'a Citation,
    path: &'a Path,
    /// Each with its reel, and the name of its image.
    looks: HashMap<Variant, (Option<usize>, String)>,
    /// Those of the layer in hand.
    sprites: Vec<Object>,
}

impl<'a> Grid<'a> {
    pub fn new(solid_ids: &'a SolidIds, place: &'a Citation, path: &'a Path) -> Self {
        Self {
            solid_ids,
            place,
            path,
            looks: HashMap::new(),
            sprites: Vec::new(),
        }
    }

    pub fn paint(
        &mut self,
        flat: &FlatLayer,
        layer: &TileLayer,
        stack: &mut Stack,
        studio: &mut Studio,
    ) -> Result<()> {
        let (columns, rows) = (stack.canvas.map.columns, stack.canvas.map.rows);
        for cell @ [column, row] in
            (0..rows * columns).map(|index| [index % columns, index / columns])
        {
            if let Some(placed) = layer.get_tile(column as i32, row as i32) {
                self.add(&placed, cell, stack, studio).with_context(|| {
                    format!("layer {:?}, column {column}, row {row}", flat.layer.name)
                })?;
            }
        }
        stack.add_sprites(std::mem::take(&mut self.sprites))
    }

    fn add(
        &mut self,
        placed: &LayerTile,
        cell: [usize; 2],
        stack: &mut Stack,
        studio: &mut Studio,
    ) -> Result<()> {
        let (id, setting, side) = (placed.id(), stack.setting, stack.canvas.map.tile_size);
        let tile = tiles::find(placed.get_tileset(), id)?;
        let own = wall_of(&tile.properties, studio.kinds.is_some())?;
        let mut marks = match (setting.solid, own) {
            (Some(solid), _) => MapCell {
                solid,
                ledge: setting.ledge,
                ..MapCell::default()
            },
            _ => own.unwrap_or(self.numbered(id)),
        };
        ensure!(
            marks.solid
                || setting.solid.is_some()
                || own.is_some()
                || tile.collision.is_none()
                || !setting.is_in_place(),
            "tile {id} has collision shapes, which are not supported; give it a `solid` property"
        );
        let class = Some(tile.user_type.as_str())
            .filter(|class| !class.is_empty() && setting.is_in_place());
        if let (Some(kinds), Some(class)) = (studio.kinds, class)
            && kinds.names.iter().any(|name| name == class)
        {
            if setting.visible {
                let drawing =
                    (!kinds.gives(class, &["image", "color"])).then(|| look(placed, side, studio));
                self.add_sprite(class, cell, side, drawing.transpose()?.map(Drawing::from));
            }
            return Ok(());
        }

        if setting.visible {
            let key = (
                placed.tileset_index(),
                id,
                [placed.flip_h, placed.flip_v, placed.flip_d],
            );
            if let Entry::Vacant(entry) = self.looks.entry(key) {
                let (reel, name) = look(placed, side, studio)?;
                entry.insert((studio.easel.add(reel), name));
            }
            let (reel, name) = &self.looks[&key];
            marks.tile = *reel;
            if let (Some(_), Some(class)) = (studio.kinds, class) {
                marks.kind = Some(studio.easel.kind(class, marks)?);
            }
            match (*reel, studio.kinds) {
                (Some(reel), None) => stack.canvas.paint(cell, reel, name, &mut studio.easel)?,
                (Some(reel), Some(_)) => stack.add_patch(Patch {
                    kind: marks.kind,
                    ..Patch::new(cell.map(|at| (at * side) as i32), reel)
                }),
                (None, _) => {}
            }
        }
        if setting.is_in_place() {
            stack.canvas.mark(cell, marks);
        }
        Ok(())
    }

    /// Lets rules turn a cell into a tile of any class, though none of it is placed.
    pub fn add_other_kinds(&self, source: &tiled::Map, studio: &mut Studio) -> Result<()> {
        let Some(kinds) = studio.kinds else {
            return Ok(());
        };
        for tileset in source.tilesets() {
            let mut classed: Vec<_> = tileset
                .tiles()
                .filter(|(_, it)| !it.user_type.is_empty())
                .collect();
            classed.sort_by_key(|(id, _)| *id);
            for (id, tile) in classed {
                let class = &tile.user_type;
                if kinds.names.contains(class) || studio.easel.kinds.len() == MAX_TILES {
                    continue;
                }
                // A tile that no cell could show is no mistake while none does.
                if let Ok((reel, _)) = tiles::reel(tileset, id, studio.store)
                    && reel.size() == [source.tile_width as usize; 2]
                {
                    let cell = MapCell {
                        tile: studio.easel.add(reel),
                        ..wall_of(&tile.properties, true)?.unwrap_or(self.numbered(id))
                    };
                    studio.easel.kind(class, cell)?;
                }
            }
        }
        Ok(())
    }

    /// What the scene says of a tile by its number.
    fn numbered(&self, id: u32) -> MapCell {
        MapCell {
            solid: self.solid_ids.contains(id as usize),
            ..MapCell::default()
        }
    }

    fn add_sprite(&mut self, kind: &str, cell: [usize; 2], side: usize, drawing: Option<Drawing>) {
        let kind = Value {
            place: self.place.clone(),
            data: Data::Text(kind.to_owned()),
        };
        self.sprites.push(Object {
            drawing,
            ..Object::in_cell(
                cell,
                side,
                self.place,
                vec![("kind".to_owned(), kind)],
                self.path,
            )
        });
    }
}

/// With its flips, and the name of its image.
fn look(placed: &LayerTile, side: usize, studio: &mut Studio) -> Result<(Reel, String)> {
    let (tileset, id) = (placed.get_tileset(), placed.id());
    ensure!(
        studio.kinds.is_some() || tiles::find(tileset, id)?.animation.is_none(),
        "animated tiles are not supported in a tile layer of format 1; put format = 2 at the top of the scene"
    );
    let (reel, name) = tiles::reel(tileset, id, studio.store)?;
    let [width, height] = reel.size();
    ensure!(
        [width, height] == [side; 2],
        "tile {id} is {width}×{height}, and tiles of another size than the map's are not supported; \
         place it as an object"
    );
    // Tiled swaps the axes first, and mirrors after.
    let reel = if placed.flip_d {
        reel.changed(|it| it.transposed())
    } else {
        reel
    };
    Ok((
        reel.changed(|frame| frame.mirrored([placed.flip_h, placed.flip_v])),
        name,
    ))
}
