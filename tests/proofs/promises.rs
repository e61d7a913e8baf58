//! Tests `prove --scene` on a scene's promises.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

use crate::command::outcomes;
use crate::common::{fail, spritegate, succeed};

struct Game(TempDir);

impl Game {
    fn new(toml: &str) -> Self {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("scene.toml"), toml).unwrap();
        Self(folder)
    }

    /// Returns a game with one hero and a pool of three shots.
    fn with(rules: &str, always: &str) -> Self {
        Self::new(&format!(
            "format = 2\nvariables = {{ n = 0, best = {{ keep = true }}, row = [1, 2, 3] }}\n\
             kind.hero = {{ player = {{ speed = 4 }} }}\nkind.shot = {{ limit = 3 }}\nkind.coin = {{}}\n\
             sprite = [{{ kind = 'hero', position = [0, 0] }}, {{ kind = 'coin', position = [100, 0] }}]\n\
             rule = [{rules}]\npromise = [{{ always = '{always}' }}]"
        ))
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = spritegate();
        command.current_dir(self.0.path()).args(arguments);
        command
    }

    /// Returns what `prove` prints. It must succeed exactly if that has no failure.
    fn report(&self, seconds: &str) -> String {
        let arguments = ["prove", "--scene", ".", "promise", "--timeout", seconds];
        let output = self.command(&arguments).output().unwrap();
        let report = String::from_utf8(output.stdout).unwrap();
        let is_proved = !report.is_empty() && outcomes(&report).iter().all(|it| it[1] == "proved");
        assert_eq!(output.status.success(), is_proved, "{report}");
        report
    }

    /// Requires the promise to fail, with buttons that break it in the circuit in the same step.
    fn refutation(&self) -> String {
        let report = self.report("200");
        assert_eq!(outcomes(&report)[0], ["promise.1", "FAILED"], "{report}");
        let (_, rest) = report.split_once("after step ").unwrap();
        let step: usize = rest.lines().next().unwrap().parse().unwrap();
        let sim = |frames: usize| {
            self.command(&[
                "sim",
                ".",
                "--input",
                "counterexamples/promise.1.input",
                "--frames",
                &frames.to_string(),
            ])
        };
        succeed(&mut sim(step));
        let error = fail(&mut sim(step + 1));
        assert!(error.contains(&format!("step {step} breaks")), "{error}");
        report
    }
}

const SHOOTING: &str = "{ when = 'press a', if = 'count(shot) < 2', do = 'spawn shot at 200, 200' }, \
                        { when = 'press b', for = 'shot', do = 'remove shot' }";

#[test]
fn the_manuals_promises_are_proved() {
    let (_, example) = include_str!("../../docs/promises.md")
        .split_once("```toml")
        .unwrap();
    let report = Game::new(example.split_once("```").unwrap().0).report("200");
    assert_eq!(
        outcomes(&report),
        ["promise.1", "promise.2", "promise.3"].map(|it| [it, "proved"])
    );
}

#[test]
fn a_pool_that_never_runs_dry_is_told_from_one_that_does() {
    let report = Game::with(SHOOTING, "count(shot) < 3").report("200");
    assert_eq!(outcomes(&report), [["promise.1", "proved"]]);
    let report = Game::with(&SHOOTING.replace("< 2", "<= 2"), "count(shot) < 3").refutation();
    assert!(report.contains("found by z3"), "{report}");
}

#[test]
fn an_index_that_can_leave_its_array_is_found() {
    let rules = |most| format!("{{ when = 'press a', do = 'n = min(n + 1, {most})' }}");
    let report = Game::with(&rules(2), "row[n] > 0").report("200");
    assert_eq!(outcomes(&report), [["promise.1", "proved"]]);
    Game::with(&rules(3), "row[n] > 0").refutation();
}

#[test]
fn a_promise_that_only_walking_breaks_is_broken_by_playing() {
    let report = Game::with("{ when = 'hero hits coin', do = 'n = 1' }", "n == 0").refutation();
    assert!(report.contains("a search of the game"), "{report}");
}

#[test]
fn a_promise_that_breaks_after_an_hour_is_never_called_proved() {
    let report = Game::with("{ when = 'step', do = 'n += 1' }", "n < 8000000").report("2");
    assert_eq!(outcomes(&report)[0], ["promise.1", "unknown"], "{report}");
    assert!(report.contains("(bounded)"), "{report}");
}

#[test]
fn a_promise_that_only_a_power_cut_breaks_is_never_called_proved() {
    let rules = "{ when = 'press a', if = 'n == 0', do = ['n = 1', 'best += 1'] }";
    let report = Game::with(rules, "best <= 1").report("2");
    assert_eq!(outcomes(&report)[0], ["promise.1", "unknown"], "{report}");
}
