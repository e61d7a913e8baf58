//! Measures the figures that come from yosys and nextpnr.

use std::path::Path;
use std::sync::Mutex;

use anyhow::{Error, Result};
use fpga::{Board, Control, Design, Report, measure};
use spritegate::Scene;

use crate::baseline::Baseline;
use crate::scenes;
use crate::simulated::{self, Work};

const SEEDS: [u32; 5] = [1, 2, 3, 4, 5];

#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Baseline(usize),
    /// The values are the number of sprites and the broad phase.
    Engine(usize, &'static str),
    BuiltIn(&'static str),
    /// A game takes minutes to place, so it is placed with only one seed.
    Game(&'static str),
}

pub struct Row {
    pub subject: Subject,
    pub board: &'static str,
    pub cells: usize,
    /// This reports the placement with the median Fmax. It is `None` if the design does not fit.
    pub report: Option<Report>,
    pub least_mhz: f64,
    pub work: Option<Work>,
}

/// A plan lists the subjects to measure, each with its board.
type Plan = Vec<(Subject, &'static str)>;

const UP5K: &str = "icebreaker";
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
    let small = ["bounce", "swarm-256", "swarm-512", "swarm-1024"]
        .map(|name| (Subject::BuiltIn(name), UP5K));
    small
        .into_iter()
        .chain([(Subject::BuiltIn("swarm-4096"), ECP5)])
        .collect()
}

pub fn games() -> Plan {
    let games = [
        "pong",
        "breakout",
        "invaders",
        "frogger",
        "maze",
        "platformer",
        "shooter",
    ];
    games
        .into_iter()
        .flat_map(|name| [UP5K, ECP5].map(|board| (Subject::Game(name), board)))
        .collect()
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
        Subject::BuiltIn(name) | Subject::Game(name) => engine(Scene::load(name)?)?,
    };
    let seeds = if matches!(subject, Subject::Game(_)) {
        &SEEDS[..1]
    } else {
        &SEEDS
    };
    let (cells, least_mhz, report) = match measure(&design.verilog, &design.board, folder, seeds) {
        Ok(mut reports) => {
            reports.sort_by(|a, b| a.fmax_mhz.total_cmp(&b.fmax_mhz));
            let least = reports[0].fmax_mhz;
            let median = reports.swap_remove(seeds.len() / 2);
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
        work,
    })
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
