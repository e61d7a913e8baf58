//! This module decodes the pixels of an Aseprite cel, which is an image or a tilemap.

use std::collections::hash_map::{Entry, HashMap};

use anyhow::{Context, Result, bail, ensure};
use aseprite_loader::binary::chunk::Chunk;
use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::chunks::tileset::{TilesetChunk, TilesetFlags};
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::header::Header;
use aseprite_loader::binary::palette::create_palette;
use aseprite_loader::binary::raw_frame::RawFrame;
use aseprite_loader::loader::decompress;

use super::DAMAGED;
use super::layers::Layer;
use crate::image::{PixelBudget, Pixels};
use crate::text::excerpt;

pub struct Cels<'a> {
    /// The cels are kept by their frame and their layer.
    all: HashMap<(usize, u16), &'a CelChunk<'a>>,
    tilesets: HashMap<u32, &'a TilesetChunk<'a>>,
    /// Each tileset is decoded when it is first drawn, into one column of tiles.
    columns: HashMap<u32, Vec<[u8; 4]>>,
    format: PixelFormat,
    canvas: [usize; 2],
}

struct PixelFormat {
    bytes: usize,
    palette: Vec<[u8; 4]>,
}

impl<'a> Cels<'a> {
    pub fn new(header: &Header, frames: &'a [RawFrame<'a>]) -> Result<Self> {
        let mut palette = Vec::new();
        if header.color_depth == ColorDepth::Indexed {
            let colors = create_palette(header, frames).context(DAMAGED)?.colors;
            palette.extend(colors.map(|it| [it.red, it.green, it.blue, it.alpha]));
        }
        let (mut all, mut tilesets) = (HashMap::new(), HashMap::new());
        for (number, frame) in frames.iter().enumerate() {
            for chunk in &frame.chunks {
                match chunk {
                    Chunk::Cel(cel) => _ = all.insert((number, cel.layer_index), cel),
                    Chunk::Tileset(tileset) => _ = tilesets.insert(tileset.id, tileset),
                    _ => {}
                }
            }
        }
        let bytes = header.color_depth.pixel_size().context(DAMAGED)?;
        Ok(Self {
            all,
            tilesets,
            columns: HashMap::new(),
            format: PixelFormat { bytes, palette },
            canvas: [header.width.into(), header.height.into()],
        })
    }

    /// Returns a cel's pixels, and where their corner is on the canvas.
    pub fn draw(
        &mut self,
        cel: &'a CelChunk<'a>,
        layer: &Layer,
        pixel_budget: &mut PixelBudget,
    ) -> Result<([isize; 2], Pixels)> {
        let corner = [cel.x, cel.y].map(isize::from);
        let content = match cel.content {
            CelContent::LinkedCel { frame_position } => {
                let linked = self.all.get(&(frame_position.into(), cel.layer_index));
                &linked.context(DAMAGED)?.content
            }
            _ => &cel.content,
        };
        let CelContent::Image(image) = content else {
            let tilemap = Tilemap::of(content, pixel_budget)?;
            return self.draw_tiles(&tilemap, corner, layer, pixel_budget);
        };
        let size = pixel_budget.take([image.width.into(), image.height.into()])?;
        let length = size[0] * size[1] * self.format.bytes;
        let rgba = match image.compressed {
            true => self.format.colors(&inflate(image.data, length)?),
            false => (self.format).colors(image.data.get(..length).context(DAMAGED)?),
        };
        Ok((corner, Pixels { size, rgba }))
    }

    /// Draws only the part of a tilemap that lies on the canvas.
    fn draw_tiles(
        &mut self,
        tilemap: &Tilemap,
        corner: [isize; 2],
        layer: &Layer,
        pixel_budget: &mut PixelBudget,
    ) -> Result<([isize; 2], Pixels)> {
        let tileset = layer.tileset.and_then(|id| self.tilesets.get(&id));
        let tileset = *tileset.context(DAMAGED)?;
        let tile = [tileset.width, tileset.height].map(usize::from);
        let column = match self.columns.entry(tileset.id) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(self.format.column(tileset, pixel_budget)?),
        };
        let [first, size] = {
            let on_canvas =
                |axis: usize, at: isize| at.clamp(0, self.canvas[axis] as isize) as usize;
            let end = |axis: usize| corner[axis] + (tilemap.shape[axis] * tile[axis]) as isize;
            let first = [0, 1].map(|axis| on_canvas(axis, corner[axis]));
            [
                first,
                [0, 1].map(|axis| on_canvas(axis, end(axis)) - first[axis]),
            ]
        };
        pixel_budget.take_pixels(size[0] * size[1])?;
        let first_is_empty = tileset.flags.contains(TilesetFlags::TILE_0_EMPTY);
        let pixels = Pixels::from_fn(size, |x, y| {
            let at =
                [0, 1].map(|axis| ((first[axis] + [x, y][axis]) as isize - corner[axis]) as usize);
            let word = tilemap.words[at[1] / tile[1] * tilemap.shape[0] + at[0] / tile[0]];
            let mut inside = [0, 1].map(|axis| match word & tilemap.mirror_masks[axis] {
                0 => at[axis] % tile[axis],
                _ => tile[axis] - 1 - at[axis] % tile[axis],
            });
            if word & tilemap.diagonal_mask != 0 {
                inside.reverse();
            }
            let number = (word & tilemap.number_mask) as usize;
            let is_drawn =
                inside[0] < tile[0] && inside[1] < tile[1] && !(number == 0 && first_is_empty);
            let pixel = column.get((number * tile[1] + inside[1]) * tile[0] + inside[0]);
            *pixel.filter(|_| is_drawn).unwrap_or(&Pixels::CLEAR)
        });
        Ok((first.map(|at| at as isize), pixels))
    }
}

