//! Tests sprites on slopes.

use spritegate::sim::State;

use crate::rig::{game, model, pads, play, values};

const TILES: &str = "[map]
    tile_size = 16
    tiles.'#' = { solid = true, color = '#888' }
    tiles.i = { solid = true, kind = 'ice' }
    tiles.u = { slope = [0, 16] }
    tiles.d = { slope = [16, 0] }
    tiles.'=' = { solid = 'top' }\n";

/// A hero of 12×16 pixels is at `position`. `ground` says whether it is on the ground.
fn hill(position: [i32; 2], rows: &[&str], rules: &str) -> String {
    format!(
        "variables = {{ ground = 0, count = 0 }}
        kind.hero = {{ size = [12, 16], gravity = 0.25, player = {{ speed = 2, jump = 4 }} }}
        sprite = [{{ kind = 'hero', position = {position:?} }}]
        rule = [{{ when = 'step', do = 'ground = hero.on_ground' }}, {rules}]
        {TILES} rows = {rows:?}"
    )
}

fn corner(state: &State) -> [u16; 2] {
    [state.sprites[0].x, state.sprites[0].y]
}

#[test]
fn a_walker_goes_over_a_hill_and_back_with_its_feet_on_the_line() {
    let rows = ["", "   u#d", "  u###d", "#########"];
    let states = play(&hill([10, 32], &rows, ""), "55 right, 55 left, 1 none");
    for (frame, state) in states.iter().enumerate().skip(1) {
        let x = 10 + 2 * frame.min(110 - frame) as i32;
        let height = (x + 6 - 32).min(112 - (x + 6)).clamp(0, 32);
        assert_eq!(corner(state), [x as u16, (32 - height) as u16], "{frame}");
        assert_eq!(state.variable("ground"), Some(1.0), "{frame}");
    }
}

#[test]
fn the_back_of_a_ramp_is_a_wall_and_its_tip_holds_a_corner() {
    let rows = ["", "", "  u", "#######"];
    let back = play(&hill([70, 32], &rows, ""), "20 left");
    assert_eq!(corner(&back[19]), [48, 32]);

    let over = play(&hill([10, 32], &rows, ""), "18 right, 9 none, 20 right");
    assert_eq!(corner(&over[26]), [46, 16]);
    assert_eq!(corner(&over[46])[1], 32);
}

#[test]
fn a_slope_is_a_ceiling_from_below_and_a_floor_at_any_speed() {
    let rows = ["", "", "  u", "", "", "#####"];
    let jump = play(&hill([34, 64], &rows, ""), "2 none, 30 a");
    assert_eq!(jump.iter().map(|it| corner(it)[1]).min(), Some(48));

    let thrown = hill([28, 0], &rows, "{ when = 'start', do = 'hero.vy = 32' }");
    assert_eq!(corner(&play(&thrown, "6 none")[5]), [28, 30]);
}

#[test]
fn a_ceiling_stops_a_walker_that_a_slope_would_lift_into_it() {
    let rules = "{ when = 'hero hits wall from left', do = 'count += 1' }";
    let rows = ["####", "", "  u#", "####"];
    let toml = hill([10, 32], &rows, rules).replace("[12, 16]", "[12, 24]");
    let states = play(&toml.replace("[10, 32]", "[10, 24]"), "30 right");
    assert_eq!(corner(&states[29]), [34, 16]);
    assert_eq!(values(&states, "count")[29], 1.0);
}

#[test]
fn rules_meet_the_tiles_of_a_hill_and_leave_nothing_in_it() {
    let rows = ["", "", " uii", "####"];
    let rules = "{ when = 'hero hits ice', do = 'count += 1' }";
    let states = play(&hill([0, 32], &rows, rules), "24 right");
    assert_eq!(values(&states, "count")[23], 1.0);

    let rules = "{ when = 'start', do = 'hero.x = 34' }";
    assert_eq!(
        corner(&play(&hill([0, 32], &rows, rules), "2 none")[1]),
        [34, 16]
    );
}

#[test]
fn a_shot_hits_a_slope_as_it_does_a_wall() {
    let toml = format!(
        "kind.shot = {{ size = [2, 2], velocity = [5, 0] }}
        sprite = [{{ kind = 'shot', position = [0, 8] }}]
        rule = [{{ when = 'shot hits wall', do = 'remove shot' }}]
        {TILES} rows = ['  u##', '#####']"
    );
    let states = play(&toml, "12 none");
    let last = states.iter().rfind(|it| !it.sprites[0].absent).unwrap();
    assert_eq!(corner(last), [35, 8]);
}

#[test]
fn down_with_a_jumps_on_a_slope_and_drops_through_a_ledge() {
    let rows = ["", "", "", " u#==", "###"];
    let end = |position| {
        let states = model(&game(&hill(position, &rows, "")), &pads("2 none, 9 down a"));
        corner(&states[10])[1]
    };
    assert!(end([18, 40]) < 30);
    assert!(end([60, 32]) > 36);
}

#[test]
fn kinds_of_tile_get_their_ground_by_name() {
    let toml = hill([0, 32], &["", "", " ri", "###"], "")
        + "\ntiles.r.kind = 'rock'\nkinds = { rock = { slope = [0, 8] }, ice = { solid = false } }";
    let states = model(&game(&toml), &pads("24 right"));
    assert_eq!(
        [9, 19].map(|frame| corner(&states[frame])),
        [[18, 28], [38, 32]]
    );
}
