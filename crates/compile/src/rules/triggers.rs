//! Compiles the rules that a time or a button triggers.

use super::codegen::Flow;
use super::value::{Arithmetic, FALSE, Field, TRUE};
use super::{Compiler, Routine};
use cartridge::Port;
use scene::{ButtonEvent, Trigger};

impl Compiler<'_> {
    pub fn timed_rules(&mut self) {
        let rules = &self.scene.script.rules;
        let starts = rules.iter().any(|rule| rule.trigger == Trigger::Start);
        let has_begun = starts.then(|| self.scratch("has begun"));
        let starts_again = self.ways_to_start_over().contains(&true);
        for (index, rule) in rules.iter().enumerate() {
            let is_due = match rule.trigger {
                Trigger::Contact(_) => continue,
                Trigger::Start => has_begun.map_or(FALSE, |word| !word),
                Trigger::Every(1) => TRUE,
                Trigger::Every(steps) => !self.countdown(steps),
                Trigger::Button(button_event, buttons) => {
                    let port = match button_event {
                        ButtonEvent::Press => Port::Pressed,
                        ButtonEvent::Hold => Port::Held,
                        ButtonEvent::Release => Port::Released,
                    };
                    (buttons.bits()).fold(FALSE, |any, bit| any.or(Field::peripheral(port, bit)))
                }
            };
            self.when(is_due, |compiler| {
                match rule.trigger == Trigger::Start && starts_again {
                    true => compiler.call(Routine::Start(index)),
                    false => compiler.rule(rule),
                }
            });
        }
        if let Some(word) = has_begun {
            self.code.set(word, 1);
        }
    }

    /// Runs the `start` rules of a level that has just begun, so that no frame shows it without their work.
    pub fn start_rules(&mut self) {
        for (index, rule) in self.scene.script.rules.iter().enumerate() {
            if rule.trigger == Trigger::Start {
                self.call(Routine::Start(index));
            }
        }
    }

    /// Returns a countdown word that is 0 in every step whose number is a multiple of `steps`.
    fn countdown(&mut self, steps: usize) -> Field {
        if let Some(&known) = self.map.countdowns.get(&steps) {
            return Field::word(known);
        }
        let word = self.level_word(|_| 0);
        self.map.countdowns.insert(steps, word.operand);
        self.when(!word, |compiler| compiler.code.set(word, steps));
        self.code.set(word, word - 1);
        word
    }
}
