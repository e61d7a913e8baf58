//! `spritegate web` writes a page that plays a scene in a browser.

use std::path::{Path, PathBuf};

use anyhow::Result;

use platform::files::{Outputs, commit};
use scene::{Kept, SCENE_FILE, built_in_aim};
use sim::input::Presses;
use web::{About, Link};

use crate::start::Start;

#[derive(clap::Args)]
pub struct Args {
    /// A scene file, or the name of a built-in scene
    scene: PathBuf,
    /// The page to write
    #[arg(long, value_name = "FILE.html")]
    out: PathBuf,
    /// Its heading [default: the scene's name]
    #[arg(long)]
    title: Option<String>,
    /// What the player has to do, in a sentence [default: that of a built-in scene]
    #[arg(long, value_name = "TEXT")]
    aim: Option<String>,
    /// Add a link back to this page of games
    #[arg(long, value_name = "URL")]
    gallery: Option<Link>,
    /// Add a link to the game's source
    #[arg(long, value_name = "URL")]
    source: Option<Link>,
    #[command(flatten)]
    start: Start,
    /// Add a button that replays these presses, as `play --record` writes them
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let scene = args
        .start
        .apply(super::load_scene(&args.scene)?, &Kept::new())?;
    let recording = args.input.as_deref().map(Presses::load).transpose()?;
    let file = Outputs::sparing(scene.sources.iter().chain(&args.input)).file(&args.out)?;
    let built_in = scene.sources.is_empty().then_some(&args.scene);
    let about = About {
        title: args.title.unwrap_or_else(|| name_of(&args.scene)),
        aim: args.aim.or_else(|| built_in_aim(built_in?)),
        gallery: args.gallery,
        source: args.source,
    };
    let page = web::page(&scene, &about, recording.as_ref())?;
    commit([file.with(&page)?])?;
    let kilobytes = page.len().div_ceil(1000);
    eprintln!(
        "Wrote {}, of {kilobytes} kB. Open it in a browser.",
        args.out.display()
    );
    Ok(())
}

/// Returns the default title, which is the name of the project's folder or else of the scene's file.
fn name_of(scene: &Path) -> String {
    let path = scene.canonicalize().unwrap_or_else(|_| scene.to_owned());
    let name = match path.parent() {
        Some(folder) if path.ends_with(SCENE_FILE) => folder.file_name(),
        _ if path.is_dir() => path.file_name(),
        _ => path.file_stem(),
    };
    name.unwrap_or_default().to_string_lossy().into_owned()
}
