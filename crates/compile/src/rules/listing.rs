//! Holds the assembly listing. It resolves jump labels, and works out the worst-case execution time.

use cartridge::{Instruction, Op, Port, timing};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Label(usize);

/// This bounds the number of iterations of a loop.
#[derive(Clone, Copy)]
pub enum Rounds {
    AtMost(usize),
    EachContact,
}

struct Line {
    instruction: Instruction,
    /// The instruction may iterate over this many slots, cells or characters.
    items: usize,
    target: Option<Label>,
    rounds: Option<Rounds>,
}

#[derive(Default)]
pub struct Listing {
    lines: Vec<Line>,
    labels: Vec<usize>,
    /// These are the addresses of the jumps that end loops.
    loop_ends: Vec<usize>,
    pub sorts_contacts: bool,
}

impl Listing {
    /// Returns the address of the next instruction.
    pub fn address(&self) -> usize {
        self.lines.len()
    }

    pub fn push(&mut self, instruction: Instruction, items: usize) {
        self.lines.push(Line {
            instruction,
            items,
            target: None,
            rounds: None,
        });
    }

    pub fn jump(&mut self, op: Op, target: Label, rounds: Option<Rounds>) {
        self.loop_ends.extend(rounds.map(|_| self.address()));
        let instruction = Instruction {
            op,
            source: None,
            operand: 0,
            port: None,
        };
        self.lines.push(Line {
            instruction,
            items: 0,
            target: Some(target),
            rounds,
        });
    }

    pub fn new_label(&mut self) -> Label {
        self.labels.push(usize::MAX);
        Label(self.labels.len() - 1)
    }

    pub fn place(&mut self, label: Label) {
        self.labels[label.0] = self.address();
    }

    pub fn instructions(&self) -> Vec<Instruction> {
        let resolve = |(here, line): (usize, &Line)| {
            let distance = |label: Label| match line.instruction.op {
                Op::LoopBack => here - self.labels[label.0],
                _ => self.labels[label.0] - (here + 1),
            };
            Instruction {
                operand: line.target.map_or(line.instruction.operand, distance),
                ..line.instruction
            }
        };
        self.lines.iter().enumerate().map(resolve).collect()
    }

    /// Returns how deep calls can nest. Calls go forward, so one pass from the end is enough.
    pub fn call_depth(&self) -> usize {
        let mut depths = vec![0; self.lines.len() + 1];
        for (here, line) in self.lines.iter().enumerate().rev() {
            depths[here] = match (line.instruction.op, line.target) {
                (Op::Return, _) => 0,
                (Op::Call, Some(entry)) => depths[here + 1].max(1 + depths[self.labels[entry.0]]),
                _ => depths[here + 1],
            };
        }
        depths[0]
    }

    /// Returns the timing of a step that has this many contacts.
    pub fn timing(&self, contacts: usize) -> Timing<'_> {
        Timing {
            listing: self,
            contacts,
            costs: vec![None; self.lines.len()],
        }
    }
}

/// This finds the longest path through a listing. Jumps go forward, so one pass is enough. A loop's later
/// iterations are charged to the jump that ends it, and a subroutine is charged to its call.
pub struct Timing<'a> {
    listing: &'a Listing,
    contacts: usize,
    costs: Vec<Option<usize>>,
}

impl Timing<'_> {
    /// Returns the most clocks from the start of instruction `first` to the end of `last`.
    pub fn longest(&mut self, first: usize, last: usize) -> usize {
        self.longest_up_to(first, last)
            .saturating_add(self.cost(last))
    }

    /// Returns, for each instruction, a bound on how often it runs in a step that ends at `last`.
    pub fn repeats(&self, last: usize) -> Vec<usize> {
        let Listing {
            lines,
            labels,
            loop_ends,
            ..
        } = self.listing;
        let mut repeats = vec![1_usize; lines.len()];
        for &end in loop_ends {
            if let (Some(top), Some(rounds)) = (lines[end].target, lines[end].rounds) {
                let inside = repeats[labels[top.0]..=end].iter_mut();
                inside.for_each(|it| *it = it.saturating_mul(self.rounds(rounds)));
            }
        }
        // Calls go forward, so each routine's callers are counted before it is reached.
        let (mut calls, mut runs) = (vec![0_usize; lines.len()], 1);
        for (here, line) in lines.iter().enumerate() {
            if here > last && matches!(lines[here - 1].instruction.op, Op::Halt | Op::Return) {
                runs = calls[here];
            }
            repeats[here] = repeats[here].saturating_mul(runs);
            if let (Op::Call, Some(entry)) = (line.instruction.op, line.target) {
                calls[labels[entry.0]] = calls[labels[entry.0]].saturating_add(repeats[here]);
            }
        }
        repeats
    }

    fn rounds(&self, rounds: Rounds) -> usize {
        match rounds {
            Rounds::AtMost(rounds) => rounds,
            Rounds::EachContact => self.contacts,
        }
    }

    /// Works like [`Self::longest`], but stops before `last`.
    pub fn longest_up_to(&mut self, first: usize, last: usize) -> usize {
        let mut arrivals = vec![0_usize; last + 1 - first];
        for here in first..last {
            let line = &self.listing.lines[here];
            let target = line.target.map(|label| self.listing.labels[label.0]);
            let ways = match line.instruction.op {
                Op::Jump => [target, None],
                Op::JumpIfZero | Op::JumpUnlessZero => [target, Some(here + 1)],
                _ => [None, Some(here + 1)],
            };
            let spent = arrivals[here - first].saturating_add(self.cost(here));
            for next in ways.into_iter().flatten().filter(|&next| next <= last) {
                let spent = spent.saturating_add(self.loops_left(here, next));
                arrivals[next - first] = spent.max(arrivals[next - first]);
            }
        }
        arrivals[last - first]
    }

    /// Returns the cost of the loops that a jump leaves, because it may leave them in their last iteration.
    fn loops_left(&mut self, from: usize, to: usize) -> usize {
        let Listing {
            lines,
            labels,
            loop_ends,
            ..
        } = self.listing;
        let passed = loop_ends[loop_ends.partition_point(|&end| end <= from)..]
            .iter()
            .take_while(|&&end| end < to);
        let is_left = |&&end: &&usize| lines[end].target.is_some_and(|top| labels[top.0] <= from);
        passed
            .filter(is_left)
            .fold(0, |sum, &end| self.cost(end).saturating_add(sum))
    }

    fn cost(&mut self, here: usize) -> usize {
        if let Some(known) = self.costs[here] {
            return known;
        }
        let Listing { lines, labels, .. } = self.listing;
        let line = &lines[here];
        let own = timing::instruction(&line.instruction, line.items);
        let more = match (line.target.map(|label| labels[label.0]), line.rounds) {
            (Some(top), Some(rounds)) => {
                let round = self.longest_up_to(top, here).saturating_add(own);
                round.saturating_mul(self.rounds(rounds).saturating_sub(1))
            }
            (Some(entry), None) if line.instruction.op == Op::Call => {
                let is_inside = |line: &&Line| line.instruction.op != Op::Return;
                self.longest(
                    entry,
                    entry + lines[entry..].iter().take_while(is_inside).count(),
                )
            }
            // Reading the whole contact queue is charged to the instruction that begins it.
            _ if line.instruction.port == Some(Port::FirstContact) => {
                timing::read_queue(self.contacts, self.listing.sorts_contacts)
            }
            _ => 0,
        };
        *self.costs[here].insert(more.saturating_add(own))
    }
}
