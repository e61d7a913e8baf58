//! Generates random scenes. The sprites crowd into a corner or around the point where coordinates wrap, so
//! that things happen within a few steps.

use std::fmt::Write;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use spritegate::Scene;
use spritegate::hw::Buttons;

use crate::rig;

const RESPONSES: [&str; 5] = ["elastic", "reverse", "push-out", "rollback", "none"];
/// The sprites start within a square of this many pixels.
const ARENA: i32 = 96;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(0x5917e),
        failure_persistence: None,
        max_shrink_iters: 16,
        ..ProptestConfig::default()
    }
}

#[derive(Clone, Debug)]
pub struct Actor {
    /// This is measured from the world's corner, in sixteenths of a pixel.
    pub offset: [i32; 2],
    pub velocity: [i32; 2],
    pub size: [usize; 2],
    /// This is the number of frames in the actor's image, or 0 for a filled box.
    pub frames: usize,
    pub flip: &'static str,
    pub slides: bool,
    pub immovable: bool,
    pub group: usize,
    pub role: Option<&'static str>,
}

#[derive(Clone, Debug)]
pub struct Draw {
    pub wraps: bool,
    pub far_corner: bool,
    pub pixel_exact: bool,
    pub grid: bool,
    pub response: &'static str,
    /// These are the responses of group 1 against group 0, and against itself.
    pub rules: Option<[&'static str; 2]>,
    pub tile_size: i32,
    /// These cells are solid. They are counted from the world's corner.
    pub walls: Vec<[i32; 2]>,
    /// If present, the first sprite is a player of this speed.
    pub player: Option<i32>,
    pub actors: Vec<Actor>,
}

fn actor() -> impl Strategy<Value = Actor> {
    let side = || prop_oneof![4 => 1..=24_usize, 1 => 25..=64_usize];
    let speed = || prop_oneof![3 => -127..=127, 1 => -512..=512, 2 => (-3..=3).prop_map(|whole| whole * 16)];
    let motion = (
        [0..ARENA * 16, 0..ARENA * 16],
        [speed(), speed()],
        [side(), side()],
    );
    let look = (0..4_usize, select(&["", "x", "y", "xy"][..]));
    let roles = select(&[None, None, None, Some("hazard"), Some("pickup")][..]);
    let manner = (
        prop::bool::weighted(0.2),
        prop::bool::weighted(0.2),
        0..2_usize,
        roles,
    );
    (motion, look, manner).prop_map(
        |((offset, velocity, size), (frames, flip), (slides, immovable, group, role))| Actor {
            offset,
            velocity,
            size,
            frames,
            flip,
            slides,
            immovable,
            group,
            role,
        },
    )
}

/// Generates scenes that may use any feature.
pub fn anything() -> impl Strategy<Value = Draw> {
    let rule = || prop_oneof![4 => select(&RESPONSES[..]), 1 => Just("ignore")];
    let walls = prop_oneof![Just(vec![]), vec([0..12, 0..12], 1..10)];
    let collisions = (select(&RESPONSES[..]), prop::option::of([rule(), rule()]));
    let map = (select(&[8, 16, 32][..]), walls);
    let pool = (prop::option::weighted(0.3, 1..=127), vec(actor(), 2..9));
    (any::<[bool; 4]>(), collisions, map, pool).prop_map(
        |(
            [wraps, far_corner, pixel_exact, grid],
            (response, rules),
            (tile_size, walls),
            (player, actors),
        )| Draw {
            wraps,
            far_corner,
            pixel_exact,
            grid,
            response,
            rules,
            tile_size,
            walls,
            player,
            actors,
        },
    )
}

/// Generates scenes of boxes that all collide, with no player.
pub fn plain() -> impl Strategy<Value = Draw> {
    anything().prop_map(|draw| Draw {
        pixel_exact: false,
        rules: None,
        player: None,
        ..draw
    })
}

/// Generates scenes that are so crowded that a step, or a scanline, may run out of time.
pub fn crowded() -> impl Strategy<Value = Draw> {
    (anything(), vec(actor(), 20..250)).prop_map(|(mut draw, crowd)| {
        let boxes = crowd.into_iter().map(|actor| Actor { frames: 0, ..actor });
        draw.actors.extend(boxes);
        draw
    })
}

pub fn presses(frames: usize) -> impl Strategy<Value = Vec<Buttons>> {
    let held = any::<[bool; 4]>().prop_map(|[up, down, left, right]| {
        [Buttons {
            up,
            down,
            left,
            right,
        }; 4]
    });
    vec(held, frames.div_ceil(4)).prop_map(move |stretches| stretches.concat()[..frames].to_vec())
}

impl Draw {
    fn corner(&self) -> [i32; 2] {
        match (self.wraps, self.far_corner) {
            (_, false) => [0, 0],
            (false, true) => [640 - ARENA, 480 - ARENA],
            (true, true) => [-64, -64],
        }
    }

    /// Returns the actor's starting position, in sixteenths.
    fn position(&self, actor: &Actor) -> [i32; 2] {
        [0, 1].map(|axis| {
            let wanted = self.corner()[axis] * 16 + actor.offset[axis];
            let last = ([640, 480][axis] - actor.size[axis] as i32) * 16;
            if self.wraps {
                wanted.rem_euclid(1024 * 16)
            } else {
                wanted.min(last)
            }
        })
    }

