//! Tests that the circuit, in each of its three simulators, gives the same frames as the reference model.

use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use spritegate::Scene;
use spritegate::hw::Buttons;
use spritegate::sim::{Backend, Frame, Simulation};

use crate::random_scene::{anything, presses, seeded};
use crate::rig::{beside_model, each_frame, frames, idle, pads, physics};

/// Returns frames from the native simulator, and requires `other` to match them clock for clock.
fn both(scene: &Scene, other: Backend, presses: &[Buttons]) -> Vec<Frame> {
    let [native, other] = [Backend::Native, other].map(|backend| frames(scene, backend, presses));
    let clocks = |frames: &[Frame]| frames.iter().map(Frame::busy_clocks).collect::<Vec<_>>();
    assert_eq!(clocks(&native), clocks(&other));
    native
}

/// Runs `check` on random scenes, each with `steps` of random presses.
fn on_random_scenes(config: ProptestConfig, steps: usize, check: impl Fn(&Scene, &[Buttons])) {
    let mut runner = TestRunner::new(config);
    let outcome = runner.run(&(anything(), presses(steps)), |(draw, presses)| {
        check(&draw.scene(), &presses);
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

fn compare_on_random_scenes(other: Backend, cases: u32, steps: usize) {
    // Each case compiles a simulator, so shrinking a failure would take minutes.
    let config = ProptestConfig {
        max_shrink_iters: 0,
        ..seeded(cases)
    };
    on_random_scenes(config, steps, |scene, presses| {
        _ = both(scene, other, presses)
    });
}

#[test]
#[ignore = "slow: `make replays` runs it"]
fn rust_hdls_physics_on_random_scenes() {
    on_random_scenes(seeded(16), 16, |scene, presses| _ = physics(scene, presses));
}

#[test]
fn native_and_verilator_on_random_scenes() {
    compare_on_random_scenes(Backend::Verilator, 2, 16);
}

#[test]
#[ignore = "slow: `make replays` runs it"]
fn all_three_simulators_on_more_random_scenes() {
    on_random_scenes(seeded(96), 16, |scene, presses| _ = physics(scene, presses));
    compare_on_random_scenes(Backend::Verilator, 5, 16);
    compare_on_random_scenes(Backend::RustHdl, 1, 2);
}

#[test]
#[ignore = "slow: `make replays` runs it"]
fn native_and_verilator_on_a_game_and_on_the_largest_swarm() {
    for name in ["gems", "swarm-8192"] {
        both(&Scene::load(name).unwrap(), Backend::Verilator, &idle(8));
    }
}

#[test]
fn two_cores_give_the_frames_that_one_does() {
    let presses = pads("2 none, 2 start, 2 a, 8 right a");
    for name in ["platformer", "invaders", "swarm-512"] {
        let scene = Scene::load(name).unwrap();
        let [one, two] = [false, true].map(|uses_two| {
            let circuit = Simulation::on_cores(&scene, uses_two).unwrap();
            let frames = beside_model(&scene, circuit, &presses);
            frames.map(|it| it.busy_clocks()).collect::<Vec<_>>()
        });
        assert_eq!(one, two, "{name}");
    }
}

#[test]
fn the_showcase_scenes_collide() {
    for name in ["mixed", "balls"] {
        let frames = frames(&Scene::load(name).unwrap(), Backend::Native, &idle(90));
        assert!(frames.iter().any(|frame| frame.state.audio), "{name}");
    }
}

fn swarms_lose_nothing(count: usize) {
    for sprites in [256, 512, 1024, 2048, 4096, 8192] {
        let (scene, presses) = (
            Scene::load(format!("swarm-{sprites}")).unwrap(),
            idle(count),
        );
        let mut pairs = 0;
        for frame in each_frame(&scene, Backend::Native, &presses) {
            assert!(
                !frame.state.overflow,
                "{sprites}, frame {}",
                frame.state.frame
            );
            assert_eq!(frame.state.sprites.len(), sprites);
            pairs += frame.state.hits.len();
        }
        assert!(pairs > 20, "{sprites}");
    }
}

#[test]
fn the_swarms_lose_nothing() {
    swarms_lose_nothing(16);
}

#[test]
#[ignore = "`make replays` runs it"]
fn the_swarms_lose_nothing_in_ten_seconds() {
    swarms_lose_nothing(600);
}
