//! Runs a span of the compiled program along all its paths at once, from any state.
//!
//! A loop is cut open. One round runs, from any state, and a path that would go round again ends there. The parsed
//! rule must then agree with the program where the loop is entered and where it would go round.

mod instructions;
mod ports;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};

use super::calls::{Call, Caller};
use super::layout::Word;
use super::logic::{Number, wholes};
use super::state::{Path, Register, Scope};
use super::world::World;
use crate::game::structure::target;
use cartridge::{Op, Port, Source};
use compile::RuleCode;

/// Any routine or loop may change these.
const WORKING_REGISTERS: [Register; 13] = [
    Register::Accumulator,
    Register::Index,
    Register::ArrayLength,
    Register::Quotient,
    Register::Remainder,
    Register::Probe,
    Register::Aim,
    Register::LastCell(0),
    Register::LastCell(1),
    Register::AreaStart(0),
    Register::AreaStart(1),
    Register::AreaEnd(0),
    Register::AreaEnd(1),
];
/// A loop that is no statement's tries a contact both ways round.
const MOST_UNROLLED_ROUNDS: usize = 2;

/// These are the paths into a loop, at the top of any round, and back to the top.
pub struct Round<'l> {
    pub entry: Path<'l>,
    pub top: Path<'l>,
    pub back: Path<'l>,
}

