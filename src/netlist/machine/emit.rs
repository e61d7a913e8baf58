//! Writes a schedule out as Cranelift's instructions.

use std::collections::{BTreeMap, HashMap};

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Value};
use cranelift_frontend::{FunctionBuilder, Variable};

use super::graph::{Graph, Node, NodeId};
use super::schedule::{Pace, Schedule, Step};
use super::state::{FLAGS_TO_A_WORD, Layout};
use crate::netlist::expr::Op;

const TRUSTED: MemFlagsData = MemFlagsData::trusted();

/// A function of the state, the first row and the end of the rows, which runs a clock a row.
pub fn clock_loop(
    function: &mut FunctionBuilder,
    graph: &Graph,
    schedule: &Schedule,
    layout: &Layout,
) {
    let [entry, clock, exit] = [(); 3].map(|()| function.create_block());
    function.append_block_params_for_function_params(entry);
    function.switch_to_block(entry);
    let [state, first_row, end] = std::array::from_fn(|index| function.block_params(entry)[index]);
    let flag_words = layout
        .flags
        .clone()
        .take(schedule.flags.div_ceil(FLAGS_TO_A_WORD));
    let mut flags = Vec::new();
    for word in flag_words.clone() {
        let (variable, value) = (
            function.declare_var(I64),
            function.ins().load(I64, TRUSTED, state, offset(word)),
        );
        function.def_var(variable, value);
        flags.push(variable);
    }
    let row = function.append_block_param(clock, I64);
    function.ins().jump(clock, &[first_row.into()]);

    function.switch_to_block(clock);
    let mut emitter = Emitter {
        function,
        graph,
        schedule,
        layout,
        state,
        flags: &flags,
        values: HashMap::new(),
        changes: BTreeMap::new(),
    };
    emitter.steps();
    for (column, output) in graph.outputs.iter().enumerate() {
        let value = function.ins().load(I64, TRUSTED, state, offset(output.0));
        function.ins().store(TRUSTED, value, row, offset(column));
    }
    let next_row = function
        .ins()
        .iadd_imm_s(row, i64::from(offset(graph.outputs.len())));
    let is_last = function.ins().icmp(IntCC::Equal, next_row, end);
    function
        .ins()
        .brif(is_last, exit, &[], clock, &[next_row.into()]);

    function.switch_to_block(exit);
    for (word, &variable) in flag_words.zip(&flags) {
        let value = function.use_var(variable);
        function.ins().store(TRUSTED, value, state, offset(word));
    }
    function.ins().return_(&[]);
}

fn offset(words: usize) -> i32 {
    i32::try_from(8 * words).expect("an FPGA's memory is far below 2 GiB")
}

/// For each word of flags that has any of these, its index and their mask.
fn masks(flags: &[usize]) -> impl Iterator<Item = (usize, i64)> {
    let words = flags.chunk_by(|a, b| a / FLAGS_TO_A_WORD == b / FLAGS_TO_A_WORD);
    words.map(|flags| {
        let bits = flags.iter().map(|flag| 1 << (flag % FLAGS_TO_A_WORD));
        (flags[0] / FLAGS_TO_A_WORD, bits.sum::<i64>())
    })
}

struct Emitter<'a, 'f> {
    function: &'a mut FunctionBuilder<'f>,
    graph: &'a Graph,
    schedule: &'a Schedule,
    layout: &'a Layout,
    state: Value,
    flags: &'a [Variable],
    /// What the step in hand has worked out or loaded.
    values: HashMap<NodeId, Value>,
    /// For each set of flags, a word that is not zero if the step in hand must set them.
    changes: BTreeMap<&'a [usize], Value>,
}

impl Emitter<'_, '_> {
    fn steps(&mut self) {
        let word = |step: &Step| step.flag.map(|flag| flag / FLAGS_TO_A_WORD);
        let are_alike =
            |a: &Step, b: &Step| [a.pace, b.pace] == [Pace::Seldom; 2] && word(a) == word(b);
        for steps in self.schedule.steps.chunk_by(are_alike) {
            match steps {
                [step] => self.step(step),
                // One test skips a whole run of idle steps.
                _ => self.if_flagged(steps, |emitter| {
                    steps.iter().for_each(|step| emitter.step(step))
                }),
            }
        }
    }

    fn if_flagged(&mut self, steps: &[Step], body: impl FnOnce(&mut Self)) {
        let flags: Vec<_> = steps.iter().filter_map(|step| step.flag).collect();
        let Some((word, mask)) = masks(&flags).next() else {
            return body(self);
        };
        let flags = self.function.use_var(self.flags[word]);
        let is_flagged = self.function.ins().band_imm_s(flags, mask);
        self.only_if(is_flagged, steps[0].pace == Pace::Seldom, body);
    }

