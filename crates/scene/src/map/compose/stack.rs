//! The stack collects everything that a map draws, from the bottom up.

use std::collections::BTreeSet;
use std::rc::Rc;

use anyhow::{Result, ensure};

use super::Composer;
use super::buckets::{Buckets, Rectangle};
use super::walls::Solidity;
use crate::map::Object;
use crate::{MAX_MOTIONS, MAX_SPRITES, MAX_TILES, Parallax};

#[derive(Default)]
pub struct Stack {
    /// A new batch begins at each layer, and after each sprite.
    pub batches: Vec<Batch>,
    /// These are the classes of the tiles that are placed, each with the solidity of its first tile.
    pub classes: Vec<(Rc<str>, Solidity)>,
    /// The sprites are in the order in which the editor draws them.
    sprites: Vec<Sprite>,
}

/// A batch holds the draw calls of a layer, or of the part of one that is drawn between two sprites.
#[derive(Clone)]
pub struct Batch {
    pub name: String,
    pub draw_calls: Vec<DrawCall>,
    pub parallax: [Parallax; 2],
    pub period: [Option<usize>; 2],
    /// This starts as the layer's `front` property. After `settle_sprites`, it says whether the
    /// batch hides sprites.
    pub front: Option<bool>,
    /// The batch has not been blended with any that lies under it.
    pub starts_run: bool,
}

/// A draw call puts an RGBA clip at a position in the world.
#[derive(Clone, Copy)]
pub struct DrawCall {
    pub corner: [i32; 2],
    pub rgba_clip: u32,
    /// This is an index into the stack's classes.
    pub class: Option<u16>,
}

struct Sprite {
    object: Object,
    area: Rectangle,
    /// This is the index of the first batch that lies above the sprite.
    above: usize,
}

impl Stack {
    pub fn begin_layer(&mut self, name: &str, parallax: [Parallax; 2], front: Option<bool>) {
        self.batches.push(Batch {
            name: name.to_owned(),
            draw_calls: Vec::new(),
            parallax,
            period: [None; 2],
            front,
            starts_run: false,
        });
    }

    /// Returns the current batch.
    pub fn batch(&mut self) -> &mut Batch {
        let last = self.batches.len() - 1;
        &mut self.batches[last]
    }

    pub fn add(&mut self, corner: [i32; 2], rgba_clip: usize, class: Option<u16>) {
        self.batch().draw_calls.push(DrawCall {
            corner,
            rgba_clip: rgba_clip as u32,
            class,
        });
    }

    pub fn class(&mut self, name: &Rc<str>, solidity: Solidity) -> Result<u16> {
        let number = self
            .classes
            .iter()
            .take_while(|(known, _)| known != name)
            .count();
        if number == self.classes.len() {
            ensure!(
                number < MAX_TILES,
                "a scene has at most {MAX_TILES} kinds of tile; use fewer classes"
            );
            self.classes.push((name.clone(), solidity));
        }
        Ok(number as u16)
    }

    /// Adds sprites above everything so far.
    pub fn add_sprites(&mut self, sprites: Vec<(Object, Rectangle)>) -> Result<()> {
        let Batch {
            ref name,
            parallax,
            front,
            ..
        } = *self.batch();
        let name = name.clone();
        ensure!(
            self.sprites.len() + sprites.len() <= MAX_SPRITES,
            "a scene has at most {MAX_SPRITES} sprites; use fewer"
        );
        ensure!(
            parallax == [Parallax::ONE; 2],
            "sprites move with the map; put them in a layer with no parallax"
        );
        let above = self.batches.len();
        self.sprites
            .extend(sprites.into_iter().map(|(object, area)| Sprite {
                object,
                area,
                above,
            }));
        self.begin_layer(&name, parallax, front);
        Ok(())
    }
}

impl Composer<'_, '_> {
    /// Decides which batches hide the sprites. Returns the sprites, in the order of their indices.
    pub(super) fn settle_sprites(&mut self) -> Result<Vec<Object>> {
        let mut sprites = std::mem::take(&mut self.stack.sprites);
        let (mut below, mut next) = (Buckets::default(), 0);
        let above_all = sprites.last().map(|sprite| sprite.above);
        for number in 0..self.stack.batches.len() {
            while let Some(sprite) = sprites.get(next).filter(|it| it.above <= number) {
                below.add(sprite.area, &mut self.context.store.budget)?;
                next += 1;
            }
            let is_front = above_all.is_some_and(|first| number >= first);
            if next > 0 && !is_front && self.stack.batches[number].front.is_none() {
                self.warn_if_lowered(number, &below)?;
            }
            self.stack.batches[number].front.get_or_insert(is_front);
        }
        // The sprite with the lowest index is drawn on top.
        sprites.sort_by_key(|sprite| std::cmp::Reverse(sprite.above));
        Ok(sprites.into_iter().map(|sprite| sprite.object).collect())
    }

    /// Warns if a batch that goes behind all sprites covers one of those in `below` in the editor.
    fn warn_if_lowered(&mut self, batch: usize, below: &Buckets) -> Result<()> {
        let Batch {
            name, draw_calls, ..
        } = &self.stack.batches[batch];
        let mut covers = false;
        for draw_call in draw_calls {
            let area = Rectangle {
                corner: draw_call.corner,
                size: self.rgba_clips.all[draw_call.rgba_clip as usize].size(),
            };
            covers |= !(below.overlapping(area, &mut self.context.store.budget)?).is_empty();
        }
        if covers {
            self.warn(format!(
                "layer {name:?} lies over a sprite in {}, and under it here. Only what is above every sprite hides them, unless its layer has a `front` property.",
                self.editor
            ));
        }
        Ok(())
    }

    /// Merges the closest parallax factors, until there are few enough speeds for the engine to scroll.
    pub(super) fn settle_speeds(&mut self) {
        loop {
            let shown = self
                .stack
                .batches
                .iter()
                .filter(|batch| !batch.draw_calls.is_empty());
            let speeds: BTreeSet<_> = shown
                .map(|batch| batch.parallax)
                .chain([[Parallax::ONE; 2]])
                .collect();
            let pairs = speeds
                .iter()
                .flat_map(|&old| speeds.iter().map(move |&new| (old, new)));
            let nearest = pairs
                .filter(|(old, new)| {
                    old != new && *old != [Parallax::ONE; 2] && speeds.len() > MAX_MOTIONS
                })
                .min_by_key(|(old, new)| old[0].0.abs_diff(new[0].0) + old[1].0.abs_diff(new[1].0));
            let Some((old, new)) = nearest else { return };
            let mut name = String::new();
            for batch in self
                .stack
                .batches
                .iter_mut()
                .filter(|batch| batch.parallax == old)
            {
                (batch.parallax, name) = (new, batch.name.clone());
            }
            self.warn(format!(
                "layer {name:?} is given the parallax of another, since the engine scrolls {MAX_MOTIONS} speeds. To choose which, give two layers one parallax."
            ));
        }
    }
}
