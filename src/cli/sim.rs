//! `spritegate sim` simulates a scene, and writes pictures, sound, a trace or waveforms.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressState, ProgressStyle};

use crate::saved_game;
use crate::start::Start;
use fpga::{Board, Placement};
use platform::files::{Draft, Outputs, commit};
use scene::Scene;
use sim::input::Presses;
use sim::output::{Animation, Clocks, Output, Sound, Still, Trace, Waveform};
use sim::ports::FRAME_CLOCKS;
use sim::promises::PromiseChecker;
use sim::{Backend, Simulation, Watch};

/// This many frames last over four hours.
const MOST_FRAMES: u64 = 1_000_000;

#[derive(clap::Args)]
// The scene goes first, because `--signals` would take it for one more pattern.
#[command(override_usage = "spritegate sim <SCENE> [OPTIONS]")]
pub struct Args {
    /// A scene file, or the name of a built-in scene
    scene: PathBuf,
    /// Simulate frames 0 to N−1
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..=MOST_FRAMES))]
    frames: u64,
    /// What does the simulating
    #[arg(long, value_enum, default_value_t = Backend::Native)]
    engine: Backend,
    /// Keep things where this board would, in SPRAM too, and load them from a model of its flash
    #[arg(long)]
    board: Option<PathBuf>,
    #[command(flatten)]
    start: Start,
    /// Start with the kept variables in this file, if it exists, and write them there at the end
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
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
    /// Write the sound
    #[arg(long, value_name = "FILE")]
    wav: Option<PathBuf>,
    /// Write waveforms: about 12 MB for a whole frame, and far less with `--vcd-clocks step`
    #[arg(long, value_name = "FILE")]
    vcd: Option<PathBuf>,
    /// Add inner signals to the waveforms, by paths such as `system.step.solver` or '*.state'
    #[arg(long, value_name = "PATTERN", num_args = 1.., value_delimiter = ',', requires = "vcd")]
    signals: Vec<String>,
    /// Limit the waveforms to these frames, such as `7` or `7-9`. A contact that frame N shows is
    /// detected and resolved during frame N−1.
    #[arg(long, value_name = "FIRST-LAST", value_parser = frame_range, requires = "vcd")]
    vcd_frames: Option<RangeInclusive<u64>>,
    /// Limit the waveforms to these clocks of each frame
    #[arg(long, value_enum, value_name = "WHICH", default_value_t = Clocks::All, requires = "vcd")]
    vcd_clocks: Clocks,
}

fn frame_range(text: &str) -> Result<RangeInclusive<u64>> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let [first, last] = [first, last].map(|number| number.trim().parse().ok());
    let range = first.zip(last).filter(|(first, last)| first <= last);
    let (first, last) = range.context("give a frame, or a first and a last, as in `7-9`")?;
    ensure!(
        last < MOST_FRAMES,
        "no run goes past frame {}",
        MOST_FRAMES - 1
    );
    Ok(first..=last)
}

impl Args {
    fn check(&self) -> Result<()> {
        ensure!(
            self.board.is_none() || self.engine == Backend::Native,
            "only the native engine has a model of a board's flash: use `--engine native`, or leave --board out"
        );
        let last = self.vcd_frames.as_ref().map_or(0, |frames| *frames.end());
        ensure!(
            last < self.frames,
            "the run ends before frame {last}: give `--frames {}`",
            last + 1
        );
        ensure!(
            self.engine != Backend::Model || self.vcd_clocks == Clocks::All,
            "the model has no clocks: use `--engine native`"
        );
        Ok(())
    }

    /// Opens every file before the run, so that a bad path fails at once.
    fn files(&self, scene: &Scene, board: Option<&Board>) -> Result<[Option<Draft>; 6]> {
        let of_board = board.into_iter().flat_map(|board| &board.sources);
        let mut outputs = Outputs::sparing(scene.sources.iter().chain(&self.input).chain(of_board));
        let mut files = [const { None }; 6];
        let paths = [
            &self.png,
            &self.gif,
            &self.trace,
            &self.wav,
            &self.vcd,
            &self.save,
        ];
        for (file, path) in files.iter_mut().zip(paths) {
            *file = path.as_ref().map(|path| outputs.file(path)).transpose()?;
        }
        Ok(files)
    }

