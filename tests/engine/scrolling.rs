//! Worlds that are larger than the screen, on the circuit.

use spritegate::sim::{Backend, Frame};

use crate::rig::{each_frame, game_in, pads, play, write_png};

const BACKGROUND: u16 = 0x123;

fn tile_color(tile: usize, x: usize, y: usize) -> Option<u16> {
    (x != y).then_some(0x100 * ((5 * tile + x + 3 * y) % 15 + 1) as u16)
}

fn tile_at(column: usize, row: usize) -> usize {
    (column * column + 3 * row + column / 7) % 3
}

fn sprite_color(x: usize, y: usize) -> Option<u16> {
    (x + y != 9).then_some(0x011 * ((x + 2 * y) % 15 + 1) as u16)
}

/// A world of patterned tiles, with 20×12 sprites at `corners`.
struct Gallery {
    scale: usize,
    tile_size: usize,
    world: [usize; 2],
    corners: Vec<[usize; 2]>,
}

impl Gallery {
    /// Requires each frame to be the part of the world that its camera is on, and gives those.
    fn tour(&self, more: &str, presses: &str) -> Vec<[u16; 2]> {
        let (folder, side) = (tempfile::tempdir().unwrap(), self.tile_size);
        let tiles = |x: usize, y: usize| tile_color(x / side, x % side, y);
        write_png(&folder.path().join("tiles.png"), [3 * side, side], tiles);
        write_png(&folder.path().join("sprite.png"), [20, 12], sprite_color);
        let row = |row| (0..self.world[0] / side).map(move |at| tile_at(at, row).to_string());
        let rows: Vec<String> = (0..self.world[1] / side)
            .map(|at| row(at).collect())
            .collect();
        let mut toml = format!(
            "scale = {}\nbackground = '#123'\nresponse = 'ignore'\n{more}\n\
             [map]\ntile_size = {side}\ntileset = 'tiles.png'\nrows = {rows:?}\n\
             tiles = {{ 0.tile = 0, 1.tile = 1, 2.tile = 2 }}\n",
            self.scale
        );
        for corner in &self.corners {
            toml += &format!("[[sprite]]\nposition = {corner:?}\nimage = 'sprite.png'\n");
        }
        let (scene, presses) = (game_in(&toml, folder.path()), pads(presses));
        let frames = each_frame(&scene, Backend::Native, &presses);
        frames.map(|frame| self.check(&frame)).collect()
    }

    fn check(&self, frame: &Frame) -> [u16; 2] {
        let (camera, side) = (frame.state.camera(), self.tile_size);
        for (index, &shown) in frame.pixels.iter().enumerate() {
            let x = index % 640 / self.scale + usize::from(camera[0]);
            let y = index / 640 / self.scale + usize::from(camera[1]);
            let of_sprite = self.corners.iter().find_map(|&[left, top]| {
                let (x, y) = (x.checked_sub(left)?, y.checked_sub(top)?);
                sprite_color(x, y).filter(|_| x < 20 && y < 12)
            });
            let of_tile = tile_color(tile_at(x / side, y / side), x % side, y % side);
            let expected = of_sprite.or(of_tile).unwrap_or(BACKGROUND);
            assert_eq!(shown, expected, "({x}, {y}) from {camera:?}");
        }
        camera
    }
}

#[test]
fn the_picture_is_right_at_every_fine_offset_with_sprites_half_out_of_view() {
    for (scale, tile_size) in [(1, 8), (2, 32), (4, 16)] {
        let [width, height] = [640 / scale, 480 / scale];
        let gallery = Gallery {
            scale,
            tile_size,
            world: [2048, 1280],
            // One on each side of the view, and two that are in it only modulo 1,024.
            corners: vec![
                [1000, 60],
                [1040, 10],
                [1010 + width, 70],
                [1050, 20 + height],
                [40, 50],
                [1060, 1100],
            ],
        };
        let drift = "camera.position = [1000, 3]
            rule = [{ when = 'step', do = ['camera.x += 1', 'camera.y += 1'] }]";
        let cameras = gallery.tour(drift, "33 none");
        assert!(
            cameras
                .into_iter()
                .eq((0..33).map(|step| [1000 + step, 3 + step]))
        );
    }
}

#[test]
fn the_view_stops_at_the_four_edges_of_the_largest_worlds() {
    let leaps = "rule = [
        { when = 'press right', do = 'camera.x = 99999' },
        { when = 'press down', do = 'camera.y = 99999' },
        { when = 'press left', do = 'camera.x -= 99999' },
        { when = 'press up', do = 'camera.y = -0.5' },
    ]";
    for world in [[16_384, 512], [704, 16_384]] {
        let [right, bottom] = [world[0] - 20, world[1] - 12];
        let gallery = Gallery {
            scale: 1,
            tile_size: 32,
            world,
            corners: vec![[0, 0], [right, 0], [right, bottom], [0, bottom]],
        };
        let [x, y] = [world[0] as u16 - 640, world[1] as u16 - 480];
        let cameras = gallery.tour(leaps, "1 right, 1 down, 1 left, 2 up");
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
