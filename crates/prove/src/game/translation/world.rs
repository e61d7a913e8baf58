//! The world is what the program and the parsed rule both act on, while one piece of code is checked.
//!
//! It reads tables, compares paths, and gathers the obligations that z3 must then prove.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use anyhow::{Result, ensure};

use super::calls::Record;
use super::layout::{Layout, Word};
use super::logic::{Condition, Logic, Number, wholes};
use super::searches::Search;
use super::state::{Contents, History, Path, Register, Scope, Table};
use crate::game::range::Range;
use cartridge::{DATA_BITS, GROUP_BITS, TOP_SPEED};
use compile::Own;

/// No coordinate, address of an image or number of an animation is beyond this.
const LARGEST_FIELD: usize = 1 << 16;
/// Most obligations take z3 less time to prove than to read.
const FAULTS_AT_ONCE: usize = 40;

pub struct World<'l> {
    pub logic: &'l Logic,
    pub layout: &'l Layout<'l>,
    /// This is the index of the current level.
    pub level: Number<'l>,
    /// What is proved of this slot or element holds for every one.
    pub any_index: Number<'l>,
    pub calls: RefCell<Vec<Record<'l>>>,
    pub searches: RefCell<Vec<Search<'l>>>,
    /// Each condition must be impossible. It comes with what is wrong if it is not.
    faults: RefCell<Vec<(Condition<'l>, String)>>,
    unknown_tables: Cell<usize>,
}

impl<'l> World<'l> {
    pub fn new(logic: &'l Logic, layout: &'l Layout<'l>) -> Self {
        Self {
            logic,
            layout,
            level: logic.unknown(wholes(0, layout.scene.levels.len() - 1)),
            any_index: logic.unknown(wholes(0, 1 << DATA_BITS)),
            calls: RefCell::default(),
            searches: RefCell::default(),
            faults: RefCell::default(),
            unknown_tables: Cell::new(0),
        }
    }

