//! This back end writes WebAssembly instructions.

use wasm_encoder::{BlockType, BranchHint, InstructionSink, MemArg, MemArgTarget, ValType};

use super::assembler::{Assembler, Place, bytes};
use crate::expr::Op;

/// The first two locals are the parameters. The first word of flags comes next, and then all other values. Every
/// function has this layout, so that code can be moved from one to another.
const ROW: u32 = 0;
const END: u32 = 1;
const FLAGS: u32 = 2;

/// This is a finished function. Its parameters are the address of a row and the end address of the rows.
pub struct Function {
    pub code: wasm_encoder::Function,
    pub hints: Vec<BranchHint>,
}

impl Function {
    pub fn byte_len(&self) -> usize {
        self.code.byte_len()
    }
}

/// Returns a memory operand whose offset is `word` 64-bit words.
pub fn word_at(word: usize) -> MemArg {
    MemArg {
        offset: bytes(word).cast_unsigned().into(),
        align: 3,
        target: MemArgTarget::Memory(0),
        ordering: None,
    }
}

#[derive(Clone, Copy)]
pub enum Value {
    Constant(u64),
    Local(u32),
}

/// Holds a sequence of instructions that leaves nothing on the stack.
#[derive(Clone)]
pub struct Wasm {
    body: Vec<u8>,
    /// The circuit's state starts at this address.
    origin: usize,
    /// This slot of the state holds the first word of flags.
    flag_slot: usize,
    /// This is the next unused local. Browsers limit their number, so a branch's locals are reused after it.
    free_local: u32,
    locals: u32,
    /// These are the offsets in `body` of the branches that are hinted as unlikely.
    seldom_taken: Vec<usize>,
}

impl Wasm {
    pub fn new(origin: usize, flag_slot: usize) -> Self {
        Self {
            body: Vec::new(),
            origin,
            flag_slot,
            free_local: FLAGS + 1,
            locals: FLAGS + 1,
            seldom_taken: Vec::new(),
        }
    }

    /// Returns a copy, extended with whatever `write` adds.
    pub fn with(&self, write: impl FnOnce(&mut Self)) -> Self {
        let mut code = self.clone();
        write(&mut code);
        code
    }

    pub fn byte_len(&self) -> usize {
        self.body.len()
    }

    /// Appends `other`. The two share their locals, so no value made before the call may be used after it.
    pub fn append(&mut self, other: &Self) {
        let start = self.body.len();
        (self.seldom_taken).extend(other.seldom_taken.iter().map(|offset| start + offset));
        self.body.extend(&other.body);
        self.locals = self.locals.max(other.locals);
    }

    /// Appends a loop that runs `body` until the rows end. Each pass fills so many words of them.
    pub fn repeat(&mut self, body: &Self, words: usize) {
        self.add().loop_(BlockType::Empty);
        self.append(body);
        (self.add().local_get(ROW).i32_const(bytes(words)).i32_add()).local_tee(ROW);
        self.add().local_get(END).i32_lt_u().br_if(0).end();
    }

    /// Returns whether the rows are a multiple of so many words.
    pub fn rows_divide_by(&mut self, words: usize) -> Value {
        self.add().local_get(END).local_get(ROW).i32_sub();
        (self.add().i32_const(bytes(words)).i32_rem_u().i32_eqz()).i64_extend_i32_u();
        self.pop()
    }

    /// Ends the code that [`Assembler::begin_if`] began, and begins that for a test of 0.
    pub fn otherwise(&mut self) {
        self.add().else_();
    }

    /// Returns a function that runs these instructions once.
    pub fn function(&self) -> Function {
        let mut whole = Self::new(self.origin, self.flag_slot);
        whole.load_flags();
        whole.append(self);
        whole.store_flags();
        whole.add().end();

        let mut code = wasm_encoder::Function::new([(whole.locals - FLAGS, ValType::I64)]);
        let start = code.byte_len();
        code.raw(whole.body);
        let hints = whole.seldom_taken.into_iter().map(|offset| BranchHint {
            branch_func_offset: (start + offset) as u32,
            branch_hint_value: 0,
        });
        let hints = hints.collect();
        Function { code, hints }
    }

