//! `make bench`: measures size, speed and work, and rewrites the figures in `docs/benchmark.md`.

mod baseline;
mod baseline_sprite;
mod page;
mod plot;
mod scenes;
mod simulated;
mod speed;
mod synthesised;

use std::path::Path;

use anyhow::Result;

fn main() -> Result<()> {
    if let [_, command, scene] = &std::env::args().collect::<Vec<_>>()[..]
        && command == speed::START
    {
        return speed::start(scene);
    }
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = root.join("docs");
    // First, while nothing else is running. Only these figures depend on the computer.
    page::record_speeds(&docs, &speed::measure_all()?)?;
    if std::env::args().any(|argument| argument == "speed") {
        return Ok(());
    }
    page::record_lines(&docs, &simulated::line_capacities()?)?;
    page::record_designs(
        &docs,
        &synthesised::measure_all(&root.join("target/bench"))?,
    )
}
