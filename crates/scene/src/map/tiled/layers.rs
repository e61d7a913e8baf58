//! This module flattens the layers of a Tiled map, and gives each the settings that it inherits
//! from its groups.

use anyhow::{Context, Result, ensure};

use super::ground::is_ladder;
use super::properties::{solidity, switch};
use super::source::{Content, Layer, Source};
use crate::map::compose::{Point, Solidity};
use crate::{MAX_PARALLAX, Parallax};

#[derive(Clone, Copy)]
pub struct Setting {
    pub visible: bool,
    /// This is the layer's `solid` property, which overrides those of its tiles and objects.
    pub solid: Option<Solidity>,
    pub has_ladders: bool,
    /// This is the layer's `front` property.
    pub front: Option<bool>,
    /// Adding this offset converts Tiled's coordinates to the world's.
    pub offset: Point,
    pub tint: [f64; 4],
    pub is_blended: bool,
    factors: Point,
    pub parallax: [Parallax; 2],
}

impl Setting {
    pub fn new(source: &Source) -> Self {
        Self {
            visible: true,
            solid: None,
            has_ladders: false,
            front: None,
            offset: [0, 1]
                .map(|axis| -f64::from(source.corner[axis]) * source.tile_size[axis] as f64 + 0.0),
            tint: [1.0; 4],
            is_blended: false,
            factors: [1.0; 2],
            parallax: [Parallax::ONE; 2],
        }
    }

    /// Returns whether the layer scrolls with the map. Only then can its tiles be walls and have kinds.
    pub fn moves_with_map(self) -> bool {
        self.parallax == [Parallax::ONE; 2]
    }

    /// Converts a point of the layer to world coordinates.
    pub fn place(self, point: Point) -> Point {
        [0, 1].map(|axis| point[axis] + self.offset[axis])
    }

    fn has_walls(self) -> bool {
        self.solid.is_some_and(|solid| solid != Solidity::Open)
    }

    fn within(mut self, layer: &Layer) -> Result<Self> {
        self.visible &= layer.visible;
        self.solid = solidity(&layer.properties)?.or(self.solid);
        if !self.visible && !self.has_walls() {
            return Ok(self);
        }
        self.front = switch(&layer.properties, "front")?.or(self.front);
        self.has_ladders |= is_ladder(&layer.name, &layer.properties)?;
        self.is_blended |= layer.mode.is_some();
        self.tint = std::array::from_fn(|channel| self.tint[channel] * layer.tint[channel]);
        self.offset = self.place(layer.offset);
        for axis in 0..2 {
            self.factors[axis] *= layer.parallax[axis];
            self.parallax[axis] = Parallax::new(self.factors[axis]).with_context(|| {
                format!("a parallax factor is from 0 to {MAX_PARALLAX}; change it in the layer's properties")
            })?;
        }
        ensure!(
            !self.has_walls() || self.moves_with_map(),
            "walls move with the map; reset this layer's parallax, or remove `solid`"
        );
        Ok(self)
    }
}

/// Lists the layers that are visible or have walls, from the bottom up.
pub fn flatten<'a>(
    layers: &'a [Layer],
    around: Setting,
    flat: &mut Vec<(&'a Layer, Setting)>,
) -> Result<()> {
    for layer in layers {
        let setting = (around.within(layer)).with_context(|| format!("layer {:?}", layer.name))?;
        match &layer.content {
            Content::Group(inner) => flatten(inner, setting, flat)?,
            _ if setting.visible || setting.has_walls() => flat.push((layer, setting)),
            _ => {}
        }
    }
    Ok(())
}
