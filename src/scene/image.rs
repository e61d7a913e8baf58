//! PNG files, and the pictures that are cut out of them.

use std::io::Cursor;

use anyhow::{Context, Result, bail, ensure};
use png::{ColorType, Decoder, Transformations};

use super::{Picture, Rgb};

const MAX_IMAGE_SIDE: u32 = 2048;
const DAMAGED: &str = "the PNG is damaged; export it again";

/// A decoded PNG, at eight bits a channel.
pub struct Image {
    pub width: usize,
    pub height: usize,
    rgba: Vec<[u8; 4]>,
}

impl Image {
    pub fn decode(bytes: &[u8]) -> Result<Image> {
        match bytes {
            [0x89, b'P', b'N', b'G', ..] => {}
            [0xff, 0xd8, ..] => bail!("it is a JPEG image; export it as PNG"),
            [b'G', b'I', b'F', ..] => bail!("it is a GIF image; export it as PNG"),
            [b'B', b'M', ..] => bail!("it is a BMP image; export it as PNG"),
            _ => bail!("it is not a PNG image; export it as PNG"),
        }
        let mut decoder = Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(Transformations::normalize_to_color8());
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let (width, height) = decoder.read_header_info().context(DAMAGED)?.size();
        ensure!(
            width.max(height) <= MAX_IMAGE_SIDE,
            "it is {width}×{height} pixels, and the limit is {MAX_IMAGE_SIDE} a side; crop it"
        );
        let mut reader = decoder.read_info().context(DAMAGED)?;
        ensure!(
            reader
                .info()
                .animation_control
                .is_none_or(|animation| animation.num_frames == 1),
            "it is an animated PNG; export its frames side by side, as a sprite sheet"
        );
        let mut samples = vec![0; reader.output_buffer_size().context(DAMAGED)?];
        let frame = reader.next_frame(&mut samples).context(DAMAGED)?;
        let rgba = samples
            .chunks_exact(frame.color_type.samples())
            .map(|pixel| match frame.color_type {
                ColorType::Rgba => [pixel[0], pixel[1], pixel[2], pixel[3]],
                ColorType::Rgb => [pixel[0], pixel[1], pixel[2], 255],
                ColorType::GrayscaleAlpha => [pixel[0], pixel[0], pixel[0], pixel[1]],
                // The decoder has already expanded any palette.
                ColorType::Grayscale | ColorType::Indexed => [pixel[0], pixel[0], pixel[0], 255],
            });
        Ok(Image {
            width: width as usize,
            height: height as usize,
            rgba: rgba.collect(),
        })
    }

    /// How many whole cells of this size it holds.
    pub fn cell_count(&self, size: [usize; 2]) -> usize {
        (self.width / size[0]) * (self.height / size[1])
    }

    /// One cell of a sheet, counted left to right and then down.
    pub fn cell(&self, index: usize, size: [usize; 2]) -> Option<Picture> {
        let columns = self.width / size[0];
        let corner = [
            index.checked_rem(columns)? * size[0],
            index / columns * size[1],
        ];
        self.cut(corner, size, None)
    }

    /// A rectangle, if it lies inside. Pixels of the colour `key`, or under half opaque, are transparent.
    pub fn cut(
        &self,
        corner: [usize; 2],
        size: [usize; 2],
        key: Option<[u8; 3]>,
    ) -> Option<Picture> {
        let inside = corner[0].saturating_add(size[0]) <= self.width
            && corner[1].saturating_add(size[1]) <= self.height;
        inside.then(|| {
            Picture::from_fn(size, |x, y| {
                let [color @ .., alpha] = self.rgba[(corner[1] + y) * self.width + corner[0] + x];
                (alpha >= 128 && Some(color) != key).then(|| nearest_color(color))
            })
        })
    }
}

/// The nearest colour with four bits a channel, where 0xF is 0xFF.
pub fn nearest_color(channels: [u8; 3]) -> Rgb {
    channels.into_iter().fold(0, |color, channel| {
        (color << 4) | ((Rgb::from(channel) + 8) / 17)
    })
}

impl Picture {
    pub(super) fn mirrored(&self, flip: [bool; 2]) -> Picture {
        Picture::from_fn([self.width, self.height], |x, y| {
            let x = if flip[0] { self.width - 1 - x } else { x };
            let y = if flip[1] { self.height - 1 - y } else { y };
            self.at(x, y)
        })
    }

    pub(super) fn transposed(&self) -> Picture {
        Picture::from_fn([self.height, self.width], |x, y| self.at(y, x))
    }
}
