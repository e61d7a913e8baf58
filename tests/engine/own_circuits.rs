//! Proves the circuits of random games. A bench must suit any game, whatever the exporter leaves out of its engine.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use platform::files::Outputs;
use prove::{Breach, Player, Selection, Settings, Source};
use scene::{Pads, Scene, Wording};

use crate::random_game::RandomGame;

/// Only a promise needs a player, and these games make none.
struct Nobody;

impl Player for Nobody {
    fn replay(&self, _: &Wording, _: &[Pads]) -> Result<Option<Breach>> {
        bail!("there is no promise")
    }

    fn hunt(&self, _: &Wording, _: Instant) -> Result<Result<Breach, usize>> {
        bail!("there is no promise")
    }
}

/// Runs those of a game's proofs whose names are `wanted`.
fn proves((scene, text): (Scene, String), wanted: impl Fn(&str) -> bool) -> Result<(), String> {
    let engine = compile::configure(&scene).unwrap();
    let all = Selection::of_scene(scene, &engine, Box::new(Nobody)).unwrap();
    let list = all.list();
    let names = list.lines().filter_map(|it| it.split(' ').next());
    let names: Vec<_> = names.filter(|it| wanted(it)).map(str::to_owned).collect();
    assert!(!names.is_empty(), "{text}");
    let settings = Settings {
        source: Source::BuiltIn,
        time_limit: Duration::from_secs(600),
        threads: 1,
    };
    let out = tempfile::tempdir().unwrap();
    let outcome = all
        .matching(&names)
        .unwrap()
        .prove(&settings, &Outputs::sparing([""; 0]).folder(out.path()));
    outcome.map_err(|error| format!("{error:#}\n{text}"))
}

#[test]
fn any_sounds_are_played_by_a_proved_processor() {
    for seed in 0..6 {
        proves(RandomGame::concert(seed), |name| name == "scene.sound")
            .unwrap_or_else(|it| panic!("{it}"));
    }
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn any_games_circuit_is_proved() {
    let first: u64 = std::env::var("SEED").map_or(0, |it| it.parse().unwrap());
    let failures =
        (first..first + 3).filter_map(|seed| proves(RandomGame::scene(seed), |_| true).err());
    let failures: Vec<_> = failures.collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
