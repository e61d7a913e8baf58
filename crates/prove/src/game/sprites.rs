//! Says what the instructions that deal with sprites do to the state.
//!
//! These are the meanings that `proofs/rules/sprites.sv` proves. The state knows which sprites are alive, and their
//! groups. It knows nothing of how the engine moves them, so any sprites may be anywhere, and may be in contact.

use super::arithmetic::{Arithmetic, ONE, Value};
use super::instructions::selected_pointer;
use super::machine::Machine;
use super::range::Range;
use super::state::{Layout, Register, State};
use super::term::{FALSE, TRUE, Term};
use cartridge::{GROUP_BITS, Instruction, LARGEST_SIZE, Op, Port, TOP_SPEED};

/// Returns the condition that `group`, which is one of `possible`, is one of `groups`.
fn belongs(math: &mut Arithmetic, group: Value, [groups, possible]: [u64; 2]) -> Term {
    let has = |set: u64| move |number: &i64| (set >> number) & 1 == 1;
    let numbers = || group.range.numbers().filter(has(possible));
    if numbers().all(|it| has(groups)(&it)) {
        return TRUE;
    }
    numbers().filter(has(groups)).fold(FALSE, |any, number| {
        let is_it = math.is(group, number);
        math.terms.or(any, is_it)
    })
}

/// Returns the condition that `slot` holds a living sprite of one of `groups`.
fn is_member(
    math: &mut Arithmetic,
    layout: Layout,
    state: &State,
    slot: usize,
    groups: [u64; 2],
) -> Term {
    let belongs = belongs(math, state[layout.group(slot)], groups);
    let is_alive = math.is(state[layout.absent(slot)], 0);
    math.terms.and(belongs, is_alive)
}

/// Returns the least and the greatest whole number that a port can give, if a theorem limits them.
fn answers(port: Port) -> Option<[i64; 2]> {
    match port {
        Port::ByTile | Port::SameStop | Port::FirstMove | Port::Crushed => Some([0, 1]),
        Port::Flipped | Port::Hidden | Port::Point => Some([0, 1]),
        Port::Stop => Some([-1, 1]),
        Port::Extent => Some([0, LARGEST_SIZE as i64]),
        Port::Tile => Some([-1, u8::MAX.into()]),
        _ => None,
    }
}

