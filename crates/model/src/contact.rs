//! Tests whether two sprites touch.

use std::ops::Range;

use super::body::{Body, offset};

/// Returns the pixels along `axis` that lie in both boxes. Coordinates are unwrapped so that `b` is nearest
/// to `a`.
fn shared(a: &Body, b: &Body, axis: usize) -> Range<i32> {
    let a_start = a.pixel(axis);
    let b_start = a_start + offset(a_start, b.pixel(axis), a.wrap_size);
    a_start.max(b_start)..(a_start + a.size(axis)).min(b_start + b.size(axis))
}

pub fn overlap_along(a: &Body, b: &Body, axis: usize) -> bool {
    !shared(a, b, axis).is_empty()
}

pub fn boxes_overlap(a: &Body, b: &Body) -> bool {
    overlap_along(a, b, 0) && overlap_along(a, b, 1) && !a.absent && !b.absent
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
    let gaps = [0, 1].map(|axis| offset(a.pixel(axis), b.pixel(axis), a.wrap_size));
    let changes = [0, 1].map(|axis| b.travel[axis] - a.travel[axis]);
    // Time runs from 0 to `whole`, in units that make every moment at which two sides meet a whole number.
    let whole = changes[0].abs().max(1) * changes[1].abs().max(1);
    let times = [0, 1].map(|axis| {
        let (before, sides) = (gaps[axis] - changes[axis], [-b.size(axis), a.size(axis)]);
        match changes[axis] {
            0 if overlap_along(a, b, axis) => -1..whole + 1,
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
    test.distance = changes
        .iter()
        .map(|change| change.abs() * first / whole)
        .sum();
    test.path = Some(changes[0].abs() + changes[1].abs());
    test
}

fn test_at_rest(a: &Body, b: &Body, pixel_exact: bool) -> Test {
    let mut pixels_compared = 0;
    let mut points = shared(a, b, 1).flat_map(|y| shared(a, b, 0).map(move |x| [x, y]));
    let opaque_in_both = |point| {
        pixels_compared += 1;
        // A sprite with a `hitbox` collides over the whole box.
        [a, b]
            .iter()
            .all(|body| body.sprite.behaviour.outline.is_some() || body.color_at(point).is_some())
    };
    let touching = boxes_overlap(a, b) && (!pixel_exact || points.any(opaque_in_both));
    Test {
        touching,
        pixels_compared,
        ..Test::default()
    }
}
