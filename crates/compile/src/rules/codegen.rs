//! Generates rule unit instructions for values, conditions and loops.

use std::collections::BTreeMap;

use super::listing::{Label, Listing, Rounds};
use super::value::{Arithmetic, Array, FALSE, Field, Pointer, TRUE, Value};
use cartridge::{Instruction, Op, Port, Source, SpriteSet};
use scene::ONE;

/// Ports already need operands of this range, so a literal below it does not widen the program's words.
const LITERALS: i32 = 1024;

#[derive(Default)]
pub struct Codegen {
    pub listing: Listing,
    /// These are the data memory's contents at power-on, in 256ths.
    pub data: Vec<i32>,
    pub sets: Vec<SpriteSet>,
    /// For each set, this gives the slot to use when the set has no living member, unless that is its first
    /// slot.
    pub fallbacks: BTreeMap<usize, Value>,
    constants: Vec<usize>,
    /// These words hold an expression's intermediate results, one for each depth of nesting.
    temporaries: Vec<Field>,
    depth: usize,
    known: Known,
    /// No path leads here, because the last instruction was a jump that is always taken.
    is_unreachable: bool,
    /// For each label that is not placed yet, this is what all the jumps to it agree on.
    arrivals: BTreeMap<Label, Known>,
}

/// This is what the second pointer and the accumulator are known to hold, which saves loading them again.
#[derive(Clone, Default)]
struct Known {
    second: Option<Pointer>,
    accumulator: Option<Value>,
}

impl Known {
    /// Returns what still holds where another path joins.
    fn shared_with(self, other: Option<Self>) -> Self {
        let Some(other) = other else { return self };
        Self {
            second: self.second.filter(|&it| Some(it) == other.second),
            accumulator: (self.accumulator).filter(|it| Some(it) == other.accumulator.as_ref()),
        }
    }
}

/// Returns the operation that gives the same result as `op` when its operands are swapped.
fn mirrored(op: Op) -> Op {
    match op {
        Op::Subtract => Op::SubtractFrom,
        Op::SubtractFrom => Op::Subtract,
        Op::Less => Op::Greater,
        Op::Greater => Op::Less,
        _ => op,
    }
}

impl Codegen {
    pub fn word(&mut self, initial: i32) -> Field {
        self.data.push(initial);
        Field::word(self.data.len() - 1)
    }

    pub fn array(&mut self, initial: &[i32]) -> Array {
        self.data.extend(initial);
        Array {
            base: self.data.len() - initial.len(),
            length: initial.len(),
        }
    }

    /// Gives the code that follows temporaries of its own, so that it can be called in the middle of an expression.
    pub fn use_new_temporaries(&mut self) {
        self.temporaries.clear();
    }

    /// Registers `set`, and returns the operand that selects it.
    pub fn sprite_set(&mut self, set: SpriteSet) -> usize {
        if !self.sets.contains(&set) {
            self.sets.push(set);
        }
        2 * self.sets.iter().take_while(|known| **known != set).count()
    }

    fn constant(&mut self, number: i32) -> Field {
        if number % ONE == 0 && (0..LITERALS).contains(&(number / ONE)) {
            return Pointer::First.with(Some(Source::Literal), (number / ONE) as usize);
        }
        let known = (self.constants.iter()).find(|&&address| self.data[address] == number);
        known.copied().map(Field::word).unwrap_or_else(|| {
            self.constants.push(self.data.len());
            self.word(number)
        })
    }

    pub fn emit(&mut self, op: Op, field: Field) {
        self.emit_over(op, field, 0);
    }

    /// Emits an instruction that iterates over up to `items` cells or characters, which count towards its
    /// time.
    pub fn emit_over(&mut self, op: Op, field: Field, mut items: usize) {
        self.take(field.pointer);
        if let Op::First | Op::Find | Op::FindFree | Op::Count = op {
            let set = self.sets[field.operand / 2];
            items = set.last + 1 - set.first;
        }
        if op == Op::Following {
            // The search that began the loop is charged for all the other slots.
            items = 1;
        }
        let instruction = Instruction {
            op,
            source: field.source,
            operand: field.operand | usize::from(field.pointer != Pointer::First),
            port: field.port,
        };
        self.listing.push(instruction, items);

        let takes_pair = matches!(
            field.port,
            Some(Port::FirstContact | Port::NextContact | Port::Swap)
        );
        let is_renumbered =
            op == Op::Store && self.known.second == Some(Pointer::Saved(field.operand));
        if takes_pair || is_renumbered || matches!(op, Op::Find | Op::FindFree) {
            self.known.second = None;
        }
        self.known.accumulator = match (op, field.source, self.known.accumulator.take()) {
            (Op::LoadPointer | Op::Store, _, known @ Some(Value::Number(_))) => known,
            (Op::Store, Some(Source::Data), _) => Some(field.into()),
            _ => None,
        };
    }

