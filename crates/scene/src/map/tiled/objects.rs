//! This module decides whether each object of a Tiled map is a sprite, a goal or scenery, and builds the
//! sprites and goals.

use anyhow::{Result, ensure};

use super::Import;
use super::keys::{Keys, Known};
use super::properties::{recognise, solidity};
use super::source::{Object, Shape};
use crate::files::folder_of;
use crate::load_budget::Task;
use crate::look::{DEFAULT_SIZE, Drawing};
use crate::map::compose::{Placed, Point, Rectangle, Solidity, UNTINTED, tint_of, tinted};
use crate::value::Data;
use crate::{MAX_SPRITE_SIZE, map, quantity, spelling};

pub const ROLES: [&str; 4] = ["player", "hazard", "pickup", "goal"];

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
        if !object.visible || !self.setting.visible {
            return self.add_scenery(object, None);
        }
        let class = tile
            .filter(|_| object.class.is_empty())
            .map_or(&object.class, |tile| &tile.class);
        let has_kind = self.is_sprite_kind(class);
        let role = (recognise("class", class, &ROLES).ok().flatten()).filter(|_| !has_kind);
        let mut known = Known::among(inherited.iter().chain(&object.properties));
        let has_part = role.is_some() || has_kind;
        if !has_part && !self.is_plain_sprite(object, &known)? {
            self.warn_if_meant_as_sprite(object, class, &known);
            let color = known
                .value("color", &object.location)
                .map(|it| quantity::channels(&it));
            return self.add_scenery(object, color.transpose()?);
        }
        known
            .typo
            .take()
            .filter(|_| role != Some("goal"))
            .map_or(Ok(()), Err)?;
        let kind = has_kind.then_some(&**class);
        match role {
            Some("goal") => self.add_goal(object),
            _ => self.add_sprite(object, known, role, kind),
        }
    }

    /// Returns whether an object with no role or kind is still a sprite, because it has a
    /// sprite's properties.
    fn is_plain_sprite(&self, object: &Object, known: &Known) -> Result<bool> {
        if object.tile.is_some() {
            return Ok(known.has_other_than(&["speed"]));
        }
        let is_large = object.outline().bounds()[1]
            .iter()
            .any(|side| side.round() > MAX_SPRITE_SIZE as f64);
        let is_wall = (self.setting.solid.or(solidity(&object.properties)?))
            .is_some_and(|it| it != Solidity::Open);
        let is_scenery = (is_large || is_wall || !self.setting.moves_with_map())
            && !known.has_other_than(&["color"]);
        Ok(["color", "image", "role"]
            .iter()
            .any(|name| known.has(name))
            && !is_scenery)
    }

    fn warn_if_meant_as_sprite(&mut self, object: &Object, class: &str, known: &Known) {
        let kinds = self.context.kinds.names.iter().map(String::as_str);
        let classes: Vec<_> = kinds.chain(ROLES).collect();
        let meant =
            spelling::within(1, class, &classes).or(spelling::within(0, &object.name, &classes));
        let advice = meant.map(|meant| format!("To make it one, set its class to `{meant}`."));
        if let Some(advice) =
            advice.or(known.typo.as_ref().map(|typo| format!("It has an {typo}.")))
        {
            self.context.store.warn(format!(
                "{}: this object is no sprite. {advice}",
                object.location.file_and_line()
            ));
        }
    }

    fn add_goal(&mut self, object: &Object) -> Result<()> {
        ensure!(
            object.tile.is_none(),
            "a goal is not drawn; make it a rectangle, over tiles that show it"
        );
        let body = self.box_of(object, "the goal is")?;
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

    fn add_sprite(
        &mut self,
        object: &Object,
        known: Known,
        role: Option<&str>,
        kind: Option<&str>,
    ) -> Result<()> {
        ensure!(
            solidity(&object.properties)? != Some(Solidity::Solid),
            "solid objects are not supported as sprites; draw walls with solid tiles, or make it `immovable`"
        );
        let gives = |keys: &[&str]| kind.is_some_and(|kind| self.context.kinds.gives(kind, keys));
        let (has_size, has_look) = (gives(&["size", "image"]), gives(&["image", "color"]));
        let body = match object.tile {
            Some(tile) => self.tile_body(object, tile, has_look)?,
            None => self.shape_body(object, &known, has_size || has_look || known.has("image"))?,
        };
        if (object.opacity, self.setting.tint[3]) != (1.0, 1.0) {
            self.warn("sprites cannot be see-through, and are drawn opaque.".to_owned());
        }
        if body.drawing.is_none() && self.setting.tint[..3] != [1.0; 3] {
            self.warn(
                "a layer's tint does not reach sprites that have a `color` or an `image`."
                    .to_owned(),
            );
        }
        let mut keys = Keys::new(&object.location);
        keys.add_pixels("position", body.corner);
        if let Some(size) = body.size.filter(|_| !has_size) {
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
        if let Some(kind) = kind {
            keys.add("kind", Data::Text(kind.to_owned()));
        }
        let folder = known.folder().unwrap_or(folder_of(self.path)).to_owned();
        keys.add_behaviour(object, known, role, kind.is_some())?;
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
            let color = known
                .value("color", &object.location)
                .map(|it| quantity::channels(&it));
            let [red, green, blue] = color.transpose()?.unwrap_or([255; 3]);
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
