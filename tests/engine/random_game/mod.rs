//! Generates random format 2 scenes. They have kinds with any behaviour, small maps and layers, and arbitrary
//! rules.

mod effects;
mod rules;
mod sounds;
mod sprites;
mod statements;

use std::fmt::Write;
use std::path::Path;

use compile::configure;
use fastrand::Rng;
use spritegate::Scene;
use spritegate::sim::Pads;

use crate::rig;
use sprites::Keys;

const KINDS: [&str; 4] = ["ant", "bee", "cat", "solo"];
const TILES: [&str; 4] = ["brick", "coin", "shelf", "mud"];
const BUTTONS: [&str; 10] = [
    "up", "down", "left", "right", "a", "b", "start", "left2", "right2", "a2",
];
/// Everything starts within this many pixels of the origin.
const ARENA: [usize; 2] = [160, 120];

/// A scene is drawn again if its error has one of these in it.
const UNLUCKY: [&str; 4] = [
    "different speeds",
    "there is never a `solo`",
    "there is no room for",
    "pixels across",
];
const TOO_SLOW: [&str; 4] = [
    "the rules can take",
    "between two pictures",
    "a line has no time",
    "resolving one pair",
];

pub struct RandomGame {
    rng: Rng,
    toml: String,
    /// This makes optional features rarer. A circuit leaves out what its scene does not use, so some scenes
    /// must use little.
    thrift: u8,
    has_map: bool,
    is_large: bool,
    levels: usize,
    tile_size: usize,
    /// This is the origin of the part of the map that is not empty.
    origin: [usize; 2],
    /// These are the keys that each kind written so far passes on to its sprites.
    kinds: Vec<Keys>,
    /// This lists each word that names a sprite in the rule being written, with the sprite's kind.
    bindings: Vec<(&'static str, &'static str)>,
    /// These names are in scope too. A counter cannot be set.
    locals: Vec<&'static str>,
    counters: Vec<&'static str>,
    /// This many functions have been written.
    functions: usize,
    /// The scene may count in 256ths.
    is_fine: bool,
    is_program: bool,
    has_effects: bool,
    /// These layers have been written.
    layer_names: Vec<&'static str>,
}

impl RandomGame {
    /// Returns a scene and its text. A scene is drawn again if its rules could take longer than a frame, or
    /// if it is unlucky.
    pub fn scene(seed: u64) -> (Scene, String) {
        Self::first_that_fits(seed, Self::draw)
    }

    /// Works like [`Self::scene`], but the scene has many blocks of statements, which run in every step.
    pub fn program(seed: u64) -> (Scene, String) {
        Self::first_that_fits(seed, |seed| {
            Self {
                is_program: true,
                thrift: 1,
                ..Self::new(seed)
            }
            .write()
        })
    }

    /// Works like [`Self::scene`], but the scene always turns and blends.
    pub fn with_effects(seed: u64) -> (Scene, String) {
        Self::first_that_fits(seed, |seed| {
            Self {
                has_effects: true,
                ..Self::new(seed)
            }
            .write()
        })
    }

    fn first_that_fits(seed: u64, draw: fn(u64) -> Option<(Scene, String)>) -> (Scene, String) {
        let mut draws = (0..).filter_map(|attempt| draw(seed ^ (attempt << 48)));
        let fits = |(scene, _): &(Scene, String)| match configure(scene) {
            Err(error) if TOO_SLOW.iter().any(|it| error.to_string().contains(it)) => false,
            config => config.map(|_| true).unwrap(),
        };
        draws.find(fits).unwrap()
    }

    fn draw(seed: u64) -> Option<(Scene, String)> {
        Self::new(seed).write()
    }

    fn write(self) -> Option<(Scene, String)> {
        let mut game = self;
        let folder = tempfile::tempdir().unwrap();
        game.settings();
        KINDS.iter().for_each(|kind| game.kind(kind, folder.path()));
        game.tiles(folder.path());
        for _ in 0..game.levels {
            game.level(folder.path());
        }
        game.responses();
        game.functions();
        let rules = if game.is_program {
            7
        } else {
            game.rng.u8(..12) / game.thrift
        };
        (0..rules).for_each(|_| game.rule());
        for (level, button) in (2..=game.levels).zip(&BUTTONS[2..]) {
            game.line(format!(
                "[[rule]]\nwhen = 'press {button}'\ndo = 'goto {level}'"
            ));
        }
        game.effect_rules();
        game.texts_and_sounds(folder.path());
        if game.one_in(4) {
            game.line(
                "[[rule]]\nwhen = 'every 9'\ndo = ['play tune', 'spawn ant at solo.x, solo.y']",
            );
        }
        game.load(folder.path())
    }

