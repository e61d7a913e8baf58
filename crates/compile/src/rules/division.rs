//! Compiles `/` and `%`. A constant power of two needs only the multiplier or a mask. Anything else goes to a
//! routine, which deals with the signs and gives the magnitudes to the divider.

use super::codegen::Flow;
use super::value::{Arithmetic, FALSE, Field, Value, peripheral};
use super::{Compiler, Routine};
use cartridge::{Op, Port};
use scene::{ONE, SIXTEENTH};

/// Divides by a power of two, or by the negative of one. A factor is at least a sixteenth, so a large divisor takes
/// several multiplications. Rounding towards 0 in stages gives the same result as rounding once.
pub fn divided(value: Value, by: i32) -> Value {
    match by.unsigned_abs() <= 16 * ONE as u32 {
        true => value.times(ONE * ONE / by),
        false => divided(value.times(SIXTEENTH), by / 16),
    }
}

impl Compiler<'_> {
    /// Returns the negative of the greatest number. A division takes it in place of the least, which has no opposite.
    pub fn least_dividend(&self) -> i32 {
        i32::MIN + self.scene.resolution
    }

    pub fn quotient(&mut self, dividend: Value, divisor: Value) -> Value {
        let least = Value::Number(self.least_dividend());
        match divisor {
            Value::Number(by) if by.checked_abs().is_some_and(|it| it.count_ones() == 1) => {
                match by.abs() >= ONE {
                    true => divided(dividend.at_least(least), by),
                    false => divided(dividend, by).at_least(least),
                }
            }
            _ => self.division(Routine::Quotient, [dividend, divisor]),
        }
    }

    pub fn modulo(&mut self, dividend: Value, divisor: Value) -> Value {
        match divisor {
            Value::Number(by) if by > 0 && by.count_ones() == 1 => {
                dividend.at_least(Value::Number(self.least_dividend()))
                    & Value::Number(by - self.scene.resolution)
            }
            _ => self.division(Routine::Remainder, [dividend, divisor]),
        }
    }

    fn operands(&mut self) -> [Field; 2] {
        ["numerator", "denominator"].map(|name| self.scratch(name))
    }

    fn division(&mut self, routine: Routine, operands: [Value; 2]) -> Value {
        Value::Call(
            self.entry(routine),
            self.operands().into_iter().zip(operands).collect(),
        )
    }

    /// Divides the operands' magnitudes by `op`, and then runs `finish` with the divisor's. A divisor of 0 gives 0.
    fn divide(&mut self, op: Op, finish: impl FnOnce(&mut Self, Field, Value)) {
        let ([dividend, divisor], size) = (self.operands(), self.scratch("size of denominator"));
        self.code.set(size, (-divisor).at_least(divisor));
        self.when(size, |compiler| {
            compiler.code.load(&(-dividend).at_least(dividend));
            compiler.code.emit(op, size);
            let same_sign = dividend.below(0).equals(divisor.below(0));
            finish(compiler, size, same_sign);
        });
    }

    pub fn quotient_routine(&mut self) {
        let quotient = peripheral(Port::Quotient);
        self.divide(Op::Divide, |compiler, _, same_sign| {
            compiler.choose(
                same_sign,
                |it| it.code.load(&quotient.into()),
                |it| it.code.load(&(FALSE - quotient)),
            );
        });
    }

    pub fn remainder_routine(&mut self) {
        let ([rest, divisor], remainder) = (self.operands(), peripheral(Port::Remainder));
        self.divide(Op::Modulo, |compiler, size, same_sign| {
            compiler.choose(
                same_sign.or(!remainder),
                |it| it.code.set(rest, remainder),
                |it| it.code.set(rest, size - remainder),
            );
            compiler.when(divisor.below(0), |it| it.code.set(rest, -rest));
            compiler.code.load(&rest.into());
        });
    }
}
