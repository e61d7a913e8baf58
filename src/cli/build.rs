//! `spritegate build`

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::export::Target;
use crate::fpga::{self, Board, Control, Design, outputs};
use crate::scene::Scene;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    target: Target,
    /// The folder for the sources, the bitstream and report.json
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    placer: Placer,
}

/// What `build` and `flash` tell nextpnr.
#[derive(clap::Args)]
pub struct Placer {
    /// The placer's seed. Another one can meet a timing that this one just misses
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(i32::MAX)))]
    seed: u32,
}

impl Placer {
    /// Builds into `out`, prints the report, and returns the bitstream's path.
    pub fn build(
        &self,
        scene: &Scene,
        board: &Board,
        control: Control,
        out: &Path,
    ) -> Result<PathBuf> {
        let design = Design::new(scene, board, control)?;
        super::warn(&design.warnings);
        let report = fpga::build(&design, out, self.seed)?;
        println!("{report}");
        Ok(out.join(board.part.bitstream()))
    }
}

pub fn run(args: Args) -> Result<()> {
    let bitstream = (args.target.load())
        .and_then(|(scene, board, control)| args.placer.build(&scene, &board, control, &args.out))
        .map_err(|error| outputs::with_note_of_older(&args.out, error))?;
    println!("Wrote {}", bitstream.display());
    Ok(())
}
