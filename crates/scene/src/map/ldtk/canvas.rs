//! This module flattens a layer into cells. LDtk's tiles can be stacked, and can lie off the grid or over the
//! level's edge, but a cell that a rule changes must be one picture.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use anyhow::{Result, ensure};

use super::Import;
use super::layers::Setting;
use super::source::LayerDefinition;
use crate::MAX_SPRITES;
use crate::image::Pixels;
use crate::load_budget::Task;
use crate::map::Object;
use crate::map::compose::{Rectangle, whole};
use crate::map::object_keys::Keys;

/// This says what a picture is to the game.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Scenery,
    /// This holds one of the stack's classes.
    Tile(u16),
    /// This holds an index into the scene's kinds.
    Sprite(usize),
}

/// A piece is the part of a stamp that lies in one cell.
struct Piece {
    cell: [i32; 2],
    stamp: u32,
    corner: [i32; 2],
    part: Part,
}

pub struct Canvas {
    pub setting: Setting,
    /// The cells are counted from this point of the world.
    origin: [i32; 2],
    level: [usize; 2],
    pieces: Vec<Piece>,
    /// An IntGrid's value claims all that the layer draws in its cell.
    claims: HashMap<[i32; 2], Part>,
    sprites: Vec<(Object, Rectangle)>,
}

impl Canvas {
    pub fn new(setting: Setting, level: [usize; 2]) -> Self {
        Self {
            setting,
            origin: whole(setting.place([0.0; 2])),
            level,
            pieces: Vec::new(),
            claims: HashMap::new(),
            sprites: Vec::new(),
        }
    }

    pub fn claim(&mut self, cell: [i32; 2], part: Part) {
        self.claims
            .extend((part != Part::Scenery).then_some((cell, part)));
    }

    /// Returns the part of a cell that shows. As in the editor, the level's edges cut off the rest.
    fn area(&self, cell: [i32; 2]) -> Rectangle {
        let side = self.setting.grid as i32;
        let [first, past] = [0, 1].map(|far| {
            [0, 1].map(|axis| match self.origin[axis] + (cell[axis] + far) * side {
                at if self.setting.moves_with_map => at.clamp(0, self.level[axis] as i32),
                at => at,
            })
        });
        Rectangle {
            corner: first,
            size: [0, 1].map(|axis| (past[axis] - first[axis]) as usize),
        }
    }
}

impl Import<'_, '_> {
    pub(super) fn paint(
        &mut self,
        canvas: &mut Canvas,
        stamp: u32,
        corner: [i32; 2],
        part: Part,
    ) -> Result<()> {
        let area = Rectangle {
            corner: [0, 1].map(|axis| corner[axis] - canvas.origin[axis]),
            size: self.stamps.get(stamp).size,
        };
        for cell in area.cells(canvas.setting.grid as i32) {
            self.context.store.budget.spend(1, Task::Tile)?;
            canvas.pieces.push(Piece {
                cell,
                stamp,
                corner,
                part,
            });
        }
        Ok(())
    }

    pub(super) fn add_canvas(&mut self, mut canvas: Canvas, layer: &LayerDefinition) -> Result<()> {
        let (mut pieces, mut clips) = (std::mem::take(&mut canvas.pieces), HashMap::new());
        for piece in &mut pieces {
            piece.part = *canvas.claims.get(&piece.cell).unwrap_or(&piece.part);
        }
        pieces.sort_by_key(|piece| [piece.cell[1], piece.cell[0]]);
        for run in pieces.chunk_by(|a, b| (a.cell, a.part) == (b.cell, b.part)) {
            let area = canvas.area(run[0].cell);
            if area.size.contains(&0) {
                continue;
            }
            let inside = |it: &Piece| {
                (
                    it.stamp,
                    [0, 1].map(|axis| it.corner[axis] - area.corner[axis]),
                )
            };
            let rgba_clip =
                match clips.entry((area.size, run.iter().map(inside).collect::<Vec<_>>())) {
                    Entry::Occupied(known) => *known.get(),
                    Entry::Vacant(new) => {
                        let pixels = self.flatten(area.size, &new.key().1)?;
                        *new.insert((self.rgba_clips).add(
                            layer.identifier.text.clone(),
                            vec![pixels],
                            1,
                        ))
                    }
                };
            match run[0].part {
                Part::Scenery => self.stack.add(area.corner, rgba_clip, None),
                Part::Tile(class) => self.stack.add(area.corner, rgba_clip, Some(class)),
                Part::Sprite(kind) => {
                    self.place_sprite(&mut canvas, kind, area.corner, rgba_clip, layer)?
                }
            }
        }
        match canvas.sprites.is_empty() {
            true => Ok(()),
            false => self.stack.add_sprites(canvas.sprites),
        }
    }

    fn flatten(&mut self, size: [usize; 2], stamps: &[(u32, [i32; 2])]) -> Result<Pixels> {
        let budget = &mut self.context.store.budget;
        budget.spend(size[0] * size[1] * stamps.len(), Task::Pixel)?;
        budget.spend(4, Task::Element)?;
        Ok(Pixels::from_fn(size, |x, y| {
            stamps
                .iter()
                .fold(Pixels::CLEAR, |below, &(stamp, [left, top])| {
                    over(
                        below,
                        self.stamps
                            .get(stamp)
                            .sample(x as i32 - left, y as i32 - top),
                    )
                })
        }))
    }

    /// Places a sprite in place of a tile or a cell, whose picture it has unless its kind has a look.
    pub(super) fn place_sprite(
        &mut self,
        canvas: &mut Canvas,
        kind: usize,
        corner: [i32; 2],
        rgba_clip: usize,
        layer: &LayerDefinition,
    ) -> Result<()> {
        ensure!(
            canvas.sprites.len() < MAX_SPRITES,
            "a scene has at most {MAX_SPRITES} sprites; use fewer"
        );
        let (kind, location) = (
            &self.context.kinds.names[kind],
            self.project.file.location(&layer.identifier),
        );
        let mut keys = Keys::new(&location);
        keys.add_text("kind", kind);
        keys.add_pixels("position", corner);
        let has_look = self.context.kinds.gives(kind, &["image", "color"]);
        let object = Object {
            keys: keys.into_value(),
            drawing: (!has_look)
                .then(|| self.rgba_clips.drawing(rgba_clip))
                .transpose()?,
            folder: self.context.folder.to_owned(),
        };
        let size = self.rgba_clips.all[rgba_clip].size();
        canvas.sprites.push((object, Rectangle { corner, size }));
        Ok(())
    }
}

fn over(below: [u8; 4], above: [u8; 4]) -> [u8; 4] {
    let own = 255 * u32::from(above[3]);
    let through = u32::from(below[3]) * u32::from(255 - above[3]);
    let total = own + through;
    std::array::from_fn(|at| match at {
        _ if total == 0 => 0,
        3 => ((total + 127) / 255) as u8,
        _ => {
            ((own * u32::from(above[at]) + through * u32::from(below[at]) + total / 2) / total)
                as u8
        }
    })
}
