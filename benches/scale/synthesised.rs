//! Figures that come from yosys and nextpnr.

use std::path::Path;
use std::sync::Mutex;

use anyhow::{Error, Result};
use spritegate::Scene;
use spritegate::internals::{Board, Control, Design, Report, measure};

use crate::baseline::Baseline;
use crate::scenes;
use crate::simulated::{self, Work};

const SEEDS: [u32; 5] = [1, 2, 3, 4, 5];

#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Baseline(usize),
    /// Sprites, and the broad phase.
    Engine(usize, &'static str),
    BuiltIn(&'static str),
}

pub struct Row {
    pub subject: Subject,
    pub board: &'static str,
    pub cells: usize,
    /// The placement with the median Fmax; `None` if it does not fit.
    pub report: Option<Report>,
    pub work: Option<Work>,
}

fn plan() -> Vec<(Subject, &'static str)> {
    let board = |sprites| {
        if sprites > 512 {
            "ulx3s-25f"
        } else {
            "icebreaker"
        }
    };
    let mut plan = Vec::new();
    for sprites in [2, 4, 8, 16, 64, 256, 1024] {
        plan.extend((sprites <= 16).then_some((Subject::Baseline(sprites), board(sprites))));
        plan.extend(
            ["all-pairs", "grid"].map(|method| (Subject::Engine(sprites, method), board(sprites))),
        );
    }
    let built_in = [
        ("bounce", 4),
        ("swarm-256", 256),
        ("swarm-512", 512),
        ("swarm-1024", 1024),
    ];
    plan.extend(built_in.map(|(name, sprites)| (Subject::BuiltIn(name), board(sprites))));
    plan
}

pub fn measure_all(folder: &Path) -> Result<Vec<Row>> {
    let queue = Mutex::new(plan().into_iter().enumerate().rev());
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
    };
    let (cells, report) = match measure(&design.verilog, &board, folder, &SEEDS) {
        Ok(mut reports) => {
            reports.sort_by(|a, b| a.fmax_mhz.total_cmp(&b.fmax_mhz));
            let median = reports.swap_remove(SEEDS.len() / 2);
            (median.logic_cells, Some(median))
        }
        Err(error) => (cells_needed(&error).ok_or(error)?, None),
    };
    Ok(Row {
        subject,
        board: board_name,
        cells,
        report,
        work,
    })
}

/// The figure in a refusal for want of logic cells.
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
