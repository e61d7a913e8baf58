//! This module reads sprites, and checks that each starts in a legal position.

use std::path::Path;

use anyhow::Result;

use super::behaviour::{self, Surroundings};
use super::groups::{Groups, ROLES};
use super::kinds::{self, Declared};
use super::look::{Drawing, Looks};
use super::map::object_keys::is_object;
use super::store::Store;
use super::text::excerpt;
use super::value::{Data, Location, Table, Value};
use super::{Extent, Kind, MAX_SPRITES, Map, Restyling, Solid, Sprite};
use super::{ONE, quantity, styles};
use crate::keys::sprite::{OF_KIND, OF_SPRITE};

/// Sprites are read and checked against these settings of the scene and the current level.
pub struct Setting<'a> {
    pub extent: Extent,
    pub solid_edges: bool,
    pub map: Option<&'a Map>,
    /// This is the tile size, or `None` if no level has walls.
    pub wall_size: Option<usize>,
    pub kinds: &'a Declared<'a>,
    /// This is the folder that holds the scene file.
    pub folder: &'a Path,
}

/// This collects the sprites of the level that is being read.
pub struct LevelSprites<'a> {
    pub sprites: Vec<Sprite>,
    /// These say where in the files each sprite was written.
    pub locations: Vec<Location>,
    pub kind_with_role: Option<Location>,
    pub groups: Groups,
    pub setting: Setting<'a>,
    pub looks: Looks,
    pub store: &'a mut Store,
}

impl<'a> LevelSprites<'a> {
    pub fn new(setting: Setting<'a>, store: &'a mut Store) -> Self {
        Self {
            sprites: Vec::new(),
            locations: Vec::new(),
            kind_with_role: None,
            groups: Groups::default(),
            looks: Looks::default(),
            setting,
            store,
        }
    }

    /// Returns how far right and down an area may reach.
    pub fn bounds(&self) -> [usize; 2] {
        if self.setting.solid_edges {
            self.setting.extent.world
        } else {
            [self.setting.extent.wrap_size; 2]
        }
    }

    /// Reads every `[kind]`, as the sprite that spawning it would make.
    pub fn read_kinds(&mut self) -> Result<Vec<Kind>> {
        let declared = self.setting.kinds;
        let keys = OF_KIND.concat();
        let mut kinds = Vec::new();
        for (number, (name, value)) in declared.names.iter().zip(&declared.values).enumerate() {
            let table = value.table(&keys)?;
            let variables = kinds::own_variables(table)?;
            let pattern = self.read_keys(table, Some(number), None, self.setting.folder)?;
            if pattern.role.is_some() {
                self.kind_with_role.get_or_insert(value.location.clone());
            }
            kinds.push(Kind::new(name, pattern, variables));
        }
        Ok(kinds)
    }

    /// Adds a `[[sprite]]`, or an object from a map, which may bring its own drawing.
    pub fn add(&mut self, value: &Value, drawing: Option<Drawing>, folder: &Path) -> Result<()> {
        if let Ok(table) = value.open_table() {
            table.forbid(
                &["limit"],
                "only a kind has this; move it to the sprite's [kind.NAME]",
            )?;
        }
        let own = value.table(&OF_SPRITE.concat())?;
        self.make_room(1, own.location)?;
        let (mut sprite, merged) = self.read_over_kind(own, drawing, folder)?;
        let table = merged.open_table()?;
        let position = table.required("position", "[100, 50]")?;
        sprite.face();
        match self.place(&mut sprite, position) {
            Err(error) if is_object(own.location) => {
                return self.add_nearby(sprite, position, own.location, error);
            }
            outcome => outcome?,
        }
        self.push(sprite, table.location);
        Ok(())
    }

    /// Puts the corner of a sprite's image at `position`. Fails if the sprite may not start there.
    fn place(&self, sprite: &mut Sprite, position: &Value) -> Result<()> {
        let corner = quantity::position(position, self.setting.extent.wrap_size)?;
        let period = self.setting.extent.wrap_size as u32 * ONE as u32;
        let inset = |axis| sprite.inset(axis) as u32 * ONE as u32;
        sprite.position = [0, 1].map(|axis| (corner[axis] + inset(axis)) % period);
        let Some(problem) = self.misplacement(sprite) else {
            return Ok(());
        };
        let name = sprite.name.as_ref().map(|name| format!(" ({name:?})"));
        let (index, name) = (self.sprites.len(), name.unwrap_or_default());
        Err(position.error(format!("sprite {index}{name} {problem}")))
    }

    /// Builds a sprite from its own keys and those of its kind. Also returns all those keys.
    pub fn read_over_kind(
        &mut self,
        own: Table,
        drawing: Option<Drawing>,
        folder: &Path,
    ) -> Result<(Sprite, Value)> {
        let (kind, merged) = self.setting.kinds.apply(own)?;
        let folder = own.get("image").map_or(self.setting.folder, |_| folder);
        let sprite = self.read_keys(merged.open_table()?, kind, drawing, folder)?;
        Ok((sprite, merged))
    }

