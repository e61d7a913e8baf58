//! Compiles `say`.
//!
//! Speeches wait their turn as customers do who take a ticket. In each frame, the page of the one that is being served
//! is printed whole, and what has yet to be typed is erased again.

use super::Compiler;
use super::codegen::Flow;
use super::value::{Arithmetic, FALSE, Field, Value, peripheral};
use crate::text::SPEECH_CHARACTERS;
use cartridge::{Op, Port, TEXT_ROW_STRIDE};
use scene::{Action, Button, Expr, ONE, Page, Piece, Speech};

#[derive(Clone)]
pub struct Talk {
    /// These hold the last ticket that was taken, and the one whose turn it is. Tickets count in the smallest steps
    /// that there are, so that they never run out.
    issued: Field,
    served: Field,
    /// Each speech has a word for its ticket, and one for each of its numbers.
    speeches: Vec<(Field, Vec<Field>)>,
    /// A speech was being shown when the step began.
    is_talking: Field,
    page: Field,
    last_page: Field,
    /// These are the addresses of the first character that has not been typed, and of the page's end.
    typed: Field,
    page_end: Field,
}

/// These are the addresses of the words of [`Talk`] that `say` uses.
pub struct Tickets {
    pub issued: usize,
    pub served: usize,
    pub speeches: Vec<(usize, Vec<usize>)>,
}

impl Talk {
    pub fn tickets(&self) -> Tickets {
        let addresses = |words: &[Field]| words.iter().map(|it| it.operand).collect();
        let speeches = self.speeches.iter();
        Tickets {
            issued: self.issued.operand,
            served: self.served.operand,
            speeches: speeches
                .map(|it| (it.0.operand, addresses(&it.1)))
                .collect(),
        }
    }
}

impl Compiler<'_> {
    /// Returns the address of the character that is typed after `count` others, if every line is full.
    fn address_of(&self, count: usize) -> usize {
        self.text_layout.speech_start()
            + TEXT_ROW_STRIDE * (1 + count / Speech::COLUMNS)
            + 1
            + count % Speech::COLUMNS
    }

    pub fn declare_talk(&mut self) {
        let script = &self.scene.script;
        if script.speeches.is_empty() {
            return;
        }
        let mut speeches = vec![(Field::word(0), Vec::new()); script.speeches.len()];
        for action in script.actions() {
            if let Action::Say(speech, values) = action {
                speeches[*speech] = (
                    self.code.word(0),
                    values.iter().map(|_| self.code.word(0)).collect(),
                );
            }
        }
        let first = self.address_of(0) as i32 * ONE;
        let [issued, served, is_talking, page, last_page, typed, page_end] =
            [0, self.scene.resolution, 0, 0, 0, first, 0].map(|initial| self.code.word(initial));
        self.talk = Some(Talk {
            issued,
            served,
            speeches,
            is_talking,
            page,
            last_page,
            typed,
            page_end,
        });
    }

    pub fn is_talking(&self) -> Value {
        self.talk.as_ref().map_or(FALSE, |it| it.is_talking.into())
    }

    pub fn say(&mut self, speech: usize, values: &[Expr]) {
        let talk = self.talk.as_ref().expect("it has been declared");
        let (issued, served, (ticket, words)) =
            (talk.issued, talk.served, talk.speeches[speech].clone());
        let mut numbers = Vec::new();
        for value in values {
            let value = self.value(value);
            numbers.push(self.steady(value));
        }
        self.when(ticket.below(served), |compiler| {
            words
                .into_iter()
                .zip(numbers)
                .for_each(|(word, number)| compiler.code.set(word, number));
            compiler
                .code
                .set(issued, issued + Value::Number(compiler.scene.resolution));
            compiler.code.set(ticket, issued);
        });
    }

    pub fn show_speech(&mut self) {
        let Some(talk) = self.talk.clone() else {
            return;
        };
        let (script, start) = (&self.scene.script, self.text_layout.speech_start());
        let erase_rest = |it: &mut Self| {
            it.code.emit_over(
                Op::Pad,
                Field::plain(start + SPEECH_CHARACTERS),
                SPEECH_CHARACTERS,
            )
        };
        self.code
            .set(talk.is_talking, !talk.issued.below(talk.served));
        self.code.emit(Op::Reveal, Field::plain(script.texts.len()));
        self.when(talk.is_talking, |compiler| {
            compiler.code.emit(Op::Seek, Field::plain(start));
            erase_rest(compiler);
            let printed = compiler.code.label();
            for (speech, (ticket, words)) in script.speeches.iter().zip(&talk.speeches) {
                compiler.when(ticket.equals(talk.served), |compiler| {
                    compiler.code.set(talk.last_page, speech.pages.len() - 1);
                    for (number, page) in speech.pages.iter().enumerate() {
                        let is_it = if number + 1 < speech.pages.len() {
                            talk.page.equals(number)
                        } else {
                            !FALSE
                        };
                        compiler.when(is_it, |compiler| {
                            compiler.print_page(page, words, talk.page_end);
                            compiler.code.jump(printed);
                        });
                    }
                });
            }
            compiler.code.bind_label(printed);
            compiler.choose(
                talk.typed.below(talk.page_end),
                |it| {
                    it.code.set(peripheral(Port::Cursor), talk.typed);
                    erase_rest(it);
                },
                |it| {
                    it.code.emit(
                        Op::Seek,
                        Field::plain(it.address_of((Speech::LINES + 1) * Speech::COLUMNS - 1)),
                    );
                    it.put(Speech::PROMPT);
                },
            );
        });
    }

    fn print_page(&mut self, page: &Page, words: &[Field], page_end: Field) {
        for (row, line) in page.iter().enumerate() {
            self.code.emit(
                Op::Seek,
                Field::plain(self.address_of(row * Speech::COLUMNS)),
            );
            line.iter()
                .for_each(|piece| self.print(piece, |_, &value| words[value].into()));
        }
        let last: usize = page[page.len() - 1].iter().map(Piece::longest).sum();
        self.code.set(
            page_end,
            self.address_of((page.len() - 1) * Speech::COLUMNS + last),
        );
    }

    /// Types one more character. A press of A finishes the page at once or, if it is finished, turns it.
    pub fn read_on(&mut self) {
        let Some(Talk {
            served,
            is_talking,
            page,
            last_page,
            typed,
            page_end,
            ..
        }) = self.talk
        else {
            return;
        };
        let (is_pressed, first) = (
            Field::peripheral(Port::Pressed, Button::A as usize),
            self.address_of(0),
        );
        let type_on = |it: &mut Self| {
            it.code.set(typed, typed + 1);
            let ends_line = ((typed - first) & (TEXT_ROW_STRIDE - 1)).equals(Speech::COLUMNS);
            it.when(ends_line, |it| {
                it.code
                    .set(typed, typed + (TEXT_ROW_STRIDE - Speech::COLUMNS))
            });
            it.when(is_pressed, |it| it.code.set(typed, page_end));
        };
        let turn = |it: &mut Self| {
            it.code.set(typed, first);
            it.code.set(page, page + 1);
            it.when(page.above(last_page), |it| {
                it.code.set(page, 0);
                it.code
                    .set(served, served + Value::Number(it.scene.resolution));
            });
        };
        self.when(is_talking, |it| {
            it.choose(typed.below(page_end), type_on, |it| {
                it.when(is_pressed, turn)
            })
        });
    }
}
