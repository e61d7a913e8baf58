//! Splits parts into phrases, so that a run of notes that is played several times is stored once.

use std::collections::{BinaryHeap, HashMap};

/// Runs of these lengths are tried. A longer run is split into several.
const LENGTHS: [usize; 12] = [4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 32];

pub struct Phrases {
    pub notes: Vec<Vec<u16>>,
    /// This lists the phrases of each part, in the order in which they are played.
    pub orders: Vec<Vec<usize>>,
}

impl Phrases {
    pub fn of(parts: &[Vec<u16>]) -> Self {
        let lengths = repeated_runs(parts);
        let (mut notes, mut numbers) = (Vec::new(), HashMap::new());
        let mut orders = Vec::new();
        for (part, lengths) in parts.iter().zip(lengths) {
            let (mut order, mut at) = (Vec::new(), 0);
            while at < part.len() {
                // The notes between two repeated runs make a phrase too.
                let between = || lengths[at..].iter().take_while(|it| it.is_none()).count();
                let phrase = &part[at..][..lengths[at].unwrap_or_else(between)];
                order.push(*numbers.entry(phrase).or_insert_with(|| {
                    notes.push(phrase.to_vec());
                    notes.len() - 1
                }));
                at += phrase.len();
            }
            orders.push(order);
        }
        Self { notes, orders }
    }

    /// Returns the words of all the lists, each with the link that ends it.
    pub fn words(&self) -> usize {
        let lengths = self.notes.iter().map(Vec::len);
        (lengths.chain(self.orders.iter().map(Vec::len)))
            .map(|it| it + 1)
            .sum()
    }
}

/// Returns, for each note, the length of the repeated run that it is in. The runs that save most are taken first.
fn repeated_runs(parts: &[Vec<u16>]) -> Vec<Vec<Option<usize>>> {
    let mut runs: HashMap<_, Vec<_>> = HashMap::new();
    for (part, notes) in parts.iter().enumerate() {
        for length in LENGTHS {
            for (at, run) in notes.windows(length).enumerate() {
                runs.entry(run).or_default().push((part, at));
            }
        }
    }
    // Each use takes a word of an order, and may split another phrase in two.
    let saving = |length: usize, uses: usize| (uses * (length - 2)).saturating_sub(length + 1);
    let repeated = runs.into_iter().filter(|(_, uses)| uses.len() > 1);
    let mut best: BinaryHeap<_> = repeated
        .map(|(run, uses)| (saving(run.len(), uses.len()), run.len(), uses))
        .collect();

    let mut taken: Vec<_> = parts.iter().map(|it| vec![None; it.len()]).collect();
    while let Some((hoped @ 1.., length, mut uses)) = best.pop() {
        uses.retain(|&(part, at)| taken[part][at..][..length].iter().all(Option::is_none));
        let mut apart = uses.clone();
        apart.dedup_by(|later, earlier| later.0 == earlier.0 && later.1 < earlier.1 + length);
        match saving(length, apart.len()) {
            less if less < hoped => best.push((less, length, uses)),
            _ => (apart.iter())
                .for_each(|&(part, at)| taken[part][at..][..length].fill(Some(length))),
        }
    }
    taken
}
