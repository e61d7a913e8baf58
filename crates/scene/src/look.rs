//! This module reads a sprite's look, which is a colour, an image, or the frames of a sheet.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::art::{Art, Grid};
use super::image::Image;
use super::store::Store;
use super::value::{Table, Value};
use super::{
    Animation, Clip, Look, MAX_FRAMES, MAX_SPRITE_SIZE, Picture, Sheet, animation, quantity,
};

pub const DEFAULT_SIZE: [usize; 2] = [16, 16];
/// This limits the pixels of all distinct sheets together. No board has this much memory.
const MAX_FRAME_PIXELS: usize = 1 << 20;

/// A drawing holds a sprite's frames before they are shared with other sprites that have the same ones.
#[derive(Clone)]
pub struct Drawing {
    sheet: Arc<Sheet>,
    animations: Vec<Animation>,
}

impl Drawing {
    /// Makes a drawing that loops through a clip. `name` is the name of the clip's image.
    pub fn new(Clip { frames, period }: Clip, name: &str) -> Self {
        Self {
            animations: vec![Animation::of_all(frames.len(), period)],
            sheet: Arc::new(Sheet::new(name, frames)),
        }
    }
}

/// A cut identifies a sheet by its image, the cells that are taken from the image, and their size.
type Cut = ((*const Image, Grid), Vec<usize>, [usize; 2]);

/// This reads the looks of all sprites, and lets sprites with identical sheets share one copy.
#[derive(Default)]
pub struct Looks {
    /// Rules choose frames by their numbers, so a sheet keeps even those that no animation shows.
    pub keeps_all_frames: bool,
    sheets: HashMap<Vec<Picture>, Arc<Sheet>>,
    pixels: usize,
    /// This cache ensures that a sheet is cut and compared once, however many sprites use it.
    cuts: HashMap<Cut, Arc<Sheet>>,
    shared: Vec<[Arc<Sheet>; 2]>,
}

impl Looks {
    /// Returns the look and the size that a sprite's keys give.
    pub fn read(
        &mut self,
        sprite: Table,
        folder: &Path,
        store: &mut Store,
    ) -> Result<(Look, [usize; 2])> {
        let size = sprite.optional("size", quantity::sprite_size)?;
        let Some(file) = sprite.get("image") else {
            sprite.forbid(
                &["animation", "animations"],
                "an animation needs a sprite sheet; add image = \"sheet.png\"",
            )?;
            let color = sprite
                .optional("color", quantity::color)?
                .unwrap_or(quantity::WHITE);
            return Ok((Look::Fill(color), size.unwrap_or(DEFAULT_SIZE)));
        };
        sprite.forbid(
            &["color"],
            "a sprite has either a `color` or an `image`; remove one",
        )?;
        let art = Art::read(file, folder, store)?;
        let (size, cells, animations) = match animation::read(sprite)? {
            Some((key, mut animations)) => {
                let count = animations
                    .iter()
                    .map(|each| each.first + each.frames)
                    .fold(1, usize::max);
                let size = frame_size(key, &animations, count, &art, size)?;
                if !art.is_filled_by(size) {
                    store.warn(format!(
                        "{}: {}",
                        file.location.file_and_line(),
                        art.misfit(size)
                    ));
                }
                // Otherwise frames outside the animations are dropped, since they would only take memory.
                let first = animations.iter().map(|each| each.first).min().unwrap_or(0);
                let (unused, count) = match self.keeps_all_frames {
                    true => (0, art.cell_count(size).min(MAX_FRAMES)),
                    false => (first, count),
                };
                animations.iter_mut().for_each(|each| each.first -= unused);
                (size, (unused..count).collect(), animations)
            }
            None => {
                let size = whole_size(file, &art, size)?;
                let (frames, animations) = animation::of_image(&art, file, store)?;
                let cells = frames.iter().map(|frame| frame * art.cells_in_frame(size));
                (size, cells.collect::<Vec<_>>(), animations)
            }
        };
        let cut = (art.identity(), cells, size);
        if !self.cuts.contains_key(&cut) {
            let frames = art.cut_all(cut.1.iter().copied(), size, store)?;
            self.cuts
                .insert(cut.clone(), Arc::new(Sheet::new(&art.name, frames)));
        }
        let sheet = self.cuts[&cut].clone();
        self.share(Drawing { sheet, animations })
            .map_err(|error| file.error(error))
    }

