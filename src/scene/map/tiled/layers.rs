//! The layers of a Tiled map, each with what it inherits from the groups around it.

use anyhow::{Context, Result, bail, ensure};
use tiled::{Layer, LayerType};

use super::properties::{is_ledge, switch};
use crate::scene::{LARGEST_WORLD, MAX_PARALLAX, Parallax};

pub struct FlatLayer<'map> {
    pub layer: Layer<'map>,
    pub setting: Setting,
}

#[derive(Clone, Copy)]
pub struct Setting {
    /// The scene is of format 2 or later.
    is_newer: bool,
    pub visible: bool,
    /// Its `solid` property, which overrules those of its tiles and objects.
    pub solid: Option<bool>,
    pub ledge: bool,
    /// Its `front` property.
    pub front: Option<bool>,
    pub offset: [i32; 2],
    factors: [f64; 2],
    pub parallax: [Parallax; 2],
}

impl Setting {
    pub fn new(is_newer: bool) -> Self {
        Self {
            is_newer,
            visible: true,
            solid: None,
            ledge: false,
            front: None,
            offset: [0; 2],
            factors: [1.0; 2],
            parallax: [Parallax::ONE; 2],
        }
    }

    /// Its cells are those of the map, so its tiles can be walls and have kinds.
    pub fn is_in_place(self) -> bool {
        self.offset == [0; 2] && self.moves_with_map()
    }

    pub fn moves_with_map(self) -> bool {
        self.parallax == [Parallax::ONE; 2]
    }

    pub fn has_walls(self) -> bool {
        self.solid == Some(true) || self.ledge
    }

    fn within(mut self, layer: &Layer) -> Result<Self> {
        self.visible &= layer.visible;
        if self.is_newer && is_ledge(&layer.properties) {
            (self.solid, self.ledge) = (Some(false), true);
        } else if let Some(solid) = switch(&layer.properties, "solid")? {
            (self.solid, self.ledge) = (Some(solid), false);
        }
        if !self.visible && !self.has_walls() {
            return Ok(self);
        }
        self.check_effects(layer)?;
        if self.is_newer {
            self.front = switch(&layer.properties, "front")?.or(self.front);
        }
        let own = [
            (layer.offset_x, layer.parallax_x),
            (layer.offset_y, layer.parallax_y),
        ];
        for (axis, (offset, factor)) in own.into_iter().enumerate() {
            ensure!(
                offset.abs() <= LARGEST_WORLD as f32,
                "its offset lies beyond any world; reset it"
            );
            self.offset[axis] += offset.round() as i32;
            // By way of its digits, so that 0.3 is not 0.30000001.
            self.factors[axis] *= factor.to_string().parse::<f64>()?;
            self.parallax[axis] = Parallax::new(self.factors[axis]).with_context(|| {
                format!("a parallax factor is from 0 to {MAX_PARALLAX}; change it in the layer's properties")
            })?;
        }
        ensure!(
            !self.has_walls() || self.is_in_place(),
            "walls lie on the map's grid; reset this layer's offset and parallax, or remove `solid`"
        );
        Ok(self)
    }

    fn check_effects(self, layer: &Layer) -> Result<()> {
        let tinted = (layer.tint_color)
            .is_some_and(|tint| [tint.red, tint.green, tint.blue, tint.alpha] != [255; 4]);
        let effects = [
            ("opacity", layer.opacity != 1.0),
            ("a tint colour", tinted),
            ("a blend mode", layer.blend_mode != "normal"),
        ];
        if let Some((effect, _)) = effects.iter().find(|(_, used)| *used && self.visible) {
            bail!("{effect} is not supported; reset it in the layer's properties");
        }
        let is_of_objects = matches!(layer.layer_type(), LayerType::Objects(_));
        let newer = [
            (
                "an offset is",
                layer.offset_x != 0.0 || layer.offset_y != 0.0,
            ),
            (
                "parallax is",
                layer.parallax_x != 1.0 || layer.parallax_y != 1.0,
            ),
            (
                "image layers are",
                matches!(layer.layer_type(), LayerType::Image(_)),
            ),
            ("solid object layers are", is_of_objects && self.has_walls()),
        ];
        if let Some((feature, _)) = newer.iter().find(|(_, used)| *used && !self.is_newer) {
            bail!("{feature} not supported in format 1; put format = 2 at the top of the scene");
        }
        Ok(())
    }
}

/// Lists the layers that matter, from the bottom up.
pub fn flatten<'map>(
    layers: impl Iterator<Item = Layer<'map>>,
    around: Setting,
    flat: &mut Vec<FlatLayer<'map>>,
) -> Result<()> {
    for layer in layers {
        let setting = (around.within(&layer)).with_context(|| format!("layer {:?}", layer.name))?;
        match layer.as_group_layer() {
            Some(group) => flatten(group.layers(), setting, flat)?,
            None if setting.visible || setting.has_walls() => {
                flat.push(FlatLayer { layer, setting })
            }
            None => {}
        }
    }
    Ok(())
}
