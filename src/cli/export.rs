//! `spritegate export`

use std::path::PathBuf;

use anyhow::Result;

use super::room::Room;
use crate::fpga::{Board, Control, Design, outputs};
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
    #[command(flatten)]
    room: Room,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Bus {
    Spi,
}

impl Target {
    pub fn load(&self) -> Result<(Scene, Board, Control)> {
        let board = Board::load(&self.board)?;
        let scene = super::load_scene(&self.scene)?;
        let control = match self.bus {
            Some(Bus::Spi) => Control::Spi(self.room.for_host_of(&scene)),
            None => Control::Buttons,
        };
        Ok((scene, board, control))
    }
}

pub fn run(args: Args) -> Result<()> {
    let design = (args.target.load())
        .and_then(|(scene, board, control)| Design::new(&scene, &board, control))
        .map_err(|error| outputs::with_note_of_older(&args.out, error))?;
    super::warn(&design.warnings);
    let (sources, mut removed) = (design.sources(), None);
    if !outputs::are_in(&args.out, &sources) {
        removed = outputs::bitstream_in(&args.out);
        outputs::replace(&args.out, &sources)?;
    }
    println!(
        "Wrote top.v and {} in {}",
        design.board.part.pin_file(),
        args.out.display()
    );
    if let Some(bitstream) = removed {
        println!("Removed {bitstream}, which was of another design");
    }
    if design.header.is_some() {
        println!("Wrote {}, for the host's program", outputs::HEADER);
    }
    if let Some((start, _)) = design.assets {
        println!(
            "Wrote {}, which the board's flash must hold from {start:#x}",
            outputs::ASSETS
        );
    }
    Ok(())
}
