//! Says what each instruction does to the state, apart from those that steer the program.
//!
//! These are the meanings that `proofs/rules/processor.sv` and `divider.sv` prove. A peripheral that has no theorem may
//! give any number.

use super::arithmetic::{ONE, Value};
use super::machine::Machine;
use super::state::{BUTTONS, Cell, Register, State};
use cartridge::{DATA_BITS, Instruction, Op, Port, Source};

/// Returns the pointer that bit 0 of an operand selects.
pub fn selected_pointer(instruction: Instruction) -> Register {
    [Register::FirstPointer, Register::SecondPointer][instruction.operand % 2]
}

impl Machine<'_> {
    pub fn execute(&mut self, instruction: Instruction, state: &mut State) {
        let a = state[Register::Accumulator];
        let result = match (instruction.op, instruction.source) {
            (Op::Store, Some(source)) => return self.store(instruction, source, state),
            (_, Some(source)) => {
                let b = self.operand(instruction, source, state);
                self.combine(instruction.op, [a, b], state)
            }
            (Op::Index, _) => {
                state[Register::Index] = self.math.quotient(a, ONE);
                state[Register::ArrayLength] = self
                    .math
                    .number(instruction.operand as i64 % (1 << DATA_BITS));
                a
            }
            (
                Op::First
                | Op::Following
                | Op::Find
                | Op::FindFree
                | Op::Count
                | Op::Among
                | Op::Alive,
                _,
            ) => self.ask_of_a_set(instruction, state),
            (Op::Print, _) => self.math.any_number(),
            _ => a,
        };
        state[Register::Accumulator] = result;
    }

    fn combine(&mut self, op: Op, [a, b]: [Value; 2], state: &mut State) -> Value {
        let math = &mut self.math;
        let condition = match op {
            Op::Less => math.less(a, b),
            Op::Greater => math.less(b, a),
            Op::Equal => math.equal(a, b),
            Op::Load => return b,
            Op::Add => return math.add(a, b),
            Op::Subtract => return math.subtract(a, b),
            Op::SubtractFrom => return math.subtract(b, a),
            Op::Min => return math.min(a, b),
            Op::Max => return math.max(a, b),
            Op::Mask => return math.mask(a, b),
            Op::Multiply => return math.multiply(a, b),
            Op::Random if b.range.low >= 0 => return math.any_below(b, ONE),
            Op::Divide | Op::Modulo => {
                let mut results = [(); 2].map(|()| math.any_number());
                match op {
                    _ if a.range.low < 0 || b.range.low <= 0 => {}
                    Op::Divide => results[0] = math.divide(a, b),
                    _ => results[1] = math.modulo(a, b),
                }
                [state[Register::Quotient], state[Register::Remainder]] = results;
                return a;
            }
            Op::LoadPointer => {
                let index = math.quotient(b, ONE);
                state[Register::SecondPointer] =
                    math.remainder(index, self.pool.count().next_power_of_two() as i64);
                return a;
            }
            _ => return math.any_number(),
        };
        math.truth(condition)
    }

    fn operand(&mut self, instruction: Instruction, source: Source, state: &mut State) -> Value {
        let (layout, operand) = (self.layout, instruction.operand);
        match source {
            Source::Literal => self.math.number(operand as i64 * ONE),
            Source::Data => state[layout.word(operand)],
            Source::Own => {
                let sprite = state[selected_pointer(instruction)];
                self.read(sprite, sprite.range, |_, slot| {
                    state[layout.word(operand / 2 + slot)]
                })
            }
            Source::Indexed => match state[Register::ArrayLength].range.only() {
                Some(length) => {
                    self.element(state, [operand, length as usize], state[Register::Index])
                }
                None => self.math.any_number(),
            },
            Source::Peripheral => self.read_port(instruction, state),
        }
    }

    /// Returns an element of the array that has this base and length, or 0 for an index outside it.
    pub fn element(&mut self, state: &State, [base, length]: [usize; 2], index: Value) -> Value {
        let (layout, last, zero) = (self.layout, length as i64 - 1, self.math.number(0));
        let Some(cases) = index.range.within(0, last) else {
            return zero;
        };
        let value = self.read(index, cases, |_, index| state[layout.word(base + index)]);
        let is_inside = self.math.is_between(index, 0, last);
        self.math.choice(is_inside, value, zero)
    }

    fn store(&mut self, instruction: Instruction, source: Source, state: &mut State) {
        let (layout, operand, value) = (
            self.layout,
            instruction.operand,
            state[Register::Accumulator],
        );
        match source {
            Source::Literal => {}
            Source::Data => state[layout.word(operand)] = value,
            Source::Own => {
                let sprite = state[selected_pointer(instruction)];
                self.write(
                    state,
                    sprite,
                    sprite.range,
                    |slot| layout.word(operand / 2 + slot),
                    value,
                );
            }
            Source::Indexed => {
                let (index, length) = (state[Register::Index], state[Register::ArrayLength]);
                let (is_inside, outside) = (self.math.less(index, length), self.math.number(-1));
                let index = self.math.choice(is_inside, index, outside);
                if let Some(cases) = index.range.within(0, length.range.high - 1) {
                    self.write(
                        state,
                        index,
                        cases,
                        |index| layout.word(operand + index),
                        value,
                    );
                }
            }
            Source::Peripheral => self.store_to_sprite(instruction, state),
        }
    }

    fn read_port(&mut self, instruction: Instruction, state: &mut State) -> Value {
        let bit = instruction.operand % BUTTONS;
        let cells: [Cell; 2] = [self.layout.button(bit), self.layout.earlier_button(bit)];
        let [now, before] = cells.map(|it| state[it]);
        let has_risen = match instruction.port {
            Some(Port::Held) => return now,
            Some(Port::Pressed) => self.math.less(before, now),
            Some(Port::Released) => self.math.less(now, before),
            Some(Port::Quotient) => return state[Register::Quotient],
            Some(Port::Remainder) => return state[Register::Remainder],
            _ => return self.load_from_sprite(instruction, state),
        };
        self.math.truth(has_risen)
    }
}
