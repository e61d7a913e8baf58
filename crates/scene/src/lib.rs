//! This crate loads a TOML file, with its images and maps, into a validated [`Scene`].
//!
//! `store` fetches files, `document` turns TOML into values that know their line, and `loader` passes each
//! part of the document to the module that reads it.

mod animation;
mod archetypes;
mod art;
mod behaviour;
mod buttons;
mod camera;
mod colors;
mod content;
pub mod document;
pub mod files;
pub mod font;
mod frames;
mod game;
mod groups;
mod image;
mod keys;
mod kinds;
mod layering;
mod levels;
mod load_budget;
mod loader;
mod look;
mod map;
mod migration;
mod pads;
mod picture_values;
mod player;
mod precision;
mod promises;
mod quantity;
mod roles;
mod rules;
mod scatter;
mod scripting;
mod slot_allocation;
mod slots;
mod sounds;
mod speeches;
pub mod spelling;
mod sprites;
mod stacking;
mod start;
pub mod store;
mod styles;
mod swarm;
mod taken;
pub mod text;
mod texts;
pub mod value;
mod variables;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

pub use content::*;
pub use frames::read_frames;
pub use image::{Pixels, decode_still_png, encode_png};
pub use keys::schema;
pub use pads::{BUTTON_NAMES, Button, Pads};
pub use rules::vocabulary;
pub use start::{Kept, Setting};
use store::Store;
pub use store::{Project, built_in_aim, built_in_names};

/// When a folder is given as a scene, this is the file that is read from it.
pub const SCENE_FILE: &str = "scene.toml";

impl Scene {
    /// Reads a scene file, a folder's `scene.toml`, or else the built-in scene of that name.
    pub fn load(name_or_path: impl AsRef<Path>) -> Result<Scene> {
        let path = name_or_path.as_ref();
        // If the existence check itself fails, trying to read the file gives the best error message.
        if path.try_exists().unwrap_or(true) && !path.is_dir() {
            return read(Store::disk(), path);
        }
        if path.is_dir() && path.join(SCENE_FILE).exists() {
            return read(Store::disk(), &path.join(SCENE_FILE));
        }
        let name = path.to_string_lossy();
        let names = built_in_names();
        if names.contains(&&*name) {
            let scene = read(Store::built_in(), &path.with_extension("toml"))?;
            return Ok(Scene {
                sources: Vec::new(),
                ..scene
            });
        }
        if path.is_dir() {
            bail!("{name} is a folder with no {SCENE_FILE} in it; name the scene file itself");
        }
        let meant = spelling::closest(&name, &names).map(str::to_owned);
        let hint = spelling::hint(meant.or_else(|| store::similar_file(path)));
        bail!(
            "there is no scene file or built-in scene named `{name}`{hint}; the built-in scenes are {}",
            names.join(", ")
        )
    }

    /// Reads the `scene.toml` of a project that is held in memory.
    pub fn of_project(project: Project) -> Result<Scene> {
        read(Store::memory(project), Path::new(SCENE_FILE))
    }

    /// Reads a scene from text. Its images and its map are looked for in `folder`.
    pub fn parse(toml: &str, folder: &Path) -> Result<Scene> {
        let text = text::decode(toml.as_bytes())?;
        loader::load(&document::parse(&text, "scene")?, folder, Store::disk())
    }

    /// Returns a copy of the scene with all its kinds ready for `host` to use. The copy holds only the
    /// warnings that this step adds.
    pub fn with_host(&self, host: Host) -> Result<Scene> {
        let mut scene = Scene {
            host: Some(host),
            warnings: Vec::new(),
            is_extended: self.is_extended || self.has_player(),
            ..self.clone()
        };
        picture_values::supply_host(&mut scene);
        scripting::settle(&mut scene)?;
        colors::reduce(&mut scene);
        Ok(scene)
    }
}

/// Returns the files of the small, commented game that a new project starts from.
pub fn starter_project() -> Result<Vec<(PathBuf, &'static [u8])>> {
    let scene = store::built_in_file(&Path::new("starter").join(SCENE_FILE))?;
    Ok(vec![(SCENE_FILE.into(), scene)])
}

/// Returns a built-in scene's files, with the paths they would have in a project folder. The
/// scene comes first.
pub fn built_in_project(name: &str) -> Result<Vec<(PathBuf, &'static [u8])>> {
    let names = built_in_names();
    ensure!(
        names.contains(&name),
        "there is no built-in scene `{name}`; {}",
        spelling::remedy_among(name, &names, "")
    );
    let scene = read(Store::built_in(), &Path::new(name).with_extension("toml"))?;
    let mut files = Vec::new();
    for path in scene.sources {
        let bytes = store::built_in_file(&path)?;
        files.push((
            if files.is_empty() {
                SCENE_FILE.into()
            } else {
                path
            },
            bytes,
        ));
    }
    files.extend(store::built_in_recordings(name));
    Ok(files)
}

fn read(mut store: Store, path: &Path) -> Result<Scene> {
    let text = store.read_scene(path)?;
    ensure!(
        !text.trim().is_empty(),
        "the scene {} is empty; `spritegate new DIR` writes one to start from",
        path.display()
    );
    let document = document::parse(&text, &path.to_string_lossy())?;
    loader::load(&document, crate::files::folder_of(path), store)
}
