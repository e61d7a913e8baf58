//! This module decides whether each object of a Tiled map is a sprite, a goal or scenery, and builds the
//! sprites and goals.

use anyhow::Result;

use super::Import;
use super::keys::Known;
use super::properties::{self, Likeness, recognise, solidity};
use super::source::{Object, Shape};
use crate::load_budget::Task;
use crate::look::{DEFAULT_SIZE, Drawing};
use crate::map::compose::{Placed, Point, Rectangle, Solidity, UNTINTED, tint_of, tinted};
use crate::map::object_keys::Keys;
use crate::map::roles::ignored_goal;
use crate::value::Data;
use crate::{MAX_SPRITE_SIZE, map, spelling};

pub const ROLES: [&str; 4] = ["player", "hazard", "pickup", "goal"];
/// A shape with any of these properties is a sprite.
const OF_PLAIN_SPRITES: [&str; 3] = ["color", "image", "role"];

/// This is an object's part in the game, which its class or its name gives it.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub kind: Option<&'a str>,
    pub role: Option<&'static str>,
}

impl Part<'_> {
    pub fn is_given(self) -> bool {
        self.kind.is_some() || self.role.is_some()
    }
}

/// A body holds the position and the appearance that an object gives its sprite.
#[derive(Default)]
struct Body {
    corner: [i32; 2],
    size: Option<[i32; 2]>,
    drawing: Option<Drawing>,
    flip: [bool; 2],
}

/// Rounds a point to whole pixels, because dragging with a mouse leaves fractions that nobody intended.
fn rounded(point: Point) -> [i32; 2] {
    point.map(|at| at.round().clamp(-1e9, 1e9) as i32)
}

impl Import<'_, '_> {
    pub(super) fn add_objects(&mut self, objects: &[Object], top_down: bool) -> Result<()> {
        let mut objects: Vec<_> = objects.iter().collect();
        if top_down {
            objects.sort_by(|a, b| a.position[1].total_cmp(&b.position[1]));
        }
        for object in objects {
            self.add_object(object)
                .map_err(|error| object.location.error(error))?;
        }
        Ok(())
    }

    fn add_object(&mut self, object: &Object) -> Result<()> {
        let tile = object.tile.and_then(|placed| self.source.tile(placed));
        let inherited = tile.map_or(&[][..], |tile| &tile.properties);
        let work = 8 * (1 + inherited.len() + object.properties.len()) + object.corners() / 4;
        self.context.store.budget.spend(work, Task::Element)?;
        self.ignore_unread_switches(|| object.location.file_and_line(), &object.properties);
        if !object.visible || !self.setting.visible {
            return self.add_scenery(object, None);
        }
        let class = tile
            .filter(|_| object.class.is_empty())
            .map_or(&object.class, |tile| &tile.class);
        let part = self.part_of(class, &object.name);
        if part.role == Some("goal") {
            return self.add_goal(object);
        }
        let mut known = Known::among(inherited.iter().chain(&object.properties));
        if part.is_given()
            || object.tile.is_some()
            || OF_PLAIN_SPRITES.iter().any(|name| known.has(name))
        {
            known = self.sift(object, known, part)?;
        }
        let place = || object.location.file_and_line();
        if !part.is_given() && !self.is_plain_sprite(object, &known) {
            self.warn_if_meant_as_sprite(object, class, &known);
        } else if part.kind.is_none()
            && let Some(reason) = self.hindrance(object, &known)?
        {
            (self.context.store).warn(format!(
                "{}: this object is no sprite, since {reason}.",
                place()
            ));
        } else {
            if let Some((property, meant)) = &known.typo {
                self.ignore(
                    &place(),
                    &property.name,
                    &format!("did you mean `{meant}`?"),
                );
            }
            return self.add_sprite(object, &known, part);
        }
        self.add_scenery(object, known.color(&object.location))
    }

    fn part_of<'a>(&self, class: &'a str, name: &'a str) -> Part<'a> {
        let gives = |key| self.context.kinds.gives(name, &[key]);
        let (kind, role) = match recognise(class, &ROLES) {
            _ if self.is_sprite_kind(class) => (Some(class), None),
            Some(Likeness::Same(role)) if !self.is_sprite_kind(name) => (None, Some(role)),
            Some(Likeness::Same("player")) if !gives("player") => (Some(name), Some("player")),
            // All sprites of a kind have one role, so a kind that has none cannot take the class's.
            Some(Likeness::Same(role)) if !gives("player") && !gives("role") => (None, Some(role)),
            _ => (self.is_sprite_kind(name).then_some(name), None),
        };
        Part { kind, role }
    }

