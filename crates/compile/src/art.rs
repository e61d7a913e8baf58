//! Builds the palette, and packs sprite images and tiles into words of four pixels.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::color;
use super::small_map::{Tiles, covering};
use cartridge::{Cell, Color, Contents, MapConfig, Packed, Quad, words_per_frame, words_per_row};
use scene::{FEW_COLORS, Host, Look, Map, Picture, Rgb, Scene, Sheet};

const MAX_IMAGE_WORDS: usize = 1 << 16;

// A host gets room for at least sixteen 16×16 images and eight 16×16 tiles, which a UP5K can hold.
const HOST_IMAGE_WORDS: usize = 1024;
const HOST_TILE_WORDS: usize = 512;
const HOST_TILE_SIZE: usize = 16;

/// A palette lists colours in order of first use. The scene's checks limit them to 255.
#[derive(Default)]
pub struct Palette(pub Vec<Rgb>);

impl Palette {
    /// Returns the pixel's colour index, and adds its colour if that is new. Index 0 is transparent.
    fn entry(&mut self, pixel: Option<Rgb>) -> u8 {
        let Some(rgb) = pixel else { return 0 };
        if !self.0.contains(&rgb) {
            self.0.push(rgb);
        }
        self.0.iter().take_while(|&&known| known != rgb).count() as u8 + 1
    }

    pub fn pack(&mut self, picture: &Picture) -> Vec<Quad> {
        let mut words = Vec::new();
        for row in picture.pixels.chunks(picture.width) {
            for word in 0..words_per_row(picture.width) {
                let pixel = |lane| self.entry(row.get(4 * word + lane).copied().flatten());
                words.push(Quad::from_pixels(std::array::from_fn(pixel)));
            }
        }
        words
    }
}

pub struct Art {
    background: Rgb,
    /// If there is a host, it may rewrite all the art, so the memories are writable and have spare room.
    host: Option<Host>,
    pub sprite_colors: Palette,
    pub tile_colors: Palette,
    pub images: Vec<Quad>,
    pub addresses: Vec<(Arc<Sheet>, usize)>,
    /// Only these frames of each sheet are stored.
    shown_frames: HashMap<*const Sheet, BTreeSet<usize>>,
}

impl Art {
    pub fn new(scene: &Scene) -> Self {
        Self {
            background: scene.level().background,
            host: scene.host,
            sprite_colors: Palette::default(),
            tile_colors: Palette::default(),
            images: Vec::new(),
            addresses: Vec::new(),
            shown_frames: shown_frames(scene),
        }
    }

    pub fn sprite_entry(&mut self, color: Rgb) -> u8 {
        self.sprite_colors.entry(Some(color))
    }

    /// Returns the address of a frame that can be shown, and stores its sheet if that is new.
    pub fn add_frame(&mut self, sheet: &Arc<Sheet>, frame: usize) -> Result<usize> {
        let Picture { width, height, .. } = sheet.frames[0];
        let before = self.shown_frames[&Arc::as_ptr(sheet)]
            .range(..frame)
            .count();
        Ok(self.add_sheet(sheet)? + before * words_per_frame(width, height))
    }

    fn add_sheet(&mut self, sheet: &Arc<Sheet>) -> Result<usize> {
        if let Some((_, address)) = self
            .addresses
            .iter()
            .find(|(known, _)| Arc::ptr_eq(known, sheet))
        {
            return Ok(*address);
        }
        let address = self.images.len();
        for &frame in &self.shown_frames[&Arc::as_ptr(sheet)] {
            self.images
                .extend(self.sprite_colors.pack(&sheet.frames[frame]));
        }
        ensure!(
            self.images.len() <= MAX_IMAGE_WORDS,
            "with {}, the sprite images take {} pixels of memory, and the engine can address {}: \
             use fewer or smaller frames",
            sheet.name,
            4 * self.images.len(),
            4 * MAX_IMAGE_WORDS
        );
        self.addresses.push((sheet.clone(), address));
        Ok(address)
    }

