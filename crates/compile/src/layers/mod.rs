//! Lays out maps and layers for the layer renderer and the collision map.
//!
//! ```text
//! layers ─► planes ─► sheets of cells ─► regions of the palette ─► VRAM images
//! ```

mod collision_map;
mod flatten;
mod floor;
mod regions;
mod sheet;
mod tile_anims;
mod vram_image;

use std::collections::{BTreeSet, HashMap};

use anyhow::{Context, Result, ensure};

use super::blending::{blender_of, blenders};
use super::planes::{self, planes};
use cartridge::{
    BANK_WORDS, BLOCK_RAM_WORDS, CollisionMapConfig, LayerConfig, LevelLayers, NIBBLE_BITS,
    OVER_FLOOR, OVERLAY_BITS, PALETTE_BITS, Plane, VideoMode, bits_of, timing,
};
pub use collision_map::{shape, window};
use flatten::{BLANK, Flattener};
pub use floor::{FloorArea, FloorData};
use regions::Regions;
use scene::{Rgb, Scene};
use sheet::Sheet;
use tile_anims::TileAnims;
use vram_image::{Format, Look, Row, VramImage};

/// This cell size is used when a scene has layers but no map.
const DEFAULT_CELL_SIZE: usize = 16;

#[derive(Clone)]
pub struct LayerData {
    pub layers: LayerConfig,
    pub collision_map: Option<CollisionMapConfig>,
    /// These are the palette entries that the layers use, as index and colour.
    pub colors: Vec<(usize, Rgb)>,
}

impl LayerData {
    /// Returns about how many block RAMs the data takes, or how many banks of SPRAM if it is loaded `by_level`.
    fn blocks(&self, by_level: bool) -> usize {
        let block_nibbles = 4 * if by_level {
            BANK_WORDS
        } else {
            BLOCK_RAM_WORDS
        };
        let map_nibbles = self.collision_map.as_ref().map_or(0, |map| {
            let levels = if by_level { 1 } else { map.levels.len() };
            map.nibbles() * map.columns * map.rows * levels
        });
        self.layers.nibbles().div_ceil(block_nibbles) + map_nibbles.div_ceil(block_nibbles)
    }
}

/// This holds one plane of one level while it is being laid out.
struct PlaneBuilder {
    level: usize,
    plane: Plane,
    hides_floor: bool,
    sheet: Sheet,
    /// This gives the tile and animation of each cell that the plane can show.
    looks: HashMap<usize, Look>,
    first_pointer: usize,
}

/// This cache keeps one scene's layer layouts, because making them is most of the work of trying a plan.
#[derive(Default)]
pub struct LayerCache {
    layers: [Option<LayerData>; 2],
    floor: Option<FloorData>,
}

impl LayerCache {
    /// Returns the floor's layout, if there is a floor.
    pub fn floor(&mut self, scene: &Scene, sprite_entries: usize) -> Result<Option<FloorData>> {
        if self.floor.is_none() {
            self.floor = floor::lay_out(scene, sprite_entries)?;
        }
        Ok(self.floor.clone())
    }

    /// Returns the layout. With `by_level`, each level has its own VRAM image, which is loaded when the level
    /// begins.
    pub fn get(
        &mut self,
        scene: &Scene,
        sprite_entries: usize,
        by_level: bool,
    ) -> Result<LayerData> {
        let known = &mut self.layers[usize::from(by_level)];
        let layer_data = known
            .take()
            .map_or_else(|| lay_out(scene, sprite_entries, by_level), Ok)?;
        Ok(known.insert(layer_data).clone())
    }
}

fn lay_out(scene: &Scene, sprite_entries: usize, by_level: bool) -> Result<LayerData> {
    let sides = cell_sizes(scene)?.into_iter();
    smallest(
        sides.map(|side| in_cells_of(side, scene, sprite_entries, by_level)),
        by_level,
    )
}

/// Returns the layout that takes the least memory. The layouts come in rising order of the logic that they take,
/// so a later one is used only if it saves a block RAM, or a bank of SPRAM.
fn smallest(layouts: impl Iterator<Item = Result<LayerData>>, by_level: bool) -> Result<LayerData> {
    let size = |it: &Result<LayerData>| it.as_ref().map_or(usize::MAX, |it| it.blocks(by_level));
    layouts.min_by_key(size).context("there is no layout")?
}

