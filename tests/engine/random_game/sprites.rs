//! Generates random kinds, and sprites that override any of their kind's keys.

use std::path::Path;

use super::{ARENA, KINDS, RandomGame};
use crate::rig;

/// This records the keys written so far, where they limit the keys that a sprite may add.
#[derive(Clone, Copy)]
pub struct Keys {
    size: [usize; 2],
    pub has_image: bool,
    has_hitbox: bool,
    has_limit: bool,
    chases: bool,
    is_solid: bool,
}

impl RandomGame {
    pub(super) fn kind(&mut self, name: &str, folder: &Path) {
        let own = self.kinds.len();
        self.line(format!("[kind.{name}]\nvariables = {{ own = {own} }}"));
        let has_limit = match name {
            "solo" => self.maybe(1, "limit", &["1"]),
            _ => self.maybe(2, "limit", &["3", "4", "6"]),
        };
        self.maybe(6, "depth", &["1", "2", "-1"]);
        self.style(3);
        let keys = self.all_keys(folder);
        self.kinds.push(Keys { has_limit, ..keys });
    }

    /// Places a level's sprites, and returns each one's corner and size.
    pub(super) fn sprites(&mut self, folder: &Path) -> Vec<[[usize; 2]; 2]> {
        let mut boxes = Vec::new();
        for (kind, keys) in KINDS.into_iter().zip(self.kinds.clone()) {
            let count = match kind {
                "solo" => u8::from(self.levels == 1 || !self.one_in(4)),
                _ => self.rng.u8(..=3),
            };
            for _ in 0..count {
                self.line(format!("[[level.sprite]]\nkind = '{kind}'"));
                let size = self.own_keys(keys, folder).size;
                boxes.push([self.position(size), size]);
            }
            if !keys.has_limit && self.one_in(6) {
                self.line(format!("[[level.swarm]]\nkind = '{kind}'\ncount = 3"));
                self.line("color = '#0ff'\nsize = [5, 7]");
                let corner = [0, 1].map(|axis| self.origin[axis] + 32);
                self.line(format!(
                    "area = {{ position = {corner:?}, size = [30, 30] }}"
                ));
                boxes.push([[32, 32], [30, 30]]);
            }
        }
        if self.one_in(4) {
            self.line("[[level.sprite]]");
            let size = self.all_keys(folder).size;
            boxes.push([self.position(size), size]);
        }
        boxes
    }

    fn position(&mut self, size: [usize; 2]) -> [usize; 2] {
        let corner = [0, 1].map(|axis| self.rng.usize(..ARENA[axis] - size[axis]));
        let fraction = self.pick(&[0.0, 0.0, 0.0, 0.0625, 0.5]);
        let position = [0, 1].map(|axis| (self.origin[axis] + corner[axis]) as f64 + fraction);
        self.line(format!("position = {position:?}"));
        corner
    }

    fn all_keys(&mut self, folder: &Path) -> Keys {
        let mut keys = Keys {
            size: [16, 16],
            has_image: false,
            has_hitbox: false,
            has_limit: false,
            chases: false,
            is_solid: false,
        };
        self.look(&mut keys, folder);
        self.manner(&mut keys);
        self.motion(&mut keys);
        keys
    }

    /// Writes a sprite's own keys. Each group of keys is overridden independently, so that some sprites
    /// differ only slightly.
    fn own_keys(&mut self, mut keys: Keys, folder: &Path) -> Keys {
        if self.one_in(4) {
            self.look(&mut keys, folder);
        } else if !keys.has_image && self.rng.bool() {
            self.size(&mut keys);
        }
        if self.one_in(5) {
            self.manner(&mut keys);
        }
        if self.one_in(5) {
            self.motion(&mut keys);
        }
        self.maybe(8, "flip", &["'x'", "'y'", "'xy'"]);
        self.maybe(12, "group", &["'odd'", "'bee'"]);
        self.style(2);
        self.maybe(8, "variables", &["{ own = 7 }"]);
        self.maybe(8, "name", &["'Ann'"]);
        self.maybe(8, "depth", &["1", "-2"]);
        if !keys.chases && !keys.is_solid {
            self.maybe(10, "fixed", &["true"]);
        }
        keys
    }

