//! This module turns the text of each `[[rule]]` that has a `when` into [`Rule`]s.

mod actions;
mod blocks;
mod expressions;
mod functions;
mod grammar;
mod lines;
mod loaded;
mod names;
mod triggers;
mod vocabulary;

use std::fmt;

use anyhow::{Error, Result, anyhow};

use super::text::excerpt;
use super::value::{Location, Value};
use super::{Expr, Name, Rule, Target, Trigger, Who};
use crate::keys::script::RULE;
use lines::Line;
pub use loaded::{claim_in, expression_in};
pub use names::Names;
use names::{Binding, Scope};
pub use triggers::button;
pub use vocabulary::vocabulary;

const MAX_RULES: usize = 1024;

/// This error already gives the line at fault, so the statements round it add nothing to it.
#[derive(Debug)]
struct Located(String);

impl fmt::Display for Located {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for Located {}

fn located(error: Error) -> Error {
    Located(format!("{error:#}")).into()
}

fn quoted(error: Error, text: &str, location: &Location) -> Error {
    match error.is::<Located>() {
        true => error,
        false => located(location.error(format!("in {:?}: {error:#}", excerpt(text)))),
    }
}

/// Reads a text in the rule language with `read`, and quotes the text in any error.
fn quoting<'a, T>(value: &'a Value, read: impl FnOnce(&'a str) -> Result<T>) -> Result<T> {
    let text = value.text()?;
    read(text).map_err(|error| quoted(error, text, &value.location))
}

fn at_line<'a, T>(line: &'a Line, read: impl FnOnce(&'a str) -> Result<T>) -> Result<T> {
    read(&line.text).map_err(|error| quoted(error, &line.text, &line.location))
}

impl Names<'_> {
    /// Reads an expression outside any rule, where no sprite is bound to a name. It was written at `location`.
    pub fn expression(&mut self, text: &str, location: &Location) -> Result<Expr> {
        Scope::new(self, location.clone()).expression(&grammar::expression(text)?)
    }

    pub fn condition(&mut self, value: &Value) -> Result<Expr> {
        quoting(value, |text| self.expression(text, &value.location))
    }

    /// Adds a rule to the script. One that lists several things to hit gives one [`Rule`] for each.
    pub fn read_rule(&mut self, value: &Value) -> Result<()> {
        let number = self.script.rules.last().map_or(0, |last| last.number + 1);
        if number == MAX_RULES {
            return Err(value.error(format!(
                "a scene has at most {MAX_RULES} rules; let some share one, with `or` or a list in `do`"
            )));
        }
        let keys = value.table(RULE)?;
        let when = keys.required("when", "\"ball hits brick\"")?;
        let statements = keys.required("do", "\"remove brick\"")?;
        let name = keys.optional("name", Value::text)?;
        let each = keys.optional("for", |kind| quoting(kind, |name| self.kind(name.trim())))?;
        let triggers = quoting(when, |text| self.triggers(&grammar::trigger(text)?))?;

        let sprite = |name, kind| Binding::Sprite(Who { name, kind }, kind);
        for &trigger in &triggers {
            let mut scope = Scope::new(self, when.location.clone());
            if let Trigger::Contact(contact) = trigger {
                let other = match contact.target {
                    Target::Sprite(kind) => Some(sprite(Name::Other, kind)),
                    Target::Tile(kind) => Some(Binding::Tile(kind)),
                    Target::Wall | Target::Edge(_) | Target::Crush => None,
                };
                if let Some(other) = other {
                    scope.bind(other, Some("other"));
                }
                scope.bind(sprite(Name::Subject, contact.kind), None);
            }
            scope.has_alternatives = triggers.len() > 1;
            if let Some(kind) = each {
                scope.bind(sprite(Name::Each, kind), None);
            }
            let condition = keys.optional("if", |condition| {
                scope.location = condition.location.clone();
                quoting(condition, |text| {
                    scope.expression(&grammar::expression(text)?)
                })
            })?;
            let body = scope.body(statements)?;
            self.script.rules.push(Rule {
                name: name.map(str::to_owned),
                number,
                location: when.location.file_and_line(),
                when: when.text()?.trim().to_owned(),
                trigger,
                each,
                condition,
                body,
            });
        }
        Ok(())
    }
}

/// Makes the error for a `word` that is not among the `known` ones.
fn unknown(what: &str, word: &str, known: &[impl AsRef<str>], otherwise: &str) -> Error {
    let remedy = super::spelling::remedy_among(word, known, otherwise);
    anyhow!("`{}` is not {what}; {remedy}", excerpt(word))
}
