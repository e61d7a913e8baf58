//! Scenes: from a TOML file, with its images and its map, to a validated [`Scene`].
//!
//! `store` fetches files, `document` turns TOML into values that know their line, and `loader`
//! hands each part of it to the module that understands it.

mod content;
mod document;
mod game;
mod groups;
mod image;
mod loader;
mod look;
mod map;
mod paddles;
mod palette;
mod quantity;
mod scatter;
pub(crate) mod spelling;
mod sprites;
mod store;
mod swarm;
pub(crate) mod text;
mod value;

use std::path::Path;

use anyhow::{Result, bail, ensure};

pub use content::*;
use store::Store;
pub(crate) use store::built_in_names;

/// The file that a folder stands for.
pub(crate) const SCENE_FILE: &str = "scene.toml";

impl Scene {
    /// Reads a scene file, a folder's `scene.toml`, or else the built-in scene of that name.
    ///
    /// ```
    /// assert!(spritegate::Scene::load("bounce").is_ok());
    /// ```
    pub fn load(name_or_path: impl AsRef<Path>) -> Result<Scene> {
        let path = name_or_path.as_ref();
        // Whatever stops us from looking is best reported by trying to read.
        if path.try_exists().unwrap_or(true) && !path.is_dir() {
            return read(Store::disk(), path);
        }
        if path.is_dir() && path.join(SCENE_FILE).exists() {
            return read(Store::disk(), &path.join(SCENE_FILE));
        }
        let name = path.to_string_lossy();
        let names = built_in_names();
        if names.contains(&&*name) {
            return read(Store::built_in(), &path.with_extension("toml"));
        }
        if path.is_dir() {
            bail!("{name} is a folder with no {SCENE_FILE} in it; name the scene file itself");
        }
        let hint = spelling::closest(&name, &names)
            .map(str::to_owned)
            .or_else(|| store::similar_file(path))
            .map_or(String::new(), |near| format!(" (did you mean `{near}`?)"));
        bail!(
            "there is no scene file or built-in scene named `{name}`{hint}; the built-in scenes are {}",
            names.join(", ")
        )
    }

    /// Reads a scene from text. Its images and its map are looked for in `folder`.
    pub fn parse(toml: &str, folder: &Path) -> Result<Scene> {
        let text = text::decode(toml.as_bytes())?;
        loader::load(&document::parse(&text, "scene")?, folder, Store::disk())
    }
}

fn read(mut store: Store, path: &Path) -> Result<Scene> {
    let text = store.read_scene(path)?;
    ensure!(
        !text.trim().is_empty(),
        "the scene {} is empty; `spritegate new DIR` writes one to start from",
        path.display()
    );
    let document = document::parse(&text, &path.to_string_lossy())?;
    loader::load(&document, store::folder_of(path), store)
}
