//! Plays the built-in games through their recordings.

use std::fs;

use spritegate::Scene;
use spritegate::sim::{Backend, Pads, Simulation, State};

use crate::rig::{beside_model, each_frame, model, pads};

fn source(file: &str) -> String {
    fs::read_to_string(format!("{}/scenes/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Replays a recording, which must end its game. Up must then fade out, and go back to the title.
fn replay(game: &str, outcome: &str, backend: Backend) {
    let mut presses = pads(&source(&format!("{game}-{outcome}.input")));
    let four_buttons: Pads = "up down left right".parse().unwrap();
    assert!(
        presses
            .iter()
            .all(|&held| held | four_buttons == four_buttons)
    );
    let last = presses.len();
    presses.extend(pads("60 none, 1 up, 20 none"));

    let (mut states, mut loud, mut brightest) = (Vec::new(), 0, Vec::new());
    for frame in each_frame(&Scene::load(game).unwrap(), backend, &presses) {
        assert!(!frame.state.overflow);
        loud += usize::from(frame.samples().iter().any(|&sample| sample != 0));
        brightest.push(frame.pixels.iter().map(|it| it >> 8).max().unwrap());
        states.push(frame.state);
    }
    assert!(loud > 30, "it makes sounds");
    let stage = |state: &State| state.variable("stage").unwrap();
    assert_eq!(
        [0, last / 2, last].map(|frame| stage(&states[frame])),
        [0., 1., 2.]
    );
    let value = |name| states[last].variable(name).unwrap();
    let has_won = match game {
        "pong" => value("ours") > value("theirs"),
        _ => value("lives") > 0.,
    };
    assert_eq!(has_won, outcome == "win");
    let again = (last..states.len())
        .find(|&frame| stage(&states[frame]) == 0.)
        .unwrap();
    assert_eq!(states[again].sprites, states[0].sprites);
    assert!(brightest[again - 1] <= 2 && brightest[again] == brightest[0]);
}

macro_rules! games {
    ($($(#[$slow:meta])? $game:ident)*) => {$(
        mod $game {
            use super::*;

            const GAME: &str = stringify!($game);

            #[test]
            fn is_a_short_file() {
                let source = source(&format!("{GAME}.toml"));
                let (game, _) = source.split_once("\n[[promise]]").unwrap();
                assert!(game.lines().count() <= 300);
            }

            #[test]
            fn begins_on_the_circuit_as_in_the_model() {
                let scene = Scene::load(GAME).unwrap();
                let presses = pads(&source(&format!("{GAME}-lose.input")));
                let circuit = Simulation::new(&scene, Backend::Native).unwrap();
                let last = beside_model(&scene, circuit, &presses[..80]).last();
                assert_eq!(last.unwrap().state.variable("stage"), Some(1.));
            }

            #[test]
            $(#[$slow])?
            fn can_be_won() {
                replay(GAME, "win", Backend::Model);
            }

            #[test]
            $(#[$slow])?
            fn can_be_lost() {
                replay(GAME, "lose", Backend::Model);
            }

            #[test]
            #[ignore = "slow: `make replays` runs it"]
            fn is_the_same_on_every_engine() {
                for outcome in ["win", "lose"] {
                    replay(GAME, outcome, Backend::Native);
                    replay(GAME, outcome, Backend::Verilator);
                }
            }
        }
    )*};
}

games!(
    pong breakout invaders frogger maze platformer shooter blocks miner asteroids quest
    #[ignore = "slow: `make replays` runs it"]
    racer
);

fn won(game: &str) -> Vec<State> {
    let presses = pads(&source(&format!("{game}-win.input")));
    model(&Scene::load(game).unwrap(), &presses)
}

#[test]
fn the_platformer_is_won_over_two_long_levels() {
    let states = won("platformer");
    for level in [1, 2] {
        let in_level = states.iter().filter(|state| state.level() == level);
        assert_eq!(
            in_level.map(|state| state.camera()[0] + 320).max(),
            Some(2048)
        );
    }
}

#[test]
fn the_shooter_has_200_bullets_in_view_at_once() {
    let in_view = |state: &State| {
        let left = state.camera()[0];
        let sprites = state.sprites.iter().enumerate();
        let spores = sprites.filter(|&(slot, it)| !it.absent && state.kind(slot) == Some("spore"));
        spores
            .filter(|(_, it)| (left..left + 320).contains(&it.x) && it.y < 240)
            .count()
    };
    assert!(
        won("shooter")
            .iter()
            .filter(|state| in_view(state) >= 200)
            .count()
            > 60
    );
}

/// Plays the platformer from its title screen, and returns the corners of the fox and the crate in each frame.
fn fox_and_crate(buttons: &str) -> (Vec<[[u16; 2]; 2]>, State) {
    let presses = pads(&format!("1 start, 5 none, {buttons}"));
    let mut states = model(&Scene::load("platformer").unwrap(), &presses);
    let corner = |state: &State, kind: &str| {
        let mut sprites = state.sprites.iter().enumerate();
        let (_, sprite) = sprites
            .find(|(index, _)| state.kind(*index) == Some(kind))
            .unwrap();
        [sprite.x, sprite.y]
    };
    let path = states
        .iter()
        .map(|it| ["fox", "crate"].map(|kind| corner(it, kind)));
    (path.collect(), states.pop().unwrap())
}

#[test]
fn the_fox_shoves_a_crate_and_jumps_from_it_to_the_high_coins() {
    let (path, _) = fox_and_crate("100 right, 10 none");
    let [fox, crate_] = path[path.len() - 1];
    assert!(crate_[0] > 190 && fox[0] + 12 == crate_[0], "{path:?}");

    let climb = "100 right, 10 none, 14 a, 7 right a, 40 none";
    let (path, before) = fox_and_crate(climb);
    assert_eq!(path[path.len() - 1].map(|it| it[1]), [160, 176]);
    let (_, after) = fox_and_crate(&format!("{climb}, 40 a"));
    assert!(after.variable("coins") > before.variable("coins"));
}

#[test]
fn the_fox_never_shakes_on_a_raft() {
    let offsets = |state: &State| {
        let of_kind = |kind| {
            let sprites = state.sprites.iter().enumerate();
            sprites.filter(move |(index, it)| !it.absent && state.kind(*index) == Some(kind))
        };
        let (_, fox) = of_kind("fox").next()?;
        let (_, raft) = of_kind("raft").find(|(_, it)| (it.x..it.x + 32).contains(&(fox.x + 8)))?;
        Some((i32::from(raft.y) - i32::from(fox.y), raft.vy))
            .filter(|it| fox.vy == 0 && it.0.abs() < 20)
    };
    let rides: Vec<_> = won("platformer").iter().filter_map(offsets).collect();
    assert!(rides.iter().all(|ride| ride.0 == 16), "{rides:?}");
    assert!(rides.iter().filter(|ride| ride.1 != 0).count() > 20);
}
