//! This module imports the rest of a Tiled map: image layers, and objects that are scenery, walls or markers.

use anyhow::Result;

use super::grid::Fitted;
use super::ground::is_ladder;
use super::properties::solidity;
use super::source::{ImageFile, Object, Shape};
use super::{Import, atlas};
use crate::map::compose::{Figure, Placed, Point, Solidity, tint_of, tinted, whole};

use crate::load_budget::Task;

/// This describes a tile object as it is placed in the world.
pub struct PlacedObject<'a> {
    object: &'a Object,
    pub fitted: Fitted,
    /// This is the pose's corner, relative to the object's position and before its rotation.
    start: Point,
    /// Adding this offset converts the layer's coordinates to the world's.
    offset: Point,
}

impl PlacedObject<'_> {
    /// Converts a point of the pose to world coordinates.
    fn place(&self, point: Point) -> Point {
        let point = self
            .object
            .place([0, 1].map(|axis| self.start[axis] + point[axis]));
        [0, 1].map(|axis| point[axis] + self.offset[axis])
    }

    /// Returns the corner of the object's RGBA clip, in world coordinates.
    pub fn corner(&self) -> [i32; 2] {
        let (own, rgba_clip) = (whole(self.place([0.0; 2])), self.fitted.pose.bounds().0);
        [own[0] + rgba_clip[0], own[1] + rgba_clip[1]]
    }
}

impl Import<'_, '_> {
    pub(super) fn add_image(&mut self, file: &ImageFile, repeats: [bool; 2]) -> Result<()> {
        let (mut pixels, tint) = (
            atlas::whole(file, self.context.store)?,
            tint_of(self.setting.tint, 1.0),
        );
        self.context
            .store
            .budget
            .spend(pixels.rgba.len(), Task::Pixel)?;
        pixels
            .rgba
            .iter_mut()
            .for_each(|pixel| *pixel = tinted(*pixel, tint));
        self.stack.batch().period = [0, 1].map(|axis| repeats[axis].then_some(pixels.size[axis]));
        let rgba_clip = self
            .rgba_clips
            .add(file.path.display().to_string(), vec![pixels], 1);
        self.stack.add(whole(self.setting.offset), rgba_clip, None);
        Ok(())
    }

    pub(super) fn place_object<'a>(
        &mut self,
        object: &'a Object,
        tile: Placed,
    ) -> Result<PlacedObject<'a>> {
        let tileset = self.source.tileset(tile);
        let own = atlas::size(tileset, tile.id, self.context.store)?;
        let size = [0, 1].map(|axis| {
            Some(object.size[axis])
                .filter(|&it| it > 0.0)
                .unwrap_or(own[axis] as f64)
        });
        let mut fitted = self.fit(tile, Some(size), object.opacity)?;
        fitted.pose.turn = (object.rotation.rem_euclid(360.0) * 1000.0).round() as i32;
        if object.rotation % 90.0 != 0.0 && object.visible && self.setting.visible {
            self.warn("objects that are turned by other than a right angle are redrawn on whole pixels, with no smoothing.".to_owned());
        }
        let foot = [
            -tileset.anchor[0] * size[0],
            (1.0 - tileset.anchor[1]) * size[1],
        ];
        let start = [0, 1].map(|axis| foot[axis] + fitted.corner[axis] + fitted.shift[axis]);
        Ok(PlacedObject {
            object,
            fitted,
            start,
            offset: self.setting.offset,
        })
    }

    /// Adds an object that is not a sprite. A shape is drawn only if it has a `color`.
    pub(super) fn add_scenery(&mut self, object: &Object, color: Option<[u8; 3]>) -> Result<()> {
        let (setting, is_shown) = (self.setting, object.visible && self.setting.visible);
        let given = setting.solid.or(solidity(&object.properties));
        let name = || format!("the object on line {}", object.location.line);
        let Some(tile) = object.tile else {
            let figure = object.outline().moved(|point| setting.place(point));
            if let Some(solidity) =
                given.filter(|&it| it != Solidity::Open && setting.moves_with_map())
            {
                self.walls
                    .add(&figure, solidity, name, &mut self.context.store.budget)?;
            }
            let is_ladder = setting.has_ladders || is_ladder(&object.class, &object.properties);
            if is_ladder && is_shown && setting.moves_with_map() {
                (self.walls).add_ladder(&figure, &mut self.context.store.budget)?;
            }
            if let Some([red, green, blue]) = color {
                let color = tinted(
                    [red, green, blue, 255],
                    tint_of(setting.tint, object.opacity),
                );
                let (corner, rgba_clip) =
                    self.rgba_clips
                        .add_figure(figure, color, &mut self.context.store.budget)?;
                self.stack.add(corner, rgba_clip, None);
            } else if object.shape == Shape::Text && is_shown {
                self.warn(
                    "text objects are not drawn. Write their words with [[text]] in the scene."
                        .to_owned(),
                );
            }
            return Ok(());
        };
        let solidity = self.solidity_of(tile, given);
        let is_wall = solidity != Solidity::Open && setting.moves_with_map();
        if !is_wall && !is_shown {
            return Ok(());
        }
        let placed = self.place_object(object, tile)?;
        let (fitted, place) = (placed.fitted, |point| placed.place(point));
        if is_wall && !self.add_collision_shapes(fitted, solidity, place, name)? {
            let outline = Figure::rectangle(fitted.pose.size.map(|side| side as f64)).moved(place);
            self.walls
                .add(&outline, solidity, name, &mut self.context.store.budget)?;
        }
        if is_shown && !fitted.pose.size.contains(&0) {
            let rgba_clip = self.rgba_clip_of(fitted.pose)?;
            self.stack.add(placed.corner(), rgba_clip, None);
        }
        Ok(())
    }
}
