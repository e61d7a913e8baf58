//! This module splits the text of a `do` into lines that each hold one statement.

use anyhow::Result;

use crate::value::{Location, Value};

pub struct Line {
    pub text: String,
    pub location: Location,
}

/// Returns the line without its comment. A `#` between quotes is part of what is said.
fn without_comment(line: &str) -> &str {
    let mut quote = None;
    for (at, letter) in line.char_indices() {
        match (quote, letter) {
            (None, '#') => return &line[..at],
            (None, '"' | '\'') => quote = Some(letter),
            (Some(open), _) if open == letter => quote = None,
            _ => {}
        }
    }
    line
}

/// Returns whether a statement goes on from one line to the next, because it cannot be broken there.
fn is_continued(line: &str, next: &str) -> bool {
    let is_joining = |word: Option<&str>| word.is_some_and(|it| ["and", "or"].contains(&it));
    line.ends_with(['+', '-', '*', '/', '%', '=', '<', '>', ',', '(', '['])
        || next.starts_with(['+', '-', '*', '/', '%', '=', '<', '>', ',', ')', ']'])
        || next.starts_with("!=")
        || is_joining(line.split_whitespace().last())
        || is_joining(next.split_whitespace().next())
}

/// Returns the statements of a text, or of a list of texts.
pub fn of(statements: &Value) -> Result<Vec<Line>> {
    let mut lines: Vec<Line> = Vec::new();
    for item in statements.items() {
        let first = lines.len();
        for (index, text) in item.text()?.lines().enumerate() {
            match (without_comment(text).trim(), lines[first..].last_mut()) {
                ("", _) => {}
                (text, Some(last)) if is_continued(&last.text, text) => {
                    last.text.extend([" ", text])
                }
                (text, _) => lines.push(Line {
                    text: text.to_owned(),
                    location: item.location.of_line(index),
                }),
            }
        }
    }
    match lines.is_empty() {
        true => Err(statements.expected("at least one action, such as \"remove brick\"")),
        false => Ok(lines),
    }
}
