//! Random format 2 scenes: kinds with any habits, on small maps and layers, under rules that say anything.

use std::fmt::Write;
use std::path::Path;

use fastrand::Rng;
use spritegate::Scene;
use spritegate::internals::configure;
use spritegate::sim::Pads;

use crate::rig;

const KINDS: [&str; 4] = ["ant", "bee", "cat", "solo"];
const TILES: [&str; 4] = ["brick", "coin", "shelf", "mud"];
const BUTTONS: [&str; 10] = [
    "up", "down", "left", "right", "a", "b", "start", "left2", "right2", "a2",
];
/// Everything starts within this many pixels of the origin.
const ARENA: [usize; 2] = [160, 120];
const LARGEST_SIDE: usize = 16;

pub struct RandomGame {
    rng: Rng,
    toml: String,
    /// A circuit leaves out what its scene does not use, so some scenes use little.
    thrift: u8,
    has_map: bool,
    is_large: bool,
    levels: usize,
    tile_size: usize,
    /// Of the part of the map that has anything in it.
    origin: [usize; 2],
    has_images: [bool; KINDS.len()],
    /// Each word that names a sprite in the rule being written, and its kind.
    in_hand: Vec<(&'static str, &'static str)>,
}

impl RandomGame {
    /// A scene, and its text. One whose rules could take longer than a frame, or name a `solo` that
    /// no level has, is drawn again.
    pub fn scene(seed: u64) -> (Scene, String) {
        let mut draws = (0..).filter_map(|attempt| Self::draw(seed ^ (attempt << 48)));
        let fits = |(scene, _): &(Scene, String)| match configure(scene) {
            Err(error) if error.to_string().starts_with("the rules can take") => false,
            config => config.map(|_| true).unwrap(),
        };
        draws.find(fits).unwrap()
    }

    fn draw(seed: u64) -> Option<(Scene, String)> {
        let mut game = Self::new(seed);
        let folder = tempfile::tempdir().unwrap();
        game.settings();
        (0..KINDS.len()).for_each(|kind| game.kind(kind, folder.path()));
        game.tiles(folder.path());
        for _ in 0..game.levels {
            game.level(folder.path());
        }
        game.responses();
        (0..game.rng.u8(..12) / game.thrift).for_each(|_| game.rule());
        for (level, button) in (2..=game.levels).zip(&BUTTONS[2..]) {
            game.line(format!(
                "[[rule]]\nwhen = 'press {button}'\ndo = 'goto {level}'"
            ));
        }
        game.texts_and_sounds();
        game.load(folder.path())
    }

