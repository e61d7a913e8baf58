//! Compiles the values that differ between levels, and the `restart` and `goto` actions.

use super::codegen::Flow;
use super::value::{Arithmetic, Field, Pointer, TRUE, Value};
use super::{Compiler, Routine};
use crate::{layers, small_map};
use cartridge::{Op, Port};
use scene::{Action, MAX_LEVELS, ONE};

/// The "start over" word holds the number of the level that a step asks for. This bit in it marks a restart.
const RESTART: usize = 2 * MAX_LEVELS;

impl Compiler<'_> {
    /// Allocates a word that is set to `initial(level)` sixteenths whenever a level begins.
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

    /// Asks to go to `level` when the step ends. `None` asks for a restart, which overrides any `goto` in
    /// that step.
    pub fn ask_to_start_over(&mut self, level: Option<usize>) {
        let asked = self.scratch("start over");
        match level {
            Some(level) => self.code.set(asked, (asked & RESTART) + (level + 1)),
            None => self.code.set(asked, RESTART),
        }
    }

    pub fn start_over(&mut self) {
        let actions = || self.scene.script.actions();
        let restarts = actions().any(|action| *action == Action::Restart);
        let goes = actions().any(|action| matches!(action, Action::Goto(_)));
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
                compiler.when(is_whole.clone(), |compiler| compiler.code.set(level, 1));
            }
            compiler.restore_level();
            compiler.when(is_whole, Self::restore_game);
            compiler.code.set(asked, 0);
        });
    }

    fn restore_level(&mut self) {
        match self.level {
            Some(level) => {
                self.code.set(Field::peripheral(Port::Level, 0), level - 1);
                self.call(Routine::LevelWords);
            }
            None => {
                // This tells the layers and the placer that the level begins again.
                if !small_map::suffices(self.scene) || self.scene.may_embed() {
                    self.code.set(Field::peripheral(Port::Level, 0), 0);
                }
                self.restore_level_words();
            }
        }
        let slots: Vec<_> = (0..self.scene.sprites.len()).collect();
        if let Some(&last) = slots.last() {
            self.for_slots([0, last], |compiler, pointer| {
                let pointer = compiler.code.load_pointer(pointer);
                let original = compiler.original(pointer, &slots);
                compiler.code.set(pointer.port(Port::CopySlot), original);
                compiler.renew_all(pointer);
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
            let is_it = self.level_number().equals(level + 1);
            self.when(is_it, |compiler| compiler.restore(values(&varying, level)));
        }
    }

    fn restore_game(&mut self) {
        let variables = self.scene.script.variables.iter().enumerate();
        self.restore(
            variables
                .map(|(number, it)| (Field::word(number), it.initial))
                .collect(),
        );
        if self.scene.script.uses_random() {
            self.code
                .emit(Op::Store, Field::peripheral(Port::Reseed, 0));
        }
        for (number, sound) in self.scene.sounds.iter().enumerate() {
            if sound.loops {
                self.code.emit(Op::Silence, Field::plain(number));
            }
        }
    }

    fn restore(&mut self, mut words: Vec<(Field, i32)>) {
        // Sorting puts equal values side by side, so that each is loaded once.
        words.sort_by_key(|&(_, value)| value);
        for (word, value) in words {
            self.code.set(word, Value::Number(value));
        }
    }
}
