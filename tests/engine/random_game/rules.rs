//! Generates random rules, with any event, condition and actions.

use super::statements::FUNCTIONS;
use super::{BUTTONS, KINDS, RandomGame, TILES};

impl RandomGame {
    pub(super) fn rule(&mut self) {
        self.bindings = vec![("solo", "solo")];
        let (when, has_tile) = if self.is_program {
            ("step".to_owned(), false)
        } else {
            self.trigger()
        };
        self.line(format!("[[rule]]\nwhen = {when:?}"));
        if self.one_in(4) {
            let kind = self.pick(&KINDS);
            self.line(format!("for = '{kind}'"));
            self.bindings.push((kind, kind));
        }
        if self.one_in(3) {
            let condition = self.expression(2);
            self.line(format!("if = {condition:?}"));
        }
        if self.is_program || self.rng.bool() {
            let block = self.block(2, has_tile, false, false);
            return self.line(format!("do = '''\n{block}'''"));
        }
        let actions: Vec<_> = (0..self.rng.u8(1..=4))
            .map(|_| self.action(has_tile))
            .collect();
        self.line(format!("do = {actions:?}"));
    }

    /// Returns a `when`, and whether it gives the rule a current tile.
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
        self.bindings.push((kind, kind));
        if self.one_in(10) {
            return (format!("{kind} is crushed"), false);
        }
        let target = match self.rng.u8(..6) {
            0 => self.pick(&["left or right", "top", "bottom or wall", "wall"]),
            1 | 2 if self.has_map => self.pick(&TILES),
            _ => self.pick(&KINDS),
        };
        if KINDS.contains(&target) {
            self.bindings.push(("other", target));
        }
        let sides = [" from above", " from below", " from left", " from right"];
        let from = [self.pick(&sides), ""][usize::from(!self.one_in(4))];
        let when = format!("{kind} {verb} {target}{from}");
        (when, TILES.contains(&target))
    }

    fn sprite(&mut self) -> (&'static str, &'static str) {
        let last = self.bindings.len() - 1;
        self.bindings[self.rng.usize(..=last).max(self.rng.usize(..=last))]
    }

    fn place(&mut self) -> String {
        let (sprite, _) = self.sprite();
        match self.rng.bool() {
            true if !self.locals.is_empty() && self.rng.bool() => {
                self.pick(&self.locals.clone()).to_owned()
            }
            true if self.one_in(4 * self.thrift) => format!("row[{}]", self.expression(0)),
            false if self.one_in(4 * self.thrift) => {
                format!(
                    "{sprite}.{}",
                    self.pick(&["visible", "flip_x", "flip_y", "gravity", "frame"])
                )
            }
            true if self.one_in(5) => format!("camera.{}", self.pick(&["x", "y"])),
            true => format!("v{}", self.rng.u8(..4)),
            false => format!(
                "{}.{}",
                self.sprite().0,
                self.pick(&["x", "y", "vx", "vy", "own"])
            ),
        }
    }

    pub(super) fn action(&mut self, has_tile: bool) -> String {
        let ((sprite, its_kind), kind) = (self.sprite(), self.pick(&KINDS));
        let is_drawn =
            (KINDS.iter().zip(&self.kinds)).any(|(name, keys)| *name == its_kind && keys.has_image);
        match self.rng.u8(..48) {
            0..3 => format!("remove {sprite}"),
            3..6 => format!("respawn {sprite}"),
            6..9 => format!("{sprite} becomes {kind}"),
            9..14 => {
                let (x, y) = (self.expression(1), self.expression(1));
                self.bindings.retain(|&(word, _)| word != "new");
                self.bindings.push(("new", kind));
                format!("spawn {kind} at {x}, {y}")
            }
            14..17 => format!(
                "play {}",
                self.pick(&["tune", "hum", "hiss", "ping", "boom", "drone"])
            ),
            17 => "stop tune".to_owned(),
            18 if self.one_in(2) => self
                .pick(&["restart", "goto 1", "goto level + v0 % 2"])
                .to_owned(),
            19 if self.one_in(2) => "paused = not paused".to_owned(),
            20..23 if is_drawn => format!("{sprite} shows {}", self.pick(&["walk", "spin"])),
            23..27 if has_tile => "remove other".to_owned(),
            27..30 if has_tile => format!("other becomes {}", self.pick(&TILES[1..])),
            30..32 if has_tile => format!("v0 += other.{}", self.pick(&["x", "y"])),
            32..35 => format!("move {sprite} by {}, {}", self.expression(1), self.speed()),
            35..38 if self.has_map => {
                let values = ["empty", "brick", "coin", "mud", "v0", "tile(1, 2)"];
                format!("{} = {}", self.cell(), self.pick(&values))
            }
            38 if self.one_in(3) => "say \"Hi, {v1}!\"".to_owned(),
            39 if self.functions > 0 => self.call("v0", "2"),
            _ => {
                let operators = ["=", "=", "=", "+=", "+=", "-=", "-=", "*=", "/=", "%="];
                let (place, operator) = (self.place(), self.pick(&operators));
                format!("{place} {operator} {}", self.expression(2))
            }
        }
    }

    fn cell(&mut self) -> String {
        let [column, row] = self.origin.map(|at| {
            let offset = [self.expression(0), self.rng.u8(..6).to_string()];
            format!(
                "{} + {}",
                at / self.tile_size,
                offset[usize::from(self.rng.bool())]
            )
        });
        format!("tile({column}, {row})")
    }

    fn call(&mut self, a: &str, b: &str) -> String {
        format!("{}({a}, {b})", self.pick(&FUNCTIONS[..self.functions]))
    }

    fn number(&mut self) -> String {
        match self.rng.u8(..8) {
            0 => self
                .pick(&["8000000", "-7999999.9375", "0.0625", "1024"])
                .to_owned(),
            1 | 2 => self.speed().to_string(),
            3 => "0".to_owned(),
            _ => self.rng.i16(-20..150).to_string(),
        }
    }

    pub(super) fn expression(&mut self, depth: usize) -> String {
        let Some(inner) = depth.checked_sub(1).filter(|_| !self.one_in(5)) else {
            return match self.rng.u8(..12) {
                0..3 => self.number(),
                6 if !self.counters.is_empty() => self.pick(&self.counters.clone()).to_owned(),
                7 if self.one_in(3) => format!("held({})", self.pick(&BUTTONS)),
                3 => format!(
                    "{}.{}",
                    self.sprite().0,
                    self.pick(&["age", "on_ground", "on_ladder", "width", "height"])
                ),
                5 if self.levels > 1 => "level".to_owned(),
                4 if self.has_map && self.rng.bool() => format!("count({})", self.pick(&TILES)),
                4 => format!("count({})", self.pick(&KINDS)),
                _ => self.place(),
            };
        };
        let (a, b) = (self.expression(inner), self.expression(inner));
        let comparisons = ["<", "<=", ">", ">=", "==", "!=", "and", "or"];
        match self.rng.u8(..14 + 8 / self.thrift) {
            14..17 => format!("({a} {} {b})", self.pick(&["*", "/", "%"])),
            17 => format!("{}({a})", self.pick(&["floor", "sign", "sqrt"])),
            18 if self.is_fine => format!("{}({a})", self.pick(&["sin", "cos"])),
            18 => format!("clamp({a}, {b}, 50)"),
            19 if self.one_in(2) => format!("{}({a}, {b})", self.pick(&["angle", "distance"])),
            20 if self.has_map => self.cell(),
            21 if self.functions > 0 => self.call(&a, &b),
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
}
