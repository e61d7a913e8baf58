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

    /// Returns the most clocks from the start of instruction `first` to the end of `last`.
    pub fn worst_clocks(&self, first: usize, last: usize, contacts: usize) -> usize {
        let mut timing = Timing {
            listing: self,
            contacts,
            costs: vec![None; self.lines.len()],
        };
        timing.longest(first, last)
    }
}

/// This finds the longest path through a listing. Jumps go forward, so one pass is enough. A loop's later
/// iterations are charged to the jump that ends it, and a subroutine is charged to its call.
struct Timing<'a> {
    listing: &'a Listing,
    contacts: usize,
    costs: Vec<Option<usize>>,
}

impl Timing<'_> {
    fn longest(&mut self, first: usize, last: usize) -> usize {
        self.longest_up_to(first, last) + self.cost(last)
    }

    fn longest_up_to(&mut self, first: usize, last: usize) -> usize {
        let mut arrivals = vec![0; last + 1 - first];
        for here in first..last {
            let line = &self.listing.lines[here];
            let target = line.target.map(|label| self.listing.labels[label.0]);
            let ways = match line.instruction.op {
                Op::Jump => [target, None],
                Op::JumpIfZero | Op::JumpUnlessZero => [target, Some(here + 1)],
                _ => [None, Some(here + 1)],
            };
            let spent = arrivals[here - first] + self.cost(here);
            for next in ways.into_iter().flatten().filter(|&next| next <= last) {
                let spent = spent + self.loops_left(here, next);
                arrivals[next - first] = spent.max(arrivals[next - first]);
            }
        }
        arrivals[last - first]
    }

    /// Returns the cost of the loops that a jump leaves, because it may leave them in their last iteration.
    fn loops_left(&mut self, from: usize, to: usize) -> usize {
        let Listing { lines, labels, .. } = self.listing;
        let is_left = |end: &usize| {
            lines[*end].rounds.is_some()
                && lines[*end].target.is_some_and(|top| labels[top.0] <= from)
        };
        (from + 1..to)
            .filter(is_left)
            .map(|end| self.cost(end))
            .sum()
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
                let rounds = match rounds {
                    Rounds::AtMost(rounds) => rounds,
                    Rounds::EachContact => self.contacts,
                };
                rounds.saturating_sub(1) * (self.longest_up_to(top, here) + own)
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
        *self.costs[here].insert(own + more)
    }
}
