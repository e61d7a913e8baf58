//! Cuts the floor into square tiles, and packs those and the cells that show them.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};

use super::flatten::{BLANK, Flattener, Grid};
use super::regions::Regions;
use super::tile_anims::TileAnims;
use super::vram_image::VramImage;
use crate::nibbles::Nibbles;
use crate::planes::content;
use cartridge::{FloorConfig, FloorMemory, NIBBLE_BITS};
use scene::{FARTHEST_FLOOR_CENTRE, ONE, Rgb, Scene};

const TILE_SIZES: [usize; 3] = [8, 16, 32];

/// This is the rectangle of its layers that the floor holds, in pixels. Its sides are powers of two.
pub struct FloorArea {
    pub origin: [i32; 2],
    pub size: [usize; 2],
    pub repeats: [bool; 2],
}

impl FloorArea {
    pub fn of(scene: &Scene) -> Self {
        let layers = || scene.levels.iter().flat_map(|level| &level.floor);
        let periods = [0, 1].map(|axis| layers().filter_map(|it| it.period[axis]).max());
        // The tiles lie on the layer's own grid, wherever that starts.
        let corner = |axis: usize| {
            layers()
                .find_map(|it| Some(it.named.as_ref()?.start[axis] / ONE))
                .unwrap_or(0)
        };
        let ranges = [0, 1].map(|axis| {
            periods[axis].map_or_else(
                || content(scene, layers(), axis),
                |it| corner(axis)..corner(axis) + it as i32,
            )
        });
        let origin = [0, 1].map(|axis| {
            corner(axis) + ((ranges[axis].start - corner(axis)) & -(TILE_SIZES[2] as i32))
        });
        Self {
            origin,
            size: [0, 1].map(|axis| {
                ((ranges[axis].end - origin[axis]) as usize)
                    .next_power_of_two()
                    .max(TILE_SIZES[0])
            }),
            repeats: periods.map(|it| it.is_some()),
        }
    }
}

#[derive(Clone)]
pub struct FloorData {
    pub config: FloorConfig,
    /// These are the palette entries that the floor uses, as index and colour.
    pub colors: Vec<(usize, Rgb)>,
}

/// Lays out the floor, if the scene has one. Its colours come after the palette's first `entries`.
pub fn lay_out(scene: &Scene, entries: usize) -> Result<Option<FloorData>> {
    let Some(name) = scene.floor().and_then(|it| it.name()) else {
        return Ok(None);
    };
    let area = FloorArea::of(scene);
    let farthest = FARTHEST_FLOOR_CENTRE as usize;
    ensure!(
        (0..2).all(|axis| area.origin[axis].unsigned_abs() as usize + area.size[axis] <= farthest),
        "`{name}` turns, so it must lie within {farthest} pixels of the world's corner; make it smaller, or move it"
    );
    let sides = TILE_SIZES
        .into_iter()
        .filter(|side| area.size.iter().all(|it| it >= side));
    let words = |layout: &Result<FloorData>| {
        layout.as_ref().map_or(usize::MAX, |it| {
            it.config.cells.words.len() + it.config.tiles.words.len()
        })
    };
    let best = sides
        .map(|side| in_tiles_of(side, scene, &area, entries))
        .min_by_key(words)
        .transpose();
    best.with_context(|| format!("`{name}` cannot be turned, zoomed or tilted"))
}

fn in_tiles_of(side: usize, scene: &Scene, area: &FloorArea, entries: usize) -> Result<FloorData> {
    let (mut flattener, shape) = (
        Flattener::new(&scene.clips, side),
        area.size.map(|it| it / side),
    );
    let mut cells = Vec::new();
    for level in &scene.levels {
        flattener.spend(shape[0] * shape[1] * 2)?;
        let mut grid = Grid::blank(area.origin, shape);
        for layer in &level.floor {
            (layer.patches.iter()).try_for_each(|&patch| flattener.add(&mut grid, layer, patch))?;
        }
        cells.extend(grid.cells);
    }

    let used: BTreeSet<_> = cells.iter().copied().chain([BLANK]).collect();
    let colors = used
        .iter()
        .flat_map(|&cell| flattener.cells[cell].colors())
        .collect();
    let region = Regions::of_nibbles(colors, entries);
    let (mut image, mut tile_anims) = (VramImage::default(), TileAnims::default());
    let mut looks = vec![(0, 0); flattener.cells.len()];
    for cell in used {
        let clip = &flattener.cells[cell];
        let frames = clip.frames.iter().map(|it| region.color_indices(0, it));
        looks[cell] = (
            image.add_frames(frames.collect(), false).0,
            tile_anims.number(clip)?,
        );
    }

    let bits = |count: usize| count.next_power_of_two().ilog2() as usize;
    let tile_bits = bits(image.tiles.len()).max(1);
    let cell_values = cells
        .iter()
        .map(|&cell| (looks[cell].1 << tile_bits) | looks[cell].0);
    let pixels = image.tiles.iter().flatten().map(|&it| it.into());
    let config = FloorConfig {
        tile_size: side,
        shape,
        repeats: area.repeats,
        levels: scene.levels.len(),
        cells: memory(cell_values, tile_bits + bits(tile_anims.0.len() + 1))?,
        tile_bits,
        tiles: memory(pixels, region.depth)?,
        tile_anims: tile_anims.0,
        palette_base: region.start(0),
    };
    Ok(FloorData {
        config,
        colors: region.entries().collect(),
    })
}

fn memory(values: impl Iterator<Item = usize>, bits: usize) -> Result<FloorMemory> {
    let (mut memory, nibbles) = (Nibbles::default(), bits.div_ceil(4).next_power_of_two());
    values.for_each(|value| memory.push(value, nibbles));
    ensure!(
        nibbles <= 4 && 4 * memory.words.len() <= 1 << NIBBLE_BITS,
        "it comes to {} KiB, which is more than the engine can address; let it repeat more, or make it smaller",
        memory.words.len() / 512
    );
    Ok(FloorMemory {
        nibbles,
        words: memory.words,
        allocation: None,
    })
}
