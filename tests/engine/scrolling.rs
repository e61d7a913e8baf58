//! Tests worlds that are larger than the screen, on the circuit.

use crate::gallery::Gallery;
use crate::rig::play;

#[test]
fn the_picture_is_right_at_every_fine_offset_with_sprites_half_out_of_view() {
    for (scale, tile_size) in [(1, 8), (2, 32), (4, 16), (1, 11), (2, 18), (4, 63)] {
        let [width, height] = [640 / scale, 480 / scale];
        let gallery = Gallery {
            scale,
            tile_size,
            world: [2048, 1280],
            // One sprite is on each side of the view, and two more are in it only modulo 1,024.
            corners: vec![
                [1000, 60],
                [1040, 10],
                [1010 + width, 70],
                [1050, 20 + height],
                [40, 50],
                [1060, 1100],
            ],
            ..Gallery::default()
        };
        gallery.drift([1000, 3], 33);
    }
}

#[test]
fn the_view_stops_at_the_four_edges_of_the_largest_worlds() {
    for world in [[16_384, 512], [704, 16_384]] {
        let [right, bottom] = [world[0] - 20, world[1] - 12];
        let gallery = Gallery {
            scale: 1,
            tile_size: 32,
            world,
            corners: vec![[0, 0], [right, 0], [right, bottom], [0, bottom]],
            ..Gallery::default()
        };
        let [x, y] = [world[0] as u16 - 640, world[1] as u16 - 480];
        let cameras = gallery.tour_of_corners();
        assert_eq!(cameras, [[0, 0], [x, 0], [x, y], [0, y], [0, 0]]);
    }
}

#[test]
fn a_camera_that_stands_still_needs_no_rules() {
    let gallery = Gallery {
        scale: 2,
        tile_size: 16,
        world: [800, 320],
        corners: vec![[330, 30]],
        ..Gallery::default()
    };
    assert_eq!(
        gallery.tour("camera.position = [333, 37]", "2 none"),
        [[333, 37]; 2]
    );
}

#[test]
fn the_camera_follows_from_frame_0_and_stays_inside() {
    let toml = format!(
        "scale = 4
        camera.follow = 'hero'
        kind.hero = {{ size = [9, 9], velocity = [7.5, -3] }}
        sprite = [{{ kind = 'hero', position = [3850, 70] }}]
        rule = [{{ when = 'press a', do = 'remove hero' }}, {{ when = 'press b', do = 'restart' }}]
        map = {{ tile_size = 32, rows = ['{}', '', '', '', '', ''] }}",
        " ".repeat(125)
    );
    let states = play(&toml, "12 none, 2 a, 2 b");
    for state in &states[..13] {
        let hero = state.sprites[0];
        let centred = [
            (hero.x + 4 - 80).min(4000 - 160),
            (hero.y + 4).saturating_sub(60),
        ];
        assert_eq!(state.camera(), centred, "frame {}", state.frame);
    }
    assert_eq!(
        [0, 14, 15].map(|frame| states[frame].camera()),
        [[3774, 14], [3840, 0], [3774, 14]]
    );
    let line = serde_json::to_string(&states[0]).unwrap();
    assert!(
        line.contains(r#""x":3850,"#) && line.contains(r#""camera":{"x":3774,"y":14}"#),
        "{line}"
    );
}

#[test]
fn walls_tiles_edges_and_contacts_work_far_out_of_view() {
    let toml = format!(
        "variables = {{ coins = 0, bumps = 0, edges = 0 }}
        kind.ball = {{ velocity = [7, 0] }}
        sprite = [
            {{ kind = 'ball', position = [16260, 0] }},
            {{ kind = 'ball', position = [16300, 100] }},
            {{ position = [16350, 100] }},
            {{ position = [990, 100] }},
            {{ kind = 'ball', position = [16370, 200], on_edge = 'wrap' }},
        ]
        rule = [
            {{ when = 'ball hits coin', do = ['remove coin', 'coins += coin.x'] }},
            {{ when = 'ball hits wall', do = 'bumps += solid(ball.x + 16, 0)' }},
            {{ when = 'ball hits right', do = 'edges += 1' }},
        ]
        [map]
        tile_size = 32
        rows = ['{}o #']
        tiles = {{ o.kind = 'coin', '#'.solid = true }}",
        " ".repeat(509)
    );
    let states = play(&toml, "14 none");
    let end = &states[13];
    let values = ["coins", "bumps", "edges"].map(|name| end.variable(name).unwrap());
    assert_eq!(values, [16_288., 1., 1.]);
    let hits: Vec<_> = states.iter().flat_map(|state| state.hits.clone()).collect();
    assert!(
        !hits.is_empty() && hits.iter().all(|&pair| pair == [1, 2]),
        "{hits:?}"
    );
    assert_eq!(
        [0, 1, 3].map(|index| end.sprites[index].vx),
        [-112, -112, 0]
    );
    assert_eq!(end.sprites[4].x, 61);
}
