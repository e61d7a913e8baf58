//! `spritegate check`

use std::path::PathBuf;

use anyhow::Result;

use crate::fpga::{Board, Control, Design, MemoryBudget};
use crate::hw::Engine;
use crate::layout::{self, Budget};
use crate::scene::Scene;

#[derive(clap::Args)]
pub struct Args {
    /// A scene file, or the name of a built-in scene
    scene: PathBuf,
    /// Fail unless it suits this board: one from `spritegate boards`, or a board file
    #[arg(long)]
    board: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let board = args.board.map(Board::load).transpose()?;
    let scene = Scene::load(&args.scene)?;
    let memory = MemoryBudget::of(&Engine::new(&scene)?)?;
    println!("sprites:  {}", scene.sprites.len());
    println!("{memory}");
    println!("{}", Budget::of(&scene)?);
    let buttons = board.as_ref().and_then(|it| it.button_warning(&scene));
    for warning in layout::warnings(&scene).into_iter().chain(buttons) {
        eprintln!("warning: {warning}");
    }
    match board {
        Some(board) => {
            Design::new(&scene, &board, Control::Buttons)?;
            println!(
                "board:    {} of the {} block RAMs of {}; `build` counts the logic cells",
                memory.blocks(board.part.family),
                board.part.block_rams,
                board.name
            );
        }
        None => println!("boards:   {}", boards_with_room(&memory)?),
    }
    Ok(())
}

fn boards_with_room(memory: &MemoryBudget) -> Result<String> {
    let mut names = Vec::new();
    for name in Board::shipped_names() {
        if memory.fits(&Board::load(name)?) {
            names.push(name);
        }
    }
    Ok(match names[..] {
        [] => "none has enough block RAM".to_owned(),
        _ => format!("there is enough block RAM on {}", names.join(", ")),
    })
}
