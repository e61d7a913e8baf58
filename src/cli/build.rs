//! `spritegate build` makes a bitstream for a board.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::export::{Loaded, Target, tell_of_assets};
use fpga::{Design, outputs};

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
    /// The placer's first seed. If that placement misses timing, the next few are tried
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(fpga::LAST_SEED)))]
    seed: u32,
}

impl Placer {
    /// Builds into `out`, prints the report, and returns the design.
    pub fn build(&self, target: &Loaded, out: &Path) -> Result<Design> {
        let (design, folder) = target.design(out)?;
        println!("{}", fpga::build(&design, &folder, self.seed)?);
        Ok(design)
    }
}

pub fn run(args: Args) -> Result<()> {
    let design = (args.target.load())
        .and_then(|target| args.placer.build(&target, &args.out))
        .map_err(|error| outputs::with_note_of_older(&args.out, error))?;
    println!(
        "Wrote {}",
        args.out.join(design.board.part.bitstream()).display()
    );
    if let Some(start) = design.separate_assets() {
        tell_of_assets(start);
    }
    Ok(())
}
