//! This module decodes image files to RGBA, with eight bits per channel.

mod aseprite;

use std::io::Cursor;

use anyhow::{Context, Result, bail, ensure};
use image::codecs::gif::GifDecoder;
use image::codecs::png::PngDecoder;
use image::{AnimationDecoder, ImageDecoder, ImageFormat, ImageReader, Limits};

use crate::{LARGEST_WORLD, Picture, Rgb};

pub const MAX_IMAGE_SIDE: usize = LARGEST_WORLD;
/// This limits the pixels of all the images of a scene together.
const MAX_PIXELS: usize = 4096 * 4096;
/// A frame counts as at least this many pixels, because even a tiny one takes memory and time.
const PIXELS_A_FRAME: usize = 64;
const DAMAGED: &str = "it is damaged; export it again";
/// A frame with no duration lasts this long, as it does in image viewers.
const DEFAULT_MILLIS: u32 = 100;

#[derive(Default)]
pub struct Image {
    /// There is at least one frame, and all have the same size.
    pub frames: Vec<Pixels>,
    /// This gives the duration of each frame.
    pub millis: Vec<u32>,
    /// Each tag is a named animation, with its frame numbers.
    pub tags: Vec<(String, Vec<usize>)>,
    /// The caveats describe anything that will differ from what the image's editor shows.
    pub caveats: Vec<String>,
}

#[derive(Clone, PartialEq)]
pub struct Pixels {
    pub size: [usize; 2],
    /// Each pixel is red, green, blue and alpha. The pixels are in row-major order.
    pub rgba: Vec<[u8; 4]>,
}

/// This counts the pixels of a scene's images before they are decoded, to keep them within the limit.
#[derive(Default)]
pub struct PixelBudget {
    used: usize,
}

impl PixelBudget {
    pub fn take(&mut self, size @ [width, height]: [usize; 2]) -> Result<[usize; 2]> {
        ensure!(
            (size.iter()).all(|side| (1..=MAX_IMAGE_SIDE).contains(side)),
            "it is {width}×{height} pixels, and each side is from 1 to {MAX_IMAGE_SIDE}; crop it"
        );
        self.take_pixels(width * height)?;
        Ok(size)
    }

    fn take_pixels(&mut self, count: usize) -> Result<()> {
        self.used = self.used.saturating_add(count.max(PIXELS_A_FRAME));
        ensure!(
            self.used <= MAX_PIXELS,
            "with it, the scene's images have over {MAX_PIXELS} pixels, which is the limit; crop them"
        );
        Ok(())
    }
}

/// Returns whether a file begins as an image of a supported format does.
pub fn is_image(bytes: &[u8]) -> bool {
    aseprite::is_one(bytes) || image::guess_format(bytes).is_ok_and(|it| it.reading_enabled())
}

/// Decodes a PNG file of one frame, which can be painted and then written again with nothing lost.
pub fn decode_still_png(bytes: &[u8]) -> Result<Pixels> {
    let mut image = Image::decode(bytes, &mut PixelBudget::default())?;
    ensure!(
        image.frames.len() == 1 && image::guess_format(bytes)? == ImageFormat::Png,
        "only a still PNG file can be painted here; change it in the program that made it"
    );
    Ok(image.frames.remove(0))
}

pub fn encode_png(Pixels { size, rgba }: &Pixels) -> Result<Vec<u8>> {
    let (mut bytes, [width, height]) = (Vec::new(), size.map(|side| side as u32));
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    (encoder.write_header()?).write_image_data(rgba.as_flattened())?;
    Ok(bytes)
}

impl Image {
    pub fn decode(bytes: &[u8], pixel_budget: &mut PixelBudget) -> Result<Self> {
        if aseprite::is_one(bytes) {
            return aseprite::decode(bytes, pixel_budget);
        }
        let format = match image::guess_format(bytes) {
            Ok(format) if format.reading_enabled() => format,
            Ok(format @ (ImageFormat::WebP | ImageFormat::Tiff | ImageFormat::Avif)) => {
                bail!("it is in the {format:?} format, which is not supported; export it as PNG")
            }
            _ => bail!(
                "it is of an unknown format, and not PNG, BMP, GIF, JPEG or Aseprite; export it as PNG"
            ),
        };
        let file = || Cursor::new(bytes);
        let is_animated_png = format == ImageFormat::Png && check_png(bytes)? > 1;
        let mut decoder = ImageReader::with_format(file(), format)
            .into_decoder()
            .context(DAMAGED)?;
        let (width, height) = decoder.dimensions();
        let size = pixel_budget.take([width as usize, height as usize])?;
        let mut limits = Limits::default();
        limits.max_alloc = Some(12 * MAX_PIXELS as u64);
        if is_animated_png {
            let decoder = PngDecoder::with_limits(file(), limits).and_then(PngDecoder::apng);
            return Self::animated(decoder.context(DAMAGED)?, size, pixel_budget);
        }
        if format == ImageFormat::Gif {
            let mut decoder = GifDecoder::new(file()).context(DAMAGED)?;
            decoder.set_limits(limits).context(DAMAGED)?;
            return Self::animated(decoder, size, pixel_budget);
        }
        decoder.set_limits(limits).context(DAMAGED)?;
        let color = decoder.color_type();
        let image = image::DynamicImage::from_decoder(decoder).context(DAMAGED)?;
        // Sixteen-bit channels are truncated, not rounded, so that existing scenes keep their colours.
        let rgba = match color.bytes_per_pixel() > color.channel_count() {
            true => image
                .into_rgba16()
                .pixels()
                .map(|it| it.0.map(|it| (it >> 8) as u8))
                .collect(),
            false => image.into_rgba8().pixels().map(|it| it.0).collect(),
        };
        Ok(Pixels { size, rgba }.into())
    }

