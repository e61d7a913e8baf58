//! `make bench`: measures size, speed and work, and rewrites the figures in `docs/benchmark.md`.

mod baseline;
mod baseline_sprite;
mod page;
mod plot;
mod scenes;
mod simulated;
mod synthesised;

use std::path::Path;

use anyhow::Result;

fn main() -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    // First, while nothing else is running.
    let speeds = simulated::speeds()?;
    let lines = simulated::line_capacities()?;
    let rows = synthesised::measure_all(&root.join("target/bench"))?;
    page::update(&root.join("docs"), &rows, &lines, &speeds)
}
