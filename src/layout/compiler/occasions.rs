//! The rules that wait for a time or a button, and starting over.

use super::Compiler;
use super::coder::Flow;
use super::value::{Arithmetic, FALSE, Field, TRUE, Value};
use crate::hw::config::{Op, Port};
use crate::scene::{Action, Gesture, Trigger};

const GOTO: i32 = 1;
const RESTART: i32 = 2;

impl Compiler<'_> {
    /// A word that `goto` and `restart` put back as it was at power-on.
    pub fn level_word(&mut self, initial: i32) -> Field {
        let word = self.code.word(initial);
        self.level_words.push(word);
        word
    }

    pub fn timed_rules(&mut self) {
        let rules = &self.scene.script.rules;
        let starts = rules.iter().any(|rule| rule.trigger == Trigger::Start);
        let has_begun = starts.then(|| self.level_word(0));
        let mut countdowns: Vec<(usize, Field)> = Vec::new();
        for rule in rules {
            let is_due = match rule.trigger {
                Trigger::Contact(_) => continue,
                Trigger::Start => has_begun.map_or(FALSE, |word| !word),
                Trigger::Every(1) => TRUE,
                Trigger::Every(steps) => {
                    let known = countdowns.iter().find(|(period, _)| *period == steps);
                    let word = known.map_or_else(|| self.countdown(steps), |known| known.1);
                    countdowns.push((steps, word));
                    !word
                }
                Trigger::Button(gesture, buttons) => {
                    let port = match gesture {
                        Gesture::Press => Port::Pressed,
                        Gesture::Hold => Port::Held,
                        Gesture::Release => Port::Released,
                    };
                    (buttons.bits()).fold(FALSE, |any, bit| any.or(Field::device(port, bit)))
                }
            };
            self.when(is_due, |compiler| compiler.rule(rule));
        }
        if let Some(word) = has_begun {
            self.code.set(word, 1);
        }
    }

    /// A word that is 0 in every step whose number `steps` divides.
    fn countdown(&mut self, steps: usize) -> Field {
        let word = self.level_word(0);
        self.when(!word, |compiler| compiler.code.set(word, steps));
        self.code.set(word, word - 1);
        word
    }

    pub fn ask_to_start_over(&mut self, wholly: bool) {
        let asked = self.scratch("start over");
        match wholly {
            true => self.code.set(asked, RESTART),
            false => self.code.set(asked, asked.at_least(GOTO)),
        }
    }

    pub fn start_over(&mut self) {
        let does = |action| self.scene.script.actions().any(|known| *known == action);
        let (restarts, goes) = (does(Action::Restart), does(Action::Goto));
        if !restarts && !goes {
            return;
        }
        let asked = self.scratch("start over");
        self.when(asked, |compiler| {
            compiler.restore_level();
            let is_whole = match (restarts, goes) {
                (true, true) => asked.equals(RESTART),
                _ => i32::from(restarts).into(),
            };
            compiler.when(is_whole, Self::restore_game);
            compiler.code.set(asked, 0);
        });
    }

    fn restore_level(&mut self) {
        if let Some(last) = self.scene.sprites.len().checked_sub(1) {
            self.for_slots([0, last], |compiler, hand| {
                let hand = compiler.code.hold(hand);
                let original = hand.port(Port::Slot) + compiler.stencils.originals();
                compiler.code.set(hand.port(Port::Remake), original);
                compiler.renew_all(hand);
            });
        }
        if let Some(cells) = self.repainted_cells {
            (self.code).emit_over(Op::Store, Field::device(Port::RestoreMap, 0), cells);
            let repainted = self.scratch("repainted");
            self.code.set(repainted, 1);
        }
        self.restore(self.level_words.clone());
    }

    fn restore_game(&mut self) {
        self.restore(
            (0..self.scene.script.variables.len())
                .map(Field::word)
                .collect(),
        );
        if self.scene.script.draws_lots() {
            self.code.emit(Op::Store, Field::device(Port::Reseed, 0));
        }
        for (number, sound) in self.scene.sounds.iter().enumerate() {
            if sound.loops {
                self.code.emit(Op::Silence, Field::plain(number));
            }
        }
    }

    fn restore(&mut self, mut words: Vec<Field>) {
        // Equal values, side by side, are loaded once.
        words.sort_by_key(|word| self.code.data[word.operand]);
        for word in words {
            self.code
                .set(word, Value::Number(self.code.data[word.operand]));
        }
    }
}
