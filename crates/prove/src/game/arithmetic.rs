//! This is the rule unit's arithmetic, on values that may be unknown. Numbers count 256ths.
//!
//! Whatever is not linear, such as the product of two unknowns, becomes a new unknown. That loses no run of the game.

use super::range::Range;
use super::term::{FALSE, Node, TRUE, Term, Terms};

pub const ONE: i64 = cartridge::ONE as i64;
pub const LEAST: i64 = i32::MIN as i64;
/// A factor that has no more values than this is tried with each.
const FEW_FACTORS: usize = 4;

/// The range holds wherever the value is at hand. So it may be narrower in a branch than outside it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Value {
    pub term: Term,
    pub range: Range,
}

pub struct Arithmetic {
    pub terms: Terms,
    /// This is the smallest number above 0.
    pub resolution: i64,
}

impl Arithmetic {
    pub fn greatest(&self) -> i64 {
        -LEAST - self.resolution
    }

    pub fn unknown(&mut self, range: Range) -> Value {
        let term = self.terms.unknown(range);
        Value { term, range }
    }

    pub fn number(&mut self, number: i64) -> Value {
        self.unknown(Range::exactly(number))
    }

    pub fn any_number(&mut self) -> Value {
        self.unknown(Range::new(LEAST, self.greatest(), self.resolution))
    }

    pub fn any_condition(&mut self) -> Term {
        let value = self.unknown(Range::new(0, ONE, ONE));
        self.is_true(value)
    }

    /// Builds a value's term, unless its range leaves only one number.
    fn value(&mut self, range: Range, term: impl FnOnce(&mut Terms) -> Term) -> Value {
        let term = match range.only() {
            Some(number) => self.terms.number(number),
            None => term(&mut self.terms),
        };
        Value { term, range }
    }

    fn term(&mut self, value: Value) -> Term {
        self.value(value.range, |_| value.term).term
    }

    pub fn choice(&mut self, condition: Term, a: Value, b: Value) -> Value {
        let range = match condition {
            TRUE => a.range,
            FALSE => b.range,
            _ => a.range.hull(b.range),
        };
        let term = self.terms.choice(condition, a.term, b.term);
        Value { term, range }
    }

    pub fn truth(&mut self, condition: Term) -> Value {
        let [one, zero] = [ONE, 0].map(|it| self.number(it));
        self.choice(condition, one, zero)
    }

    pub fn is_true(&mut self, value: Value) -> Term {
        let is_zero = self.is(value, 0);
        self.terms.not(is_zero)
    }

    pub fn is(&mut self, value: Value, number: i64) -> Term {
        let number = self.number(number);
        self.equal(value, number)
    }

    pub fn equal(&mut self, a: Value, b: Value) -> Term {
        let misses = |a: Range, b: Range| a.within(b.low, b.high).is_none();
        if misses(a.range, b.range) || misses(b.range, a.range) {
            return FALSE;
        }
        let [a, b] = [a, b].map(|it| self.term(it));
        self.terms.equal(a, b)
    }

    pub fn less(&mut self, a: Value, b: Value) -> Term {
        if a.range.high < b.range.low {
            return TRUE;
        } else if a.range.low >= b.range.high {
            return FALSE;
        }
        let [a, b] = [a, b].map(|it| self.term(it));
        self.terms.less(a, b)
    }

    pub fn is_between(&mut self, value: Value, low: i64, high: i64) -> Term {
        let [below, above] = [low - 1, high + 1].map(|it| self.number(it));
        let (low, high) = (self.less(below, value), self.less(value, above));
        self.terms.and(low, high)
    }

    /// This sum, unlike that of [`Self::add`], does not saturate.
    pub fn sum(&mut self, a: Value, b: Value) -> Value {
        let terms = [a, b].map(|it| self.term(it));
        self.value(a.range.plus(b.range), |it| it.sum(terms[0], terms[1]))
    }

    pub fn scaled(&mut self, value: Value, factor: i64) -> Value {
        self.value(value.range.scaled(factor), |it| {
            it.scaled(value.term, factor)
        })
    }

    pub fn quotient(&mut self, value: Value, divisor: i64) -> Value {
        self.value(value.range.quotient(divisor), |it| {
            it.quotient(value.term, divisor)
        })
    }

    pub fn remainder(&mut self, value: Value, divisor: i64) -> Value {
        match value.range.quotient(divisor).only() {
            Some(0) => value,
            _ => self.value(value.range.remainder(divisor), |it| {
                it.remainder(value.term, divisor)
            }),
        }
    }

    /// Chooses as [`Self::choice`] does, when the result is known to be from `low` to `high`.
    fn choice_within(
        &mut self,
        condition: Term,
        [a, b]: [Value; 2],
        [low, high]: [i64; 2],
    ) -> Value {
        let chosen = self.choice(condition, a, b);
        let range = chosen.range.within(low, high).unwrap_or(chosen.range);
        self.value(range, |_| chosen.term)
    }

    pub fn min(&mut self, a: Value, b: Value) -> Value {
        let is_b = self.less(b, a);
        self.choice_within(is_b, [b, a], [i64::MIN, a.range.high.min(b.range.high)])
    }

    pub fn max(&mut self, a: Value, b: Value) -> Value {
        // The greater of a number and its negative is how the compiler takes an absolute value.
        let is_absolute = self.negative(b).term == a.term || self.negative(a).term == b.term;
        let low = a.range.low.max(b.range.low);
        let is_b = self.less(a, b);
        self.choice_within(
            is_b,
            [b, a],
            [if is_absolute { low.max(0) } else { low }, i64::MAX],
        )
    }

