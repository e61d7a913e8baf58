//! Lays out the tables that the sound program reaches through pointers.
//!
//! Notes and curves are lists of words below 32,768. A word with its top bit set is a *link*, and the list goes on at
//! the address in its other bits. A fetch ignores that bit, so a link is also a pointer.

use std::collections::HashMap;

pub const LINK: u16 = 1 << 15;

pub struct Tables {
    base: usize,
    pub words: Vec<u16>,
    curves: HashMap<Vec<u16>, u16>,
}

impl Tables {
    pub fn at(base: usize) -> Self {
        Self {
            base,
            words: Vec::new(),
            curves: HashMap::new(),
        }
    }

    /// Returns the address of the next word to be added.
    pub fn end(&self) -> usize {
        self.base + self.words.len()
    }

    /// Adds some words, and returns the address of the first.
    pub fn add(&mut self, words: impl IntoIterator<Item = u16>) -> u16 {
        let address = self.end() as u16;
        self.words.extend(words);
        address
    }

    /// Adds a list that goes on at `next`, or else starts again.
    pub fn list(&mut self, words: impl IntoIterator<Item = u16>, next: Option<u16>) -> u16 {
        let address = self.add(words);
        self.add([next.unwrap_or(address) | LINK]);
        address
    }

    /// Takes a value for each frame of a note. If they are all the same it returns that, and otherwise a link to the
    /// word before a list of them. The list ends as soon as the values hold, or repeat with the given `period`.
    pub fn curve(&mut self, values: Vec<u16>, period: usize) -> u16 {
        let settled = |period: usize| {
            let differs = |&at: &usize| values[at] != values[at + period];
            let last = (0..values.len().saturating_sub(period)).rfind(differs);
            (last.map_or(0, |it| it + 1) + period, period)
        };
        let (length, period) = settled(1).min(settled(period));
        if length == 1 {
            return values[0];
        }
        if !self.curves.contains_key(&values) {
            let again = (self.end() + length - period) as u16;
            let address = self.list(values[..length].iter().copied(), Some(again));
            self.curves
                .insert(values.clone(), address.wrapping_sub(1) | LINK);
        }
        self.curves[&values]
    }
}