fn in_cells_of(
    side: usize,
    scene: &Scene,
    sprite_entries: usize,
    by_level: bool,
) -> Result<LayerData> {
    let mut flattener = Flattener::new(&scene.clips, side);
    let mut builders = builders(scene, &mut flattener)?;
    let colors = |builder: &PlaneBuilder| -> BTreeSet<_> {
        (builder
            .sheet
            .cells()
            .into_iter()
            .flat_map(|cell| flattener.cells[cell].colors()))
        .collect()
    };
    let backgrounds = scene.levels.iter().map(|level| level.background).collect();
    let regions = Regions::new(
        &builders.iter().map(colors).collect::<Vec<_>>(),
        backgrounds,
        sprite_entries
            ..1 << if blenders(scene).is_empty() {
                PALETTE_BITS
            } else {
                OVERLAY_BITS
            },
    );
    let choices = [false]
        .into_iter()
        .chain(side.is_power_of_two().then_some(true));
    let pack = |mirrors| {
        pack(
            scene,
            &flattener,
            &regions,
            &mut builders,
            by_level,
            mirrors,
        )
    };
    smallest(choices.map(pack), by_level)
}

/// Packs the planes into VRAM images. With `mirrors`, tiles that are mirror images of each other are stored once.
fn pack(
    scene: &Scene,
    flattener: &Flattener,
    regions: &Regions,
    builders: &mut [PlaneBuilder],
    by_level: bool,
    mirrors: bool,
) -> Result<LayerData> {
    let vram_image_of = |level: usize| if by_level { level } else { 0 };
    let mut vram_images: Vec<_> = (0..=vram_image_of(scene.levels.len() - 1))
        .map(|_| VramImage::default())
        .collect();
    let (mut tile_anims, window) = (TileAnims::default(), window(scene));
    for (builder, &region) in builders.iter_mut().zip(&regions.chosen) {
        builder.plane.palette_base =
            bits_of(regions.start(region) | (usize::from(builder.hides_floor) * OVER_FLOOR));
        let vram_image = &mut vram_images[vram_image_of(builder.level)];
        for cell in builder.sheet.cells().into_iter().chain([BLANK]) {
            let clip = &flattener.cells[cell];
            let frames = clip
                .frames
                .iter()
                .map(|it| regions.color_indices(region, it));
            let (tile, flip) = vram_image.add_frames(frames.collect(), mirrors);
            let look = Look {
                tile_anim: tile_anims.number(clip)?,
                flip,
                tile,
            };
            builder.looks.insert(cell, look);
        }
        builder.add_rows(vram_image, window[1]);
    }

    let format = format(
        &vram_images,
        regions.depth,
        tile_anims.0.len(),
        window,
        by_level,
        2 * usize::from(mirrors),
    )?;
    let contents: Vec<_> = vram_images
        .iter()
        .map(|vram_image| vram_image.pack(format))
        .collect();
    let level_layers = |number: usize| {
        let (vram_image, words) = (
            &vram_images[vram_image_of(number)],
            &contents[vram_image_of(number)],
        );
        let plane = |builder: &PlaneBuilder| Plane {
            rows: bits_of(words.len() - vram_image.pointers.len() + builder.first_pointer),
            ..builder.plane
        };
        LevelLayers {
            planes: builders
                .iter()
                .filter(|it| it.level == number)
                .map(plane)
                .collect(),
            background: bits_of(regions.background(scene.levels[number].background)),
        }
    };
    let layers = LayerConfig {
        cell_size: flattener.side,
        depth: format.depth,
        tile_bits: format.tile_bits + format.flip_bits,
        mirrors,
        cell_nibbles: format.cell_nibbles,
        row_alignment: format.alignment,
        most_rows: builders
            .iter()
            .map(|it| it.sheet.grid.shape[1])
            .fold(window[1], usize::max),
        window: format.window..format.window + format.stride * window[1],
        levels: (0..scene.levels.len()).map(level_layers).collect(),
        contents,
        tile_anims: tile_anims.0,
        scrolls: planes::scrolls(scene),
        allocation: None,
    };
    let edited = builders
        .iter()
        .filter(|it| it.plane.windowed)
        .map(|builder| {
            (builder.level, &builder.sheet, move |cell: usize| {
                format.map_entry(builder.looks[&cell])
            })
        });
    Ok(LayerData {
        collision_map: collision_map::configure(scene, edited, format.alignment)?,
        colors: regions.entries().collect(),
        layers,
    })
}

/// Returns the most ticks that the layer renderer takes for a scanline, and the clocks in a scanline.
pub fn line_time(scene: &Scene, cell_size: usize) -> (usize, usize) {
    let ticks = most_planes(scene) * timing::plane(scene.extent.view[0], cell_size);
    (
        ticks + timing::LAYERS_RESERVED,
        VideoMode::VGA.horizontal.total(),
    )
}

