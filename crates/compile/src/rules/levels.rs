//! Compiles the values that differ between levels, and the `restart` and `goto` actions.

use super::codegen::Flow;
use super::groups::Groups;
use super::listing::Rounds;
use super::value::{Arithmetic, Array, Field, Pointer, TRUE, Value};
use super::{Compiler, Routine};
use crate::{layers, small_map};
use cartridge::{Op, Port};
use scene::{Action, Expr, MAX_LEVELS, ONE, Place};

/// The "start over" word holds the number of the level that a step asks for. This bit in it marks a restart.
pub const RESTART: usize = 2 * MAX_LEVELS;

impl Compiler<'_> {
    /// Allocates a word that is set to `initial(level)` 256ths whenever a level begins.
    pub fn level_word(&mut self, initial: impl Fn(usize) -> i32) -> Field {
        let values: Vec<_> = (0..self.scene.levels.len()).map(initial).collect();
        let word = self.code.word(values[0]);
        self.level_words.push((word, values));
        word
    }

    /// Returns the whole number that `value` gives for the current level.
    pub fn by_level(&mut self, value: impl Fn(usize) -> usize) -> Value {
        let values: Vec<_> = (0..self.scene.levels.len())
            .map(|it| value(it) as i32 * ONE)
            .collect();
        if values.iter().all(|&it| it == values[0]) {
            return Value::Number(values[0]);
        }
        let known = self.level_constants.get(&values).copied();
        let word = known.unwrap_or_else(|| self.level_word(|level| values[level]));
        self.level_constants.insert(values, word);
        word.into()
    }

    /// Returns the width or the height of the current level.
    pub fn world(&mut self, axis: usize) -> Value {
        let levels = &self.scene.levels;
        self.by_level(|level| levels[level].extent.world[axis])
    }

    pub fn level_number(&self) -> Value {
        self.level.map_or(TRUE, Value::from)
    }

    /// Returns the prefab that holds the sprite in `pointer` as the current level placed it. The sprite must
    /// be in one of `slots`.
    pub fn original(&mut self, pointer: Pointer, slots: &[usize]) -> Value {
        let (slot, prefabs) = (pointer.port(Port::Slot), self.prefabs);
        let placed = slot + self.by_level(|level| prefabs.originals(level));
        let reached = |&&(first, _): &&(usize, usize)| slots.iter().any(|&it| it >= first);
        let spares: Vec<_> = prefabs.spares.iter().filter(reached).collect();
        if spares.is_empty() {
            return placed;
        }
        let (word, end) = (self.scratch("original"), self.code.label());
        self.code.set(word, placed);
        for &(first, prefab) in spares {
            self.code.unless_go(!slot.below(first), end);
            self.code.set(word, prefab);
        }
        self.code.bind_label(end);
        word.into()
    }

    /// Asks for a restart when the step ends. That overrides any `goto` in the step.
    pub fn ask_to_restart(&mut self) {
        let asked = self.scratch("start over");
        self.code.set(asked, RESTART);
    }

    pub fn ask_for_level(&mut self, number: &Expr) {
        let (asked, number, levels) = (
            self.scratch("start over"),
            self.value(number),
            self.scene.levels.len(),
        );
        let (number, exists) = match number {
            Value::Number(number) => (
                Value::Number(number & -ONE),
                i32::from((1..=levels as i32).contains(&(number / ONE))).into(),
            ),
            number => {
                let number = self.steady(number.floor_to(1));
                (
                    number.clone(),
                    number.clone().above(0).and(!number.above(levels)),
                )
            }
        };
        self.when(exists, |it| it.code.set(asked, (asked & RESTART) + number));
    }

    /// Returns whether a rule can restart the game, and whether one can go to a level.
    pub fn ways_to_start_over(&self) -> [bool; 2] {
        let actions = || self.scene.script.actions();
        [
            actions().any(|it| *it == Action::Restart),
            actions().any(|it| matches!(it, Action::Goto(_))),
        ]
    }

    pub fn start_over(&mut self) {
        let [restarts, goes] = self.ways_to_start_over();
        if !restarts && !goes {
            return;
        }
        let asked = self.scratch("start over");
        self.when(asked, |compiler| {
            let is_whole = match (restarts, goes) {
                (true, true) => asked & RESTART,
                _ => i32::from(restarts).into(),
            };
            if let Some(level) = compiler.level {
                compiler.code.set(level, asked);
                compiler.when(is_whole.clone(), |it| {
                    it.code.set(level, it.scene.level_number(0))
                });
            }
            compiler.restore_level();
            compiler.when(is_whole, Self::restore_game);
            compiler.code.set(asked, 0);
            compiler.start_rules();
        });
    }

    fn restore_level(&mut self) {
        match self.level {
            Some(level) => {
                self.call(Routine::LevelWords);
                let index = match self.scene.skipped_levels {
                    0 => level - 1,
                    _ => self.by_level(|index| index),
                };
                self.code.set(Field::peripheral(Port::Level, 0), index);
            }
            None => {
                // This tells the layers and the flash loader that the level begins again.
                if !small_map::suffices(self.scene) || self.scene.script.paints() {
                    self.code.set(Field::peripheral(Port::Level, 0), 0);
                }
                // The routine comes last, so it also sets the words that later code allocates.
                self.call(Routine::LevelWords);
            }
        }
        let slots: Vec<_> = (0..self.scene.sprites.len()).collect();
        if let Some(&last) = slots.last() {
            self.for_slots([0, last], |compiler, pointer| {
                let pointer = compiler.code.load_pointer(pointer);
                let original = compiler.original(pointer, &slots);
                compiler.code.set(pointer.port(Port::CopySlot), original);
                compiler.renew_all(pointer);
                compiler.restore_starts(pointer, Groups::MAX);
            });
        }
        if self.scene.script.paints() {
            let cells = layers::shape(self.scene).iter().product();
            (self.code).emit_over(Op::Store, Field::peripheral(Port::RestoreMap, 0), cells);
        }
    }

    pub fn restore_level_words(&mut self) {
        let is_common = |(_, values): &(Field, Vec<i32>)| values.iter().all(|&it| it == values[0]);
        let (common, varying): (Vec<_>, Vec<_>) =
            self.level_words.clone().into_iter().partition(is_common);
        let values = |words: &[(Field, Vec<i32>)], level: usize| {
            (words.iter().map(|(word, values)| (*word, values[level]))).collect()
        };
        self.restore(values(&common, 0));
        for level in (0..self.scene.levels.len()).filter(|_| !varying.is_empty()) {
            let is_it = self.level_number().equals(self.scene.level_number(level));
            self.when(is_it, |compiler| compiler.restore(values(&varying, level)));
        }
    }

    fn restore_game(&mut self) {
        let script = &self.scene.script;
        let variables = script
            .variables
            .iter()
            .enumerate()
            .filter(|(_, it)| !it.is_kept);
        self.restore(
            variables
                .map(|(number, it)| (Field::word(number), it.initial))
                .collect(),
        );
        for (number, declared) in script.arrays.iter().enumerate() {
            let sets_it = |it: &Action| matches!(it, Action::Set(Place::Element(array, _), _) if *array == number);
            if !declared.is_kept && (self.scene.host.is_some() || script.actions().any(sets_it)) {
                self.restore_array(self.arrays[number], &declared.initial);
            }
        }
        for (number, sound) in self.scene.sounds.iter().enumerate() {
            if sound.loops {
                self.code.emit(Op::Silence, Field::plain(number));
            }
        }
    }

    fn restore_array(&mut self, array: Array, initial: &[i32]) {
        // A copy is kept of the values, up to where they are all like the last.
        let last = initial[initial.len() - 1];
        let varying = initial
            .iter()
            .rposition(|&it| it != last)
            .map_or(0, |at| at + 1);
        let copy = self.code.array(
            &initial[..varying]
                .iter()
                .copied()
                .chain([last])
                .collect::<Vec<_>>(),
        );
        self.for_indices(array.length, |compiler, index| {
            let value = if varying == 0 {
                Value::Number(last)
            } else {
                copy.at(index.at_most(varying))
            };
            compiler.code.set_element(array, index, value);
        });
    }

    /// Runs `body` with a word that goes down through the indices below `length`.
    pub fn for_indices(&mut self, length: usize, body: impl FnOnce(&mut Self, Field)) {
        let index = self.scratch("index");
        self.code.set(index, length);
        self.repeat(Rounds::AtMost(length), |compiler| {
            compiler.code.set(index, index - 1);
            body(compiler, index);
            index.into()
        });
    }

    /// Works like `repeat`, but counts down in `left` and stops at 0. The program then shows its own bound, whatever
    /// `body` reads.
    pub fn repeat_up_to(
        &mut self,
        rounds: usize,
        left: Field,
        body: impl FnOnce(&mut Self) -> Value,
    ) {
        self.code.set(left, rounds);
        self.repeat(Rounds::AtMost(rounds), |compiler| {
            let more = body(compiler);
            compiler.code.set(left, left - 1);
            left.and(more)
        });
    }

    fn restore(&mut self, mut words: Vec<(Field, i32)>) {
        // Sorting puts equal values side by side, so that each is loaded once.
        words.sort_by_key(|&(_, value)| value);
        for (word, value) in words {
            self.code.set(word, Value::Number(value));
        }
    }
}
