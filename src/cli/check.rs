//! `spritegate check`

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::Result;

use crate::fpga::{Board, Control, Design, MemoryBudget, Placement};
use crate::hw::Engine;
use crate::layout::{self, Budget, Landscapes, Plan};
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
    let scene = super::load_scene(&args.scene)?;
    let mut landscapes = Landscapes::default();
    let config = layout::configure_with(&scene, Plan::default(), &mut landscapes)?;
    let memory = MemoryBudget::of(&Engine::from_config(&config))?;
    println!("sprites:  {}", scene.sprites.len());
    println!("{memory}");
    println!("{}", Budget::of_scene(&scene, &config));
    let buttons = board.as_ref().and_then(|it| it.button_warning(&scene));
    for warning in layout::warnings(&scene).into_iter().chain(buttons) {
        eprintln!("warning: {warning}");
    }
    match board {
        Some(board) => {
            let placement = Placement::find_with(&scene, &board, &mut landscapes)?;
            Design::new(&scene, &board, Control::Buttons)?;
            println!("{placement}");
        }
        None => println!(
            "boards:   {}",
            boards_with_room(&scene, &memory, &mut landscapes)?
        ),
    }
    Ok(())
}

fn boards_with_room(
    scene: &Scene,
    memory: &MemoryBudget,
    landscapes: &mut Landscapes,
) -> Result<String> {
    // Boards with one FPGA have room for the same.
    let (mut names, mut verdicts) = (Vec::new(), HashMap::new());
    for name in Board::shipped_names() {
        let board = Board::load(name)?;
        let fits =
            || memory.fits(&board) || Placement::find_with(scene, &board, landscapes).is_ok();
        if *verdicts.entry(board.part.name).or_insert_with(fits) {
            names.push(name);
        }
    }
    Ok(match names[..] {
        [] => "none has enough memory; `--board` says what to cut".to_owned(),
        _ => format!("there is enough memory on {}", names.join(", ")),
    })
}