    /// Returns the look and the size of a drawing, and reuses an identical sheet if there is one.
    pub fn share(&mut self, Drawing { sheet, animations }: Drawing) -> Result<(Look, [usize; 2])> {
        let size = [sheet.frames[0].width, sheet.frames[0].height];
        let sheet = match self.shared.iter().find(|[own, _]| Arc::ptr_eq(own, &sheet)) {
            Some([_, same]) => same.clone(),
            None => {
                let same = self.first_like(&sheet)?;
                self.shared.push([sheet, same.clone()]);
                same
            }
        };
        Ok((Look::Image { sheet, animations }, size))
    }

    fn first_like(&mut self, sheet: &Arc<Sheet>) -> Result<Arc<Sheet>> {
        if let Some(same) = self.sheets.get(&sheet.frames) {
            return Ok(same.clone());
        }
        self.pixels += sheet.frames.len() * sheet.frames[0].pixels.len();
        ensure!(
            self.pixels <= MAX_FRAME_PIXELS,
            "with {}, the sprites' frames have {} pixels, and the limit is \
             {MAX_FRAME_PIXELS}; use fewer or smaller frames",
            sheet.name,
            self.pixels
        );
        self.sheets.insert(sheet.frames.clone(), sheet.clone());
        Ok(sheet.clone())
    }
}

/// Returns the size of a sprite that shows the whole of `art`.
fn whole_size(file: &Value, art: &Art, size: Option<[usize; 2]>) -> Result<[usize; 2]> {
    let [width, height] = art.size();
    let problem = match size {
        Some([w, h]) if [w, h] != [width, height] => {
            format!("but `size` is {w}×{h}, and images are not scaled; remove `size`")
        }
        _ if width.max(height) <= MAX_SPRITE_SIZE => return Ok([width, height]),
        _ => format!("and a sprite is at most {MAX_SPRITE_SIZE}×{MAX_SPRITE_SIZE}; shrink it"),
    };
    Err(file.error(format!(
        "{} is {width}×{height}, {problem}, `crop` it, or cut it into frames with animation = {{ frames = … }}",
        art.name
    )))
}

/// Returns the size of each of the `count` frames that `animations` take from `art`.
fn frame_size(
    value: &Value,
    animations: &[Animation],
    count: usize,
    art: &Art,
    size: Option<[usize; 2]>,
) -> Result<[usize; 2]> {
    let (name, [width, height]) = (&art.name, art.size());
    // The frame size can be inferred if the image has frames of its own, or is a strip of squares. Any other
    // sheet could be cut in several ways, so it needs a `size`.
    let square = [width.min(height); 2];
    let is_whole = |each: &Animation| each.name.is_empty() && each.first == 0 && each.frames > 1;
    let is_strip = art.is_filled_by(square)
        && (art.cell_count(square) == count || !animations.iter().all(is_whole));
    let evident = if art.image.frames.len() > 1 {
        Some([width, height])
    } else {
        is_strip.then_some(square)
    };
    let Some(size) = size.or(evident.filter(|size| size[0].max(size[1]) <= MAX_SPRITE_SIZE)) else {
        return Err(value.error(format!(
            "{name} is {width}×{height}, which is no strip of {count} square frames of at most \
             {MAX_SPRITE_SIZE} pixels; give the `size` of one frame, and any gaps as in \
             image = {{ file = {name:?}, spacing = 1 }}"
        )));
    };
    if art.cell_count(size) < count {
        return Err(value.error(format!(
            "{name} is {width}×{height}, which holds {} frames of {}×{}, not {count}; \
             correct `frames` or `size`",
            art.cell_count(size),
            size[0],
            size[1]
        )));
    }
    Ok(size)
}
