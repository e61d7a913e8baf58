//! Tests the rule compiler. The model runs a scene's rules as they are written, and the circuit runs the
//! compiled program.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

use cartridge::BANKS;
use compile::{Budget, Plan, Target, configure_as};
use fastrand::Rng;
use sim::ports::FRAME_CLOCKS;
use spritegate::Scene;
use spritegate::sim::{Backend, Frame};

use crate::random_game::{RandomGame, random_pads};
use crate::rig::{each_planned_frame, frames};

pub fn compare(
    (scene, text): (Scene, String),
    backend: Backend,
    seed: u64,
    count: usize,
) -> Vec<Frame> {
    let run = || {
        let (presses, plans) = (random_pads(seed, count), Plan::all());
        let mut rng = Rng::with_seed(seed);
        let plan =
            (backend == Backend::Native && rng.bool()).then(|| plans[rng.usize(..plans.len())]);
        let streams = rng.bool();
        // The banks are of block RAM for half of the plans that allow it.
        let plan = plan.map(|plan| {
            let target = Target {
                has_spram: !(plan.suits_block_ram() && seed % 2 == 1),
                ..plan.target
            };
            Plan {
                streams,
                target,
                ..plan
            }
        });
        let frames: Vec<_> = if let Some(plan) = plan.filter(|&plan| fits_spram(&scene, plan)) {
            println!("seed {seed}: {plan:?}");
            each_planned_frame(&scene, plan, &presses).collect()
        } else {
            frames(&scene, backend, &presses)
        };
        let bound = Budget::of(&scene).unwrap().worst_step() as usize;
        // A step that begins a level waits to the end of its frame for the flash.
        let waits =
            |clocks: &usize| plan.is_some_and(|it| it.regions() > 0) && clocks + 10 > FRAME_CLOCKS;
        let longest = frames
            .iter()
            .filter_map(Frame::busy_clocks)
            .filter(|it| !waits(it))
            .max();
        assert!(longest <= Some(bound), "{longest:?} clocks of {bound}");
        frames
    };
    catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(|_| panic!("seed {seed}:\n{text}"))
}

/// Returns whether the plan's memories fit in SPRAM. No board is ever given a plan that does not fit.
fn fits_spram(scene: &Scene, plan: Plan) -> bool {
    let flash_image = configure_as(scene, plan).unwrap().flash_image;
    flash_image.is_none_or(|flash_image| flash_image.bank_words.len() <= BANKS)
}

#[test]
fn a_plan_that_overfills_the_spram_is_not_tried() {
    let mut plans = Plan::all().into_iter();
    let plan = plans.find(|plan| plan.regions() == 4).unwrap();
    let overfills = |seed: &u64| !fits_spram(&RandomGame::scene(*seed).0, plan);
    let seed = (0..200).find(overfills).unwrap();
    assert_eq!(
        compare(RandomGame::scene(seed), Backend::Native, seed, 3).len(),
        3
    );
}

#[test]
fn random_expressions_have_the_same_values() {
    let mut values = BTreeSet::new();
    for seed in 0..6 {
        for frame in compare(RandomGame::sums(seed), Backend::Native, seed, 40) {
            let value = |name| (frame.state.variable(name).unwrap() * 256.0) as i32;
            values.extend(["v0", "v1", "v2", "v3"].map(value));
        }
    }
    assert!(values.len() > 60, "{values:?}");
    assert!(
        [i32::MIN, i32::MAX - 15, i32::MAX]
            .iter()
            .all(|limit| values.contains(limit))
    );
}

fn compare_programs(seeds: std::ops::Range<u64>) {
    let mut has_changed = false;
    for seed in seeds {
        let frames = compare(RandomGame::program(seed), Backend::Native, seed, 6);
        has_changed |= frames[5].state.arrays != frames[0].state.arrays;
    }
    assert!(has_changed);
}

#[test]
fn random_programs_have_the_same_effects() {
    compare_programs(0..10);
}

#[test]
#[ignore = "slow: `make replays` runs it"]
fn so_do_many_more() {
    compare_programs(10..200);
}

#[test]
fn random_games_give_the_same_frames() {
    let (mut births, mut loud, mut levels) = (0, 0, BTreeSet::new());
    // Few games make a sound, so go on past the first 16 until the games have shown enough.
    for seed in 0..48 {
        if seed >= 16 && births > 5 && loud > 50 && levels.len() > 1 {
            return;
        }
        let frames = compare(RandomGame::scene(seed), Backend::Native, seed, 40);
        let living = |frame: &Frame| frame.state.sprites.iter().filter(|s| !s.absent).count();
        births += frames
            .windows(2)
            .filter(|two| living(&two[1]) > living(&two[0]))
            .count();
        levels.extend(frames.iter().map(|frame| frame.state.level()));
        loud += frames
            .iter()
            .filter(|frame| frame.samples()[9] != 0)
            .count();
    }
    panic!("only {births} births, {loud} loud frames and levels {levels:?}");
}

#[test]
#[ignore = "slow: `make replays` runs it"]
fn so_does_verilator() {
    compare(RandomGame::scene(100), Backend::Verilator, 100, 20);
}
