//! Models the search for a shortest way to a chaser's quarry.

use std::collections::{HashMap, VecDeque};

use crate::body::{Body, PIXEL};
use crate::grid::Grid;
use scene::Scene;

/// A way may lead at most this many cells from the quarry, along each axis.
const REACH: i32 = 16;

/// This holds how many cells a chaser must go from each cell near its quarry.
pub struct Routes {
    grid: Grid,
    /// The chaser's footprint begins this many cells from its image's corner.
    offset: [i32; 2],
    distances: HashMap<[i32; 2], usize>,
}

impl Routes {
    pub fn between(scene: &Scene, chaser: &Body, quarry: &Body) -> Self {
        let (grid, footprint) = (Grid::of(scene), scene.footprint(chaser.sprite.group));
        let [columns, rows] = footprint.clone().map(|it| it.count() as i32);
        let covered = || (0..rows).flat_map(|y| (0..columns).map(move |x| [x, y]));
        let goal = [0, 1].map(|axis| grid.number(quarry.corner()[axis] + quarry.size(axis) / 2));
        let is_floor = |[x, y]: [i32; 2]| {
            let is_in_world = |axis: usize| {
                (0..scene.extent.world[axis] as i32 / grid.tile).contains(&[x, y][axis])
            };
            let is_wall = |map: &scene::Map| map.cell(x as usize, y as usize).solid;
            is_in_world(0) && is_in_world(1) && !scene.map().is_some_and(is_wall)
        };
        let is_open = |cell: [i32; 2]| {
            (0..2).all(|axis| (cell[axis] - goal[axis]).abs() <= REACH)
                && covered().all(|[x, y]| is_floor([cell[0] + x, cell[1] + y]))
        };

        let mut queue: VecDeque<_> =
            (covered().map(|[x, y]| ([goal[0] - x, goal[1] - y], 0))).collect();
        let mut distances = HashMap::new();
        while let Some((cell @ [x, y], distance)) = queue.pop_front() {
            if !distances.contains_key(&cell) && is_open(cell) {
                distances.insert(cell, distance);
                let neighbours = [[x, y - 1], [x - 1, y], [x, y + 1], [x + 1, y]];
                queue.extend(neighbours.map(|it| (it, distance + 1)));
            }
        }
        Self {
            grid,
            offset: footprint.map(|it| *it.start() as i32),
            distances,
        }
    }

    /// Returns the length of the way from a position of the chaser's image, if there is one.
    pub fn distance(&self, position: [i32; 2]) -> Option<usize> {
        let pixel =
            |axis: usize| position[axis].div_euclid(PIXEL) + self.offset[axis] * self.grid.tile;
        let cell = [0, 1].map(|axis| self.grid.number(pixel(axis)));
        self.distances.get(&cell).copied()
    }
}
