//! Builds a scene's circuit for one board.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use rust_hdl::prelude::Block;

use super::flash_chip::Delivery;
use super::outputs::{ASSETS, Files, HEADER};
use super::{Board, Placement};
use crate::export::{Bus, ENGINE_NAME, c_header};
use hw::board::{Core, PadReader, Top};
use netlist::verilog::Printer;
use netlist::{Netlist, Scope};
use scene::{Host, Scene};

/// This says what controls the sprites: the board's buttons, or a host on SPI.
#[derive(Clone, Copy, Debug)]
pub enum Control {
    Buttons,
    Spi(Host),
}

/// A design is self-contained Verilog, with top module `top`, that is known to suit the board's pins and RAM.
pub struct Design {
    pub board: Board,
    pub verilog: String,
    /// These are the start address and the bytes that the flash must hold beyond the bitstream.
    pub assets: Option<(usize, Vec<u8>)>,
    /// The design reads or writes the flash as it runs.
    pub uses_flash: bool,
    /// This is the C header for a host's program.
    pub header: Option<String>,
    /// This says how the memories are placed on the board.
    pub placement: String,
    pub warnings: Vec<String>,
}

impl Design {
    pub fn new(scene: &Scene, board: &Board, control: Control) -> Result<Self> {
        let (core, placement, hosted) = core(scene, board, control)?;
        let mut design = Self::print(Scope::of(&Top::new(&board.wiring, core)), board)?;
        design.placement = placement.to_string();
        let config = placement.config;
        if let Some(scene) = hosted {
            design.header = Some(c_header(ENGINE_NAME, Bus::Spi, &scene, &config)?);
            design.warnings = scene.warnings;
        }
        if config.is_frugal {
            design.warnings.push(format!(
                "to fit {}, the engine has no SPI bursts and no IGNORE. With fewer sprites or images, it would.",
                board.name
            ));
        }
        design.uses_flash = config.uses_flash();
        if design.uses_flash {
            design.board.connect_flash();
        }
        if let Err(reason) = &board.flash.pins
            && scene.script.kept_values() > 0
        {
            design.warnings.push(format!(
                "on {}, kept variables outlive `restart` but not the power, since {reason}.",
                board.name
            ));
        }
        design.assets = config.flash_contents();
        Ok(design)
    }

    /// Wraps the board's PLL, reset and pins round another block that has the ports of the core's engine.
    pub fn around(engine: &dyn Block, board: &Board) -> Result<Self> {
        let config = compile::configure(&Scene::parse("", Path::new("."))?)?;
        let shell = Top::new(&board.wiring, Core::new(&config, None));
        let mut top = Scope::of(&shell);
        (top.replace(&["core", "engine"], engine)).context("the board's shell has no engine")?;
        Self::print(top, board)
    }

    fn print(top: Scope, board: &Board) -> Result<Self> {
        let spec = board.part.family.spec();
        let mut netlist = Netlist::new(top, hw::BLOCKS)?;
        netlist.distribute_memories(spec.lut_ram_words);
        let verilog = format!(
            "// Written by spritegate {} for {} {}. Its pins are in {}.\n\
             // Ports and logic that this scene does not use are left out, though comments may name them.\n\n{}",
            env!("CARGO_PKG_VERSION"),
            spec.article,
            board.part.name,
            board.part.pin_file(),
            Printer::new(&netlist, &[]).text("top")?
        );
        let board = board.clone();
        Ok(Self {
            board,
            verilog,
            assets: None,
            uses_flash: false,
            header: None,
            placement: String::new(),
            warnings: Vec::new(),
        })
    }

    /// Returns the Verilog, the pin file, and any assets and header.
    pub fn sources(&self) -> Files {
        let mut sources = vec![
            ("top.v", self.verilog.clone().into_bytes()),
            (
                self.board.part.pin_file(),
                self.board.constraints.clone().into_bytes(),
            ),
        ];
        sources.extend(self.assets.iter().map(|(_, bytes)| (ASSETS, bytes.clone())));
        sources.extend(self.header.iter().map(|text| (HEADER, text.clone().into())));
        sources
    }

    /// Returns the address of the assets, if they must be written apart from the bitstream.
    pub fn separate_assets(&self) -> Option<usize> {
        let (start, _) = self.assets.as_ref()?;
        (self.board.flash.delivery != Delivery::WithBitstream).then_some(*start)
    }

    /// Returns the bitstream's file. If the board takes one file, any assets follow at their address.
    pub fn with_assets(&self, mut bitstream: Vec<u8>) -> Result<Vec<u8>> {
        if let Some((start, bytes)) = &self.assets
            && self.separate_assets().is_none()
        {
            let offset = start - self.board.flash.bitstream_at;
            ensure!(
                bitstream.len() <= offset,
                "the bitstream runs into the assets at {start:#x}"
            );
            // Erased flash holds 0xff.
            bitstream.resize(offset, 0xff);
            bitstream.extend(bytes);
        }
        Ok(bitstream)
    }
}

/// Builds the core and its placement. With a host, it also returns the scene as adapted for that host.
fn core<'a>(
    scene: &Scene,
    board: &'a Board,
    control: Control,
) -> Result<(Core, Placement<'a>, Option<Scene>)> {
    match control {
        Control::Buttons => {
            ensure!(
                board.wiring.has_buttons() || board.wiring.has_pads() || !scene.has_player(),
                "the scene has a player, but {} has no pins for `button_up`, `button_down`, \
     `button_left` and `button_right`, nor for a pad: add them",
                board.name
            );
            let has_pads = board.wiring.has_pads() && !scene.controls().is_empty();
            let placement = Placement::find(scene, board)?;
            Ok((
                Core::new(&placement.config, has_pads.then(PadReader::new)),
                placement,
                None,
            ))
        }
        Control::Spi(host) => {
            ensure!(
                board.wiring.has_spi(),
                "{} has no pins for `spi_sck`, `spi_cs_n`, `spi_mosi`, `spi_miso` and `irq`: \
                 add them",
                board.name
            );
            let (scene, placement) = Placement::for_host(scene, host, board)?;
            let has_pads = board.wiring.has_pads() && placement.config.key_aliases.is_some();
            Ok((
                Core::new(&placement.config, has_pads.then(PadReader::new)),
                placement,
                Some(scene),
            ))
        }
    }
}
