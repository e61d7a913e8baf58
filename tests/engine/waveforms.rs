//! Tests `spritegate sim --vcd`, with inner signals and for part of a run.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use vcd::Command;

use crate::common::{fail, succeed, vcd_variables};
use crate::rig::sprite;
use crate::sim_command::{folder_with, sim};

const FRAME_TIME: u64 = 420_000 * 40;

/// Writes a scene with two boxes, which meet in the step that runs during frame 2.
fn two_boxes() -> tempfile::TempDir {
    folder_with(&(sprite([100., 100.], [1., 0.], "") + &sprite([121., 100.], [-1., 0.], "")))
}

/// This maps each variable's path to its values and their times.
type Waves = BTreeMap<String, Vec<(u64, String)>>;

fn waves(folder: &Path, arguments: &str) -> Waves {
    waves_of("s.toml", folder, arguments)
}

fn waves_of(scene: &str, folder: &Path, arguments: &str) -> Waves {
    succeed(&mut sim(
        folder,
        &format!("{scene} --vcd a.vcd {arguments}"),
    ));
    let bytes = fs::read(folder.join("a.vcd")).unwrap();
    let mut parser = vcd::Parser::new(&bytes[..]);
    let header = parser.parse_header().unwrap();
    let paths: BTreeMap<_, _> = (vcd_variables(&header.items).into_iter())
        .map(|(path, var)| (var.code, path))
        .collect();
    let mut waves = Waves::new();
    let mut time = None;
    for command in parser {
        let (id, value) = match command.unwrap() {
            Command::Timestamp(next) => {
                assert!(time.replace(next) < Some(next), "time runs forwards");
                continue;
            }
            Command::ChangeScalar(id, bit) => (id, bit.to_string()),
            Command::ChangeVector(id, bits) => (id, bits.iter().map(ToString::to_string).collect()),
            Command::ChangeString(id, text) => (id, text),
            other => panic!("{other:?}"),
        };
        waves
            .entry(paths[&id].clone())
            .or_default()
            .push((time.unwrap(), value));
    }
    assert_eq!(
        waves.len(),
        paths.len(),
        "each variable has its own path, and a value"
    );
    waves
}

fn values<'a>(waves: &'a Waves, path: &str) -> Vec<&'a str> {
    waves[&format!("engine.{path}")]
        .iter()
        .map(|(_, value)| value.as_str())
        .collect()
}

/// A register that keeps changing while idle wastes power, and stops the simulators from skipping its logic.
#[test]
fn a_steps_registers_rest_between_steps_even_after_a_bounce() {
    let folder = tempfile::tempdir().unwrap();
    let presses = include_str!("../../scenes/breakout-win.input");
    fs::write(folder.path().join("win.input"), presses).unwrap();
    let arguments = "--input win.input --frames 81 --vcd-frames 80 --signals *.step.*_q";
    let waves = waves_of("breakout", folder.path(), arguments);
    let ring = values(
        &waves,
        "system.step.solver.obstacle_query.distance.ring_0_q",
    );
    assert!(ring[0].contains('1'), "the ball has not met a brick");
    let busy = &waves["engine.busy"];
    let step_ends = busy.last().unwrap().0;
    for (path, changes) in waves.iter().filter(|(path, _)| path.contains(".step.")) {
        let is_late = |change: &&(u64, String)| change.0 > step_ends + FRAME_TIME / 1000;
        assert_eq!(changes.iter().find(is_late), None, "{path}");
    }
}

#[test]
fn a_small_dump_shows_why_two_sprites_bounced() {
    let folder = two_boxes();
    let waves = waves(
        folder.path(),
        "--frames 4 --vcd-frames 2 --vcd-clocks step --signals *.manifold_builder.along *.velocity_solver",
    );
    assert!(fs::metadata(folder.path().join("a.vcd")).unwrap().len() < 30_000);
    assert_eq!(
        values(
            &waves,
            "system.step.solver.response_fsm.velocity_solver.state_q"
        )[..6],
        ["Idle", "ReadA", "ReadB", "WriteB", "RereadA", "WriteA"]
    );
    assert_eq!(
        values(&waves, "system.step.solver.manifold_builder.along.closing"),
        ["0", "1", "x"]
    );
    assert_eq!(
        values(&waves, "system.step.solver.manifold_builder.along.depth")[1],
        "0000001"
    );
    assert_eq!(values(&waves, "sprite0.x"), ["0001100110"]);
    let mut times = waves.values().flatten().map(|change| change.0);
    assert!(times.all(|time| (2 * FRAME_TIME..2 * FRAME_TIME + 200 * 40).contains(&time)));
}