    fn only_if(&mut self, test: Value, is_seldom: bool, body: impl FnOnce(&mut Self)) {
        let [taken, after] = [(); 2].map(|()| self.function.create_block());
        if is_seldom {
            self.function.set_cold_block(taken);
        }
        self.function.ins().brif(test, taken, &[], after, &[]);
        self.function.switch_to_block(taken);
        body(self);
        self.function.ins().jump(after, &[]);
        self.function.switch_to_block(after);
    }

    fn step(&mut self, step: &Step) {
        self.if_flagged(std::slice::from_ref(step), |emitter| {
            for (word, mask) in masks(step.flag.as_slice()) {
                let flags = emitter.function.use_var(emitter.flags[word]);
                let cleared = emitter.function.ins().band_imm_s(flags, !mask);
                emitter.function.def_var(emitter.flags[word], cleared);
            }
            emitter.values.clear();
            step.nodes.iter().for_each(|&node| emitter.node(node));
            for (flags, change) in std::mem::take(&mut emitter.changes) {
                emitter.wake(flags, Some(change));
            }
        });
    }

    /// Sets the flags, unless `change` is zero.
    fn wake(&mut self, flags: &[usize], change: Option<Value>) {
        for (word, mask) in masks(flags) {
            let before = self.function.use_var(self.flags[word]);
            let mut after = self.function.ins().bor_imm_s(before, mask);
            if let Some(change) = change {
                after = self.function.ins().select(change, after, before);
            }
            self.function.def_var(self.flags[word], after);
        }
    }

    fn operand(&mut self, id: NodeId) -> Value {
        if let Some(constant) = self.graph.value_of(id) {
            return self.function.ins().iconst(I64, constant.cast_signed());
        }
        let load = || {
            self.function
                .ins()
                .load(I64, TRUSTED, self.state, offset(id.0))
        };
        *self.values.entry(id).or_insert_with(load)
    }

    /// A base and an offset.
    fn element(&mut self, array: usize, address: NodeId) -> (Value, i32) {
        let (words, mut index) = (&self.layout.arrays[array], self.operand(address));
        if !self.graph.is_below(address, words.len()) {
            index = self
                .function
                .ins()
                .band_imm_s(index, words.len() as i64 - 1);
        }
        let bytes = self.function.ins().ishl_imm_s(index, 3);
        (
            self.function.ins().iadd(self.state, bytes),
            offset(words.start),
        )
    }

    fn node(&mut self, id: NodeId) {
        let value = match self.graph[id] {
            Node::Constant(_) | Node::Held(_) => return,
            Node::Copy(value) => self.operand(value),
            Node::Binary(op, a, b) => self.binary(op, a, b),
            Node::Parity(a) => {
                let a = self.operand(a);
                let count = self.function.ins().popcnt(a);
                self.function.ins().band_imm_s(count, 1)
            }
            Node::Choice(test, then, otherwise) => {
                let [test, then, otherwise] = [test, then, otherwise].map(|id| self.operand(id));
                self.function.ins().select(test, then, otherwise)
            }
            Node::Load { array, address } => {
                let (base, offset) = self.element(array, address);
                self.function.ins().load(I64, TRUSTED, base, offset)
            }
            Node::Commit { register, value } => {
                let value = self.operand(value);
                return self.write(id, value, (self.state, offset(register.0)));
            }
            Node::Store {
                array,
                address,
                data,
                mask,
            } => {
                let (data, mask) = (self.operand(data), self.operand(mask));
                let (base, offset) = self.element(array, address);
                let old = self.function.ins().load(I64, TRUSTED, base, offset);
                let value = self.function.ins().bitselect(mask, data, old);
                return self.write(id, value, (base, offset));
            }
        };
        self.values.insert(id, value);
        if self.schedule.effects[id.0].is_kept {
            self.write(id, value, (self.state, offset(id.0)));
        }
    }

    /// Stores the result of node `id`, and wakes its readers if that changes anything.
    fn write(&mut self, id: NodeId, value: Value, (base, offset): (Value, i32)) {
        let effect = &self.schedule.effects[id.0];
        if !effect.wakes.is_empty() {
            let old = self.function.ins().load(I64, TRUSTED, base, offset);
            if effect.is_quiet {
                let differs = self.function.ins().icmp(IntCC::NotEqual, value, old);
                return self.only_if(differs, true, |emitter| {
                    emitter.function.ins().store(TRUSTED, value, base, offset);
                    emitter.wake(&effect.wakes, None);
                });
            }
            let mut change = self.function.ins().bxor(old, value);
            if let Some(&others) = self.changes.get(effect.wakes.as_slice()) {
                change = self.function.ins().bor(others, change);
            }
            self.changes.insert(&effect.wakes, change);
        }
        self.function.ins().store(TRUSTED, value, base, offset);
    }

    fn binary(&mut self, op: Op, a: NodeId, b: NodeId) -> Value {
        let (a, b) = (self.operand(a), self.operand(b));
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
}