    fn size(&mut self, keys: &mut Keys) {
        let least = if keys.has_hitbox { 4 } else { 1 };
        keys.size = [(); 2].map(|()| match self.rng.u8(..10) {
            0..3 => 8,
            3..5 => 16,
            5..9 => self.rng.usize(least..=16),
            _ => self.rng.usize(17..=64),
        });
        self.line(format!("size = {:?}", keys.size));
    }

    fn look(&mut self, keys: &mut Keys, folder: &Path) {
        self.size(keys);
        let (salt, is_own) = (self.rng.usize(..10), self.kinds.len() == KINDS.len());
        keys.has_image = self.rng.bool();
        if !keys.has_image {
            return self.line(format!("color = '#f{salt}{salt}'"));
        }
        let speckle = |x: usize, y: usize| {
            ((x * x + 3 * y + x * y + salt) % 7 < 4).then_some(0x101 * ((x + y) % 9 + 5) as u16)
        };
        let name = format!("{}.png", self.rng.u32(..));
        rig::write_png(
            &folder.join(&name),
            [4 * keys.size[0], keys.size[1]],
            speckle,
        );
        self.line(format!("image = '{name}'"));
        // The rules may ask a kind for either animation, although a sprite of that kind may have neither.
        if is_own && self.rng.bool() {
            self.line("animation = { first = 1, frames = 3, period = 2 }");
        } else {
            self.line("animations.walk = { frames = 3, period = 2, while_moving = true }");
            self.line("animations.spin = { first = 2, frames = 2, period = 3 }");
        }
        self.maybe(2, "faces", &["'left'", "'right'"]);
    }

    fn manner(&mut self, keys: &mut Keys) {
        if keys.size.iter().all(|&side| side >= 4) {
            let boxes = [
                "{ position = [1, 2], size = [3, 2] }",
                "{ position = [0, 1], size = [4, 3] }",
            ];
            keys.has_hitbox |= self.maybe(4, "hitbox", &boxes);
        }
        self.maybe(3, "immovable", &["true", "true", "false"]);
        keys.is_solid |= self.maybe(8, "solid", &["true", "true", "'top'", "false"]);
        self.maybe(
            2,
            "on_wall",
            &[
                "'stop'",
                "'slide'",
                "'bounce'",
                "['bounce', 'stop']",
                "'pass'",
            ],
        );
        self.maybe(
            3,
            "on_edge",
            &[
                "'wrap'",
                "'remove'",
                "['wrap', 'stop']",
                "['slide', 'remove']",
            ],
        );
    }

    /// Writes the motion keys. They must suit each other, so all of them are written.
    fn motion(&mut self, keys: &mut Keys) {
        let gravity = match self.one_in(3 * self.thrift) {
            true => self.pick(&[0.25, 1.0, 1.0625, -0.5]),
            false => 0.0,
        };
        self.line(format!("gravity = {gravity}"));
        let steered = [
            "{ speed = 3 }",
            "{ speed = 17 }",
            "{ speed = 7, axis = 'y' }",
            "{ speed = 1.5, axis = 'x', pad = 2 }",
            "{ speed = 5, accelerate = 0.75, brake = 0.3125 }",
            "{ speed = 2, accelerate = 0.25, axis = 'y' }",
            "{ speed = 3.5, grid = 7, axis = 'x' }",
        ];
        let jumping = [
            "{ speed = 2, jump = 4.5 }",
            "{ speed = 3, jump = 3, air_jumps = 2, brake = 0.5, climb = 2.5 }",
            "{ speed = 4, jump = 2, wall_jump = [2.5, 3], air_jumps = 1 }",
            "{ speed = 3, jump = 4, grid = 8 }",
        ];
        let on_grids = ["{ speed = 3, grid = 8 }", "{ speed = 2.25, grid = 6 }"];
        let players = match gravity {
            0.0 => [&steered[..], &on_grids].concat(),
            ..0.0 => steered.to_vec(),
            _ => [&steered[1..5], &jumping].concat(),
        };
        let chases = [
            "{ kind = 'solo' }",
            "{ kind = 'bee', route = 'maze' }",
            "{ kind = 'ant', speed = 2.5, route = 'shortest' }",
            "{ kind = 'solo', speed = -1.25 }",
        ];
        if !keys.chases && self.maybe(3, "player", &players) {
            return self.line("velocity = [0, 0]");
        }
        keys.chases |= self.maybe(4, "chase", &chases);
        let velocity = [self.speed(), self.speed()];
        self.line(format!("player = false\nvelocity = {velocity:?}"));
    }
}