    /// Returns whether an object with no role or kind is still a sprite, because it has a
    /// sprite's properties.
    fn is_plain_sprite(&self, object: &Object, known: &Known) -> bool {
        if object.tile.is_some() {
            return known.has_other_than(&[]);
        }
        let is_large = object.outline().bounds()[1]
            .iter()
            .any(|side| side.round() > MAX_SPRITE_SIZE as f64);
        let is_wall = (self.setting.solid.or(solidity(&object.properties)))
            .is_some_and(|it| it != Solidity::Open);
        let is_scenery = (is_large || is_wall || !self.setting.moves_with_map())
            && !known.has_other_than(&["color"]);
        OF_PLAIN_SPRITES.iter().any(|name| known.has(name)) && !is_scenery
    }

    /// Returns why an object of no kind cannot be a sprite, if it cannot.
    fn hindrance(&mut self, object: &Object, known: &Known) -> Result<Option<String>> {
        if self.context.is_only_picture {
            return Ok(Some("a [[layer]] is only a picture".to_owned()));
        }
        if !self.setting.moves_with_map() {
            return Ok(Some("its layer has parallax".to_owned()));
        }
        let figure = object.outline();
        let size @ [width, height] = match (object.tile, figure.bounds()[1]) {
            (Some(tile), _) => self.place_object(object, tile)?.fitted.pose.bounds().1,
            (None, size) if size == [0.0; 2] || known.has("image") => return Ok(None),
            (None, size) => rounded(size).map(|side| side.max((!figure.is_box()).into()) as usize),
        };
        let fits = size.iter().all(|side| (1..=MAX_SPRITE_SIZE).contains(side));
        Ok((!fits).then(|| {
            format!(
                "it is {width}×{height}, and a sprite is from 1 to {MAX_SPRITE_SIZE} pixels a side"
            )
        }))
    }

    fn warn_if_meant_as_sprite(&mut self, object: &Object, class: &str, known: &Known) {
        let kinds = self.context.kinds.names.iter().map(String::as_str);
        let classes: Vec<_> = kinds.chain(ROLES).collect();
        let meant =
            spelling::within(1, class, &classes).or(spelling::within(0, &object.name, &classes));
        let advice = meant.map(|meant| format!("To make it one, set its class to `{meant}`."));
        let of_typo = known.typo.as_ref().map(|(property, meant)| {
            format!(
                "It has the property `{}`; did you mean `{meant}`?",
                property.name
            )
        });
        if let Some(advice) = advice.or(of_typo) {
            self.context.store.warn(format!(
                "{}: this object is no sprite. {advice}",
                object.location.file_and_line()
            ));
        }
    }

    /// A goal is not drawn, so a tile that is one is scenery too.
    fn add_goal(&mut self, object: &Object) -> Result<()> {
        if self.context.is_only_picture || !self.context.is_only_level {
            let reason = "only the map of a game of one level has a goal";
            (self.context.store).warn(ignored_goal(&object.location, reason));
            return self.add_scenery(object, None);
        }
        let body = match object.tile {
            Some(tile) => {
                self.add_scenery(object, None)?;
                self.tile_body(object, tile, true)?
            }
            None => self.box_of(object, "the goal is")?,
        };
        let mut keys = Keys::new(&object.location);
        keys.add_pixels("position", body.corner);
        if let Some(size) = body
            .size
            .or((object.shape == Shape::Point).then_some([1, 1]))
        {
            keys.add_pixels("size", size);
        }
        self.goals.push(keys.into_value());
        Ok(())
    }

