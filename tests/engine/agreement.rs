//! The circuit, in both simulators, and the reference model give the same frames.

use proptest::prelude::*;
use spritegate::Scene;
use spritegate::sim::Backend;

use crate::random_scene::{anything, presses, seeded};
use crate::rig::{frames, idle, physics};

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn native_physics_on_random_scenes(draw in anything(), presses in presses(16)) {
        physics(&draw.scene(), &presses);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(6) })]

    #[test]
    fn verilator_on_random_scenes(draw in anything(), presses in presses(30)) {
        frames(&draw.scene(), Backend::Verilator, &presses);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(2) })]

    #[test]
    fn native_and_verilator_on_random_scenes(draw in anything(), presses in presses(2)) {
        let scene = draw.scene();
        let [native, verilator] = [Backend::Native, Backend::Verilator].map(|backend| frames(&scene, backend, &presses));
        for (native, verilator) in native.iter().zip(&verilator) {
            prop_assert_eq!(native.busy_clocks(), verilator.busy_clocks());
        }
    }
}

#[test]
fn the_showcase_scenes_collide() {
    for name in ["mixed", "balls"] {
        let frames = frames(&Scene::load(name).unwrap(), Backend::Verilator, &idle(90));
        assert!(frames.iter().any(|frame| frame.state.audio), "{name}");
    }
}

#[test]
fn the_swarms_lose_nothing() {
    for (name, sprites) in [("swarm-256", 256), ("swarm-512", 512), ("swarm-1024", 1024)] {
        let frames = frames(&Scene::load(name).unwrap(), Backend::Verilator, &idle(16));
        assert!(frames.iter().all(|frame| !frame.state.overflow), "{name}");
        assert_eq!(frames[15].state.sprites.len(), sprites);
        assert!(frames[15].state.collisions > 20, "{name}");
    }
}
