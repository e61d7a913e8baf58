//! A source map says where the compiler has put each rule, loop and value.
//!
//! It lets the prover check the program against the rules. It makes no hardware.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Compiler;
use super::owned::{Own, OwnArray};
use super::speeches::Tickets;
use super::value::{Field, Pointer};
use crate::sprites::Prefabs;
use scene::{Action, Name, Rule, Who};

#[derive(Default)]
pub struct SourceMap {
    /// A rule has a copy of its code wherever its trigger is tested.
    pub rules: Vec<RuleCode>,
    /// Each function that is called has its code here, without the final return.
    pub functions: BTreeMap<usize, Range<usize>>,
    /// This code runs the rules of times and buttons.
    pub timed_rules: Range<usize>,
    /// This code runs the rules of one contact between two sprites.
    pub pair_rules: Range<usize>,
    /// This code runs every sprite's rules of walls, edges and tiles.
    pub map_rules: Range<usize>,
    pub loops: Vec<LoopCode>,
    /// These routines work out the pose of the sprite in each pointer, from the angle and the zoom in two words.
    pub pose_routines: [Option<usize>; 2],
    pub pose_arguments: [usize; 2],

    /// This maps a function, or `None` for any rule, and the number of a local to its word.
    pub locals: BTreeMap<(Option<usize>, usize), usize>,
    pub own_arrays: Vec<OwnArray>,
    /// Each of these words holds a constant of the current level. It comes with its value in every level.
    pub level_constants: BTreeMap<usize, Vec<i32>>,
    /// This word holds the level that the step has asked for, plus [`RESTART`](super::RESTART) for a restart.
    pub start_over: Option<usize>,
    /// This word is not 0 once the `start` rules have run.
    pub has_begun: Option<usize>,
    /// Each period of an `every` has a word, which holds the steps that are left until it is due.
    pub countdowns: BTreeMap<usize, usize>,
    /// This is added to the position that [`Own::LastPlace`] holds.
    pub last_place_bias: usize,
    pub tickets: Option<Tickets>,
    pub prefabs: Prefabs,
}

pub struct RuleCode {
    /// This is an index into the script's rules.
    pub rule: usize,
    pub span: Range<usize>,
    /// These sprites are in the first pointer, 0, or the second, 1. They are there again when the code ends.
    pub named: Vec<(Name, usize)>,
}

pub struct LoopCode {
    /// Each round begins at this address.
    pub top: usize,
    pub purpose: LoopPurpose,
    /// This word holds the counter or the slot. With `None`, the first pointer searches for the slots.
    pub counter: Option<usize>,
    /// The loop skips the sprites that have this mark.
    pub mark: Option<Own>,
    /// Each of these words holds one more than the most that has been done to a sprite so far, or 0.
    pub notes: Vec<(Who, usize)>,
}

/// A statement is given by its place among all those of its body. `None` stands for a rule's own `for`.
#[derive(Clone, Copy, PartialEq)]
pub enum LoopPurpose {
    Runs(Option<usize>),
    /// This loop comes first, and clears the marks that the statement's own loop tests.
    ClearsMarks(Option<usize>),
    /// This loop takes each sprite that has rules of walls, edges or tiles.
    MeetsTheMap,
    /// This loop takes the cells that have stopped a sprite of a kind along an axis or, with `None`, those that it is on.
    Cells(usize, Option<usize>),
}

impl<'a> Compiler<'a> {
    /// Returns the place of `action` among the statements of the body that is being compiled.
    pub fn place_of(&self, action: &Action) -> Option<usize> {
        let body = self.body.expect("a body is being compiled");
        body.all_actions().position(|it| std::ptr::eq(it, action))
    }

    /// Notes that a round of a loop begins here.
    pub fn map_loop(&mut self, purpose: LoopPurpose, counter: Option<Field>, mark: Option<Own>) {
        let changed = self.blocks.iter().flat_map(|it| &it.changed);
        self.map.loops.push(LoopCode {
            top: self.code.listing.address(),
            purpose,
            counter: counter.map(|it| it.operand),
            mark,
            notes: (changed.filter_map(|it| Some((it.who, it.noted?.operand)))).collect(),
        });
    }

    /// Compiles a part of the program, and returns its addresses. No part relies on what another has left in the
    /// registers, so each can be checked alone.
    pub fn mapped(&mut self, part: impl FnOnce(&mut Self)) -> Range<usize> {
        let start = self.code.listing.address();
        self.code.forget_registers();
        part(self);
        self.code.forget_registers();
        start..self.code.listing.address()
    }

    pub fn map_rule(&mut self, rule: &'a Rule, span: Range<usize>) {
        let mut rules = self.scene.script.rules.iter();
        let named = self.bindings.iter();
        self.map.rules.push(RuleCode {
            rule: (rules.position(|it| std::ptr::eq(it, rule))).expect("it is the scene's"),
            span,
            named: (named.map(|it| (it.0, usize::from(it.1 != Pointer::First)))).collect(),
        });
    }

    /// Adds the addresses of the words, once all the code has been generated.
    pub fn finish_map(&mut self) {
        let word = |name| self.scratch.get(name).map(|it| it.operand);
        let constants = self.level_constants.iter();
        self.map = SourceMap {
            pose_arguments: ["angle", "zoom"].map(|name| word(name).unwrap_or_default()),
            locals: (self.frames.iter().map(|(&key, it)| (key, it.operand))).collect(),
            own_arrays: self.own_arrays.clone(),
            level_constants: constants.map(|it| (it.1.operand, it.0.clone())).collect(),
            start_over: word("start over"),
            has_begun: word("has begun"),
            tickets: self.talk.as_ref().map(|it| it.tickets()),
            last_place_bias: super::edges::BIAS,
            prefabs: self.prefabs.clone(),
            ..std::mem::take(&mut self.map)
        };
    }
}
