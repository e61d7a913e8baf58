//! What sprites look like: a colour, an image, or the frames of a sheet.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use super::image::Image;
use super::palette::Palette;
use super::store::Store;
use super::value::{Table, Value};
use super::{Animation, Look, MAX_SPRITE_SIZE, Picture, Reel, Sheet, animation, quantity};

const DEFAULT_SIZE: [usize; 2] = [16, 16];
/// For all different frames together. No board has this much memory.
const MAX_FRAME_PIXELS: usize = 1 << 20;

/// Frames that are not yet shared with other sprites.
pub struct Drawing {
    pub sheet: Sheet,
    pub animations: Vec<Animation>,
}

/// A tile's reel, with the name of its image.
impl From<(Reel, String)> for Drawing {
    fn from((Reel { frames, period }, name): (Reel, String)) -> Self {
        Self {
            animations: vec![Animation::of_all(frames.len(), period)],
            sheet: Sheet { name, frames },
        }
    }
}

/// The looks of all sprites, which share every identical sheet.
pub struct Looks {
    /// Only in format 1.
    palette: Option<Palette>,
    sheets: Vec<Arc<Sheet>>,
}

impl Looks {
    pub fn new(format: usize) -> Self {
        Self {
            palette: (format == 1).then(|| Palette::shared_by("sprites")),
            sheets: Vec::new(),
        }
    }

    /// The look and the size that a sprite's keys give.
    pub fn read(
        &mut self,
        sprite: Table,
        folder: &Path,
        store: &mut Store,
        format: usize,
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
            let place = sprite
                .get("color")
                .map_or(sprite.place, |color| &color.place);
            if let Some(palette) = &mut self.palette {
                palette
                    .add_color(color)
                    .map_err(|error| place.error(error))?;
            }
            return Ok((Look::Fill(color), size.unwrap_or(DEFAULT_SIZE)));
        };
        sprite.forbid(
            &["color"],
            "a sprite has either a `color` or an `image`; remove one",
        )?;
        let name = file.text()?;
        let image = store
            .read_image(&folder.join(name))
            .map_err(|error| file.error(error))?;
        let (frames, animations) = match animation::read(sprite, format)? {
            Some((key, mut animations)) => {
                // Frames before the first in use would only take memory.
                let mut frames = animated(key, &animations, name, &image, size)?;
                let unused = animations.iter().map(|each| each.first).min().unwrap_or(0);
                animations.iter_mut().for_each(|each| each.first -= unused);
                (frames.split_off(unused), animations)
            }
            None => (
                vec![still(file, name, &image, size)?],
                vec![Animation::of_all(1, 1)],
            ),
        };
        let sheet = Sheet {
            name: name.to_owned(),
            frames,
        };
        self.share(Drawing { sheet, animations })
            .map_err(|error| file.error(error))
    }

    /// The look and the size of a drawing.
    pub fn share(&mut self, Drawing { sheet, animations }: Drawing) -> Result<(Look, [usize; 2])> {
        let size = [sheet.frames[0].width, sheet.frames[0].height];
        if let Some(same) = self
            .sheets
            .iter()
            .find(|earlier| earlier.frames == sheet.frames)
        {
            return Ok((
                Look::Image {
                    sheet: same.clone(),
                    animations,
                },
                size,
            ));
        }
        if let Some(palette) = &mut self.palette {
            palette.add_image(&sheet.name, &sheet.frames)?;
        }
        let sheet = Arc::new(sheet);
        self.sheets.push(sheet.clone());
        let frames = self.sheets.iter().flat_map(|sheet| &sheet.frames);
        let pixels: usize = frames.map(|frame| frame.pixels.len()).sum();
        anyhow::ensure!(
            pixels <= MAX_FRAME_PIXELS,
            "with {}, the sprites' frames have {pixels} pixels, and the limit is \
             {MAX_FRAME_PIXELS}; use fewer or smaller frames",
            sheet.name
        );
        Ok((Look::Image { sheet, animations }, size))
    }
}

fn still(file: &Value, name: &str, image: &Image, size: Option<[usize; 2]>) -> Result<Picture> {
    let [width, height] = [image.width, image.height];
    let problem = match size {
        Some([w, h]) if [w, h] != [width, height] => {
            format!("but `size` is {w}×{h}, and images are not scaled; remove `size`")
        }
        _ => match image.cell(0, [width, height]) {
            Some(picture) if width.max(height) <= MAX_SPRITE_SIZE => return Ok(picture),
            _ => format!("and a sprite is at most {MAX_SPRITE_SIZE}×{MAX_SPRITE_SIZE}; shrink it"),
        },
    };
    Err(file.error(format!(
        "{name} is {width}×{height}, {problem}, or cut it into frames with animation = {{ frames = … }}"
    )))
}

fn animated(
    value: &Value,
    animations: &[Animation],
    name: &str,
    image: &Image,
    size: Option<[usize; 2]>,
) -> Result<Vec<Picture>> {
    let count = animations
        .iter()
        .map(|each| each.first + each.frames)
        .fold(1, usize::max);
    let [width, height] = [image.width, image.height];
    // A strip of square frames speaks for itself. Any other sheet could be cut in several ways.
    let side = width.min(height);
    let is_whole = |each: &Animation| each.name.is_empty() && each.first == 0;
    let is_strip = (width.max(height) == side * count
        || (width.max(height) % side == 0 && !animations.iter().all(is_whole)))
        && side <= MAX_SPRITE_SIZE;
    let Some(size) = size.or(is_strip.then_some([side, side])) else {
        return Err(value.error(format!(
            "{name} is {width}×{height}, which is no strip of {count} square frames of at most \
             {MAX_SPRITE_SIZE} pixels; give the `size` of one frame"
        )));
    };
    let frames: Option<Vec<Picture>> = (0..count).map(|index| image.cell(index, size)).collect();
    frames.ok_or_else(|| {
        value.error(format!(
            "{name} is {width}×{height}, which holds {} frames of {}×{}, not {count}; \
             correct `frames` or `size`",
            image.cell_count(size),
            size[0],
            size[1]
        ))
    })
}
