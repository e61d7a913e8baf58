//! Merges neighbouring layers that scroll together into planes, and works out how each plane scrolls.

use num_integer::lcm;

use scene::{LARGEST_WORLD, Layer, Level, MAX_PARALLAX, Parallax, Scene};

pub struct Plane<'a> {
    /// The layers run from back to front.
    pub layers: &'a [Layer],
    pub axes: [AxisScroll; 2],
    pub by_camera: bool,
    /// The plane holds a map that rules change.
    pub is_edited: bool,
}

/// This describes how a plane scrolls along one axis.
#[derive(Clone, Copy, PartialEq)]
pub struct AxisScroll {
    pub parallax: Parallax,
    /// The plane starts at this pixel of its layers.
    pub origin: usize,
    /// The plane scrolls at most this many pixels from `origin`.
    pub travel: usize,
    /// The plane repeats after this many pixels.
    pub period: Option<usize>,
}

impl Plane<'_> {
    pub fn is_front(&self) -> bool {
        self.layers.iter().any(|layer| layer.front)
    }
}

/// Returns a level's planes from back to front. A level with no layers gets one empty plane, for the
/// background.
pub fn planes<'a>(scene: &Scene, level: &'a Level) -> Vec<Plane<'a>> {
    let is_blank = |layer: &Layer| {
        layer.shows_map
            && !scene.script.paints()
            && level.map.iter().all(|it| it.patches().next().is_none())
    };
    let groups = (level.layers).chunk_by(|a, b| (a.parallax, a.front) == (b.parallax, b.front));
    let mut groups: Vec<_> = groups
        .filter(|layers| !layers.iter().all(is_blank))
        .collect();
    if groups.is_empty() {
        groups.push(&[]);
    }
    let plane = |layers: &'a [Layer]| {
        let axes = [0, 1].map(|axis| axis_scroll(scene, level, layers, axis));
        let follows = |axis: usize| {
            let AxisScroll {
                parallax, period, ..
            } = axes[axis];
            (parallax, period) == (Parallax::ONE, None) || level.extent.travel(axis) == 0
        };
        Plane {
            layers,
            axes,
            by_camera: camera_can_move(scene) && follows(0) && follows(1),
            is_edited: scene.script.paints() && layers.iter().any(|layer| layer.shows_map),
        }
    };
    groups.into_iter().map(plane).collect()
}

fn camera_can_move(scene: &Scene) -> bool {
    scene.has_program || scene.host.is_some()
}

fn axis_scroll(scene: &Scene, level: &Level, layers: &[Layer], axis: usize) -> AxisScroll {
    let parallax = layers.first().map_or(Parallax(0), |it| it.parallax[axis]);
    let moved = |camera: usize| (camera * parallax.0) >> Parallax::FRACTION_BITS;
    let (origin, travel) = match camera_can_move(scene) {
        true => (0, moved(level.extent.travel(axis))),
        false => (moved(level.camera.position[axis]), 0),
    };
    let common = |all: usize, layer: &Layer| {
        Some(lcm(all, layer.period[axis]?)).filter(|&it| it < MAX_PARALLAX * LARGEST_WORLD)
    };
    let scrolls_by_line = scene.host.is_some_and(|host| host.line_changes > 0);
    let period = layers
        .iter()
        .try_fold(1, common)
        .filter(|&period| period <= travel || scrolls_by_line);
    AxisScroll {
        parallax,
        origin,
        travel: period.map_or(travel, |period| period - 1),
        period,
    }
}

/// For each plane number, counted from the back, returns the farthest that the program scrolls it in any
/// level.
pub fn scrolls(scene: &Scene) -> Vec<[usize; 2]> {
    let mut most: Vec<[usize; 2]> = Vec::new();
    for level in &scene.levels {
        for (number, plane) in planes(scene, level).iter().enumerate() {
            if !plane.by_camera && plane.axes.iter().any(|axis_scroll| axis_scroll.travel > 0) {
                most.resize(most.len().max(number + 1), [0; 2]);
                most[number] = [0, 1].map(|axis| most[number][axis].max(plane.axes[axis].travel));
            }
        }
    }
    most
}
