//! Merges neighbouring layers that scroll together into planes, and works out how each plane scrolls.

use std::ops::Range;

use num_integer::lcm;

use scene::{
    LARGEST_WORLD, Layer, LayerValue, Level, MAX_PARALLAX, NamedLayer, ONE, Parallax, Scene,
};

pub struct Plane<'a> {
    /// The layers run from back to front.
    pub layers: &'a [Layer],
    pub axes: [AxisScroll<'a>; 2],
    pub by_camera: bool,
    /// The plane holds a map that rules change.
    pub is_edited: bool,
}

/// This describes how a plane scrolls along one axis.
#[derive(Clone, Copy)]
pub struct AxisScroll<'a> {
    pub parallax: Parallax,
    /// The plane starts at this pixel of its layers.
    pub origin: i32,
    /// The plane scrolls at most this many pixels from `origin`.
    pub travel: usize,
    /// The plane repeats after this many pixels.
    pub period: Option<usize>,
    /// Rules move the plane, by this layer's position.
    pub moved: Option<&'a NamedLayer>,
}

impl Plane<'_> {
    pub fn is_front(&self) -> bool {
        self.layers.iter().any(|layer| layer.front)
    }

    pub fn is_over_floor(&self) -> bool {
        self.layers.iter().any(|layer| layer.is_over_floor)
    }

    pub fn is_overlay(&self) -> bool {
        self.layers.iter().any(|layer| layer.starts_overlay)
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
    let groups = (level.layers).chunk_by(|below, layer| layer.joins(below));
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
            by_camera: camera_can_move(scene)
                && (0..2).all(|axis| follows(axis) && axes[axis].moved.is_none()),
            is_edited: scene.script.paints() && layers.iter().any(|layer| layer.shows_map),
        }
    };
    groups.into_iter().map(plane).collect()
}

fn camera_can_move(scene: &Scene) -> bool {
    scene.has_program || scene.host.is_some()
}

/// Returns the pixels along `axis` that the layers' patches cover, without their repeats.
pub fn content<'a>(
    scene: &Scene,
    layers: impl IntoIterator<Item = &'a Layer>,
    axis: usize,
) -> Range<i32> {
    let patches = layers.into_iter().flat_map(|layer| &layer.patches);
    let spans = patches
        .map(|it| it.corner[axis]..it.corner[axis] + scene.clips[it.clip].size()[axis] as i32);
    spans
        .reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
        .unwrap_or(0..0)
}

fn axis_scroll<'a>(
    scene: &Scene,
    level: &Level,
    layers: &'a [Layer],
    axis: usize,
) -> AxisScroll<'a> {
    let parallax = layers.first().map_or(Parallax(0), |it| it.parallax[axis]);
    let named = layers.first().and_then(|it| it.named.as_deref());
    if named.is_some_and(|it| scene.script.varies(it, LayerValue::POSITION[axis])) {
        // The plane has a blank view on each side of its content, and starts on the layer's own grid, for any cell size.
        let (content, period) = (content(scene, layers, axis), layers[0].period[axis]);
        let grid = lcm(32, scene.tile_size().unwrap_or(1)) as i32;
        let corner = named.map_or(0, |it| it.start[axis] / ONE);
        let origin = corner
            + (content.start - corner - level.extent.view[axis] as i32).div_euclid(grid) * grid;
        return AxisScroll {
            parallax,
            origin: period.map_or(origin, |_| corner),
            travel: period.map_or((content.end - origin) as usize, |period| period - 1),
            period,
            moved: named,
        };
    }
    let (origin, travel) = match camera_can_move(scene) {
        true => (0, parallax.times(level.extent.travel(axis))),
        false => (parallax.times(level.camera.position[axis]), 0),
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
        origin: origin as i32,
        travel: period.map_or(travel, |period| period - 1),
        period,
        moved: None,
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
