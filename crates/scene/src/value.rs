//! These values remember where they were written, so that each error can give the file, line and key.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::rc::Rc;

use anyhow::{Error, Result, anyhow};

use super::spelling;
use super::text::excerpt;

#[derive(Clone)]
pub struct Location {
    pub file: Rc<str>,
    pub line: usize,
    /// The key is a dotted path, as in `sprite.player.speed`. It is empty for the whole file.
    pub key: Rc<str>,
    /// If the value is a text that is written over several lines, these are the numbers of its own lines.
    pub text_lines: Option<Rc<[usize]>>,
}

impl Location {
    pub fn child(&self, name: &str) -> Location {
        let dot = if self.key.is_empty() { "" } else { "." };
        let bare = name
            .chars()
            .all(|letter| letter.is_ascii_alphanumeric() || "_-".contains(letter));
        let name = if bare {
            excerpt(name)
        } else {
            format!("{:?}", excerpt(name))
        };
        Location {
            key: format!("{}{dot}{name}", self.key).into(),
            ..self.clone()
        }
    }

    /// Returns the location of one line of a text, counted from 0.
    pub fn of_line(&self, index: usize) -> Location {
        let lines = self.text_lines.as_deref().unwrap_or_default();
        Location {
            line: *lines.get(index).or(lines.last()).unwrap_or(&self.line),
            ..self.clone()
        }
    }

    pub fn file_and_line(&self) -> String {
        format!("{}:{}", self.file, self.line)
    }

    /// Makes an error at this location. `problem` may be another error, whose causes are kept.
    pub fn error(&self, problem: impl Display) -> Error {
        let colon = if self.key.is_empty() { "" } else { ": " };
        anyhow!(
            "{}:{}: {}{colon}{problem:#}",
            self.file,
            self.line,
            self.key
        )
    }
}

#[derive(Clone)]
pub struct Value {
    pub location: Location,
    pub data: Data,
}

#[derive(Clone)]
pub enum Data {
    Text(String),
    Integer(i128),
    Number(f64),
    Truth(bool),
    List(Vec<Value>),
    Table(Vec<(String, Value)>),
    /// No key accepts a value of this type, such as a date. The text describes it for error messages.
    Other(&'static str),
}

impl Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.data {
            Data::Text(text) => write!(out, "the text {:?}", excerpt(text)),
            Data::Integer(number) => write!(out, "{number}"),
            Data::Number(number) => write!(out, "{number:?}"),
            Data::Truth(truth) => write!(out, "{truth}"),
            Data::List(items) => write!(out, "a list of {}", items.len()),
            Data::Table(_) => write!(out, "a table"),
            Data::Other(description) => write!(out, "{description}"),
        }
    }
}

impl Value {
    pub fn error(&self, problem: impl Display) -> Error {
        self.location.error(problem)
    }

    pub fn expected(&self, wanted: impl Display) -> Error {
        self.error(format!("expected {wanted}, but found {self}"))
    }

    pub fn text(&self) -> Result<&str> {
        match &self.data {
            Data::Text(text) => Ok(text),
            _ => Err(self.expected("text in quotes")),
        }
    }

    pub fn truth(&self) -> Result<bool> {
        match self.data {
            Data::Truth(truth) => Ok(truth),
            _ => Err(self.expected("true or false")),
        }
    }

    pub fn number(&self) -> Result<f64> {
        match self.data {
            Data::Integer(number) => Ok(number as f64),
            Data::Number(number) if number.is_finite() => Ok(number),
            _ => Err(self.expected("a number")),
        }
    }

    pub fn whole(&self, range: RangeInclusive<usize>) -> Result<usize> {
        let number = match self.data {
            Data::Integer(number) => usize::try_from(number).ok(),
            Data::Number(number) if number.fract() == 0.0 => usize::try_from(number as i128).ok(),
            _ => None,
        };
        number
            .filter(|number| range.contains(number))
            .ok_or_else(|| {
                self.expected(format!(
                    "a whole number from {} to {}",
                    range.start(),
                    range.end()
                ))
            })
    }

