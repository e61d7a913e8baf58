//! Gives numbers and conditions that may be unknown, with Rust's operators, and asks z3 about them.
//!
//! Every number counts 256ths, a slot's index too. A Rust integer in an expression stands for that whole number.
//!
//! Two long sums of products are best compared factor by factor. So z3 is first told only that equal operands give
//! equal products, quotients and masks. It gets their definitions if that is not enough.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::{Add, BitAnd, BitOr, Neg, Not, RangeInclusive, Sub};
use std::time::Instant;

use anyhow::Result;

use super::facts::{self, Fact};
use crate::game::arithmetic::{Arithmetic, LEAST, ONE, Value};
use crate::game::range::Range;
use crate::game::term::{FALSE, TRUE, Term, Terms};

/// This names an uninterpreted function. All that is known of one is that equal arguments give equal results.
pub type Function = (&'static str, usize);
type Application = (Vec<Value>, Value);

pub struct Logic {
    math: RefCell<Arithmetic>,
    facts: RefCell<Vec<Fact>>,
    pub deadline: Instant,
    applications: RefCell<BTreeMap<Function, Vec<Application>>>,
}

#[derive(Clone, Copy)]
pub struct Number<'l> {
    logic: &'l Logic,
    value: Value,
}

#[derive(Clone, Copy)]
pub struct Condition<'l> {
    logic: &'l Logic,
    term: Term,
}

/// Returns the whole numbers from `low` to `high`.
pub fn wholes(low: i64, high: usize) -> Range {
    Range::new(low * ONE, high as i64 * ONE, ONE)
}

impl Logic {
    pub fn new(resolution: i64, deadline: Instant) -> Self {
        let terms = Terms::default();
        Self {
            math: Arithmetic { terms, resolution }.into(),
            facts: RefCell::default(),
            deadline,
            applications: RefCell::default(),
        }
    }

    pub fn number(&self, make: impl FnOnce(&mut Arithmetic) -> Value) -> Number<'_> {
        let value = make(&mut self.math.borrow_mut());
        Number { logic: self, value }
    }

    fn condition(&self, make: impl FnOnce(&mut Arithmetic) -> Term) -> Condition<'_> {
        let term = make(&mut self.math.borrow_mut());
        Condition { logic: self, term }
    }

    /// Returns the numbers that the rule unit can hold.
    pub fn all_numbers(&self) -> Range {
        let math = self.math.borrow();
        Range::new(LEAST, math.greatest(), math.resolution)
    }

    pub fn unknown(&self, range: Range) -> Number<'_> {
        self.number(|it| it.unknown(range))
    }

    pub fn any_number(&self) -> Number<'_> {
        self.unknown(self.all_numbers())
    }

    /// Returns a count of 256ths.
    pub fn exactly(&self, count: impl Into<i64>) -> Number<'_> {
        self.unknown(Range::exactly(count.into()))
    }

    pub fn whole<'l>(&'l self, number: impl Operand<'l>) -> Number<'l> {
        number.made_in(self)
    }

    pub fn truth(&self, is_so: bool) -> Condition<'_> {
        self.condition(|_| if is_so { TRUE } else { FALSE })
    }

    pub fn all<'l>(&'l self, each: impl IntoIterator<Item = Condition<'l>>) -> Condition<'l> {
        each.into_iter().fold(self.truth(true), BitAnd::bitand)
    }

    pub fn any<'l>(&'l self, each: impl IntoIterator<Item = Condition<'l>>) -> Condition<'l> {
        each.into_iter().fold(self.truth(false), BitOr::bitor)
    }

    /// Returns what `function` gives for `arguments`, which is any number in `range`.
    pub fn apply<'l>(
        &'l self,
        function: Function,
        arguments: &[Number<'l>],
        range: Range,
    ) -> Number<'l> {
        self.apply_as(function, arguments, || self.unknown(range))
    }

    /// Works like [`Self::apply`], but `make` says as much of the result as it can.
    fn apply_as<'l>(
        &'l self,
        function: Function,
        arguments: &[Number<'l>],
        make: impl FnOnce() -> Number<'l>,
    ) -> Number<'l> {
        let mut applications = self.applications.borrow_mut();
        let (known, of) = (applications.entry(function).or_default(), |value| {
            self.number(|_| value)
        });
        let are_same = |others: &[Value]| {
            self.all(
                arguments
                    .iter()
                    .zip(others)
                    .map(|(own, &other)| own.equals(of(other))),
            )
        };
        let earlier: Vec<_> = known.iter().map(|it| (are_same(&it.0), of(it.1))).collect();
        if let Some(&(_, result)) = earlier.iter().find(|it| it.0.is_certain()) {
            return result;
        }
        let result = make();
        for (are_same, other) in earlier.into_iter().filter(|it| !it.0.is_ruled_out()) {
            self.assume_of(&[result, other], !are_same | result.equals(other));
        }
        known.push((arguments.iter().map(|it| it.value).collect(), result.value));
        result
    }

    /// Returns an unknown that is `definition`, but only for [`Self::is_possible`].
    fn defined<'l>(&'l self, definition: Number<'l>) -> Number<'l> {
        let result = self.unknown(definition.value.range);
        if result.only().is_none() {
            self.add_fact(&[result], result.equals(definition), true);
        }
        result
    }

    fn add_fact(&self, subjects: &[Number], fact: Condition, is_definition: bool) {
        self.facts
            .borrow_mut()
            .extend((!fact.is_certain()).then(|| Fact {
                condition: fact.term,
                subjects: subjects.iter().map(|it| it.key()).collect(),
                is_definition,
            }));
    }

    pub fn assume(&self, fact: Condition) {
        self.assume_of(&[], fact);
    }

    /// Adds a fact that z3 needs only for a question that depends on all of `subjects`.
    pub fn assume_of(&self, subjects: &[Number], fact: Condition) {
        self.add_fact(subjects, fact, false);
    }

    fn ask(&self, event: Condition, has_definitions: bool) -> Result<bool> {
        let (math, facts) = (self.math.borrow(), self.facts.borrow());
        let facts = facts
            .iter()
            .filter(|it| has_definitions || !it.is_definition);
        Ok(!event.is_ruled_out()
            && facts::is_possible(&math.terms, facts, event.term, self.deadline)?)
    }

    /// Returns whether `event` can happen, as far as z3 can tell without the definitions.
    pub fn seems_possible(&self, event: Condition) -> Result<bool> {
        self.ask(event, false)
    }

    pub fn is_possible(&self, event: Condition) -> Result<bool> {
        let has_definitions = self.facts.borrow().iter().any(|it| it.is_definition);
        Ok(self.seems_possible(event)? && (!has_definitions || self.ask(event, true)?))
    }
}