    fn outputs(
        &self,
        files: [Option<Draft>; 5],
        scene: &Scene,
        watch: &Watch,
    ) -> Result<Vec<Box<dyn Output>>> {
        fn boxed(output: impl Output + 'static) -> Box<dyn Output> {
            Box::new(output)
        }
        let [png, gif, trace, wav, vcd] = files;
        let frames = self.vcd_frames.clone().unwrap_or(0..=MOST_FRAMES);
        let clocks = (self.engine != Backend::Model).then_some(self.vcd_clocks);
        let waveform = |file| Waveform::new(file, scene, watch, frames, clocks);
        let outputs = [
            png.map(Still::new).map(boxed),
            gif.map(Animation::new).transpose()?.map(boxed),
            trace.map(Trace).map(boxed),
            wav.map(Sound::new).map(boxed),
            vcd.map(waveform).transpose()?.map(boxed),
        ];
        Ok(outputs.into_iter().flatten().collect())
    }
}

/// Makes a progress bar, which shows only on a terminal. It counts clocks, so it moves even if a frame takes
/// seconds.
fn progress_bar(frames: u64) -> Result<ProgressBar> {
    let frame = move |state: &ProgressState, text: &mut dyn std::fmt::Write| {
        // A failure is ignored, because the text is only part of the progress bar.
        let _ = write!(
            text,
            "frame {} of {frames}",
            state.pos() / FRAME_CLOCKS as u64
        );
    };
    let style = ProgressStyle::with_template("{bar:40} {percent:>3} %, {frame}, {eta} to go")?;
    let bar =
        ProgressBar::new(frames * FRAME_CLOCKS as u64).with_style(style.with_key("frame", frame));
    bar.tick();
    Ok(bar)
}

pub fn run(args: Args) -> Result<()> {
    args.check()?;
    let mut kept = saved_game::load(args.save.as_deref())?;
    let scene = args.start.apply(super::load_scene(&args.scene)?, &kept)?;
    let presses = args
        .input
        .as_deref()
        .map(Presses::load)
        .transpose()?
        .unwrap_or_default();
    let board = args.board.as_ref().map(Board::load).transpose()?;
    let [files @ .., save] = args.files(&scene, board.as_ref())?;
    let placement = board.as_ref().map(|board| Placement::find(&scene, board));
    let plan = placement.transpose()?.map(|it| it.plan).unwrap_or_default();
    let (mut simulation, watch) = Simulation::watching(&scene, args.engine, plan, &args.signals)?;
    let mut outputs = args.outputs(files, &scene, &watch)?;

    let (mut checker, mut broken) = (PromiseChecker::new(&scene)?, Vec::new());

    let progress = progress_bar(args.frames)?;
    let (mut contacts, mut overflows) = (0, 0);
    let mut collisions = 0;
    for buttons in presses.steps().take(args.frames as usize) {
        let frame = simulation.next_frame_clocked(buttons, &mut |rows| {
            progress.inc(rows.iter().len() as u64);
            outputs
                .iter_mut()
                .try_for_each(|output| output.add_clocks(rows))
        })?;
        outputs
            .iter_mut()
            .try_for_each(|output| output.add(&frame))?;
        broken.extend(checker.check(&frame.state, buttons)?);
        contacts += u64::from(frame.state.collisions.wrapping_sub(collisions));
        collisions = frame.state.collisions;
        kept.extend(frame.state.kept(&scene));
        overflows += u64::from(frame.state.overflow);
        progress.set_position((frame.state.frame + 1) * FRAME_CLOCKS as u64);
    }
    progress.finish_and_clear();

    let save = save.map(|file| file.with(&saved_game::to_text(&kept)?));
    let files: Result<Vec<_>> = outputs
        .into_iter()
        .map(Output::finish)
        .chain(save)
        .collect();
    commit(files?)?;
    eprintln!("frames: {}, new contacts: {contacts}", args.frames);
    if overflows > 0 {
        eprintln!("warning: {overflows} frames overflowed; `spritegate check` shows the budgets");
    }
    ensure!(broken.is_empty(), "{}", broken.join("\nerror: "));
    Ok(())
}
