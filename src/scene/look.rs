//! What sprites look like: a colour, an image, or the frames of a sheet.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use super::image::Image;
use super::palette::Palette;
use super::store::Store;
use super::value::{Table, Value};
use super::{Look, MAX_SPRITE_SIZE, Picture, Sheet, quantity};

pub const MAX_FRAMES: usize = 256;
pub const MAX_PERIOD: usize = 256;
const DEFAULT_PERIOD: usize = 8;
const DEFAULT_SIZE: [usize; 2] = [16, 16];
/// For all different frames together. No board has this much memory.
const MAX_FRAME_PIXELS: usize = 1 << 20;

/// Frames that are not yet shared with other sprites, and the steps that each stays for.
pub struct Drawing {
    pub sheet: Sheet,
    pub period: usize,
}

/// The looks of all sprites, which share one palette and every identical sheet.
pub struct Looks {
    palette: Palette,
    sheets: Vec<Arc<Sheet>>,
}

impl Looks {
    pub fn new() -> Self {
        Self {
            palette: Palette::shared_by("sprites"),
            sheets: Vec::new(),
        }
    }

    /// The look and the size that a sprite's keys give.
    pub fn read(
        &mut self,
        sprite: Table,
        folder: &Path,
        store: &mut Store,
    ) -> Result<(Look, [usize; 2])> {
        let size = sprite.optional("size", quantity::sprite_size)?;
        let Some(file) = sprite.get("image") else {
            sprite.forbid(
                &["animation"],
                "an animation needs a sprite sheet; add image = \"sheet.png\"",
            )?;
            let color = sprite
                .optional("color", quantity::color)?
                .unwrap_or(quantity::WHITE);
            let place = sprite
                .get("color")
                .map_or(sprite.place, |color| &color.place);
            self.palette
                .add_color(color)
                .map_err(|error| place.error(error))?;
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
        let (frames, period) = match sprite.get("animation") {
            Some(animation) => animated(animation, name, &image, size)?,
            None => (vec![still(file, name, &image, size)?], 1),
        };
        let sheet = Sheet {
            name: name.to_owned(),
            frames,
        };
        self.share(Drawing { sheet, period })
            .map_err(|error| file.error(error))
    }

    /// The look and the size of a drawing.
    pub fn share(&mut self, Drawing { sheet, period }: Drawing) -> Result<(Look, [usize; 2])> {
        let size = [sheet.frames[0].width, sheet.frames[0].height];
        if let Some(same) = self
            .sheets
            .iter()
            .find(|earlier| earlier.frames == sheet.frames)
        {
            return Ok((
                Look::Image {
                    sheet: same.clone(),
                    period,
                },
                size,
            ));
        }
        self.palette.add_image(&sheet.name, &sheet.frames)?;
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
        Ok((Look::Image { sheet, period }, size))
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
    name: &str,
    image: &Image,
    size: Option<[usize; 2]>,
) -> Result<(Vec<Picture>, usize)> {
    let animation = value.table(&["frames", "period"])?;
    let count = animation.required("frames", "4")?.whole(1..=MAX_FRAMES)?;
    let period = animation.optional("period", |period| period.whole(1..=MAX_PERIOD))?;
    let [width, height] = [image.width, image.height];
    // A strip of square frames speaks for itself. Any other sheet could be cut in several ways.
    let side = width.min(height);
    let is_strip = width.max(height) == side * count && side <= MAX_SPRITE_SIZE;
    let Some(size) = size.or(is_strip.then_some([side, side])) else {
        return Err(value.error(format!(
            "{name} is {width}×{height}, which is no strip of {count} square frames of at most \
             {MAX_SPRITE_SIZE} pixels; give the `size` of one frame"
        )));
    };
    let frames: Option<Vec<Picture>> = (0..count).map(|index| image.cell(index, size)).collect();
    let frames = frames.ok_or_else(|| {
        value.error(format!(
            "{name} is {width}×{height}, which holds {} frames of {}×{}, not {count}; \
             correct `frames` or `size`",
            image.cell_count(size),
            size[0],
            size[1]
        ))
    })?;
    Ok((frames, period.unwrap_or(DEFAULT_PERIOD)))
}