    fn take(&mut self, pointer: Pointer) {
        match pointer {
            Pointer::First | Pointer::Second => return,
            Pointer::Found(set) => return self.find(set),
            _ if self.known.second == Some(pointer) => return,
            Pointer::Slot(slot) => self.emit(
                Op::LoadPointer,
                Pointer::First.with(Some(Source::Literal), slot),
            ),
            Pointer::Saved(address) => self.emit(Op::LoadPointer, Field::word(address)),
        }
        self.known.second = Some(pointer);
    }

    fn find(&mut self, set: usize) {
        self.emit(Op::Find, Field::plain(set));
        let fallback = self.fallbacks.get(&set).cloned();
        if let Some(slot) = fallback.and_then(|slot| self.operand(&slot)) {
            let end = self.label();
            self.go(Op::JumpUnlessZero, end);
            self.emit(Op::LoadPointer, slot);
            self.bind_label(end);
        }
    }

    /// Saves the second pointer's sprite index in `word`, so that the pointer can be restored later.
    pub fn save_second(&mut self, word: Field) -> Pointer {
        self.set(word, Pointer::Second.port(Port::Slot));
        *self.known.second.insert(Pointer::Saved(word.operand))
    }

    /// Loads a sprite into the second pointer, unless it is in the first, and returns the pointer that holds
    /// it. The code that follows must not load another.
    pub fn load_pointer(&mut self, pointer: Pointer) -> Pointer {
        self.take(pointer);
        match pointer {
            Pointer::First => pointer,
            Pointer::Second | Pointer::Slot(_) | Pointer::Saved(_) | Pointer::Found(_) => {
                Pointer::Second
            }
        }
    }

    /// Returns `value` as an operand, if it can be one without disturbing the accumulator.
    fn operand(&mut self, value: &Value) -> Option<Field> {
        match value {
            Value::Number(number) => Some(self.constant(*number)),
            Value::Read(field) if !matches!(field.pointer, Pointer::Found(_)) => Some(*field),
            _ => None,
        }
    }

    /// Saves the accumulator in a temporary word, which `using` receives and may read.
    fn spill(&mut self, using: impl FnOnce(&mut Self, Field)) {
        if self.temporaries.len() == self.depth {
            let word = self.word(0);
            self.temporaries.push(word);
        }
        let temporary = self.temporaries[self.depth];
        self.emit(Op::Store, temporary);
        self.depth += 1;
        using(self, temporary);
        self.depth -= 1;
    }

    pub fn load(&mut self, value: &Value) {
        if self.known.accumulator.as_ref() == Some(value) {
            return;
        }
        match value {
            Value::Number(number) => {
                let constant = self.constant(*number);
                self.emit(Op::Load, constant);
                self.known.accumulator = Some(value.clone());
            }
            Value::Read(field) => {
                self.emit(Op::Load, *field);
                self.known.accumulator =
                    (field.source == Some(Source::Data)).then(|| value.clone());
            }
            Value::Query(op, field) => self.emit(*op, *field),
            Value::Apply(op, left, right) => self.apply(*op, left, right),
            Value::Random(limit) => match **limit {
                Value::Number(limit) => {
                    let limit = self.constant(limit.max(0));
                    self.emit(Op::Random, limit);
                }
                _ => {
                    self.load(&limit.clone().at_least(0));
                    self.spill(|codegen, limit| codegen.emit(Op::Random, limit));
                }
            },
            Value::Abs(inner) => {
                self.load(inner);
                self.spill(|codegen, inner| codegen.load(&(-inner).at_least(inner)));
            }
            Value::Probe(ports, place) => self.probe(*ports, place),
            Value::Element(array, index) => {
                let element = self.select(*array, index);
                self.emit(Op::Load, element);
            }
            Value::Call(label, arguments) => {
                self.pass(arguments);
                self.call(*label);
            }
            Value::Not(inner) => self.apply(Op::Equal, inner, &FALSE),
            Value::And(..) | Value::Or(..) => self.load_truth(value),
            Value::Accumulator => {}
        }
    }

