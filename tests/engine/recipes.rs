//! Plays each recipe of the manual.

use spritegate::sim::{Backend, State};

use crate::rig::{each_frame, game, model, pads, values};

/// Plays the recipe under `heading`. The circuit is compared with the model in the first frames.
fn played(heading: &str, recording: &str) -> Vec<State> {
    let (_, rest) = include_str!("../../docs/recipes.md")
        .split_once(&format!("## {heading}\n"))
        .unwrap();
    let (_, rest) = rest.split_once("```toml\nformat = 2\n").unwrap();
    let (scene, presses) = (game(rest.split_once("```").unwrap().0), pads(recording));
    assert_eq!(compile::warnings(&scene), [""; 0]);
    each_frame(&scene, Backend::Native, &presses[..presses.len().min(12)]).for_each(drop);
    model(&scene, &presses)
}

fn last(states: &[State], variable: &str) -> f64 {
    states.last().unwrap().variable(variable).unwrap()
}

#[test]
fn every_shot_finds_a_hero_who_stands_still() {
    assert_eq!(last(&played("Aiming", "40 right, 240 none"), "hits"), 3.0);
}

#[test]
fn the_timer_counts_seconds() {
    assert_eq!(last(&played("A timer", "181 none"), "seconds"), 87.0);
}

#[test]
fn the_menu_wraps_round() {
    let states = played("A menu", "1 up, 1 a, 1 down, 1 none");
    assert_eq!(
        (last(&states, "chosen"), last(&states, "choice")),
        (2.0, 0.0)
    );
    assert_eq!(states[1].sprites[0].y, 133);
}

#[test]
fn a_hero_in_the_fire_loses_one_life_in_ninety_steps() {
    let lives = values(
        &played("A moment of safety after a hit", "15 right, 100 none"),
        "lives",
    );
    assert_eq!(lives.iter().filter(|&&it| it == 2.0).count(), 90);
}

#[test]
fn the_puck_halts_from_either_side() {
    for direction in ["left", "right"] {
        let puck =
            played("Drifting to a halt", &format!("10 {direction}, 120 none"))[129].sprites[0];
        assert!(puck.velocity == [0, 0] && puck.x.abs_diff(300) > 40);
    }
}

#[test]
fn the_best_score_outlives_the_game() {
    let states = played("A best score", "1 a, 1 none, 1 a, 1 b, 1 a, 1 none");
    assert_eq!((last(&states, "score"), last(&states, "best")), (1.0, 2.0));
}

#[test]
fn any_card_can_come_to_the_top_and_none_is_lost() {
    let mut tops = [0; 8];
    for state in played("A shuffled deck", &["1 a, 1 none"; 100].join(", ")) {
        let mut deck = state.array("deck").unwrap();
        tops[deck[0] as usize - 1] += 1;
        deck.sort_by(f64::total_cmp);
        assert_eq!(deck, [1., 2., 3., 4., 5., 6., 7., 8.]);
    }
    assert!(tops.iter().all(|&it| it > 8), "{tops:?}");
}

#[test]
fn a_crate_is_pushed_as_far_as_the_wall() {
    let states = played(
        "Pushing a crate on a grid",
        &["1 right, 1 none"; 6].join(", "),
    );
    assert_eq!(states[11].sprites[0].x, 64);
}

#[test]
fn the_ghost_visits_every_open_cell() {
    let states = played("Wandering", "500 none");
    let cells: std::collections::BTreeSet<_> = states
        .iter()
        .map(|it| (it.sprites[0].x / 16, it.sprites[0].y / 16))
        .collect();
    assert_eq!(cells.len(), 13);
}

#[test]
fn a_heart_goes_with_each_life() {
    let (_, rest) = include_str!("../../docs/recipes.md")
        .rsplit_once("format = 2\n")
        .unwrap();
    let shown: Vec<_> = each_frame(
        &game(rest.trim_end_matches(['`', '\n'])),
        Backend::Native,
        &pads("1 none, 2 a"),
    )
    .collect();
    assert_eq!(
        [1, 2].map(|it| shown[it].pixels.iter().filter(|&&it| it == 0xf46).count()),
        [192, 128]
    );
}
