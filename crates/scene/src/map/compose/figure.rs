//! This module holds the outline of a shape, and finds the cells that it covers.

use std::ops::Range;

pub type Point = [f64; 2];

pub struct Figure {
    /// There is at least one point.
    pub points: Vec<Point>,
    pub is_closed: bool,
}

/// Rotates a point clockwise about the origin. Quarter turns are exact.
pub fn turned([x, y]: Point, degrees: f64) -> Point {
    let (sin, cos) = degrees.to_radians().sin_cos();
    let [sin, cos] = if degrees % 90.0 == 0.0 {
        [sin.round(), cos.round()]
    } else {
        [sin, cos]
    };
    [x * cos - y * sin, x * sin + y * cos]
}

/// Rounds a point to the nearest pixel, as Tiled does when it draws.
pub fn whole(point: Point) -> [i32; 2] {
    point.map(|at| (at + 0.5).floor().clamp(-1e9, 1e9) as i32)
}

impl Figure {
    pub fn rectangle([width, height]: Point) -> Self {
        Self {
            points: vec![[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]],
            is_closed: true,
        }
    }

    /// Returns the part of a box that lies under a floor, which has these heights at its left and right sides.
    pub fn slope([width, height]: Point, [left, right]: [f64; 2]) -> Self {
        let mut figure = Self::rectangle([width, height]);
        (figure.points[0][1], figure.points[1][1]) = (height - left, height - right);
        figure
    }

    pub fn moved(mut self, change: impl Fn(Point) -> Point) -> Self {
        self.points
            .iter_mut()
            .for_each(|point| *point = change(*point));
        self
    }

    /// Returns the top left corner and the size of the bounding box.
    pub fn bounds(&self) -> [Point; 2] {
        let extreme = |pick: fn(f64, f64) -> f64| {
            [0, 1].map(|axis| {
                self.points
                    .iter()
                    .map(|it| it[axis])
                    .fold(self.points[0][axis], pick)
            })
        };
        let (least, most) = (extreme(f64::min), extreme(f64::max));
        [least, [0, 1].map(|axis| most[axis] - least[axis])]
    }

    fn edges(&self) -> impl Iterator<Item = [Point; 2]> {
        let ends = self
            .points
            .iter()
            .skip(1)
            .chain(self.points.first().filter(|_| self.is_closed));
        self.points.iter().zip(ends).map(|(from, to)| [*from, *to])
    }

    /// Returns whether the figure is an axis-aligned rectangle.
    pub fn is_box(&self) -> bool {
        self.is_closed
            && self.points.len() == 4
            && self
                .edges()
                .all(|[from, to]| from[0] == to[0] || from[1] == to[1])
    }

    /// Returns the spans of the vertical line at `x` that lie inside a closed figure, from the top down.
    pub fn section(&self, x: f64) -> Vec<[f64; 2]> {
        let crossing = (self.edges()).filter(|[from, to]| (from[0] <= x) != (to[0] <= x));
        let mut ends: Vec<_> = crossing
            .map(|[from, to]| from[1] + (x - from[0]) * (to[1] - from[1]) / (to[0] - from[0]))
            .collect();
        ends.sort_by(f64::total_cmp);
        ends.as_chunks().0.to_vec()
    }

    /// Estimates how many steps `cover` takes.
    pub fn work(&self, side: usize, [columns, rows]: [usize; 2]) -> usize {
        let size = self.bounds()[1].map(|length| (length / side as f64) as usize + 2);
        match self.is_closed {
            true => size[1].min(rows) * (self.points.len() + size[0].min(columns) / 4),
            false => self
                .edges()
                .map(|edge| steps(edge, side))
                .fold(0, usize::saturating_add),
        }
    }

    /// Visits the cells whose centres are inside the figure or, for a polyline, the cells that it passes
    /// through. Each visit gives a row and a range of columns. A figure always covers at least one cell,
    /// though that cell may lie outside the grid.
    pub fn cover(
        &self,
        side: usize,
        [columns, rows]: [usize; 2],
        mut visit: impl FnMut(usize, Range<usize>),
    ) {
        let visit_point = |point: Point, visit: &mut dyn FnMut(usize, Range<usize>)| {
            let [column, row] = point.map(|at| (at / side as f64).floor() as isize as usize);
            if column < columns && row < rows {
                visit(row, column..column + 1);
            }
        };
        let first_centre =
            |at: f64, cells: usize| ((at / side as f64 - 0.5).ceil() as usize).min(cells);
        let ([corner, size], mut is_empty) = (self.bounds(), true);
        if self.is_closed {
            for row in first_centre(corner[1], rows)..first_centre(corner[1] + size[1], rows) {
                let y = (row as f64 + 0.5) * side as f64;
                let crossing = self
                    .edges()
                    .filter(|[from, to]| (from[1] <= y) != (to[1] <= y));
                let mut ends: Vec<_> = crossing
                    .map(|[from, to]| {
                        first_centre(
                            from[0] + (y - from[1]) * (to[0] - from[0]) / (to[1] - from[1]),
                            columns,
                        )
                    })
                    .collect();
                ends.sort_unstable();
                for &[start, end] in ends.as_chunks().0 {
                    is_empty &= start == end;
                    visit(row, start..end);
                }
            }
        }
        for edge @ [from, to] in self.edges().filter(|_| !self.is_closed) {
            is_empty = false;
            for step in 0..steps(edge, side) {
                let part = (step as f64 + 0.5) / steps(edge, side) as f64;
                visit_point(
                    [0, 1].map(|axis| from[axis] + part * (to[axis] - from[axis])),
                    &mut visit,
                );
            }
        }
        if is_empty {
            visit_point(
                [0, 1].map(|axis| corner[axis] + size[axis] / 2.0),
                &mut visit,
            );
        }
    }
}

/// Returns how many points to sample along an edge, which is two for each cell of its length.
fn steps([from, to]: [Point; 2], side: usize) -> usize {
    (2.0 * (to[0] - from[0]).hypot(to[1] - from[1]) / side as f64) as usize + 1
}