    /// Returns a scene that does nothing but evaluate long expressions.
    pub fn sums(seed: u64) -> (Scene, String) {
        let mut game = Self::new(seed);
        (game.has_map, game.levels, game.thrift, game.is_fine) = (false, 1, 1, seed % 2 == 1);
        game.toml = "format = 2\nvariables = { v0 = 3, v1 = -0.3125, v2 = 7999999.5, v3 = 0, row = [5, -6, 7] }\n\
                     kind.solo = { variables = { own = 1 } }\nkind.ant = {}\nkind.bee = {}\n\
                     kind.cat = {}\nsprite = [{ kind = 'solo', position = [9, 9] }]\n"
            .to_owned();
        for rule in 0..24 {
            let (target, value) = (rule % 4, game.expression(4));
            let action = format!("v{target} = {value}");
            let when = format!("press {}", BUTTONS[rule / 4]);
            game.line(format!("[[rule]]\nwhen = {when:?}\ndo = {action:?}"));
        }
        // Whatever else is drawn, these two assignments reach the limits of a number.
        game.line("[[rule]]\nwhen = 'every 7'\ndo = ['v0 = 8000000 + abs(v0) + 400000', 'v1 = -8000000 - abs(v1) - 400000']");
        game.load(Path::new(".")).unwrap()
    }

    fn new(seed: u64) -> Self {
        let (mut rng, mut shape) = (Rng::with_seed(seed), Rng::with_seed(!seed));
        Self {
            origin: [0, 0],
            thrift: [1, 1, 2, 5][rng.usize(..4)],
            has_map: rng.u8(..4) > 0,
            is_large: shape.bool(),
            levels: [1, 1, 1, 2, 3][shape.usize(..5)],
            tile_size: [8, 13, 16, 18, 32][shape.usize(..5)],
            kinds: Vec::new(),
            locals: Vec::new(),
            counters: Vec::new(),
            functions: 0,
            is_program: false,
            is_fine: shape.u8(..3) == 0,
            has_effects: shape.u8(..4) == 0,
            layer_names: Vec::new(),
            rng,
            toml: String::new(),
            bindings: vec![("solo", "solo")],
        }
    }

    fn load(self, folder: &Path) -> Option<(Scene, String)> {
        match Scene::parse(&self.toml, folder) {
            Ok(scene) => Some((scene, self.toml)),
            Err(error) if UNLUCKY.iter().any(|it| format!("{error:#}").contains(it)) => None,
            Err(error) => panic!("{error:#}\n{}", self.toml),
        }
    }

    fn line(&mut self, text: impl AsRef<str>) {
        writeln!(self.toml, "{}", text.as_ref()).unwrap();
    }

