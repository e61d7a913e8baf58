//! Counts the block RAMs that a design needs, before any tool runs.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::fmt;

use anyhow::Result;
use rust_hdl::prelude::Block;

use super::Board;
use super::family::{FAMILIES, Family};
use cartridge::Cartridge;
use hw::wrappers::{Engine, SpiEngine};
use scene::{Look, Picture, Scene};

/// An error names this many of the largest images.
const NAMED: usize = 4;

struct Memory {
    /// This says what the memory holds, in a user's words.
    name: &'static str,
    words: usize,
    width: usize,
    /// A word has this many parts, which are written apart.
    lanes: usize,
    is_rom: bool,
}

impl Memory {
    /// Returns the fewest block RAMs that can hold the memory. Synthesis may choose to use more.
    fn blocks(&self, family: &dyn Family) -> usize {
        let spec = family.spec();
        if self.words <= spec.lut_ram_words {
            return 0;
        }
        let blocks = |&(words, width): &(usize, usize)| {
            // Bits that are written apart cannot share a byte of the block, and a narrow shape has only one.
            let byte = match self.is_rom {
                true => 1,
                false => spec.block_ram_byte.min(width),
            };
            let bits = self.lanes * self.width.div_ceil(self.lanes).next_multiple_of(byte);
            (self.words.div_ceil(words) * bits).div_ceil(width)
        };
        (spec.block_ram_shapes.iter().map(blocks).min()).unwrap_or_default()
    }
}

/// This lists the memories of a circuit that go into block RAM. Its `Display` prints them.
pub struct MemoryBudget {
    memories: Vec<Memory>,
    /// The circuit's other memories take this many SPRAM banks.
    pub banks: usize,
}

impl MemoryBudget {
    /// Counts the memories of the engine for `config`. If it has a host, the engine on SPI is counted.
    pub fn of_config(config: &Cartridge) -> Result<Self> {
        match config.has_host {
            true => Self::of(&SpiEngine::from_config(config)),
            false => Self::of(&Engine::from_config(config)),
        }
    }

    pub fn of(engine: &dyn Block) -> Result<Self> {
        let netlist = hw::lower(engine)?;
        let all = netlist.memories_in_use();
        let banks = all.iter().map(|(_, memory)| memory.banks()).sum();
        let memories = all.into_iter().filter(|(_, memory)| memory.is_block_ram());
        let memories = memories.map(|(_, memory)| Memory {
            name: memory.label.unwrap_or("other memories"),
            words: memory.depth,
            width: memory.columns().len(),
            lanes: memory.lanes / memory.tied_lanes,
            is_rom: !memory.writable,
        });
        Ok(Self {
            memories: memories.collect(),
            banks,
        })
    }

    pub fn blocks(&self, family: &dyn Family) -> usize {
        self.memories
            .iter()
            .map(|memory| memory.blocks(family))
            .sum()
    }

    pub fn fits(&self, board: &Board) -> bool {
        self.blocks(board.part.family) <= board.part.block_rams
    }

    /// Returns each use of memory, with its block RAMs and its bits. The largest comes first.
    fn by_contents(&self, family: &dyn Family) -> Vec<(&'static str, usize, usize)> {
        let mut uses: BTreeMap<_, (usize, usize)> = BTreeMap::new();
        for memory in &self.memories {
            let (blocks, bits) = uses.entry(memory.name).or_default();
            *blocks += memory.blocks(family);
            *bits += memory.words * memory.width;
        }
        let mut uses: Vec<_> = uses
            .into_iter()
            .map(|(name, (blocks, bits))| (name, blocks, bits))
            .collect();
        uses.sort_by_key(|&(_, blocks, bits)| Reverse((blocks, bits)));
        uses
    }

    /// Returns the error message for a board with too few block RAMs. The message names every use.
    pub fn shortage(&self, board: &Board, scene: &Scene) -> String {
        let family = board.part.family;
        let memories = (self.by_contents(family).into_iter())
            .map(|(name, blocks, _)| format!("\n  {blocks} for {name}"));
        format!(
            "the scene needs {} block RAMs, and {} has {}: use fewer or smaller images, tiles or \
             sprites, or a larger board{}{}",
            self.blocks(family),
            board.name,
            board.part.block_rams,
            memories.collect::<String>(),
            largest_images(scene)
        )
    }

    /// Writes one line for each use of memory. Each starts with a newline.
    pub fn write_uses(&self, f: &mut fmt::Formatter, family: &dyn Family) -> fmt::Result {
        for (name, blocks, bits) in self.by_contents(family) {
            write!(f, "\n          {bits:>6} bits in {blocks:>2}: {name}")?;
        }
        Ok(())
    }
}

pub fn largest_images(scene: &Scene) -> String {
    // Sprites may each take a different part of one file.
    let mut files: BTreeMap<&str, HashSet<&Picture>> = BTreeMap::new();
    let mut counted = HashSet::new();
    for sprite in scene.forms() {
        if let Look::Image { sheet, .. } = &sprite.look
            && counted.insert(std::sync::Arc::as_ptr(sheet))
        {
            files.entry(&sheet.name).or_default().extend(&sheet.frames);
        }
    }
    let pixels = |frames: &HashSet<&Picture>| frames.iter().map(|f| f.pixels.len()).sum::<usize>();
    let mut files: Vec<_> = files
        .iter()
        .map(|(name, frames)| (name, pixels(frames)))
        .collect();
    files.sort_by_key(|&(_, pixels)| Reverse(pixels));
    let images = (files.iter().take(NAMED))
        .map(|(name, pixels)| format!("\n  image {name} has {pixels} pixels in use"));
    let tiles = scene.tile_size().map(|size| {
        let clips = scene
            .clips_in_use()
            .into_iter()
            .map(|clip| &scene.clips[clip]);
        let count: usize = (clips
            .filter(|it| it.size() == [size; 2])
            .map(|it| it.frames.len()))
        .sum();
        format!("\n  the map has {count} different tiles of {size}×{size}")
    });
    images.chain(tiles).collect()
}

impl fmt::Display for MemoryBudget {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let bits: usize = self.memories.iter().map(|m| m.words * m.width).sum();
        let [first, others @ ..] = FAMILIES;
        let (blocks, name) = (self.blocks(first), first.spec().with_article());
        write!(f, "memory:   {bits} bits, in {blocks} block RAMs on {name}")?;
        for family in others {
            let (blocks, name) = (self.blocks(family), family.spec().with_article());
            write!(f, " or {blocks} on {name}")?;
        }
        self.write_uses(f, first)
    }
}