    fn load_truth(&mut self, condition: &Value) {
        let [otherwise, end] = [(); 2].map(|()| self.label());
        self.branch(condition, false, otherwise);
        self.load(&TRUE);
        // A condition often fails on a value of 0, which is then the result already.
        if (self.arrivals.get(&otherwise)).is_some_and(|it| it.accumulator != Some(FALSE)) {
            self.jump(end);
            self.bind_label(otherwise);
            self.load(&FALSE);
        } else {
            self.bind_label(otherwise);
        }
        self.bind_label(end);
    }

    fn apply(&mut self, op: Op, left: &Value, right: &Value) {
        // The multiplier needs its operand for longer than a peripheral gives it.
        let suits = |it: &Field| op != Op::Multiply || it.source != Some(Source::Peripheral);
        let can_wait = matches!(left, Value::Number(_)) || !right.has_call();
        if let Some(operand) = self.operand(right).filter(suits) {
            self.load(left);
            self.emit(op, operand);
        } else if let Some(operand) = self.operand(left).filter(|it| can_wait && suits(it)) {
            self.load(right);
            self.emit(mirrored(op), operand);
        } else {
            self.load(left);
            self.spill(|codegen, left| {
                codegen.load(right);
                codegen.emit(mirrored(op), left);
            });
        }
    }

    /// The expression for Y may probe a place of its own, so X is sent first only if Y is a plain operand.
    fn probe(&mut self, ports: [Port; 2], [x, y]: &[Value; 2]) {
        let [first, second] = ports.map(|port| Field::peripheral(port, 0));
        let is_plain = |it: &Value| matches!(it, Value::Number(_) | Value::Read(_));
        if is_plain(y) || matches!(y, Value::Apply(_, a, b) if is_plain(a) && is_plain(b)) {
            self.set(first, x.clone());
            self.load(y);
            return self.emit(Op::Load, second);
        }
        self.load(x);
        self.spill(|codegen, x| {
            codegen.load(y);
            codegen.spill(|codegen, y| codegen.probe(ports, &[x.into(), y.into()]));
        });
    }

    /// Sets the index register, and returns the operand that reaches that element of `array`.
    fn select(&mut self, array: Array, index: &Value) -> Field {
        self.load(index);
        self.emit(Op::Index, Field::plain(array.length));
        Pointer::First.with(Some(Source::Indexed), array.base)
    }

    /// Working out `index` must change nothing that `value` depends on, and the other way round.
    pub fn set_element(&mut self, array: Array, index: impl Into<Value>, value: impl Into<Value>) {
        let store = |codegen: &mut Self, index: &Value, value: Value| {
            let element = codegen.select(array, index);
            codegen.set(element, value);
        };
        match (index.into(), value.into()) {
            (Value::Number(index), value) => match array.word(index) {
                Some(word) => self.set(word, value),
                None => self.load(&value),
            },
            (index, value @ (Value::Number(_) | Value::Read(_))) => store(self, &index, value),
            (index, value) => {
                self.load(&value);
                self.spill(|codegen, value| store(codegen, &index, value.into()));
            }
        }
    }

    /// Gives a routine's words their values. A later value may call the same routine, so the earlier ones then wait.
    fn pass(&mut self, arguments: &[(Field, Value)]) {
        let [(word, value), later @ ..] = arguments else {
            return;
        };
        if later.iter().any(|(_, value)| value.has_call()) {
            self.load(value);
            self.spill(|codegen, value| {
                codegen.pass(later);
                codegen.set(*word, value);
            });
        } else {
            self.set(*word, value.clone());
            self.pass(later);
        }
    }

    pub fn set(&mut self, field: Field, value: impl Into<Value>) {
        self.load(&value.into());
        match field.pointer {
            Pointer::Found(_) => self.spill(|codegen, value| {
                let pointer = codegen.load_pointer(field.pointer);
                codegen.set(Field { pointer, ..field }, value);
            }),
            _ => self.emit(Op::Store, field),
        }
    }