pub trait Operand<'l>: Copy {
    fn made_in(self, logic: &'l Logic) -> Number<'l>;
}

impl<'l> Operand<'l> for Number<'l> {
    fn made_in(self, _: &'l Logic) -> Self {
        self
    }
}

impl<'l> Operand<'l> for i32 {
    fn made_in(self, logic: &'l Logic) -> Number<'l> {
        logic.exactly(i64::from(self) * ONE)
    }
}

impl<'l> Operand<'l> for usize {
    fn made_in(self, logic: &'l Logic) -> Number<'l> {
        logic.exactly(self as i64 * ONE)
    }
}

impl<'l> Number<'l> {
    fn with(
        self,
        other: impl Operand<'l>,
        operate: fn(&mut Arithmetic, Value, Value) -> Value,
    ) -> Self {
        let other = other.made_in(self.logic).value;
        self.logic.number(|it| operate(it, self.value, other))
    }

    fn compared(
        self,
        other: impl Operand<'l>,
        compare: fn(&mut Arithmetic, Value, Value) -> Term,
    ) -> Condition<'l> {
        let other = other.made_in(self.logic).value;
        self.logic.condition(|it| compare(it, self.value, other))
    }

    pub fn below(self, other: impl Operand<'l>) -> Condition<'l> {
        self.compared(other, Arithmetic::less)
    }

    pub fn above(self, other: impl Operand<'l>) -> Condition<'l> {
        other.made_in(self.logic).below(self)
    }

    pub fn equals(self, other: impl Operand<'l>) -> Condition<'l> {
        self.compared(other, Arithmetic::equal)
    }

    pub fn is_true(self) -> Condition<'l> {
        !self.equals(0)
    }

    pub fn is_in(self, range: &RangeInclusive<usize>) -> Condition<'l> {
        !self.below(*range.start()) & !self.above(*range.end())
    }

    pub fn min(self, other: impl Operand<'l>) -> Self {
        self.with(other, Arithmetic::min)
    }

    pub fn max(self, other: impl Operand<'l>) -> Self {
        self.with(other, Arithmetic::max)
    }

    /// Limits the number to `most` on either side of 0.
    pub fn within(self, most: impl Operand<'l>) -> Self {
        self.min(most).max(-most.made_in(self.logic))
    }

    pub fn abs(self) -> Self {
        self.max(-self)
    }

    pub fn floor(self) -> Self {
        match self.value.range.unit() % ONE {
            0 => self,
            _ => (self.logic).apply_as(("floor", 0), &[self], || {
                self.logic.number(|it| it.floor(self.value, ONE))
            }),
        }
    }

    /// ANDs the two, bit by bit. One must be a constant.
    pub fn mask(self, other: impl Operand<'l>) -> Self {
        let (logic, other) = (self.logic, other.made_in(self.logic));
        match other.only() {
            Some(mask) if mask == -ONE => self.floor(),
            _ => logic.apply_as(("mask", 0), &[self, other], || {
                logic.defined(self.with(other, Arithmetic::mask))
            }),
        }
    }

    /// The product is exact if a factor has few values. Any other is only known to be the same each time.
    pub fn times(self, other: impl Operand<'l>) -> Self {
        let (logic, other) = (self.logic, other.made_in(self.logic));
        let is_a_flag = [self, other]
            .iter()
            .any(|it| wholes(0, 1).covers(it.value.range));
        let define = || match self.with(other, Arithmetic::multiply) {
            product if is_a_flag => product,
            product => logic.defined(product),
        };
        let product = logic.apply_as(("product", 0), &[self, other], define);
        logic.apply_as(("product", 0), &[other, self], || product)
    }

    /// These two are for a number that is not negative, and a divisor above 0. They are exact for a constant divisor.
    pub fn quotient(self, divisor: impl Operand<'l>) -> Self {
        self.divided(divisor, "quotient", Arithmetic::divide)
    }

    pub fn remainder(self, divisor: impl Operand<'l>) -> Self {
        self.divided(divisor, "remainder", Arithmetic::modulo)
    }

    fn divided(
        self,
        by: impl Operand<'l>,
        name: &'static str,
        divide: fn(&mut Arithmetic, Value, Value) -> Value,
    ) -> Self {
        let smallest = self.logic.exactly(self.logic.all_numbers().step);
        let [dividend, divisor] = [self.max(0), smallest.max(by)];
        (self.logic).apply_as((name, 0), &[dividend, divisor], || {
            self.logic.defined(dividend.with(divisor, divide))
        })
    }

    /// Returns the count of 256ths that `entry` gives for this whole number, which must be one of `keys`.
    pub fn look_up(self, keys: std::ops::Range<usize>, entry: impl Fn(usize) -> i64) -> Self {
        let Some(last) = keys.clone().last() else {
            return self.logic.whole(0);
        };
        let changes = keys
            .rev()
            .skip(1)
            .filter(|&key| entry(key) != entry(key + 1));
        changes.fold(self.logic.exactly(entry(last)), |later, key| {
            self.above(key)
                .choose(later, self.logic.exactly(entry(key)))
        })
    }

    /// Returns whether this whole number, which must be below `count`, is one that `is_wanted`.
    pub fn is_among(self, count: usize, is_wanted: impl Fn(usize) -> bool) -> Condition<'l> {
        self.look_up(0..count, |key| i64::from(is_wanted(key)) * ONE)
            .is_true()
    }

