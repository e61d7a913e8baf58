//! Measures how fast each engine simulates, and the time and memory that the native one needs to start.

use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Error, Result};
use spritegate::Scene;
use spritegate::hw::Buttons;
use spritegate::sim::{Backend, Simulation};

/// This program runs itself with this argument, to measure a fresh process.
pub const START: &str = "start";
const TIMED: Duration = Duration::from_secs(5);
const TURN: Duration = Duration::from_millis(250);
const SCENES: [&str; 7] = [
    "bounce",
    "swarm-256",
    "swarm-1024",
    "swarm-4096",
    "swarm-8192",
    "breakout",
    "platformer",
];

/// The figures are in frames per second, unless a field's name gives another unit.
pub struct Speeds {
    pub scene: &'static str,
    pub native: f64,
    pub two_cores: f64,
    pub verilator: f64,
    /// A frame takes so long that only the first scene is measured.
    pub rust_hdl: Option<f64>,
    pub model: f64,
    pub first_frame_seconds: f64,
    pub peak_megabytes: f64,
}

pub fn measure_all() -> Result<Vec<Speeds>> {
    SCENES.into_iter().map(measure).collect()
}

/// The times are in milliseconds per frame.
pub struct Growth {
    pub sprites: usize,
    pub model: f64,
    pub native: f64,
}

pub fn measure_growth() -> Result<Vec<Growth>> {
    let measure = |sprites| {
        let scene = crate::scenes::dots(sprites, "grid")?;
        let [model, native] = speeds([
            Simulation::new(&scene, Backend::Model)?,
            Simulation::on_cores(&scene, false)?,
        ])?;
        Ok(Growth {
            sprites,
            model: 1000.0 / model,
            native: 1000.0 / native,
        })
    };
    [256, 512, 1024, 2048, 4096]
        .into_iter()
        .map(measure)
        .collect()
}

fn measure(name: &'static str) -> Result<Speeds> {
    let scene = Scene::load(name)?;
    let began = Instant::now();
    let child = Command::new(std::env::current_exe()?)
        .args([START, name])
        .output()?;
    let first_frame_seconds = began.elapsed().as_secs_f64();
    let kilobytes: f64 = String::from_utf8(child.stdout)?.trim().parse()?;
    let [native, two_cores, verilator, model] = speeds([
        Simulation::on_cores(&scene, false)?,
        Simulation::on_cores(&scene, true)?,
        Simulation::new(&scene, Backend::Verilator)?,
        Simulation::new(&scene, Backend::Model)?,
    ])?;
    let interpret = || Ok::<_, Error>(speeds([Simulation::new(&scene, Backend::RustHdl)?])?[0]);
    Ok(Speeds {
        scene: name,
        native,
        two_cores,
        verilator,
        rust_hdl: (name == SCENES[0]).then(interpret).transpose()?,
        model,
        first_frame_seconds,
        peak_megabytes: kilobytes / 1024.0,
    })
}

/// Simulates a first frame, which includes all the compiling, and prints the peak memory in kB.
pub fn start(name: &str) -> Result<()> {
    Simulation::new(&Scene::load(name)?, Backend::Native)?.next_frame(Buttons::default())?;
    let status = std::fs::read_to_string("/proc/self/status")?;
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    println!("{}", peak.context("the kernel gives no peak memory")?);
    Ok(())
}

/// Returns each simulation's frames per second, after its first frame. They take short turns, because the
/// computer's own speed varies from one second to the next.
fn speeds<const N: usize>(mut simulations: [Simulation; N]) -> Result<[f64; N]> {
    for simulation in &mut simulations {
        simulation.next_frame(Buttons::default())?;
    }
    let (began, mut sums, mut turns) = (Instant::now(), [0.0; N], 0.0);
    while began.elapsed() < TIMED * N as u32 {
        for (simulation, sum) in simulations.iter_mut().zip(&mut sums) {
            *sum += rate(TURN, || simulation.next_frame(Buttons::default()))?;
        }
        turns += 1.0;
    }
    Ok(sums.map(|sum| sum / turns))
}

/// Returns how many times per second `work` runs, measured over at least `time`.
pub fn rate<T>(time: Duration, mut work: impl FnMut() -> Result<T>) -> Result<f64> {
    let (began, mut count) = (Instant::now(), 0);
    while began.elapsed() < time {
        work()?;
        count += 1;
    }
    Ok(f64::from(count) / began.elapsed().as_secs_f64())
}
