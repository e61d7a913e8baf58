//! This back end of the simulator writes Cranelift's instructions.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{Block, FuncRef, InstBuilder, MemFlagsData, Value};
use cranelift_frontend::{FunctionBuilder, Variable};

use super::assembler::{Assembler, Place, bytes};
use super::phases::PHASES;
use super::program::Program;
use super::schedule::Step;
use crate::expr::Op;

const TRUSTED: MemFlagsData = MemFlagsData::trusted();

/// Builds the function that runs one clock for each row of outputs. Its arguments point to the state, the first
/// row and the end of the rows. It calls the `shared` functions.
pub fn run(function: &mut FunctionBuilder, program: &Program, shared: &[FuncRef]) {
    let (mut code, [_, first_row, end]) = Cranelift::begin(function, program, shared);
    let row_bytes = 8 * program.graph.row.len() as u64;
    let [plain, unrolled, exit] = [(); 3].map(|()| code.function.create_block());
    let mut loops = vec![(plain, vec![None])];
    let first = [first_row.into()];
    if program.phases.is_some() {
        let length = code.binary(Op::Sub, end, first_row);
        let round = code.constant(PHASES as u64 * row_bytes);
        let rest = code.function.ins().urem(length, round);
        let is_whole = code.with_constant(Op::Eq, rest, 0);
        let may_unroll = program.may_unroll(&mut code, is_whole);
        (code.function.ins()).brif(may_unroll, unrolled, &first, plain, &first);
        loops.push((unrolled, (0..PHASES).map(Some).collect()));
    } else {
        code.function.ins().jump(plain, &first);
    }
    for (block, phases) in loops {
        code.row = code.function.append_block_param(block, I64);
        code.function.switch_to_block(block);
        for &phase in &phases {
            program.inputs(&mut code, phase);
            (program.sections.iter())
                .for_each(|section| program.section(&mut code, section, phase));
            program.outputs(&mut code, phase);
        }
        let next_row = code.with_constant(Op::Add, code.row, phases.len() as u64 * row_bytes);
        let is_last = code.binary(Op::Eq, next_row, end);
        (code.function.ins()).brif(is_last, exit, &[], block, &[next_row.into()]);
    }
    code.function.switch_to_block(exit);
    code.end();
}

/// Builds a shared function. Its argument points to the state.
pub fn shared(function: &mut FunctionBuilder, program: &Program, steps: &[Step]) {
    let (mut code, [_]) = Cranelift::begin(function, program, &[]);
    program.function(&mut code, steps);
    code.end();
}

struct Cranelift<'a, 'f> {
    function: &'a mut FunctionBuilder<'f>,
    shared: &'a [FuncRef],
    state: Value,
    row: Value,
    /// The first word of flags has this variable, and this slot in the state.
    flags: Variable,
    flag_slot: usize,
}

impl<'a, 'f> Cranelift<'a, 'f> {
    /// Starts a function, and returns its arguments.
    fn begin<const N: usize>(
        function: &'a mut FunctionBuilder<'f>,
        program: &Program,
        shared: &'a [FuncRef],
    ) -> (Self, [Value; N]) {
        let entry = function.create_block();
        function.append_block_params_for_function_params(entry);
        function.switch_to_block(entry);
        let arguments: [_; N] = std::array::from_fn(|index| function.block_params(entry)[index]);
        let mut code = Self {
            flags: function.declare_var(I64),
            flag_slot: program.layout.flags.start,
            state: arguments[0],
            row: arguments[0],
            function,
            shared,
        };
        code.load_flags();
        (code, arguments)
    }

    fn end(mut self) {
        self.store_flags();
        self.function.ins().return_(&[]);
    }

    fn load_flags(&mut self) {
        let value = self.load(Place::State(self.flag_slot));
        self.set_flags(value);
    }

    fn store_flags(&mut self) {
        let value = self.flags();
        self.store(Place::State(self.flag_slot), value);
    }

    /// Returns the address of `place`, as a base and an offset in bytes.
    fn address(&mut self, place: Place<Value>) -> (Value, i32) {
        match place {
            Place::State(word) => (self.state, bytes(word)),
            Place::Row(word) => (self.row, bytes(word)),
            Place::Element(first, index) => {
                let offset = self.with_constant(Op::Shl, index, 3);
                (self.binary(Op::Add, self.state, offset), bytes(first))
            }
        }
    }
}

impl Assembler for Cranelift<'_, '_> {
    type Value = Value;
    /// A branch is represented by the block that follows it.
    type Branch = Block;

    fn constant(&mut self, value: u64) -> Value {
        self.function.ins().iconst(I64, value.cast_signed())
    }

    fn binary(&mut self, op: Op, a: Value, b: Value) -> Value {
        let instruction = self.function.ins();
        let condition = match op {
            Op::Add => return instruction.iadd(a, b),
            Op::Sub => return instruction.isub(a, b),
            Op::Shl => return instruction.ishl(a, b),
            Op::Shr => return instruction.ushr(a, b),
            Op::And | Op::LogicalAnd => return instruction.band(a, b),
            Op::Or | Op::LogicalOr => return instruction.bor(a, b),
            Op::Xor => return instruction.bxor(a, b),
            Op::Lt => IntCC::UnsignedLessThan,
            Op::Le => IntCC::UnsignedLessThanOrEqual,
            Op::Gt => IntCC::UnsignedGreaterThan,
            Op::Ge => IntCC::UnsignedGreaterThanOrEqual,
            Op::Eq => IntCC::Equal,
            Op::Ne => IntCC::NotEqual,
        };
        let truth = instruction.icmp(condition, a, b);
        self.function.ins().uextend(I64, truth)
    }

    fn count_ones(&mut self, a: Value) -> Value {
        self.function.ins().popcnt(a)
    }

    fn select(&mut self, test: Value, then: Value, otherwise: Value) -> Value {
        self.function.ins().select(test, then, otherwise)
    }

    fn load(&mut self, place: Place<Value>) -> Value {
        let (base, offset) = self.address(place);
        self.function.ins().load(I64, TRUSTED, base, offset)
    }

    fn store(&mut self, place: Place<Value>, value: Value) {
        let (base, offset) = self.address(place);
        self.function.ins().store(TRUSTED, value, base, offset);
    }

    fn flags(&mut self) -> Value {
        self.function.use_var(self.flags)
    }

    fn set_flags(&mut self, value: Value) {
        self.function.def_var(self.flags, value);
    }

    fn call(&mut self, function: usize) {
        self.store_flags();
        (self.function.ins()).call(self.shared[function], &[self.state]);
        self.load_flags();
    }

    fn begin_if(&mut self, test: Value, is_seldom: bool) -> Block {
        let [taken, after] = [(); 2].map(|()| self.function.create_block());
        if is_seldom {
            self.function.set_cold_block(taken);
        }
        self.function.ins().brif(test, taken, &[], after, &[]);
        self.function.switch_to_block(taken);
        after
    }

    fn end_if(&mut self, after: Block) {
        self.function.ins().jump(after, &[]);
        self.function.switch_to_block(after);
    }
}
