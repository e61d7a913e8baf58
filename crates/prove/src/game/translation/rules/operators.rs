//! Says what each operator gives.

use anyhow::{Result, ensure};

use super::Reader;
use crate::game::arithmetic::ONE;
use crate::game::translation::logic::{Logic, Number};
use scene::Operator;

fn meaning<'l>(operator: Operator, a: Number<'l>, b: Number<'l>) -> Number<'l> {
    let have_one_sign = || a.below(0).equals(b.below(0));
    match operator {
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Multiply => a.times(b),
        Operator::Divide => {
            let size = a.abs().quotient(b.abs());
            b.is_true().choose(have_one_sign().choose(size, -size), 0)
        }
        Operator::Modulo => {
            let rest = a.abs().remainder(b.abs());
            let size = (have_one_sign() | rest.equals(0)).choose(rest, b.abs() - rest);
            b.is_true().choose(b.below(0).choose(-size, size), 0)
        }
        Operator::Min => a.min(b),
        Operator::Max => a.max(b),
        Operator::Less => a.below(b).number(),
        Operator::LessOrEqual => (!a.above(b)).number(),
        Operator::Greater => a.above(b).number(),
        Operator::GreaterOrEqual => (!a.below(b)).number(),
        Operator::Equal => a.equals(b).number(),
        Operator::Unequal => (!a.equals(b)).number(),
        Operator::And => (a.is_true() & b.is_true()).number(),
        Operator::Or => (a.is_true() | b.is_true()).number(),
    }
}

/// Divides by a power of two as the compiler does, without the divider. This is no part of the specification.
fn shortcut<'l>(
    logic: &'l Logic,
    operator: Operator,
    a: Number<'l>,
    by: i64,
) -> Option<Number<'l>> {
    let all = logic.all_numbers();
    let least = logic.exactly(-all.high);
    let shifted = |mut value: Number<'l>| {
        let mut left = by;
        while left.abs() > 16 * ONE {
            (value, left) = (value.times(logic.exactly(ONE / 16)), left / 16);
        }
        value.times(logic.exactly(ONE * ONE / left))
    };
    match operator {
        _ if !by.unsigned_abs().is_power_of_two() || by == all.low => None,
        Operator::Divide if by.abs() >= ONE => Some(shifted(a.max(least))),
        Operator::Divide => Some(shifted(a).max(least)),
        Operator::Modulo if by > 0 => Some(a.max(least).mask(logic.exactly(by - all.step))),
        _ => None,
    }
}

impl<'l> Reader<'_, 'l> {
    /// z3 gets on far better if both sides have the same terms. So a shortcut is taken, once it has been proved.
    pub fn binary(&self, operator: Operator, a: Number<'l>, b: Number<'l>) -> Result<Number<'l>> {
        let logic = self.world.logic;
        let Some((by, short)) = b
            .only()
            .and_then(|by| Some((by, shortcut(logic, operator, a, by)?)))
        else {
            return Ok(meaning(operator, a, b));
        };
        let lemma = Logic::new(logic.all_numbers().step, logic.deadline);
        let any = lemma.any_number();
        let is_right = shortcut(&lemma, operator, any, by)
            .map(|it| it.equals(meaning(operator, any, lemma.exactly(by))));
        ensure!(
            !lemma.is_possible(!lemma.any(is_right))?,
            "a division by a power of two is wrong"
        );
        logic.assume_of(&[short], short.equals(meaning(operator, a, b)));
        Ok(short)
    }
}
