//! Compiles a rule, and the statements that steer it: branches, loops and early exits.
//!
//! A sprite that a block has spawned or changed is placed when that block ends. So an exit first places what the
//! blocks that it leaves still owe.

use super::codegen::Flow;
use super::groups::Groups;
use super::listing::{Label, Rounds};
use super::owned::Own;
use super::placing::Changed;
use super::value::{Arithmetic, FALSE, Field, Pointer, TRUE, Value};
use super::{Compiler, LoopPurpose};
use scene::{Action, Body, Change, Expr, Name, Rule, Script, Who, nested};

/// This is a block that is being compiled.
#[derive(Clone, Default)]
pub struct OpenBlock {
    /// The block's last spawn is yet to be placed. The flag says that it may have found no slot.
    pub unplaced: Option<(Who, bool)>,
    pub changed: Vec<Changed>,
    /// If the block is a loop's body, `break` goes here.
    loop_end: Option<Label>,
}

/// These say how the current body ends.
#[derive(Clone, Copy)]
pub struct Exits {
    /// An exit goes to the second label if the outermost block has a sprite to place, and otherwise to the first.
    labels: [Label; 2],
    /// A function's result waits here, if anything must be done after its `return`.
    result: Option<Field>,
}

/// Returns whether `actions`, or the functions that they call, spawn a sprite that can be of `kind`.
fn spawns(compiler: &Compiler, actions: &[Action], terms: &[&Expr], kind: usize) -> bool {
    let script: &Script = &compiler.scene.script;
    let own = nested(actions)
        .flat_map(Action::expressions)
        .chain(terms.iter().copied());
    let called = script.callees(own.flat_map(Expr::parts)).into_iter();
    let mut all =
        nested(actions).chain(called.flat_map(|it| script.functions[it].body.all_actions()));
    all.any(|it| matches!(it, Action::Spawn { who, .. } if compiler.scene.kinds[who.kind].may_be(who.kind, kind)))
}

/// Returns whether the rule names any sprite other than those of its contact, or calls what may.
fn needs_second_pointer(rule: &Rule) -> bool {
    let named = (rule.terms().filter_map(Expr::sprite))
        .chain(rule.body.all_actions().filter_map(Action::sprite));
    rule.each.is_some()
        || rule.terms().any(|it| matches!(it, Expr::Call(..)))
        || named
            .into_iter()
            .any(|who| !matches!(who.name, Name::Subject | Name::Other))
}

impl<'a> Compiler<'a> {
    /// Declares the marks by which loops skip the sprites that they spawn. Rules' own loops never nest, so they share
    /// mark 0.
    pub fn declare_spawn_marks(&mut self) {
        let script = &self.scene.script;
        let of_rules = script
            .rules
            .iter()
            .fold(0, |all, rule| all | self.self_spawners(rule));
        if of_rules != 0 {
            self.declare(Own::JustSpawned(0), of_rules, 0);
        }
        for action in script.actions() {
            if let Action::Each(who, body) = action
                && self.of_kind(who.kind) != 0
                && spawns(self, body, &[], who.kind)
            {
                self.spawning_loops.push(action);
                self.declare(
                    Own::JustSpawned(self.spawning_loops.len()),
                    self.of_kind(who.kind),
                    0,
                );
            }
        }
    }

    /// Returns the groups of the rule's `for` if the rule spawns sprites that can be of that kind, and otherwise 0.
    fn self_spawners(&self, rule: &Rule) -> Groups {
        let condition: Vec<_> = rule.condition.iter().collect();
        let each = rule
            .each
            .filter(|&kind| spawns(self, &rule.body.actions, &condition, kind));
        each.map_or(0, |kind| self.of_kind(kind))
    }

    /// Clears a loop's `mark` on every slot of `groups`, counting in `word`.
    fn clear_marks(
        &mut self,
        statement: Option<usize>,
        mark: Option<Own>,
        groups: Groups,
        word: Field,
    ) {
        if let (Some(mark), slots @ &[first, ..]) = (mark, &self.slots(groups)[..]) {
            self.count_slots(word, [first, slots[slots.len() - 1]], |it, pointer| {
                it.map_loop(LoopPurpose::ClearsMarks(statement), Some(word), Some(mark));
                it.code.set(it.own(pointer, mark), 0)
            });
        }
    }

    fn is_unmarked(&self, pointer: Pointer, mark: Option<Own>) -> Value {
        mark.map_or(TRUE, |mark| !self.own(pointer, mark))
    }

