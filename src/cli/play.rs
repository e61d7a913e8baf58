//! `spritegate play` plays a scene in a window.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::play::{KEYS_HELP, Overlays, Session, Setup};
use crate::saved_game;
use crate::start::Start;
use platform::files::{Outputs, is_stream};
use sim::Backend;

#[derive(clap::Args)]
#[command(after_help = KEYS_HELP)]
pub struct Args {
    /// A scene file, or the name of a built-in scene
    scene: PathBuf,
    /// What does the simulating
    #[arg(long, value_enum, default_value_t = Backend::Model)]
    engine: Backend,
    /// Start with hit boxes outlined
    #[arg(long)]
    hitboxes: bool,
    /// Start with the variables, and the rules that fire, on show
    #[arg(long)]
    variables: bool,
    /// Start paused, on frame 0
    #[arg(long)]
    paused: bool,
    /// Play no sound
    #[arg(long)]
    mute: bool,
    #[command(flatten)]
    start: Start,
    /// When the scene is saved, play the presses so far against it, and go on from there
    #[arg(long)]
    replay: bool,
    /// Where the `keep` variables are saved [default: beside the scene, as a .save file]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Write the presses since the last restart, for `sim --input`. The game starts afresh, as `sim` does
    #[arg(long, value_name = "FILE", conflicts_with = "save")]
    record: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let scene = super::load_scene(&args.scene)?;
    if let Some(path) = &args.record {
        // Check before the game, rather than after it, that the recording can be written.
        Outputs::sparing(&scene.sources).file(path)?;
    }
    let overlays = Overlays {
        outlines: args.hitboxes,
        inspector: args.variables.then_some(0),
    };
    let save_file = match args.save {
        None if args.record.is_none() => Some(saved_game::usual_path(&scene, &args.scene)?),
        given => given,
    };
    let setup = Setup::new(args.scene, args.engine, args.start, args.replay, save_file)?;
    let mut session = Session::open(setup, scene, overlays)?;
    (session.is_paused, session.is_muted) = (args.paused, args.mute);
    let record = args.record.as_deref();
    // A scene that has been reloaded may read other files than it did at first.
    let save = |path: &Path, session: &Session| {
        Outputs::sparing(session.sources()).write(path, session.presses().to_string())
    };
    // Save during the game, so that Ctrl-C in the terminal does not lose the recording.
    let rewritable = record.filter(|path| !is_stream(path));
    session.run(|session| rewritable.map_or(Ok(()), |path| save(path, session)))?;
    record.map_or(Ok(()), |path| save(path, &session))
}
