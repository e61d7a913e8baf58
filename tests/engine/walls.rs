//! Tests movement against edges and tiles on the circuit.

use spritegate::Scene;
use spritegate::hw::Mover;
use spritegate::sim::State;

use crate::rig::{buttons, idle, model, physics, player, scene, sprite, tick};

fn path(states: &[State]) -> Vec<(u16, u16)> {
    states
        .iter()
        .map(|state| (state.sprites[0].x, state.sprites[0].y))
        .collect()
}

fn map(rows: &[&str]) -> String {
    format!(
        "[map]\ntile_size = 8\nrows = {rows:?}\n[map.tiles]\n'.' = {{ color = '#000' }}\n'#' = {{ color = '#88f', solid = true }}\n"
    )
}

const SLIDER: &str = "size = [8, 8]; on_wall = 'slide'";

#[test]
fn a_sprite_leaves_the_wall_that_it_hits() {
    let states = physics(&scene(&sprite([0., 463.], [0., 1.], "")), &idle(5));
    assert_eq!(
        path(&states),
        [(0, 463), (0, 464), (0, 464), (0, 463), (0, 462)]
    );
}

#[test]
fn an_overshoot_ends_flush_and_turns_round() {
    let states = physics(&scene(&sprite([0., 1.], [0., -3.], "")), &idle(3));
    assert_eq!(path(&states), [(0, 1), (0, 0), (0, 3)]);
    assert_eq!(states[1].sprites[0].vy, 48);
}

#[test]
fn fractions_add_up_and_wrap() {
    let toml = format!("edges = 'wrap'\n{}", sprite([1023., 0.], [0.5, -0.25], ""));
    let states = physics(&scene(&toml), &idle(6));
    assert_eq!(
        path(&states),
        [
            (1023, 0),
            (1023, 1023),
            (0, 1023),
            (0, 1023),
            (1, 1023),
            (1, 1022)
        ]
    );
}

#[test]
fn a_diagonal_move_does_not_cut_a_corner() {
    let toml = sprite([0., 0.], [1., 1.], SLIDER) + &map(&["..", ".#"]);
    assert_eq!(path(&physics(&scene(&toml), &idle(2)))[1], (1, 0));
}

#[test]
fn sliding_does_not_catch_on_seams() {
    let toml = sprite([8., 8.], [-1., 1.], SLIDER) + &map(&["#"; 6]);
    assert_eq!(path(&physics(&scene(&toml), &idle(17)))[16], (8, 24));
}

#[test]
fn a_sprite_fits_a_corridor_of_its_own_width_and_stops_flush_at_its_end() {
    let toml = sprite([8., 0.], [0.5, 7.9375], SLIDER) + &map(&["#.#", "#.#", "#.#", "#.#", "###"]);
    assert_eq!(
        path(&physics(&scene(&toml), &idle(6))),
        [(8, 0), (8, 7), (8, 15), (8, 23), (8, 24), (8, 24)]
    );
}

#[test]
fn opposite_buttons_cancel() {
    let presses = ["r", "lr", "udl", "d", ""].map(buttons);
    let states = physics(&scene(&player([10, 10], 2.)), &presses);
    assert_eq!(
        path(&states),
        [(10, 10), (12, 10), (12, 10), (10, 10), (10, 12)]
    );
}

#[test]
fn the_map_is_read_only_along_an_edge_that_enters_new_cells() {
    let mut mover = Mover::new(false, Some(8));
    mover.from.next = 5.into();
    mover.distance.next = 6.into();
    mover.length.next = 8.into();
    mover.across.next = 12.into();
    mover.breadth.next = 8.into();
    mover.start.next = true;
    let mut reads = Vec::new();
    while !mover.done.val() {
        tick!(mover);
        mover.start.next = false;
        if mover.map_read.val() {
            reads.push((mover.map_column.val().index(), mover.map_row.val().index()));
        }
    }
    assert_eq!(reads, [(2, 1), (2, 2)]);
    assert_eq!(mover.position.val().index(), 11);
}

#[test]
fn bounce_never_sticks() {
    let bounce = Scene::load("bounce").unwrap();
    physics(&bounce, &idle(400));
    for second in model(&bounce, &idle(3600)).chunks(60) {
        for index in 0..4 {
            let span = |at: fn(&spritegate::sim::SpriteState) -> u16| {
                let places = || second.iter().map(|state| at(&state.sprites[index]));
                places().max().unwrap() - places().min().unwrap()
            };
            assert!(
                span(|s| s.x) >= 10 && span(|s| s.y) >= 10,
                "sprite {index}, frame {}",
                second[0].frame
            );
        }
    }
}

#[test]
fn walls_are_exact_for_tiles_of_any_size() {
    for tile in [9, 18, 25, 64] {
        let toml = format!(
            "sprite = [{{ position = [1, 1], size = [5, 5], velocity = [7, 7], on_wall = 'stop' }}]
            map = {{ tile_size = {tile}, rows = ['   #', '   #', '   #', '####'], tiles.'#' = {{ color = '#888', solid = true }} }}"
        );
        let states = crate::rig::play(&toml, "30 none");
        let sprite = &states[29].sprites[0];
        assert_eq!([sprite.x, sprite.y], [3 * tile - 5; 2]);
    }
}

/// Coordinates wrap at 1024, so the last cell of 18 pixels is only 16 wide.
#[test]
fn a_wall_holds_across_the_seam_whatever_the_size_of_its_tile() {
    let toml = "edges = 'wrap'
        sprite = [{ position = [990, 0], size = [30, 9], velocity = [3, 0], on_wall = 'stop' }]
        map = { tile_size = 18, rows = [' #'], tiles.'#' = { color = '#888', solid = true } }";
    assert_eq!(
        crate::rig::play(toml, "20 none")[19].sprites[0].x,
        1024 + 18 - 30
    );
}
