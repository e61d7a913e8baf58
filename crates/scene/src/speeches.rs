//! This module wraps the text of a `say` into the lines and pages of its box.

use super::{Expr, Known, LONGEST_NUMBER, ONE, Piece, Speech};

/// A word is what lies between spaces. Each of its pieces is one character or one number.
type Word = Vec<Piece<usize>>;

/// Returns the speech, and the expressions that give its numbers.
pub fn wrap(pieces: Vec<Piece>, known: Known) -> (Speech, Vec<Expr>) {
    let (mut letters, mut values) = (Word::new(), Vec::new());
    for piece in pieces {
        match piece {
            Piece::Words(words) => letters.extend(words.chars().map(|it| Piece::Words(it.into()))),
            Piece::Number { value, digits, .. } => {
                let width = |end: i64| {
                    let whole = end.div_euclid(ONE.into());
                    whole.abs().to_string().len().max(digits) + usize::from(whole < 0)
                };
                let room = known
                    .bounds(&value)
                    .map(width)
                    .into_iter()
                    .fold(1, usize::max);
                letters.push(Piece::Number {
                    value: values.len(),
                    digits,
                    room: room.min(LONGEST_NUMBER),
                });
                values.push(value);
            }
        }
    }
    let length = |word: &[Piece<usize>]| word.iter().map(Piece::longest).sum::<usize>();
    let mut lines = vec![Word::new()];
    for word in letters.split(|it| matches!(it, Piece::Words(letter) if letter == " ")) {
        let last = lines.len() - 1;
        if length(&lines[last]) + 1 + length(word) > Speech::COLUMNS && !lines[last].is_empty() {
            lines.push(Word::new());
        } else if !lines[last].is_empty() {
            lines[last].push(Piece::Words(" ".into()));
        }
        // A word that is longer than a line is broken.
        for letter in word {
            if length(&lines[lines.len() - 1]) + letter.longest() > Speech::COLUMNS {
                lines.push(Word::new());
            }
            let last = lines.len() - 1;
            lines[last].push(letter.clone());
        }
    }
    lines.truncate(
        lines
            .iter()
            .rposition(|line| !line.is_empty())
            .map_or(1, |last| last + 1),
    );
    let pages = lines.chunks(Speech::LINES).map(<[Word]>::to_vec).collect();
    (Speech { pages }, values)
}
