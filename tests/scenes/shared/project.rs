//! A project is a temporary folder with a scene in it.

use std::fs;
use std::path::PathBuf;

use scene::Scene;
use tempfile::TempDir;

pub const BLACK: u32 = 0x000000;
pub const WHITE: u32 = 0xffffff;
pub const RED: u32 = 0xff0000;
pub const GREEN: u32 = 0x00ff00;
pub const BLUE: u32 = 0x0000ff;

pub struct Project {
    pub folder: TempDir,
}

impl Project {
    pub fn new() -> Self {
        Self {
            folder: TempDir::new().unwrap(),
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    /// Writes an opaque PNG whose pixels are `0xRRGGBB`.
    pub fn write_image(
        &self,
        name: &str,
        [width, height]: [u32; 2],
        pixel: impl Fn(u32, u32) -> u32,
    ) {
        let pixels = (0..width * height).map(|index| pixel(index % width, index / width));
        let samples: Vec<u8> = pixels
            .flat_map(|rgb| rgb.to_be_bytes().into_iter().skip(1))
            .collect();
        self.write(
            name,
            encode([width, height], &samples, |png| {
                png.set_color(png::ColorType::Rgb)
            }),
        );
    }

    /// Writes red, green, blue and opacity, in the format that the name says.
    pub fn write_rgba(
        &self,
        name: &str,
        [width, height]: [u32; 2],
        mut pixel: impl FnMut(u32, u32) -> [u8; 4],
    ) {
        let image = image::RgbaImage::from_fn(width, height, |x, y| pixel(x, y).into());
        image::DynamicImage::from(image)
            .save(self.path(name))
            .unwrap();
    }

    #[track_caller]
    pub fn load(&self, toml: &str) -> Scene {
        self.write("game.toml", toml);
        Scene::load(self.path("game.toml")).unwrap_or_else(|error| panic!("{error:#}\n{toml}"))
    }

    /// Requires that a scene is refused, in a message that has all these parts.
    #[track_caller]
    pub fn refuses(&self, toml: &str, parts: &[&str]) {
        self.write("game.toml", toml);
        let Err(error) = Scene::load(self.path("game.toml")) else {
            panic!("this scene was accepted:\n{toml}");
        };
        assert_mentions(&format!("{error:#}"), parts);
    }
}

#[track_caller]
pub fn assert_mentions(message: &str, parts: &[&str]) {
    for part in parts {
        assert!(message.contains(part), "{part:?} is not in: {message}");
    }
}

/// A PNG file of raw samples, in the format that `configure` sets.
pub fn encode(
    [width, height]: [u32; 2],
    samples: &[u8],
    configure: impl FnOnce(&mut png::Encoder<&mut Vec<u8>>),
) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    configure(&mut encoder);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(samples)
        .unwrap();
    file
}