    fn add_sprite(&mut self, object: &Object, known: &Known, part: Part) -> Result<()> {
        let kind = part.kind;
        let gives = |keys: &[&str]| kind.is_some_and(|kind| self.context.kinds.gives(kind, keys));
        let (has_size, has_look) = (gives(&["size", "image"]), gives(&["image", "color"]));
        let can_be_wall =
            part.role.is_none() && !known.has("role") && !gives(&["player", "role", "fixed"]);
        let body = match object.tile {
            Some(tile) => self.tile_body(object, tile, has_look)?,
            None => self.shape_body(object, known, has_size || has_look || known.has("image"))?,
        };
        if body.drawing.is_none() && self.setting.tint[..3] != [1.0; 3] {
            self.warn(
                "a layer's tint does not reach sprites that have a `color` or an `image`."
                    .to_owned(),
            );
        }
        let mut keys = Keys::new(&object.location);
        keys.add_pixels("position", body.corner);
        keys.add_opacity(object.opacity * self.setting.tint[3]);
        if let Some(size) = body.size.filter(|_| !has_size && !known.has("image")) {
            keys.add_pixels("size", size);
        }
        if body.flip != [false; 2] {
            keys.add(
                "flip",
                Data::Text(
                    [0, 1]
                        .map(|axis| {
                            if body.flip[axis] {
                                ["x", "y"][axis]
                            } else {
                                ""
                            }
                        })
                        .concat(),
                ),
            );
        }
        if !object.name.is_empty() {
            keys.add_text("name", &object.name);
        }
        known.add_to(&mut keys, part);
        match solidity(&object.properties) {
            None | Some(Solidity::Open) => {}
            Some(_) if !can_be_wall => {
                let reason = "a player, a hazard, a pick-up or a fixed sprite is no wall";
                self.ignore(&object.location.file_and_line(), "solid", reason);
            }
            Some(Solidity::Ledge) => keys.add_text("solid", "top"),
            Some(Solidity::Solid) => keys.add("solid", Data::Truth(true)),
        }
        if properties::find(&object.properties, "flip").is_some() {
            let reason = "in Tiled, flip a tile object with the X and Y keys";
            self.ignore(&object.location.file_and_line(), "flip", reason);
        }
        if kind.is_some() {
            let tile = object.tile.and_then(|placed| self.source.tile(placed));
            let all = (tile.iter().flat_map(|it| &it.properties)).chain(&object.properties);
            let numbers = all.filter_map(|it| Some((it.name.clone(), properties::number(it)?)));
            keys.add_variables(numbers, self.context);
        }
        let folder = known.folder(self.path).to_owned();
        let size = body.size.map_or(DEFAULT_SIZE, |size| {
            size.map(|side| (side as usize).min(MAX_SPRITE_SIZE))
        });
        let sprite = map::Object {
            keys: keys.into_value(),
            drawing: body.drawing,
            folder,
        };
        let area = Rectangle {
            corner: body.corner,
            size,
        };
        self.stack.add_sprites(vec![(sprite, area)])
    }

    /// Returns a shape's bounding box, and warns if the shape does not fill it. `who` starts the warning, and
    /// an empty `who` suppresses it.
    fn box_of(&mut self, object: &Object, who: &str) -> Result<Body> {
        let figure = object.outline();
        if !figure.is_box() && !who.is_empty() {
            self.context.store.warn(format!(
                "{}: {who} the upright box round this {}.",
                object.location.file_and_line(),
                object.shape.name()
            ));
        }
        let [corner, size] = figure.bounds();
        Ok(Body {
            corner: rounded(self.setting.place(corner)),
            size: (size != [0.0; 2]).then(|| rounded(size)),
            ..Body::default()
        })
    }

    /// Returns the body of a shape object. A shape that is not a box is drawn in its colour, unless
    /// `has_look` says that its look or size comes from its kind or an image.
    fn shape_body(&mut self, object: &Object, known: &Known, has_look: bool) -> Result<Body> {
        let who = if has_look {
            ""
        } else {
            "walls, and sprites unless collision = \"pixel\", meet"
        };
        let (mut body, figure) = (self.box_of(object, who)?, object.outline());
        if !figure.is_box() && !has_look {
            let [red, green, blue] = known.color(&object.location).unwrap_or([255; 3]);
            let [red, green, blue, _] =
                tinted([red, green, blue, 255], tint_of(self.setting.tint, 1.0));
            let rgba_clip = self
                .rgba_clips
                .add_figure(
                    figure,
                    [red, green, blue, 255],
                    &mut self.context.store.budget,
                )?
                .1;
            body.size = Some(
                self.rgba_clips.all[rgba_clip]
                    .size()
                    .map(|side| side as i32),
            );
            body.drawing = Some(self.rgba_clips.drawing(rgba_clip)?);
        }
        Ok(body)
    }

    fn tile_body(&mut self, object: &Object, tile: Placed, has_look: bool) -> Result<Body> {
        let placed = self.place_object(object, tile)?;
        let mut pose = placed.fitted.pose;
        // The flips move from the pose to the sprite, because the engine mirrors a sprite at no
        // cost in memory.
        let flip = if pose.turn == 0 {
            std::mem::take(&mut pose.tile.mirrors)
        } else {
            [false; 2]
        };
        pose.tint[3] = UNTINTED[3];
        let rgba_clip = (!has_look).then(|| self.rgba_clip_of(pose)).transpose()?;
        Ok(Body {
            corner: placed.corner(),
            size: Some(pose.bounds().1.map(|side| side as i32)),
            drawing: rgba_clip
                .map(|rgba_clip| self.rgba_clips.drawing(rgba_clip))
                .transpose()?,
            flip,
        })
    }
}
