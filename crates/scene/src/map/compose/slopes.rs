//! This module finds the slopes that a polygon makes in a map's cells.

use super::figure::Figure;

/// Polygons are drawn with a mouse, so one may miss a cell's side or a straight line by this many pixels.
const SLACK: f64 = 1.5;

/// Returns each cell that the figure fills, with the heights to which it fills the cell's left and right sides.
/// Returns `None` unless each such cell is filled from its bottom up to a straight line, and one of them slopes.
pub fn fit(figure: &Figure, side: usize, shape: [usize; 2]) -> Option<Vec<([usize; 2], [u8; 2])>> {
    let [columns, rows] = cells_round(figure, side, shape);
    let mut cells = Vec::new();
    for column in columns {
        let sections: Vec<_> = (samples(side).into_iter())
            .map(|x| figure.section((column * side) as f64 + x))
            .collect();
        for row in rows.clone() {
            let heights = floor(&sections, (row * side) as f64, side)?;
            cells.extend((heights != [0; 2]).then_some(([column, row], heights)));
        }
    }
    (cells.iter().any(|(_, [left, right])| left != right)).then_some(cells)
}

/// Estimates how many steps [`fit`] takes.
pub fn work(figure: &Figure, side: usize, shape: [usize; 2]) -> usize {
    let [columns, rows] = cells_round(figure, side, shape);
    samples(side).len() * columns.len() * (1 + rows.len()) * figure.points.len()
}

fn cells_round(figure: &Figure, side: usize, shape: [usize; 2]) -> [std::ops::Range<usize>; 2] {
    let [corner, size] = figure.bounds();
    [0, 1].map(|axis| {
        let cell = |at: f64| (at / side as f64) as usize;
        cell(corner[axis])
            ..cell(corner[axis] + size[axis])
                .saturating_add(1)
                .min(shape[axis])
    })
}

/// A cell's floor is measured at these distances from its left side.
fn samples(side: usize) -> [f64; 5] {
    [0.0, 0.25, 0.5, 0.75, 1.0].map(|part| SLACK + part * (side as f64 - 2.0 * SLACK))
}

/// Returns the heights of the floor in the cell whose top is at `top`, if the `sections` make a floor there.
fn floor(sections: &[Vec<[f64; 2]>], top: f64, side: usize) -> Option<[u8; 2]> {
    let (full, at) = (side as f64, samples(side));
    let height = |spans: &Vec<[f64; 2]>| {
        let inside = spans
            .iter()
            .map(|it| it.map(|y| (y - top).clamp(0.0, full)));
        let inside: Vec<_> = inside.filter(|[from, to]| to > from).collect();
        let filled: f64 = inside.iter().map(|[from, to]| to - from).sum();
        let height = inside.first().map_or(0.0, |[from, _]| full - from);
        match filled {
            _ if height - filled <= SLACK => Some(height),
            ..SLACK => Some(0.0),
            _ => None,
        }
    };
    let heights = sections.iter().map(height).collect::<Option<Vec<_>>>()?;
    let gradient = (heights[4] - heights[0]) / (at[4] - at[0]);
    let line = |x: f64| heights[0] + gradient * (x - at[0]);
    let is_straight = (at.iter().zip(&heights)).all(|(&x, it)| (line(x) - it).abs() <= SLACK);
    let snapped = |x: f64| match line(x) {
        height if height < SLACK => 0,
        height if height > full - SLACK => side as u8,
        height => height.round() as u8,
    };
    (is_straight && gradient.abs() <= 1.0 + SLACK / full).then(|| [0.0, full].map(snapped))
}
