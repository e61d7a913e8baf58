//! This module imports the tile layers of a Tiled map. A tile can be a picture, a wall, a kind
//! of tile or a sprite.

use std::collections::hash_map::{Entry, HashMap};
use std::rc::Rc;

use anyhow::{Context, Result, ensure};

use super::ground::{self, is_called};
use super::properties::solidity;
use super::{Import, atlas};
use crate::MAX_SPRITES;
use crate::load_budget::Task;
use crate::map::Object;
use crate::map::compose::{Figure, Placed, Point, Pose, Rectangle, Solidity, tint_of, whole};
use crate::value::{Data, Value};

/// This describes a tile that has been fitted into a box.
#[derive(Clone, Copy)]
pub struct Fitted {
    pub pose: Pose,
    /// This is the tile's own size, before any scaling.
    pub size: [usize; 2],
    /// This is the pose's corner, relative to the box's bottom left corner. It excludes `shift`.
    pub corner: Point,
    /// This is the tileset's drawing offset, scaled with the tile.
    pub shift: Point,
}

/// This holds the properties of a tile that are the same wherever it appears in the current layer.
struct LayerTile {
    fitted: Fitted,
    rgba_clip: Option<usize>,
    solidity: Solidity,
    is_ladder: bool,
    class: Option<u16>,
    /// If the tile stands for a sprite, this names the sprite's kind.
    sprite: Option<Rc<str>>,
}

