//! Tests chasers among walls, and sprites that turn round beside one.

use crate::rig::{game, model, pads, play};

/// A cat chases a mouse that stands still, in a room with a short wall.
fn room(mouse: [u16; 2], chase: &str) -> String {
    format!(
        "response = 'none'
        kind.cat = {{ size = [16, 16], chase = {{ kind = 'mouse', speed = 2, {chase} }} }}
        kind.mouse = {{ size = [7, 7] }}
        sprite = [{{ kind = 'cat', position = [16, 16] }}, {{ kind = 'mouse', position = {mouse:?} }}]
        map.tile_size = 16
        map.tiles.'#'.solid = true
        map.rows = ['##########', '#     #  #', '#     #  #', '#        #', '#        #', '##########']"
    )
}

fn path(states: &[spritegate::sim::State]) -> Vec<[u16; 2]> {
    states
        .iter()
        .map(|it| [it.sprites[0].x, it.sprites[0].y])
        .collect()
}

#[test]
fn a_chaser_crosses_open_floor_and_stops_on_its_quarry() {
    let path = path(&play(&room([75, 61], ""), "40 none"));
    assert_eq!(path[10], [36, 36]);
    assert!(path[30..].iter().all(|&it| it == [70, 56]), "{path:?}");
}

#[test]
fn a_chaser_goes_round_a_wall_first() {
    let path = path(&play(&room([125, 21], ""), "150 none"));
    assert_eq!(path[10], [36, 16]);
    assert!(path[140..].iter().all(|&it| it == path[149]));
    assert!(path[149][0].abs_diff(120) <= 1 && path[149][1].abs_diff(16) <= 1);
}

#[test]
fn a_maze_route_keeps_to_the_grid() {
    let path = path(&model(
        &game(&room([75, 61], "route = 'maze'")),
        &pads("99 none"),
    ));
    assert!(path.iter().all(|[x, y]| x % 16 == 0 || y % 16 == 0));
}

#[test]
fn a_hit_box_is_mirrored_with_its_image_and_never_into_a_wall() {
    let toml = "sprite = [{ position = [40, 0], size = [16, 8], player = true, faces = 'right', hitbox = { position = [0, 0], size = [4, 8] } }]
        map = { tile_size = 16, rows = ['#   #'], tiles.'#'.solid = true }";
    let path = path(&play(toml, "20 right, 1 left, 30 left, 1 none"));
    // Facing right, the box is at the image's left, so the image reaches into the wall at x = 64.
    assert_eq!([20, 21, 51].map(|frame| path[frame][0]), [60, 48, 4]);
}

/// The cat is in a dead end that points at the mouse, and the way out leads away from it.
fn trap(route: &str, mouse: u16) -> String {
    let wall = "#".repeat(40);
    format!(
        "response = 'none'
        kind.cat = {{ size = [12, 12], chase = {{ kind = 'mouse', speed = 3, route = '{route}' }} }}
        kind.mouse.size = [6, 6]
        sprite = [{{ kind = 'cat', position = [50, 37] }}, {{ kind = 'mouse', position = [{mouse}, 40] }}]
        map.tile_size = 12
        map.tiles.'#'.solid = true
        map.rows = ['{wall}', '#', '# #####', '#     #', '#     #', '#######', '{wall}']"
    )
}

#[test]
fn a_shortest_route_leads_out_of_a_dead_end() {
    let is_caught =
        |states: Vec<spritegate::sim::State>| states.iter().any(|it| !it.hits.is_empty());
    assert!(is_caught(play(&trap("shortest", 90), "70 none")));
    assert!(!is_caught(model(
        &game(&trap("direct", 90)),
        &pads("70 none")
    )));
}

#[test]
fn a_quarry_beyond_16_cells_is_chased_as_in_a_maze() {
    let [shortest, direct] =
        ["shortest", "direct"].map(|route| path(&play(&trap(route, 300), "30 none")));
    assert_eq!(shortest, direct);
}
