//! Tests the sprites' built-in behaviours: falling, jumping, riding, chasing and leaving.

use spritegate::sim::{Backend, State};

use crate::rig::{frames, game, game_in, model, pads, play, write_png};

/// A jumper stands on a ledge that ends at x = 48, above a floor at y = 112.
const JUMPER: &str = "
    sprite = [{ position = [16, 48], size = [8, 16], gravity = 0.5, player = { speed = 4, jump = 5 } }]
    [map]
    tile_size = 16
    rows = ['', '', '', '', '---', '', '', '####################']
    tiles = { '-' = { solid = 'top' }, '#' = { solid = true } }
";

fn heights(states: &[State]) -> Vec<u16> {
    states.iter().map(|state| state.sprites[0].y).collect()
}

fn highest(presses: &str) -> u16 {
    *heights(&model(&game(JUMPER), &pads(presses)))
        .iter()
        .min()
        .unwrap()
}

#[test]
fn gravity_adds_before_the_move_and_stops_at_the_greatest_speed() {
    let states = play("sprite = [{ position = [0, 80], gravity = 4 }]", "18 none");
    assert_eq!(heights(&states)[..5], [80, 84, 92, 104, 120]);
    assert_eq!(states[10].sprites[0].vy, 512);
    assert_eq!(
        (states[17].sprites[0].y, states[17].sprites[0].vy),
        (464, 0)
    );
}

#[test]
fn a_jump_is_lower_if_let_go_early() {
    let states = play(JUMPER, "2 none, 12 a, 12 none, 2 up, 14 none");
    let lowest = |range: std::ops::Range<usize>| *heights(&states[range]).iter().min().unwrap();
    assert_eq!((lowest(0..26), lowest(26..42)), (25, 36));
    assert_eq!([25, 41].map(|frame| states[frame].sprites[0].y), [48; 2]);
}

#[test]
fn a_jump_is_forgiven_for_being_a_little_late_or_early() {
    assert!(highest("10 right, 20 a") < 40, "just off the ledge");
    assert_eq!(highest("8 right, 8 none, 3 a"), 48, "too late");

    // The jumper lands on the floor in step 21.
    let rises_again = |presses: &str| model(&game(JUMPER), &pads(presses))[30].sprites[0].y < 96;
    assert!(rises_again("8 right, 10 none, 20 a"));
    assert!(!rises_again("8 right, 6 none, 20 a"));
}

#[test]
fn a_ledge_stops_only_what_falls_on_to_it() {
    let below = JUMPER
        .replace("[16, 48]", "[16, 96]")
        .replace("jump = 5", "jump = 7.5");
    let states = play(&below, "2 none, 28 a");
    assert!(heights(&states).iter().any(|&y| y < 48));
    assert_eq!(states[29].sprites[0].y, 48);
}

#[test]
fn a_player_enters_a_gap_of_its_own_width_at_any_speed() {
    let corridor = |speed: u8, start: u8| {
        game(&format!(
            "sprite = [{{ position = [{start}, 0], player = {{ speed = {} }} }}]
             map = {{ tile_size = 16, rows = ['', '## ####', '## ####'], tiles.'#'.solid = true }}",
            f64::from(speed) / 16.0
        ))
    };
    for speed in (9..128).step_by(7).chain([127]) {
        for (start, presses) in [(0, "right"), (3, "right"), (61, "left"), (66, "left")] {
            let presses = pads(&format!("{} down {presses}", 16 * 40 / speed as usize + 6));
            let states = model(&corridor(speed, start), &presses);
            assert!(
                states.last().unwrap().sprites[0].y > 0,
                "at {speed}/16 from {start}"
            );
        }
    }
    let frames = frames(&corridor(115, 3), Backend::Native, &pads("8 down right"));
    assert_eq!(frames[7].state.sprites[0].x, 32);
}

#[test]
fn wrapping_and_removal_wait_until_the_sprite_is_wholly_outside() {
    let toml = "sprite = [
        { position = [630, 0], velocity = [4, 0], on_edge = 'wrap' },
        { position = [2, 100], velocity = [-6, 0], on_edge = ['remove', 'bounce'] },
        { position = [2, 200], velocity = [-6, 0], on_edge = 'stop' },
    ]";
    let states = play(toml, "5 none");
    assert_eq!(
        [2, 3].map(|frame| states[frame].sprites[0].x),
        [638, 1024 - 14]
    );
    assert_eq!(
        [2, 3].map(|frame| states[frame].sprites[1].absent),
        [false, true]
    );
    assert_eq!((states[4].sprites[2].x, states[4].sprites[2].vx), (0, 0));
}

