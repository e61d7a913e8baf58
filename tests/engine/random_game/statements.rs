//! Generates random blocks of statements, and functions.

use super::{KINDS, RandomGame};

/// Each name belongs to one depth of nesting, so no block declares one that is in use.
const COUNTERS: [&str; 3] = ["i", "j", "k"];
const LOOPED: [&str; 3] = ["p", "q", "r"];
const LOCALS: [&str; 3] = ["x", "y", "z"];
pub const FUNCTIONS: [&str; 2] = ["first", "second"];

impl RandomGame {
    /// Writes up to two functions. The second may call the first.
    pub(super) fn functions(&mut self) {
        for name in &FUNCTIONS[..self.rng.usize(..=2) / usize::from(self.thrift)] {
            (self.bindings, self.locals) = (vec![("solo", "solo")], vec!["m", "n"]);
            let (body, result) = (self.block(1, false, false, true), self.expression(2));
            self.line(format!(
                "[function.{name}]\ntakes = ['m', 'n']\ndo = '''\n{body}return {result}'''"
            ));
            self.functions += 1;
        }
        self.locals.clear();
    }

    /// Returns the lines of a block, in which others may nest `depth` deep.
    pub(super) fn block(
        &mut self,
        depth: usize,
        has_tile: bool,
        in_loop: bool,
        in_function: bool,
    ) -> String {
        let outer = (self.bindings.clone(), self.locals.clone());
        let mut lines = String::new();
        if self.one_in(3) {
            lines += &format!("let {} = {}\n", LOCALS[depth], self.expression(2));
            self.locals.push(LOCALS[depth]);
        }
        for _ in 0..self.rng.u8(1..=3) {
            lines += &match self.rng.u8(..12) {
                0..4 if depth > 0 => self.compound(depth - 1, has_tile, in_loop, in_function),
                4 if in_loop => format!("if {}\nbreak\nend", self.expression(1)),
                5 if in_function => format!(
                    "if {}\nreturn {}\nend",
                    self.expression(1),
                    self.expression(1)
                ),
                _ => self.action(has_tile),
            };
            lines += "\n";
        }
        (self.bindings, self.locals) = outer;
        lines
    }

    fn compound(
        &mut self,
        depth: usize,
        has_tile: bool,
        in_loop: bool,
        in_function: bool,
    ) -> String {
        let outer = (self.bindings.clone(), self.counters.clone());
        let choice = self.rng.u8(..4);
        let mut text = match choice {
            0 => {
                let limits = match self.rng.bool() {
                    true => format!("{}..min({}, 4)", self.rng.i8(-1..3), self.expression(1)),
                    false => "v1 - 1..v1 + 2".to_owned(),
                };
                self.counters.push(COUNTERS[depth]);
                format!("for {} in {limits}\n", COUNTERS[depth])
            }
            1 => {
                let kind = self.pick(&KINDS);
                self.bindings.push((LOOPED[depth], kind));
                format!("for {} in {kind}\n", LOOPED[depth])
            }
            _ => format!("if {}\n", self.expression(2)),
        };
        text += &self.block(depth, has_tile, in_loop || choice < 2, in_function);
        if choice == 3 {
            for head in [
                format!("else if {}\n", self.expression(1)),
                "else\n".to_owned(),
            ] {
                text += &(head + &self.block(depth, has_tile, in_loop, in_function));
            }
        }
        (self.bindings, self.counters) = outer;
        text + "end"
    }
}
