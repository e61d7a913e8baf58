//! This module turns the text of each `[[rule]]` that has a `when` into [`Rule`]s.

mod actions;
mod expressions;
mod grammar;
mod names;
mod triggers;

use anyhow::{Result, anyhow};

use super::text::excerpt;
use super::value::{Location, Value};
use super::{Expr, Rule, Target, Trigger, Who};
pub use names::Names;
use names::{Binding, Scope};
pub use triggers::button;

const MAX_RULES: usize = 256;
const MAX_ACTIONS: usize = 64;

/// Reads a text in the rule language with `read`, and quotes the text in any error.
fn quoting<'a, T>(value: &'a Value, read: impl FnOnce(&'a str) -> Result<T>) -> Result<T> {
    let text = value.text()?;
    read(text).map_err(|error| value.error(format!("in {:?}: {error:#}", excerpt(text))))
}

impl Names<'_> {
    /// Reads an expression outside any rule, where no sprite is bound to a name. It was written at `location`.
    pub fn expression(&mut self, text: &str, location: &Location) -> Result<Expr> {
        Scope::new(self, location).expression(&grammar::expression(text)?)
    }

    pub fn condition(&mut self, value: &Value) -> Result<Expr> {
        quoting(value, |text| self.expression(text, &value.location))
    }

    /// Reads the scene's rule `number`. A rule that lists several things to hit gives one [`Rule`] for each.
    pub fn rule(&mut self, value: &Value, number: usize) -> Result<Vec<Rule>> {
        if number == MAX_RULES {
            return Err(value.error(format!(
                "a scene has at most {MAX_RULES} rules; let some share one, with `or` or a list in `do`"
            )));
        }
        let keys = value.table(&["when", "if", "for", "do"])?;
        let when = keys.required("when", "\"ball hits brick\"")?;
        let statements = keys.required("do", "\"remove brick\"")?;
        if !(1..=MAX_ACTIONS).contains(&statements.items().len()) {
            return Err(statements.expected(format!("from 1 to {MAX_ACTIONS} actions")));
        }
        let each = keys.optional("for", |kind| quoting(kind, |name| self.kind(name.trim())))?;
        let triggers = quoting(when, |text| self.triggers(&grammar::trigger(text)?))?;

        let mut rules = Vec::new();
        for &trigger in &triggers {
            let mut scope = Scope::new(self, &when.location);
            if let Trigger::Contact(contact) = trigger {
                let other = match contact.target {
                    Target::Sprite(kind) => Some(Binding::Sprite(Who::Other, kind)),
                    Target::Tile(kind) => Some(Binding::Tile(kind)),
                    Target::Wall | Target::Edge(_) | Target::Crush => None,
                };
                if let Some(other) = other {
                    scope.bind(other, Some("other"));
                }
                scope.bind(Binding::Sprite(Who::Subject, contact.kind), None);
            }
            scope.has_alternatives = triggers.len() > 1;
            if let Some(kind) = each {
                scope.bind(Binding::Sprite(Who::Each, kind), None);
            }
            let condition = keys.optional("if", |condition| {
                scope.location = &condition.location;
                quoting(condition, |text| {
                    scope.expression(&grammar::expression(text)?)
                })
            })?;
            let actions = statements.items().iter().map(|statement| {
                scope.location = &statement.location;
                quoting(statement, |text| scope.action(&grammar::action(text)?))
            });
            rules.push(Rule {
                number,
                location: when.location.file_and_line(),
                when: when.text()?.trim().to_owned(),
                trigger,
                each,
                condition,
                actions: actions.collect::<Result<_>>()?,
            });
        }
        Ok(rules)
    }
}

/// Makes the error for a `word` that is not among the `known` ones.
fn unknown(what: &str, word: &str, known: &[impl AsRef<str>], otherwise: &str) -> anyhow::Error {
    let remedy = super::spelling::remedy_among(word, known, otherwise);
    anyhow!("`{}` is not {what}; {remedy}", excerpt(word))
}
