//! Reads sprites, and checks that each starts somewhere it may be.

use std::path::Path;

use anyhow::Result;

use super::groups::{Groups, ROLES};
use super::look::{Drawing, Looks};
use super::quantity::{self, SCREEN, SUBPIXELS};
use super::store::Store;
use super::value::{Citation, Data, Table, Value};
use super::{MAX_SPRITES, Map, Sprite, WORLD_SIZE};

/// The keys that a swarm shares with a single sprite.
pub const KIND_KEYS: [&str; 10] = [
    "name",
    "size",
    "color",
    "image",
    "animation",
    "flip",
    "on_wall",
    "group",
    "immovable",
    "role",
];
const DEFAULT_PLAYER_SPEED: u8 = 2 * SUBPIXELS as u8;

/// The sprites so far, and the world that they have to fit into.
pub struct Cast<'a> {
    pub sprites: Vec<Sprite>,
    /// Where each sprite was written.
    pub places: Vec<Citation>,
    pub groups: Groups,
    pub map: Option<&'a Map>,
    solid_edges: bool,
    looks: Looks,
    store: &'a mut Store,
}

impl<'a> Cast<'a> {
    pub fn new(map: Option<&'a Map>, solid_edges: bool, store: &'a mut Store) -> Self {
        Self {
            sprites: Vec::new(),
            places: Vec::new(),
            groups: Groups::default(),
            map,
            solid_edges,
            looks: Looks::new(),
            store,
        }
    }

    /// How far right and down anything may reach.
    pub fn bounds(&self) -> [usize; 2] {
        if self.solid_edges {
            SCREEN
        } else {
            [WORLD_SIZE; 2]
        }
    }

    /// Adds a `[[sprite]]`, or an object of a Tiled map, which may bring its own drawing.
    pub fn add(&mut self, value: &Value, drawing: Option<Drawing>, folder: &Path) -> Result<()> {
        let table = value.table(&[&["position", "velocity", "player"], &KIND_KEYS[..]].concat())?;
        self.make_room(1, table.place)?;
        let mut sprite = self.read_kind(table, drawing, folder)?;
        let position = table.required("position", "[100, 50]")?;
        sprite.position = quantity::position(position)?;
        if let Some(velocity) = table.get("velocity") {
            sprite.velocity = velocity.pair("[1, -0.5]", quantity::speed)?;
            if sprite.player_speed.is_some() && sprite.velocity != [0, 0] {
                return Err(velocity.error(
                    "a player's velocity comes from the buttons; remove it, and set player = { speed = … }",
                ));
            }
        }
        if let Some(problem) = self.misplacement(&sprite) {
            let who = match table.optional("name", Value::text)? {
                Some(name) => format!("sprite {} ({name:?})", self.sprites.len()),
                None => format!("sprite {}", self.sprites.len()),
            };
            return Err(position.error(format!("{who} {problem}")));
        }
        self.push(sprite, table.place);
        Ok(())
    }

    pub fn push(&mut self, sprite: Sprite, place: &Citation) {
        self.sprites.push(sprite);
        self.places.push(place.clone());
    }

    pub fn make_room(&self, count: usize, place: &Citation) -> Result<()> {
        let total = self.sprites.len() + count;
        if total > MAX_SPRITES {
            return Err(place.error(format!(
                "this makes {total} sprites, and the limit is {MAX_SPRITES}; use fewer"
            )));
        }
        Ok(())
    }

    /// All of a sprite but its position and its velocity.
    pub fn read_kind(
        &mut self,
        table: Table,
        drawing: Option<Drawing>,
        folder: &Path,
    ) -> Result<Sprite> {
        table.optional("name", Value::text)?;
        let (look, size) = match drawing {
            Some(drawing) => self
                .looks
                .share(drawing)
                .map_err(|error| table.place.error(error))?,
            None => self.looks.read(table, folder, self.store)?,
        };
        let player_speed = table.optional("player", player_speed)?.flatten();
        if player_speed.is_some() {
            table.forbid(
                &["role"],
                "a player cannot be a hazard or a pick-up; remove `role`",
            )?;
        }
        let slides = table.optional("on_wall", |word| {
            word.choice(&[("bounce", false), ("slide", true)])
        })?;
        Ok(Sprite {
            position: [0, 0],
            velocity: [0, 0],
            size,
            look,
            flip: table.optional("flip", quantity::flip)?.unwrap_or_default(),
            slides: slides.unwrap_or(player_speed.is_some()),
            immovable: table.optional("immovable", Value::truth)?.unwrap_or(false),
            player_speed,
            role: table.optional("role", |role| role.choice(&ROLES))?,
            group: self.groups.join(table)?,
        })
    }

    /// Why a sprite may not start where it is.
    fn misplacement(&self, sprite: &Sprite) -> Option<String> {
        let pixel = quantity::pixel_of(sprite.position);
        let [width, height] = sprite.size;
        let last = [SCREEN[0] - width, SCREEN[1] - height];
        if self.solid_edges && (pixel[0] > last[0] || pixel[1] > last[1]) {
            return Some(format!(
                "is {width}×{height} and lies across or beyond a solid edge of the screen; keep x \
                 from 0 to {} and y from 0 to {}, or set edges = \"wrap\"",
                last[0], last[1]
            ));
        }
        let map = self.map?;
        let [column, row] = map.wall_under(pixel, sprite.size)?;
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

fn player_speed(player: &Value) -> Result<Option<u8>> {
    if let Data::Truth(steered) = player.data {
        return Ok(steered.then_some(DEFAULT_PLAYER_SPEED));
    }
    let speed =
        player
            .table(&["speed"])?
            .optional("speed", |speed| match quantity::speed(speed)? {
                sixteenths @ 1.. => Ok(sixteenths as u8),
                _ => Err(speed.expected("a speed above 0")),
            })?;
    Ok(speed.or(Some(DEFAULT_PLAYER_SPEED)))
}