    /// Runs `body` for each living sprite of `groups` that has no `mark`. It counts in `word`, and leaves the first
    /// pointer as it is.
    fn for_living(
        &mut self,
        statement: Option<usize>,
        groups: Groups,
        word: Field,
        mark: Option<Own>,
        body: impl FnOnce(&mut Self, Pointer),
    ) {
        if let slots @ &[first, ..] = &self.slots(groups)[..] {
            self.count_slots(
                word,
                [first, slots[slots.len() - 1]],
                |compiler, pointer| {
                    compiler.map_loop(LoopPurpose::Runs(statement), Some(word), mark);
                    let is_due = compiler
                        .alive(pointer, groups)
                        .and(compiler.is_unmarked(pointer, mark));
                    compiler.when(is_due, |compiler| body(compiler, pointer));
                },
            );
        }
    }

    /// Compiles a rule whose trigger has fired. Any sprites of its contact are in `self.bindings`.
    pub fn rule(&mut self, rule: &'a Rule) {
        let span = self.mapped(|it| it.repeated(rule));
        self.map_rule(rule, span);
    }

    /// Compiles a rule for each sprite of its `for`, if it has one.
    fn repeated(&mut self, rule: &'a Rule) {
        let outer = self.bindings.clone();
        let partner = outer.iter().position(|named| named.1 == Pointer::Second);
        let saved = partner
            .filter(|_| needs_second_pointer(rule))
            .map(|partner| {
                let word = self.scratch("partner");
                self.bindings[partner].1 = self.code.save_second(word);
                self.bindings[partner].1
            });
        match rule.each.map(|kind| self.of_kind(kind)) {
            None => self.conditional(rule),
            Some(groups) => {
                let (word, mark) = (
                    self.scratch("slot"),
                    (self.self_spawners(rule) != 0).then_some(Own::JustSpawned(0)),
                );
                self.clear_marks(None, mark, groups, word);
                let body = |compiler: &mut Self, pointer| {
                    compiler.bindings.push((Name::Each, pointer));
                    compiler.conditional(rule);
                };
                match outer.is_empty() {
                    true => self.for_each(groups, |it| {
                        it.map_loop(LoopPurpose::Runs(None), None, mark);
                        it.when(it.is_unmarked(Pointer::First, mark), |it| {
                            body(it, Pointer::First)
                        })
                    }),
                    false => self.for_living(None, groups, word, mark, body),
                }
            }
        }
        if let Some(partner) = saved {
            self.code.load_pointer(partner);
        }
        self.bindings = outer;
    }

    fn conditional(&mut self, rule: &'a Rule) {
        let end = self.code.label();
        if let Some(condition) = &rule.condition {
            let condition = self.value(condition);
            self.code.unless_go(condition, end);
        }
        let start = self.code.listing.address();
        self.rule_starts.push((start, rule.number));
        self.body(&rule.body);
        if self.code.listing.address() == start {
            self.code.jump(end);
        }
        self.code.bind_label(end);
    }

    /// Compiles the body of a rule or of the current function. A function's result is left in the accumulator.
    pub fn body(&mut self, body: &'a Body) {
        (self.body, self.words_in_use) = (Some(body), body.locals);
        let tidies_up =
            |it: &Action| matches!(it, Action::Spawn { .. }) || Change::of(it).is_some();
        let result = (self.function.is_some() && body.all_actions().any(tidies_up))
            .then(|| self.spare_word());
        if let Some(result) = result {
            self.code.set(result, 0);
        }
        let labels = [(); 2].map(|()| self.code.label());
        self.exits = Some(Exits { labels, result });
        let changed = self.note_places(&body.actions, &body.changes);
        self.blocks.push(OpenBlock {
            changed,
            ..OpenBlock::default()
        });
        let returns = self.function.is_some() && result.is_none();
        match (body.actions.split_last(), returns) {
            (Some((Action::Return(value), before)), true) => {
                self.statements(before);
                let value = self.value(value);
                self.code.load(&value);
            }
            _ => {
                self.statements(&body.actions);
                if returns {
                    self.code.load(&FALSE);
                }
            }
        }
        let block = self.blocks.pop().unwrap_or_default();
        let is_doubtful = body.actions.iter().any(|it| self.may_find_no_slot(it));
        self.code.bind_label(labels[1]);
        self.place_new(block.unplaced.map(|(who, _)| (who, is_doubtful)));
        self.code.bind_label(labels[0]);
        self.place_changed(&block.changed);
        if let Some(result) = result {
            self.code.load(&result.into());
        }
    }