#[test]
fn patterns_pick_blocks_registers_and_fields() {
    let folder = two_boxes();
    let usual = waves(folder.path(), "--vcd-clocks step");
    let picked = |patterns: &str| -> Vec<_> {
        let waves = waves(
            folder.path(),
            &format!("--vcd-clocks step --signals {patterns}"),
        );
        let extra = waves.into_keys().filter(|path| !usual.contains_key(path));
        extra.map(|path| path.replace("engine.", "")).collect()
    };
    assert_eq!(
        picked("system.step.motion.motion_fsm.state"),
        ["system.step.motion.motion_fsm.state_q"]
    );
    assert_eq!(
        picked(
            "top.core.engine.system.video.vga.started.q system.video.vga.started.d system.step.motion.integrator.position_pixel"
        ),
        [
            "system.step.motion.integrator.position.pixel",
            "system.video.vga.started_d",
            "system.video.vga.started_q"
        ]
    );
    assert_eq!(
        picked("engine.hit.fresh,busy system.video.vga.clock"),
        ["hit.fresh"]
    );
    assert_eq!(
        picked("*.lowest_hit.reading"),
        [
            "system.step.detector.broad_phase.lowest_hit.reading_q.sprite",
            "system.step.detector.broad_phase.lowest_hit.reading_q.valid"
        ]
    );
    assert_eq!(picked("system.step.*.state").len(), 17);
    assert!(picked("*").len() > 1000);
}

#[test]
fn every_signal_is_the_same_natively_and_in_verilator() {
    let folder = two_boxes();
    let [native, verilator] = ["native", "verilator"].map(|engine| {
        waves(
            folder.path(),
            &format!("--engine {engine} --frames 3 --vcd-clocks step --signals *"),
        )
    });
    for (path, changes) in &native {
        assert_eq!(changes, &verilator[path], "{path}");
    }
}

#[test]
#[ignore = "slow: `make replays` runs it"]
fn a_whole_frame_is_the_same_natively_and_in_rust_hdl() {
    let folder = two_boxes();
    let [native, interpreted] = ["native", "rust-hdl"].map(|engine| {
        let arguments = format!(
            "s.toml --engine {engine} --vcd - --signals *.state system.step.solver.manifold_builder"
        );
        succeed(&mut sim(folder.path(), &arguments))
    });
    assert!(native == interpreted && native.contains("sTravel "));
}

#[test]
fn the_model_gives_the_state_of_the_frames_asked_for() {
    let waves = waves(
        two_boxes().path(),
        "--engine model --frames 9 --vcd-frames 2-4",
    );
    assert_eq!(values(&waves, "sprite0.vx"), ["00010000", "11110000"]);
    assert_eq!(
        waves["engine.frame"]
            .iter()
            .map(|change| change.0 / FRAME_TIME)
            .collect::<Vec<_>>(),
        [2, 3, 4]
    );
}

#[test]
fn a_bad_choice_says_how_to_mend_it_and_writes_nothing() {
    let folder = two_boxes();
    for (arguments, remedy) in [
        (
            "--vcd a --signals system.step.moton.motion_fsm",
            "did you mean `system.step.motion`?",
        ),
        (
            "--vcd a --signals system.video.vga.down.zzz",
            "`system.video.vga.down` has advance, at_end, blank, blanking, clock, count,",
        ),
        (
            "--vcd a --signals manifold_builder",
            "write `*.manifold_builder`",
        ),
        (
            "--vcd a --signals *.manifold_builder.stete",
            "did you mean `*.manifold_builder.state`?",
        ),
        ("--vcd a --signals sprite0.x", "always there"),
        ("--vcd a --signals red.q", "`red` has no parts"),
        ("--signals busy", "--vcd <FILE>"),
        ("--vcd-clocks step", "--vcd <FILE>"),
        ("--vcd a --signals busy --engine model", "--engine native"),
        (
            "--vcd a --vcd-clocks step --engine model",
            "--engine native",
        ),
        ("--vcd a --vcd-frames 2-5 --frames 5", "give `--frames 6`"),
        ("--vcd a --vcd-frames 5-2", "as in `7-9`"),
        ("--vcd a --vcd-frames 2..5", "as in `7-9`"),
    ] {
        let error = fail(&mut sim(folder.path(), &format!("s.toml {arguments}")));
        assert!(error.contains(remedy), "{arguments}: {error}");
        assert_eq!(
            fs::read_dir(folder.path()).unwrap().count(),
            1,
            "{arguments}"
        );
    }
}
