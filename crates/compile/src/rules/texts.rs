//! Compiles the code that shows and hides the texts, and prints their numbers.

use super::Compiler;
use super::codegen::Flow;
use super::value::{Arithmetic, Field, TRUE, Value};
use cartridge::Op;
use scene::{LONGEST_NUMBER, Piece, Text};

impl Compiler<'_> {
    pub fn texts(&mut self) {
        for (number, text) in self.scene.script.texts.iter().enumerate() {
            let mut is_shown = TRUE;
            if let Some(condition) = &text.condition {
                is_shown = self.value(condition);
                self.code.load(&is_shown);
                self.code.emit(Op::Reveal, Field::plain(number));
            }
            if text.has_numbers() {
                self.when(is_shown, |compiler| {
                    compiler.print_text(text, compiler.text_layout.start(number));
                });
            }
        }
    }

    /// Prints a text from its first number onwards. The words before that are in memory from power-on.
    fn print_text(&mut self, text: &Text, start: usize) {
        let fixed = text.heading();
        self.code.emit(Op::Seek, Field::plain(start + fixed.len()));
        for piece in text.pieces.iter().skip_while(|it| !it.is_number()) {
            self.print(piece, Self::value);
        }
        (self.code).emit_over(Op::Pad, Field::plain(start + text.room()), text.room());
    }

    pub fn put(&mut self, character: u8) {
        (self.code).emit(Op::Put, Field::plain(self.text_layout.glyph(character)));
    }

    pub fn print<V>(&mut self, piece: &Piece<V>, value_of: impl FnOnce(&mut Self, &V) -> Value) {
        match piece {
            Piece::Words(words) => words.bytes().for_each(|it| self.put(it)),
            Piece::Number {
                value,
                digits,
                room,
            } => {
                let (mut value, nines) = (value_of(self, value), |count: usize| {
                    10_i32.pow(count as u32) - 1
                });
                if *room < LONGEST_NUMBER - 1 {
                    value = value.at_most(nines(*room));
                }
                if *room < LONGEST_NUMBER {
                    value = value.at_least(if room > digits { -nines(room - 1) } else { 0 });
                }
                self.code.load(&value);
                self.code.emit(Op::Print, Field::plain(*digits));
            }
        }
    }
}
