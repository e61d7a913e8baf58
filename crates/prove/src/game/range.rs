//! A range is a strided interval: the numbers from `low` to `high`, in equal steps.

use num_integer::gcd;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Range {
    pub low: i64,
    pub high: i64,
    /// This is 0 if there is only one number.
    pub step: i64,
}

impl Range {
    pub fn exactly(number: i64) -> Self {
        Self::new(number, number, 0)
    }

    /// Returns the numbers from `low` that are not above `high`.
    pub fn new(low: i64, high: i64, step: i64) -> Self {
        let high = low + (high - low).checked_div(step).unwrap_or(0) * step;
        let step = if low == high { 0 } else { step };
        Self { low, high, step }
    }

    pub fn only(self) -> Option<i64> {
        (self.step == 0).then_some(self.low)
    }

    pub fn count(self) -> usize {
        1 + (self.high - self.low).checked_div(self.step).unwrap_or(0) as usize
    }

    pub fn numbers(self) -> impl DoubleEndedIterator<Item = i64> {
        (0..self.count() as i64).map(move |index| self.low + index * self.step)
    }

    /// Returns the greatest number that divides all of these.
    pub fn unit(self) -> i64 {
        gcd(self.low, self.step)
    }

    /// Returns the least range that has the numbers of both.
    pub fn hull(self, other: Self) -> Self {
        let step = gcd(gcd(self.step, other.step), self.low - other.low);
        Self::new(self.low.min(other.low), self.high.max(other.high), step)
    }

    pub fn covers(self, other: Self) -> bool {
        self.hull(other) == self
    }

    /// Returns those of the numbers that are from `low` to `high`, if there are any.
    pub fn within(self, low: i64, high: i64) -> Option<Self> {
        let skipped = low.max(self.low) - self.low;
        let low = self.low + num_integer::div_ceil(skipped, self.step.max(1)) * self.step.max(1);
        let high = high.min(self.high);
        (low <= high).then(|| Self::new(low, high, self.step))
    }

    /// Leaves `number` out, if it is at either end.
    pub fn without(self, number: i64) -> Option<Self> {
        let [low, high] = [self.low, self.high].map(|end| i64::from(end == number));
        self.within(self.low + low, self.high - high)
    }

    pub fn plus(self, other: Self) -> Self {
        let step = gcd(self.step, other.step);
        Self::new(self.low + other.low, self.high + other.high, step)
    }

    pub fn scaled(self, factor: i64) -> Self {
        let [a, b] = [self.low * factor, self.high * factor];
        Self::new(a.min(b), a.max(b), self.step * factor.abs())
    }

    pub fn times(self, other: Self) -> Self {
        let corners = self.scaled(other.low).hull(self.scaled(other.high));
        Self::new(corners.low, corners.high, self.unit() * other.unit())
    }

    /// Divides by a positive number, and rounds down.
    pub fn quotient(self, divisor: i64) -> Self {
        let step = match self.step % divisor {
            0 => self.step / divisor,
            _ => 1,
        };
        Self::new(
            self.low.div_euclid(divisor),
            self.high.div_euclid(divisor),
            step,
        )
    }

    pub fn remainder(self, divisor: i64) -> Self {
        if let Some(times) = self.quotient(divisor).only() {
            return self.plus(Self::exactly(-times * divisor));
        }
        let step = gcd(self.step, divisor);
        Self::new(self.low.rem_euclid(step), divisor - 1, step)
    }

    /// Returns this range with its ends moved out as far as `low` and `high`, in its own steps.
    pub fn stretched(self, low: i64, high: i64) -> Self {
        let added = (self.low - low).max(0).checked_div(self.step).unwrap_or(0);
        Self::new(self.low - added * self.step, high.max(self.high), self.step)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn small_ranges() -> Vec<Range> {
        let from = |low| {
            [(0, 0), (1, 1), (3, 2), (2, 3), (2, 4)]
                .map(|(count, step)| Range::new(low, low + count * step, step))
        };
        (-6..6).flat_map(from).collect()
    }

    fn has(range: Range, number: i64) -> bool {
        range.numbers().any(|it| it == number)
    }

    #[test]
    fn no_operation_loses_a_result() {
        for (a, b) in small_ranges()
            .into_iter()
            .flat_map(|a| small_ranges().into_iter().map(move |b| (a, b)))
        {
            assert_eq!(a.covers(b), b.numbers().all(|it| has(a, it)), "{a:?} {b:?}");
            for (x, y) in a.numbers().flat_map(|x| b.numbers().map(move |y| (x, y))) {
                assert!(
                    has(a.hull(b), x) && has(a.hull(b), y) && has(a.stretched(b.low, b.high), x)
                );
                assert!(has(a.plus(b), x + y) && has(a.times(b), x * y) && has(a.scaled(y), x * y));
                assert!(
                    y <= 0
                        || has(a.quotient(y), x.div_euclid(y))
                            && has(a.remainder(y), x.rem_euclid(y))
                );
                assert!(x == y || a.without(y).is_some_and(|it| has(it, x)));
                let is_kept = a.within(b.low, b.high).is_some_and(|it| has(it, x));
                assert_eq!(is_kept, (b.low..=b.high).contains(&x));
            }
        }
    }
}
