//! Lays out the memories that are loaded from flash. Each region gets its own banks, and segments of the flash image fill them.

use anyhow::{Result, ensure};
use crc::{CRC_16_IBM_3740, Crc};

use super::layers::line_time;
use super::lines::fullest_line;
use super::nibbles::Nibbles;
use cartridge::{
    Access, BANK_WORDS, BANKS, BankAllocation, Cartridge, FlashImage, LineLimits, ONE, Packed,
    Precision, Program, RegionSize, SAVE_SECTORS, SECTOR_BYTES, Segment, bits_of,
};
use scene::Scene;

const LAST_SAVE_END: usize = 7 << 20;

/// These are the facts of a board that a plan depends on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    /// The assets start at this address of the flash.
    pub assets_at: usize,
    /// Without SPRAM, the banks are made of block RAM.
    pub has_spram: bool,
}

impl Target {
    pub const ICEBREAKER: Self = Self {
        assets_at: 0x2_0000,
        has_spram: true,
    };
}

impl Default for Target {
    fn default() -> Self {
        Self::ICEBREAKER
    }
}

/// A plan says where a scene's memories go. By default, all are in block RAM.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Plan {
    /// If set, even a small map uses the layer renderer and the collision map, which take more logic but less
    /// memory.
    pub compact: bool,
    // Each of these flags puts one memory in banks of its own, which are loaded from flash.
    pub images: bool,
    pub layers: bool,
    pub collision_map: bool,
    pub program: bool,
    /// The floor's tiles take one region, and its cells another.
    pub floor_tiles: bool,
    pub floor_cells: bool,
    /// Loading a level would overwrite the positions, so no plan has this flag with any of those above.
    pub positions: bool,
    /// If set, SPRAM holds the data that a step writes before reading: the sprites' earlier positions and the
    /// grid's lists.
    pub contacts: bool,
    /// If set, kept variables are saved in the flash.
    pub saves: bool,
    /// If set, samples are played from the flash.
    pub streams: bool,
    pub target: Target,
}

impl Plan {
    /// Returns the plans in the order in which they are tried. Plans with fewer regions come first, because
    /// they take less logic.
    pub fn all() -> Vec<Self> {
        let plan = |bits: usize| {
            let [
                program,
                images,
                compact,
                layers,
                collision_map,
                floor_tiles,
                floor_cells,
            ] = [0, 1, 2, 3, 4, 5, 6].map(|bit| (bits >> bit) & 1 == 1);
            (compact || !(layers || collision_map)).then_some(Self {
                compact,
                images,
                layers,
                collision_map,
                program,
                floor_tiles,
                floor_cells,
                ..Self::default()
            })
        };
        let mut plans: Vec<_> = (0..128)
            .filter_map(plan)
            .filter(|it| it.regions() <= BANKS)
            .collect();
        plans.sort_by_key(|plan| plan.regions());
        // `contacts` takes three banks or all four, so it suits scenes that have little besides sprites.
        plans.extend([false, true].map(|compact| Self {
            compact,
            contacts: true,
            ..Self::default()
        }));
        plans.push(Self {
            positions: true,
            contacts: true,
            ..Self::default()
        });
        // A game with many sprites can give the fourth bank to their positions.
        plans.push(Self {
            compact: true,
            images: true,
            layers: true,
            program: true,
            positions: true,
            ..Self::default()
        });
        plans
    }

    /// Returns the plans for an engine on a bus, whose sprites take more memory. Plans that need no flash
    /// come first.
    pub fn for_host() -> Vec<Self> {
        let mut plans = Self::all();
        plans.retain(|plan| !plan.positions);
        plans.push(Self {
            images: true,
            contacts: true,
            ..Self::default()
        });
        plans.sort_by_key(|plan| plan.regions());
        plans
    }

    /// Returns whether the plan is of use without SPRAM. Only a memory that holds one level at a time then saves
    /// anything by being loaded.
    pub fn suits_block_ram(self) -> bool {
        !self.contacts
            && self.regions() == usize::from(self.layers) + usize::from(self.collision_map)
    }

