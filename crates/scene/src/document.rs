//! This module parses TOML into [`Value`]s that remember their line and their key.

use std::ops::Range;
use std::rc::Rc;

use anyhow::{Error, Result, anyhow};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::text::{Lines, excerpt};
use super::value::{Data, Location, Value};

pub fn parse(text: &str, file: &str) -> Result<Value> {
    let source = Source {
        text,
        file: file.into(),
        lines: Lines::of(text),
    };
    let table = DeTable::parse(text).map_err(|error| source.syntax_error(&error))?;
    let data = source.table(table.get_ref(), "");
    Ok(Value {
        location: source.location(0, ""),
        data,
    })
}

struct Source<'a> {
    text: &'a str,
    file: Rc<str>,
    lines: Lines,
}

impl Source<'_> {
    fn location(&self, offset: usize, key: &str) -> Location {
        Location {
            file: self.file.clone(),
            line: self.lines.number_at(offset),
            key: key.into(),
            text_lines: None,
        }
    }

    fn table(&self, table: &DeTable, path: &str) -> Data {
        let mut entries: Vec<_> = table.iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        let entries = entries.into_iter().map(|(key, value)| {
            let name = key.get_ref().to_string();
            let location = self.location(key.span().start, path).child(&name);
            (name, self.value(value, location))
        });
        Data::Table(entries.collect())
    }

    fn value(&self, value: &Spanned<DeValue>, mut location: Location) -> Value {
        let data = match value.get_ref() {
            DeValue::String(text) => {
                location.text_lines = text.contains('\n').then(|| self.text_lines(value.span()));
                Data::Text(text.to_string())
            }
            DeValue::Integer(number) => i128::from_str_radix(number.as_str(), number.radix())
                .map_or(Data::Number(f64::INFINITY), Data::Integer),
            DeValue::Float(number) => Data::Number(number.as_str().parse().unwrap_or(f64::NAN)),
            DeValue::Boolean(truth) => Data::Truth(*truth),
            DeValue::Datetime(_) => Data::Other("a date"),
            DeValue::Table(table) => self.table(table, &location.key),
            DeValue::Array(items) => {
                let item = |item: &Spanned<DeValue>| {
                    let line = self.lines.number_at(item.span().start);
                    self.value(
                        item,
                        Location {
                            line,
                            ..location.clone()
                        },
                    )
                };
                Data::List(items.iter().map(item).collect())
            }
        };
        Value { location, data }
    }

    /// Returns the line of the file on which each line of a string begins. TOML drops a line break that comes
    /// straight after the opening quotes, or after a backslash.
    fn text_lines(&self, span: Range<usize>) -> Rc<[usize]> {
        let (first, written) = (self.lines.number_at(span.start), &self.text[span]);
        let is_joined = |line: &str| written.starts_with('"') && line.trim_end().ends_with('\\');
        let opens_alone = written.lines().next().is_some_and(|line| line.len() == 3);
        let breaks = (first + 1..)
            .zip(written.lines())
            .filter(|(_, line)| !is_joined(line));
        let starts = [first].into_iter().chain(breaks.map(|(next, _)| next));
        starts.skip(opens_alone.into()).collect()
    }

    fn syntax_error(&self, error: &toml::de::Error) -> Error {
        let text = self.text;
        let number = self
            .lines
            .number_at(error.span().map_or(0, |span| span.start));
        let line = text.lines().nth(number - 1).unwrap_or_default().trim();
        let value = line.split_once('=').map_or("", |(_, value)| value.trim());
        let remedy = if text.trim_start().starts_with('<') {
            "; a Tiled map is not a scene, but a scene can name it: [map] file = \"level.tmx\""
        } else if text.trim_start().starts_with('{') {
            "; a map in JSON is not a scene, but a scene can name it: [map] file = \"world.ldtk\""
        } else if line.contains(['“', '”', '‘', '’']) {
            "; use straight quotes (\")"
        } else if line.contains('\u{a0}') {
            "; replace the no-break spaces with plain ones"
        } else if value.starts_with(|first: char| first == '#' || first.is_alphabetic()) {
            "; put text and colours in quotes, and write true and false in lower case"
        } else if value.contains('\\') {
            "; write paths with / and not \\"
        } else if matches!(line, "[sprite]" | "[swarm]" | "[rule]" | "[counter]") {
            "; to have several, give each double brackets, as in [[sprite]]"
        } else {
            ""
        };
        anyhow!(
            "{}:{number}: not valid TOML: {}{remedy}\n    {}",
            self.file,
            error.message(),
            excerpt(line)
        )
    }
}
