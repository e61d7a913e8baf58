//! `spritegate flash` builds a bitstream, and loads it into a board.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::build::Placer;
use super::export::Target;
use fpga::loader::Loader;
use fpga::outputs;
use platform::tools::Tool;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    target: Target,
    /// Keep the build in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Keep the design through power-off. An iCE40 board always does
    #[arg(long)]
    permanent: bool,
    #[command(flatten)]
    placer: Placer,
}

pub fn run(args: Args) -> Result<()> {
    let with_note = |error| match &args.out {
        Some(out) => outputs::with_note_of_older(out, error),
        None => error,
    };
    let target = args.target.load().map_err(with_note)?;
    let loader = Loader::new(&target.board, args.permanent).map_err(with_note)?;
    Tool::OpenFpgaLoader.locate().map_err(with_note)?;
    let mut scratch = tempfile::tempdir().context("cannot make a temporary folder")?;
    let out = args
        .out
        .clone()
        .unwrap_or_else(|| scratch.path().to_owned());
    let built = args.placer.build(&target, &out);
    // Keep the temporary folder after a failed build, because the error may point to a log in it.
    scratch.disable_cleanup(built.is_err() && scratch.path().join(outputs::WORK).exists());
    loader.load(&built.map_err(with_note)?, &out)?;
    println!("Loaded into {}", target.board.name);
    Ok(())
}
