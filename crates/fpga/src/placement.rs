//! Chooses where a scene's memories go on one board. A scene that fits in block RAM stays there.

use std::fmt;

use anyhow::{Result, bail, ensure};

use super::flash_chip::Delivery;
use super::outputs::ASSETS;
use super::{Board, MemoryBudget};
use cartridge::{BANK_WORDS, BANKS, Cartridge, Program, RegionSize};
use compile::{LayerCache, Plan, Target};
use scene::{Host, Scene, Sound};

/// A placement is a plan and its cartridge for one board. Its `Display` says where each memory went.
pub struct Placement<'a> {
    board: &'a Board,
    pub plan: Plan,
    pub config: Cartridge,
    memory: MemoryBudget,
}

impl<'a> Placement<'a> {
    /// Returns the first plan that fits the board. If none fits, the error says what to cut.
    pub fn find(scene: &Scene, board: &'a Board) -> Result<Self> {
        Self::find_with(scene, board, &mut LayerCache::default())
    }

    /// Places an engine with a host on SPI, and makes it frugal if only that fits. It also returns the scene
    /// as adapted for the host.
    pub fn for_host(scene: &Scene, host: Host, board: &'a Board) -> Result<(Scene, Self)> {
        let attempt = |is_frugal| {
            let scene = compile::hosted(scene, Host { is_frugal, ..host })?;
            Self::find(&scene, board).map(|placement| (scene, placement))
        };
        attempt(false).or_else(|_| attempt(true))
    }

    /// Works like [`Self::find`], but takes a cache, which saves time when several boards are tried on one
    /// scene.
    pub fn find_with(
        scene: &Scene,
        board: &'a Board,
        layer_cache: &mut LayerCache,
    ) -> Result<Self> {
        let has_flash = board.flash.pins.is_ok();
        let target = Target {
            assets_at: board.flash.assets.start,
            has_spram: board.part.has_spram,
        };
        let is_open = |plan: &Plan| {
            (has_flash || plan.regions() == 0)
                && (board.part.has_spram || plan.suits_block_ram())
                && (scene.floor().is_some() || !(plan.floor_tiles || plan.floor_cells))
                && (!plan.compact || scene.map().is_some() || plan.layers)
        };
        let plans = scene.host.map_or_else(Plan::all, |_| Plan::for_host());
        let mut nearest: Option<Self> = None;
        let mut layers_must_go = false;
        let saves = has_flash && scene.script.kept_values() > 0;
        // Samples stay on the chip if there is room, since a save interrupts those in the flash.
        let sample_bits = 4 * scene.sounds.iter().map(Sound::codes).sum::<usize>();
        let may_stream = has_flash && sample_bits > 0;
        let must_stream = may_stream
            && sample_bits > board.part.block_rams * board.part.family.spec().block_bits();
        let variants = |plan| {
            (must_stream.into()..=u8::from(may_stream)).map(move |streams| Plan {
                saves,
                streams: streams == 1,
                target,
                ..plan
            })
        };
        for plan in plans.into_iter().filter(is_open).flat_map(variants) {
            if layers_must_go && !plan.layers {
                continue;
            }
            let config = compile::configure_with(scene, plan, layer_cache)?;
            let layer_bits = config
                .assets
                .layers
                .as_ref()
                .map_or(0, |it| 4 * it.nibbles());
            layers_must_go |= !plan.layers
                && layer_bits > board.part.block_rams * board.part.family.spec().block_bits();
            if config
                .flash_image
                .as_ref()
                .map_or(0, |it| it.region_sizes.len())
                < plan.regions()
            {
                continue;
            }
            let memory = MemoryBudget::of_config(&config)?;
            let placement = Self {
                board,
                plan,
                config,
                memory,
            };
            if placement.excess() == 0 {
                return placement.within_flash();
            }
            let is_hopeless = plan.layers && layer_bits > 16 * BANK_WORDS * BANKS;
            nearest = (nearest.into_iter().chain([placement])).min_by_key(Self::excess);
            if is_hopeless {
                break;
            }
        }
        bail!(nearest.map(|it| it.refusal(scene)).unwrap_or_default())
    }

