//! Measures how fast a page runs in Chromium, beside the native simulator. Games are timed while they are
//! played.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use sim::input::Presses;
use spritegate::Scene;
use spritegate::sim::Simulation;

use crate::speed::rate;

const ROUNDS: usize = 3;
const SCENES: [&str; 6] = [
    "bounce",
    "swarm-1024",
    "breakout",
    "maze",
    "shooter",
    "platformer",
];
/// This time is not measured, because both simulators are still compiling.
const WARM_UP: Duration = Duration::from_secs(2);
const TIMED: Duration = Duration::from_secs(4);

/// The speeds are in frames per second.
pub struct Race {
    pub scene: &'static str,
    pub native: f64,
    pub page: f64,
    pub browser_version: String,
}

pub fn measure_all() -> Result<Vec<Race>> {
    SCENES.into_iter().map(measure).collect()
}

fn measure(scene: &'static str) -> Result<Race> {
    let recording = Some(in_project(&format!("scenes/{scene}-win.input"))).filter(|it| it.exists());
    let presses = recording.as_deref().map(Presses::load).transpose()?;
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("game.html");
    let mut write = Command::new(env!("CARGO_BIN_EXE_spritegate"));
    write.args(["web", scene, "--out"]).arg(&file);
    if let Some(recording) = recording {
        write.arg("--input").arg(recording);
    }
    ensure!(write.output()?.status.success(), "{write:?} failed");

    // The computer's own speed varies, so the two simulators take turns.
    let (presses, mut native, mut page) = (presses.unwrap_or_default(), 0.0_f64, 0.0_f64);
    let mut browser_version = String::new();
    for _ in 0..ROUNDS {
        native = native.max(native_speed(&Scene::load(scene)?, &presses)?);
        let speed;
        (speed, browser_version) = page_speed(&file)?;
        page = page.max(speed);
    }
    Ok(Race {
        scene,
        native,
        page,
        browser_version,
    })
}

fn native_speed(scene: &Scene, presses: &Presses) -> Result<f64> {
    let (mut simulation, mut steps) = (Simulation::on_cores(scene, false)?, presses.steps());
    let mut next_frame = || simulation.next_frame_with(steps.next().unwrap_or_default());
    rate(WARM_UP, &mut next_frame)?;
    rate(TIMED, next_frame)
}

/// Returns the page's speed, and Chromium's version.
fn page_speed(file: &Path) -> Result<(f64, String)> {
    let times = [WARM_UP, TIMED].map(|time| time.as_millis().to_string());
    two_figures_from("scripts/page_speed.py", file, &times)
}

/// Runs a script that drives Chromium, and parses the two words that it prints.
pub fn two_figures_from<Second: FromStr<Err: Error + Send + Sync + 'static>>(
    script: &str,
    subject: &Path,
    arguments: &[String],
) -> Result<(f64, Second)> {
    let output = Command::new("python3")
        .arg(in_project(script))
        .arg(subject)
        .args(arguments)
        .output()?;
    let text = String::from_utf8(output.stdout)?;
    let complaint = || String::from_utf8_lossy(&output.stderr).into_owned();
    let (first, second) = text.trim().split_once(' ').with_context(complaint)?;
    Ok((first.parse()?, second.parse()?))
}

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}