impl Machine<'_> {
    /// Takes it as given that a slot holds only the groups that it was built for, as the proofs of the engine do.
    pub fn trust_the_forms(&mut self) {
        if !self.pool.editable.by_host {
            let forms = self.pool.slots().map(|it| it.forms());
            let groups = forms.map(|it| it.fold(0, |all, form| all | 1 << form.group.index()));
            self.slot_groups = groups.collect();
        }
    }

    /// Returns each of `slots` that may hold a living sprite of `groups`, with the condition that it does.
    pub fn members(
        &mut self,
        state: &State,
        slots: impl Iterator<Item = usize>,
        groups: u64,
    ) -> Vec<(usize, Term)> {
        let each = slots.map(|slot| {
            let groups = [groups, self.slot_groups[slot]];
            (
                slot,
                is_member(&mut self.math, self.layout, state, slot, groups),
            )
        });
        each.filter(|it| it.1 != FALSE).collect()
    }

    pub fn count(&mut self, members: &[(usize, Term)]) -> Value {
        let (math, certain) = (
            &mut self.math,
            members.iter().filter(|it| it.1 == TRUE).count(),
        );
        if members.len() > self.detail {
            return math.unknown(Range::new(certain as i64, members.len() as i64, 1).scaled(ONE));
        }
        let none = math.number(0);
        members.iter().fold(none, |count, &(_, is_one)| {
            let one = math.truth(is_one);
            math.sum(count, one)
        })
    }

    /// Returns the first of `candidates` whose condition holds, or else `otherwise`, and whether there was one.
    pub fn first(&mut self, candidates: &[(usize, Term)], otherwise: Value) -> (Value, Term) {
        let certain = candidates.iter().position(|it| it.1 == TRUE);
        let candidates = &candidates[..certain.map_or(candidates.len(), |it| it + 1)];
        let (math, mut slot, mut is_found) = (&mut self.math, otherwise, FALSE);
        for &(candidate, is_it) in candidates.iter().rev() {
            let candidate = math.number(candidate as i64);
            (slot, is_found) = (
                math.choice(is_it, candidate, slot),
                math.terms.or(is_it, is_found),
            );
        }
        if candidates.len() > self.detail {
            slot = math.unknown(slot.range);
            is_found = certain.map_or_else(|| math.any_condition(), |_| TRUE);
        }
        // This follows from the rest. It is spelt out so that a branch on the result narrows the slot's range.
        if let (Some(lowest), Some(highest)) = (candidates.first(), candidates.last()) {
            let is_between = math.is_between(slot, lowest.0 as i64, highest.0 as i64);
            is_found = math.terms.and(is_found, is_between);
        }
        (slot, is_found)
    }

    pub fn ask_of_a_set(&mut self, instruction: Instruction, state: &mut State) -> Value {
        let (layout, set) = (self.layout, self.program.sets[instruction.operand / 2]);
        let (slots, from) = (set.first..=set.last, state[Register::FirstPointer]);
        let candidates: Vec<_> = match instruction.op {
            Op::Among | Op::Alive => return self.is_in_set(instruction, set.groups, state),
            Op::FindFree => slots
                .map(|slot| (slot, self.math.is_true(state[layout.absent(slot)])))
                .collect(),
            _ => self.members(state, slots, set.groups),
        };
        let pointer = match instruction.op {
            Op::Count => return self.count(&candidates),
            Op::First | Op::Following => Register::FirstPointer,
            _ => Register::SecondPointer,
        };
        let range = Range::new(set.first as i64, set.last as i64, 1);
        if instruction.op == Op::Following && !range.covers(from.range) {
            // The theorem is only for a search that goes on from inside its set.
            state[pointer] = self.any_pointer();
            return self.math.any_number();
        }
        let is_next = |(slot, is_member): (usize, Term)| {
            let is_later = match instruction.op {
                Op::Following => self.math.is_between(from, -1, slot as i64 - 1),
                _ => TRUE,
            };
            Some((slot, self.math.terms.and(is_member, is_later))).filter(|it| it.1 != FALSE)
        };
        let candidates: Vec<_> = candidates.into_iter().filter_map(is_next).collect();
        let (otherwise, is_found);
        otherwise = self.math.number(range.low);
        (state[pointer], is_found) = self.first(&candidates, otherwise);
        self.math.truth(is_found)
    }

    fn any_pointer(&mut self) -> Value {
        self.math.unknown(Range::new(
            0,
            self.pool.count().next_power_of_two() as i64 - 1,
            1,
        ))
    }

    /// Returns the slots that `sprite` may be, unless it may be beyond them all.
    fn slots_of(&self, sprite: Value) -> Option<Range> {
        Some(sprite.range).filter(|it| it.low >= 0 && it.high < self.layout.slots as i64)
    }

    fn is_in_set(&mut self, instruction: Instruction, groups: u64, state: &State) -> Value {
        let (layout, sprite) = (self.layout, state[selected_pointer(instruction)]);
        let slot_groups = self.slot_groups.clone();
        let test =
            |math: &mut Arithmetic, slot: usize| match (instruction.op, slot_groups.get(slot)) {
                (_, None) => math.any_condition(),
                (Op::Among, Some(&its)) => belongs(math, state[layout.group(slot)], [groups, its]),
                (_, Some(&its)) => is_member(math, layout, state, slot, [groups, its]),
            };
        let possible = sprite
            .range
            .numbers()
            .filter(|&it| test(&mut self.math, it as usize) != FALSE);
        let Some(cases) = possible.map(Range::exactly).reduce(Range::hull) else {
            return self.math.number(0);
        };
        let cases = sprite.range.within(cases.low, cases.high).unwrap_or(cases);
        let answer = self.read(sprite, cases, |math, slot| {
            let condition = test(math, slot);
            math.truth(condition)
        });
        let (is_so, is_between) = (
            self.math.is_true(answer),
            self.math.is_between(sprite, cases.low, cases.high),
        );
        let condition = self.math.terms.and(is_so, is_between);
        self.math.truth(condition)
    }

    /// Returns a field that only the engine and the program's own stores can change.
    pub fn field(&mut self, state: &mut State, sprite: Value, port: Port, axis: usize) -> Value {
        let top = TOP_SPEED as i64;
        let any = match port {
            Port::Velocity => self
                .math
                .unknown(Range::new(-top, top, self.math.resolution)),
            _ => self.math.any_number(),
        };
        match sprite.range.only() {
            Some(slot) => *state
                .fields
                .entry((slot as usize, port, axis))
                .or_insert(any),
            None => any,
        }
    }

    pub fn load_from_sprite(&mut self, instruction: Instruction, state: &mut State) -> Value {
        let (layout, sprite) = (self.layout, state[selected_pointer(instruction)]);
        let pointers = [Register::FirstPointer, Register::SecondPointer];
        let condition = match (instruction.port, self.slots_of(sprite)) {
            (Some(Port::Slot), _) => return self.math.scaled(sprite, ONE),
            (Some(port @ (Port::Position | Port::Velocity)), _)
                if sprite.range.high < self.pool.count() as i64 =>
            {
                return self.field(state, sprite, port, instruction.operand / 2 % 2);
            }
            (Some(port @ (Port::Absent | Port::Gone)), Some(slots)) => {
                let absent = self.read(sprite, slots, |_, slot| state[layout.absent(slot)]);
                let is_new = if port == Port::Gone {
                    self.math.any_condition()
                } else {
                    FALSE
                };
                let is_absent = self.math.is_true(absent);
                self.math.terms.or(is_absent, is_new)
            }
            // If there is no contact, nothing is said of the pointers.
            (Some(Port::FirstContact | Port::NextContact), _) => {
                let is_swapped = self.math.any_condition();
                state[Register::IsSwapped] = self.math.truth(is_swapped);
                let (is_there, is_fresh) =
                    (self.math.any_condition(), self.math.terms.not(is_swapped));
                let is_taken = self.math.terms.and(is_there, is_fresh);
                pointers.into_iter().fold(is_taken, |is_taken, pointer| {
                    state[pointer] = self.any_pointer();
                    let is_a_sprite =
                        self.math
                            .is_between(state[pointer], 0, self.pool.count() as i64 - 1);
                    self.math.terms.and(is_taken, is_a_sprite)
                })
            }
            (Some(Port::Swap), _) => {
                state.cells.swap(pointers[0].into(), pointers[1].into());
                let was_swapped =
                    std::mem::replace(&mut state[Register::IsSwapped], self.math.number(ONE));
                self.math.is(was_swapped, 0)
            }
            (Some(Port::Place | Port::Slide), _) => {
                state.fields.clear();
                return self.math.any_number();
            }
            (port, _) => {
                return match port.and_then(answers) {
                    Some([low, high]) => self.math.unknown(Range::new(low, high, 1).scaled(ONE)),
                    None => self.math.any_number(),
                };
            }
        };
        self.math.truth(condition)
    }

    pub fn store_to_sprite(&mut self, instruction: Instruction, state: &mut State) {
        let (layout, value) = (self.layout, state[Register::Accumulator]);
        let (sprite, axis) = (
            state[selected_pointer(instruction)],
            instruction.operand / 2 % 2,
        );
        let (Some(port), Some(slots)) = (
            instruction.port,
            sprite.range.within(0, layout.slots as i64 - 1),
        ) else {
            return;
        };
        let is_touched = |slot: usize| slots.covers(Range::exactly(slot as i64));
        match port {
            Port::Position | Port::Velocity => {
                state.fields.retain(|&(slot, of, along), _| {
                    !is_touched(slot) || (of, along) != (port, axis)
                });
                if let (Port::Velocity, Some(slot)) = (port, sprite.range.only()) {
                    let top = self.pool.top_speed() as i64;
                    let value = self.math.clamped(value, [-top, top]);
                    state.fields.insert((slot as usize, port, axis), value);
                }
            }
            // Flipping an image moves it, if its hit box is off centre.
            Port::FlipX | Port::FlipY => state.fields.retain(|key, _| !is_touched(key.0)),
            Port::Place | Port::Slide | Port::Level => state.fields.clear(),
            Port::Absent => {
                let absent = self.math.number(ONE);
                self.write(state, sprite, slots, |slot| layout.absent(slot), absent);
            }
            Port::CopySlot | Port::CopyLook => {
                state.fields.retain(|key, _| !is_touched(key.0));
                let original = self.math.quotient(value, ONE);
                let any = [
                    Range::new(0, ONE, ONE),
                    Range::new(0, (1 << GROUP_BITS) - 1, 1),
                ];
                for (cell, any) in [Layout::absent, Layout::group].into_iter().zip(any) {
                    let copy = match self.slots_of(original) {
                        Some(cases) => {
                            self.read(original, cases, |_, slot| state[cell(layout, slot)])
                        }
                        None => self.math.unknown(any),
                    };
                    self.write(state, sprite, slots, |slot| cell(layout, slot), copy);
                }
            }
            _ => {}
        }
    }
}
