//! Compiles functions, and gives each running rule and function the words that it works in.
//!
//! No function calls itself, so each has fixed words of its own, and there is no stack. Rules never nest, so they all
//! share one frame of words.

use super::value::{Field, Value};
use super::{Compiler, Routine};
use scene::{Expr, Name, Who};
use std::cmp::Reverse;

impl Compiler<'_> {
    /// Returns a word of a function's frame, or for `None` of the rules'. The locals come first.
    fn frame_word(&mut self, function: Option<usize>, number: usize) -> Field {
        *(self.frames.entry((function, number))).or_insert_with(|| self.code.word(0))
    }

    pub fn local(&mut self, number: usize) -> Field {
        self.frame_word(self.function, number)
    }

    /// Returns a word of the current frame that nothing else uses until the current statement ends.
    pub fn spare_word(&mut self) -> Field {
        self.words_in_use += 1;
        self.local(self.words_in_use - 1)
    }

    /// Returns the local that holds the slot of a spawned sprite, or of a loop's.
    pub fn slot_word(&mut self, who: Who) -> Field {
        let (Name::Looped(local) | Name::New(local)) = who.name else {
            unreachable!("only these sprites are held in locals")
        };
        self.local(local)
    }

    /// Works `value` out now, and returns a value that stays the same for the rest of the statement.
    pub fn steady(&mut self, value: Value) -> Value {
        if let Value::Number(_) = value {
            return value;
        }
        let word = self.spare_word();
        self.code.set(word, value);
        word.into()
    }

    pub fn function_call(&mut self, function: usize, arguments: &[Expr]) -> Value {
        let mut passed = Vec::new();
        for (number, argument) in arguments.iter().enumerate() {
            passed.push((
                self.frame_word(Some(function), number),
                self.value(argument),
            ));
        }
        Value::Call(self.entry(Routine::Function(Reverse(function))), passed)
    }

    pub fn function_routine(&mut self, function: usize) {
        self.function = Some(function);
        let span = self.mapped(|it| it.body(&it.scene.script.functions[function].body));
        self.function = None;
        self.map.functions.insert(function, span);
    }
}
