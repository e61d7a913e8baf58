//! Says what a loop means, and shows by induction that the program's loop does the same.
//!
//! The invariant is that the two agree at the top of each round: on the game, and on each local that is carried from
//! round to round. So the rule starts its round from the program's state, and must agree with it again at the end.

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};

use super::placing::code_of;
use super::{BROKEN, RUNNING, Reader};
use crate::game::translation::logic::{Condition, Number};
use crate::game::translation::program::Round;
use crate::game::translation::state::{Path, Register, Scope};
use cartridge::SpriteSet;
use compile::{LoopCode, LoopPurpose};
use scene::{Action, Expr, Name, Place, Who, nested};

/// These are a loop's statements, and any condition that is tested in each round.
type Contents<'l> = (&'l [Action], Option<&'l Expr>);
/// Each of the rule's registers comes with the address at which the program carries its value.
type Carried = Vec<(Register, usize)>;

impl<'l> Reader<'_, 'l> {
    fn place_of(&self, action: &Action) -> Option<usize> {
        self.statements
            .iter()
            .position(|it| std::ptr::eq(*it, action))
    }

    /// Returns the program's code for a loop, and its round if it goes round that.
    pub fn code_of(&mut self, purpose: LoopPurpose) -> Option<(&'l LoopCode, Option<Round<'l>>)> {
        let mut loops = self.world.layout.map.loops.iter();
        let code = loops.find(|it| it.purpose == purpose && self.span.contains(&it.top))?;
        Some((code, self.rounds.remove(&code.top)))
    }

    pub fn require_no_loop(&self, path: &Path<'l>) {
        self.world.require(
            path.guard,
            self.world.logic.truth(false),
            "the program leaves out a loop",
        );
    }

    fn require_invariant(
        &self,
        [own, other]: [&Path<'l>; 2],
        carried: &Carried,
        place: &str,
    ) -> Result<()> {
        self.world.require_agreement([own, other], place);
        for &(register, address) in carried {
            let is_same = own[register].equals(self.world.word(other, address)?);
            self.world.require(
                own.guard,
                is_same,
                format!("at {place}, the program may have the wrong value for a local"),
            );
        }
        Ok(())
    }

    /// Enters a loop, and goes on from the top of any of its rounds.
    pub fn enter(
        &self,
        (code, round): (&LoopCode, &Round<'l>),
        actions: &[Action],
        counter: Option<usize>,
        path: &mut Path<'l>,
    ) -> Result<Carried> {
        let (world, mut carried, mut top) = (self.world, Vec::new(), path.clone());
        let assigned = nested(actions).filter_map(|action| match action {
            Action::Set(Place::Local(local), _) | Action::Count { counter: local, .. } => {
                Some(*local)
            }
            Action::Spawn { who, .. } | Action::Each(who, _) => match who.name {
                Name::New(local) | Name::Looped(local) => Some(local),
                _ => None,
            },
            _ => None,
        });
        for local in assigned.chain(counter) {
            top.set(Register::Local(local), world.logic.any_number());
            let word = world.layout.map.locals.get(&(self.function, local));
            carried.extend(
                word.filter(|_| self.in_scope.contains(&local))
                    .map(|&it| (Register::Local(local), it)),
            );
        }
        for (number, changed) in self.changed.iter().enumerate() {
            let (register, changes) = (
                Register::Change(number),
                self.changes_to(changed.who, actions),
            );
            if changes.is_empty() {
                continue;
            }
            let word = code
                .notes
                .iter()
                .find(|it| it.0 == changed.who)
                .map(|it| it.1);
            let now = word.map_or(Ok(world.logic.any_number()), |it| {
                world.word(&round.top, it)
            })?;
            // The earlier rounds may have made any of the loop's changes, and the greatest counts.
            let codes = changes.into_iter().map(code_of).chain([0]);
            world.logic.assume(
                !path.guard
                    | world
                        .logic
                        .any(codes.map(|it| now.equals(path[register].max(it)))),
            );
            top.set(register, now);
            carried.extend(word.map(|it| (register, it)));
        }
        self.require_invariant([path, &round.entry], &carried, "the start of a loop")?;
        top.take(Scope::Game, &round.top);
        for &(register, address) in &carried {
            top.set(register, world.word(&round.top, address)?);
        }
        *path = top;
        Ok(carried)
    }

    /// Ends a round. If `goes_on` holds, the path ends with it.
    pub fn go_round(
        &self,
        round: &Round<'l>,
        carried: &Carried,
        goes_on: Condition<'l>,
        path: &mut Path<'l>,
    ) -> Result<()> {
        self.require_invariant(
            [&path.given(goes_on), &round.back],
            carried,
            "a loop's next round",
        )?;
        path.guard = path.guard & !goes_on;
        Ok(())
    }

    fn leave_loop(&self, path: &mut Path<'l>) {
        let exit = path[Register::Exit];
        path.set(Register::Exit, exit.equals(BROKEN).choose(RUNNING, exit));
    }

    pub fn count(
        &mut self,
        action: &Action,
        counter: usize,
        limits: &[Expr; 2],
        body: &'l [Action],
        path: &mut Path<'l>,
    ) -> Result<()> {
        let ([from, to], locals) = (self.pair(limits, path)?, self.in_scope.len());
        self.set_local(counter, from, path);
        path.when(from.below(to), |path| {
            let Some((code, Some(round))) = self.code_of(LoopPurpose::Runs(self.place_of(action)))
            else {
                self.require_no_loop(path);
                return Ok(());
            };
            let carried = self.enter((code, &round), body, Some(counter), path)?;
            let next = path[Register::Local(counter)] + 1;
            self.block(body, path)?;
            path.set(Register::Local(counter), next);
            self.go_round(
                &round,
                &carried,
                self.is_running(path) & next.below(to),
                path,
            )
        })?;
        self.in_scope.truncate(locals);
        self.leave_loop(path);
        Ok(())
    }

    pub fn each(
        &mut self,
        action: &Action,
        who: Who,
        body: &'l [Action],
        path: &mut Path<'l>,
    ) -> Result<()> {
        self.for_each(
            self.place_of(action),
            who.kind,
            (body, None),
            path,
            |reader, slot, path| {
                if let Name::Looped(local) = who.name {
                    path.set(Register::Local(local), slot);
                }
                reader.run_and_place(body, &[who], path)
            },
        )?;
        self.leave_loop(path);
        Ok(())
    }

    /// Calls `visit` with each sprite of `kind` that is alive at its turn, unless it has been spawned meanwhile.
    pub fn for_each(
        &mut self,
        statement: Option<usize>,
        kind: usize,
        contents: Contents<'l>,
        path: &mut Path<'l>,
        visit: impl FnOnce(&mut Self, Number<'l>, &mut Path<'l>) -> Result<()>,
    ) -> Result<()> {
        let (world, layout, set) = (
            self.world,
            self.world.layout,
            self.world.layout.set_of(kind),
        );
        let slots = set.first..=set.last;
        let Some((code, round)) = self.code_of(LoopPurpose::Runs(statement)) else {
            if set.groups != 0 {
                self.require_no_loop(path);
            }
            return Ok(());
        };
        let marks = code.mark.and_then(|it| layout.own(it));
        ensure!(
            marks.map_or(!self.may_spawn(contents, set.groups)?, |it| set.groups
                & !it.groups
                == 0
                && !self.clears_again(code)),
            "a loop cannot tell which sprites it has spawned"
        );
        let marks = marks.map(|it| self.table(it));
        if let Some(marks) = marks {
            let Some(clearing) = self.code_of(LoopPurpose::ClearsMarks(statement)) else {
                self.require_no_loop(path);
                return Ok(());
            };
            self.over_slots(
                clearing,
                (&slots, &[]),
                path,
                |slot, _| slot.is_in(&slots),
                |reader, slot, path| {
                    path.write(marks, slot, reader.whole(0));
                    Ok(())
                },
            )?;
        }
        let is_due = |slot: Number<'l>, path: &Path<'l>| {
            let is_marked = world
                .logic
                .any(marks.map(|it| world.read(path, it, slot).is_true()));
            slot.is_in(&slots) & world.is_alive_in(path, slot, set.groups) & !is_marked
        };
        self.over_members((code, round), (set, contents.0), path, is_due, visit)
    }

    /// Works like [`Self::over_slots`], for a loop that may search for the living members of `set`.
    pub fn over_members(
        &mut self,
        (code, round): (&LoopCode, Option<Round<'l>>),
        (set, actions): (SpriteSet, &[Action]),
        path: &mut Path<'l>,
        is_due: impl Fn(Number<'l>, &Path<'l>) -> Condition<'l>,
        visit: impl FnOnce(&mut Self, Number<'l>, &mut Path<'l>) -> Result<()>,
    ) -> Result<()> {
        let (world, slots) = (self.world, set.first..=set.last);
        // A search stops only at the living, so its round need not ask again.
        if let (None, Some(round)) = (code.counter, &round) {
            let is_member =
                |it: &Path<'l>| world.is_alive_in(it, it[Register::Pointer(0)], set.groups);
            for arrival in [&round.entry, &round.back] {
                world.require(
                    arrival.guard,
                    is_member(arrival),
                    "a loop may stop at a sprite of another kind",
                );
            }
            world
                .logic
                .assume(!round.entry.guard | is_member(&round.top));
        }
        self.over_slots((code, round), (&slots, actions), path, is_due, visit)
    }

    /// Returns whether a loop, or a function that it calls, spawns into a slot that can hold one of `groups`.
    fn may_spawn(&self, (actions, condition): Contents<'l>, groups: u64) -> Result<bool> {
        let (layout, script) = (self.world.layout, &self.world.layout.scene.script);
        let terms = nested(actions)
            .flat_map(Action::expressions)
            .chain(condition)
            .flat_map(Expr::parts);
        let called = script
            .callees(terms)
            .into_iter()
            .flat_map(|it| script.functions[it].body.all_actions());
        let mut spawns = false;
        for action in nested(actions).chain(called) {
            if let Action::Spawn { who, .. } = action {
                spawns |= layout
                    .spares(who.kind)?
                    .any(|slot| layout.forms[slot] & groups != 0)
                    && layout.scene.host.is_none();
            }
        }
        Ok(spawns)
    }

    /// Returns whether another loop can clear a loop's marks while it runs.
    fn clears_again(&self, code: &LoopCode) -> bool {
        let layout = self.world.layout;
        let end = layout
            .game
            .structure
            .loops
            .get(&code.top)
            .map_or(self.span.end, |ends| ends[0]);
        let inside = layout.reached(code.top..end);
        let mut others = layout
            .map
            .loops
            .iter()
            .filter(|it| inside.contains(&it.top));
        others.any(|it| it.mark == code.mark && matches!(it.purpose, LoopPurpose::ClearsMarks(_)))
    }

    /// Calls `visit` with each of `slots`, in order, that `is_due` at its turn. The program chooses where to stop, and
    /// must pass over none that is due.
    fn over_slots(
        &mut self,
        (code, round): (&LoopCode, Option<Round<'l>>),
        (slots, actions): (&RangeInclusive<usize>, &[Action]),
        path: &mut Path<'l>,
        is_due: impl Fn(Number<'l>, &Path<'l>) -> Condition<'l>,
        visit: impl FnOnce(&mut Self, Number<'l>, &mut Path<'l>) -> Result<()>,
    ) -> Result<()> {
        let (world, any) = (self.world, self.world.any_index);
        let Some(round) = round else {
            if slots.start() != slots.end() {
                self.require_no_loop(path);
            }
            let slot = world.logic.whole(*slots.start());
            return path.when(is_due(slot, path), |path| visit(self, slot, path));
        };
        let slot_at = |it: &Path<'l>| {
            code.counter
                .map_or(Ok(it[Register::Pointer(0)]), |word| world.word(it, word))
        };
        let is_a_slot = |slot: Number<'l>| slot.is_in(slots) & slot.equals(slot.floor());
        let passes_none = |path: &Path<'l>, after: Number<'l>, arrival: &Path<'l>| {
            let (next, is_left) = (
                slot_at(arrival)?,
                path[Register::Exit].equals(RUNNING) & any.above(after) & is_due(any, path),
            );
            world.require(
                arrival.guard,
                is_a_slot(next) & next.above(after),
                "a loop may take its slots out of order",
            );
            world.require(
                path.guard & is_left,
                arrival.guard & !next.above(any),
                "a loop may pass over a sprite",
            );
            anyhow::Ok(())
        };
        passes_none(path, self.whole(-1), &round.entry)?;
        path.when(round.entry.guard, |path| {
            let carried = self.enter((code, &round), actions, None, path)?;
            let slot = slot_at(&round.top)?;
            world.logic.assume(!path.guard | is_a_slot(slot));
            path.when(is_due(slot.floor(), path), |path| {
                visit(self, slot.floor(), path)
            })?;
            passes_none(path, slot, &round.back)?;
            self.go_round(
                &round,
                &carried,
                self.is_running(path) & round.back.guard,
                path,
            )
        })
    }
}