#[test]
fn a_sprite_rides_what_it_stands_on_and_a_log() {
    let toml = "
        kind = { frog = {}, log = { size = [64, 16], velocity = [-1, 0.5] } }
        rule = [{ between = ['frog', 'log'], response = 'ride' }]
        sprite = [
            { position = [110, 82], gravity = 0.5 },
            { position = [100, 100], size = [48, 8], velocity = [1.5, 1], immovable = true },
            { kind = 'frog', position = [310, 300] },
            { kind = 'log', position = [300, 300] },
        ]";
    let states = play(toml, "30 none");
    let offset = |frame: usize, rider: usize| {
        let [rider, carrier] = [rider, rider + 1].map(|index| states[frame].sprites[index]);
        [rider.x.wrapping_sub(carrier.x), carrier.y - rider.y]
    };
    for frame in 10..30 {
        assert_eq!(offset(frame, 0), [offset(10, 0)[0], 16], "frame {frame}");
        assert_eq!(offset(frame, 2), [10, 0], "frame {frame}");
    }
}

#[test]
fn a_chaser_goes_round_corners() {
    let toml = "
        response = 'none'
        kind = { hero = {}, cat = { chase = { kind = 'hero', speed = 3.5 } } }
        [map]
        tile_size = 16
        rows = ['#####', '#c#h#', '# # #', '#   #', '#####']
        tiles = { '#'.solid = true, c.sprite = 'cat', h.sprite = 'hero' }";
    let states = play(toml, "30 none");
    assert!(states[..20].iter().all(|state| state.hits.is_empty()));
    assert_eq!(states[29].hits, [[0, 1]]);
}

#[test]
fn an_image_faces_its_way_plays_while_moving_and_overhangs_its_hit_box() {
    let folder = tempfile::tempdir().unwrap();
    // Each frame of the image has a dot of its own colour at its right edge.
    let dots = |x: usize, y: usize| (x % 8 == 7 && y == 0).then(|| [0xf00, 0x0f0, 0x00f][x / 8]);
    write_png(&folder.path().join("dots.png"), [24, 8], dots);
    let toml = "
        sprite = [{ kind = 'hero', position = [2, 0] }]
        rule = [{ when = 'press a', do = 'hero shows hurt' }]
        [kind.hero]
        image = 'dots.png'
        animations = { walk = { frames = 2, period = 1, while_moving = true }, hurt = { first = 2 } }
        hitbox = { position = [3, 0], size = [2, 8] }
        faces = 'right'
        player = { speed = 1 }";
    let presses = pads("2 none, 2 right, 2 left, 1 a, 9 left");
    let frames = frames(&game_in(toml, folder.path()), Backend::Native, &presses);
    let dot = |frame: usize| {
        let row = &frames[frame].pixels[..640];
        row.iter()
            .position(|&pixel| pixel != 0)
            .map(|x| (x, row[x]))
    };
    let (red, green, blue) = (0xf00, 0x0f0, 0x00f);
    let expected = [
        (9, red),
        (10, green),
        (11, red),
        (3, green),
        (2, red),
        (2, blue),
    ];
    assert_eq!([2, 3, 4, 5, 6, 7].map(dot), expected.map(Some));
    assert_eq!(
        frames[15].state.sprites[0].x,
        1024 - 3,
        "the edge stops its hit box"
    );
}

#[test]
fn each_player_has_its_own_pad_and_axis() {
    let toml = "sprite = [
        { position = [100, 100], player = { speed = 2, axis = 'y' } },
        { position = [200, 100], player = { speed = 3, pad = 2 } },
    ]";
    let end = &play(toml, "2 down right, 2 up2 left2, 1 none")[4].sprites;
    assert_eq!(
        [(end[0].x, end[0].y), (end[1].x, end[1].y)],
        [(100, 104), (194, 94)]
    );
}