    /// Returns how many memories are filled from flash.
    pub fn regions(self) -> usize {
        [
            self.images,
            self.layers,
            self.collision_map,
            self.program,
            self.floor_tiles,
            self.floor_cells,
            self.positions,
        ]
        .into_iter()
        .map(usize::from)
        .sum()
    }
}

struct Region<'a> {
    name: &'static str,
    allocation: &'a mut Option<BankAllocation>,
    /// There is one entry for each level, or a single entry that all levels share.
    contents: Vec<Vec<u16>>,
    /// This size includes any words that are not filled from flash.
    words: usize,
    access: Access,
    /// The block that reads the region has time to run at half speed.
    may_halve: bool,
}

impl<'a> Region<'a> {
    fn new(
        name: &'static str,
        allocation: &'a mut Option<BankAllocation>,
        contents: Vec<Vec<u16>>,
    ) -> Self {
        Self {
            name,
            allocation,
            words: contents.iter().map(Vec::len).fold(0, usize::max),
            contents,
            access: Access::Narrow,
            may_halve: false,
        }
    }

    /// Marks the region as holding pixels. Four pixels of eight bits are wider than a bank, so they need wide
    /// access.
    fn of_pixels(mut self, depth: usize, may_halve: bool) -> Self {
        if depth > 4 {
            (self.access, self.may_halve) = (Access::Wide, may_halve);
        }
        self
    }

    fn banks(&self) -> usize {
        let abreast = 1 + usize::from(self.access == Access::Wide);
        self.words.div_ceil(abreast * BANK_WORDS) * abreast
    }

    /// Returns the words that fill one of the region's banks for one level. Every bank gets at least one
    /// word.
    fn filling(&self, bank: usize, level: usize) -> Vec<u16> {
        let mut words = self.contents[level.min(self.contents.len() - 1)].clone();
        words.resize(self.contents.iter().map(Vec::len).fold(0, usize::max), 0);
        let abreast = 1 + usize::from(self.access == Access::Wide);
        let first = bank / abreast * abreast * BANK_WORDS + bank % abreast;
        let mut own: Vec<_> = words
            .into_iter()
            .skip(first)
            .step_by(abreast)
            .take(BANK_WORDS)
            .collect();
        own.resize(own.len().max(1), 0);
        own
    }
}

/// Gives `config` its bank allocations and its flash image. The total may be more banks than a chip has.
pub fn allocate_banks(scene: &Scene, plan: Plan, config: &mut Cartridge) {
    let is_edited = plan.collision_map && scene.script.paints();
    let mut regions = regions(scene, plan, config);
    for number in 0..regions.len() {
        let is_short = regions.iter().map(Region::banks).sum::<usize>() > BANKS;
        if is_short && regions[number].may_halve {
            regions[number].access = Access::Halved;
        }
    }
    let Some(segments) = regions.iter().map(|it| it.contents.len()).max() else {
        return;
    };

    let mut flash_image = FlashImage {
        reloads: segments > 1 || is_edited,
        ..FlashImage::default()
    };
    let mut loads = vec![Vec::new(); segments];
    for region in regions {
        for bank in 0..region.banks() {
            flash_image.bank_words.push(region.filling(bank, 0).len());
            for (level, load) in loads.iter_mut().enumerate() {
                load.extend(
                    region
                        .filling(bank, level)
                        .into_iter()
                        .flat_map(u16::to_be_bytes),
                );
            }
        }
        let (banks, access) = (region.banks(), region.access);
        *region.allocation = Some(BankAllocation {
            first_bank: flash_image.bank_words.len() - banks,
            banks,
            access,
            block_ram_words: (!plan.target.has_spram).then_some(region.words),
        });
        flash_image.region_sizes.push(RegionSize {
            name: region.name,
            bytes: 2 * region.words,
            banks,
        });
    }
    let segment = |(level, bytes): (usize, Vec<u8>)| Segment {
        address: plan.target.assets_at + level * bytes.len(),
        checksum: Crc::<u16>::new(&CRC_16_IBM_3740).checksum(&bytes),
        bytes,
    };
    flash_image.segments = loads.into_iter().enumerate().map(segment).collect();
    config.assets.load_failure = Some(b"BAD FLASH DATA".map(scene::font::glyph).to_vec());
    config.flash_image = Some(flash_image);
}

