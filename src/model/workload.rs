//! The clocks that the circuit is charged for its pairs, so that the model gives up where it does.

use super::body::Body;
use crate::hw::config::{Contacts, GridConfig, WorkLimit};
use crate::hw::step::respond::Lookout;
use crate::scene::Response;

/// One search through all the pairs.
#[derive(Clone, Copy, PartialEq)]
pub enum Scan {
    Only,
    /// It answers the pairs with an immovable sprite, and leaves the reporting to the next.
    Walls,
    AfterWalls,
}

impl Scan {
    /// What it does about a pair that has this response. `None` if it passes the pair by.
    pub fn gives(self, response: Response, one_is_immovable: bool) -> Option<Response> {
        match (self, one_is_immovable && response != Response::None) {
            (Self::Walls, false) => None,
            (Self::AfterWalls, true) => Some(Response::None),
            _ => Some(response),
        }
    }
}

pub struct Workload {
    limit: Option<WorkLimit>,
    grid: Option<GridConfig>,
    two_scans: bool,
    looks_out: bool,
    /// From the first immovable sprite to the last, in this step.
    immovables: usize,
    spent: usize,
}

impl Workload {
    pub fn new(contacts: &Contacts) -> Self {
        Self {
            limit: contacts.work_limit,
            grid: contacts.grid,
            two_scans: contacts.walls_first,
            looks_out: contacts.looks_out,
            immovables: 0,
            spent: 0,
        }
    }

    /// Whether pairs with an immovable sprite are searched for apart. They are not where the order
    /// can make no difference.
    pub fn has_two_scans(&self) -> bool {
        self.two_scans && self.immovables > 0
    }

    pub fn begin_step(&mut self, bodies: &[Body]) {
        let is_fixed = |body: &Body| body.sprite.immovable;
        let ends = bodies
            .iter()
            .position(is_fixed)
            .zip(bodies.iter().rposition(is_fixed));
        self.immovables = ends.map_or(0, |(first, last)| last + 1 - first);
        self.spent = 0;
    }

    /// A search for `subject` that, going in index order, passes `passed` sprites and finds one.
    pub fn find_pair(&mut self, bodies: &[Body], subject: usize, passed: usize) -> Option<()> {
        self.search(bodies, subject, passed)?;
        self.spent += self.limit.map_or(0, |limit| limit.per_pair);
        Some(())
    }

    /// The search from sprite `next` on that finds no one. A grid has already seen that there is
    /// no one more, unless it has not looked at all.
    pub fn finish_sprite(&mut self, bodies: &[Body], subject: usize, next: usize) -> Option<()> {
        if self.grid.is_some() && next > 0 {
            return Some(());
        }
        self.search(bodies, subject, subject - next)
    }

    pub fn compare_pixels(&mut self, pixels: usize) {
        self.spent += pixels;
    }

    pub fn look(&mut self, times: usize) {
        self.spent += times * usize::from(self.looks_out) * Lookout::clocks(self.immovables);
    }

    fn search(&mut self, bodies: &[Body], subject: usize, passed: usize) -> Option<()> {
        let Some(limit) = self.limit else {
            return Some(());
        };
        if self.spent > limit.allowance {
            return None;
        }
        let candidates = self.grid.map_or(passed, |grid| {
            let is_neighbour = |other: &&Body| are_neighbours(grid, other, &bodies[subject]);
            bodies[..subject].iter().filter(is_neighbour).count()
        });
        self.spent += limit.per_search + candidates;
        Some(())
    }
}

fn are_neighbours(grid: GridConfig, a: &Body, b: &Body) -> bool {
    let (cell, side) = (grid.cell_size as i32, grid.side as i32);
    let near = |axis| (a.pixel(axis) / cell - b.pixel(axis) / cell + 1).rem_euclid(side) <= 2;
    near(0) && near(1) && !(grid.skips_absent && (a.absent || b.absent))
}
