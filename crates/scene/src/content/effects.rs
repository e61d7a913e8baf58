//! These types describe the values that rules set for the whole picture: the brightness, and those of named layers.
//!
//! Each is a variable that the engine supplies, once a rule names it. A layer's are called as in `sky.x`.

use std::sync::Arc;

use super::{Action, Aspect, Expr, Known, Layer, Limit, ONE, Place, Scene, Script, TOP_SPEED};

pub const BRIGHTNESS: &str = "brightness";
pub const BRIGHTNESS_LIMIT: Limit = Limit::Between(-ONE, ONE);
/// A tilted floor is seen from this many screen pixels away.
pub const FOCAL_LENGTH: usize = 512;
/// Unless it repeats, a floor's point under the middle of the view is at most this far from its origin.
pub const FARTHEST_FLOOR_CENTRE: i32 = 32_768;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LayerValue {
    X,
    Y,
    Angle,
    Zoom,
    Tilt,
}

impl LayerValue {
    pub const ALL: [Self; 5] = [Self::X, Self::Y, Self::Angle, Self::Zoom, Self::Tilt];
    pub const POSITION: [Self; 2] = [Self::X, Self::Y];
    /// A layer that uses one of these is the floor.
    pub const OF_FLOOR: [Self; 3] = [Self::Angle, Self::Zoom, Self::Tilt];

    pub fn name(self) -> &'static str {
        ["x", "y", "angle", "zoom", "tilt"][self as usize]
    }

    pub fn limit(self) -> Limit {
        match self {
            // This leaves room to add the camera's position, so that no sum saturates.
            Self::X | Self::Y => Limit::Between(-8_000_000 * ONE, 8_000_000 * ONE),
            Self::Angle => Aspect::Angle.limit(),
            Self::Zoom => Aspect::Zoom.limit(),
            Self::Tilt => Limit::Between(0, 85 * ONE),
        }
    }
}

#[derive(Debug)]
pub struct NamedLayer {
    pub name: String,
    /// Each [`LayerValue`] starts as this. The layer's patches are where they lie at the start.
    pub start: [i32; 5],
    /// The layer has a key that only the floor can have.
    pub is_turned: bool,
    /// This gives the file and line where the layer was written.
    pub location: String,
}

impl NamedLayer {
    pub fn variable_name(&self, value: LayerValue) -> String {
        format!("{}.{}", self.name, value.name())
    }
}

impl Script {
    /// Returns the variable that holds the brightness. A variable of the scene's own by that name does not.
    fn brightness_variable(&self) -> Option<usize> {
        self.variable(BRIGHTNESS)
            .filter(|&number| self.variables[number].declared.is_none())
    }

    /// Returns the range that a variable is kept in, if it has one.
    pub fn limit_of(&self, variable: usize) -> Option<Limit> {
        if self.brightness_variable() == Some(variable) {
            return Some(BRIGHTNESS_LIMIT);
        }
        let (_, field) = self.variables[variable].name.split_once('.')?;
        Some(
            LayerValue::ALL
                .into_iter()
                .find(|it| it.name() == field)?
                .limit(),
        )
    }

    /// Returns whether a value of a layer can change.
    pub fn varies(&self, layer: &NamedLayer, value: LayerValue) -> bool {
        self.variable(&layer.variable_name(value)).is_some()
    }

    /// Returns an expression for a value of a layer. It has its own limit, since a host can write any number.
    pub fn layer_value(&self, layer: &NamedLayer, value: LayerValue) -> Expr {
        let variable = self.variable(&layer.variable_name(value));
        let start = Expr::Number(layer.start[value as usize]);
        (value.limit()).applied_to(variable.map_or(start, |it| Expr::Read(Place::Variable(it))))
    }

    /// Returns an expression for the brightness, if the scene uses that.
    pub fn brightness(&self) -> Option<Expr> {
        Some(BRIGHTNESS_LIMIT.applied_to(Expr::Read(Place::Variable(self.brightness_variable()?))))
    }
}

impl Scene {
    /// Returns one layer of each name.
    pub fn named_layers(&self) -> Vec<Arc<NamedLayer>> {
        let layers = (self.levels.iter()).flat_map(|level| level.layers.iter().chain(&level.floor));
        let mut named: Vec<_> = layers.filter_map(|it| it.named.clone()).collect();
        named.sort_by(|a, b| (&a.name, b.is_turned).cmp(&(&b.name, a.is_turned)));
        named.dedup_by(|a, b| a.name == b.name);
        named
    }

    /// Returns a layer of the floor, if any level has one. All its layers move alike.
    pub fn floor(&self) -> Option<&Layer> {
        self.levels.iter().find_map(|level| level.floor.first())
    }

    /// Returns whether the brightness can be above 0.
    pub fn may_whiten(&self) -> bool {
        let known = Known {
            top_speed: TOP_SPEED,
            locals: &[],
            functions: &self.script.functions,
        };
        self.script.brightness_variable().is_some_and(|number| {
            let raises = |action: &Action| matches!(action, Action::Set(Place::Variable(it), value) if *it == number && known.bounds(value)[1] > 0);
            self.host.is_some() || self.script.variables[number].initial > 0 || self.script.actions().any(raises)
        })
    }

    /// Returns whether the rule unit must tell the renderer of the brightness or of a layer in each frame.
    pub fn has_picture_values(&self) -> bool {
        self.floor().is_some()
            || (0..self.script.variables.len()).any(|it| self.script.limit_of(it).is_some())
    }
}