    /// Returns the count of 256ths, if the number is plainly a constant.
    pub fn only(self) -> Option<i64> {
        self.value.range.only()
    }

    /// Numbers with the same key are the same.
    pub fn key(self) -> Term {
        self.value.term
    }
}

impl<'l> Condition<'l> {
    pub fn choose(self, then: impl Operand<'l>, otherwise: impl Operand<'l>) -> Number<'l> {
        let [then, otherwise] = [then.made_in(self.logic), otherwise.made_in(self.logic)];
        self.logic
            .number(|it| it.choice(self.term, then.value, otherwise.value))
    }

    pub fn number(self) -> Number<'l> {
        self.choose(1, 0)
    }

    pub fn equals(self, other: Self) -> Self {
        match self == other {
            true => self.logic.truth(true),
            false => (self & other) | (!self & !other),
        }
    }

    /// These two say what is plain from the condition's form, without asking z3.
    pub fn is_certain(self) -> bool {
        self.term == TRUE
    }

    pub fn is_ruled_out(self) -> bool {
        self.term == FALSE
    }
}

impl<'l, T: Operand<'l>> Add<T> for Number<'l> {
    type Output = Self;
    fn add(self, other: T) -> Self {
        self.with(other, Arithmetic::add)
    }
}

impl<'l, T: Operand<'l>> Sub<T> for Number<'l> {
    type Output = Self;
    fn sub(self, other: T) -> Self {
        self.with(other, Arithmetic::subtract)
    }
}

impl Neg for Number<'_> {
    type Output = Self;
    fn neg(self) -> Self {
        self.logic.number(|it| it.negative(self.value))
    }
}

/// Conditions are equal if they have the same form.
impl PartialEq for Condition<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.term == other.term
    }
}

impl BitAnd for Condition<'_> {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        self.logic
            .condition(|it| it.terms.and(self.term, other.term))
    }
}

impl BitOr for Condition<'_> {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        self.logic
            .condition(|it| it.terms.or(self.term, other.term))
    }
}

impl Not for Condition<'_> {
    type Output = Self;
    fn not(self) -> Self {
        self.logic.condition(|it| it.terms.not(self.term))
    }
}
