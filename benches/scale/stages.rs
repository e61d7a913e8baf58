//! Measures how many clocks each stage of a step takes.

use anyhow::{Context, Result};
use sim::profile::high_clocks;
use spritegate::Scene;

use crate::simulated::FRAMES;

const SCENES: [&str; 7] = [
    "bounce",
    "swarm-256",
    "swarm-512",
    "swarm-1024",
    "swarm-2048",
    "swarm-4096",
    "swarm-8192",
];
pub const STAGES: [&str; 7] = [
    "Commit and copy",
    "Move",
    "Search",
    "Narrow phase",
    "Respond",
    "Rules and handing over",
    "All",
];
const SIGNALS: [&str; 6] = [
    "system.step.sprite_dma.reading_q",
    "system.step.motion.motion_fsm.busy",
    "system.step.detector.broad_phase.busy",
    "system.step.detector.broad_phase.offer.valid",
    "system.step.solver.busy_q",
    "system.step.busy",
];

/// Returns the clocks of each stage in each scene's busiest step.
pub fn measure_all() -> Result<Vec<(&'static str, [usize; STAGES.len()])>> {
    let measure = |name| {
        let frames = high_clocks(&Scene::load(name)?, SIGNALS, FRAMES)?;
        let busiest = frames.into_iter().max_by_key(|[.., all]| *all);
        // The counts nest: a response is part of an offer, and an offer is part of a scan.
        let [copy, motion, scan, offer, response, all] = busiest.context("there are no frames")?;
        Ok((
            name,
            [
                copy,
                motion,
                scan - offer,
                offer - response,
                response,
                all - copy - motion - scan,
                all,
            ],
        ))
    };
    SCENES.into_iter().map(measure).collect()
}
