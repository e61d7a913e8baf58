//! Checks that a rule leaves alone the words that the rest of the program still needs.
//!
//! A rule may work in any word that is dead when it ends: one that is always stored to before it is next read.

use std::collections::BTreeSet;
use std::ops::Range;

use anyhow::{Result, ensure};

use super::layout::{Layout, Word};
use crate::game::structure::target;
use cartridge::{Op, Source};

impl Layout<'_> {
    pub fn check_that_it_spares_live_words(&self, rule: Range<usize>) -> Result<()> {
        let instructions = self
            .reached(rule.clone())
            .into_iter()
            .map(|it| self.program.instructions[it]);
        let stores =
            instructions.filter(|it| (it.op, it.source) == (Op::Store, Some(Source::Data)));
        let scratch = stores
            .map(|it| it.operand)
            .filter(|&it| self.words.get(it) == Some(&Word::Scratch));
        for word in scratch.collect::<BTreeSet<_>>() {
            ensure!(
                !self.is_live(word, rule.end),
                "the program overwrites the word at {word}, which other code needs"
            );
        }
        Ok(())
    }

    /// Returns whether some path from `start` reads `word` before it stores to it. Rules are passed over, since each is
    /// checked with anything in such words.
    fn is_live(&self, word: usize, start: usize) -> bool {
        let code = &self.program.instructions;
        // Each address comes with those that the open calls return to.
        let (mut waiting, mut seen) = (vec![(start, Vec::new())], BTreeSet::new());
        while let Some((here, mut returns)) = waiting.pop() {
            if !seen.insert((here, returns.clone())) {
                continue;
            }
            let (instruction, mut rules) = (code[here], self.map.rules.iter());
            let to = target(here, &instruction);
            let next = match (rules.find(|it| it.span.contains(&here)), instruction.op) {
                (Some(rule), _) => vec![rule.span.end],
                _ if (instruction.source, instruction.operand) == (Some(Source::Data), word) => {
                    match instruction.op {
                        Op::Store => continue,
                        _ => return true,
                    }
                }
                (_, Op::Jump) => to.into_iter().collect(),
                (_, Op::Halt) if instruction.operand == 1 => vec![0],
                (_, Op::Call) => {
                    returns.push(here + 1);
                    to.into_iter().collect()
                }
                (_, Op::Return) => returns
                    .pop()
                    .map_or_else(|| self.returns_from(here), |it| vec![it]),
                _ => to.into_iter().chain([here + 1]).collect(),
            };
            waiting.extend(next.into_iter().map(|it| (it, returns.clone())));
        }
        false
    }

    /// Returns the addresses that the return at `here` can go to.
    fn returns_from(&self, here: usize) -> Vec<usize> {
        let calls = self
            .program
            .instructions
            .iter()
            .enumerate()
            .filter(|it| it.1.op == Op::Call);
        let ends_here = |entry| self.routine(entry).end == here;
        calls
            .filter(|it| target(it.0, it.1).is_some_and(ends_here))
            .map(|it| it.0 + 1)
            .collect()
    }
}