    /// Returns a path on which the game may be in any state.
    pub fn any_path(&self) -> Path<'l> {
        let (layout, any) = (self.layout, || self.logic.any_number());
        let variables = (0..layout.words.len()).filter(|&it| layout.words[it] == Word::Variable);
        let others = [
            Register::Map,
            Register::Random,
            Register::Sound,
            Register::Placer,
            Register::Overflow,
            Register::Cursor,
        ];
        let arrays = (0..layout.scene.script.arrays.len()).map(Table::Array);
        let own = layout
            .map
            .own_arrays
            .iter()
            .map(|it| Table::Own(layout.wrapped(it.base)));
        let tables = arrays
            .chain(own)
            .chain(Table::OF_LOOK)
            .chain(Table::OF_MOTION);
        let unknown = || {
            History::Unknown(self.unknown_tables.replace(self.unknown_tables.get() + 1)).contents()
        };
        Path {
            guard: self.logic.truth(true),
            registers: variables
                .map(Register::Variable)
                .chain(others)
                .map(|it| (it, any()))
                .collect(),
            tables: tables.map(|it| (it, unknown())).collect::<BTreeMap<_, _>>(),
        }
    }

    pub fn range_of(&self, table: Table) -> Range {
        let all = self.logic.all_numbers();
        let within = |most: usize| Range::new(-(most as i64), most as i64, all.step);
        match table {
            Table::Absent
            | Table::Flipped(_)
            | Table::Hidden
            | Table::IsNew(_)
            | Table::ByTile(_)
            | Table::SameStop(_)
            | Table::Crushed
            | Table::IsPlaced
            | Table::FirstMove => wholes(0, 1),
            Table::Group => wholes(0, (1 << GROUP_BITS) - 1),
            Table::Image | Table::Animation => wholes(0, LARGEST_FIELD),
            Table::Position(_) | Table::Start(_) => within(LARGEST_FIELD * cartridge::ONE),
            Table::Velocity(_) => within(TOP_SPEED),
            Table::Stop(_) => wholes(-1, 1),
            _ => all,
        }
    }

    pub fn read(&self, path: &Path<'l>, table: Table, index: Number<'l>) -> Number<'l> {
        self.entry(&path.tables[&table], table, index)
    }

    fn entry(&self, contents: &Contents<'l>, table: Table, index: Number<'l>) -> Number<'l> {
        if let Some(&known) = contents.reads.borrow().get(&index.key()) {
            return known;
        }
        let entry = match &contents.history {
            History::Unknown(number) => {
                let entry = self
                    .logic
                    .apply(("table", *number), &[index], self.range_of(table));
                // Every write of a group has the obligation to keep this so.
                if table == Table::Group {
                    self.logic.assume_of(
                        &[entry],
                        !self.is_a_slot(index) | self.can_hold(index, entry),
                    );
                }
                entry
            }
            History::Written(_, [at, entry]) if index.equals(*at).is_certain() => *entry,
            History::Written(before, [at, entry]) => index
                .equals(*at)
                .choose(*entry, self.entry(before, table, index)),
            History::Either(condition, [then, otherwise]) => condition.choose(
                self.entry(then, table, index),
                self.entry(otherwise, table, index),
            ),
        };
        contents.reads.borrow_mut().insert(index.key(), entry);
        entry
    }

    /// Returns the count of 256ths that `value` gives for the index of the current level.
    pub fn by_level(&self, value: impl Fn(usize) -> i64) -> Number<'l> {
        self.level.look_up(0..self.layout.scene.levels.len(), value)
    }

    /// Returns each part of `scope` that is not plainly the same on both paths, with the condition that it is.
    pub fn comparison(
        &self,
        scope: Scope,
        [a, b]: [&Path<'l>; 2],
    ) -> Vec<(Result<Register, Table>, Condition<'l>)> {
        let registers = a.registers.keys().filter(|&&it| scope.has_register(it));
        let tables = (a.tables.keys())
            .filter(|&it| scope.has_table(*it) && !Rc::ptr_eq(&a.tables[it], &b.tables[it]));
        let entry = |path, table| self.read(path, table, self.any_index);
        (registers.map(|&it| (Ok(it), a[it].equals(b[it]))))
            .chain(tables.map(|&it| (Err(it), entry(a, it).equals(entry(b, it)))))
            .filter(|it| !it.1.is_certain())
            .collect()
    }

    /// Adds the obligation that `claim` holds wherever `guard` does.
    pub fn require(&self, guard: Condition<'l>, claim: Condition<'l>, fault: impl Into<String>) {
        let is_broken = guard & !claim;
        let mut faults = self.faults.borrow_mut();
        if !is_broken.is_ruled_out() && !faults.iter().any(|it| it.0 == is_broken) {
            faults.push((is_broken, fault.into()));
        }
    }

    /// Requires that the rule and the program both come to a `place`, or neither does, and with the same game.
    pub fn require_agreement(&self, [of_rule, of_program]: [&Path<'l>; 2], place: &str) {
        let are_together = of_rule.guard.equals(of_program.guard);
        self.require(
            self.logic.truth(true),
            are_together,
            format!("the program may not come to {place} when the rule does"),
        );
        self.require_same_game(of_rule.guard, [of_rule, of_program], place);
    }

    pub fn require_same_game(&self, guard: Condition<'l>, paths: [&Path<'l>; 2], place: &str) {
        for (part, is_same) in self.comparison(Scope::Game, paths) {
            let name =
                part.map_or_else(|it| self.name_of_table(it), |it| self.name_of_register(it));
            self.require(
                guard,
                is_same,
                format!("at {place}, the program may have the wrong {name}"),
            );
        }
    }

    /// Proves every obligation, or fails with the first that does not hold.
    pub fn discharge(&self) -> Result<()> {
        for few in self.faults.take().chunks(FAULTS_AT_ONCE) {
            if self
                .logic
                .seems_possible(self.logic.any(few.iter().map(|it| it.0)))?
            {
                for (is_broken, fault) in few {
                    ensure!(!self.logic.is_possible(*is_broken)?, "{fault}");
                }
            }
        }
        ensure!(
            self.logic.seems_possible(self.logic.truth(true))?,
            "the assumptions allow no run, so the proof is empty"
        );
        Ok(())
    }

    fn name_of_register(&self, register: Register) -> String {
        match register {
            Register::Variable(address) => match self.layout.scene.script.variables.get(address) {
                Some(variable) => format!("`{}`", variable.name),
                None => format!("word at {address}"),
            },
            _ => format!("{register:?}").to_lowercase(),
        }
    }

    fn name_of_table(&self, table: Table) -> String {
        let (layout, scene) = (self.layout, self.layout.scene);
        match table {
            Table::Array(array) => format!("`{}`", scene.script.arrays[array].name),
            Table::Own(base) => {
                let arrays = layout
                    .map
                    .own_arrays
                    .iter()
                    .filter(|it| layout.wrapped(it.base) == base);
                let names = arrays.map(|it| match it.what {
                    Own::Variable(kind, number) => {
                        format!("`{}`", scene.kinds[kind].variables[number].name)
                    }
                    _ => "behaviour".to_owned(),
                });
                format!("{} for a sprite", names.collect::<Vec<_>>().join(" or "))
            }
            _ => format!("{table:?} for a sprite"),
        }
    }
}
