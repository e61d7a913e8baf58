//! Tests sprites that rules carry past an edge of the world.

use spritegate::sim::State;

use crate::rig::{game, idle, model, play};

fn road(at_edge: &str, start: i32, velocity: f64, rule: &str) -> String {
    format!(
        "variables.crossings = 0
        kind.car = {{ on_edge = '{at_edge}', velocity = [{velocity}, 0] }}
        sprite = [{{ kind = 'car', position = [{start}, 8] }}]
        rule = [{{ when = 'step', {rule} }}, {{ when = 'car hits left or right', do = 'crossings += 1' }}]"
    )
}

/// Returns what a player sees of the car: its column if it is on the screen.
fn seen(states: &[State]) -> Vec<Option<u16>> {
    let column = |state: &State| {
        let car = &state.sprites[0];
        Some(car.x).filter(|&x| !car.absent && (x + 15) % 1024 < 640 + 15)
    };
    states.iter().map(column).collect()
}

#[test]
fn a_sprite_that_a_rule_carries_leaves_as_one_that_flies_does() {
    for at_edge in ["wrap", "remove"] {
        for (start, velocity, push) in [(600, 0.0, 5), (20, 0.0, -3), (600, -1.0, 4), (20, 2.0, -7)]
        {
            let carried = play(
                &road(at_edge, start, velocity, &format!("do = 'car.x += {push}'")),
                "30 none",
            );
            let flying = road(
                at_edge,
                start,
                velocity + f64::from(push),
                "do = 'crossings += 0'",
            );
            let flying = model(&game(&flying), &idle(30));
            let ending = |states: &[State]| {
                (
                    seen(states)[29],
                    states[29].sprites[0].absent,
                    states[29].variable("crossings"),
                )
            };
            assert_eq!(
                ending(&carried),
                ending(&flying),
                "{at_edge} {velocity} {push}"
            );
            assert_eq!(ending(&carried).2, Some(1.0));
        }
    }
}

#[test]
fn a_sprite_that_a_rule_sends_outside_to_fly_in_is_left_to_do_so() {
    let states = play(
        &road("remove", 30, -4.0, "if = 'car.x < 20', do = 'car.x = 660'"),
        "20 none",
    );
    assert_eq!(seen(&states)[19], Some(596));
    assert_eq!(states[19].variable("crossings"), Some(0.0));
}
