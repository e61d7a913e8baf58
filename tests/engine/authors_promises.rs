//! Tests a scene's `[[promise]]` as it is loaded and simulated. `tests/proofs` has the tests of proving one.

use std::fs;
use std::path::Path;

use spritegate::Scene;

use crate::common::{fail, spritegate, succeed};

const GAME: &str = "format = 2\nvariables = { n = 0 }\nkind.ghost = {}\nkind.ball = { velocity = [2, 0] }\n\
                    sprite = [{ kind = 'ball', position = [0, 0] }, { kind = 'ball', position = [50, 50] }]\n\
                    rule = [{ when = 'step', do = 'n = (n + 1) % 4' }]\n\
                    function.bump.do = ['n += 1', 'return n']\n";

fn promising(keys: &str) -> String {
    format!("{GAME}[[promise]]\n{keys}\n")
}

#[test]
fn sim_names_the_first_step_that_breaks_a_promise_and_still_writes_its_output() {
    let folder = tempfile::tempdir().unwrap();
    let sim = |frames: usize| {
        let mut command = spritegate();
        command
            .current_dir(folder.path())
            .args(["sim", ".", "--png", "last.png", "--frames"])
            .arg(frames.to_string());
        command
    };
    for (keys, step) in [
        ("always = 'n < 3'", 3),
        ("always = 'n > before(n)'", 4),
        ("for = 'ball'\nalways = 'ball.x < 55'", 3),
        ("for = 'ball'\nalways = 'sqrt(ball.age) < 2'", 4),
    ] {
        fs::write(
            folder.path().join("scene.toml"),
            promising(&format!("name = 'mine'\n{keys}")),
        )
        .unwrap();
        succeed(&mut sim(step));
        fs::remove_file(folder.path().join("last.png")).unwrap();
        let error = fail(&mut sim(step + 3));
        assert_eq!(
            error.matches("breaks the promise \"mine\"").count(),
            1,
            "{error}"
        );
        assert!(
            error.contains(&format!("step {step} breaks")),
            "{keys}: {error}"
        );
        assert!(folder.path().join("last.png").exists());
    }
}

#[test]
fn a_promise_makes_no_hardware() {
    let verilog = |toml: &str| {
        let config = compile::configure(&Scene::parse(toml, Path::new(".")).unwrap()).unwrap();
        hw::to_verilog(&hw::Engine::from_config(&config), "engine").unwrap()
    };
    assert!(
        verilog(GAME)
            == verilog(&promising(
                "for = 'ball'\nalways = 'sqrt(ball.age) * ball.vx / n != 77'"
            ))
    );
}

#[test]
fn a_promise_that_makes_no_sense_is_refused_at_its_line() {
    for (keys, complaint) in [
        ("name = 'empty'", "always"),
        ("always = 'm > 0'", "`m`"),
        ("always = 'n >'", "n >"),
        ("always = 'random(3) < 3'", "would change the game"),
        ("always = 'bump() > 0'", "would change the game"),
        ("always = 'ball.x > 0'", "for = \"ball\""),
        (
            "always = 'ghost.x > 0'\nfor = 'ghost'",
            "there is never a `ghost`",
        ),
        ("always = 'before(before(n))'", "before"),
        ("always = 'n'\nnever = 'n'", "never"),
    ] {
        let error = Scene::parse(&promising(keys), Path::new(".")).expect_err(keys);
        let error = format!("{error:#}");
        assert!(
            error.contains(complaint) && error.starts_with("scene:"),
            "{keys}: {error}"
        );
    }
    let error = Scene::parse(&GAME.replace("(n + 1)", "before(n)"), Path::new("."))
        .err()
        .unwrap();
    assert!(format!("{error:#}").contains("before"), "{error:#}");
}

#[test]
fn every_built_in_game_makes_two_promises() {
    let scenes = fs::read_dir("scenes").unwrap().map(|it| it.unwrap().path());
    let games = scenes.filter(|it| it.extension().is_some_and(|it| it == "toml"));
    let games: Vec<_> = games
        .filter(|it| fs::read_to_string(it).unwrap().contains("\nstage = "))
        .collect();
    assert_eq!(games.len(), 12);
    for path in games {
        assert!(
            Scene::load(&path).unwrap().promises.len() >= 2,
            "{}",
            path.display()
        );
    }
}
