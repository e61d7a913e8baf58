//! This module reads a body's statements into nested blocks, and keeps each name to the block that declares it.

use anyhow::{Result, anyhow, bail, ensure};

use super::grammar::{self, DEEPEST_NESTING, Statement, Term};
use super::lines::{self, Line};
use super::names::{Binding, Scope};
use super::{at_line, located};
use crate::value::Value;
use crate::{ANY_VALUE, Action, Body, Bounds, Expr, Name, ONE, Operator, Place, Who};

const MAX_STATEMENTS: usize = 8192;
const MAX_ROUNDS: i64 = 65_536;

type Parsed<'a> = (&'a Line, Statement<'a>);
type Rest<'a> = std::slice::Iter<'a, Parsed<'a>>;

impl Scope<'_, '_> {
    pub fn body(&mut self, statements: &Value) -> Result<Body> {
        let lines = lines::of(statements)?;
        self.names.statements += lines.len();
        if self.names.statements > MAX_STATEMENTS {
            return Err(statements.error(format!(
                "a scene has at most {MAX_STATEMENTS} statements; put those that repeat in a function or a loop"
            )));
        }
        let parse = |line| Ok((line, at_line(line, grammar::statement)?));
        let parsed: Vec<Parsed> = lines.iter().map(parse).collect::<Result<_>>()?;
        for (_, statement) in &parsed {
            if let Statement::Assign(Term::Name(name), ..) = statement {
                self.assigned.insert((*name).to_owned());
            }
        }
        match self.block(&mut parsed.iter(), 0)? {
            (actions, None) => Ok(Body::new(actions, self.most_locals)),
            (_, Some((line, _))) => at_line(line, |_| {
                bail!("no `if` or `for` is open here; remove this line")
            }),
        }
    }

    /// Returns the bounds of what a function with this body can give.
    pub fn result(&self, body: &Body) -> Bounds {
        let may_end_early = |it: &Action| matches!(it, Action::Spawn { .. } | Action::Becomes(..));
        let always_returns = matches!(body.actions.last(), Some(Action::Return(_)))
            && !body.all_actions().any(may_end_early);
        let results = self
            .results
            .iter()
            .copied()
            .chain((!always_returns).then_some([0, 0]));
        results
            .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
            .unwrap_or(ANY_VALUE)
    }

