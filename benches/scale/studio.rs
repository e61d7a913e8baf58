//! Measures how soon the studio shows a change, in Chromium.

use anyhow::Result;

use crate::browser::{in_project, two_figures_from};

const SCENES: [&str; 6] = ["bounce", "gems", "pong", "quest", "platformer", "racer"];

/// The times are in seconds from the key press.
pub struct Latency {
    pub scene: &'static str,
    pub first_frame: f64,
    pub verilog: f64,
}

pub fn measure_all() -> Result<Vec<Latency>> {
    let folder = in_project("out/site/studio");
    let measure = |scene: &'static str| {
        let (first_frame, verilog) =
            two_figures_from("scripts/studio_speed.py", &folder, &[scene.to_owned()])?;
        Ok(Latency {
            scene,
            first_frame,
            verilog,
        })
    };
    SCENES.into_iter().map(measure).collect()
}
