//! A folder with a scene in it, and ways to see what the scene does.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use spritegate::Scene;
use tempfile::TempDir;

use crate::common::{spritegate, succeed};

pub const BLACK: u32 = 0x000000;
pub const WHITE: u32 = 0xffffff;
pub const RED: u32 = 0xff0000;
pub const GREEN: u32 = 0x00ff00;
pub const BLUE: u32 = 0x0000ff;

pub struct Project {
    folder: TempDir,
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

    /// The command, run in this folder.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = spritegate();
        command.current_dir(self.folder.path()).args(arguments);
        command
    }

    /// Simulates the scene of this name, with the given further arguments.
    pub fn simulate(&self, scene: &str, engine: &str, frames: usize, more: &[&str]) -> Run {
        let mut command = self.command(&[
            "sim",
            scene,
            "--engine",
            engine,
            "--frames",
            &frames.to_string(),
        ]);
        succeed(
            command
                .args(["--png", "out.png", "--trace", "out.jsonl"])
                .args(more),
        );
        let trace = fs::read_to_string(self.path("out.jsonl")).unwrap();
        Run {
            picture: Picture::read(&self.path("out.png")),
            trace: trace
                .lines()
                .map(|line| serde_json::from_str(line).unwrap())
                .collect(),
        }
    }

    /// Runs a scene on the reference model.
    pub fn run(&self, toml: &str, frames: usize) -> Run {
        self.write("game.toml", toml);
        self.simulate("game.toml", "model", frames, &[])
    }

    pub fn picture(&self, toml: &str) -> Picture {
        self.run(toml, 1).picture
    }

    /// What `check` warns of, in a scene that it accepts.
    #[track_caller]
    pub fn warnings(&self, toml: &str) -> String {
        self.write("game.toml", toml);
        let output = self.command(&["check", "game.toml"]).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{said}");
        said
    }

    /// Runs the command in 500 MB, for at most this much of a processor's time. Anything but a
    /// result or a refusal is an error.
    pub fn confined(&self, arguments: &[&str], seconds: u32) -> Result<Verdict, String> {
        let mut command = Command::new("prlimit");
        command.args([
            "--as=500000000",
            "--core=0",
            &format!("--cpu={seconds}"),
            "--",
        ]);
        command
            .arg(spritegate().get_program())
            .args(arguments)
            .current_dir(self.folder.path());
        let output = command.output().expect("prlimit is needed");
        let said = String::from_utf8_lossy(&output.stderr).into_owned();
        match output.status.code() {
            Some(0) => Ok(Verdict::Accepted),
            Some(1) if said.contains("error: ") && said.len() < 20_000 => {
                Ok(Verdict::Refused(said))
            }
            _ => Err(format!("{}: {:.2000}", output.status, said)),
        }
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

#[derive(Debug, PartialEq)]
pub enum Verdict {
    Accepted,
    Refused(String),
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

pub struct Run {
    /// The last frame.
    pub picture: Picture,
    pub trace: Vec<Value>,
}

impl Run {
    pub fn last(&self) -> &Value {
        self.trace.last().unwrap()
    }

    /// Where the sprites are in the last frame.
    pub fn positions(&self) -> Vec<[u64; 2]> {
        positions(self.last())
    }

    /// In the last frame.
    pub fn velocities(&self) -> Vec<[f64; 2]> {
        sprites(self.last())
            .map(|sprite| ["vx", "vy"].map(|axis| sprite[axis].as_f64().unwrap()))
            .collect()
    }
}

pub fn positions(frame: &Value) -> Vec<[u64; 2]> {
    sprites(frame)
        .map(|sprite| ["x", "y"].map(|axis| sprite[axis].as_u64().unwrap()))
        .collect()
}

fn sprites(frame: &Value) -> impl Iterator<Item = &Value> {
    frame["sprites"].as_array().unwrap().iter()
}

#[derive(PartialEq)]
pub struct Picture {
    width: usize,
    pixels: Vec<u32>,
}

impl Picture {
    pub fn read(path: &Path) -> Self {
        let mut decoder = png::Decoder::new(BufReader::new(File::open(path).unwrap()));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut samples = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut samples).unwrap();
        let pixels = samples.chunks(frame.color_type.samples());
        Self {
            width: frame.width as usize,
            pixels: pixels
                .map(|rgb| u32::from_be_bytes([0, rgb[0], rgb[1], rgb[2]]))
                .collect(),
        }
    }

    pub fn at(&self, x: usize, y: usize) -> u32 {
        self.pixels[y * self.width + x]
    }

    /// The first pixels of a row.
    pub fn row<const N: usize>(&self, y: usize) -> [u32; N] {
        std::array::from_fn(|x| self.at(x, y))
    }
}
