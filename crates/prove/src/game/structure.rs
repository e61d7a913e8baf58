//! Checks that a program has the form that the executor takes for granted, and finds its loops.
//!
//! The main part comes first and ends in a halt. Each routine after it ends in its only return.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};

use cartridge::{Instruction, Op, Port, Program};

pub struct Structure {
    /// This maps the first address of each loop to the addresses of the jumps back to it, in rising order.
    pub loops: BTreeMap<usize, Vec<usize>>,
    /// This maps the first address of the main part, and of each routine, to its last.
    pub routines: BTreeMap<usize, usize>,
}

/// Returns where the instruction at `here` can jump to, or what it calls.
pub fn target(here: usize, instruction: &Instruction) -> Option<usize> {
    match instruction.op {
        Op::Jump | Op::JumpIfZero | Op::JumpUnlessZero | Op::Call => {
            Some(here + 1 + instruction.operand)
        }
        Op::LoopBack => Some(here.wrapping_sub(instruction.operand)),
        _ => None,
    }
}

impl Structure {
    pub fn of(program: &Program) -> Result<Self> {
        let code = &program.instructions;
        let main_end = code.iter().rposition(|it| it.op == Op::Halt);
        let mut routines = BTreeMap::new();
        let mut first = 0;
        for (here, instruction) in code.iter().enumerate() {
            if Some(here) == main_end || instruction.op == Op::Return {
                let is_right = match instruction.op {
                    Op::Halt => instruction.operand == 1,
                    _ => first > 0,
                };
                ensure!(
                    is_right,
                    "the main part does not end at {here} as it should"
                );
                routines.insert(std::mem::replace(&mut first, here + 1), here);
            }
        }
        ensure!(first == code.len(), "the last routine does not return");

        let mut loops = BTreeMap::<_, Vec<_>>::new();
        for (here, instruction) in code.iter().enumerate().filter(|it| it.1.op == Op::LoopBack) {
            loops
                .entry(here.wrapping_sub(instruction.operand))
                .or_default()
                .push(here);
        }
        let structure = Self { loops, routines };
        let mut depths = BTreeMap::new();
        for (&first, &last) in structure.routines.iter().rev() {
            let mut depth = 0;
            for (here, instruction) in code.iter().enumerate().take(last + 1).skip(first) {
                let is_in_order = match (instruction.op, target(here, instruction)) {
                    (Op::Call, Some(entry)) => depths
                        .get(&entry)
                        .map(|it| depth = depth.max(it + 1))
                        .is_some(),
                    (_, Some(to)) => {
                        (first..=last).contains(&to) && !structure.enters_a_loop(here, to)
                    }
                    (Op::Halt, _) => !structure.spans().any(|it| it.contains(&here)),
                    _ => uses_its_port_plainly(instruction),
                };
                ensure!(
                    is_in_order,
                    "the instruction at {here} is out of order: {instruction:?}"
                );
            }
            depths.insert(first, depth);
        }
        ensure!(
            depths.values().all(|&it| it <= program.call_depth),
            "calls nest deeper than the return stack"
        );
        Ok(structure)
    }

    fn spans(&self) -> impl Iterator<Item = std::ops::RangeInclusive<usize>> {
        (self.loops.iter()).flat_map(|(&top, ends)| ends.iter().map(move |&end| top..=end))
    }

    /// Returns whether a jump goes into the middle of a loop from outside it.
    fn enters_a_loop(&self, from: usize, to: usize) -> bool {
        (self.spans()).any(|it| it.contains(&to) && to != *it.start() && !it.contains(&from))
    }
}

/// Some ports act whatever the operation is. The executor knows each only with the operation that it is meant for.
fn uses_its_port_plainly(instruction: &Instruction) -> bool {
    match instruction.port {
        Some(Port::FirstContact | Port::NextContact | Port::Swap) => instruction.op == Op::Load,
        Some(Port::CopySlot | Port::CopyLook | Port::Flood) => instruction.op == Op::Store,
        Some(Port::Span | Port::Line | Port::Through) => instruction.op == Op::Store,
        _ => true,
    }
}