    pub fn label(&mut self) -> Label {
        self.listing.new_label()
    }

    /// Places `label` here, after all the jumps to it.
    pub fn bind_label(&mut self, label: Label) {
        self.listing.place(label);
        let from_above = (!self.is_unreachable).then(|| self.known.clone());
        if let Some(by_jumps) = self.arrivals.remove(&label) {
            (self.known, self.is_unreachable) = (by_jumps.shared_with(from_above), false);
        }
    }

    /// Places the label of a loop or a routine, where nothing is known of the paths that arrive.
    pub fn bind_entry(&mut self, label: Label) {
        self.listing.place(label);
        (self.known, self.is_unreachable) = (Known::default(), false);
    }

    /// Emits a forward jump, and notes what is known on both paths from it.
    fn go(&mut self, op: Op, label: Label) {
        self.listing.jump(op, label, None);
        let mut taken = self.known.clone();
        match op {
            Op::JumpIfZero => taken.accumulator = Some(FALSE),
            Op::JumpUnlessZero => self.known.accumulator = Some(FALSE),
            _ => self.is_unreachable = true,
        }
        let others = self.arrivals.remove(&label);
        self.arrivals.insert(label, taken.shared_with(others));
    }

    pub fn jump(&mut self, label: Label) {
        self.go(Op::Jump, label);
    }

    pub fn call(&mut self, label: Label) {
        self.listing.jump(Op::Call, label, None);
        self.forget_registers();
    }

    pub fn forget_registers(&mut self) {
        self.known = Known::default();
    }

    /// Jumps to `label` if `condition` evaluates to `truth`.
    fn branch(&mut self, condition: &Value, truth: bool, label: Label) {
        match (condition, truth) {
            (Value::Number(number), _) if (*number != 0) == truth => self.jump(label),
            (Value::Number(_), _) => {}
            (Value::Not(inner), _) => self.branch(inner, !truth, label),
            (Value::And(a, b), false) | (Value::Or(a, b), true) => {
                self.branch(a, truth, label);
                self.branch(b, truth, label);
            }
            (Value::And(a, b), true) | (Value::Or(a, b), false) => {
                let settled = self.label();
                self.branch(a, !truth, settled);
                self.branch(b, truth, label);
                self.bind_label(settled);
            }
            _ => {
                self.load(condition);
                let op = [Op::JumpIfZero, Op::JumpUnlessZero][usize::from(truth)];
                self.go(op, label);
            }
        }
    }

    pub fn unless_go(&mut self, condition: impl Into<Value>, label: Label) {
        self.branch(&condition.into(), false, label);
    }

    /// Jumps back to `top` if `more` is not 0.
    pub fn again(&mut self, more: impl Into<Value>, top: Label, rounds: Rounds) {
        self.load(&more.into());
        self.listing.jump(Op::LoopBack, top, Some(rounds));
    }
}

/// This trait gives structured control flow to `Codegen`, and to any type that wraps one.
pub trait Flow: Sized {
    fn codegen(&mut self) -> &mut Codegen;

    fn when(&mut self, condition: impl Into<Value>, body: impl FnOnce(&mut Self)) {
        match condition.into() {
            FALSE => {}
            TRUE => body(self),
            condition => {
                let end = self.codegen().label();
                self.codegen().unless_go(condition, end);
                body(self);
                self.codegen().bind_label(end);
            }
        }
    }

    fn choose(
        &mut self,
        condition: impl Into<Value>,
        then: impl FnOnce(&mut Self),
        otherwise: impl FnOnce(&mut Self),
    ) {
        let end = self.codegen().label();
        self.when(condition, |flow| {
            then(flow);
            flow.codegen().jump(end);
        });
        otherwise(self);
        self.codegen().bind_label(end);
    }

    /// Runs `body` once, and then again while the value that it returns is not 0.
    fn repeat(&mut self, rounds: Rounds, body: impl FnOnce(&mut Self) -> Value) {
        let top = self.codegen().label();
        self.codegen().bind_entry(top);
        let more = body(self);
        self.codegen().again(more, top, rounds);
    }
}

impl Flow for Codegen {
    fn codegen(&mut self) -> &mut Codegen {
        self
    }
}
