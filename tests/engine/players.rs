//! Tests the ways in which a player can be steered and can jump.

use fastrand::Rng;
use spritegate::sim::State;

use crate::random_game::random_pads;
use crate::rig::{game, model, pads, play};

/// A jumper stands on a floor at y = 400, in a shaft whose walls are at x = 16 and x = 80.
fn shaft(player: &str) -> String {
    let rows = "'#    #', ".repeat(25);
    format!(
        "kind.hero = {{ size = [8, 8], gravity = 0.25, player = {{ {player} }} }}
        sprite = [{{ kind = 'hero', position = [60, 392] }}]
        map = {{ tile_size = 16, rows = [{rows} '######'], tiles.'#'.solid = true }}\n"
    )
}

fn highest(states: &[State]) -> u16 {
    states.iter().map(|it| it.sprites[0].y).min().unwrap()
}

fn speeds(states: &[State]) -> Vec<i16> {
    states.iter().map(|it| it.sprites[0].vx).collect()
}

#[test]
fn speed_is_gained_and_lost_at_its_own_rates() {
    let toml = "sprite = [{ position = [99, 99], player = { speed = 2, accelerate = 0.5, brake = 0.75 } }]";
    let states = play(toml, "5 right, 5 left, 3 none");
    assert_eq!(
        speeds(&states),
        [0, 8, 16, 24, 32, 32, 20, 8, -8, -16, -24, -12, 0]
    );

    let at_once = |left_out| {
        speeds(&model(
            &game(&toml.replace(left_out, "")),
            &pads("2 right, 2 none"),
        ))
    };
    assert_eq!(at_once("accelerate = 0.5,"), [0, 32, 32, 20]);
    assert_eq!(at_once(", brake = 0.75"), [0, 8, 16, 0]);
}

#[test]
fn speed_does_not_build_up_against_a_wall() {
    let states = play(
        &shaft("speed = 4, jump = 3, accelerate = 1, brake = 0.0625"),
        "12 right, 3 left",
    );
    let columns: Vec<_> = states[12..].iter().map(|it| it.sprites[0].x).collect();
    assert_eq!(columns, [72, 71, 69]);
}

#[test]
fn air_jumps_are_counted_until_the_player_lands() {
    let toml = shaft("jump = 2, air_jumps = 1");
    let height = |recording| 392 - highest(&model(&game(&toml), &pads(recording)));
    assert_eq!(height("1 none, 30 a"), 7);
    assert_eq!(height("1 none, 8 a, 1 none, 30 a"), 14);
    assert_eq!(height("1 none, 8 a, 1 none, 8 a, 1 none, 9 a"), 14);

    let twice = "1 none, 8 a, 1 none, 22 a, ".repeat(2) + "1 none";
    let states = play(&toml, &twice);
    assert_eq!([highest(&states[..32]), highest(&states[32..])], [378; 2]);
}

#[test]
fn wall_jumps_climb_a_shaft() {
    let climb = "1 none, 6 right a, 1 right, 18 left a, 1 left, 18 right a, 1 right, 16 left a";
    let states = play(&shaft("speed = 3, jump = 4, wall_jump = [3, 4]"), climb);
    assert_eq!(
        (states[9].sprites[0].vx, states[9].sprites[0].vy),
        (-48, -60)
    );
    assert!(highest(&states) < 392 - 90, "{}", highest(&states));
    let without = model(&game(&shaft("speed = 3, jump = 4")), &pads(climb));
    assert_eq!(highest(&without), 392 - 30);
}

#[test]
fn a_wall_jump_leaves_the_wall_although_the_player_still_steers_at_it() {
    let toml = shaft("speed = 3, jump = 4, wall_jump = [2, -4]");
    let states = play(&toml, "1 none, 6 right a, 1 right, 14 right a");
    assert_eq!(
        speeds(&states)[9..21],
        [[-32; 10].as_slice(), &[48; 2]].concat()
    );
}

