//! Bounds the clocks that a program takes in one step, along every path and with no word from the compiler.
//!
//! The machine runs a step from any state that the game can be in, and unrolls every loop until its ranges show that it has
//! ended. Each instruction is charged what `proofs/rules/waits.sv` proves of it, and a flood what `proofs/routes/in_time.svh` does.
//! Some of those theorems are about a whole *walk*: through a set, the contact queue or an area. A walk is paid for when it begins.

mod area;

use anyhow::{Result, ensure};

use super::arithmetic::{ONE, Value};
use super::instructions::selected_pointer;
use super::machine::Machine;
use super::range::Range;
use super::state::{Register, State};
use super::term::FALSE;
use area::Area;
use cartridge::{CollisionMapConfig, Instruction, Op, Port, Program, timing};

/// A meter is what one path has spent, and what it can still spend. Each field is the worst that it can be.
#[derive(Clone, Copy)]
pub struct Meter {
    pub clocks: usize,
    /// The first pointer's walk is through this set.
    set: Option<usize>,
    contacts_left: usize,
    area: Area,
    cells_left: usize,
    cursor: Range,
    /// Showing the map and restoring it take this long.
    map_clocks: [usize; 2],
}

impl Meter {
    pub fn new(program: &Program, large_map: Option<&CollisionMapConfig>) -> Self {
        let of_small_map = program.shadow_map.cells.len().next_power_of_two() + 2;
        Self {
            clocks: 0,
            set: None,
            contacts_left: 0,
            area: Area::default(),
            cells_left: 0,
            cursor: any_cursor(program),
            map_clocks: large_map
                .filter(|_| program.shadow_map.is_remote)
                .map_or([of_small_map; 2], copy_clocks),
        }
    }

    pub fn join(&mut self, other: Self) {
        *self = Self {
            clocks: self.clocks.max(other.clocks),
            set: self.set.filter(|_| self.set == other.set),
            contacts_left: self.contacts_left.max(other.contacts_left),
            area: self.area.joined(other.area),
            cells_left: self.cells_left.max(other.cells_left),
            cursor: self.cursor.hull(other.cursor),
            map_clocks: self.map_clocks,
        };
    }
}

/// Returns how many places the text cursor has, after which it wraps.
pub fn cursors(program: &Program) -> usize {
    let pads = program.instructions.iter().filter(|it| it.op == Op::Pad);
    pads.map(|it| it.operand + 1)
        .fold(1, usize::max)
        .next_power_of_two()
}

fn any_cursor(program: &Program) -> Range {
    Range::new(0, cursors(program) as i64 - 1, 1)
}

/// Returns the clocks that a large map takes to be shown, and to be restored.
pub fn copy_clocks(map: &CollisionMapConfig) -> [usize; 2] {
    let restore = usize::from(map.allocation.is_none()) * (map.columns * map.rows + 1);
    (map.edits.as_ref()).map_or([0; 2], |it| [it.window.iter().product(), restore])
}

/// Returns whether the walk whose flag is in `register` is sure to be going on.
fn goes_on(state: &State, register: Register) -> bool {
    state[register].range.only() == Some(ONE)
}

/// Returns the most cells in the footprint that a store of `value` gives to the route finder.
fn footprint(value: Value) -> usize {
    let sides = value.range.quotient(ONE).only().unwrap_or(-1) as usize;
    (sides % 16 + 1) * (sides / 16 % 16 + 1)
}