    /// Fails if the flash is too small. No later plan can help, since each moves more there.
    fn within_flash(self) -> Result<Self> {
        let Board { name, flash, .. } = self.board;
        let saves = self.config.program.as_ref().and_then(Program::save_area);
        let end = match &saves {
            Some(area) if area.end > flash.size => {
                flash.assets.end.min(flash.size.saturating_sub(area.len()))
            }
            _ => flash.assets.end,
        };
        let room = end.saturating_sub(flash.assets.start);
        let bytes = self.config.flash_contents().map_or(0, |it| it.1.len());
        ensure!(
            bytes <= room,
            "the scene needs {bytes} bytes of flash for its assets, and {name} has room for {room}: use shorter \
             samples, or fewer or smaller levels"
        );
        ensure!(
            saves.is_none_or(|area| area.end <= flash.size),
            "kept variables go at the end of a whole MiB, and the flash of {name} ends before that: remove \
             `keep`, or use a board with a larger flash"
        );
        Ok(self)
    }

    fn banks(&self) -> usize {
        // The circuit can address only as many banks as the chip has, so the flash image may need more.
        let loaded = self.config.flash_image.iter().map(|it| it.bank_words.len());
        loaded.fold(self.memory.banks, usize::max)
    }

    fn bank_kind(&self) -> &'static str {
        match self.board.part.has_spram {
            true => "SPRAM",
            false => "RAM that is loaded from flash",
        }
    }

    fn blocks(&self) -> usize {
        self.memory.blocks(self.board.part.family)
    }

    /// Returns how far the plan overflows the board, in block RAMs. An SPRAM bank counts as 64.
    fn excess(&self) -> usize {
        self.blocks().saturating_sub(self.board.part.block_rams)
            + 64 * self.banks().saturating_sub(BANKS)
    }

    /// Returns one line for each use of the SPRAM. Each starts with a newline.
    fn region_sizes(&self) -> String {
        let line = |it: &RegionSize| {
            format!(
                "\n          {:>6} bytes in {}: {}",
                it.bytes, it.banks, it.name
            )
        };
        let regions = (self.config.flash_image.iter()).flat_map(|it| &it.region_sizes);
        let mut lines: String = regions.map(line).collect();
        if self.plan.contacts && self.banks() > 0 {
            lines +=
                "\n          the search for collisions, and where sprites were before their move";
        }
        lines
    }

    fn refusal(&self, scene: &Scene) -> String {
        let region_sizes = self.region_sizes();
        if self.banks() > BANKS {
            return format!(
                "the scene needs {} banks of {}, and {} has {BANKS} of {} KiB: use fewer colours, fewer or \
                 smaller images and tiles, or several smaller levels{region_sizes}{}",
                self.banks(),
                self.bank_kind(),
                self.board.name,
                BANK_WORDS / 512,
                super::memory::largest_images(scene)
            );
        }
        let mut refusal = self.memory.shortage(self.board, scene);
        match &self.board.flash.pins {
            Err(reason) => {
                refusal +=
                    &format!("\nThe flash cannot hold levels or samples for it, since {reason}.")
            }
            Ok(_) if self.banks() > 0 => {
                refusal += &format!(
                    "\nThat is with these in {}:{region_sizes}",
                    self.bank_kind()
                )
            }
            Ok(_) => {}
        }
        refusal
    }
}

impl fmt::Display for Placement<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Board {
            name, part, flash, ..
        } = self.board;
        write!(
            f,
            "board:    {} of the {} block RAMs of {name}; `build` counts the logic cells",
            self.blocks(),
            part.block_rams
        )?;
        if (Plan {
            saves: false,
            target: Target::default(),
            ..self.plan
        }) != Plan::default()
        {
            self.memory.write_uses(f, part.family)?;
        }
        if self.banks() > 0 && part.has_spram {
            write!(
                f,
                "\nSPRAM:    {} of its {BANKS} banks{}",
                self.banks(),
                self.region_sizes()
            )?;
        } else if self.banks() > 0 {
            write!(
                f,
                "\nlevels:   one at a time, in {} of {BANKS} banks{}",
                self.banks(),
                self.region_sizes()
            )?;
        }
        let file = match flash.delivery {
            Delivery::WithBitstream => part.bitstream(),
            _ => ASSETS,
        };
        if let Some(area) = self.config.program.as_ref().and_then(Program::save_area) {
            write!(
                f,
                "\nsaves:    kept variables, in the flash from {:#x} to {:#x}",
                area.start,
                area.end - 1
            )?;
        }
        if let Some(stream) = self.config.stream() {
            write!(
                f,
                "\nsamples:  {} bytes of {file} from {:#x}, read as they play",
                stream.bytes.len(),
                stream.address
            )?;
        }
        let Some(flash_image) = &self.config.flash_image else {
            return Ok(());
        };
        let (start, bytes) = flash_image.image();
        let when = if flash_image.reloads {
            "as each level begins"
        } else {
            "at power-on"
        };
        write!(
            f,
            "\nflash:    {} bytes of {file} from {start:#x}, read {when}",
            bytes.len()
        )
    }
}
