//! `spritegate export` writes a scene's Verilog and pin constraints for a board.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::room::Room;
use fpga::{Board, Control, Design, outputs};
use platform::files::{Folder, Outputs};
use scene::Scene;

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
    /// Put the sound in the HDMI signal. Without this, the signal is plain DVI
    #[arg(long)]
    hdmi: bool,
    #[command(flatten)]
    room: Room,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Bus {
    Spi,
}

/// This is a [`Target`] whose files have been read.
pub struct Loaded {
    scene: Scene,
    pub board: Board,
    control: Control,
}

impl Target {
    pub fn load(&self) -> Result<Loaded> {
        let mut board = Board::load(&self.board)?;
        if self.hdmi {
            board.use_hdmi()?;
        }
        let scene = super::load_scene(&self.scene)?;
        let control = match self.bus {
            Some(Bus::Spi) => Control::Spi(self.room.for_host_of(&scene)),
            None => Control::Buttons,
        };
        Ok(Loaded {
            scene,
            board,
            control,
        })
    }
}

impl Loaded {
    /// Returns the design, and the folder `out` made ready to take its files.
    pub fn design(&self, out: &Path) -> Result<(Design, Folder)> {
        let design = Design::new(&self.scene, &self.board, self.control)?;
        super::warn(&design.warnings);
        let inputs = self.scene.sources.iter().chain(&self.board.sources);
        Ok((design, Outputs::sparing(inputs).folder(out)))
    }
}

pub fn run(args: Args) -> Result<()> {
    write(&args).map_err(|error| outputs::with_note_of_older(&args.out, error))
}

fn write(args: &Args) -> Result<()> {
    let (design, out) = args.target.load()?.design(&args.out)?;
    let sources = design.sources();
    // If the sources are unchanged, leave the folder alone, because it may hold a bitstream built from them.
    let removed = match sources.iter().all(|(name, bytes)| out.holds(name, bytes)) {
        true => Vec::new(),
        false => outputs::replace(&out, &sources)?,
    };
    println!(
        "Wrote top.v and {} in {}",
        design.board.part.pin_file(),
        args.out.display()
    );
    for name in removed {
        println!("Removed {name}, which was of another design");
    }
    if design.header.is_some() {
        println!("Wrote {}, for the host's program", outputs::HEADER);
    }
    if let Some((start, _)) = design.assets {
        tell_of_assets(start);
    }
    Ok(())
}

pub fn tell_of_assets(start: usize) {
    println!(
        "Wrote {}, which the board's flash must hold from {start:#x}",
        outputs::ASSETS
    );
}
