//! Recorded runs of the built-in games, replayed on the circuit.

use serde_json::json;

use crate::project::*;

/// Replays a recording on the circuit, and requires the reference model to agree.
fn replay(scene: &str, recording: &str) -> Run {
    let path = format!(
        "{}/scenes/{scene}-{recording}.input",
        env!("CARGO_MANIFEST_DIR")
    );
    let lines = std::fs::read_to_string(&path).unwrap();
    let steps: usize = lines
        .lines()
        .map(|line| line.split(' ').next().unwrap().parse::<usize>().unwrap())
        .sum();
    let [circuit, model] = ["native", "model"]
        .map(|engine| Project::new().simulate(scene, engine, steps + 1, &["--input", &path]));
    assert!(circuit.trace == model.trace && circuit.picture == model.picture);
    circuit
}

#[test]
fn hardest_can_be_won() {
    let run = replay("hardest", "win");
    assert_eq!(
        [&run.last()["won"], &run.last()["deaths"]],
        [&json!(true), &json!(0)]
    );
    assert!(run.positions()[0][0] + 20 > 512, "the square has reached G");
}

#[test]
fn a_dot_sends_the_square_back_to_the_start() {
    let run = replay("hardest", "lose");
    let death = run
        .trace
        .iter()
        .position(|frame| frame["deaths"] == json!(1))
        .unwrap();
    assert!(
        positions(&run.trace[death - 1])[0][0] >= 160,
        "the square was among the dots"
    );
    assert_eq!(positions(&run.trace[death])[0], positions(&run.trace[0])[0]);
    assert_eq!(
        [&run.last()["won"], &run.last()["deaths"]],
        [&json!(false), &json!(1)]
    );
}

#[test]
fn gems_can_be_won() {
    let run = replay("gems", "win");
    assert_eq!(
        ["won", "pickups", "deaths"].map(|key| run.last()[key].clone()),
        [json!(true), json!(6), json!(0)]
    );
}

#[test]
fn neighbouring_dots_patrol_their_rows_in_opposite_directions() {
    let run = Project::new().simulate("hardest", "model", 220, &[]);
    for frame in &run.trace {
        let speed = |dot: usize| frame["sprites"][dot]["vx"].as_f64().unwrap();
        assert_eq!([2, 3, 4].map(speed), [-speed(1), speed(1), -speed(1)]);
    }
    for dot in 1..=4 {
        let path = || run.trace.iter().map(|frame| positions(frame)[dot]);
        let y = 168 + 32 * dot as u64;
        assert_eq!(
            (path().min(), path().max()),
            (Some([160, y]), Some([464, y]))
        );
    }
}
