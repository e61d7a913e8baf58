//! Measures the figures that come from yosys and nextpnr.

use std::fmt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

use anyhow::{Context, Error, Result};
use fpga::{Board, Control, Design, Report, measure};
use spritegate::Scene;

use crate::baseline::Baseline;
use crate::simulated::{self, Work};
use crate::{features, scenes};

const SEEDS: [u32; 5] = [1, 2, 3, 4, 5];
const GAMES: [&str; 12] = [
    "pong",
    "breakout",
    "invaders",
    "frogger",
    "maze",
    "platformer",
    "shooter",
    "blocks",
    "miner",
    "asteroids",
    "quest",
    "racer",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Baseline(usize),
    /// The values are the number of sprites and the broad phase.
    Engine(usize, &'static str),
    BuiltIn(&'static str),
    Variant(&'static str),
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Baseline(sprites) => write!(f, "{sprites}, baseline"),
            Self::Engine(sprites, method) => write!(f, "{sprites}, {method}"),
            Self::BuiltIn(name) => write!(f, "`{name}`"),
            Self::Variant(name) => f.write_str(name),
        }
    }
}

pub struct Row {
    pub subject: Subject,
    pub board: &'static str,
    pub cells: usize,
    /// This reports the placement with the median Fmax. It is `None` if the design does not fit.
    pub report: Option<Report>,
    /// On an iCE40 this is by icetime.
    pub least_mhz: f64,
    /// The tools have left their files here.
    pub folder: PathBuf,
    pub work: Option<Work>,
}

/// A plan lists the subjects to measure, each with its board.
type Plan = Vec<(Subject, &'static str)>;

pub const UP5K: &str = "icebreaker";
const ECP5: &str = "ulx3s-25f";

pub fn scaling() -> Plan {
    let mut plan = Vec::new();
    for sprites in [2, 4, 8, 16, 64, 256, 1024] {
        plan.extend((sprites <= 16).then_some((Subject::Baseline(sprites), UP5K)));
        plan.extend(["all-pairs", "grid"].map(|method| (Subject::Engine(sprites, method), UP5K)));
    }
    plan.push((Subject::Engine(4096, "grid"), ECP5));
    plan
}

pub fn scenes() -> Plan {
    let small = [
        "bounce",
        "swarm-256",
        "swarm-512",
        "swarm-1024",
        "swarm-2048",
    ]
    .map(|name| (Subject::BuiltIn(name), UP5K));
    small
        .into_iter()
        .chain([
            (Subject::BuiltIn("swarm-4096"), ECP5),
            (Subject::BuiltIn("swarm-8192"), "ulx3s-85f"),
        ])
        .collect()
}

pub fn games() -> Plan {
    GAMES.map(|name| (Subject::BuiltIn(name), UP5K)).into()
}

pub fn features() -> Plan {
    features::names()
        .map(|name| (Subject::Variant(name), UP5K))
        .into()
}

pub fn measure_all(plan: Plan, folder: &Path) -> Result<Vec<Row>> {
    let queue = Mutex::new(plan.into_iter().enumerate().rev());
    let rows = Mutex::new(Vec::new());
    let next = || queue.lock().ok()?.next();
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while let Some((index, (subject, board))) = next() {
                    eprintln!("{} designs to go", index + 1);
                    let row = measure_one(subject, board, &folder.join(index.to_string()));
                    rows.lock().expect("no worker panics").push((index, row));
                }
            });
        }
    });
    let mut rows = rows.into_inner().expect("no worker panics");
    rows.sort_by_key(|row| row.0);
    rows.into_iter().map(|row| row.1).collect()
}

fn measure_one(subject: Subject, board_name: &'static str, folder: &Path) -> Result<Row> {
    let board = Board::load(board_name)?;
    let engine = |scene: Scene| -> Result<_> {
        let design = Design::new(&scene, &board, Control::Buttons)?;
        Ok((design, Some(simulated::work(&scene)?)))
    };
    let (design, work) = match subject {
        Subject::Baseline(sprites) => (Design::around(&Baseline::new(sprites), &board)?, None),
        Subject::Engine(sprites, method) => engine(scenes::boxes(sprites, method)?)?,
        Subject::BuiltIn(name) => engine(Scene::load(name)?)?,
        Subject::Variant(name) => engine(features::scene(name)?)?,
    };
    let place = measure(&design.verilog, &design.board, folder)?;
    let timed = |&seed: &u32| -> Result<_> {
        let report = place(seed)?;
        let mhz = match board_name {
            UP5K => icetime(folder)?,
            _ => report.fmax_mhz,
        };
        Ok((report, mhz))
    };
    // An ECP5 is slow to place, and so is an iCE40 that a game nearly fills.
    let is_slow =
        board_name != UP5K || matches!(subject, Subject::BuiltIn(name) if GAMES.contains(&name));
    let runs: Result<Vec<_>> = if is_slow {
        let misses = |run: &Result<(Report, f64)>| {
            run.as_ref().is_ok_and(|it| it.0.missed_clock().is_some())
        };
        let first = SEEDS.iter().map(timed).find(|run| !misses(run));
        let first = first.with_context(|| format!("no seed meets timing for {subject}"))?;
        first.map(|run| vec![run])
    } else {
        SEEDS.iter().map(timed).collect()
    };
    let (cells, least_mhz, report) = match runs {
        Ok(mut runs) => {
            runs.sort_by(|a, b| a.0.fmax_mhz.total_cmp(&b.0.fmax_mhz));
            let least = runs.iter().map(|run| run.1).fold(f64::MAX, f64::min);
            let median = runs.swap_remove(runs.len() / 2).0;
            (median.logic_cells, least, Some(median))
        }
        Err(error) => (cells_needed(&error).ok_or(error)?, 0.0, None),
    };
    Ok(Row {
        subject,
        board: board_name,
        cells,
        report,
        least_mhz,
        folder: folder.to_owned(),
        work,
    })
}

/// Returns the clock rate that IceStorm's icetime finds for the last placement in `folder`.
fn icetime(folder: &Path) -> Result<f64> {
    let mut command = Command::new("icetime");
    let output = command
        .args(["-d", "up5k", "-t"])
        .arg(folder.join("routed.txt"))
        .output()?;
    let text = String::from_utf8(output.stdout)?;
    let mhz = text
        .rsplit_once(" MHz)")
        .and_then(|it| it.0.rsplit_once('('));
    Ok(mhz.context("icetime gave no clock rate")?.1.parse()?)
}

/// Returns the number of logic cells that an error says a design needs, if it was refused for lack of them.
fn cells_needed(error: &Error) -> Option<usize> {
    let message = format!("{error:#}");
    message
        .split_once("it needs ")?
        .1
        .split_once(" logic cells")?
        .0
        .parse()
        .ok()
}