impl Machine<'_> {
    /// Executes an instruction that does not steer the program, and charges its wait.
    pub fn execute_on_the_meter(
        &mut self,
        instruction: Instruction,
        state: &mut State,
        mut meter: Meter,
    ) -> Result<()> {
        let (given, sprite) = (
            state[Register::Accumulator],
            state[selected_pointer(instruction)],
        );
        let (first_pointer, no) = (state[Register::FirstPointer], self.math.truth(FALSE));
        self.execute(instruction, state);
        meter.clocks += match (instruction.op, instruction.port) {
            (Op::Multiply | Op::Random, _) => timing::MULTIPLY,
            (Op::Divide | Op::Modulo, _) => timing::DIVIDE,
            (Op::First | Op::Following | Op::Find | Op::FindFree | Op::Count, _) => {
                self.search(instruction, first_pointer, state, &mut meter)?
            }
            (Op::Seek | Op::Put | Op::Print | Op::Pad, _) | (_, Some(Port::Cursor)) => {
                self.write_text(instruction, given, &mut meter)
            }
            (_, Some(Port::FirstContact)) => {
                (state[Register::InASet], meter.contacts_left) = (no, self.program.most_contacts);
                self.take_one(Register::InTheQueue, &mut meter.contacts_left, state);
                timing::read_queue(self.program.most_contacts, self.program.sorts_contacts)
            }
            (_, Some(Port::NextContact)) => {
                ensure!(
                    goes_on(state, Register::InTheQueue),
                    "it may ask for a contact after the last"
                );
                state[Register::InASet] = no;
                self.take_one(Register::InTheQueue, &mut meter.contacts_left, state);
                0
            }
            (_, Some(Port::Swap)) => {
                state[Register::InASet] = no;
                0
            }
            (_, Some(Port::Span | Port::Line | Port::Through)) => {
                self.set_area(instruction, [given, sprite], state, &mut meter.area);
                state[Register::InAnArea] = no;
                0
            }
            (_, Some(Port::FirstCell)) => {
                (state[Register::InAnArea], meter.cells_left) =
                    (self.math.number(ONE), meter.area.cells()? - 1);
                0
            }
            (_, Some(Port::NextCell)) => {
                ensure!(
                    goes_on(state, Register::InAnArea),
                    "it may ask for a cell after the area has changed"
                );
                self.take_one(Register::InAnArea, &mut meter.cells_left, state);
                0
            }
            (_, Some(Port::Walled | Port::Blocked)) => {
                state[Register::InAnArea] = no;
                2 * meter.area.cells()?
            }
            (_, Some(Port::Flood)) => timing::route(footprint(given)),
            (_, Some(port @ (Port::ShowMap | Port::RestoreMap))) => {
                meter.map_clocks[usize::from(port == Port::RestoreMap)]
            }
            (_, Some(Port::CopySlot | Port::CopyLook)) => 4,
            (_, Some(Port::Place | Port::Slide)) => timing::PLACE,
            (_, Some(Port::FlashByte)) => timing::FLASH_BYTE,
            _ => 0,
        };
        state.meter = Some(meter);
        Ok(())
    }

    /// Takes the next item of a walk. The answer is no if none can be left.
    fn take_one(&mut self, walk: Register, left: &mut usize, state: &mut State) {
        let is_there = match (*left, walk) {
            (0, _) => FALSE,
            (_, Register::InAnArea) => self.math.any_condition(),
            _ => self.math.is_true(state[Register::Accumulator]),
        };
        state[Register::Accumulator] = self.math.truth(is_there);
        (state[walk], *left) = (state[Register::Accumulator], left.saturating_sub(1));
    }

    fn search(
        &mut self,
        instruction: Instruction,
        from: Value,
        state: &mut State,
        meter: &mut Meter,
    ) -> Result<usize> {
        let (number, set) = (
            instruction.operand / 2,
            self.program.sets[instruction.operand / 2],
        );
        let mut slots = set.last + 1 - set.first;
        if instruction.op == Op::Following {
            ensure!(
                Range::new(set.first as i64, set.last as i64, 1).covers(from.range),
                "it may go on with a search outside its set"
            );
            // Only the slot that it goes on from is read for a second time.
            if goes_on(state, Register::InASet) && meter.set == Some(number) {
                slots = 1;
            }
        }
        if let Op::First | Op::Following = instruction.op {
            (state[Register::InASet], meter.set) = (state[Register::Accumulator], Some(number));
        }
        Ok(2 * slots)
    }

    fn write_text(&mut self, instruction: Instruction, given: Value, meter: &mut Meter) -> usize {
        let (any, operand, whole) = (
            any_cursor(self.program),
            instruction.operand as i64,
            given.range.quotient(ONE),
        );
        let (cursor, clocks) = match instruction.op {
            Op::Seek => (Range::exactly(operand), 0),
            Op::Put => (meter.cursor.plus(Range::exactly(1)), 0),
            Op::Print => {
                let width = |number: i64| {
                    i64::from(number < 0)
                        + (operand % 16)
                            .max(number.abs().checked_ilog10().map_or(0, |it| it + 1).into())
                };
                (
                    meter
                        .cursor
                        .plus(Range::new(0, width(whole.low).max(width(whole.high)), 1)),
                    timing::PRINT_NUMBER,
                )
            }
            Op::Pad if meter.cursor.high <= operand => (
                Range::exactly(operand),
                (operand - meter.cursor.low) as usize + 1,
            ),
            Op::Pad => (Range::exactly(operand), any.count()),
            _ => (whole, 0),
        };
        meter.cursor = if any.covers(cursor) { cursor } else { any };
        clocks
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;
    use std::time::{Duration, Instant};

    use crate::Game;
    use cartridge::{Op, Program};
    use scene::Scene;

    /// Returns the compiler's count for a game with a loop, and the bound on its program after `edit`.
    fn clocks(edit: impl Fn(&mut Program)) -> (usize, anyhow::Result<usize>) {
        let text = "format = 2\nvariables.n = 0\nrule = [{ when = 'step', do = ['for i in 0..10', 'n -= i', 'end'] }]";
        let scene = Scene::parse(text, Path::new(".")).unwrap();
        let mut config = compile::configure(&scene).unwrap();
        let program = config.program.as_mut().unwrap();
        edit(program);
        let counted = program.worst_clocks;
        (
            counted,
            Game::new(scene, config)
                .unwrap()
                .most_clocks(Instant::now() + Duration::from_secs(600)),
        )
    }

    #[test]
    fn a_counted_loop_takes_what_the_compiler_says() {
        let (counted, proved) = clocks(|_| {});
        assert_eq!(proved.unwrap(), counted);
    }

    #[test]
    fn a_loop_whose_counter_stands_still_has_no_bound() {
        let (_, proved) = clocks(|program| {
            program
                .instructions
                .iter_mut()
                .filter(|it| it.op == Op::Add)
                .for_each(|it| it.op = Op::Min)
        });
        assert!(format!("{:#}", proved.unwrap_err()).contains("never ends"));
    }

    #[test]
    fn a_loop_that_is_longer_than_the_compiler_says_is_found_out() {
        let with_limit = |limit: usize| {
            clocks(|program| {
                let test = program
                    .instructions
                    .iter()
                    .find(|it| it.op == Op::Less)
                    .unwrap();
                program.data[test.operand] = cartridge::bits_of(limit * cartridge::ONE);
            })
        };
        let (counted, proved) = with_limit(11);
        assert!(proved.unwrap() > counted);
        assert!(format!("{:#}", with_limit(20_000).1.unwrap_err()).contains("longer than a frame"));
    }
}
