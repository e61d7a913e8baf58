//! Matches up the work that the check does not look into: functions, counts, the placer, and whole rules.
//!
//! Each gives unknown results, which depend only on its arguments and on a part of the game. The program runs first.
//! Where z3 proves that the parsed rule asks the same as the program did, it gets the same results.

use anyhow::Result;

use super::logic::{Condition, Logic, Number, wholes};
use super::state::{Path, Register, Scope};
use super::world::World;
use crate::game::range::Range;
use cartridge::SpriteSet;
use scene::Target;

#[derive(Clone, Copy, PartialEq)]
pub enum Call {
    Function(usize),
    /// The arguments are the sprites of the rule's contact.
    Rule(usize),
    /// The arguments are a slot, whether it backs against its velocity, and else the way that it backs.
    Place,
    /// The number is an axis, and the arguments are a slot and a distance.
    Slide(usize),
    Count(SpriteSet),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Caller {
    Program,
    Rule,
}

#[derive(Clone)]
pub struct Record<'l> {
    call: Call,
    arguments: Vec<Number<'l>>,
    before: Path<'l>,
    after: Path<'l>,
    result: Number<'l>,
    is_matched: bool,
}

impl<'l> World<'l> {
    /// Returns what a call reads, what it may change, and the range of its result.
    fn effects(&self, call: Call) -> (Scope, Scope, Range) {
        let (functions, any) = (
            &self.layout.scene.script.functions,
            self.logic.all_numbers(),
        );
        match call {
            Call::Function(function) if functions[function].is_pure => {
                (Scope::Game, Scope::Nothing, any)
            }
            Call::Function(_) | Call::Rule(_) => (Scope::Game, Scope::Game, any),
            Call::Place | Call::Slide(_) => (Scope::Game, Scope::Motion, wholes(0, 1)),
            Call::Count(set) => (
                Scope::Presence,
                Scope::Nothing,
                wholes(0, set.last + 1 - set.first),
            ),
        }
    }

    /// Returns the condition that a call asks the same as a recorded one.
    fn asks_the_same(
        &self,
        record: &Record<'l>,
        path: &Path<'l>,
        arguments: &[Number<'l>],
    ) -> Condition<'l> {
        let arguments = arguments
            .iter()
            .zip(&record.arguments)
            .map(|(own, &other)| own.equals(other));
        let state = self
            .comparison(self.effects(record.call).0, [path, &record.before])
            .into_iter();
        let cursors = [path, &record.before].map(|it| it[Register::Cursor]);
        let target = match record.call {
            Call::Rule(rule) => self.layout.scene.script.rules[rule]
                .contact()
                .map(|it| it.target),
            _ => None,
        };
        let cell = matches!(target, Some(Target::Tile(_))).then(|| cursors[0].equals(cursors[1]));
        self.logic
            .all(arguments.chain(cell).chain(state.map(|it| it.1)))
    }

    pub fn call(
        &self,
        caller: Caller,
        path: &mut Path<'l>,
        call: Call,
        arguments: &[Number<'l>],
    ) -> Result<Number<'l>> {
        let ((reads, writes, range), mut records) = (self.effects(call), self.calls.borrow_mut());
        let candidates = records.iter_mut().filter(|it| it.call == call);
        let mut candidates: Vec<_> = candidates
            .map(|it| (self.asks_the_same(it, path, arguments), it))
            .collect();
        // The rule most likely asks what the program asked next.
        candidates.sort_by_key(|(is_same, it)| (!is_same.is_certain(), it.is_matched));

        let is_possible = match (caller, reads) {
            (Caller::Rule, Scope::Game) => Logic::is_possible,
            _ => Logic::seems_possible,
        };
        let (mut unmatched, mut matches) = (path.guard, Vec::new());
        for (is_same, record) in candidates {
            let both = unmatched & record.before.guard;
            if is_same.is_certain() {
                record.before.guard = record.before.guard | path.guard;
                unmatched = self.logic.truth(false);
            } else if (caller == Caller::Program && writes != Scope::Nothing)
                || is_possible(self.logic, both & !is_same)?
            {
                continue;
            } else if !self
                .logic
                .seems_possible(unmatched & !record.before.guard)?
            {
                unmatched = self.logic.truth(false);
            } else if self.logic.seems_possible(both)? {
                unmatched = unmatched & !record.before.guard;
            } else {
                continue;
            }
            record.is_matched = caller == Caller::Rule;
            matches.push(record.clone());
            if unmatched.is_ruled_out() {
                break;
            }
        }

        let (mut after, mut result) = match matches.pop_if(|_| unmatched.is_ruled_out()) {
            Some(last) => (last.after, last.result),
            None => (self.any_path(), self.logic.unknown(range)),
        };
        for record in matches.into_iter().rev() {
            after.take_if(record.before.guard, &record.after);
            result = record.before.guard.choose(record.result, result);
        }
        match caller {
            _ if unmatched.is_ruled_out() => {}
            Caller::Program => records.push(Record {
                call,
                arguments: arguments.to_vec(),
                before: path.clone(),
                after: after.clone(),
                result,
                is_matched: false,
            }),
            // The rule may count where the program has no need to.
            Caller::Rule if reads == Scope::Presence => {}
            Caller::Rule => {
                let (place, next) = (
                    self.name_of_call(call),
                    records.iter().find(|it| it.call == call && !it.is_matched),
                );
                if let Some(Record { before, .. }) = next {
                    self.require_same_game(unmatched & before.guard, [path, before], &place);
                }
                self.require(
                    unmatched,
                    self.logic.truth(false),
                    format!("the program may not make {place} as the rule does"),
                );
            }
        }
        path.take(writes, &after);
        Ok(result)
    }

    fn name_of_call(&self, call: Call) -> String {
        let script = &self.layout.scene.script;
        match call {
            Call::Function(function) => format!("a call of `{}`", script.functions[function].name),
            Call::Rule(rule) => format!("a call of the rule `{}`", script.rules[rule].label()),
            _ => "a call of the placer".to_owned(),
        }
    }
}