    /// Reads one of a few words, and returns the meaning that `choices` gives it.
    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        let words: Vec<&str> = choices.iter().map(|(word, _)| *word).collect();
        let listed = format!("\"{}\"", words.join("\", \""));
        let word = self
            .text()
            .map_err(|_| self.expected(format!("one of {listed}")))?;
        let found = choices.iter().find(|(choice, _)| *choice == word);
        found.map(|(_, meaning)| *meaning).ok_or_else(|| {
            let hint = spelling::closest(word, &words)
                .map_or(String::new(), |meant| format!("; did you mean `{meant}`?"));
            self.error(format!("{:?} is not one of {listed}{hint}", excerpt(word)))
        })
    }

    /// Reads a list of two items, each with `read`. An error message shows `example`.
    pub fn pair<'a, T>(
        &'a self,
        example: &str,
        read: impl Fn(&'a Value) -> Result<T>,
    ) -> Result<[T; 2]> {
        match self.items() {
            [first, second] => Ok([read(first)?, read(second)?]),
            _ => Err(self.expected(format!("a list of two, as in {example}"))),
        }
    }

    /// Reads either a pair, or a single value that applies to both axes.
    pub fn each_axis<T: Copy>(
        &self,
        example: &str,
        read: impl Fn(&Value) -> Result<T>,
    ) -> Result<[T; 2]> {
        match self.data {
            Data::List(_) => self.pair(example, read),
            _ => Ok([read(self)?; 2]),
        }
    }

    /// Returns the items of a list. Any other value counts as a list of one.
    pub fn items(&self) -> &[Value] {
        match &self.data {
            Data::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    /// Returns whether any text within this value has `words` in it, if spaces are left out.
    pub fn mentions(&self, words: &str) -> bool {
        match &self.data {
            Data::Text(text) => text.split_whitespace().collect::<String>().contains(words),
            Data::List(items) => items.iter().any(|it| it.mentions(words)),
            Data::Table(entries) => entries.iter().any(|(_, it)| it.mentions(words)),
            _ => false,
        }
    }

    /// Reads a table that may have any keys.
    pub fn open_table(&self) -> Result<Table<'_>> {
        match &self.data {
            Data::Table(entries) => Ok(Table {
                location: &self.location,
                entries,
            }),
            _ => Err(self.expected("a table of keys and values")),
        }
    }

    /// Reads a table that may have only these keys.
    pub fn table(&self, keys: &[impl AsRef<str>]) -> Result<Table<'_>> {
        let table = self
            .open_table()
            .map_err(|_| self.expected(format!("a table, as in {{ {} = … }}", keys[0].as_ref())))?;
        match table
            .entries
            .iter()
            .find(|(key, _)| keys.iter().all(|known| known.as_ref() != key))
        {
            Some((key, value)) => {
                let remedy = spelling::remedy_among(key, keys, "");
                Err(value.error(format!("unknown key; {remedy}")))
            }
            None => Ok(table),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Table<'a> {
    pub location: &'a Location,
    /// The entries are in the order of the file.
    pub entries: &'a [(String, Value)],
}

impl<'a> Table<'a> {
    pub fn get(&self, key: &str) -> Option<&'a Value> {
        self.entries
            .iter()
            .find(|(name, _)| name == key)
            .map(|(_, value)| value)
    }

    pub fn optional<T>(
        &self,
        key: &str,
        read: impl FnOnce(&'a Value) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    pub fn required(&self, key: &str, example: &str) -> Result<&'a Value> {
        self.get(key).ok_or_else(|| {
            self.location.error(format!(
                "`{key}` is missing; add it, as in {key} = {example}"
            ))
        })
    }

    /// Returns every `[[key]]` table.
    pub fn each(&self, key: &str) -> &'a [Value] {
        self.get(key).map_or(&[], Value::items)
    }

    /// Returns every `[key.NAME]` table, with its name.
    pub fn named(&self, key: &str) -> Result<&'a [(String, Value)]> {
        let table = self.optional(key, Value::open_table)?;
        Ok(table.map_or(&[], |table| table.entries))
    }

    /// Refuses any of `keys`, for the given reason.
    pub fn forbid(&self, keys: &[impl AsRef<str>], reason: &str) -> Result<()> {
        match keys.iter().find_map(|key| self.get(key.as_ref())) {
            Some(value) => Err(value.error(reason)),
            None => Ok(()),
        }
    }
}
