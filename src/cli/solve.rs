//! `spritegate solve` searches for buttons that bring a game to a goal.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};

use crate::start::Start;
use platform::files::{Outputs, commit};
use scene::{Kept, Wording};
use sim::search::Search;

#[derive(clap::Args)]
pub struct Args {
    /// A scene file, or the name of a built-in scene
    scene: PathBuf,
    /// The goal: an expression of the rules, such as `level == 2`
    #[arg(long, value_name = "E", allow_hyphen_values = true)]
    until: String,
    /// Write the buttons, for `sim --input`
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    start: Start,
    /// Give up after this long
    #[arg(long, value_name = "SECONDS", default_value_t = 300)]
    timeout: u32,
}

pub fn run(args: Args) -> Result<()> {
    let scene = (args.start).apply(super::load_scene(&args.scene)?, &Kept::new())?;
    let goal = Wording {
        expression: args.until.trim().to_owned(),
        each: None,
    };
    scene.resolve([&goal]).context("--until")?;
    let file = Outputs::sparing(&scene.sources).file(&args.out)?;
    let deadline = Instant::now() + Duration::from_secs(args.timeout.into());
    let presses = Search::new(&scene, &goal, true)?.run(deadline).map_err(|played| {
        anyhow!(
            "found no buttons that make `{}` true, in {played} steps of play. There may still be some: try a nearer \
             goal, or a longer --timeout. A promise can prove that there are none",
            goal.expression
        )
    })?;
    commit(vec![file.with(presses.to_string().as_bytes())?])?;
    let steps = presses.length();
    println!("`{}` is true after step {steps}", goal.expression);
    println!(
        "to replay it, give `sim` `--input {} --frames {}`",
        args.out.display(),
        steps + 1
    );
    Ok(())
}