    fn one_in(&mut self, odds: u8) -> bool {
        self.rng.u8(..odds) == 0
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    /// Writes `key` as one of `values`, one time in `odds`.
    fn maybe(&mut self, odds: u8, key: &str, values: &[&str]) -> bool {
        let is_given = odds == 1 || self.one_in(odds * self.thrift);
        let value = self.pick(values);
        if is_given {
            self.line(format!("{key} = {value}"));
        }
        is_given
    }

    fn speed(&mut self) -> f64 {
        match self.thrift > 2 || self.rng.bool() {
            true => self.rng.i8(-3..=3).into(),
            false if self.is_fine && self.rng.bool() => f64::from(self.rng.i16(-700..700)) / 100.0,
            false if self.one_in(4) => f64::from(self.rng.i16(-512..=512)) / 16.0,
            false => f64::from(self.rng.i8(-127..)) / 16.0,
        }
    }

    fn settings(&mut self) {
        self.line("format = 2\nbackground = '#123'");
        if self.has_map && self.is_large {
            self.maybe(
                1,
                "camera",
                &[
                    "{ follow = 'solo' }",
                    "{ follow = 'ant' }",
                    "{ follow = 'bee', rooms = true }",
                    "{}",
                ],
            );
        }
        self.maybe(1, "scale", &["4", "4", "4", "2", "1"]);
        self.maybe(
            if self.has_effects { 2 } else { 5 },
            "collision",
            &["'pixel'"],
        );
        self.maybe(6, "broad_phase", &["'grid'"]);
        self.maybe(6, "edges", &["'wrap'"]);
        let responses = [
            "'none'",
            "'ignore'",
            "'push-out'",
            "'reverse'",
            "'rollback'",
        ];
        self.maybe(2, "response", &responses);
        self.maybe(4, "buttons", &["{ a = 'left+right', start = ['up', 'b'] }"]);
        let v0 = self.pick(&["0", "0", "{ keep = true }"]);
        self.line(format!(
            "variables = {{ v0 = {v0}, v1 = 2.5, v2 = -7, v3 = 100000, row = [5, -6, 7] }}"
        ));
    }

    /// Writes an image that has holes, and either few colours or many.
    fn write_image(&mut self, path: &Path, size: [usize; 2]) {
        let (colors, salt) = (self.pick(&[1, 3, 12, 70]), self.rng.usize(..4096));
        let pixel = |x: usize, y: usize| {
            let noise = x * x + 3 * y + x * y + salt;
            (noise % 5 < 3).then_some(((noise % colors * 59 + salt) % 4096) as u16)
        };
        rig::write_png(path, size, pixel);
    }

    fn tiles(&mut self, folder: &Path) {
        if !self.has_map {
            return;
        }
        let size = self.tile_size;
        self.write_image(&folder.join("coin.png"), [3 * size, size]);
        let coin = self.pick(&[
            "color = '#ff0'",
            "tile = 1",
            "tile = 0, animation = { frames = 3, period = 2 }",
        ]);
        self.line(format!(
            "[map]\ntile_size = {size}\ntileset = 'coin.png'\n[map.tiles]\n\
             '#' = {{ color = '#888', solid = true }}\n\
             '=' = {{ color = '#a50', solid = true, kind = 'brick' }}\n\
             'o' = {{ {coin}, kind = 'coin' }}\n\
             '-' = {{ color = '#0a0', solid = 'top', kind = 'shelf' }}\n\
             '~' = {{ color = '#530', kind = 'mud' }}"
        ));
        let slopes = [[0, size], [size, 0], [3, size], [size - 2, 1]];
        let has_ground = self.one_in(2 * self.thrift);
        for (symbol, heights) in "udUD".chars().zip(slopes) {
            let kind = self.pick(&["", ", kind = 'brick'"]);
            self.line(match has_ground {
                true => format!("{symbol} = {{ color = '#084', slope = {heights:?}{kind} }}"),
                false => format!("{symbol} = {{}}"),
            });
        }
        self.line(format!("H = {{ ladder = {has_ground} }}"));
    }

    fn level(&mut self, folder: &Path) {
        self.line("[[level]]");
        self.maybe(3, "background", &["'#402'", "'#040'"]);
        if self.has_map && self.is_large {
            self.origin = self
                .pick(&[[608, 384], [960, 0], [32, 2016], [8032, 0]])
                .map(|at: usize| at / self.tile_size * self.tile_size);
        }
        let boxes = self.sprites(folder);
        self.map(&boxes);
        for _ in 0..self.pick(&[0, 0, 0, 1, 2]) {
            let name = format!("{}.png", self.rng.u32(..));
            let size = self.pick(&[[32, 16], [24, 40], [20, 12], [64, 64]]);
            self.write_image(&folder.join(&name), size);
            self.line(format!("[[level.layer]]\nimage = '{name}'"));
            self.maybe(1, "parallax", &["0", "0.3", "0.5", "1", "[1.25, 0.7]"]);
            self.maybe(1, "repeat", &["true", "true", "[true, false]", "false"]);
            self.maybe(2, "position", &["[-7, 30]", "[600, 3]"]);
            self.maybe(2, "front", &["true"]);
        }
        self.effect_layers(folder);
    }

    /// Writes a map that has no wall under any of `boxes`. Each box is a corner and a size.
    fn map(&mut self, boxes: &[[[usize; 2]; 2]]) {
        if !self.has_map {
            return;
        }
        let size = self.tile_size;
        let mut mark = |cell: [usize; 2]| {
            let covers = |[corner, sides]: &[[usize; 2]; 2]| {
                let span = |axis: usize| corner[axis] / size..=(corner[axis] + sides[axis]) / size;
                (0..2).all(|axis| span(axis).contains(&cell[axis]))
            };
            let marks = b"##==oo~~-#uuddUDHHH         ";
            match self.pick(marks) {
                b'#' | b'=' if boxes.iter().any(covers) => 'o',
                mark => mark.into(),
            }
        };
        let rows: Vec<String> = (0..ARENA[1].div_ceil(size))
            .map(|row| {
                (0..ARENA[0].div_ceil(size))
                    .map(|at| mark([at, row]))
                    .collect()
            })
            .collect();
        let [left, top] = self.origin.map(|at| at / size);
        let indented = rows.iter().map(|row| " ".repeat(left) + row);
        let rows: Vec<_> = vec![String::new(); top]
            .into_iter()
            .chain(indented)
            .collect();
        self.line(format!("[level.map]\nrows = {rows:?}"));
    }

    fn responses(&mut self) {
        let responses = ["ignore", "none", "reverse", "push-out", "rollback", "ride"];
        for pair in [["ant", "bee"], ["solo", "cat"], ["bee", "cat"]] {
            if self.one_in(3) {
                let response = self.pick(&responses);
                self.line(format!(
                    "[[rule]]\nbetween = {pair:?}\nresponse = '{response}'"
                ));
            }
        }
    }

    fn texts_and_sounds(&mut self, folder: &Path) {
        let are_rich = self.one_in(self.thrift);
        for sound in self.sounds(folder, are_rich) {
            if self.one_in(3) {
                let steps = self.rng.u8(2..12);
                self.line(format!(
                    "[[rule]]\nwhen = 'every {steps}'\ndo = 'play {sound}'"
                ));
            }
        }
        let texts = [
            "'A {v0} b'",
            "'{v1:03}/{solo.x}'",
            "'Hi ~!'",
            "'{count(ant)}'",
            "'{held(left)}{held(a)}'",
        ];
        for row in 0..self.rng.usize(..4) / usize::from(self.thrift) {
            let corner = [self.rng.usize(..40), 20 * row + self.rng.usize(..9)];
            self.line(format!("[[text]]\nposition = {corner:?}"));
            self.maybe(1, "text", &texts);
            self.maybe(2, "if", &["'v0 > 1'", "'count(bee) < 2'", "'paused'"]);
            self.maybe(3, "scale", &["2"]);
            self.maybe(3, "background", &["'#006'"]);
            self.maybe(2, "color", &["'#0f8'"]);
        }
    }
}

/// Returns random input, in which each button is held for a few steps at a time.
pub fn random_pads(seed: u64, frames: usize) -> Vec<Pads> {
    let mut rng = Rng::with_seed(!seed);
    let mut held = Vec::new();
    let mut next = || {
        let button = BUTTONS[rng.usize(..BUTTONS.len())];
        match held.iter().position(|&down| down == button) {
            Some(place) => _ = held.remove(place),
            None => held.push(button),
        }
        held.join(" ").parse().unwrap()
    };
    (0..frames).map(|_| next()).collect()
}

/// Such a seed is rare, but the soak test draws far more seeds than the other tests do.
#[test]
fn a_seed_that_leaves_solo_out_of_every_level_is_drawn_again() {
    let seed = (0..)
        .find(|&seed| RandomGame::draw(seed).is_none())
        .unwrap();
    assert!(RandomGame::scene(seed).1.contains("solo"));
}

#[test]
fn single_sprites_get_every_key_of_their_own() {
    let texts: String = (0..40)
        .filter_map(RandomGame::draw)
        .map(|(_, text)| text)
        .collect();
    let tables = texts
        .split("\n[")
        .filter(|table| table.starts_with("[level.sprite]]\nkind"));
    let keys = tables.flat_map(|table| {
        table
            .lines()
            .filter_map(|line| line.split([' ', '.']).next())
    });
    let keys: std::collections::BTreeSet<_> = keys.collect();
    let (_, manual) = include_str!("../../../docs/scenes.md")
        .split_once("## `[[sprite]]`")
        .unwrap();
    let rows = manual.lines().skip(4).take_while(|row| !row.is_empty());
    let documented: Vec<_> = rows
        .flat_map(|row| row.split('|').nth(1).unwrap().split(','))
        .collect();
    let missing = documented.iter().map(|key| key.trim_matches([' ', '`']));
    let missing: Vec<_> = missing.filter(|key| !keys.contains(key)).collect();
    // A role needs a scene with exactly one player, which the other generator makes.
    assert_eq!(missing, ["role"]);
}
