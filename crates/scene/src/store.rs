//! This module fetches a scene's files: from the disk, from those built into the program, or from memory.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs;
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Error, Result, anyhow, ensure};
use include_dir::{Dir, include_dir};

use super::image::{Image, PixelBudget};
use super::load_budget::{LoadBudget, Task};
use super::migration::Migration;
use super::{spelling, text};
use crate::files::{self, folder_of};

static BUILT_IN: Dir = include_dir!("$SCENES");

/// This limits the size of a scene, a board file or a pin file.
const TEXT_MIB: usize = 1;
/// This limits the size of each image, map, tileset, input recording and Verilog file.
const ASSET_MIB: usize = 16;
/// Four minutes of stereo, at 48 kHz and 24 bits, just fit in this.
const SOUND_MIB: usize = 66;
/// Opening a file costs as much of the load budget as reading this many bytes.
const BYTES_TO_OPEN: usize = 4096;
const MOST_WARNINGS: usize = 40;

/// Returns the names of the built-in scenes, sorted.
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

/// Returns a built-in scene's aim, from a first line such as `# Title: the aim. More.`
pub fn built_in_aim(scene: &Path) -> Option<String> {
    let text = BUILT_IN
        .get_file(scene.with_extension("toml"))?
        .contents_utf8()?;
    let (sentence, _) = text.lines().next()?.strip_prefix("# ")?.split_once('.')?;
    let (initial, rest) = sentence.rsplit(": ").next()?.split_at_checked(1)?;
    Some(format!("{}{rest}.", initial.to_uppercase()))
}

/// Returns a built-in scene's input recordings. Each is named without the scene's prefix, as in `win.input`.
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

/// These are the files of a project that is not on a disk, by their paths within its folder.
pub type Project = BTreeMap<PathBuf, Vec<u8>>;

#[derive(Default)]
enum Origin {
    #[default]
    Disk,
    BuiltIn,
    Memory(Project),
}

#[derive(Default)]
pub struct Store {
    origin: Origin,
    /// These are the files that have been read.
    pub sources: Vec<PathBuf>,
    seen: HashSet<PathBuf>,
    /// The warnings describe anything that could not be loaded exactly as it was written.
    pub warnings: Vec<String>,
    pub migration: Migration,
    pub budget: LoadBudget,
    pub pixel_budget: PixelBudget,
    /// Decoded images are cached by their path, and by any colours that they were decoded with.
    images: HashMap<(PathBuf, Vec<u8>), Rc<Image>>,
}

impl Store {
    pub fn disk() -> Self {
        Self::default()
    }

    pub fn built_in() -> Self {
        Self {
            origin: Origin::BuiltIn,
            ..Self::default()
        }
    }

    pub fn memory(project: Project) -> Self {
        Self {
            origin: Origin::Memory(project),
            ..Self::default()
        }
    }

    fn has_on_disk(&self, path: &Path) -> bool {
        matches!(self.origin, Origin::Disk) && path.exists()
    }

