//! Models `say`: speeches wait their turn, are typed out, and hold up the game until they are read.

use std::collections::VecDeque;

use scene::{Piece, Scene, Speech};

#[derive(Clone)]
pub struct Said {
    pub speech: usize,
    pub values: Vec<i32>,
}

#[derive(Clone, Default)]
pub struct Talk {
    waiting: VecDeque<Said>,
    pub page: usize,
    /// This many characters of the page show, if every line but the last counts as full.
    pub typed: usize,
}

impl Talk {
    pub fn current(&self) -> Option<&Said> {
        self.waiting.front()
    }

    /// Adds a speech, unless it is waiting already.
    pub fn say(&mut self, said: Said) {
        if self.waiting.iter().all(|it| it.speech != said.speech) {
            self.waiting.push_back(said);
        }
    }

    fn page_length(&self, scene: &Scene) -> usize {
        let lines = self.current().map_or(&[][..], |it| {
            &scene.script.speeches[it.speech].pages[self.page]
        });
        let (last, full) = lines.split_last().map_or((0, 0), |it| {
            (it.0.iter().map(Piece::longest).sum(), it.1.len())
        });
        full * Speech::COLUMNS + last
    }

    pub fn is_typed_out(&self, scene: &Scene) -> bool {
        self.typed >= self.page_length(scene)
    }

    /// Types one more character. A press finishes the page at once or, if it is finished, turns it.
    pub fn step(&mut self, scene: &Scene, is_pressed: bool) {
        match (self.is_typed_out(scene), is_pressed) {
            (false, false) => self.typed += 1,
            (false, true) => self.typed = self.page_length(scene),
            (true, false) => {}
            (true, true) => {
                (self.page, self.typed) = (self.page + 1, 0);
                if self
                    .current()
                    .is_some_and(|it| self.page == scene.script.speeches[it.speech].pages.len())
                {
                    self.waiting.pop_front();
                    self.page = 0;
                }
            }
        }
    }
}