fn most_planes(scene: &Scene) -> usize {
    (scene.levels.iter().map(|level| planes(scene, level).len())).fold(1, usize::max)
}

/// Returns the cell sizes that are worth trying.
///
/// A map that rules change needs cells of its tiles' size. Any other may be cut up anew. That is done if only
/// larger cells can be fetched fast enough, or if its size is no power of two and layers repeat on another grid.
fn cell_sizes(scene: &Scene) -> Result<Vec<usize>> {
    let tile = scene.tile_size().unwrap_or(DEFAULT_CELL_SIZE);
    let is_in_time = |&size: &usize| {
        let (ticks, clocks) = line_time(scene, size);
        ticks <= clocks && most_planes(scene) <= cartridge::MOST_PLANES
    };
    let mut plain = [8, 16, 32].into_iter().filter(is_in_time);
    let mut sizes = Vec::new();
    if !scene.script.paints() {
        sizes.extend(plain.find(|&size| size >= tile || ![16, 32].contains(&tile)));
    }
    sizes.extend(Some(tile).filter(is_in_time));
    sizes.dedup();
    ensure!(
        !sizes.is_empty(),
        "a level's layers come to {} planes, since only neighbours that move together are merged, \
         and a line has no time for so many; put such layers side by side, on one side of the \
         sprites, or use scale = 2",
        most_planes(scene)
    );
    Ok(sizes)
}

fn builders(scene: &Scene, flattener: &mut Flattener) -> Result<Vec<PlaneBuilder>> {
    let mut builders = Vec::new();
    for (number, level) in scene.levels.iter().enumerate() {
        let planes = planes(scene, level);
        for (count, plane) in (1..).zip(&planes) {
            builders.push(PlaneBuilder {
                level: number,
                plane: Plane {
                    is_covered: count < planes.len(),
                    front: plane.is_front(),
                    by_camera: plane.by_camera,
                    windowed: plane.is_edited,
                    overlay: bits_of(blender_of(scene, &planes, count - 1).map_or(0, |it| it + 1)),
                    ..Plane::default()
                },
                hides_floor: scene.floor().is_some() && plane.is_over_floor(),
                sheet: Sheet::new(scene, level, plane, flattener)?,
                looks: HashMap::new(),
                first_pointer: 0,
            });
        }
    }
    Ok(builders)
}

impl PlaneBuilder {
    fn add_rows(&mut self, vram_image: &mut VramImage, window_rows: usize) {
        self.first_pointer = vram_image.pointers.len();
        if self.plane.windowed {
            return vram_image
                .pointers
                .extend((0..window_rows).map(Row::InWindow));
        }
        let grid = &self.sheet.grid;
        for row in grid.cells.chunks(grid.shape[0]) {
            vram_image.add_row(row.iter().map(|cell| self.looks[cell]).collect());
        }
    }
}

/// Chooses how the VRAM is packed. Rows get the smallest alignment at which a 16-bit pointer reaches them
/// all.
fn format(
    vram_images: &[VramImage],
    depth: usize,
    tile_anims: usize,
    window: [usize; 2],
    in_spram: bool,
    flip_bits: usize,
) -> Result<Format> {
    let bits = |count: usize| count.next_power_of_two().ilog2() as usize;
    let tiles = vram_images
        .iter()
        .map(|vram_image| vram_image.tiles.len())
        .fold(2, usize::max);
    let picture_bits = bits(tiles) + flip_bits + bits(tile_anims + 1);
    let mut format = Format {
        depth,
        tile_bits: bits(tiles),
        flip_bits,
        cell_nibbles: picture_bits.div_ceil(4).next_power_of_two(),
        alignment: 1,
        window: 0,
        stride: 0,
    };
    loop {
        let words = vram_images
            .iter()
            .map(|vram_image| vram_image.pack(format).len())
            .fold(0, usize::max);
        format.stride = window[0].next_multiple_of(format.alignment);
        let window_cells = format.stride * window[1];
        let boundary = format.alignment.max(if in_spram {
            1
        } else {
            window_cells.next_power_of_two()
        });
        format.window = (4 * words / format.cell_nibbles).next_multiple_of(boundary);
        let cells = format.window + window_cells;
        ensure!(
            picture_bits <= 16 && cells * format.cell_nibbles <= 1 << NIBBLE_BITS,
            "the maps and layers come to {tiles} different tiles and {} KiB, which is more than the \
             engine can address; let them repeat more, or make them smaller",
            words / 512
        );
        if cells <= format.alignment << 16 {
            return Ok(format);
        }
        format.alignment *= 2;
    }
}
