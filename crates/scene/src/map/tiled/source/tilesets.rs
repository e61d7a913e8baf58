//! This module reads tilesets and their images.

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result, ensure};

use super::node::Node;
use super::numbering::Numbering;
use super::properties::{class, properties};
use super::reader::{File, Reader, open};
use super::{ImageFile, Point, SAVE_AGAIN, Tile, Tileset, data};
use crate::files::folder_of;
use crate::image::Image;
use crate::text::excerpt;

impl Reader<'_> {
    pub fn numbering(&mut self, root: &Node, folder: &Rc<Path>) -> Result<Numbering> {
        let mut numbering = Numbering::default();
        for node in root.each("tileset") {
            let index = match node.get("source") {
                Some(name) => self
                    .tileset_file(&folder.join(name))
                    .map_err(|error| node.error(error))?,
                None => self.tileset(node, folder.clone())?,
            };
            numbering.0.insert(node.id("firstgid")?.unwrap_or(1), index);
        }
        Ok(numbering)
    }

    fn tileset_file(&mut self, path: &Path) -> Result<u32> {
        if let Some(known) = self.tileset_files.get(path) {
            return known.context(
                "this tileset is part of its own collision shapes; detach their templates",
            );
        }
        self.tileset_files.insert(path.to_owned(), None);
        let node = open(path, "tileset", self.store)?;
        let index = self.tileset(&node, folder_of(path).into())?;
        self.tileset_files.insert(path.to_owned(), Some(index));
        Ok(index)
    }

    fn tileset(&mut self, node: &Node, folder: Rc<Path>) -> Result<u32> {
        let file = File {
            folder,
            numbering: Numbering::default(),
        };
        let mut tiles = BTreeMap::new();
        for tile in node.each("tile") {
            self.tile(
                tile,
                tiles.entry(tile.id("id")?.unwrap_or(0)).or_default(),
                &file,
            )?;
        }
        let offset = node
            .child("tileoffset")
            .map(|it| it.numbers(["x", "y"], [0.0; 2]));
        let tileset = Tileset {
            name: excerpt(node.get("name").unwrap_or_default()),
            tile_size: node.counts(["tilewidth", "tileheight"])?,
            margin: node.count("margin")?,
            spacing: node.count("spacing")?,
            count: node.id("tilecount")?.unwrap_or(0) as usize,
            columns: node.count("columns")?,
            keeps_columns: false,
            offset: offset.transpose()?.unwrap_or_default(),
            anchor: anchor(node.get("objectalignment").unwrap_or_default()),
            fits_grid: node.get("tilerendersize") == Some("grid"),
            keeps_aspect: node.get("fillmode") == Some("preserve-aspect-fit"),
            image: self.image(node, &file)?,
            tiles,
        };
        ensure!(
            tileset.image.is_none() || !tileset.tile_size.contains(&0),
            node.error(format!("its tiles have no size; {SAVE_AGAIN}"))
        );
        self.tilesets.push(tileset);
        Ok(self.tilesets.len() as u32 - 1)
    }

    /// Merges `node` into `tile`, because old JSON files describe one tile in two places.
    fn tile(&mut self, node: &Node, tile: &mut Tile, file: &File) -> Result<()> {
        if let Some(class) = class(node) {
            tile.class = class;
        }
        tile.properties.extend(properties(node, file));
        if let Some(image) = self.image(node, file)? {
            (tile.corner, tile.size) =
                (node.counts(["x", "y"])?, node.counts(["width", "height"])?);
            tile.image = Some(image);
        }
        for group in node.each("objectgroup") {
            tile.collision.extend(self.objects(group, file)?);
        }
        for frame in node.each("animation").flat_map(|it| it.each("frame")) {
            let (id, millis) = (frame.id("tileid")?, frame.id("duration")?);
            tile.animation
                .push((id.unwrap_or(0) as usize, millis.unwrap_or(0)));
        }
        Ok(())
    }

    pub fn image(&mut self, parent: &Node, file: &File) -> Result<Option<ImageFile>> {
        let Some(node) = parent.child("image") else {
            return Ok(None);
        };
        let (path, embedded) = match (node.get("source"), node.child("data")) {
            (Some(name), _) => (file.folder.join(name), None),
            (None, Some(data)) => {
                let image = data::bytes(&data.text)
                    .and_then(|bytes| Image::decode(&bytes, &mut self.store.pixel_budget));
                (
                    (*node.file).into(),
                    Some(Rc::new(
                        (self.store.migration).image(image.map_err(|error| node.error(error))?),
                    )),
                )
            }
            (None, None) => return Ok(None),
        };
        Ok(Some(ImageFile {
            path,
            embedded,
            size: node.counts(["width", "height"])?,
            transparent: node.color("trans")?.map(|[color @ .., _]| color),
        }))
    }
}

fn anchor(alignment: &str) -> Point {
    let along = |start: &str, end: &str| match alignment {
        _ if alignment.contains(start) => 0.0,
        _ if alignment.contains(end) => 1.0,
        _ => 0.5,
    };
    match alignment {
        "" | "unspecified" => [0.0, 1.0],
        _ => [along("left", "right"), along("top", "bottom")],
    }
}
