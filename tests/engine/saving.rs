//! Tests kept variables at the pins of a flash chip, which loses its power at every point of a save.

use compile::{Plan, configure_as};
use fastrand::Rng;
use sim::flash::{Contents, Write};
use spritegate::Scene;
use spritegate::sim::{Pads, Simulation};

use crate::rig::{beside_model, game, pads};

const GAME: &str = "variables = { best = { value = 5, keep = true }, pair = { value = [-1.5, 7000000], keep = true } }
    rule = [{ when = 'press a', do = ['best += 1', 'pair[0] -= 1', 'pair[1] += 1'] }, { when = 'press b', do = 'goto 3 - level' }]
    level = [{ sprite = [{ position = [0, 0] }] }, { sprite = [{ position = [9, 9] }] }]";

fn saving() -> Plan {
    Plan {
        saves: true,
        ..Plan::default()
    }
}

/// Powers the game up, and plays `recording`. Returns the `best` that it began with, and what it wrote.
fn run(scene: &Scene, contents: &Contents, recording: &str) -> (f64, Vec<Write>) {
    let mut circuit = Simulation::with_flash(scene, saving(), contents.clone()).unwrap();
    let first = circuit.next_frame_with(Pads::default()).unwrap().state;
    let best = first.variable("best").unwrap();
    assert_eq!(
        first.array("pair").unwrap()[..2],
        [3.5 - best, 6_999_995.0 + best],
        "a save is whole"
    );
    for held in pads(recording) {
        circuit.next_frame_with(held).unwrap();
    }
    (best, circuit.flash().unwrap().writes.clone())
}

/// Carries out a write. Only the bits that are set in what `reached` returns get their new values.
fn apply(contents: &mut Contents, write: &Write, mut reached: impl FnMut() -> u8) {
    for &(address, byte) in &write.bytes {
        let mask = reached();
        contents.set(address, byte & mask | contents.get(address) & !mask);
    }
}

#[test]
fn a_power_cut_loses_the_newest_save_at_worst() {
    let (scene, mut contents, mut rng) = (game(GAME), Contents::default(), Rng::with_seed(1));
    let area = configure_as(&scene, saving())
        .unwrap()
        .program
        .unwrap()
        .save_area()
        .unwrap();
    // The sectors start with what some other design has left there.
    area.clone()
        .for_each(|address| contents.set(address, rng.u8(..)));
    let (first, writes) = run(&scene, &contents, "1 a, 33 none, 1 a, 12 none");
    assert_eq!(
        (first, writes.len()),
        (5.0, 11),
        "an erasure, and two records of five words"
    );
    for (done, write) in writes.iter().enumerate() {
        assert!(
            write
                .bytes
                .iter()
                .all(|(address, _)| area.contains(address))
        );
        let saved = if done < 6 { 5.0 } else { 6.0 };
        let mut torn = contents.clone();
        apply(&mut torn, write, || rng.u8(..));
        let (found, later) = run(
            &scene,
            &torn,
            if done % 4 == 1 {
                "1 a, 12 none"
            } else {
                "0 none"
            },
        );
        assert!(
            found == saved || (found == saved + 1.0 && done % 5 == 0),
            "{found} after {done} writes"
        );
        if !later.is_empty() {
            later
                .iter()
                .for_each(|write| apply(&mut torn, write, || 0xff));
            assert_eq!(
                run(&scene, &torn, "0 none").0,
                found + 1.0,
                "saving goes on after the cut"
            );
        }
        apply(&mut contents, write, || 0xff);
    }
    assert_eq!(run(&scene, &contents, "0 none").0, 7.0);
}

#[test]
fn saves_go_round_all_the_sectors() {
    let (scene, mut contents, mut erased) = (game(GAME), Contents::default(), Vec::new());
    for game in 0..18 {
        let (best, writes) = run(&scene, &contents, "1 a, 10 none");
        assert_eq!(best, f64::from(5 + game));
        erased.extend(writes.iter().filter(|it| it.erases).map(|it| it.bytes[0].0));
        writes
            .iter()
            .for_each(|write| apply(&mut contents, write, || 0xff));
    }
    assert_eq!(erased[16..], erased[..2]);
    assert_eq!(
        erased
            .iter()
            .collect::<std::collections::BTreeSet<_>>()
            .len(),
        16
    );
}

#[test]
fn a_value_that_always_changes_is_saved_twice_a_second_and_one_that_never_does_is_not() {
    assert!(
        run(&game(GAME), &Contents::default(), "40 none")
            .1
            .is_empty()
    );
    let (_, writes) = run(
        &game(&GAME.replace("press a", "hold a")),
        &Contents::default(),
        "85 a",
    );
    assert_eq!(writes.len(), 1 + 3 * 5);
}

#[test]
fn a_level_loads_while_the_flash_is_busy_with_a_save() {
    let (scene, plan) = (
        game(GAME),
        Plan {
            program: true,
            ..saving()
        },
    );
    let config = configure_as(&scene, plan).unwrap();
    let (start, assets) = config.flash_image.unwrap().image();
    assert!(start + assets.len() <= config.program.unwrap().save_area().unwrap().start);
    let presses = pads("1 a, 1 b, 3 none, 1 b, 8 none");
    let shown: Vec<_> =
        beside_model(&scene, Simulation::planned(&scene, plan).unwrap(), &presses).collect();
    assert_eq!([3, 13].map(|it| shown[it].state.level()), [2, 1]);
}