/// Returns the first address of the flash that is free, so far.
pub fn end_of_assets(config: &Cartridge, target: Target) -> usize {
    (config.flash_contents()).map_or(target.assets_at, |(start, bytes)| start + bytes.len())
}

/// Puts the log of kept variables at the end of the first mebibyte that the assets leave room in. Writing another
/// bitstream then leaves it alone.
pub fn allocate_save_area(config: &mut Cartridge, target: Target) -> Result<()> {
    let size = SAVE_SECTORS * SECTOR_BYTES;
    let end = (end_of_assets(config, target) + size).next_multiple_of(1 << 20);
    if let Some(Program {
        save_word: Some(word),
        data,
        ..
    }) = &mut config.program
    {
        // The rules hold the log's address as one of their values.
        ensure!(
            end <= LAST_SAVE_END,
            "kept variables must lie in the first {} MiB of the flash, and the assets leave no room there: \
             shorten the samples, or lower the board's `assets_at`",
            LAST_SAVE_END >> 20
        );
        data[*word] = bits_of((end - size) * ONE);
    }
    Ok(())
}

fn regions<'a>(scene: &Scene, plan: Plan, config: &'a mut Cartridge) -> Vec<Region<'a>> {
    let (mut regions, depth) = (Vec::new(), config.assets.image_depth());
    let assets = &mut config.assets;
    if let Some(layers) = assets.layers.as_mut().filter(|_| plan.layers) {
        let ((ticks, clocks), words) = (
            line_time(scene, layers.cell_size),
            layers.nibbles().div_ceil(4),
        );
        let region = Region::new(
            "tiles and layers",
            &mut layers.allocation,
            layers.contents.clone(),
        );
        regions.push(Region { words, ..region }.of_pixels(layers.depth, 2 * ticks <= clocks));
    }
    if plan.images && !assets.images.words.is_empty() {
        let mut memory = Nibbles::default();
        (assets.images.words.iter()).for_each(|&quad| memory.push_quad(quad, depth));
        let halved = LineLimits::at_half_speed(config.mode);
        let may_halve = scene.host.is_none()
            && !config.pool.turns()
            && halved.fit(&fullest_line(scene, halved));
        let region = Region::new(
            "sprite images",
            &mut assets.image_allocation,
            vec![memory.words],
        );
        regions.push(region.of_pixels(depth, may_halve));
    }
    if let Some(collision_map) = assets.collision_map.as_mut().filter(|_| plan.collision_map) {
        let nibbles = collision_map.nibbles();
        let filling = |words: &Vec<u16>| {
            let mut memory = Nibbles::default();
            words
                .iter()
                .for_each(|&word| memory.push(word.into(), nibbles));
            memory.words
        };
        let contents = collision_map.levels.iter().map(filling).collect();
        regions.push(Region::new(
            "the map's walls and kinds",
            &mut collision_map.allocation,
            contents,
        ));
    }
    if let Some(floor) = &mut assets.effects.floor {
        let memories = [
            (plan.floor_tiles, "the floor's tiles", &mut floor.tiles),
            (plan.floor_cells, "the floor's cells", &mut floor.cells),
        ];
        for (_, name, memory) in memories.into_iter().filter(|it| it.0) {
            regions.push(Region::new(
                name,
                &mut memory.allocation,
                vec![memory.words.clone()],
            ));
        }
    }
    if let Some(program) = config.program.as_mut().filter(|_| plan.program) {
        let words = cartridge::low_halves(&program.instructions);
        regions.push(Region::new("rules", &mut program.allocation, vec![words]));
    }
    // Loading another level's layers would put the first level's positions back.
    if plan.positions && (scene.levels.len() == 1 || !plan.layers) {
        let positions = config.pool.positions(true);
        // A position must fit one word, beside its four bits of fraction.
        if positions.len() <= BANK_WORDS
            && config.bounds.size <= 1 << 12
            && config.pool.precision == Precision::Sixteenths
        {
            let words = positions
                .iter()
                .map(|it| (it.pack() >> Precision::Sixteenths.unused_bits()) as u16)
                .collect();
            let allocation = &mut config.pool.position_allocation;
            regions.push(Region::new("sprites' positions", allocation, vec![words]));
        }
    }
    regions
}
