//! Keeps a step's contacts for the rules, in the order in which they are to fire.

/// The queue tells distances apart up to this one.
const FARTHEST: i32 = 63;

#[derive(Clone, Default)]
pub struct ContactQueue {
    new: Vec<([usize; 2], i32)>,
    lasting: Vec<[usize; 2]>,
    pub has_lost_one: bool,
}

impl ContactQueue {
    /// Adds a contact. If there is no `room`, a new one takes the place of the last that only goes on.
    pub fn push(&mut self, pair: [usize; 2], is_new: bool, distance: i32, room: usize) {
        if self.new.len() + self.lasting.len() == room {
            self.has_lost_one = true;
            if !is_new || self.lasting.pop().is_none() {
                return;
            }
        }
        match is_new {
            true => self.new.push((pair, distance.min(FARTHEST))),
            false => self.lasting.push(pair),
        }
    }

    /// Returns each pair, and whether its contact is new.
    pub fn in_order(&self) -> Vec<([usize; 2], bool)> {
        let mut new = self.new.clone();
        new.sort_by_key(|&(_, distance)| distance);
        let lasting = self.lasting.iter().map(|&pair| (pair, false));
        new.into_iter()
            .map(|(pair, _)| (pair, true))
            .chain(lasting)
            .collect()
    }
}
