//! Fetches a scene's files, from the disk or from those built into the program.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
use include_dir::{Dir, include_dir};

use super::image::Image;
use super::{spelling, text};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/scenes");

const MIB: usize = 1 << 20;
const MAX_SCENE_BYTES: usize = MIB;
/// For each image, map and tileset.
const MAX_ASSET_BYTES: usize = 16 * MIB;
/// For all the images of a scene together.
const MAX_PIXELS: usize = 4096 * 4096;

/// The names of the built-in scenes, sorted.
pub fn built_in_names() -> Vec<&'static str> {
    let mut names: Vec<_> = BUILT_IN
        .files()
        .filter_map(|file| file.path().to_str()?.strip_suffix(".toml"))
        .collect();
    names.sort_by_key(|name| {
        let (family, size) = name.split_once('-').unwrap_or((name, ""));
        (family, size.len(), size)
    });
    names
}

pub fn built_in_file(path: &Path) -> Result<&'static [u8]> {
    Ok(BUILT_IN
        .get_file(path)
        .context("it is not built in")?
        .contents())
}

/// Those of a built-in scene, by what follows its name: `win.input`, for example.
pub fn built_in_recordings(scene: &str) -> impl Iterator<Item = (PathBuf, &'static [u8])> {
    BUILT_IN.files().filter_map(move |file| {
        let name = file
            .path()
            .to_str()?
            .strip_prefix(scene)?
            .strip_prefix('-')?;
        name.ends_with(".input")
            .then(|| (name.into(), file.contents()))
    })
}

#[derive(Default)]
pub struct Store {
    built_in: bool,
    sources: Vec<PathBuf>,
    images: HashMap<PathBuf, Rc<Image>>,
    pixels: usize,
}

impl Store {
    pub fn disk() -> Self {
        Self::default()
    }

    pub fn built_in() -> Self {
        Self {
            built_in: true,
            ..Self::default()
        }
    }

    /// The files that were read.
    pub fn into_sources(self) -> Vec<PathBuf> {
        self.sources
    }

    /// The scene itself, unlike its assets, may come down a pipe.
    pub fn read_scene(&mut self, path: &Path) -> Result<String> {
        self.fetch(path, MAX_SCENE_BYTES)
            .and_then(|bytes| text::decode(&bytes))
            .with_context(|| format!("cannot read the scene {}", path.display()))
    }

    pub fn read_asset(&mut self, path: &Path) -> Result<Vec<u8>> {
        let path = self.as_on_this_system(path);
        ensure!(
            self.built_in || path.is_file() || !path.exists(),
            "{} is a folder or a device; name a file",
            path.display()
        );
        self.fetch(&path, MAX_ASSET_BYTES)
            .with_context(|| format!("cannot read {}", path.display()))
    }

    pub fn read_image(&mut self, path: &Path) -> Result<Rc<Image>> {
        if let Some(image) = self.images.get(path) {
            return Ok(image.clone());
        }
        let image = Image::decode(&self.read_asset(path)?)
            .with_context(|| format!("cannot use {}", path.display()))?;
        self.pixels += image.width * image.height;
        ensure!(
            self.pixels <= MAX_PIXELS,
            "with {}, the scene's images have {} pixels, and the limit is {MAX_PIXELS}; crop them",
            path.display(),
            self.pixels
        );
        let image = Rc::new(image);
        self.images.insert(path.to_owned(), image.clone());
        Ok(image)
    }

    /// Paths written on Windows have backslashes.
    fn as_on_this_system(&self, path: &Path) -> PathBuf {
        match path.to_str() {
            Some(text) if self.built_in || !path.exists() => text.replace('\\', "/").into(),
            _ => path.to_owned(),
        }
    }

    fn fetch(&mut self, path: &Path, limit: usize) -> Result<Vec<u8>> {
        if !self.sources.iter().any(|source| source == path) {
            self.sources.push(path.to_owned());
        }
        if self.built_in {
            return Ok(built_in_file(path)?.to_vec());
        }
        let file = match File::open(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => match similar_file(path) {
                Some(near) => bail!("no such file; did you mean `{near}`?"),
                None => {
                    bail!("no such file; a path starts from the folder of the file that gives it")
                }
            },
            opened => opened?,
        };
        let mut bytes = Vec::new();
        file.take(limit as u64 + 1).read_to_end(&mut bytes)?;
        ensure!(
            bytes.len() <= limit,
            "it is larger than the limit of {} MiB",
            limit / MIB
        );
        Ok(bytes)
    }
}

pub fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new(""))
}

/// The name of a file beside `missing` that is spelt almost like it.
pub fn similar_file(missing: &Path) -> Option<String> {
    let entries = fs::read_dir(Path::new(".").join(folder_of(missing))).ok()?;
    let mut names: Vec<String> = entries
        .take(1000)
        .filter_map(|entry| entry.ok()?.file_name().into_string().ok())
        .collect();
    names.sort();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    spelling::closest(missing.file_name()?.to_str()?, &names).map(str::to_owned)
}
