//! The archive keeps a way to one state for each fact in each spot, and chooses which to try next.

use std::collections::HashMap;

use fastrand::Rng;

use super::features::{Fact, Spot};
use model::Game;
use scene::Pads;

/// At most twice this many states are kept whole. Any other is played again from the nearest before it.
const MOST_SNAPSHOTS: usize = 1024;
/// An entry that has been tried this often gives way to any other state of its sort, since it may be a dead end.
const STALE_TRIES: usize = 4;

/// A node is a state that has been reached. Node 0 is the start.
struct Node {
    parent: usize,
    /// These buttons lead here from the parent.
    presses: Vec<Pads>,
    steps: usize,
}

struct Entry {
    node: usize,
    tries: usize,
    /// This is what `tries` was when the node came.
    earlier_tries: usize,
}

#[derive(Default)]
struct Shelf {
    spots: HashMap<Spot, usize>,
    entries: Vec<Entry>,
    /// This counts the tries since the fact was last seen in a new spot.
    idle_tries: usize,
}

pub struct Archive {
    start: Game,
    nodes: Vec<Node>,
    facts: HashMap<Fact, usize>,
    shelves: Vec<Shelf>,
    /// The second of these is dropped when the first is full.
    snapshots: [HashMap<usize, Game>; 2],
    /// The current try has come from this shelf.
    chosen: usize,
}

/// Returns the index of the least of `keys`. If several are equal, any of them may be chosen.
fn least(keys: impl Iterator<Item = usize>, random: &mut Rng) -> Option<usize> {
    let keyed = keys.map(|key| (key, random.u32(..))).enumerate();
    keyed.min_by_key(|it| it.1).map(|it| it.0)
}

impl Archive {
    pub fn new(start: Game) -> Self {
        Self {
            start,
            nodes: vec![Node {
                parent: 0,
                presses: Vec::new(),
                steps: 0,
            }],
            facts: HashMap::new(),
            shelves: Vec::new(),
            snapshots: Default::default(),
            chosen: 0,
        }
    }

    /// Returns the least tried node of the least tried fact, with its state.
    pub fn choose(&mut self, random: &mut Rng) -> (usize, Game) {
        let node = least(self.shelves.iter().map(|it| it.idle_tries), random).map_or(0, |chosen| {
            let shelf = &mut self.shelves[chosen];
            let entry = least(shelf.entries.iter().map(|it| it.tries), random).unwrap_or_default();
            (self.chosen, shelf.idle_tries) = (chosen, shelf.idle_tries + 1);
            shelf.entries[entry].tries += 1;
            shelf.entries[entry].node
        });
        (node, self.state_of(node))
    }

    /// Notes the state to which `presses` lead from the node `parent`, if it is the first or the best of its sort.
    pub fn offer(&mut self, (facts, spot): (Vec<Fact>, Spot), parent: usize, presses: &[Pads]) {
        let (node, steps) = (self.nodes.len(), self.nodes[parent].steps + presses.len());
        let mut is_kept = false;
        for fact in facts {
            let number = *self.facts.entry(fact).or_insert_with(|| {
                self.shelves.push(Shelf::default());
                self.shelves.len() - 1
            });
            let shelf = &mut self.shelves[number];
            let Some(entry) = shelf.spots.get(&spot).map(|&it| &mut shelf.entries[it]) else {
                shelf.spots.insert(spot, shelf.entries.len());
                shelf.entries.push(Entry {
                    node,
                    tries: 0,
                    earlier_tries: 0,
                });
                if number == self.chosen {
                    shelf.idle_tries = 0;
                }
                is_kept = true;
                continue;
            };
            if steps < self.nodes[entry.node].steps
                || entry.tries >= entry.earlier_tries + STALE_TRIES
            {
                (entry.node, entry.earlier_tries, is_kept) = (node, entry.tries, true);
            }
        }
        if is_kept {
            self.nodes.push(Node {
                parent,
                presses: presses.to_vec(),
                steps,
            });
        }
    }

    /// Returns the nodes from `node` back to the start, but for the start itself.
    fn ancestry(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&it| Some(self.nodes[it].parent))
            .take_while(|&it| it != 0)
    }

    fn presses_of(&self, ancestry: &[usize]) -> Vec<Pads> {
        ancestry
            .iter()
            .rev()
            .flat_map(|&it| self.nodes[it].presses.iter().copied())
            .collect()
    }

    /// Returns the buttons from the start to `node`.
    pub fn way_to(&self, node: usize) -> Vec<Pads> {
        self.presses_of(&self.ancestry(node).collect::<Vec<_>>())
    }

    fn state_of(&mut self, node: usize) -> Game {
        let snapshot = |node| self.snapshots.iter().find_map(|it| it.get(&node));
        let missing: Vec<_> = self
            .ancestry(node)
            .take_while(|&it| snapshot(it).is_none())
            .collect();
        let nearest = missing.last().map_or(node, |&it| self.nodes[it].parent);
        let mut game = snapshot(nearest).unwrap_or(&self.start).clone();
        self.presses_of(&missing)
            .into_iter()
            .for_each(|pads| game.skip_frame(pads));
        if self.snapshots[0].len() == MOST_SNAPSHOTS {
            self.snapshots[1] = std::mem::take(&mut self.snapshots[0]);
        }
        self.snapshots[0].insert(node, game.clone());
        game
    }
}