    /// A scene that does nothing but work out long expressions.
    pub fn sums(seed: u64) -> (Scene, String) {
        let mut game = Self::new(seed);
        (game.has_map, game.levels) = (false, 1);
        game.toml = "format = 2\nvariables = { v0 = 3, v1 = -0.3125, v2 = 99999.5, v3 = 0 }\n\
                     kind.solo = { variables = { own = 1 } }\nkind.ant = {}\nkind.bee = {}\n\
                     kind.cat = {}\nsprite = [{ kind = 'solo', position = [9, 9] }]\n"
            .to_owned();
        for rule in 0..24 {
            let (target, value) = (rule % 4, game.expression(4));
            let action = format!("v{target} = {value}");
            let when = format!("press {}", BUTTONS[rule / 4]);
            game.line(format!("[[rule]]\nwhen = {when:?}\ndo = {action:?}"));
        }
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
            tile_size: 8 << shape.usize(..2),
            has_images: [(); 4].map(|()| rng.bool()),
            rng,
            toml: String::new(),
            in_hand: vec![("solo", "solo")],
        }
    }

    fn load(self, folder: &Path) -> Option<(Scene, String)> {
        match Scene::parse(&self.toml, folder) {
            Ok(scene) => Some((scene, self.toml)),
            Err(error) if format!("{error:#}").contains("there is never a `solo`") => None,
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
            false => f64::from(self.rng.i8(-127..)) / 16.0,
        }
    }

    fn settings(&mut self) {
        self.line("format = 2\nbackground = '#123'");
        if self.has_map && self.is_large {
            self.maybe(
                1,
                "camera",
                &["{ follow = 'solo' }", "{ follow = 'ant' }", "{}"],
            );
        }
        self.maybe(1, "scale", &["4", "4", "4", "2", "1"]);
        self.maybe(5, "collision", &["'pixel'"]);
        self.maybe(6, "broad_phase", &["'grid'"]);
        self.maybe(2, "response", &["'none'", "'ignore'", "'push-out'"]);
        self.maybe(4, "buttons", &["{ a = 'left+right', start = ['up', 'b'] }"]);
        self.line("variables = { v0 = 0, v1 = 2.5, v2 = -7, v3 = 100000 }");
    }

    fn kind(&mut self, kind: usize, folder: &Path) {
        let name = KINDS[kind];
        let side = |rng: &mut Rng| [8, LARGEST_SIDE, rng.usize(4..=LARGEST_SIDE)][rng.usize(..3)];
        let size = [side(&mut self.rng), side(&mut self.rng)];
        self.line(format!("[kind.{name}]\nsize = {size:?}"));
        self.line(format!("variables = {{ own = {kind} }}"));
        match name {
            "solo" => self.line("limit = 1"),
            _ => _ = self.maybe(2, "limit", &["3", "4", "6"]),
        }
        if self.has_images[kind] {
            let speckle = |x: usize, y: usize| {
                ((x * x + 3 * y + x * y + kind) % 7 < 4).then_some(0x101 * ((x + y) % 9 + 5) as u16)
            };
            let sheet = [4 * size[0], size[1]];
            rig::write_png(&folder.join(format!("{name}.png")), sheet, speckle);
            self.line(format!("image = '{name}.png'"));
            self.line("animations.walk = { frames = 3, period = 2, while_moving = true }");
            self.line("animations.spin = { first = 2, frames = 2, period = 3 }");
            self.maybe(2, "faces", &["'left'", "'right'"]);
        } else {
            self.line(format!("color = '#f{kind}{kind}'"));
        }
        self.maybe(4, "hitbox", &["{ position = [1, 2], size = [3, 2] }"]);
        self.maybe(4, "immovable", &["true"]);
        let rebounds = ["'stop'", "'slide'", "'bounce'", "['bounce', 'stop']"];
        self.maybe(2, "on_wall", &rebounds);
        let edges = [
            "'wrap'",
            "'remove'",
            "['wrap', 'stop']",
            "['slide', 'remove']",
        ];
        self.maybe(3, "on_edge", &edges);
        let falls = self.maybe(3, "gravity", &["0.25", "1", "1.0625"]);
        let players = [
            "{ speed = 3 }",
            "{ speed = 1.5, axis = 'x', pad = 2 }",
            "{ speed = 7, axis = 'y' }",
            "{ speed = 2, jump = 4.5 }",
        ];
        let chases = [
            "{ kind = 'solo' }",
            "{ kind = 'ant', speed = 2.5 }",
            "{ kind = 'solo', speed = -1.25 }",
        ];
        if !self.maybe(3, "player", &players[2 * usize::from(falls)..][..2]) {
            self.maybe(4, "chase", &chases);
            let velocity = [self.speed(), self.speed()];
            self.line(format!("velocity = {velocity:?}"));
        }
    }

    /// An image with holes, and with few colours or many.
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
    }

    fn level(&mut self, folder: &Path) {
        self.line("[[level]]");
        self.maybe(3, "background", &["'#402'", "'#040'"]);
        if self.has_map && self.is_large {
            self.origin = self.pick(&[[608, 384], [944, 0], [32, 2000], [8032, 0]]);
        }
        self.sprites_and_map();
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
    }

    fn sprites_and_map(&mut self) {
        let mut corners = Vec::new();
        for kind in KINDS {
            let count = match kind {
                "solo" => u8::from(self.levels == 1 || !self.one_in(4)),
                _ => self.rng.u8(..=3),
            };
            for _ in 0..count {
                let corner = ARENA.map(|side| self.rng.usize(..=side - LARGEST_SIDE));
                let position = [0, 1].map(|axis| self.origin[axis] + corner[axis]);
                self.line(format!(
                    "[[level.sprite]]\nkind = '{kind}'\nposition = {position:?}"
                ));
                corners.push(corner);
            }
        }
        if !self.has_map {
            return;
        }
        let size = self.tile_size;
        let mut mark = |cell: [usize; 2]| {
            let covers = |corner: &[usize; 2]| {
                let span = |at: usize| at / size..=(at + LARGEST_SIDE) / size;
                (0..2).all(|axis| span(corner[axis]).contains(&cell[axis]))
            };
            let marks = b"##==oo~~-#                  ";
            match self.pick(marks) {
                b'#' | b'=' if corners.iter().any(covers) => 'o',
                mark => mark.into(),
            }
        };
        let rows: Vec<String> = (0..ARENA[1].div_ceil(size))
            .map(|row| (0..ARENA[0] / size).map(|at| mark([at, row])).collect())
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

    fn rule(&mut self) {
        self.in_hand = vec![("solo", "solo")];
        let (when, has_tile) = self.trigger();
        self.line(format!("[[rule]]\nwhen = {when:?}"));
        if self.one_in(4) {
            let kind = self.pick(&KINDS);
            self.line(format!("for = '{kind}'"));
            self.in_hand.push((kind, kind));
        }
        if self.one_in(3) {
            let condition = self.expression(2);
            self.line(format!("if = {condition:?}"));
        }
        let actions: Vec<_> = (0..self.rng.u8(1..=4))
            .map(|_| self.action(has_tile))
            .collect();
        self.line(format!("do = {actions:?}"));
    }

    /// A `when`, and whether it has a tile in hand.
    fn trigger(&mut self) -> (String, bool) {
        let button = self.pick(&BUTTONS);
        let occasion = match self.rng.u8(..14) {
            0 => "start".to_owned(),
            1 => "step".to_owned(),
            2 | 3 => format!("every {}", self.rng.u8(2..12)),
            4 | 5 => format!("{} {button}", self.pick(&["press", "hold", "release"])),
            _ => return self.contact(),
        };
        (occasion, false)
    }

    fn contact(&mut self) -> (String, bool) {
        let (kind, verb) = (self.pick(&KINDS), self.pick(&["hits", "touches"]));
        self.in_hand.push((kind, kind));
        let target = match self.rng.u8(..6) {
            0 => self.pick(&["left or right", "top", "bottom or wall", "wall"]),
            1 | 2 if self.has_map => self.pick(&TILES),
            _ => self.pick(&KINDS),
        };
        if KINDS.contains(&target) {
            self.in_hand.push(("other", target));
        }
        let sides = [" from above", " from below", " from left", " from right"];
        let from = [self.pick(&sides), ""][usize::from(!self.one_in(4))];
        let when = format!("{kind} {verb} {target}{from}");
        (when, TILES.contains(&target))
    }

    fn sprite(&mut self) -> (&'static str, &'static str) {
        let last = self.in_hand.len() - 1;
        self.in_hand[self.rng.usize(..=last).max(self.rng.usize(..=last))]
    }

    fn place(&mut self) -> String {
        match self.rng.bool() {
            true if self.one_in(5) => format!("camera.{}", self.pick(&["x", "y"])),
            true => format!("v{}", self.rng.u8(..4)),
            false => format!(
                "{}.{}",
                self.sprite().0,
                self.pick(&["x", "y", "vx", "vy", "own"])
            ),
        }
    }

    fn action(&mut self, has_tile: bool) -> String {
        let ((sprite, its_kind), kind) = (self.sprite(), self.pick(&KINDS));
        let is_drawn = KINDS
            .iter()
            .zip(self.has_images)
            .any(|pair| pair == (&its_kind, true));
        match self.rng.u8(..40) {
            0..3 => format!("remove {sprite}"),
            3..6 => format!("respawn {sprite}"),
            6..9 => format!("{sprite} becomes {kind}"),
            9..14 => {
                let (x, y) = (self.expression(1), self.expression(1));
                self.in_hand.retain(|&(word, _)| word != "new");
                self.in_hand.push(("new", kind));
                format!("spawn {kind} at {x}, {y}")
            }
            14..17 => format!("play {}", self.pick(&["tune", "hum", "hiss"])),
            17 => "stop tune".to_owned(),
            18 if self.one_in(2) => self.pick(&["restart", "goto 1"]).to_owned(),
            19 if self.one_in(2) => "paused = not paused".to_owned(),
            20..23 if is_drawn => format!("{sprite} shows {}", self.pick(&["walk", "spin"])),
            23..27 if has_tile => "remove other".to_owned(),
            27..30 if has_tile => format!("other becomes {}", self.pick(&TILES[1..])),
            30..32 if has_tile => format!("v0 += other.{}", self.pick(&["x", "y"])),
            _ => {
                let (place, operator) = (self.place(), self.pick(&["=", "+=", "-="]));
                format!("{place} {operator} {}", self.expression(2))
            }
        }
    }

    fn number(&mut self) -> String {
        match self.rng.u8(..8) {
            0 => self
                .pick(&["131071", "-131071.9375", "0.0625", "1024"])
                .to_owned(),
            1 | 2 => self.speed().to_string(),
            3 => "0".to_owned(),
            _ => self.rng.i16(-20..150).to_string(),
        }
    }

    fn expression(&mut self, depth: usize) -> String {
        let Some(inner) = depth.checked_sub(1).filter(|_| !self.one_in(5)) else {
            return match self.rng.u8(..10) {
                0..3 => self.number(),
                3 => format!("{}.{}", self.sprite().0, self.pick(&["age", "on_ground"])),
                5 if self.levels > 1 => "level".to_owned(),
                4 if self.has_map && self.rng.bool() => format!("count({})", self.pick(&TILES)),
                4 => format!("count({})", self.pick(&KINDS)),
                _ => self.place(),
            };
        };
        let (a, b) = (self.expression(inner), self.expression(inner));
        let comparisons = ["<", "<=", ">", ">=", "==", "!=", "and", "or"];
        match self.rng.u8(..14) {
            0..4 => format!("({a} {} {b})", self.pick(&["+", "-"])),
            4..7 => format!("({a} {} {b})", self.pick(&comparisons)),
            7 => format!("{}({a}, {b})", self.pick(&["min", "max", "solid"])),
            8 => format!("{}({a})", self.pick(&["abs", "random", "-"])),
            9 => format!("(not {a})"),
            10 | 11 => format!("{a} * {}", self.number()),
            12 => format!("{a} / {}", self.pick(&["2", "-8", "0.25", "1024"])),
            _ => format!("random(100) + {a}"),
        }
    }

    fn texts_and_sounds(&mut self) {
        self.line("[sound.tune]\nnotes = 'C5 - G5:2 Bb3'\ntempo = 1800\nloop = true");
        self.line("[sound.hum]\nnotes = 'A2:3 E3'\nwave = 'triangle'\nvolume = 15\nfade = true");
        self.line("[sound.hiss]\nnotes = 'C7 C4'\nwave = 'noise'\nvolume = 5");
        let texts = [
            "'A {v0} b'",
            "'{v1:03}/{solo.x}'",
            "'Hi ~!'",
            "'{count(ant)}'",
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

/// Each button is held for a few steps at a time.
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

/// The soak goes far beyond the seeds that other tests draw.
#[test]
fn a_seed_that_leaves_solo_out_of_every_level_is_drawn_again() {
    assert!(RandomGame::draw(56).is_none());
    assert!(RandomGame::scene(56).1.contains("kind = 'solo'\nposition"));
}
