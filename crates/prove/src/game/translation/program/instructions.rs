//! Says what each instruction does that neither steers the program nor names a port.
//!
//! These are the meanings that the benches in `proofs/rules/` prove. An instruction that no rule needs is refused.

use anyhow::{Context, Result, bail};

use super::Runner;
use crate::game::translation::calls::{Call, Caller};
use crate::game::translation::layout::Word;
use crate::game::translation::logic::Number;
use crate::game::translation::state::{Path, Register, Table};
use crate::game::translation::world::World;
use cartridge::{Instruction, Op, Source};

impl<'l> World<'l> {
    /// Returns what the program has at an address of the data memory.
    pub fn word(&self, path: &Path<'l>, address: usize) -> Result<Number<'l>> {
        Ok(match self.layout.words.get(address) {
            Some(&Word::Constant(number)) => self.logic.exactly(number),
            Some(Word::Scratch) => path[Register::Scratch(address)],
            Some(Word::Variable) => path[Register::Variable(address)],
            Some(&Word::Element(array, index)) => {
                self.read(path, Table::Array(array), self.logic.whole(index))
            }
            Some(Word::OfLevel(values)) => self.by_level(|level| values[level].into()),
            Some(Word::Own) | None => bail!("the word at {address} is not to be read"),
        })
    }
}

impl<'l> Runner<'_, 'l> {
    pub fn execute(&self, instruction: Instruction, path: &mut Path<'l>) -> Result<()> {
        let (world, operand, a) = (self.world, instruction.operand, path[Register::Accumulator]);
        match (instruction.op, instruction.source) {
            (Op::Store, Some(source)) => self.store(instruction, source, path)?,
            (_, Some(source)) => {
                let b = self.operand(instruction, source, path)?;
                let result = self.combine(instruction.op, [a, b], path)?;
                path.set(Register::Accumulator, result);
            }
            (Op::Index, _) => {
                path.set(Register::Index, a.floor());
                path.set(Register::ArrayLength, world.logic.whole(operand));
            }
            (Op::Animate, _) => world.animate(path, self.sprite(instruction, path), operand / 2, a),
            (Op::Play, _) => {
                world.advance(path, Register::Sound, "play", &[world.logic.whole(operand)])
            }
            (Op::Silence, _) => {
                world.advance(path, Register::Sound, "stop", &[world.logic.whole(operand)])
            }
            (Op::Overflow, _) => path.set(Register::Overflow, world.logic.whole(1)),
            _ => {
                let answer = self.ask_of_a_set(instruction, path)?;
                path.set(Register::Accumulator, answer);
            }
        }
        Ok(())
    }

    fn combine(&self, op: Op, [a, b]: [Number<'l>; 2], path: &mut Path<'l>) -> Result<Number<'l>> {
        let world = self.world;
        Ok(match op {
            Op::Load => b,
            Op::Add => a + b,
            Op::Subtract => a - b,
            Op::SubtractFrom => b - a,
            Op::Min => a.min(b),
            Op::Max => a.max(b),
            Op::Less => a.below(b).number(),
            Op::Greater => a.above(b).number(),
            Op::Equal => a.equals(b).number(),
            Op::Mask => a.mask(b),
            Op::Multiply => a.times(b),
            Op::Random => world.random(path, b),
            Op::Divide | Op::Modulo => {
                world.require(
                    path.guard,
                    !a.below(0) & b.above(0),
                    "the divider may be given a number that it cannot take",
                );
                let any = world.logic.any_number();
                path.set(
                    Register::Quotient,
                    if op == Op::Divide { a.quotient(b) } else { any },
                );
                path.set(
                    Register::Remainder,
                    if op == Op::Modulo {
                        a.remainder(b)
                    } else {
                        any
                    },
                );
                a
            }
            Op::LoadPointer => {
                let slots = world.layout.pool.count().next_power_of_two();
                let fits = !b.below(0) & b.below(slots);
                path.set(
                    Register::Pointer(1),
                    fits.choose(b.floor(), world.logic.any_number()),
                );
                a
            }
            _ => bail!("{op:?} takes no value"),
        })
    }

