//! Gives a random game sprites and layers that turn, zoom and blend, and rules that change them.

use std::path::Path;

use super::{KINDS, RandomGame};

impl RandomGame {
    pub(super) fn style(&mut self, odds: u8) {
        if self.has_effects {
            self.maybe(
                odds,
                "angle",
                &["90", "180", "45", "-12.5", "200.0625", "1"],
            );
            self.maybe(odds, "zoom", &["2", "0.5", "0.25", "1.3125", "0.875"]);
            self.maybe(odds, "opacity", &["0.25", "0.5", "0.75", "0"]);
        }
    }

    /// Adds layers to the current level. Layers of one name must agree, so their keys depend on the scene alone.
    pub(super) fn effect_layers(&mut self, folder: &Path) {
        let variant = self.tile_size + self.levels + usize::from(self.is_large);
        let floors = [
            "repeat = true\ntilt = 70\nparallax = 0.5",
            "repeat = [true, false]\nangle = 30\nparallax = 0\nposition = [3, 40]",
            "zoom = 2.5\nposition = [40, -9]\nfront = true\nparallax = 0",
            "repeat = true\nangle = -100\nzoom = 0.25",
        ];
        let mists = [
            "repeat = true\nfront = true",
            "position = [30, 20]",
            "repeat = [false, true]\nposition = [9, 0]",
        ];
        let mut layers = [
            ("ground", floors[variant % 4], [32, 16]),
            ("mist", mists[variant % 3], [40, 24]),
        ];
        layers.rotate_left(self.levels % 2);
        for (name, keys, size) in layers {
            if self.has_effects && self.one_in(2) {
                let file = format!("{}.png", self.rng.u32(..));
                self.write_image(&folder.join(&file), size);
                self.line(format!(
                    "[[level.layer]]\nname = '{name}'\nimage = '{file}'\n{keys}"
                ));
                self.maybe(2, "opacity", &["0.25", "0.5", "0.75"]);
                self.layer_names.push(name);
            }
        }
    }

    pub(super) fn effect_rules(&mut self) {
        self.bindings = vec![("solo", "solo")];
        for _ in 0..usize::from(self.has_effects) * self.rng.usize(..6) {
            let (kind, value) = (self.pick(&KINDS), self.expression(1));
            let mut actions = vec![
                format!("for it in {kind}\nit.angle += 33.3125 + it.x\nend"),
                format!("for it in {kind}\nit.zoom = min((it.zoom * 1.25 + 0.25) % 3, 2)\nend"),
                format!("for it in {kind}\nit.opacity = (it.opacity + 0.375) % 1.25\nend"),
                format!("solo.angle = {value}"),
                "v1 = solo.angle + solo.zoom - solo.opacity".to_owned(),
                "brightness = (brightness + 1.6875) % 2 - 1".to_owned(),
                "brightness -= 0.125".to_owned(),
            ];
            for &name in &self.layer_names {
                actions.extend([
                    format!("{name}.x += 7.5"),
                    format!("{name}.y -= 3"),
                    format!("{name}.x = {value}"),
                ]);
                let turns = [
                    "ground.angle += 50.5",
                    "ground.zoom *= 1.25",
                    "ground.tilt += 17",
                ];
                actions.extend(
                    turns
                        .into_iter()
                        .filter(|_| name == "ground")
                        .map(str::to_owned),
                );
            }
            let (action, when) = (
                self.rng.choice(actions).unwrap(),
                self.pick(&["step", "step", "every 2", "hold a"]),
            );
            self.line(format!("[[rule]]\nwhen = {when:?}\ndo = {action:?}"));
        }
    }
}