impl Import<'_, '_> {
    pub(super) fn add_tiles(&mut self, tiles: &[([i32; 2], Placed)]) -> Result<()> {
        let (mut layer_tiles, mut sprites) = (HashMap::new(), Vec::new());
        for &(cell @ [column, row], placed) in tiles {
            let mut add = || {
                let tile = match layer_tiles.entry(placed) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => new.insert(self.layer_tile(placed)?),
                };
                self.add_tile(cell, tile, &mut sprites)
            };
            add().with_context(|| format!("column {column}, row {row}"))?;
        }
        if sprites.is_empty() {
            Ok(())
        } else {
            self.stack.add_sprites(sprites)
        }
    }

    fn add_tile(
        &mut self,
        [column, row]: [i32; 2],
        tile: &LayerTile,
        sprites: &mut Vec<(Object, Rectangle)>,
    ) -> Result<()> {
        let ([width, height], fitted) =
            (self.source.tile_size.map(|side| side as f64), tile.fitted);
        let foot = self
            .setting
            .place([f64::from(column) * width, f64::from(row + 1) * height]);
        let in_place = [0, 1].map(|axis| foot[axis] + fitted.corner[axis]);
        let corner = [0, 1].map(|axis| in_place[axis] + fitted.shift[axis]);
        if let Some(kind) = &tile.sprite {
            ensure!(
                sprites.len() < MAX_SPRITES,
                "a scene has at most {MAX_SPRITES} sprites; use fewer"
            );
            let kind = Value {
                location: self.location.clone(),
                data: Data::Text(kind.to_string()),
            };
            let object = Object {
                drawing: tile
                    .rgba_clip
                    .map(|rgba_clip| self.rgba_clips.drawing(rgba_clip))
                    .transpose()?,
                ..Object::at(
                    whole(corner),
                    self.location,
                    vec![("kind".to_owned(), kind)],
                    self.path,
                )
            };
            sprites.push((
                object,
                Rectangle {
                    corner: whole(corner),
                    size: fitted.pose.size,
                },
            ));
            return Ok(());
        }
        if let Some(rgba_clip) = tile.rgba_clip {
            self.stack.add(whole(corner), rgba_clip, tile.class);
        }
        let name = || format!("the tile in column {column}, row {row}");
        let place = |point: Point| [0, 1].map(|axis| corner[axis] + point[axis]);
        if tile.is_ladder {
            let outline = Figure::rectangle(fitted.pose.size.map(|side| side as f64)).moved(place);
            (self.walls).add_ladder(&outline, &mut self.context.store.budget)?;
        }
        if tile.solidity != Solidity::Open
            && !self.add_collision_shapes(fitted, tile.solidity, place, name)?
        {
            let area = [in_place, fitted.pose.size.map(|side| side as f64)];
            self.walls
                .add_box(area, tile.solidity, name, &mut self.context.store.budget)?;
        }
        Ok(())
    }

    fn layer_tile(&mut self, placed: Placed) -> Result<LayerTile> {
        let (tileset, tile) = (self.source.tileset(placed), self.source.tile(placed));
        let (setting, grid) = (self.setting, self.source.tile_size);
        let size = tileset.fits_grid.then(|| grid.map(|side| side as f64));
        let fitted = self.fit(placed, size, 1.0)?;
        let is_part = setting.visible && setting.moves_with_map();
        let class = tile
            .map(|tile| &tile.class)
            .filter(|class| is_part && !class.is_empty());
        let sprite = class.filter(|class| self.is_sprite_kind(class)).cloned();
        let is_drawn = setting.visible
            && !sprite
                .as_ref()
                .is_some_and(|kind| self.context.kinds.gives(kind, &["image", "color"]));
        let is_sprite = tile.is_some_and(|tile| self.is_sprite_kind(&tile.class));
        let solidity = match setting.moves_with_map() && !is_sprite {
            true => self.solidity_of(placed, setting.solid),
            false => Solidity::Open,
        };
        let is_ladder = tile.is_some_and(|it| ground::is_ladder(&it.class, &it.properties));
        let class = class.filter(|it| sprite.is_none() && self.context.keeps_tile_kind(it));
        Ok(LayerTile {
            is_ladder: setting.moves_with_map() && (is_ladder || setting.has_ladders),
            fitted,
            rgba_clip: is_drawn
                .then(|| self.rgba_clip_of(fitted.pose))
                .transpose()?,
            solidity,
            class: class
                .map(|class| self.stack.class(class, solidity))
                .transpose()?,
            sprite,
        })
    }

    /// Fits a tile into a box of `size` as Tiled does. With no `size`, the tile keeps its own.
    pub(super) fn fit(
        &mut self,
        tile: Placed,
        size: Option<Point>,
        opacity: f64,
    ) -> Result<Fitted> {
        let tileset = self.source.tileset(tile);
        let properties = self.source.tile(tile).map_or(0, |it| it.properties.len());
        self.context
            .store
            .budget
            .spend(1 + properties, Task::Element)?;
        let own = atlas::size(tileset, tile.id, self.context.store)?;
        let natural = own.map(|side| side.max(1) as f64);
        let size = size.unwrap_or(natural);
        let mut scale = [0, 1].map(|axis| size[axis] / natural[axis]);
        if tileset.keeps_aspect {
            scale = [scale[0].min(scale[1]); 2];
        }
        let (mut drawn, mut frame) = ([0, 1].map(|axis| natural[axis] * scale[axis]), size);
        if tile.swaps_axes {
            drawn.reverse();
            frame.reverse();
        }
        let pose = Pose {
            tile,
            size: whole(drawn).map(|side| side.max(0) as usize),
            turn: 0,
            tint: tint_of(self.setting.tint, opacity),
        };
        Ok(Fitted {
            pose,
            size: own,
            corner: [(frame[0] - drawn[0]) / 2.0, -(frame[1] + drawn[1]) / 2.0],
            shift: [0, 1].map(|axis| tileset.offset[axis] * scale[axis]),
        })
    }

    /// Returns a tile's solidity. `given` comes from its layer or its object, and overrides the tile's own.
    pub(super) fn solidity_of(&mut self, placed: Placed, given: Option<Solidity>) -> Solidity {
        let mut usual = match self.solid_ids.contains(placed.id as usize) {
            true => Solidity::Solid,
            false => Solidity::Open,
        };
        let Some(tile) = self.source.tile(placed) else {
            return given.unwrap_or(usual);
        };
        let (tileset, path) = (self.source.tileset(placed), self.path.display());
        let place = || {
            format!(
                "{path}: tile {} of the tileset {:?}",
                placed.id, tileset.name
            )
        };
        self.ignore_unread_switches(place, &tile.properties);
        let is_slope = ground::slope(&tile.class, &tile.properties, tileset.tile_size).is_some();
        if !is_slope && ground::stated_slope(&tile.properties).is_some() {
            let height = tileset.tile_size[1];
            let reason = format!("a slope has two heights from 0 to {height}, as in `0, {height}`");
            self.ignore(&place(), "slope", &reason);
        }
        if is_slope || !tile.collision.is_empty() {
            usual = Solidity::Solid;
        } else if is_called("platform", &tile.class, &tile.properties) {
            usual = usual.max(Solidity::Ledge);
        }
        given.or(solidity(&tile.properties)).unwrap_or(usual)
    }

    /// Adds a tile's slope or collision shapes to the walls, and returns whether it has any. `place` converts a point
    /// of the pose to world coordinates.
    pub(super) fn add_collision_shapes(
        &mut self,
        fitted: Fitted,
        default: Solidity,
        place: impl Fn(Point) -> Point,
        name: impl Fn() -> String,
    ) -> Result<bool> {
        let Some(tile) = self.source.tile(fitted.pose.tile) else {
            return Ok(false);
        };
        let placed = |figure: Figure| figure.moved(|at| place(fitted.pose.place(at, fitted.size)));
        if let Some(slope) = ground::slope(&tile.class, &tile.properties, fitted.size) {
            (self.walls).add(
                &placed(slope),
                default,
                name,
                &mut self.context.store.budget,
            )?;
            return Ok(true);
        }
        let shapes = &tile.collision;
        for shape in shapes {
            self.ignore_unread_switches(|| shape.location.file_and_line(), &shape.properties);
            let budget = &mut self.context.store.budget;
            budget.spend(shape.corners() + shape.properties.len() + 8, Task::Slot)?;
            let solidity = solidity(&shape.properties).unwrap_or(default);
            if solidity != Solidity::Open {
                let figure = placed(shape.outline());
                self.walls.add(
                    &figure,
                    solidity,
                    || format!("a collision shape of {}", name()),
                    budget,
                )?;
            }
        }
        Ok(!shapes.is_empty())
    }

    pub(super) fn is_sprite_kind(&self, class: &str) -> bool {
        self.context.kinds.names.iter().any(|name| name == class)
    }
}