    pub fn clamped(&mut self, mut value: Value, [low, high]: [i64; 2]) -> Value {
        let [least, greatest] = [low, high].map(|it| self.number(it));
        let is_under = self.less(value, least);
        value = self.choice_within(is_under, [least, value], [low, i64::MAX]);
        self.min(value, greatest)
    }

    fn saturated(&mut self, value: Value) -> Value {
        self.clamped(value, [LEAST, self.greatest()])
    }

    pub fn add(&mut self, a: Value, b: Value) -> Value {
        let mut sum = self.sum(a, b);
        // A counter saturates in the same way if its steps are added up first, and its term then stays small.
        if let (Some((start, steps)), Some(step @ 1..)) = (self.counter(a.term), b.range.only())
            && sum.range.high > self.greatest()
        {
            let steps = self.terms.number(steps + step);
            sum.term = self.terms.sum(start, steps);
        }
        self.saturated(sum)
    }

    /// Returns the two parts of a term that is some start plus a constant, unless that is above the greatest number.
    fn counter(&self, term: Term) -> Option<(Term, i64)> {
        let node = |term| self.terms.node(term);
        let Node::Choice(is_over, greatest, sum) = node(term) else {
            return None;
        };
        let saturates = node(greatest) == Node::Number(self.greatest())
            && node(is_over) == Node::Less(greatest, sum);
        let (true, Node::Sum(a, b)) = (saturates, node(sum)) else {
            return None;
        };
        match (node(a), node(b)) {
            (Node::Number(steps), _) => Some((b, steps)),
            (_, Node::Number(steps)) => Some((a, steps)),
            _ => None,
        }
    }

    pub fn subtract(&mut self, a: Value, b: Value) -> Value {
        let b = self.scaled(b, -1);
        self.add(a, b)
    }

    pub fn negative(&mut self, value: Value) -> Value {
        let value = self.scaled(value, -1);
        self.saturated(value)
    }

    /// Rounds down to a multiple of `step`.
    pub fn floor(&mut self, value: Value, step: i64) -> Value {
        let steps = self.quotient(value, step);
        self.scaled(steps, step)
    }

    /// Divides by a positive integer, and gives the nearest number that is no farther from 0.
    fn rounded_quotient(&mut self, value: Value, divisor: i64) -> Value {
        let (divisor, zero) = (divisor * self.resolution, self.number(0));
        let is_negative = match value.range.unit() % divisor {
            0 => FALSE,
            _ => self.less(value, zero),
        };
        let raise = self.number(divisor - 1);
        let raised = self.sum(value, raise);
        let [up, down] = [raised, value].map(|it| self.quotient(it, divisor));
        let ends = [value.range.low, value.range.high].map(|it| it / divisor);
        let steps = self.choice_within(is_negative, [up, down], ends);
        let rounded = self.scaled(steps, self.resolution);
        self.saturated(rounded)
    }

    pub fn multiply(&mut self, a: Value, b: Value) -> Value {
        let [few, other] = if a.range.count() <= b.range.count() {
            [a, b]
        } else {
            [b, a]
        };
        if few.range.count() > FEW_FACTORS {
            let product = self.unknown(a.range.times(b.range));
            return self.rounded_quotient(product, ONE);
        }
        self.select(few, few.range, |it, factor| {
            let product = it.scaled(other, factor);
            it.rounded_quotient(product, ONE)
        })
    }

    /// Divides two numbers that are not negative, as the divider does. The divisor is not 0.
    pub fn divide(&mut self, dividend: Value, divisor: Value) -> Value {
        let scaled = self.scaled(dividend, ONE);
        if let Some(divisor) = divisor.range.only() {
            return self.rounded_quotient(scaled, divisor);
        }
        let most = scaled.range.high / divisor.range.low;
        self.unknown(Range::new(0, most.min(self.greatest()), self.resolution))
    }

    /// Returns the remainder, for the same operands as [`Self::divide`].
    pub fn modulo(&mut self, dividend: Value, divisor: Value) -> Value {
        if let Some(divisor) = divisor.range.only() {
            return self.remainder(dividend, divisor);
        }
        let unit = num_integer::gcd(dividend.range.unit(), divisor.range.unit());
        self.any_below(divisor, unit)
    }

    /// Returns any multiple of `step` from 0 to below `limit`, or 0 if there is none.
    pub fn any_below(&mut self, limit: Value, step: i64) -> Value {
        let any = self.unknown(Range::new(0, (limit.range.high - 1).max(0), step));
        let (fits, zero) = (self.less(any, limit), self.number(0));
        self.choice(fits, any, zero)
    }

    /// ANDs two numbers, bit by bit.
    pub fn mask(&mut self, a: Value, b: Value) -> Value {
        let (value, mut mask) = match (a.range.only(), b.range.only()) {
            (_, Some(mask)) => (a, mask),
            (Some(mask), _) => (b, mask),
            _ => return self.any_number(),
        };
        let mut result = self.number(0);
        // Each run of ones keeps one field of the value. A run that reaches the sign has no upper end.
        while mask != 0 {
            let lowest = mask & -mask;
            let mut field = self.floor(value, lowest);
            let beyond = (mask + lowest) & !mask;
            if beyond != 0 {
                field = self.remainder(field, beyond);
            }
            result = self.sum(result, field);
            mask &= mask + lowest;
        }
        result
    }

    /// Returns `case(number)`, where `number` is what `key` is. It must be one of `cases`.
    pub fn select(
        &mut self,
        key: Value,
        cases: Range,
        mut case: impl FnMut(&mut Self, i64) -> Value,
    ) -> Value {
        let first = case(self, cases.low);
        cases.numbers().skip(1).fold(first, |others, number| {
            let (is_it, value) = (self.is(key, number), case(self, number));
            self.choice(is_it, value, others)
        })
    }
}
