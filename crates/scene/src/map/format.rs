//! This module tells which format a map's file is in, from its name and its contents.

use std::path::Path;

use anyhow::{Result, bail};

use super::nametable;
use crate::store::extension;
use crate::{image, text};

const TILED: [&str; 4] = ["tmx", "xml", "tmj", "json"];

#[derive(Clone, Copy)]
pub enum Format {
    Tiled,
    Ldtk,
    Nametable,
}

/// Returns whether a file is named as an editor's map, which brings its own tilesets.
pub fn is_editors(name: &str) -> bool {
    let extension = extension(Path::new(name));
    extension == "ldtk" || TILED.contains(&&*extension)
}

impl Format {
    /// A nametable has no mark of its own, so only its name, or a `tileset` beside it, shows that a file is one.
    pub fn of(name: &str, bytes: &[u8], has_tileset: bool) -> Result<Self> {
        let extension = extension(Path::new(name));
        let may_be_nametable = has_tileset && !is_editors(name) || extension == "map";
        if ["nam", "rle"].contains(&&*extension) || may_be_nametable && nametable::is_one(bytes) {
            return Ok(Self::Nametable);
        }
        let text = text::decode(bytes).unwrap_or_default();
        let (is_json, has) = (text.trim_start().starts_with('{'), |it| text.contains(it));
        Ok(match &*extension {
            "tsx" | "tsj" => bail!("this is a Tiled tileset; name the map that uses it"),
            "ldtk" if is_json => Self::Ldtk,
            "tmj" if is_json => Self::Tiled,
            "tmx" if text.trim_start().starts_with('<') => Self::Tiled,
            _ if is_json && has("\"tilewidth\"") => Self::Tiled,
            _ if is_json && has("\"jsonVersion\"") => Self::Ldtk,
            _ if is_json && has("\"layerInstances\"") => bail!(
                "{name} is one level of an LDtk project; name the .ldtk file, and choose the level with `level`"
            ),
            _ if has("<map") && has("tilewidth") => Self::Tiled,
            _ if image::is_image(bytes) => {
                bail!("{name} is an image, and no map; show it with [[layer]] image = {name:?}")
            }
            _ if bytes.is_empty() => bail!("{name} is empty; save it again"),
            _ => bail!(
                "{name} is of an unknown format; name a map that Tiled (.tmx, .tmj) or LDtk (.ldtk) saved, \
                 or an NES nametable (.nam, .rle, .map) with its `tileset`"
            ),
        })
    }
}
