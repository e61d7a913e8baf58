//! This module reads each `[function.NAME]`, and the built-in functions that a scene calls.

use anyhow::{Result, bail, ensure};

use super::grammar::STATEMENT_WORDS;
use super::names::{Names, Scope};
use crate::keys::script::FUNCTION;
use crate::kinds::check_name;
use crate::value::{Table, Value};
use crate::{Action, Body, Expr, Function, Place, document};

const MAX_FUNCTIONS: usize = 128;
const MAX_PARAMETERS: usize = 8;
const DEEPEST_CALLS: usize = 8;

/// This holds the functions as they were written. Each is read when it is first called, so it comes after those
/// that it calls.
pub struct Sources<'a> {
    own: &'a [(String, Value)],
    built_in: Value,
    /// These functions are being read, and each has called the next.
    open: Vec<String>,
}

impl<'a> Sources<'a> {
    pub fn new(top: Table<'a>) -> Result<Self> {
        let own = top.named("function")?;
        if let Some((_, extra)) = own.get(MAX_FUNCTIONS) {
            return Err(extra.error(format!(
                "a scene has at most {MAX_FUNCTIONS} functions; use fewer"
            )));
        }
        Ok(Self {
            own,
            built_in: document::parse(include_str!("built_in.toml"), "built-in")?,
            open: Vec::new(),
        })
    }

    pub fn all(&self, is_built_in: bool) -> &[(String, Value)] {
        match is_built_in {
            true => self
                .built_in
                .open_table()
                .and_then(|it| it.named("function"))
                .unwrap_or_default(),
            false => self.own,
        }
    }

    pub fn names(&self, is_built_in: bool) -> Vec<&str> {
        let all = self.all(is_built_in).iter();
        all.map(|(name, _)| name.as_str()).collect()
    }
}

impl Names<'_> {
    /// Returns the names of the scene's own functions, whether or not they have been read.
    pub(super) fn own_functions(&self) -> Vec<&str> {
        let mut names = self.sources.names(false);
        for function in self
            .script
            .functions
            .iter()
            .filter(|it| it.location.is_some())
        {
            if !names.contains(&function.name.as_str()) {
                names.push(&function.name);
            }
        }
        names
    }

    pub fn read_functions(&mut self) -> Result<()> {
        for (name, value) in self.sources.own {
            check_name(name, value)?;
            if STATEMENT_WORDS.contains(&name.as_str()) {
                return Err(
                    value.error(format!("`{name}` begins a statement; choose another name"))
                );
            }
            self.function(name, false)?;
        }
        Ok(())
    }

    /// Returns the number of a function that exists, and reads it if that is still to do.
    pub(super) fn function(&mut self, name: &str, is_built_in: bool) -> Result<usize> {
        let is_it = |it: &Function| it.name == name && it.location.is_none() == is_built_in;
        let known = self.script.functions.iter().position(is_it);
        let open = &self.sources.open;
        if let Some(first) = open
            .iter()
            .position(|it| it == name)
            .filter(|_| !is_built_in)
        {
            bail!(
                "`{name}` would call itself ({} → {name}); use a `for` loop instead",
                open[first..].join(" → ")
            );
        }
        ensure!(
            open.len() + known.map_or(1, |it| self.script.functions[it].depth) <= DEEPEST_CALLS,
            "calls nest at most {DEEPEST_CALLS} deep; write one of these functions out where it is used"
        );
        if let Some(number) = known {
            return Ok(number);
        }
        let sources = self.sources.all(is_built_in).iter();
        let value = sources
            .filter(|(known, _)| known == name)
            .map(|(_, it)| it.clone())
            .next();
        self.sources.open.push(name.to_owned());
        let function =
            self.read_function(name, &value.expect("the caller has found it"), is_built_in)?;
        self.sources.open.pop();
        self.script.functions.push(function);
        Ok(self.script.functions.len() - 1)
    }

    fn read_function(&mut self, name: &str, value: &Value, is_built_in: bool) -> Result<Function> {
        let keys = value.table(FUNCTION).map_err(super::located)?;
        let (parameters, statements) = (
            keys.each("takes"),
            keys.required("do", "\"return 1\"")
                .map_err(super::located)?,
        );
        if let Some(extra) = parameters.get(MAX_PARAMETERS) {
            return Err(super::located(extra.error(format!(
                "a function takes at most {MAX_PARAMETERS} values; use fewer"
            ))));
        }
        let mut scope = Scope::new(self, value.location.clone());
        (scope.is_function, scope.is_built_in) = (true, is_built_in);
        for parameter in parameters {
            scope.declare_parameter(parameter).map_err(super::located)?;
        }
        let body = scope.body(statements).map_err(super::located)?;
        let result = scope.result(&body);
        let called = body.terms().filter_map(|term| match term {
            Expr::Call(function, _) => Some(self.script.functions[*function].depth),
            _ => None,
        });
        Ok(Function {
            name: name.to_owned(),
            location: (!is_built_in).then(|| value.location.file_and_line()),
            parameters: parameters.len(),
            result,
            is_pure: self.is_pure(&body),
            depth: 1 + called.fold(0, usize::max),
            body,
        })
    }

    fn is_pure(&self, body: &Body) -> bool {
        body.all_actions().all(|action| {
            let only_computes = matches!(
                action,
                Action::Set(Place::Local(_), _)
                    | Action::If(_)
                    | Action::Count { .. }
                    | Action::Each(..)
                    | Action::Break
                    | Action::Return(_)
                    | Action::Evaluate(_)
            );
            only_computes
                && action
                    .expressions()
                    .into_iter()
                    .all(|it| self.script.is_pure(it))
        })
    }
}