    pub fn warn(&mut self, warning: String) {
        if self.warnings.len() < MOST_WARNINGS && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Reads the scene file. Unlike an asset, it may be a pipe.
    pub fn read_scene(&mut self, path: &Path) -> Result<String> {
        self.fetch(path, TEXT_MIB)
            .and_then(|bytes| text::decode(&bytes))
            .with_context(|| format!("cannot read the scene {}", path.display()))
    }

    pub fn read_asset(&mut self, path: &Path) -> Result<Vec<u8>> {
        self.read_file(path, ASSET_MIB)
    }

    pub fn read_sound(&mut self, path: &Path) -> Result<Vec<u8>> {
        self.read_file(path, SOUND_MIB)
    }

    fn read_file(&mut self, path: &Path, mebibytes: usize) -> Result<Vec<u8>> {
        let path = self.as_on_this_system(path);
        ensure!(
            !self.has_on_disk(&path) || path.is_file(),
            "{} is a folder or a device; name a file",
            path.display()
        );
        self.fetch(&path, mebibytes)
            .with_context(|| format!("cannot read {}", path.display()))
    }

    /// Reads a file only to learn its format. Its reader will read it again, and is charged for it then.
    pub fn peek(&mut self, path: &Path) -> Result<Vec<u8>> {
        let budget = std::mem::take(&mut self.budget);
        let bytes = self.read_asset(path);
        self.budget = budget;
        bytes
    }

    pub fn read_image(&mut self, path: &Path) -> Result<Rc<Image>> {
        self.read_image_with(path, &[], Image::decode)
    }

    /// Reads an image with `decode`, and caches it. `decode` must always give the same image for the same
    /// `path` and `colors`.
    pub fn read_image_with(
        &mut self,
        path: &Path,
        colors: &[u8],
        decode: impl FnOnce(&[u8], &mut PixelBudget) -> Result<Image>,
    ) -> Result<Rc<Image>> {
        let key = (path.to_owned(), colors.to_vec());
        if let Some(image) = self.images.get(&key) {
            return Ok(image.clone());
        }
        let image = decode(&self.read_asset(path)?, &mut self.pixel_budget)
            .with_context(|| format!("cannot use {}", path.display()))?;
        for caveat in &image.caveats {
            self.warn(format!("{}: {caveat}", path.display()));
        }
        let image = Rc::new(self.migration.image(image));
        Ok(self.images.entry(key).or_insert(image).clone())
    }

    /// Turns the backslashes of a path written on Windows into slashes, unless the path exists as it is.
    fn as_on_this_system(&self, path: &Path) -> PathBuf {
        match path.to_str() {
            Some(text) if !self.has_on_disk(path) => text.replace('\\', "/").into(),
            _ => path.to_owned(),
        }
    }

    fn fetch(&mut self, path: &Path, mebibytes: usize) -> Result<Vec<u8>> {
        if self.seen.insert(path.to_owned()) {
            self.sources.push(path.to_owned());
        }
        let bytes = match &self.origin {
            Origin::Disk => read(path, mebibytes)?,
            Origin::BuiltIn => built_in_file(path)?.to_vec(),
            Origin::Memory(project) => files::take_at_most(mebibytes, find(project, path)?)?,
        };
        self.budget.spend(BYTES_TO_OPEN + bytes.len(), Task::Byte)?;
        Ok(bytes)
    }
}

fn read(path: &Path, mebibytes: usize) -> Result<Vec<u8>> {
    match files::read_at_most(mebibytes, path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Err(missing(similar_file(path))),
        bytes => Ok(bytes?),
    }
}

/// Finds a file as a disk would, which follows each `..` and ignores each `.`.
fn find<'a>(project: &'a Project, path: &Path) -> Result<&'a [u8]> {
    let mut plain = PathBuf::new();
    for part in path.components().filter(|it| *it != Component::CurDir) {
        match part {
            Component::Normal(name) => plain.push(name),
            _ => ensure!(
                part == Component::ParentDir && plain.pop(),
                "it is outside the project; add it, and name it by its path there"
            ),
        }
    }
    let bytes = project.get(&plain).ok_or_else(|| {
        let names: Vec<_> = project.keys().filter_map(|it| it.to_str()).collect();
        let moved = names
            .iter()
            .find(|it| Path::new(it).file_name() == plain.file_name());
        let near = moved
            .copied()
            .or_else(|| spelling::closest(plain.to_str()?, &names));
        missing(near.map(str::to_owned))
    });
    Ok(bytes?)
}

fn missing(similar: Option<String>) -> Error {
    match similar {
        Some(near) => anyhow!("no such file; did you mean `{near}`?"),
        None => anyhow!("no such file; a path starts from the folder of the file that gives it"),
    }
}

/// These text files belong to no scene. Each has its own size limit and error messages.
#[derive(Clone, Copy, PartialEq)]
pub enum TextFile {
    /// This is a board file or its pin file.
    Board,
    Input,
    Verilog,
}

pub fn read_text(path: &Path, file: TextFile) -> Result<String> {
    let bytes = match file {
        TextFile::Board => read(path, TEXT_MIB),
        TextFile::Input | TextFile::Verilog => {
            files::read_at_most(ASSET_MIB, path).context("check the path")
        }
    };
    let what = if file == TextFile::Input {
        "the input file "
    } else {
        ""
    };
    (bytes.and_then(|bytes| text::decode(&bytes)))
        .with_context(|| format!("cannot read {what}{}", path.display()))
}

/// Returns a file's extension in lower case, without the dot.
pub fn extension(file: &Path) -> String {
    file.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

/// Returns the name of a file in the same folder as `missing` that is spelt almost like it.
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