pub struct Runner<'w, 'l> {
    world: &'w World<'l>,
    /// A rule's code counts as one call, which is checked on its own.
    calls_rules: bool,
    /// These paths have jumped, and have yet to reach their targets.
    jumps: Vec<(usize, Path<'l>)>,
    rounds: BTreeMap<usize, Round<'l>>,
}

impl<'w, 'l> Runner<'w, 'l> {
    /// Returns `game` with a rule unit whose registers may hold anything.
    pub fn begin(world: &'w World<'l>, game: &Path<'l>) -> Path<'l> {
        let (words, mut path) = (&world.layout.words, game.clone());
        let scratch = (0..words.len())
            .filter(|&it| words[it] == Word::Scratch)
            .map(Register::Scratch);
        let others = [
            Register::Pointer(0),
            Register::Pointer(1),
            Register::IsSwapped,
        ];
        forget(
            world,
            &mut path,
            scratch.chain(WORKING_REGISTERS).chain(others),
        );
        path
    }

    /// Returns the path at the end of `span`, and the round of each loop by its first address.
    pub fn run(
        world: &'w World<'l>,
        span: Range<usize>,
        path: Path<'l>,
        calls_rules: bool,
    ) -> Result<(Path<'l>, BTreeMap<usize, Round<'l>>)> {
        let mut runner = Self {
            world,
            calls_rules,
            jumps: Vec::new(),
            rounds: BTreeMap::new(),
        };
        let end = runner.through(span, path)?;
        ensure!(runner.jumps.is_empty(), "the program jumps out of its code");
        Ok((end, runner.rounds))
    }

    fn through(&mut self, span: Range<usize>, mut path: Path<'l>) -> Result<Path<'l>> {
        let (layout, mut here) = (self.world.layout, span.start);
        loop {
            for (_, arrival) in self.jumps.extract_if(.., |it| it.0 == here) {
                path.join(arrival);
            }
            if here >= span.end {
                ensure!(here == span.end, "a rule's code runs on beyond its place");
                return Ok(path);
            }
            let mut rules = layout.map.rules.iter().filter(|_| self.calls_rules);
            let rule = rules.find(|it| it.span.start == here && !it.span.is_empty());
            let ends = layout.game.structure.loops.get(&here).into_iter().flatten();
            here = match (rule, ends.copied().rfind(|&end| end < span.end)) {
                _ if path.guard.is_ruled_out() => here + 1,
                (Some(rule), _) => self.call_rule(rule, &mut path).map(|()| rule.span.end)?,
                (None, Some(end)) => self.run_loop(here..end, &mut path).map(|()| end + 1)?,
                (None, None) => {
                    self.follow(here, &mut path)
                        .with_context(|| format!("at instruction {here}"))?;
                    here + 1
                }
            };
        }
    }

    fn follow(&mut self, here: usize, path: &mut Path<'l>) -> Result<()> {
        let instruction = self.world.layout.program.instructions[here];
        let is_true = path[Register::Accumulator].is_true();
        let (to, is_taken) = match (instruction.op, target(here, &instruction)) {
            (Op::Jump, Some(to)) => (to, self.world.logic.truth(true)),
            (Op::JumpIfZero, Some(to)) => (to, !is_true),
            (Op::JumpUnlessZero, Some(to)) => (to, is_true),
            (Op::Call, Some(entry)) => return self.call(entry, path),
            _ => return self.execute(instruction, path),
        };
        self.jumps.push((to, path.given(is_taken)));
        path.guard = path.guard & !is_taken;
        Ok(())
    }

    /// Runs the loop whose jump back comes straight after `body`.
    fn run_loop(&mut self, body: Range<usize>, path: &mut Path<'l>) -> Result<()> {
        let world = self.world;
        if world.layout.map.loops.iter().all(|it| it.top != body.start) {
            return self.unroll(body, path);
        }
        let entry = path.clone();
        path.take(Scope::Game, &world.any_path());
        forget(world, path, self.changed_by(body.clone()));
        let (top, end) = (path.clone(), self.through(body.clone(), path.clone())?);
        let goes_on = end[Register::Accumulator].is_true();
        *path = end.given(!goes_on);
        let back = end.given(goes_on);
        ensure!(
            self.rounds
                .insert(body.start, Round { entry, top, back })
                .is_none(),
            "a loop is run twice"
        );
        Ok(())
    }

    fn unroll(&mut self, body: Range<usize>, path: &mut Path<'l>) -> Result<()> {
        for _ in 0..MOST_UNROLLED_ROUNDS {
            let end = self.through(body.clone(), path.clone())?;
            let goes_on = end[Register::Accumulator].is_true();
            self.jumps.push((body.end + 1, end.given(!goes_on)));
            *path = end.given(goes_on);
        }
        ensure!(
            path.guard.is_ruled_out(),
            "the loop at instruction {} is no statement's",
            body.start
        );
        Ok(())
    }

    fn call(&mut self, entry: usize, path: &mut Path<'l>) -> Result<()> {
        let (world, layout) = (self.world, self.world.layout);
        let (map, routine) = (&layout.map, layout.routine(entry));
        let function = map.functions.iter().find(|it| *it.1 == routine);
        let posed = map.pose_routines.iter().position(|&it| it == Some(entry));
        let result = match (function, posed) {
            (Some((&function, _)), _) => {
                let parameters = 0..layout.scene.script.functions[function].parameters;
                let arguments = parameters.map(|it| world.local(path, Some(function), it));
                world.call(
                    Caller::Program,
                    path,
                    Call::Function(function),
                    &arguments.collect::<Result<Vec<_>>>()?,
                )?
            }
            (_, Some(pointer)) => {
                let [angle, zoom] = map.pose_arguments.map(|it| world.word(path, it));
                world.set_pose(path, path[Register::Pointer(pointer)], [angle?, zoom?]);
                world.logic.any_number()
            }
            _ => return self.through(routine, path.clone()).map(|end| *path = end),
        };
        forget(world, path, self.changed_by(routine));
        path.set(Register::Accumulator, result);
        Ok(())
    }

    fn call_rule(&mut self, rule: &RuleCode, path: &mut Path<'l>) -> Result<()> {
        let pointers: Vec<_> = rule
            .named
            .iter()
            .map(|it| Register::Pointer(it.1))
            .collect();
        let sprites: Vec<_> = pointers.iter().map(|&it| path[it]).collect();
        self.world
            .call(Caller::Program, path, Call::Rule(rule.rule), &sprites)?;
        let changed = self.changed_by(rule.span.clone()).into_iter();
        forget(
            self.world,
            path,
            changed.filter(|it| !pointers.contains(it)),
        );
        Ok(())
    }

    /// Returns the rule unit's own registers and words that the code in `span` may change.
    fn changed_by(&self, span: Range<usize>) -> BTreeSet<Register> {
        let (layout, mut changed) = (self.world.layout, BTreeSet::from(WORKING_REGISTERS));
        for instruction in layout
            .reached(span)
            .into_iter()
            .map(|it| layout.program.instructions[it])
        {
            let is_scratch = layout.words.get(instruction.operand) == Some(&Word::Scratch);
            changed.extend(
                match (instruction.op, instruction.source, instruction.port) {
                    (Op::Store, Some(Source::Data), _) if is_scratch => {
                        vec![Register::Scratch(instruction.operand)]
                    }
                    (Op::First | Op::Following, ..) => vec![Register::Pointer(0)],
                    (Op::Find | Op::FindFree | Op::LoadPointer, ..) => vec![Register::Pointer(1)],
                    (.., Some(Port::FirstCell | Port::NextCell)) => vec![Register::Cursor],
                    (.., Some(Port::Swap)) => vec![
                        Register::Pointer(0),
                        Register::Pointer(1),
                        Register::IsSwapped,
                    ],
                    _ => Vec::new(),
                },
            );
        }
        changed
    }
}

fn forget<'l>(
    world: &World<'l>,
    path: &mut Path<'l>,
    registers: impl IntoIterator<Item = Register>,
) {
    for register in registers {
        let range = match register {
            Register::Pointer(_) => wholes(0, world.layout.pool.count().next_power_of_two() - 1),
            _ => world.logic.all_numbers(),
        };
        path.set(register, world.logic.unknown(range));
    }
}

impl<'l> World<'l> {
    /// Returns what the program has in the word of a function's local, or for `None` of a rule's.
    pub fn local(
        &self,
        path: &Path<'l>,
        function: Option<usize>,
        local: usize,
    ) -> Result<Number<'l>> {
        match self.layout.map.locals.get(&(function, local)) {
            Some(&address) => self.word(path, address),
            None => bail!("a local has no word"),
        }
    }
}
