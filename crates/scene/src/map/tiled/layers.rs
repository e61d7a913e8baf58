//! This module flattens the layers of a Tiled map, and gives each the settings that it inherits
//! from its groups.

use anyhow::{Context, Result};

use super::NO_SWITCH;
use super::ground::is_ladder;
use super::properties::{solidity, switch, unread_switches};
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

    fn within(mut self, layer: &Layer, warnings: &mut Vec<String>) -> Result<Self> {
        let mut ignore = |property: &str, reason: &str| {
            let name = &layer.name;
            warnings.push(format!(
                "the property `{property}` of layer {name:?} is ignored: {reason}."
            ));
        };
        unread_switches(&layer.properties).for_each(|name| ignore(name, NO_SWITCH));
        self.visible &= layer.visible;
        self.solid = solidity(&layer.properties).or(self.solid);
        self.factors = [0, 1].map(|axis| self.factors[axis] * layer.parallax[axis]);
        if self.has_walls() && self.factors.map(Parallax::new) != [Some(Parallax::ONE); 2] {
            ignore(
                "solid",
                "walls move with the map, and the layer has parallax",
            );
            self.solid = None;
        }
        if !self.visible && !self.has_walls() {
            return Ok(self);
        }
        self.front = switch(&layer.properties, "front").or(self.front);
        self.has_ladders |= is_ladder(&layer.name, &layer.properties);
        self.is_blended |= layer.mode.is_some();
        self.tint = std::array::from_fn(|channel| self.tint[channel] * layer.tint[channel]);
        self.offset = self.place(layer.offset);
        for axis in 0..2 {
            self.parallax[axis] = Parallax::new(self.factors[axis]).with_context(|| {
                format!("a parallax factor is from 0 to {MAX_PARALLAX}; change it in the layer's properties")
            })?;
        }
        Ok(self)
    }
}

/// Lists the layers that are visible or have walls, from the bottom up.
pub fn flatten<'a>(
    layers: &'a [Layer],
    around: Setting,
    flat: &mut Vec<(&'a Layer, Setting)>,
    warnings: &mut Vec<String>,
) -> Result<()> {
    for layer in layers {
        let setting =
            (around.within(layer, warnings)).with_context(|| format!("layer {:?}", layer.name))?;
        match &layer.content {
            Content::Group(inner) => flatten(inner, setting, flat, warnings)?,
            _ if setting.visible || setting.has_walls() => flat.push((layer, setting)),
            _ => {}
        }
    }
    Ok(())
}
