//! Tests hazards, pick-ups and the goal on the circuit.

use cartridge::Packed;
use netlist::Netlist;
use sim::native::Native;
use sim::ports::FRAME_CLOCKS;
use spritegate::hw::{Engine, Score};
use spritegate::sim::Backend;

use crate::rig::{buttons, frames, idle, model, physics, player, scene, sprite};

const GOAL: &str = "[goal]\nposition = [130, 100]\nsize = [8, 8]\n";

#[test]
fn a_hazard_sends_the_player_back_and_counts_a_death() {
    let toml = player([100, 100], 4.) + &sprite([122., 100.], [0., 0.], "role = 'hazard'");
    let states = physics(&scene(&toml), &[buttons("r"); 5]);
    let progress: Vec<_> = states
        .iter()
        .map(|s| (s.sprites[0].x, s.game.unwrap().deaths))
        .collect();
    assert_eq!(progress, [(100, 0), (104, 0), (100, 1), (104, 1), (100, 2)]);
}

#[test]
fn the_goal_needs_every_pickup() {
    let toml = player([100, 100], 4.) + &sprite([130., 130.], [0., 0.], "role = 'pickup'") + GOAL;
    let presses: Vec<_> = "rrrrrdddduuuuuu"
        .chars()
        .map(|key| buttons(&key.to_string()))
        .collect();
    let states = physics(&scene(&toml), &presses);
    let first = |is_so: fn(&spritegate::sim::State) -> bool| states.iter().position(is_so);
    assert_eq!(first(|state| state.sprites[1].collected), Some(9));
    assert_eq!(first(|state| state.game.unwrap().won), Some(12));
    assert_eq!(
        states[14].sprites, states[12].sprites,
        "a won game stands still"
    );
}

#[test]
#[ignore = "slow: `make replays` runs it"]
fn the_counter_carries_and_stops_at_999() {
    let toml = player([100, 100], 1.) + &sprite([100., 100.], [0., 0.], "role = 'hazard'");
    assert_eq!(
        physics(&scene(&toml), &idle(1003))[1002]
            .game
            .unwrap()
            .deaths,
        999
    );
}

#[test]
fn the_count_and_the_win_are_on_the_screen() {
    let counter = "[[counter]]\nshows = 'pickups'\nposition = [8, 8]\ncolor = '#0f0'\n";
    let toml = player([100, 100], 7.)
        + &sprite([118., 100.], [0., 0.], "role = 'pickup'")
        + GOAL
        + counter;
    let frames = frames(&scene(&toml), Backend::Native, &[buttons("r"); 4]);
    let count = |frame: usize, color| {
        frames[frame]
            .pixels
            .iter()
            .filter(|&&pixel| pixel == color)
            .count()
    };
    assert!(count(1, 0x0f0) > 0 && count(1, 0x0f0) != count(0, 0x0f0));
    assert_eq!((count(0, 0xfff), count(1, 0xfff)), (256, 0));
    assert_eq!(count(2, 0xfd2), 0);
    assert!(count(3, 0xfd2) > 2000);
}

#[test]
fn the_score_port_follows_the_variables() {
    let toml = player([100, 100], 7.)
        + &sprite([100., 60.], [0., 7.], "role = 'hazard'")
        + &sprite([140., 100.], [0., 0.], "role = 'pickup'")
        + GOAL;
    let scene = scene(&toml);
    let presses = [vec![buttons(""); 12], vec![buttons("r"); 7]].concat();
    let netlist = hw::lower(&Engine::new(&scene).unwrap()).unwrap();
    let [held, port] = ["buttons", "score"].map(|name| netlist.port(Netlist::TOP, name).unwrap());
    let mut machine = Native::new(&netlist, &[vec![(port, 0, netlist[port].width)]], None)
        .unwrap()
        .machine;
    let (mut rows, states) = (vec![0; FRAME_CLOCKS], model(&scene, &presses));
    for (state, pressed) in states.iter().zip(&presses) {
        machine.set(held, 8 * u128::from(pressed.right));
        machine.run(&mut rows).unwrap();
        let (score, game) = (
            Score::unpack(rows[FRAME_CLOCKS / 2].into()),
            state.game.unwrap(),
        );
        let counts = [score.deaths, score.pickups].map(|it| it.ones.to_u16());
        assert_eq!((counts, score.won), ([game.deaths, game.pickups], game.won));
    }
    let last = states.last().unwrap().game.unwrap();
    assert!(last.deaths > 1 && last.pickups == 1 && last.won, "{last:?}");
}
