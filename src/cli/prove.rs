//! `spritegate prove` proves the exported Verilog with z3.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;
use clap::value_parser;

#[derive(clap::Args)]
pub struct Args {
    /// Run only the proofs whose names start with one of these, such as `aabb` or `pairs`
    #[arg(value_name = "NAME")]
    names: Vec<String>,

    /// Prove the engine and the promises of this scene: a file, or the name of a built-in one
    #[arg(long)]
    scene: Option<PathBuf>,

    /// With the scene's memories where this board has them
    #[arg(long, requires = "scene")]
    board: Option<PathBuf>,

    /// With no NAME, also run the slowest proofs
    #[arg(long)]
    long: bool,

    /// List the proofs instead of running them
    #[arg(long, conflicts_with_all = ["export", "from", "mutants"])]
    list: bool,

    /// List the blocks of the scene's engine that are only tested, with their shares of its cells
    #[arg(long, requires = "scene", conflicts_with_all = ["names", "list", "export", "mutants"])]
    coverage: bool,

    /// Where a failed proof leaves its waveform and picture
    #[arg(long, value_name = "DIR", default_value = "counterexamples")]
    out: PathBuf,

    /// Write the circuits and specifications to a folder instead of proving them
    #[arg(long, value_name = "DIR", conflicts_with_all = ["from", "mutants"])]
    export: Option<PathBuf>,

    /// Prove the files of an exported folder as they now stand
    #[arg(long, value_name = "DIR")]
    from: Option<PathBuf>,

    /// Prove your own module, with the ports of `aabb_collision`, in place of an `aabb` proof's
    #[arg(long, value_name = "FILE.v", conflicts_with_all = ["scene", "list", "export", "from", "mutants"])]
    mine: Option<PathBuf>,

    /// Plant this many faults, and report how many the theorems catch. With --scene, they go anywhere in its engine
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    mutants: Option<u16>,

    /// Chooses the faults. With several, as in 1,2,3, each plants that many and must meet the target
    #[arg(long, default_value = "1", value_delimiter = ',', requires = "mutants", value_parser = value_parser!(u32).range(..1 << 31))]
    seed: Vec<u32>,

    /// Fail a proof that z3 has not finished in this time
    #[arg(long, value_name = "SECONDS", default_value_t = 2400)]
    timeout: u32,

    /// Proofs to run at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

#[cfg(feature = "prove")]
pub fn run(args: Args) -> Result<()> {
    use fpga::{Board, Placement};
    use platform::files::Outputs;
    use prove::{Selection, Settings, Source};

    let scene = args.scene.as_deref().map(super::load_scene).transpose()?;
    let board = args.board.as_ref().map(Board::load).transpose()?;
    let outputs = Outputs::sparing(
        (scene.iter().flat_map(|scene| &scene.sources))
            .chain(board.iter().flat_map(|board| &board.sources))
            .chain(&args.mine),
    );
    let of_scene = |scene: &scene::Scene| {
        let engine = match &board {
            Some(board) => Placement::find(scene, board)?.config,
            None => compile::configure(scene)?,
        };
        let player = crate::player::ModelPlayer(scene.clone());
        Selection::of_scene(scene.clone(), &engine, Box::new(player))
    };
    let (mut selection, source) = match &args.mine {
        Some(file) => (Selection::of_detectors(&args.names)?, Source::Mine(file)),
        None => (
            (scene
                .as_ref()
                .map_or_else(|| Ok(Selection::of_blocks()), of_scene))?
            .matching(&args.names)?,
            (args.from.as_deref()).map_or(Source::BuiltIn, Source::Exported),
        ),
    };
    let cores = || std::thread::available_parallelism().ok();
    let settings = Settings {
        source,
        time_limit: std::time::Duration::from_secs(args.timeout.into()),
        threads: args.jobs.or_else(cores).map_or(1, NonZeroUsize::get),
    };
    if args.list {
        print!("{}", selection.list());
        Ok(())
    } else if args.coverage {
        print!("{}", selection.coverage(&settings)?);
        Ok(())
    } else if let Some(folder) = &args.export {
        selection.export(&outputs.folder(folder))
    } else if let Some(count) = args.mutants {
        selection.mutate(&settings, count.into(), &args.seed)
    } else {
        if args.names.is_empty() && !args.long {
            for name in selection.leave_out_long() {
                eprintln!("note: {name} is slow, and is left out: add --long to run it");
            }
        }
        for gap in selection.gaps.iter().filter(|_| args.names.is_empty()) {
            eprintln!("note: {gap}");
        }
        selection.prove(&settings, &outputs.folder(&args.out))
    }
}

#[cfg(not(feature = "prove"))]
pub fn run(_: Args) -> Result<()> {
    anyhow::bail!(
        "this spritegate was built without the `prove` feature, which needs z3: install libz3 \
         (`apt install libz3-dev libclang-dev` or `brew install z3`), then install spritegate again without \
         `--no-default-features`"
    )
}
