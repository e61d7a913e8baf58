//! Compares the circuit with the model on one random scene after another. `make soak` runs the long version.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};
use spritegate::sim::{Backend, Frame};

use crate::compiled_rules;
use crate::random_game::RandomGame;
use crate::random_scene::{anything, crowded, presses};
use crate::rig::frames;

const FRAMES_TO_A_SCENE: u64 = 50;
/// One scene in this many is a game with random rules.
const GAME_ODDS: u64 = 2;

#[derive(Default)]
struct Tally {
    scenes: AtomicU64,
    frames: AtomicU64,
    pairs: AtomicU64,
    overflows: AtomicU64,
}

/// Compares one scene. Each has its own seed, so that a scene that fails can be run alone.
fn compare(seed: u64, count: u64, tally: &Tally) {
    let frames = match seed % GAME_ODDS {
        0 => compiled_rules::compare(
            RandomGame::scene(seed),
            Backend::Native,
            seed,
            count as usize,
        ),
        _ => heap(seed, count),
    };
    for frame in frames {
        tally.frames.fetch_add(1, Relaxed);
        tally
            .pairs
            .fetch_add(frame.state.hits.len() as u64, Relaxed);
        tally
            .overflows
            .fetch_add(frame.state.overflow.into(), Relaxed);
    }
    tally.scenes.fetch_add(1, Relaxed);
}

fn heap(seed: u64, count: u64) -> Vec<Frame> {
    let config = ProptestConfig {
        rng_seed: RngSeed::Fixed(seed),
        ..ProptestConfig::default()
    };
    let cases = (
        prop_oneof![5 => anything(), 1 => crowded()],
        presses(count as usize),
    );
    let (draw, presses) = cases
        .new_tree(&mut TestRunner::new(config))
        .unwrap()
        .current();
    frames(&draw.scene(), Backend::Native, &presses)
}

/// Stops at `most_frames` or after `longest`, whichever comes first.
fn soak(first_seed: u64, most_frames: u64, longest: Duration, progress: &ProgressBar) -> Tally {
    let (tally, next_scene, failed) = (Tally::default(), AtomicU64::new(0), AtomicBool::new(false));
    let began = Instant::now();
    let work = || {
        while began.elapsed() < longest && !failed.load(Relaxed) {
            let scene = next_scene.fetch_add(1, Relaxed);
            let count = most_frames
                .saturating_sub(scene * FRAMES_TO_A_SCENE)
                .min(FRAMES_TO_A_SCENE);
            if count == 0 {
                break;
            }
            let seed = first_seed.wrapping_add(scene);
            if catch_unwind(AssertUnwindSafe(|| compare(seed, count, &tally))).is_err() {
                failed.store(true, Relaxed);
                panic!(
                    "the engines disagree: `make soak SEED={seed} FRAMES={count}` shows it again"
                );
            }
            progress.inc(count);
        }
    };
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().unwrap().get() {
            scope.spawn(work);
        }
    });
    tally
}

#[test]
fn a_short_soak() {
    let tally = soak(1, 825, Duration::MAX, &ProgressBar::hidden());
    assert_eq!(
        (tally.scenes.into_inner(), tally.frames.into_inner()),
        (17, 825)
    );
    assert!(tally.pairs.into_inner() > 1000);
}

#[test]
#[ignore = "`make soak` runs it"]
fn as_long_as_asked() {
    let setting = |name: &str| {
        let text = std::env::var(name).ok().filter(|text| !text.is_empty())?;
        let number = text.replace([',', '_'], "").parse::<u64>();
        Some(number.unwrap_or_else(|_| panic!("{name}={text}: give a whole number")))
    };
    let longest = setting("MINUTES").map(Duration::from_mins);
    let most_frames = setting("FRAMES").or(longest.is_none().then_some(10_000));
    let progress = most_frames.map_or_else(ProgressBar::new_spinner, ProgressBar::new);
    let seed = setting("SEED").unwrap_or(1);
    let tally = soak(
        seed,
        most_frames.unwrap_or(u64::MAX),
        longest.unwrap_or(Duration::MAX),
        &progress,
    );
    progress.finish_and_clear();
    let [scenes, frames, pairs, overflows] =
        [tally.scenes, tally.frames, tally.pairs, tally.overflows].map(AtomicU64::into_inner);
    assert!(
        frames > 0,
        "nothing was compared: ask for at least a frame, or a minute"
    );
    println!(
        "From seed {seed}, the circuit and the model agree in all {frames} frames of {scenes} scenes. \
         They had {pairs} colliding pairs, and {overflows} frames that overflowed."
    );
}