    pub fn push(&mut self, mut sprite: Sprite, location: &Location) {
        sprite.face();
        self.sprites.push(sprite);
        self.locations.push(location.clone());
    }

    pub fn make_room(&self, count: usize, location: &Location) -> Result<()> {
        let total = self.sprites.len() + count;
        if total > MAX_SPRITES {
            return Err(location.error(format!(
                "this makes {total} sprites, and the limit is {MAX_SPRITES}; use fewer"
            )));
        }
        Ok(())
    }

    /// Builds a sprite from its keys, with the corner of its image at the origin.
    pub fn read_keys(
        &mut self,
        table: Table,
        kind: Option<usize>,
        drawing: Option<Drawing>,
        folder: &Path,
    ) -> Result<Sprite> {
        let name = table.optional("name", Value::text)?;
        let (look, size) = match drawing {
            Some(drawing) => self
                .looks
                .share(drawing)
                .map_err(|error| table.location.error(error))?,
            None => self.looks.read(table, folder, self.store)?,
        };
        let flip = table.optional("flip", quantity::flip)?.unwrap_or_default();
        let Setting {
            solid_edges,
            wall_size,
            kinds,
            ..
        } = self.setting;
        let around = Surroundings {
            kinds: &kinds.names,
            solid_edges,
            tile_size: wall_size,
        };
        let (behaviour, size) = behaviour::read(table, size, flip, &around)?;
        let velocity = table.optional("velocity", |velocity| {
            velocity.pair("[1, -0.5]", quantity::speed)
        })?;
        let velocity = velocity.unwrap_or_default();
        if let Some(player) = behaviour.player {
            table.forbid(
                &["role"],
                "a player cannot be a hazard or a pick-up; remove `role`",
            )?;
            if (0..2).any(|axis| player.steers[axis] && velocity[axis] != 0) {
                table.forbid(
                    &["velocity"],
                    "a player's velocity comes from the buttons; remove it, and set player = { speed = … }",
                )?;
            }
        }
        let immovable = table.optional("immovable", Value::truth)?.unwrap_or(false);
        let solid = table.optional("solid", solidity)?.flatten();
        let inset = [0, 1].map(|axis| behaviour.inset(axis, flip[axis]));
        Ok(self.store.migration.sprite(Sprite {
            position: inset.map(|pixels| pixels as u32 * ONE as u32),
            velocity,
            size,
            look,
            flip,
            style: styles::read(table)?,
            restyling: Restyling::default(),
            behaviour,
            immovable: solid.is_some() || immovable,
            solid,
            is_pusher: false,
            role: table.optional("role", |role| role.choice(&ROLES))?,
            group: self
                .groups
                .join(table, kind.map(|kind| kinds.names[kind].as_str()))?,
            kind,
            variables: kinds.values_of(table, kind)?,
            absent: false,
            shares_slot: false,
            name: name.map(|name| excerpt(name).into()),
        }))
    }

    /// Returns the reason why a sprite may not start where it is, if there is one.
    pub fn misplacement(&self, sprite: &Sprite) -> Option<String> {
        let pixel = [0, 1].map(|axis| sprite.pixel(axis));
        let [width, height] = sprite.size;
        let last = [0, 1].map(|axis| self.setting.extent.world[axis] - sprite.size[axis]);
        let is_outside =
            |axis: usize| pixel[axis] > last[axis] && !sprite.behaviour.passes_edge(axis);
        if self.setting.solid_edges && (is_outside(0) || is_outside(1)) {
            return Some(format!(
                "is {width}×{height} and lies across or beyond a solid edge of the world; keep x \
                 from 0 to {} and y from 0 to {}, or set edges = \"wrap\"",
                last[0], last[1]
            ));
        }
        let map = self
            .setting
            .map
            .filter(|_| !sprite.behaviour.passes_walls)?;
        let [column, row] = map.wall_under(pixel, sprite.size, self.setting.extent.wrap_size)?;
        let side = map.tile_size;
        Some(format!(
            "starts inside a wall: the solid tile in column {column}, row {row} covers ({}, {}) to \
             ({}, {}); move the sprite clear of it",
            column * side,
            row * side,
            (column + 1) * side - 1,
            (row + 1) * side - 1
        ))
    }
}

fn solidity(value: &Value) -> Result<Option<Solid>> {
    match (&value.data, value.text()) {
        (Data::Truth(is_solid), _) => Ok(is_solid.then_some(Solid::AllRound)),
        (_, Ok("top")) => Ok(Some(Solid::OnTop)),
        _ => Err(value.expected("true, false or \"top\"")),
    }
}
