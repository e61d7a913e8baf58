//! Tests whether two sprites touch.

use std::ops::Range;

use super::body::{Body, offset};

/// A row of a pair with a turned sprite takes this many clocks before its first pixel.
const TURNED_ROW_CLOCKS: usize = 21;

/// Returns the pixels that lie in two runs, each given by its start and length. Coordinates are unwrapped so that
/// the second is nearest to the first.
fn shared(
    [(a_start, a_length), (b_start, b_length)]: [(i32, i32); 2],
    wrap_size: i32,
) -> Range<i32> {
    let b_start = a_start + offset(a_start, b_start, wrap_size);
    a_start.max(b_start)..(a_start + a_length).min(b_start + b_length)
}

/// Returns the pixels along `axis` at which the two sprites may touch.
fn tested_in_both(a: &Body, b: &Body, axis: usize) -> Range<i32> {
    shared([a, b].map(|it| it.tested(axis)), a.wrap_size)
}

/// Returns whether the hit boxes overlap along `axis`.
pub fn overlap_along(a: &Body, b: &Body, axis: usize) -> bool {
    !shared(
        [a, b].map(|it| (it.pixel(axis), it.size(axis))),
        a.wrap_size,
    )
    .is_empty()
}

/// Returns whether the boxes overlap. That of a sprite that collides as it is turned is its span.
pub fn may_touch(a: &Body, b: &Body) -> bool {
    (0..2).all(|axis| !tested_in_both(a, b, axis).is_empty()) && !a.absent && !b.absent
}

/// Returns whether the boxes round the two sprites' moves overlap.
pub fn hulls_overlap(a: &Body, b: &Body) -> bool {
    let overlap = |axis| {
        let ((a_start, a_length), (b_start, b_length)) = (a.hull(axis), b.hull(axis));
        (1 - b_length..a_length).contains(&offset(a_start, b_start, a.wrap_size))
    };
    overlap(0) && overlap(1) && !a.absent && !b.absent
}

#[derive(Default)]
pub struct Test {
    pub touching: bool,
    /// The sprites passed right through each other.
    pub crossed: bool,
    /// They closed by this many pixels, on both axes together, before their boxes met.
    pub distance: i32,
    /// Their distance changed by this many pixels in all, if their paths come near each other.
    pub path: Option<i32>,
    /// Pixels are compared in row-major order, up to the first that is opaque in both sprites.
    pub pixels_compared: usize,
}

/// Tests whether two sprites collide in the move that they have just made.
pub fn test(a: &Body, b: &Body, pixel_exact: bool) -> Test {
    if !hulls_overlap(a, b) {
        return Test::default();
    }
    let mut test = test_at_rest(a, b, pixel_exact);
    if !test.touching && (a.was_placed || b.was_placed) {
        let at_start = test_at_rest(&a.at_rest(1), &b.at_rest(1), pixel_exact);
        test.touching = at_start.touching;
        test.pixels_compared += at_start.pixels_compared;
    }
    // These are how far `b` is from `a` after the move, and how much that has changed.
    let gaps = [0, 1].map(|axis| offset(a.tested(axis).0, b.tested(axis).0, a.wrap_size));
    let changes = [0, 1].map(|axis| b.travel[axis] - a.travel[axis]);
    // Time runs from 0 to `whole`, in units that make every moment at which two sides meet a whole number.
    let whole = changes[0].abs().max(1) * changes[1].abs().max(1);
    let times = [0, 1].map(|axis| {
        let (before, sides) = (
            gaps[axis] - changes[axis],
            [-b.tested(axis).1, a.tested(axis).1],
        );
        match changes[axis] {
            0 if !tested_in_both(a, b, axis).is_empty() => -1..whole + 1,
            0 => 0..0,
            change => {
                let [first, second] = sides.map(|side| (side - before) * whole / change);
                first.min(second)..first.max(second)
            }
        }
    });
    let (first, last) = (
        times[0].start.max(times[1].start).max(0),
        times[0].end.min(times[1].end).min(whole),
    );
    let is_within_move =
        |axis: usize| changes[axis] != 0 && times[axis].start >= 0 && times[axis].end <= whole;
    test.crossed = first < last && (is_within_move(0) || is_within_move(1));
    test.touching |= test.crossed;
    // Responses go by hit boxes, which need not have crossed if a sprite is drawn smaller than its own.
    test.crossed &= [a, b]
        .iter()
        .all(|it| (0..2).all(|axis| it.tested(axis).1 >= it.size(axis)));
    test.distance = changes
        .iter()
        .map(|change| change.abs() * first / whole)
        .sum();
    test.path = Some(changes[0].abs() + changes[1].abs());
    test
}

fn test_at_rest(a: &Body, b: &Body, pixel_exact: bool) -> Test {
    let (mut pixels_compared, columns) = (0, tested_in_both(a, b, 0));
    let row_clocks = usize::from(a.collides_turned() || b.collides_turned()) * TURNED_ROW_CLOCKS;
    let mut points = tested_in_both(a, b, 1).flat_map(|y| columns.clone().map(move |x| [x, y]));
    let opaque_in_both = |point: [i32; 2]| {
        pixels_compared += 1 + usize::from(point[0] == columns.start) * row_clocks;
        // A sprite with a `hitbox` collides over the whole box.
        [a, b]
            .iter()
            .all(|body| body.sprite.behaviour.outline.is_some() || body.color_at(point).is_some())
    };
    let touching = may_touch(a, b) && (!pixel_exact || points.any(opaque_in_both));
    Test {
        touching,
        pixels_compared,
        ..Test::default()
    }
}