    fn cells(&self, [x, y]: [i32; 2], [width, height]: [usize; 2]) -> Vec<[i32; 2]> {
        let cell = |pixel: i32| pixel.rem_euclid(1024) / self.tile_size;
        let rows = (y..y + height as i32).map(cell);
        rows.flat_map(|row| (x..x + width as i32).map(move |x| [cell(x), row]))
            .collect()
    }

    /// Returns the walls that no sprite starts in.
    fn solid_cells(&self) -> Vec<[i32; 2]> {
        let start = |actor: &Actor| self.cells(self.position(actor).map(|at| at / 16), actor.size);
        let taken: Vec<_> = self.actors.iter().flat_map(start).collect();
        let place = |wall: &[i32; 2]| {
            [0, 1].map(|axis| {
                (self.corner()[axis] / self.tile_size + wall[axis])
                    .rem_euclid(1024 / self.tile_size)
            })
        };
        self.walls
            .iter()
            .map(place)
            .filter(|cell| !taken.contains(cell))
            .collect()
    }

    pub fn is_in_a_wall(&self, corner: [i32; 2], size: [usize; 2]) -> bool {
        let cells = self.cells(corner, size);
        self.solid_cells().iter().any(|wall| cells.contains(wall))
    }

    pub fn scene(&self) -> Scene {
        let folder = tempfile::tempdir().unwrap();
        let pick = |choice: bool, names: [&'static str; 2]| names[usize::from(choice)];
        let mut toml = format!(
            "background = '#123'\nresponse = '{}'\nedges = '{}'\ncollision = '{}'\nbroad_phase = '{}'\n",
            self.response,
            pick(self.wraps, ["solid", "wrap"]),
            pick(self.pixel_exact, ["box", "pixel"]),
            pick(self.grid, ["all-pairs", "grid"]),
        );
        for (index, actor) in self.actors.iter().enumerate() {
            toml += &self.sprite(index, actor, folder.path());
        }
        let used = |group| self.actors.iter().any(|actor| actor.group == group);
        for (other, response) in self.rules.iter().flatten().enumerate() {
            if used(other) && used(1) {
                writeln!(
                    toml,
                    "[[rule]]\nbetween = ['g1', 'g{other}']\nresponse = '{response}'"
                )
                .unwrap();
            }
        }
        if self.player.is_some() {
            toml += "[[counter]]\nshows = 'deaths'\nposition = [30, 20]\n";
            toml += "[goal]\nposition = [100, 100]\nsize = [30, 30]\n";
        }
        toml += &self.map(folder.path());
        rig::scene_in(&toml, folder.path())
    }

    fn sprite(&self, index: usize, actor: &Actor, folder: &std::path::Path) -> String {
        let pixels = |sixteenths: [i32; 2]| sixteenths.map(|value| f64::from(value) / 16.0);
        let mut keys = vec![
            format!("position = {:?}", pixels(self.position(actor))),
            format!("size = {:?}", actor.size),
            format!("group = 'g{}'", actor.group),
            format!("immovable = {}", actor.immovable),
            format!(
                "on_wall = '{}'",
                if actor.slides { "slide" } else { "bounce" }
            ),
        ];
        match self.player {
            Some(speed) if index == 0 => keys.push(format!(
                "player = {{ speed = {} }}",
                f64::from(speed) / 16.0
            )),
            _ => keys.push(format!("velocity = {:?}", pixels(actor.velocity))),
        }
        if self.player.is_some() && index > 0 {
            keys.extend(actor.role.map(|role| format!("role = '{role}'")));
        }
        let color = |number: usize| 0x101 * (number as u16 % 15 + 1);
        if actor.frames == 0 {
            keys.push(format!("color = '#{:03x}'", color(index)));
        } else {
            let sheet = [actor.size[0] * actor.frames, actor.size[1]];
            let speckle = |x: usize, y: usize| {
                ((x * x + 3 * y + x * y + index) % 7 < 3).then(|| color(x + 2 * y))
            };
            rig::write_png(&folder.join(format!("{index}.png")), sheet, speckle);
            keys.push(format!("image = '{index}.png'"));
            keys.extend((actor.frames > 1).then(|| {
                format!(
                    "animation = {{ frames = {}, period = {} }}",
                    actor.frames,
                    index % 3 + 1
                )
            }));
            keys.extend((!actor.flip.is_empty()).then(|| format!("flip = '{}'", actor.flip)));
        }
        format!("[[sprite]]\n{}\n", keys.join("\n"))
    }

    fn map(&self, folder: &std::path::Path) -> String {
        let solid = self.solid_cells();
        let extent = |axis: usize| solid.iter().map(|cell| cell[axis] + 1).max();
        let (Some(columns), Some(rows)) = (extent(0), extent(1)) else {
            return String::new();
        };
        let mark = |cell: [i32; 2]| match solid.contains(&cell) {
            true => '#',
            false if (cell[0] + cell[1]) % 3 == 0 => 'o',
            false => '.',
        };
        let rows: Vec<String> = (0..rows)
            .map(|row| (0..columns).map(|column| mark([column, row])).collect())
            .collect();
        let size = self.tile_size as usize;
        rig::write_png(&folder.join("wall.png"), [size; 2], |x, y| {
            (x != y).then_some(0x010 * ((x + 3 * y) % 11) as u16)
        });
        let wall = if self.walls.len().is_multiple_of(2) {
            "image = 'wall.png'"
        } else {
            "color = '#88f'"
        };
        format!(
            "[map]\ntile_size = {size}\nrows = {rows:?}\n[map.tiles]\n'.' = {{ color = '#222' }}\n\
             'o' = {{ color = '#333' }}\n'#' = {{ {wall}, solid = true }}\n"
        )
    }
}
