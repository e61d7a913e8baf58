//! `spritegate flash`

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::build::Placer;
use super::export::Target;
use crate::fpga::loader::Loader;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    target: Target,
    /// Keep the build in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write an ECP5 board's flash chip, so that the design survives power-off
    #[arg(long)]
    permanent: bool,
    #[command(flatten)]
    placer: Placer,
}

pub fn run(args: Args) -> Result<()> {
    let (scene, board, control) = args.target.load()?;
    let loader = Loader::new(&board, args.permanent)?;
    let mut scratch = tempfile::tempdir().context("cannot make a temporary folder")?;
    let out = args.out.as_deref().unwrap_or(scratch.path());
    let built = args.placer.build(&scene, &board, control, out);
    // The error of a failed build may point to a log in there.
    scratch.disable_cleanup(built.is_err() && scratch.path().join("work").exists());
    loader.load(&built?)?;
    println!("Loaded into {}", board.name);
    Ok(())
}
