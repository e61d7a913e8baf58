//! `spritegate sim`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use crate::files::Draft;
use crate::scene::Scene;
use crate::sim::input::Presses;
use crate::sim::output::{Animation, Output, Sound, Still, Trace, Waveform};
use crate::sim::{Backend, Simulation};

/// Over four hours.
const MOST_FRAMES: u64 = 1_000_000;

#[derive(clap::Args)]
pub struct Args {
    /// A scene file, or the name of a built-in scene
    scene: PathBuf,
    /// Simulate frames 0 to N−1
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..=MOST_FRAMES))]
    frames: u64,
    /// What does the simulating
    #[arg(long, value_enum, default_value_t = Backend::Native)]
    engine: Backend,
    /// Replay button presses, from lines such as `30 up right`
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Write the last frame
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Write every frame as an animation
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    /// Write every frame's state as JSON Lines
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Write waveforms, about 12 MB a frame
    #[arg(long, value_name = "FILE")]
    vcd: Option<PathBuf>,
    /// Write the sound
    #[arg(long, value_name = "FILE")]
    wav: Option<PathBuf>,
}

type Opener = fn(Draft) -> Result<Box<dyn Output>>;

impl Args {
    /// Opens every output before the run, so that a bad path fails at once.
    fn outputs(&self, scene: &Scene) -> Result<Vec<Box<dyn Output>>> {
        let kinds: [(&Option<PathBuf>, Opener); 5] = [
            (&self.png, |file| Ok(Box::new(Still::new(file)))),
            (&self.gif, |file| Ok(Box::new(Animation::new(file)?))),
            (&self.trace, |file| Ok(Box::new(Trace(file)))),
            (&self.vcd, |file| Ok(Box::new(Waveform::new(file)))),
            (&self.wav, |file| Ok(Box::new(Sound::new(file)))),
        ];
        let mut taken: Vec<_> = scene.sources.iter().chain(&self.input).collect();
        let mut outputs = Vec::new();
        for (path, open) in kinds {
            let Some(path) = path else { continue };
            ensure!(
                !taken
                    .iter()
                    .any(|other| crate::files::are_the_same(path, other)),
                "{} is already read or written by this run: choose another name",
                path.display()
            );
            taken.push(path);
            outputs.push(open(Draft::create(path)?)?);
        }
        Ok(outputs)
    }
}

pub fn run(args: Args) -> Result<()> {
    let scene = Scene::load(&args.scene)?;
    let presses = args
        .input
        .as_deref()
        .map(Presses::load)
        .transpose()?
        .unwrap_or_default();
    let mut outputs = args.outputs(&scene)?;
    let mut simulation = Simulation::new(&scene, args.engine)?;

    let style = ProgressStyle::with_template("{bar:40} frame {pos} of {len}, {eta} to go")?;
    let progress = ProgressBar::new(args.frames).with_style(style);
    progress.tick();
    let (mut contacts, mut overflows) = (0, 0);
    let mut collisions = 0;
    for buttons in presses.steps().take(args.frames as usize) {
        let frame = simulation.next_frame(buttons)?;
        outputs
            .iter_mut()
            .try_for_each(|output| output.add(&frame))?;
        contacts += u64::from(frame.state.collisions.wrapping_sub(collisions));
        collisions = frame.state.collisions;
        overflows += u64::from(frame.state.overflow);
        progress.inc(1);
    }
    progress.finish_and_clear();

    let files: Result<Vec<_>> = outputs.into_iter().map(Output::finish).collect();
    files?.into_iter().try_for_each(Draft::commit)?;
    eprintln!("frames: {}, new contacts: {contacts}", args.frames);
    if overflows > 0 {
        eprintln!("warning: {overflows} frames overflowed; `spritegate check` shows the budgets");
    }
    Ok(())
}