    /// Reads statements up to an `else` or an `end`, which it also returns, or else to the last line.
    fn block<'p>(
        &mut self,
        rest: &mut Rest<'p>,
        depth: usize,
    ) -> Result<(Vec<Action>, Option<&'p Parsed<'p>>)> {
        let outer = self.open_block();
        let mut actions = Vec::new();
        let closer = loop {
            let Some(parsed @ (line, statement)) = rest.next() else {
                break None;
            };
            self.location = line.location.clone();
            let read = match statement {
                Statement::Else(_) | Statement::End => break Some(parsed),
                Statement::If(_) | Statement::Count(..) | Statement::Each(..) => {
                    at_line(line, |_| {
                        self.compound(parsed, rest, depth + 1).map(|it| vec![it])
                    })?
                }
                _ => at_line(line, |_| self.actions(statement))?,
            };
            for action in read {
                self.push_guarded(
                    &mut actions,
                    action,
                    matches!(statement, Statement::Let(..)),
                );
            }
        };
        self.close_block(outer);
        Ok((actions, closer))
    }

    /// Returns the condition that every sprite which `action` names was spawned, if any may not have been.
    pub(super) fn guard(&self, named: impl Iterator<Item = Who>) -> Option<Expr> {
        let mut doubtful = Vec::new();
        for who in named.filter(|who| self.doubtful.contains(who)) {
            if !doubtful.contains(&who) {
                doubtful.push(who);
            }
        }
        let tests = doubtful.into_iter().map(Expr::WasSpawned);
        tests.reduce(|a, b| Expr::binary(Operator::And, a, b))
    }

    /// Adds `action` to a block, so that it is skipped if it names a sprite for which there was no slot.
    fn push_guarded(&self, block: &mut Vec<Action>, action: Action, declares: bool) {
        let read = action
            .expressions()
            .into_iter()
            .flat_map(Expr::parts)
            .filter_map(Expr::sprite);
        let guard = self.guard(read.chain(action.sprite()));
        let Some(guard) = guard.filter(|_| !matches!(action, Action::Spawn { .. })) else {
            return block.push(action);
        };
        if let (Action::Set(local, _), true) = (&action, declares) {
            block.push(Action::Set(local.clone(), Expr::Number(0)));
        }
        match block.last_mut() {
            Some(Action::If(branches)) if branches.len() == 1 && branches[0].0 == guard => {
                branches[0].1.push(action)
            }
            _ => block.push(Action::If(vec![(guard, vec![action])])),
        }
    }

    fn compound<'p>(
        &mut self,
        (_, head): &'p Parsed<'p>,
        rest: &mut Rest<'p>,
        depth: usize,
    ) -> Result<Action> {
        ensure!(
            depth <= DEEPEST_NESTING,
            "blocks nest at most {DEEPEST_NESTING} deep; move some of this to a function"
        );
        let outer = self.open_block();
        let action = match head {
            Statement::Count(name, [from, to]) => {
                let limits = [self.expression(from)?, self.expression(to)?];
                let (rounds, bounds) = self.rounds(&limits)?;
                let counter = self.declare(name, bounds, false)?;
                Action::Count {
                    counter,
                    limits,
                    rounds,
                    body: self.loop_body(rest, depth)?,
                }
            }
            Statement::Each(name, kind) => {
                let who = Who {
                    kind: self.names.kind(kind)?,
                    name: Name::Looped(self.new_local(ANY_VALUE)),
                };
                self.bind_name(name, Binding::Sprite(who, who.kind))?;
                Action::Each(who, self.loop_body(rest, depth)?)
            }
            Statement::If(condition) => self.branches(condition, rest, depth)?,
            _ => unreachable!("only these statements open a block"),
        };
        self.close_block(outer);
        Ok(action)
    }

    fn loop_body(&mut self, rest: &mut Rest, depth: usize) -> Result<Vec<Action>> {
        self.loops += 1;
        let (body, closer) = self.block(rest, depth).map_err(located)?;
        self.loops -= 1;
        match closer {
            Some((_, Statement::End)) => Ok(body),
            Some((line, _)) => at_line(line, |_| {
                bail!("this has no `if`; close the `for` above it with `end` first")
            }),
            None => Err(unclosed()),
        }
    }

    fn branches(&mut self, first: &Term, rest: &mut Rest, depth: usize) -> Result<Action> {
        let (mut branches, mut condition, mut is_last) =
            (Vec::new(), self.expression(first)?, false);
        loop {
            let (block, closer) = self.block(rest, depth).map_err(located)?;
            branches.push((condition, block));
            let (line, next) = match closer.ok_or_else(unclosed)? {
                (line, Statement::Else(next)) => (line, next),
                _ => return Ok(Action::If(branches)),
            };
            self.location = line.location.clone();
            condition = at_line(line, |_| {
                ensure!(
                    !is_last,
                    "the plain `else` must be the last branch; move this above it"
                );
                next.as_ref()
                    .map_or(Ok(Expr::Number(ONE)), |it| self.expression(it))
            })?;
            is_last = next.is_none();
        }
    }

    /// Returns the most rounds of a loop between `limits`, and the bounds of its counter.
    fn rounds(&self, [from, to]: &[Expr; 2]) -> Result<(usize, Bounds)> {
        let known = self.known();
        let bounds = [known.bounds(from)[0], known.bounds(to)[1]];
        let gap = match self.names.script.is_pure(from) && self.names.script.is_pure(to) {
            true => known.greatest_gap(from, to),
            false => bounds[1] - bounds[0],
        };
        let rounds = (gap.max(0) + i64::from(ONE) - 1) / i64::from(ONE);
        ensure!(
            rounds <= MAX_ROUNDS,
            "this loop may have more than {MAX_ROUNDS} rounds, as far as can be told, and a frame's time must be \
             bounded; limit it, as in `0..min(n, 64)` or `first..first + 8`"
        );
        Ok((rounds as usize, [bounds[0], bounds[1].max(bounds[0])]))
    }

    /// Returns a local that holds the value of `expr`, and adds the statement that sets it to `actions`.
    pub(super) fn held_in_local(&mut self, expr: Expr, actions: &mut Vec<Action>) -> Expr {
        let place = Place::Local(self.new_local(ANY_VALUE));
        actions.push(Action::Set(place.clone(), expr));
        Expr::Read(place)
    }
}

fn unclosed() -> anyhow::Error {
    anyhow!("this block is never closed; add an `end` after its last line")
}
