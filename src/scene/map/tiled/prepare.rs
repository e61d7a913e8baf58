//! Makes a Tiled file safe and readable for the `tiled` crate.
//!
//! The crate believes every size that a file states, reads a tile from no tileset as empty, cannot
//! read the XML layer format, and panics on a finite layer with too few tiles. It does check the
//! chunks of an infinite map, so each layer is handed to it as one chunk.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::tags::{Tag, tags};
use crate::scene::MAX_CELLS;
use crate::scene::text::Lines;

pub const SAVE_AGAIN: &str = "open it in Tiled and save it again";
const MAX_LAYERS: usize = 64;
const MAX_TILESET_TILES: u64 = 1 << 16;
/// Catches the tile numbers that come before the first real tileset.
const NO_TILESET: &str = r#"<tileset firstgid="1" name="(missing)" tilewidth="1" tileheight="1" tilecount="0" columns="0"/>"#;

pub struct Prepared {
    pub xml: String,
    /// The line of each object, by its id.
    pub object_lines: HashMap<u32, usize>,
}

pub fn prepare(xml: &str, path: &Path) -> Result<Prepared> {
    ensure!(
        !xml.trim_start().starts_with('{'),
        "{} is in Tiled's JSON format, which is not supported; save it as XML (.tmx, .tsx or .tx)",
        path.display()
    );
    let lines = Lines::of(xml);
    let mut pass = Pass {
        xml,
        ..Pass::default()
    };
    let mut object_lines = HashMap::new();
    let mut tags = tags(xml);
    while let Some(tag) = tags.next() {
        let line = lines.number_at(tag.span.start);
        // The collision shapes of tiles are objects too, but come before those of the map.
        if let ("object", Some(id)) = (tag.name, tag.number("id")) {
            object_lines.insert(id as u32, line);
        }
        pass.visit(&tag, &mut tags)
            .with_context(|| format!("{}:{line}", path.display()))?;
    }
    pass.replace(xml.len()..xml.len(), "");
    Ok(Prepared {
        xml: pass.output,
        object_lines,
    })
}

#[derive(Default)]
struct Pass<'a> {
    xml: &'a str,
    output: String,
    /// How much of `xml` the output stands for.
    done: usize,
    /// Columns and rows, once the `<map>` has been seen.
    size: Option<[u64; 2]>,
    layers: usize,
}

impl<'a> Pass<'a> {
    fn replace(&mut self, span: Range<usize>, new: &str) {
        self.output += &self.xml[self.done..span.start];
        self.output += new;
        self.done = span.end;
    }

    fn visit(&mut self, tag: &Tag, later: &mut impl Iterator<Item = Tag<'a>>) -> Result<()> {
        match tag.name {
            "map" => return self.map(tag),
            "data" if self.size.is_some() => return self.data(tag, later),
            "layer" | "group" => {
                self.layers += 1;
                ensure!(
                    self.layers <= MAX_LAYERS,
                    "a map has at most {MAX_LAYERS} layers; merge some"
                );
                ensure!(
                    tag.name == "group" || dimensions(tag) == self.size,
                    "this layer is not the size of the map; {SAVE_AGAIN}"
                );
            }
            "tileset" if tag.attribute("source").is_none() => {
                let (Some(count), Some(_)) = (tag.number("tilecount"), tag.number("columns"))
                else {
                    bail!("this tileset does not give `tilecount` and `columns`; {SAVE_AGAIN}");
                };
                ensure!(
                    count <= MAX_TILESET_TILES,
                    "this tileset has {count} tiles, and the limit is {MAX_TILESET_TILES}; split it"
                );
            }
            // This is how Tiled writes a colour that is not set, which the crate cannot read.
            "property"
                if tag.is_empty
                    && tag.attribute("type") == Some("color")
                    && tag.attribute("value") == Some("") =>
            {
                self.replace(tag.span.clone(), "");
            }
            "image" => ensure!(
                tag.attribute("source").is_some(),
                "embedded images are not supported; save the image as a PNG file"
            ),
            "object" => ensure!(
                self.size.is_some() || tag.attribute("template").is_none(),
                "templates that use templates are not supported; detach the inner one"
            ),
            _ => {}
        }
        Ok(())
    }

