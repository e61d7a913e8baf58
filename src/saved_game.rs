//! A saved game is a TOML file that holds the values of a game's `keep` variables.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use scene::store::{TextFile, read_text};
use scene::{Kept, Scene};

const FORMAT: u32 = 1;

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct SavedGame {
    format: u32,
    kept: BTreeMap<String, Values>,
}

#[derive(Deserialize, Serialize)]
#[serde(untagged, expecting = "give a number, or a list of numbers")]
enum Values {
    One(f64),
    Many(Vec<f64>),
}

/// Returns where `play` saves: beside a scene's file, or in the user's own folder for the built-in scene `name`.
pub fn usual_path(scene: &Scene, name: &Path) -> Result<PathBuf> {
    if let Some(file) = scene.sources.first() {
        return Ok(file.with_extension("save"));
    }
    let folder = dirs::data_dir()
        .context("there is no folder for this user's saved games: give `--save FILE`")?;
    Ok(folder.join("spritegate").join(name).with_extension("save"))
}

/// Reads a saved game. With no path, or a file that does not exist yet, nothing has been kept.
pub fn load(path: Option<&Path>) -> Result<Kept> {
    let Some(path) = path.filter(|it| it.exists()) else {
        return Ok(Kept::new());
    };
    let text = read_text(path, TextFile::Input)?;
    let parse = || {
        let SavedGame { format, kept } = toml::from_str(&text)?;
        ensure!(
            format == FORMAT,
            "it is of format {format}, and this spritegate reads format {FORMAT}"
        );
        Ok(kept)
    };
    let kept = parse().with_context(|| {
        format!(
            "{} is not a saved game; mend it, or delete it to start afresh",
            path.display()
        )
    })?;
    let as_list = |(name, values)| match values {
        Values::One(value) => (name, vec![value]),
        Values::Many(values) => (name, values),
    };
    Ok(kept.into_iter().map(as_list).collect())
}

pub fn to_text(kept: &Kept) -> Result<String> {
    let entry = |(name, values): (&String, &Vec<f64>)| match values[..] {
        [value] => (name.clone(), Values::One(value)),
        _ => (name.clone(), Values::Many(values.clone())),
    };
    Ok(toml::to_string(&SavedGame {
        format: FORMAT,
        kept: kept.iter().map(entry).collect(),
    })?)
}