impl PixelFormat {
    fn colors(&self, bytes: &[u8]) -> Vec<[u8; 4]> {
        let color = |pixel: &[u8]| match *pixel {
            [red, green, blue, alpha] => [red, green, blue, alpha],
            [grey, alpha] => [grey, grey, grey, alpha],
            _ => self.palette[usize::from(pixel[0])],
        };
        bytes.chunks(self.bytes).map(color).collect()
    }

    fn column(
        &self,
        tileset: &TilesetChunk,
        pixel_budget: &mut PixelBudget,
    ) -> Result<Vec<[u8; 4]>> {
        if tileset.number_of_tiles == 0 {
            return Ok(Vec::new());
        }
        let Some(tiles) = &tileset.tiles else {
            bail!(
                "the tileset {:?} is kept in another file; in Aseprite, convert its layers to plain ones",
                excerpt(tileset.name)
            );
        };
        let area = usize::from(tileset.width) * usize::from(tileset.height);
        let count = area.saturating_mul(tileset.number_of_tiles as usize);
        pixel_budget.take_pixels(count)?;
        Ok(self.colors(&inflate(tiles.data, count * self.bytes)?))
    }
}

struct Tilemap {
    shape: [usize; 2],
    /// Each cell's word holds the number of its tile, and its flips.
    words: Vec<u32>,
    number_mask: u32,
    mirror_masks: [u32; 2],
    diagonal_mask: u32,
}

impl Tilemap {
    fn of(content: &CelContent, pixel_budget: &mut PixelBudget) -> Result<Self> {
        let &CelContent::CompressedTilemap {
            width,
            height,
            bits_per_tile,
            bitmask_tile_id,
            bitmask_x_flip,
            bitmask_y_flip,
            bitmask_diagonal_flip,
            data,
        } = content
        else {
            bail!(DAMAGED);
        };
        ensure!([8, 16, 32].contains(&bits_per_tile), DAMAGED);
        let (shape, bytes) = (
            [width, height].map(usize::from),
            usize::from(bits_per_tile / 8),
        );
        pixel_budget.take_pixels(shape[0] * shape[1])?;
        let word =
            |bytes: &[u8]| (bytes.iter()).rfold(0, |word, &byte| word << 8 | u32::from(byte));
        let words = inflate(data, shape[0] * shape[1] * bytes)?;
        Ok(Self {
            shape,
            words: words.chunks(bytes).map(word).collect(),
            number_mask: bitmask_tile_id,
            // The file has the mask for X first, and the crate reads the two in the other order.
            mirror_masks: [bitmask_y_flip, bitmask_x_flip],
            diagonal_mask: bitmask_diagonal_flip,
        })
    }
}

fn inflate(data: &[u8], length: usize) -> Result<Vec<u8>> {
    let mut bytes = vec![0; length];
    decompress(data, &mut bytes).ok().context(DAMAGED)?;
    Ok(bytes)
}
