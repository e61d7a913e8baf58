//! This module reads each `[[text]]`, which puts words and numbers on the screen.

use anyhow::{Result, bail, ensure};

use super::rules::Names;
use super::value::Value;
use super::{Expr, LONGEST_NUMBER, Piece, Text, quantity};
use crate::keys::top::TEXT;

const MAX_TEXTS: usize = 48;
/// A character is this many pixels square at scale 1.
const CHARACTER_SIZE: usize = 8;

pub fn read(values: &[Value], view: [usize; 2], names: &mut Names) -> Result<()> {
    if let Some(extra) = values.get(MAX_TEXTS) {
        return Err(extra.error(format!("a scene has at most {MAX_TEXTS} texts; use fewer")));
    }
    for value in values {
        let text = text(value, view, names)?;
        names.script.texts.push(text);
    }
    Ok(())
}

/// Limits each text's numbers to the room before the screen's edge, or before a text that always shows beside it.
/// A number that was cut off there would read as a smaller one.
pub fn share_room(texts: &mut [Text], view: [usize; 2]) {
    let side = |text: &Text| CHARACTER_SIZE * text.scale;
    for number in 0..texts.len() {
        let own = &texts[number];
        let counted = own
            .pieces
            .iter()
            .rposition(Piece::is_number)
            .map_or(0, |last| last + 1);
        let shortest: usize = own.pieces[..counted].iter().map(Piece::shortest).sum();
        let is_beside = |other: &&Text| {
            let [top, other_top] = [own, other].map(|it| it.position[1]);
            let is_level = other_top < top + side(own) && top < other_top + side(other);
            is_level && (other.condition.is_none() || other.condition == own.condition)
        };
        let ends = texts
            .iter()
            .filter(is_beside)
            .map(|it| it.position[0])
            .chain([view[0]]);
        let fits = ends.map(|end| end.saturating_sub(own.position[0]) / side(own));
        let mut spare = fits
            .filter_map(|it| it.checked_sub(shortest))
            .min()
            .unwrap_or(0);
        let mut left = own.pieces.iter().filter(|it| it.is_number()).count();
        for piece in &mut texts[number].pieces {
            if let Piece::Number { digits, room, .. } = piece {
                *room = LONGEST_NUMBER.min(*digits + spare / left);
                (spare, left) = (spare - (*room - *digits), left - 1);
            }
        }
    }
}

fn text(value: &Value, view: [usize; 2], names: &mut Names) -> Result<Text> {
    let keys = value.table(TEXT)?;
    let (corner, words) = (
        keys.required("position", "[8, 8]")?,
        keys.required("text", "\"SCORE {score}\"")?,
    );
    let text = Text {
        position: corner.pair("[8, 8]", |coordinate| coordinate.whole(0..=view[0]))?,
        pieces: pieces(words.text()?, |it| names.expression(it, &words.location))
            .map_err(|error| words.error(error))?,
        condition: keys.optional("if", |condition| names.condition(condition))?,
        color: keys
            .optional("color", quantity::color)?
            .unwrap_or(quantity::WHITE),
        background: keys.optional("background", quantity::color)?,
        scale: keys.optional("scale", quantity::text_scale)?.unwrap_or(1),
    };
    if !text.expressions().all(|it| names.script.is_pure(it)) {
        return Err(value.error(
            "a text cannot draw a `random` number, or call a function that changes anything; let a rule put the value in a variable",
        ));
    }
    let side = CHARACTER_SIZE * text.scale;
    let size = [
        side * text.pieces.iter().map(Piece::shortest).sum::<usize>(),
        side,
    ];
    if (0..2).any(|axis| text.position[axis] + size[axis] > view[axis]) {
        return Err(corner.error(format!(
            "the text is {}×{} pixels, and runs off the {}×{} screen; move it, shorten it, or give it a smaller `scale`",
            size[0], size[1], view[0], view[1]
        )));
    }
    Ok(text)
}

/// Splits a text into words and numbers. `read` reads what is between braces.
pub fn pieces(text: &str, mut read: impl FnMut(&str) -> Result<Expr>) -> Result<Vec<Piece>> {
    ensure!(
        !text.is_empty(),
        "the text is empty; write something, or remove it"
    );
    if let Some(odd) = text.chars().find(|letter| !(' '..='~').contains(letter)) {
        bail!("the font has no {odd:?}; use printable ASCII, on one line");
    }
    let (mut pieces, mut rest) = (Vec::new(), text);
    while let Some(brace) = rest.find(['{', '}']) {
        let (words, marked) = rest.split_at(brace);
        if marked.starts_with("{{") || marked.starts_with("}}") {
            pieces.push(Piece::Words(rest[..=brace].to_owned()));
            rest = &marked[2..];
            continue;
        }
        let Some((inside, after)) = marked
            .strip_prefix('{')
            .and_then(|open| open.split_once('}'))
        else {
            bail!(
                "a brace has no partner; write a value as in {{score}}, and double a brace to show it"
            );
        };
        let (value, digits) = match inside.split_once(':') {
            None => (inside, 1),
            Some((value, width)) => match width.strip_prefix('0').map(str::parse) {
                Some(Ok(digits @ 1..=7)) => (value, digits),
                _ => {
                    bail!(
                        "`:{width}` is no width; write {{{value}:05}} for five digits, up to seven"
                    )
                }
            },
        };
        pieces.push(Piece::Words(words.to_owned()));
        pieces.push(Piece::Number {
            value: read(value)?,
            digits,
            room: LONGEST_NUMBER,
        });
        rest = after;
    }
    pieces.push(Piece::Words(rest.to_owned()));
    Ok(pieces)
}
