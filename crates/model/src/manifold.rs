//! Builds the contact manifold, which describes how two overlapping sprites have met.

use super::body::{Body, PIXEL, offset};
use super::contact::overlap_along;

/// One axis is clearly deeper than the other if it leads by this many pixels.
const CLEAR_LEAD: i32 = 4;

/// This describes how a pair overlaps along one axis.
#[derive(Clone, Copy)]
pub struct Overlap {
    pub axis: usize,
    /// This is +1 if the second sprite is on the side of larger coordinates, and otherwise −1.
    pub direction: i32,
    pub depth: i32,
    /// This gives each sprite's speed towards the other.
    pub towards: [i32; 2],
    /// The sprites overlap by less than a pixel when fractions are counted.
    pub grazing: bool,
}

impl Overlap {
    /// Measures the overlap along `axis`. With `keeps_order`, the sprites keep the order that they had before
    /// the move.
    fn of([a, b]: [&Body; 2], axis: usize, keeps_order: bool) -> Self {
        let between = |a: &Body, b: &Body| {
            let centre = |body: &Body| body.position[axis] + body.size(axis) * PIXEL / 2;
            offset(centre(a), centre(b), a.wrap_size * PIXEL)
        };
        let (then, now) = (between(&a.at_start(), &b.at_start()), between(a, b));
        let order = if keeps_order && then != 0 { then } else { now };
        let direction = if order >= 0 { 1 } else { -1 };
        let gap = offset(a.pixel(axis), b.pixel(axis), a.wrap_size);
        let depth = match direction {
            1 => a.size(axis) - gap,
            _ => b.size(axis) + gap,
        };
        let speed = |body: &Body| i32::from(!body.is_fixed(axis)) * body.velocity[axis];
        Self {
            axis,
            direction,
            depth,
            towards: [direction * speed(a), -direction * speed(b)],
            grazing: (a.size(axis) + b.size(axis)) * PIXEL / 2 - direction * now < PIXEL,
        }
    }

    pub fn closing_speed(&self) -> i32 {
        self.towards.iter().sum()
    }

    pub fn closing(&self) -> bool {
        self.closing_speed() > 0
    }
}

pub struct Manifold {
    /// For each axis, this says whether the boxes were apart along it before the move.
    pub were_apart: [bool; 2],
    /// For each axis, this says whether the boxes are apart along it now, and if so, whether that is in the
    /// order in which they were apart before.
    pub are_apart: [Option<bool>; 2],
    /// The axis of least depth comes first.
    pub by_depth: [Overlap; 2],
    /// These are the depths before the move, if the boxes overlapped then and `keeps_order` was set.
    depths_then: Option<[i32; 2]>,
}

impl Manifold {
    /// Builds the manifold. Boxes that were apart before the move keep their order, whatever `keeps_order`
    /// says.
    pub fn of(pair: [&Body; 2], keeps_order: bool) -> Self {
        let [a, b] = pair.map(Body::at_start);
        let were_apart = [0, 1].map(|axis| !overlap_along(&a, &b, axis));
        let depth_then = |axis| Overlap::of([&a, &b], axis, false).depth;
        let depths_then = (keeps_order && were_apart == [false; 2]).then(|| [0, 1].map(depth_then));
        let keeps_order = keeps_order || were_apart.contains(&true);
        let mut by_depth = [0, 1].map(|axis| Overlap::of(pair, axis, keeps_order));
        by_depth.sort_by_key(|overlap| (overlap.depth, !overlap.closing()));
        let is_back = |axis: usize| {
            let [then, now] = [[&a, &b], pair].map(|it| Overlap::of(it, axis, false).direction);
            were_apart[axis] && then == now
        };
        Self {
            were_apart,
            are_apart: [0, 1]
                .map(|axis| (!overlap_along(pair[0], pair[1], axis)).then(|| is_back(axis))),
            by_depth,
            depths_then,
        }
    }

    pub fn entered(&self) -> bool {
        self.were_apart.contains(&true)
    }

    /// Returns both overlaps, with the axis along which the sprites met first in the array.
    pub fn by_side(&self) -> [Overlap; 2] {
        let [least, other] = self.by_depth;
        if let Some(then) = self.depths_then {
            // One fast move can make the axis of approach the deeper of the two.
            let lead = then[least.axis] - then[other.axis];
            if other.closing() && (lead >= CLEAR_LEAD || (lead > 0 && !least.closing())) {
                return [other, least];
            }
        }
        let mut axes = self.by_depth;
        let has_crossed = |axis: usize| self.were_apart[axis] && self.are_apart[axis].is_some();
        axes.sort_by_key(|overlap| (!self.were_apart[overlap.axis], !has_crossed(overlap.axis)));
        axes
    }
}