    fn map(&mut self, tag: &Tag) -> Result<()> {
        ensure!(
            tag.attribute("infinite")
                .is_none_or(|infinite| infinite == "0"),
            "infinite maps are not supported; untick Infinite in the map's properties"
        );
        let size @ [columns, rows] = dimensions(tag)
            .with_context(|| format!("the map has no valid `width` and `height`; {SAVE_AGAIN}"))?;
        ensure!(
            columns.saturating_mul(rows) <= MAX_CELLS as u64,
            "the map is {columns}×{rows} tiles, and the limit is {MAX_CELLS} cells; resize it"
        );
        self.size = Some(size);
        let kept = [
            "version",
            "orientation",
            "width",
            "height",
            "tilewidth",
            "tileheight",
            "backgroundcolor",
        ];
        let kept = kept.map(|name| {
            tag.attribute(name)
                .map_or(String::new(), |value| format!(" {name}={value:?}"))
        });
        let close = if tag.is_empty { "</map>" } else { "" };
        self.replace(
            tag.span.clone(),
            &format!("<map infinite=\"1\"{}>{NO_TILESET}{close}", kept.concat()),
        );
        Ok(())
    }

    fn data(&mut self, tag: &Tag, later: &mut impl Iterator<Item = Tag<'a>>) -> Result<()> {
        let mut ids = Vec::new();
        let close = loop {
            match later.next().filter(|_| !tag.is_empty) {
                Some(tile) if tile.name == "tile" => ids.push(tile.attribute("gid").unwrap_or("0")),
                Some(close) if close.name == "/tile" => {}
                Some(close) if close.name == "/data" => break close,
                _ => bail!("this layer's data is cut short; {SAVE_AGAIN}"),
            }
        };
        let (encoding, content) = match tag.attribute("encoding") {
            None => ("csv", ids.join(",")),
            Some(encoding) => (
                encoding,
                plain_text(&self.xml[tag.span.end..close.span.start]),
            ),
        };
        let compression = tag
            .attribute("compression")
            .filter(|method| !method.is_empty());
        let [columns, rows] = self.size.unwrap_or_default();
        check_length(encoding, compression, &content, (columns * rows) as usize)?;
        let compression =
            compression.map_or(String::new(), |method| format!(" compression={method:?}"));
        let chunk =
            format!(r#"<chunk x="0" y="0" width="{columns}" height="{rows}">{content}</chunk>"#);
        let data = format!("<data encoding={encoding:?}{compression}>{chunk}</data>");
        self.replace(tag.span.start..close.span.end, &data);
        Ok(())
    }
}

fn dimensions(tag: &Tag) -> Option<[u64; 2]> {
    Some([tag.number("width")?, tag.number("height")?])
}

/// Layer data without the white space and markup that XML tools may add.
fn plain_text(xml: &str) -> String {
    let xml = xml.replace("<![CDATA[", "").replace("]]>", "");
    let mut pieces = xml.split("<!--");
    let first = pieces.next().into_iter();
    let after_comments = pieces.filter_map(|piece| Some(piece.split_once("-->")?.1));
    first
        .chain(after_comments)
        .flat_map(str::split_whitespace)
        .collect()
}

fn check_length(
    encoding: &str,
    compression: Option<&str>,
    content: &str,
    cells: usize,
) -> Result<()> {
    let base64_tiles = content.trim_end_matches('=').len() * 3 / 4 / size_of::<u32>();
    let tiles = match (encoding, compression) {
        ("csv", None) => content.split(',').count(),
        ("base64", None) => base64_tiles,
        ("base64", Some("gzip" | "zlib" | "zstd")) if base64_tiles <= cells + 64 => return Ok(()),
        ("base64", Some("gzip" | "zlib" | "zstd")) => {
            bail!("this layer has more tiles than cells; {SAVE_AGAIN}")
        }
        (_, Some(method)) => bail!(
            "{encoding} layers with {method} compression are not supported; save the map as CSV"
        ),
        (_, None) => bail!("{encoding} layers are not supported; save the map as CSV"),
    };
    ensure!(
        tiles == cells,
        "this layer has {tiles} tiles for {cells} cells; {SAVE_AGAIN}"
    );
    Ok(())
}