    /// Returns the sprite in the pointer that bit 0 of the operand selects.
    pub fn sprite(&self, instruction: Instruction, path: &Path<'l>) -> Number<'l> {
        let slot = path[Register::Pointer(instruction.operand % 2)];
        self.world.require(
            path.guard,
            self.world.is_a_slot(slot),
            "the program may use a slot that is no sprite's",
        );
        slot
    }

    /// Returns the table and the slot of a sprite's own word.
    fn own_word(&self, instruction: Instruction, path: &Path<'l>) -> Result<(Table, Number<'l>)> {
        let (world, layout, slot) = (
            self.world,
            self.world.layout,
            self.sprite(instruction, path),
        );
        let base = layout.wrapped(instruction.operand / 2);
        let arrays = layout
            .map
            .own_arrays
            .iter()
            .filter(|it| layout.wrapped(it.base) == base);
        let is_inside = world.logic.any(arrays.map(|it| slot.is_in(&it.slots)));
        world.require(
            path.guard,
            is_inside,
            "the program may use a word that its sprite does not have",
        );
        let table = Some(Table::Own(base)).filter(|it| path.tables.contains_key(it));
        Ok((table.context("no sprite has a word there")?, slot))
    }

    /// Returns the array that begins at `base`, unless that is a table of constants, and then its length.
    fn array(&self, base: usize, path: &Path<'l>) -> (Option<usize>, usize) {
        let (world, words) = (self.world, &self.world.layout.words);
        let (array, length) = match words.get(base) {
            Some(&Word::Element(array, 0)) => (
                Some(array),
                world.layout.scene.script.arrays[array].initial.len(),
            ),
            _ => (
                None,
                words
                    .iter()
                    .skip(base)
                    .take_while(|it| matches!(it, Word::Constant(_)))
                    .count(),
            ),
        };
        world.require(
            path.guard,
            !path[Register::ArrayLength].above(length),
            "the program may reach beyond an array",
        );
        (array, length)
    }

    fn operand(
        &self,
        instruction: Instruction,
        source: Source,
        path: &mut Path<'l>,
    ) -> Result<Number<'l>> {
        let (world, operand, index) = (self.world, instruction.operand, path[Register::Index]);
        match source {
            Source::Literal => Ok(world.logic.whole(operand)),
            Source::Data => world.word(path, operand),
            Source::Own => self
                .own_word(instruction, path)
                .map(|(table, slot)| world.read(path, table, slot)),
            Source::Indexed => {
                let data = &world.layout.program.data;
                let element = match self.array(operand, path) {
                    (Some(array), _) => world.read(path, Table::Array(array), index),
                    (None, length) => {
                        index.look_up(0..length, |it| (data[operand + it].index() as i32).into())
                    }
                };
                Ok((!index.below(0) & index.below(path[Register::ArrayLength])).choose(element, 0))
            }
            Source::Peripheral => self.load_from_port(instruction, path),
        }
    }

    fn store(&self, instruction: Instruction, source: Source, path: &mut Path<'l>) -> Result<()> {
        let (world, operand, value) =
            (self.world, instruction.operand, path[Register::Accumulator]);
        match (source, world.layout.words.get(operand)) {
            (Source::Data, Some(Word::Scratch)) => path.set(Register::Scratch(operand), value),
            (Source::Data, Some(Word::Variable)) => path.set(Register::Variable(operand), value),
            (Source::Data, Some(&Word::Element(array, index))) => {
                path.write(Table::Array(array), world.logic.whole(index), value)
            }
            (Source::Own, _) => {
                let (table, slot) = self.own_word(instruction, path)?;
                path.write(table, slot, value);
            }
            (Source::Indexed, _) => {
                let (array, index) = (
                    self.array(operand, path)
                        .0
                        .context("no array begins there")?,
                    path[Register::Index],
                );
                let is_inside = !index.below(0) & index.below(path[Register::ArrayLength]);
                path.write(Table::Array(array), is_inside.choose(index, -1), value);
            }
            (Source::Peripheral, _) => self.store_to_port(instruction, path)?,
            _ => bail!("the word at {operand} is not to be written"),
        }
        Ok(())
    }

    fn ask_of_a_set(&self, instruction: Instruction, path: &mut Path<'l>) -> Result<Number<'l>> {
        let (world, op) = (self.world, instruction.op);
        let set = world.layout.program.sets.get(instruction.operand / 2);
        let set = *set.with_context(|| format!("no rule needs {instruction:?}"))?;
        let (from_the_start, first) = (world.logic.whole(-1), path[Register::Pointer(0)]);
        let (pointer, found) = match op {
            Op::Among => {
                return Ok(world
                    .is_in(path, self.sprite(instruction, path), set.groups)
                    .number());
            }
            Op::Alive => {
                return Ok(world
                    .is_alive_in(path, self.sprite(instruction, path), set.groups)
                    .number());
            }
            Op::Count => return world.call(Caller::Program, path, Call::Count(set), &[]),
            Op::First => (0, world.find(path, set, from_the_start)),
            Op::Following => {
                world.require(
                    path.guard,
                    first.is_in(&(set.first..=set.last)),
                    "a search may go on from outside its set",
                );
                (0, world.find(path, set, first))
            }
            Op::Find => (1, world.find(path, set, from_the_start)),
            Op::FindFree => (1, world.find_free(path, [set.first, set.last])),
            _ => bail!("no rule needs {op:?}"),
        };
        path.set(Register::Pointer(pointer), found.max(set.first));
        Ok((!found.below(0)).number())
    }
}