    /// Packs the small map and its tiles. A host that writes the map always gets one, which covers at least
    /// the view.
    pub fn add_map(&mut self, scene: &Scene) -> Option<MapConfig> {
        let host = self.host.filter(|host| host.writes_map);
        let empty = Map::empty(HOST_TILE_SIZE, [0, 0]);
        let map = scene.map().or(host.and(Some(&empty)))?;
        let numbered = Tiles::of(scene);
        let [columns, rows] = covering(map, host.map_or([0, 0], |_| scene.extent.view));
        let cell_at = |index: usize| numbered.cell(map.cell(index % columns, index / columns));
        let repainted = scene.possible_cells().filter(|_| scene.script.paints());
        let repainted = repainted.fold(0, |bits, each| bits | numbered.cell(each).pack());

        let is_plain = |tile: &&Picture| tile.pixels.iter().all(|&pixel| pixel == tile.pixels[0]);
        let plain = host.is_none() && numbered.pictures.iter().all(is_plain);
        let tile_words = if plain { 1 } else { map.tile_size.pow(2) / 4 };
        // Tile 0 is the empty one.
        let mut tiles = vec![Quad::default(); tile_words];
        for tile in &numbered.pictures {
            tiles.extend(self.tile_colors.pack(tile).into_iter().take(tile_words));
        }
        let host_bits = host.map(|_| Cell {
            ledge: scene.possible_cells().any(|cell| cell.ledge),
            kind: cartridge::index_bits(scene.tile_kinds.len() + 1),
            ..Cell::default()
        });
        let tile_room = host.map(|host| host.tile_words.max(HOST_TILE_WORDS));
        Some(MapConfig {
            host_bits: host_bits.unwrap_or_default(),
            tile_size: map.tile_size,
            columns,
            cells: contents((0..columns * rows).map(cell_at).collect(), host.map(|_| 0)),
            repainted: Cell::unpack(repainted),
            plain,
            tiles: contents(tiles, tile_room),
        })
    }

    /// Returns the number of bits in a colour index of a sprite or a small map.
    pub fn color_depth(&self) -> usize {
        let colors = [
            self.sprite_colors.0.len(),
            self.tile_colors.0.len(),
            self.host.unwrap_or_default().colors,
            FEW_COLORS,
        ];
        colors.into_iter().fold(0, usize::max).ilog2() as usize + 1
    }

    /// Returns the palette's entries. The sprites' colours come first. With a small map, the background and the
    /// map's colours follow.
    pub fn palette(&self, has_map: bool, layers: &[(usize, Rgb)]) -> Vec<Rgb> {
        let of_map = [self.background]
            .into_iter()
            .chain(self.tile_colors.0.iter().copied());
        let of_map = (1 << self.color_depth()..).zip(of_map).filter(|_| has_map);
        let others: Vec<_> = of_map.chain(layers.iter().copied()).collect();
        let length = (others.iter().map(|(entry, _)| entry + 1)).fold(0, usize::max);
        // Unused entries take the background's colour, which leaves the least logic.
        let mut entries = vec![self.background; length.next_power_of_two()];
        for (entry, rgb) in (1..)
            .zip(self.sprite_colors.0.iter().copied())
            .chain(others)
        {
            entries[entry] = rgb;
        }
        entries
    }

    pub fn palette_memory(&self, entries: &[Rgb]) -> Contents<Color> {
        contents(
            entries.iter().copied().map(color).collect(),
            self.host.map(|_| 0),
        )
    }

    pub fn images(&self) -> Contents<Quad> {
        let room = self.host.map(|host| host.image_words.max(HOST_IMAGE_WORDS));
        contents(self.images.clone(), room)
    }
}

/// Finds the frames of each sheet that some sprite can show. A host can show any.
fn shown_frames(scene: &Scene) -> HashMap<*const Sheet, BTreeSet<usize>> {
    let mut shown = HashMap::<_, BTreeSet<_>>::new();
    let made = (0..scene.kinds.len()).filter(|&kind| scene.host.is_some() || scene.is_made(kind));
    for sprite in (scene.sprites.iter()).chain(made.map(|kind| &scene.kinds[kind].pattern)) {
        let Look::Image { sheet, .. } = &sprite.look else {
            continue;
        };
        let frames = shown.entry(Arc::as_ptr(sheet)).or_default();
        frames.extend(
            scene
                .playable(sprite)
                .flat_map(|it| it.first..it.first + it.frames),
        );
        if scene.host.is_some() || sprite.behaviour.has_frames {
            frames.extend(0..sheet.frames.len());
        }
    }
    shown
}

/// Makes a memory's contents. If `room` is given, the memory is writable and has at least that many words.
fn contents<T: Clone + Default>(mut words: Vec<T>, room: Option<usize>) -> Contents<T> {
    if let Some(room) = room {
        words.resize(words.len().max(room).next_power_of_two(), T::default());
    }
    Contents {
        words,
        writable: room.is_some(),
    }
}
