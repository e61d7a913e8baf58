//! Says what a parsed rule means, as `docs/rules.md` does. This is the specification that the program must meet.
//!
//! It takes from the source map only where things are. Each statement runs if nothing has ended its block.

mod actions;
mod expressions;
mod loops;
mod map_triggers;
mod operators;
mod placing;
mod properties;
mod triggers;

use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::Result;

use super::logic::{Condition, Number};
use super::program::Round;
use super::state::{Path, Register};
use super::world::World;
use placing::Changed;
use scene::{Action, Body, Expr, Name, Place, Rule, Who};

/// These are the values of [`Register::Exit`].
const RUNNING: i32 = 0;
const BROKEN: i32 = 1;
const RETURNED: i32 = 2;

pub struct Reader<'w, 'l> {
    world: &'w World<'l>,
    /// The program has its code here, and has gone round its loops like this.
    span: Range<usize>,
    rounds: BTreeMap<usize, Round<'l>>,
    function: Option<usize>,
    statements: Vec<&'l Action>,
    named: Vec<(Name, Number<'l>)>,
    /// These locals have values that later statements can read.
    in_scope: Vec<usize>,
    changed: Vec<Changed<'l>>,
    depth: usize,
}

impl<'w, 'l> Reader<'w, 'l> {
    pub fn new(
        world: &'w World<'l>,
        span: Range<usize>,
        rounds: BTreeMap<usize, Round<'l>>,
    ) -> Self {
        Self {
            world,
            span,
            rounds,
            function: None,
            statements: Vec::new(),
            named: Vec::new(),
            in_scope: Vec::new(),
            changed: Vec::new(),
            depth: 0,
        }
    }

    fn whole(&self, number: i32) -> Number<'l> {
        self.world.logic.whole(number)
    }

    /// Runs a rule whose trigger has fired. The sprites of its contact are `named`.
    pub fn rule(
        mut self,
        rule: &'l Rule,
        named: Vec<(Name, Number<'l>)>,
        path: &mut Path<'l>,
    ) -> Result<()> {
        self.named = named;
        self.begin(&rule.body, path);
        let Some(kind) = rule.each else {
            return self.conditional(rule, path);
        };
        let spawners = (rule.body.actions.as_slice(), rule.condition.as_ref());
        self.for_each(None, kind, spawners, path, |reader, slot, path| {
            reader.named.push((Name::Each, slot));
            reader.conditional(rule, path)
        })
    }

    fn conditional(&mut self, rule: &'l Rule, path: &mut Path<'l>) -> Result<()> {
        let applies = match &rule.condition {
            Some(condition) => self.condition(condition, path)?,
            None => self.world.logic.truth(true),
        };
        path.when(applies, |path| self.body(&rule.body, path))
    }

    /// Runs a function, and returns its result.
    pub fn function(
        mut self,
        function: usize,
        arguments: Vec<Number<'l>>,
        path: &mut Path<'l>,
    ) -> Result<Number<'l>> {
        let body = &self.world.layout.scene.script.functions[function].body;
        self.function = Some(function);
        self.begin(body, path);
        for (local, argument) in arguments.into_iter().enumerate() {
            self.set_local(local, argument, path);
        }
        self.body(body, path)?;
        Ok(path[Register::Result])
    }

    fn begin(&mut self, body: &'l Body, path: &mut Path<'l>) {
        self.statements = body.all_actions().collect();
        for register in (0..body.locals)
            .map(Register::Local)
            .chain([Register::Exit, Register::Result])
        {
            path.set(register, self.whole(0));
        }
    }

    fn body(&mut self, body: &'l Body, path: &mut Path<'l>) -> Result<()> {
        let named: Vec<Who> = body.changes.iter().map(|it| it.0).collect();
        self.run_and_place(&body.actions, &named, path)?;
        path.set(Register::Exit, self.whole(RUNNING));
        Ok(())
    }

    fn set_local(&mut self, local: usize, value: Number<'l>, path: &mut Path<'l>) {
        path.set(Register::Local(local), value);
        self.in_scope.push(local);
    }

    fn is_running(&self, path: &Path<'l>) -> Condition<'l> {
        path[Register::Exit].equals(RUNNING)
    }

    /// Ends the rule or the function if `condition` holds. A function then gives 0.
    fn leave_if(&self, condition: Condition<'l>, path: &mut Path<'l>) {
        path.set(
            Register::Exit,
            condition.choose(RETURNED, path[Register::Exit]),
        );
    }

    fn block(&mut self, actions: &'l [Action], path: &mut Path<'l>) -> Result<()> {
        let locals = self.in_scope.len();
        self.depth += 1;
        path.set(Register::Unplaced(self.depth), self.whole(-1));
        for action in actions {
            path.when(self.is_running(path), |path| {
                path.set(Register::Exit, self.whole(RUNNING));
                self.note_change(action, path);
                self.statement(action, path)
            })?;
        }
        self.place_new(path)?;
        path.registers.remove(&Register::Unplaced(self.depth));
        self.depth -= 1;
        self.in_scope.truncate(locals);
        Ok(())
    }

    fn statement(&mut self, action: &'l Action, path: &mut Path<'l>) -> Result<()> {
        match action {
            Action::Set(Place::Local(local), value) => {
                let value = self.value(value, path)?;
                self.set_local(*local, value, path);
            }
            Action::If(branches) => self.branches(branches, path)?,
            Action::Count {
                counter,
                limits,
                body,
                ..
            } => self.count(action, *counter, limits, body, path)?,
            Action::Each(who, body) => self.each(action, *who, body, path)?,
            Action::Break => path.set(Register::Exit, self.whole(BROKEN)),
            Action::Return(value) => {
                let value = self.value(value, path)?;
                path.set(Register::Result, value);
                path.set(Register::Exit, self.whole(RETURNED));
            }
            _ => self.act(action, path)?,
        }
        Ok(())
    }

    fn branches(&mut self, branches: &'l [(Expr, Vec<Action>)], path: &mut Path<'l>) -> Result<()> {
        let [(condition, block), others @ ..] = branches else {
            return Ok(());
        };
        let condition = self.condition(condition, path)?;
        path.when(condition, |path| self.block(block, path))?;
        path.when(!condition, |path| self.branches(others, path))
    }
}
