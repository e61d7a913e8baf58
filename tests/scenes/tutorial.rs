//! The tutorial, followed a step at a time.

use serde_json::{Value, json};

use crate::common::succeed;
use crate::project::{Project, Run};

const PAGE: &str = include_str!("../../docs/tutorial.md");

fn blocks(language: &str) -> Vec<&'static str> {
    let starts = PAGE
        .split("```")
        .filter_map(|block| block.strip_prefix(language));
    starts.filter(|block| block.starts_with('\n')).collect()
}

/// Plays the file as it stands after `steps` additions.
fn play(steps: usize, presses: &str, frames: usize) -> Run {
    let project = Project::new();
    project.write("scene.toml", blocks("toml")[..steps].concat());
    project.write("keys", presses);
    project.simulate("scene.toml", "model", frames, &["--input", "keys"])
}

fn bricks(frame: &Value) -> usize {
    let sprites = frame["sprites"].as_array().unwrap().iter();
    sprites
        .filter(|it| it["kind"] == "brick" && it["absent"].is_null())
        .count()
}

fn first(run: &Run, is_so: impl Fn(&Value) -> bool) -> usize {
    run.trace.iter().position(is_so).expect("it never happens")
}

#[test]
fn each_step_does_what_it_says() {
    assert_eq!(blocks("toml").len(), 9);
    let ball = |frame: &Value, key: &str| frame["sprites"][1][key].as_f64().unwrap();

    assert_eq!(play(1, "10 left up", 11).positions(), [[100, 224]]);

    let run = play(2, "", 400);
    assert!(run.trace.iter().any(|frame| ball(frame, "y") == 0.0));

    let run = play(3, "", 200);
    assert!(first(&run, |frame| frame["collisions"] == 1) < 100);
    assert_eq!(bricks(run.last()), 27);

    let run = play(4, "", 200);
    assert!(bricks(run.last()) < 27);
    assert_eq!(
        run.last()["variables"]["score"],
        10 * (27 - bricks(run.last()))
    );

    assert!(play(5, "", 1).picture != play(4, "", 1).picture);

    // With nothing pressed, the first ball is missed.
    let run = play(6, "", 300);
    let lost = first(&run, |frame| frame["variables"]["lives"] == 2);
    assert_eq!(run.trace[lost]["sprites"][1], run.trace[0]["sprites"][1]);

    let [plain, aimed] = [6, 7].map(|steps| play(steps, CATCH, 200));
    let caught = first(&aimed, |frame| {
        ball(frame, "y") > 200.0 && ball(frame, "vy") < 0.0
    });
    assert_ne!(
        ball(&aimed.trace[caught], "vx"),
        ball(&plain.trace[caught], "vx")
    );

    let run = play(8, "1500 left\n1 up", 1503);
    let over = first(&run, |frame| frame["variables"]["lives"] == 0);
    assert_eq!(run.trace[over]["sprites"], run.trace[1500]["sprites"]);
    assert_eq!(
        run.trace[1501]["variables"],
        json!({ "score": 0, "lives": 3 })
    );
}

/// Takes the paddle to where the first ball comes down.
const CATCH: &str = "34 right";

#[test]
fn its_commands_run_and_the_game_has_sound_and_no_warning() {
    let project = Project::new();
    project.write("scene.toml", blocks("toml").concat());
    project.write("run.input", CATCH);
    let commands = blocks("sh").concat();
    let mut ran = 0;
    for line in commands
        .lines()
        .filter_map(|line| line.strip_prefix("spritegate "))
    {
        let words: Vec<_> = line.split('#').next().unwrap().split_whitespace().collect();
        let mut command = project.command(&words);
        // The others need a display, the network, a minute or a board. Their flags are checked.
        if ["sim", "check", "new", "web"].contains(&words[0]) {
            let output = command.output().unwrap();
            let complaints = String::from_utf8_lossy(&output.stderr);
            assert!(
                output.status.success() && !complaints.contains("warning"),
                "{line}: {complaints}"
            );
            ran += 1;
        } else {
            succeed(command.arg("--help"));
        }
    }
    assert!(ran >= 3);
    let mut sound = hound::WavReader::open(project.path("run.wav")).unwrap();
    assert!(sound.samples::<i16>().any(|sample| sample.unwrap() > 1000));
}