    fn load_flags(&mut self) {
        let word = self.push_address(Place::State(self.flag_slot));
        self.add().i64_load(word).local_set(FLAGS);
    }

    fn store_flags(&mut self) {
        self.store(Place::State(self.flag_slot), Value::Local(FLAGS));
    }

    fn add(&mut self) -> InstructionSink<'_> {
        InstructionSink::new(&mut self.body)
    }

    fn push(&mut self, value: Value) -> &mut Self {
        match value {
            Value::Constant(value) => self.add().i64_const(value.cast_signed()),
            Value::Local(local) => self.add().local_get(local),
        };
        self
    }

    fn push_is_not_zero(&mut self, value: Value) -> &mut Self {
        self.push(value).add().i64_const(0).i64_ne();
        self
    }

    /// Pushes the base address of `place`, and returns the constant offset from it.
    fn push_address(&mut self, place: Place<Value>) -> MemArg {
        let (Place::State(word) | Place::Row(word) | Place::Element(word, _)) = place;
        let mut operand = word_at(word);
        match place {
            Place::State(_) => _ = self.add().i32_const(0),
            Place::Row(_) => _ = self.add().local_get(ROW),
            Place::Element(_, index) => {
                self.push(index).add().i32_wrap_i64().i32_const(3).i32_shl();
            }
        }
        if !matches!(place, Place::Row(_)) {
            operand.offset += self.origin as u64;
        }
        operand
    }

    fn pop(&mut self) -> Value {
        let local = self.free_local;
        self.free_local += 1;
        self.locals = self.locals.max(self.free_local);
        self.add().local_set(local);
        Value::Local(local)
    }
}

impl Assembler for Wasm {
    type Value = Value;
    /// A branch remembers the first free local at its start.
    type Branch = u32;

    fn constant(&mut self, value: u64) -> Value {
        Value::Constant(value)
    }

    fn binary(&mut self, op: Op, a: Value, b: Value) -> Value {
        let mut code = self.push(a).push(b).add();
        match op {
            Op::Add => code.i64_add(),
            Op::Sub => code.i64_sub(),
            Op::Shl => code.i64_shl(),
            Op::Shr => code.i64_shr_u(),
            Op::And | Op::LogicalAnd => code.i64_and(),
            Op::Or | Op::LogicalOr => code.i64_or(),
            Op::Xor => code.i64_xor(),
            Op::Lt => code.i64_lt_u().i64_extend_i32_u(),
            Op::Le => code.i64_le_u().i64_extend_i32_u(),
            Op::Gt => code.i64_gt_u().i64_extend_i32_u(),
            Op::Ge => code.i64_ge_u().i64_extend_i32_u(),
            Op::Eq => code.i64_eq().i64_extend_i32_u(),
            Op::Ne => code.i64_ne().i64_extend_i32_u(),
        };
        self.pop()
    }

    fn count_ones(&mut self, a: Value) -> Value {
        self.push(a).add().i64_popcnt();
        self.pop()
    }

    fn select(&mut self, test: Value, then: Value, otherwise: Value) -> Value {
        self.push(then).push(otherwise);
        self.push_is_not_zero(test).add().select();
        self.pop()
    }

    fn load(&mut self, place: Place<Value>) -> Value {
        let word = self.push_address(place);
        self.add().i64_load(word);
        self.pop()
    }

    fn store(&mut self, place: Place<Value>, value: Value) {
        let word = self.push_address(place);
        self.push(value).add().i64_store(word);
    }

    fn flags(&mut self) -> Value {
        Value::Local(FLAGS)
    }

    fn set_flags(&mut self, value: Value) {
        self.push(value).add().local_set(FLAGS);
    }

    fn call(&mut self, function: usize) {
        self.store_flags();
        (self.add().local_get(ROW).local_get(END)).call(function as u32);
        self.load_flags();
    }

    fn begin_if(&mut self, test: Value, is_seldom: bool) -> u32 {
        self.push_is_not_zero(test);
        self.seldom_taken
            .extend(is_seldom.then_some(self.body.len()));
        self.add().if_(BlockType::Empty);
        self.free_local
    }

    fn end_if(&mut self, free_local: u32) {
        self.add().end();
        self.free_local = free_local;
    }
}
