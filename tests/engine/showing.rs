//! Checks what rules put on the screen: depths, fixed and hidden sprites, rooms, numbers and speech.

use spritegate::sim::{Backend, Frame};

use crate::rig::{frames, game, game_in, pads, play, write_png};

const WIDE_WORLD: &str = "scale = 4\nmap = { tile_size = 8, rows = ['                                                             .'], tiles.'.' = {} }\n";

fn pictures(scene: &str, recording: &str) -> Vec<Frame> {
    frames(&game(scene), Backend::Native, &pads(recording))
}

/// Returns the first column of the screen that has `color`.
fn left_edge(frame: &Frame, color: u16) -> Option<usize> {
    let places = (0..frame.pixels.len()).filter(|&at| frame.pixels[at] == color);
    places.map(|at| at % 640).min()
}

#[test]
fn a_spawned_sprite_can_be_on_top_and_a_hidden_one_still_collides() {
    let shown = pictures(
        "response = 'none'
        kind = { hero = { color = '#f00', limit = 1 }, flash = { color = '#0f0', depth = 1, limit = 1 } }
        sprite = [{ kind = 'hero', position = [50, 0] }]
        rule = [{ when = 'start', do = 'spawn flash at 50, 0' }, { when = 'press a', do = 'flash.visible = false' }]",
        "2 none, 3 a",
    );
    assert_eq!(
        [0, 1, 4].map(|it| shown[it].pixels[50]),
        [0xf00, 0x0f0, 0xf00]
    );
    assert_eq!(shown[4].state.hits, [[0, 1]]);
}

#[test]
fn neither_a_status_bar_nor_a_ship_shakes_under_a_slow_camera() {
    let scene = "camera = {}
        kind.ship = { color = '#f00', limit = 1, player = { axis = 'y' } }
        sprite = [{ kind = 'ship', position = [40.5, 50] }, { position = [9, 2], color = '#0f0', fixed = true }]
        rule = [{ when = 'step', do = ['camera.x += 0.3125', 'ship.x += 0.3125'] }]";
    let shown = pictures(&[WIDE_WORLD, scene].concat(), "20 none");
    for frame in &shown[2..] {
        assert_eq!(left_edge(frame, 0x0f0), Some(36));
        assert_eq!(left_edge(frame, 0xf00), left_edge(&shown[2], 0xf00));
    }
    assert!(shown[19].state.camera()[0] >= 5);
}

#[test]
fn the_camera_goes_by_rooms_and_keeps_to_a_sprite_that_changes_kind() {
    let scene = "camera = { follow = 'hero', rooms = true }
        kind = { hero = { velocity = [20, 0] }, ghost = {} }
        sprite = [{ kind = 'hero', position = [0, 50] }]
        rule = [{ when = 'every 3', for = 'hero', do = 'hero becomes ghost' }]";
    for state in play(&[WIDE_WORLD, scene].concat(), "20 none") {
        assert_eq!(state.camera(), [(state.sprites[0].x + 8) / 160 * 160, 0]);
    }
}

#[test]
fn a_texts_background_ends_with_its_number() {
    let shown = pictures(
        "variables.n = 7
        text = [{ position = [0, 0], text = '{n}', background = '#00f' }]
        rule = [{ when = 'press a', do = 'n = -8000000' }]",
        "2 none, 3 a",
    );
    let width = |frame: &Frame| frame.pixels[..640].iter().filter(|&&it| it != 0).count();
    assert_eq!([&shown[1], &shown[4]].map(width), [8, 64]);
}

#[test]
fn the_game_waits_until_a_speech_has_been_read() {
    let shown = pictures(
        &format!(
            "variables.steps = 0
            sprite = [{{ position = [0, 0], velocity = [1, 0] }}]
            rule = [{{ when = 'step', do = 'steps += 1' }}, {{ when = 'press b', do = 'say \"{}and {{steps}}.\"' }}]",
            "Twenty letters here ".repeat(6)
        ),
        "1 b, 9 none, 1 a, 2 none, 1 a, 2 none, 1 a, 2 none, 1 a, 4 none",
    );
    let lit = |frame: &Frame| {
        frame.pixels[640 * 240..]
            .iter()
            .filter(|&&it| it == 0xfff)
            .count()
    };
    assert!(
        lit(&shown[4]) < lit(&shown[9]) && lit(&shown[9]) < lit(&shown[12]),
        "it is typed, and A finishes it"
    );
    assert!(
        lit(&shown[18]) < lit(&shown[12]) && lit(&shown[22]) == 0,
        "A turns the page, and closes the last"
    );
    let progress = |frame: &Frame| (frame.state.variable("steps"), frame.state.sprites[0].x);
    assert!(
        shown[1..20]
            .iter()
            .all(|it| progress(it) == progress(&shown[1]))
    );
    assert!(progress(&shown[23]).1 > progress(&shown[1]).1);
}

#[test]
fn a_rule_can_choose_any_picture_of_a_sheet() {
    let folder = tempfile::tempdir().unwrap();
    write_png(&folder.path().join("sheet.png"), [40, 8], |x, _| {
        Some(1 + x as u16 / 8)
    });
    let scene = game_in(
        "kind.card = { image = 'sheet.png', size = [8, 8], animation = { first = 2 }, limit = 1 }
        sprite = [{ kind = 'card', position = [0, 0] }]
        rule = [{ when = 'step', do = 'card.frame = (card.frame + 1) % 5' }]",
        folder.path(),
    );
    let shown = frames(&scene, Backend::Native, &pads("6 none"));
    assert_eq!(
        shown.iter().map(|it| it.pixels[0]).collect::<Vec<_>>(),
        [3, 4, 5, 1, 2, 3]
    );
}

#[test]
fn moving_a_sprite_that_passes_walls_needs_no_placer() {
    let has_placer = |keys: &str| {
        let scene = game(&format!(
            "kind.icon = {{ limit = 1, {keys} }}
            sprite = [{{ kind = 'icon', position = [50, 0] }}]
            map = {{ rows = ['#'], tiles.'#' = {{ solid = true }} }}
            rule = [{{ when = 'step', do = 'icon.x -= 1' }}]"
        ));
        compile::configure(&scene).unwrap().placing.is_some()
    };
    assert_eq!(
        ["fixed = true", "on_wall = 'pass'", "on_wall = 'stop'"].map(has_placer),
        [false, false, true]
    );
}
