//! Finds places for the sprites of a swarm.
//!
//! A seed must give the same scene for ever, so any change to the numbers drawn here, or to their
//! order, breaks users' scenes.

use super::{Area, Map, Sprite};

type Pixel = [usize; 2];

/// Random places to try for one sprite, before the swarm counts as crowded.
const THROWS: usize = 1000;

/// The SplitMix64 generator.
pub struct Dice {
    state: u64,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ (self.state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) % bound as u64) as usize
    }
}

/// Where sprites of one size may go.
pub struct Field<'a> {
    pub area: Area,
    pub size: [usize; 2],
    pub map: Option<&'a Map>,
    pub arena: usize,
}

impl Field<'_> {
    /// `count` places clear of walls and, if there is room, of each other and of `earlier` sprites.
    pub fn scatter(&self, count: usize, earlier: &[Sprite], dice: &mut Dice) -> Option<Vec<Pixel>> {
        let choices = |axis: usize| Some(self.area.size[axis].checked_sub(self.size[axis])? + 1);
        let choices = [choices(0)?, choices(1)?];
        let mut taken = Taken::new(self.arena);
        for sprite in earlier {
            taken.cover([0, 1].map(|axis| sprite.pixel(axis)), sprite.size);
        }
        self.throw(count, choices, taken.clone(), dice)
            .or_else(|| self.pack(count, choices, taken, dice))
    }

    fn throw(
        &self,
        count: usize,
        choices: [usize; 2],
        mut taken: Taken,
        dice: &mut Dice,
    ) -> Option<Vec<Pixel>> {
        let place_one = |_| {
            (0..THROWS)
                .map(|_| [0, 1].map(|axis| self.area.position[axis] + dice.below(choices[axis])))
                .find(|&pixel| self.is_open(pixel) && taken.claim(pixel, self.size))
        };
        (0..count).map(place_one).collect()
    }

    /// Random places jam when about half the area is covered. Rows hold more, and the rest overlap.
    fn pack(
        &self,
        count: usize,
        choices: [usize; 2],
        mut taken: Taken,
        dice: &mut Dice,
    ) -> Option<Vec<Pixel>> {
        let [left, top] = self.area.position;
        let open: Vec<Pixel> = (0..choices[1])
            .flat_map(|y| (0..choices[0]).map(move |x| [left + x, top + y]))
            .filter(|&pixel| self.is_open(pixel))
            .collect();
        let mut slots: Vec<Pixel> = open
            .iter()
            .copied()
            .filter(|&pixel| taken.claim(pixel, self.size))
            .collect();
        let place_one = |_| match slots.len() {
            0 => open[dice.below(open.len())],
            free => slots.swap_remove(dice.below(free)),
        };
        (!open.is_empty()).then(|| (0..count).map(place_one).collect())
    }

    fn is_open(&self, pixel: Pixel) -> bool {
        self.map
            .is_none_or(|map| map.wall_under(pixel, self.size, self.arena).is_none())
    }
}

/// The pixels of the world that sprites cover, a bit each.
#[derive(Clone)]
struct Taken {
    /// A row is only as long as its last covered pixel needs.
    rows: Vec<Vec<u64>>,
}

impl Taken {
    fn new(arena: usize) -> Self {
        Self {
            rows: vec![Vec::new(); arena],
        }
    }

    /// The row, the word and the bits of each piece of a box. A sprite spans at most two words.
    fn pieces(
        &self,
        [x, y]: Pixel,
        [width, height]: [usize; 2],
    ) -> impl Iterator<Item = (usize, usize, u64)> + use<> {
        let (bits, arena) = (((1u128 << width) - 1) << (x % 64), self.rows.len());
        (y..y + height)
            .map(move |row| row % arena)
            .flat_map(move |row| {
                [
                    (row, x / 64, bits as u64),
                    (row, (x / 64 + 1) % (arena / 64), (bits >> 64) as u64),
                ]
            })
    }

    fn cover(&mut self, pixel: Pixel, size: [usize; 2]) {
        for (row, word, bits) in self.pieces(pixel, size) {
            let row = &mut self.rows[row];
            row.resize(row.len().max(word + 1), 0);
            row[word] |= bits;
        }
    }

    /// Covers a box if all of it is free.
    fn claim(&mut self, pixel: Pixel, size: [usize; 2]) -> bool {
        let free = self.pieces(pixel, size).all(|(row, word, bits)| {
            self.rows[row]
                .get(word)
                .is_none_or(|taken| taken & bits == 0)
        });
        if free {
            self.cover(pixel, size);
        }
        free
    }
}
