//! Writes the tables into the benchmark's page, between its markers, and draws its plot.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use platform::tools::Tool;

use crate::browser::Race;
use crate::speed::{Growth, Speeds};
use crate::stages::STAGES;
use crate::studio::Latency;
use crate::synthesised::Row;
use crate::{cells, plot};

pub fn record_speeds(docs: &Path, speeds: &[Speeds]) -> Result<()> {
    let version = Tool::Verilator.version()?.unwrap_or_default();
    let name: Vec<_> = version.split(' ').take(2).collect();
    replace(docs, "speed", &speed_table(speeds, &name.join(" ")))
}

pub fn record_races(docs: &Path, races: &[Race]) -> Result<()> {
    let row = |it: &Race| {
        vec![
            format!("`{}`", it.scene),
            format!("{:.0}", it.page),
            format!("{:.0} %", 100.0 * it.page / it.native),
        ]
    };
    let browser = format!("In Chromium {}", races[0].browser_version);
    let heads = ["Scene", &browser, "Of `native`"];
    replace(docs, "page", &table(&heads, races.iter().map(row)))
}

pub fn record_latencies(docs: &Path, latencies: &[Latency]) -> Result<()> {
    let row = |it: &Latency| {
        vec![
            format!("`{}`", it.scene),
            format!("{:.1} s", it.first_frame),
            format!("{:.1} s", it.verilog),
        ]
    };
    let heads = ["Scene", "First frame", "Budgets and Verilog"];
    replace(docs, "studio", &table(&heads, latencies.iter().map(row)))
}

pub fn record_lines(docs: &Path, lines: &[(usize, usize)]) -> Result<()> {
    replace(docs, "lines", &line_table(lines))
}

pub fn record_growth(docs: &Path, growth: &[Growth]) -> Result<()> {
    let row = |it: &Growth| {
        vec![
            it.sprites.to_string(),
            format!("{:.2}", it.model),
            format!("{:.1}", it.native),
        ]
    };
    replace(
        docs,
        "growth",
        &table(
            &["Sprites", "`model`, ms a frame", "`native`"],
            growth.iter().map(row),
        ),
    )
}

pub fn record_stages(docs: &Path, scenes: &[(&str, [usize; STAGES.len()])]) -> Result<()> {
    let row = |(name, clocks): &(&str, [usize; STAGES.len()])| {
        [format!("`{name}`")]
            .into_iter()
            .chain(clocks.map(|it| it.to_string()))
            .collect()
    };
    replace(
        docs,
        "stages",
        &table(&[&["Scene"], &STAGES[..]].concat(), scenes.iter().map(row)),
    )
}

pub fn record_scenes(docs: &Path, name: &str, rows: &[Row]) -> Result<()> {
    replace(docs, name, &designs(rows, "Scene"))
}

/// Records the cells of each block, for the game that has the most on the iCEBreaker.
pub fn record_cells(docs: &Path, games: &[Row]) -> Result<()> {
    let largest = games.iter().max_by_key(|row| row.cells);
    let largest = largest.context("no games")?;
    let counts = cells::by_block(&largest.folder.join("netlist.json"))?;
    let rest = largest.cells as f64 - counts.iter().sum::<f64>();
    let names = cells::BLOCKS.map(|block| block.0).into_iter();
    let rows = (names.zip(counts))
        .chain([("Carry chains' own cells, and the pins", rest)])
        .map(|(name, cells)| vec![name.to_owned(), format!("{cells:.0}")]);
    let heads = [&format!("Block of {}", largest.subject), "Cells"];
    replace(docs, "cells", &table(&heads, rows))
}

pub fn record_scaling(docs: &Path, rows: &[Row]) -> Result<()> {
    replace(docs, "scaling", &designs(rows, "Sprites, design"))?;
    replace(docs, "tools", &tools(rows))?;
    Ok(fs::write(
        docs.join("images/scaling.svg"),
        plot::draw(rows),
    )?)
}

fn replace(docs: &Path, name: &str, table: &str) -> Result<()> {
    println!("{table}");
    let path = docs.join("benchmark.md");
    let mut page = fs::read_to_string(&path)?;
    let (open, close) = (
        format!("<!-- {name} -->\n"),
        format!("<!-- end of {name} -->"),
    );
    let missing = || format!("{} has no markers for `{name}`", path.display());
    let start = page.find(&open).with_context(missing)? + open.len();
    let end = page.find(&close).with_context(missing)?;
    page.replace_range(start..end, table);
    Ok(fs::write(path, page)?)
}

fn table(heads: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let rule = "|---".repeat(heads.len());
    let body: String = rows
        .map(|row| format!("| {} |\n", row.join(" | ")))
        .collect();
    format!("| {} |\n{rule}|\n{body}", heads.join(" | "))
}

fn designs(rows: &[Row], first: &str) -> String {
    let cells = |row: &Row| {
        let [rams, fmax, least] = match &row.report {
            Some(report) => [
                report.block_rams.to_string(),
                format!("{:.1}", report.fmax_mhz),
                format!("{:.1}", row.least_mhz),
            ],
            None => ["–".into(), "does not fit".into(), "–".into()],
        };
        let busy = row.work.as_ref().map_or("–".into(), |work| {
            format!(
                "{}{}",
                work.busy_clocks,
                if work.overflows { ", overflows" } else { "" }
            )
        });
        vec![
            row.subject.to_string(),
            format!("`{}`", row.board),
            row.cells.to_string(),
            rams,
            fmax,
            least,
            busy,
        ]
    };
    table(
        &[
            first,
            "Board",
            "Cells",
            "Block RAMs",
            "Fmax, MHz",
            "Worst seed",
            "Busy clocks",
        ],
        rows.iter().map(cells),
    )
}

fn line_table(lines: &[(usize, usize)]) -> String {
    let rows = lines
        .iter()
        .map(|(width, most)| vec![width.to_string(), most.to_string()]);
    table(&["Width", "Sprites on a line"], rows)
}

fn speed_table(speeds: &[Speeds], verilator: &str) -> String {
    let row = |speeds: &Speeds| {
        vec![
            format!("`{}`", speeds.scene),
            format!("{:.0}", speeds.native),
            format!("{:.1}", speeds.verilator),
            format!("{:.1}", speeds.native / speeds.verilator),
            format!("{:.0}", speeds.two_cores),
            speeds.rust_hdl.map_or("–".into(), |it| format!("{it:.2}")),
            format!("{:.0}", speeds.model),
            format!("{:.2} s", speeds.first_frame_seconds),
            format!("{:.0} MB", speeds.peak_megabytes),
        ]
    };
    let heads = [
        "Scene",
        "`native`",
        verilator,
        "Ratio",
        "`native` on two cores",
        "`rust-hdl`",
        "`model`",
        "First native frame",
        "Peak memory",
    ];
    table(&heads, speeds.iter().map(row))
}

fn tools(rows: &[Row]) -> String {
    let reports = rows.iter().filter_map(|row| row.report.as_ref());
    let versions: std::collections::BTreeMap<_, _> =
        reports.flat_map(|report| &report.tools).collect();
    let cpus = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let cpu = cpus
        .lines()
        .find_map(|line| line.strip_prefix("model name")?.split_once(": "));
    let cpu = vec![
        "processor".to_owned(),
        cpu.map_or("unknown", |parts| parts.1).to_owned(),
    ];
    let rows = versions
        .into_iter()
        .map(|(tool, version)| vec![tool.to_string(), version.clone()]);
    table(&["Measured with", "Version"], rows.chain([cpu]))
}
