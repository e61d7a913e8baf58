//! This module finds the names that a scene uses. An editor's other names cannot matter to the game.

use std::collections::HashMap;

use crate::value::{Data, Table, Value};

/// Each word is kept in lower case, with the spelling that it first has.
type Words = HashMap<String, String>;

#[derive(Default)]
pub struct Mentions {
    anywhere: Words,
    in_code: Words,
}

impl Mentions {
    pub fn of(top: Table) -> Self {
        let mut mentions = Self::default();
        for (key, value) in top.entries {
            visit(key, value, &mut |key, text| {
                add(key, &mut mentions.anywhere);
                add(text, &mut mentions.anywhere);
            });
            if ["rule", "function", "variables", "text"].contains(&&**key) {
                let is_prose = key == "text";
                visit(key, value, &mut |key, text| {
                    let lines = text.lines().filter(|_| key != "name");
                    lines.for_each(|line| add(&code_of(line, is_prose), &mut mentions.in_code));
                });
            }
        }
        mentions
    }

    /// Returns whether the scene has `name` anywhere in it, in any case.
    pub fn has(&self, name: &str) -> bool {
        self.anywhere.contains_key(&name.to_lowercase())
    }

    /// Returns `name` as the rules spell it, if they use it in any case.
    pub fn in_rules(&self, name: &str) -> Option<&str> {
        self.in_code.get(&name.to_lowercase()).map(String::as_str)
    }
}

/// Visits every key, with its text if it has one.
fn visit(key: &str, value: &Value, act: &mut impl FnMut(&str, &str)) {
    act(key, "");
    match &value.data {
        Data::Text(text) => act(key, text),
        Data::List(items) => items.iter().for_each(|item| visit(key, item, act)),
        Data::Table(entries) => entries.iter().for_each(|(key, it)| visit(key, it, act)),
        _ => {}
    }
}

fn add(text: &str, words: &mut Words) {
    for word in text.split(|letter: char| !letter.is_alphanumeric() && letter != '_') {
        (words.entry(word.to_lowercase())).or_insert_with(|| word.to_owned());
    }
}

/// Blanks out a line's comment, and the words that the game shows, except for expressions in braces.
fn code_of(line: &str, mut is_prose: bool) -> String {
    let (mut code, mut in_braces) = (String::new(), false);
    for letter in line.chars() {
        match letter {
            '#' if !is_prose => break,
            '"' => is_prose = !is_prose,
            '{' | '}' => in_braces = letter == '{',
            _ => {}
        }
        code.push(if is_prose && !in_braces { ' ' } else { letter });
    }
    code
}
