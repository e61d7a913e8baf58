//! Bins sprites by the grid square that their corner is in, so that not every pair need be tested.

use std::collections::HashMap;

use super::body::Body;

#[derive(Clone, Default)]
pub struct SpatialHash {
    /// A square's side is this many pixels.
    side: i32,
    /// The grid repeats after this many squares, which is at least three.
    count: i32,
    /// Sprites are binned by the boxes round their moves.
    by_hull: bool,
    members: HashMap<[i32; 2], Vec<usize>>,
}

impl SpatialHash {
    pub fn new<'a>(
        side: i32,
        count: i32,
        by_hull: bool,
        bodies: impl Iterator<Item = (usize, &'a Body)>,
    ) -> Self {
        let mut squares = Self {
            side,
            count,
            by_hull,
            ..Self::default()
        };
        for (index, body) in bodies {
            let square = squares.beside(body, [0, 0]);
            squares.members.entry(square).or_default().push(index);
        }
        squares
    }

    /// Bins the living sprites in squares so large that overlapping sprites are in the same or neighbouring
    /// squares.
    pub fn for_contacts(bodies: &[Body]) -> Self {
        let largest = bodies
            .iter()
            .map(|body| body.hull(0).1.max(body.hull(1).1))
            .fold(1, i32::max);
        let side = (largest as u32).next_power_of_two() as i32;
        let count = bodies.first().map_or(0, |body| body.wrap_size / side);
        Self::new(
            side,
            count,
            true,
            bodies.iter().enumerate().filter(|(_, body)| !body.absent),
        )
    }

    fn beside(&self, body: &Body, step: [i32; 2]) -> [i32; 2] {
        [0, 1].map(|axis| {
            let start = if self.by_hull {
                body.hull(axis).0
            } else {
                body.tested(axis).0
            };
            (start.div_euclid(self.side) + step[axis]).rem_euclid(self.count)
        })
    }

    /// Returns the sprites of lower index than `subject` in the nine squares round it, in no particular
    /// order.
    pub fn near(&self, bodies: &[Body], subject: usize) -> impl Iterator<Item = usize> {
        let steps = (0..9).map(|step| [step % 3 - 1, step / 3 - 1]);
        let squares =
            steps.filter_map(move |step| self.members.get(&self.beside(&bodies[subject], step)));
        squares.flat_map(move |members| members.iter().copied().take_while(move |&it| it < subject))
    }
}