    /// Decodes an animation. The caller has already charged the first frame to `pixel_budget`.
    fn animated<'a>(
        decoder: impl AnimationDecoder<'a>,
        size: [usize; 2],
        pixel_budget: &mut PixelBudget,
    ) -> Result<Self> {
        let mut image = Self::default();
        for frame in decoder.into_frames() {
            let frame = frame.context(DAMAGED)?;
            if !image.frames.is_empty() {
                pixel_budget.take(size)?;
            }
            let (millis, divisor) = frame.delay().numer_denom_ms();
            image.millis.push(
                Some(millis / divisor)
                    .filter(|&it| it > 0)
                    .unwrap_or(DEFAULT_MILLIS),
            );
            let rgba = frame.buffer().pixels().map(|it| it.0).collect();
            image.frames.push(Pixels { size, rgba });
        }
        ensure!(!image.frames.is_empty(), DAMAGED);
        Ok(image)
    }

    pub fn size(&self) -> [usize; 2] {
        self.frames[0].size
    }
}

impl From<Pixels> for Image {
    fn from(pixels: Pixels) -> Self {
        Self {
            frames: vec![pixels],
            millis: vec![0],
            ..Self::default()
        }
    }
}

/// Checks a PNG's palette, since the decoder would panic on a wrong length. Returns the number of frames.
fn check_png(bytes: &[u8]) -> Result<u32> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let reader = decoder.read_info().context(DAMAGED)?;
    let info = reader.info();
    let palette = info
        .palette
        .as_deref()
        .filter(|_| info.color_type == png::ColorType::Indexed);
    ensure!(
        palette.is_none_or(|it| it.len() % 3 == 0 && it.len() <= 3 * 256),
        "its palette is damaged; export it again"
    );
    Ok(info.animation_control.map_or(1, |it| it.num_frames))
}

impl Pixels {
    pub const CLEAR: [u8; 4] = [0; 4];

    pub fn from_fn(size: [usize; 2], mut pixel: impl FnMut(usize, usize) -> [u8; 4]) -> Self {
        let mut rgba = Vec::with_capacity(size[0] * size[1]);
        for y in 0..size[1] {
            rgba.extend((0..size[0]).map(|x| pixel(x, y)));
        }
        Self { size, rgba }
    }

    pub fn at(&self, x: usize, y: usize) -> [u8; 4] {
        self.rgba[y * self.size[0] + x]
    }

    /// Returns a pixel. Every pixel outside the image is transparent.
    pub fn sample(&self, x: i32, y: i32) -> [u8; 4] {
        match (x as usize, y as usize) {
            (x, y) if x < self.size[0] && y < self.size[1] => self.at(x, y),
            _ => Self::CLEAR,
        }
    }

    /// Copies a rectangle, if it lies inside the image. Pixels of the colour `key` become transparent.
    pub fn cut(&self, corner: [usize; 2], size: [usize; 2], key: Option<[u8; 3]>) -> Option<Self> {
        let is_inside =
            (0..2).all(|axis| corner[axis].saturating_add(size[axis]) <= self.size[axis]);
        is_inside.then(|| {
            Self::from_fn(size, |x, y| match self.at(corner[0] + x, corner[1] + y) {
                [color @ .., _] if Some(color) == key => Self::CLEAR,
                pixel => pixel,
            })
        })
    }
}

/// Converts to the engine's colours. Pixels that are under half opaque become transparent, and
/// the rest opaque.
pub fn picture_of(pixels: &Pixels) -> Picture {
    let pixel = |&[color @ .., alpha]: &[u8; 4]| (alpha >= 128).then(|| nearest_color(color));
    Picture {
        width: pixels.size[0],
        height: pixels.size[1],
        pixels: pixels.rgba.iter().map(pixel).collect(),
    }
}

/// Returns the nearest colour with four bits per channel, where 0xF stands for 0xFF.
pub fn nearest_color(channels: [u8; 3]) -> Rgb {
    channels.into_iter().fold(0, |color, channel| {
        (color << 4) | ((Rgb::from(channel) + 8) / 17)
    })
}
