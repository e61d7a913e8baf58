//! `make bench` runs this. It measures size, speed and work, and rewrites the figures in `docs/benchmark.md`.

mod baseline;
mod baseline_sprite;
mod browser;
mod cells;
mod features;
mod page;
mod plot;
mod scenes;
mod simulated;
mod speed;
mod stages;
mod studio;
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
    let is_wanted = |part: &str| {
        let mut named = std::env::args()
            .skip(1)
            .filter(|it| !it.starts_with('-'))
            .peekable();
        named.peek().is_none() || named.any(|name| name == part)
    };
    // Speeds are measured first, while nothing else is running. Only these figures depend on the computer.
    if is_wanted("speed") {
        page::record_speeds(&docs, &speed::measure_all()?)?;
    }
    if is_wanted("page") {
        page::record_races(&docs, &browser::measure_all()?)?;
    }
    if is_wanted("studio") {
        page::record_latencies(&docs, &studio::measure_all()?)?;
    }
    if is_wanted("growth") {
        page::record_growth(&docs, &speed::measure_growth()?)?;
    }
    if is_wanted("clocks") {
        page::record_stages(&docs, &stages::measure_all()?)?;
        page::record_lines(&docs, &simulated::line_capacities()?)?;
    }
    let folder = root.join("target/bench");
    if is_wanted("scaling") {
        page::record_scaling(
            &docs,
            &synthesised::measure_all(synthesised::scaling(), &folder)?,
        )?;
    }
    if is_wanted("scenes") {
        page::record_scenes(
            &docs,
            "scenes",
            &synthesised::measure_all(synthesised::scenes(), &folder)?,
        )?;
    }
    if is_wanted("features") {
        let variants = synthesised::measure_all(synthesised::features(), &folder)?;
        page::record_scenes(&docs, "features", &variants)?;
    }
    if is_wanted("games") {
        let games = synthesised::measure_all(synthesised::games(), &folder)?;
        page::record_scenes(&docs, "games", &games)?;
        page::record_cells(&docs, &games)?;
    }
    Ok(())
}
