//! `spritegate boards` lists the shipped boards, or draws one's wiring.

use std::path::PathBuf;

use anyhow::Result;

use fpga::{Board, wiring_picture};
use platform::files::{Outputs, commit};

#[derive(clap::Args)]
pub struct Args {
    /// Draw what to connect to this board: one from the list, or a board file
    #[arg(long, value_name = "BOARD", requires = "out")]
    wiring: Option<PathBuf>,
    /// The SVG file for that picture
    #[arg(long, value_name = "FILE", requires = "wiring")]
    out: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    if let Some((board, out)) = args.wiring.zip(args.out) {
        let board = Board::load(board)?;
        let draft = Outputs::sparing(&board.sources).file(&out)?;
        commit([draft.with(wiring_picture::draw(&board).as_bytes())?])?;
        println!("Wrote {}", out.display());
        return Ok(());
    }
    for name in Board::shipped_names() {
        let Board {
            part, description, ..
        } = Board::load(name)?;
        println!(
            "{name:<18} {:<10} {:>6} cells {:>4} RAMs  {description}",
            part.name, part.logic_cells, part.block_rams
        );
    }
    Ok(())
}
