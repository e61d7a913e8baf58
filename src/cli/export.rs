//! `spritegate export`

use std::path::PathBuf;

use anyhow::Result;

use crate::fpga::{self, Board, Control, Design};
use crate::scene::Scene;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    target: Target,
    /// The folder for top.v and the pin file
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

/// What `export`, `build` and `flash` make a design from.
#[derive(clap::Args)]
pub struct Target {
    /// A scene file, or the name of a built-in scene
    scene: PathBuf,
    /// A board from `spritegate boards`, or a board file
    #[arg(long)]
    board: PathBuf,
    /// Let a host control the sprites, through the board's header
    #[arg(long)]
    bus: Option<Bus>,
    /// How many sprites the host has room for [default: as many as the scene has, at least 16]
    #[arg(long, value_name = "N", requires = "bus")]
    sprites: Option<usize>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Bus {
    Spi,
}

const LEAST_DEFAULT_SPRITES: usize = 16;

impl Target {
    pub fn load(&self) -> Result<(Scene, Board, Control)> {
        let board = Board::load(&self.board)?;
        let scene = super::load_scene(&self.scene)?;
        let sprites = (self.sprites).unwrap_or(scene.sprites.len().max(LEAST_DEFAULT_SPRITES));
        let control = match self.bus {
            Some(Bus::Spi) => Control::Spi { sprites },
            None => Control::Buttons,
        };
        Ok((scene, board, control))
    }
}

pub fn run(args: Args) -> Result<()> {
    let (scene, board, control) = args.target.load()?;
    let design = Design::new(&scene, &board, control)?;
    if !design.is_in(&args.out) {
        fpga::discard_results(&args.out)?;
    }
    design.export(&args.out)?;
    println!(
        "Wrote top.v and {} in {}",
        board.part.pin_file(),
        args.out.display()
    );
    if let Some((start, _)) = design.assets {
        println!(
            "Wrote {}, which the board's flash must hold from {start:#x}",
            fpga::ASSETS
        );
    }
    Ok(())
}