    fn statements(&mut self, actions: &'a [Action]) {
        for action in actions {
            let words_in_use = self.words_in_use;
            self.note_change(action);
            self.action(action);
            self.words_in_use = words_in_use;
        }
    }

    fn block(&mut self, actions: &'a [Action], open: OpenBlock) {
        self.blocks.push(open);
        self.statements(actions);
        self.settle_blocks(self.blocks.len() - 1);
        self.blocks.pop();
    }

    /// Places what the open blocks owe, from the innermost to the one at `depth`.
    fn settle_blocks(&mut self, depth: usize) {
        for block in self.blocks[depth..].to_vec().iter().rev() {
            self.place_new(block.unplaced);
            self.place_changed(&block.changed);
        }
    }

    /// Ends the rule or the function, unless `condition` holds.
    pub fn leave_unless(&mut self, condition: Value) {
        let labels = self.exits.expect("a body is being compiled").labels;
        let exit = labels[usize::from(self.blocks[0].unplaced.is_some())];
        if self.blocks[1..]
            .iter()
            .all(|it| it.unplaced.is_none() && it.changed.is_empty())
        {
            return self.code.unless_go(condition, exit);
        }
        self.when(!condition, |compiler| {
            compiler.settle_blocks(1);
            compiler.code.jump(exit);
        });
    }

    pub fn return_with(&mut self, value: &Expr) {
        let value = self.value(value);
        match self.exits.and_then(|it| it.result) {
            Some(result) => self.code.set(result, value),
            None if self.function.is_some() => self.code.load(&value),
            None => {}
        }
        self.leave_unless(FALSE);
    }

    pub fn leave_loop(&mut self) {
        let mut loops = self
            .blocks
            .iter()
            .enumerate()
            .filter_map(|(depth, it)| Some((depth, it.loop_end?)));
        let (depth, end) = loops.next_back().expect("the scene has checked its loops");
        self.settle_blocks(depth);
        self.code.jump(end);
    }

    pub fn branches(&mut self, branches: &'a [(Expr, Vec<Action>)]) {
        let end = self.code.label();
        for (number, (condition, block)) in branches.iter().enumerate() {
            let condition = self.value(condition);
            self.when(condition, |compiler| {
                compiler.block(block, OpenBlock::default());
                if number + 1 < branches.len() {
                    compiler.code.jump(end);
                }
            });
        }
        self.code.bind_label(end);
    }

    pub fn counted_loop(
        &mut self,
        action: &Action,
        counter: usize,
        limits @ [from, to]: &[Expr; 2],
        rounds: usize,
        body: &'a [Action],
    ) {
        self.share_parts(limits);
        let (counter, from, end) = (self.local(counter), self.value(from), self.code.label());
        self.code.set(counter, from.clone());
        let to = self.value(to);
        let to = self.steady(to);
        self.shared.clear();
        let is_entered = match (from, &to) {
            (Value::Number(from), Value::Number(to)) => i32::from(from < *to).into(),
            _ => counter.below(to.clone()),
        };
        self.when(is_entered, |compiler| {
            compiler.repeat(Rounds::AtMost(rounds), |compiler| {
                compiler.map_loop(
                    LoopPurpose::Runs(compiler.place_of(action)),
                    Some(counter),
                    None,
                );
                compiler.block(
                    body,
                    OpenBlock {
                        loop_end: Some(end),
                        ..OpenBlock::default()
                    },
                );
                compiler.code.set(counter, counter + 1);
                counter.below(to)
            });
        });
        self.code.bind_label(end);
    }

    /// Compiles `action`, which is a loop of `who` over `body`.
    pub fn sprite_loop(&mut self, action: &Action, who: Who, body: &'a [Action]) {
        let (groups, word, end) = (
            self.of_kind(who.kind),
            self.slot_word(who),
            self.code.label(),
        );
        let mark = self
            .spawning_loops
            .iter()
            .position(|it| std::ptr::eq(*it, action))
            .map(|it| Own::JustSpawned(it + 1));
        let statement = self.place_of(action);
        self.clear_marks(statement, mark, groups, word);
        self.for_living(statement, groups, word, mark, |compiler, _| {
            let changed = compiler.note_places(body, &Change::all_in(body, |it| it == who));
            compiler.block(
                body,
                OpenBlock {
                    changed,
                    loop_end: Some(end),
                    unplaced: None,
                },
            );
        });
        self.code.bind_label(end);
    }
}
