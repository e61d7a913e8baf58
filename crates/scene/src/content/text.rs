//! These types hold what a scene writes on the screen: its texts, and the speeches of `say`.

use super::{Expr, Rgb};

/// A number takes at most this many characters, with its sign.
pub const LONGEST_NUMBER: usize = 8;

#[derive(Clone, Debug)]
pub struct Text {
    pub position: [usize; 2],
    pub pieces: Vec<Piece>,
    pub condition: Option<Expr>,
    pub color: Rgb,
    pub background: Option<Rgb>,
    /// The scale is 1, 2, 4 or 8. A character is 8 × `scale` pixels square.
    pub scale: usize,
}

/// A piece is part of a line. `V` says where a number's value comes from.
#[derive(Clone, Debug)]
pub enum Piece<V = Expr> {
    /// The text is printable ASCII.
    Words(String),
    /// The value is rounded down, and padded with leading zeros to `digits`. If it needs more characters than
    /// `room`, the nearest one that fits is shown.
    Number {
        value: V,
        digits: usize,
        room: usize,
    },
}

impl<V> Piece<V> {
    pub fn shortest(&self) -> usize {
        match self {
            Self::Words(words) => words.len(),
            Self::Number { digits, .. } => *digits,
        }
    }

    pub fn longest(&self) -> usize {
        match self {
            Self::Words(words) => words.len(),
            Self::Number { room, .. } => *room,
        }
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Self::Number { .. })
    }
}

impl Text {
    pub fn has_numbers(&self) -> bool {
        self.pieces.iter().any(Piece::is_number)
    }

    /// Returns the fixed text that comes before the first number.
    pub fn heading(&self) -> String {
        let words = self.pieces.iter().map_while(|piece| match piece {
            Piece::Words(words) => Some(words.as_str()),
            Piece::Number { .. } => None,
        });
        words.collect()
    }

    /// Returns how many characters to reserve for the text.
    pub fn room(&self) -> usize {
        self.pieces.iter().map(Piece::longest).sum()
    }

    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let numbers = self.pieces.iter().filter_map(|piece| match piece {
            Piece::Number { value, .. } => Some(value),
            Piece::Words(_) => None,
        });
        self.condition.iter().chain(numbers)
    }
}

/// A speech is what one `say` shows. Its numbers index the values that the statement worked out.
#[derive(Clone, Debug)]
pub struct Speech {
    pub pages: Vec<Page>,
}

/// A page has from one to [`Speech::LINES`] lines.
pub type Page = Vec<Vec<Piece<usize>>>;

/// The box of a speech is the same in every scene. Its measures are in pixels of the screen.
impl Speech {
    pub const COLUMNS: usize = 36;
    pub const LINES: usize = 3;
    /// The box has a margin of one character all round.
    pub const CORNER: [usize; 2] = [16, 384];
    pub const SCALE: usize = 2;
    pub const COLOR: Rgb = 0xfff;
    pub const BACKGROUND: Rgb = 0x114;
    /// This shows in the bottom margin, under the last column, once a page has been typed out.
    pub const PROMPT: u8 = b'>';
}