#[test]
fn letting_go_cuts_short_only_a_jump_that_the_button_began() {
    for spring in ["= -7", "= -1.5", "-= 2"] {
        let rule =
            format!("rule = [{{ when = 'step', if = 'hero.age == 5', do = 'hero.vy {spring}' }}]");
        let toml = shaft("jump = 3") + &rule;
        let let_go = play(&toml, "2 none, 5 a, 30 none");
        let held = model(&game(&toml), &pads("2 none, 35 a"));
        assert_eq!(highest(&let_go), highest(&held), "{spring}");
    }
}

#[test]
fn down_with_a_drops_through_a_ledge_and_nothing_else() {
    let scene = |x| {
        format!(
            "sprite = [{{ position = [{x}, 8], size = [8, 8], gravity = 0.5, player = {{ jump = 3 }} }}]
            [map]
            tile_size = 16
            rows = ['', '--#', '', '###']
            tiles = {{ '-' = {{ solid = 'top' }}, '#' = {{ solid = true }} }}"
        )
    };
    let ends = |states: Vec<State>| (highest(&states), states.last().unwrap().sprites[0].y);
    assert_eq!(ends(play(&scene(4), "2 down, 20 down a")), (8, 40));
    assert_eq!(ends(play(&scene(28), "2 down, 20 down a")), (0, 8));
    assert_eq!(ends(model(&game(&scene(4)), &pads("22 down"))), (8, 8));
}

#[test]
fn a_player_on_a_grid_finishes_its_move_and_turns_where_it_can() {
    let toml = "sprite = [{ position = [18, 18], player = { speed = 4, grid = 18 } }]";
    let states = play(toml, "1 right, 5 down, 6 none");
    let places: Vec<_> = states
        .iter()
        .map(|it| (it.sprites[0].x, it.sprites[0].y))
        .collect();
    assert_eq!(
        places[..7],
        [
            (18, 18),
            (22, 18),
            (26, 18),
            (30, 18),
            (34, 18),
            (36, 18),
            (36, 22)
        ]
    );
    assert_eq!(places[10..], [(36, 36); 2]);
}

#[test]
fn no_presses_take_a_player_off_its_grid() {
    let mut turns = 0;
    for seed in 0..60 {
        let mut rng = Rng::with_seed(seed);
        let (grid, size, speed) = (
            rng.u16(3..40),
            rng.u16(1..=8),
            f64::from(rng.u8(4..128)) / 16.0,
        );
        let mut row = || {
            (0..12)
                .map(|_| if rng.u8(..6) == 0 { '#' } else { ' ' })
                .collect::<String>()
        };
        let rows = [vec![String::new(); 2], (0..12).map(|_| row()).collect()].concat();
        let toml = format!(
            "sprite = [{{ position = [{grid}, 0], size = [{size}, {size}], player = {{ speed = {speed}, grid = {grid} }} }}]
            map = {{ tile_size = 16, rows = {rows:?}, tiles.'#'.solid = true }}"
        );
        let states = model(&game(&toml), &random_pads(seed, 300));
        for pair in states.windows(2) {
            let [before, after] = [0, 1].map(|it| &pair[it].sprites[0]);
            assert!(after.x % grid == 0 || after.y % grid == 0, "{toml}");
            turns += usize::from(before.vx != 0 && after.vy != 0);
        }
    }
    assert!(turns > 100, "{turns}");
}

#[test]
fn down_with_a_drops_through_a_sprite_that_is_solid_on_top() {
    let toml = "sprite = [
        { position = [10, 20], size = [8, 8], gravity = 0.5, player = { jump = 4 } },
        { position = [0, 40], size = [32, 4], solid = 'top' },
        { position = [0, 60], size = [32, 4], solid = true },
    ]";
    let states = crate::rig::play(toml, "20 none, 1 down a, 20 none, 1 down a, 4 none");
    let height = |frame: usize| states[frame].sprites[0].y;
    assert_eq!([19, 40].map(height), [32, 52]);
    assert!(height(45) < 52, "from a wall, it jumps");
}
