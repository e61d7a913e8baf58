//! A behaviour is what all sprites of one group do, beyond what their attributes say. In a scene that uses
//! none, every bit is 0.

use crate::prelude::*;

/// These parameters say how a sprite moves along one axis.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct MotionParams {
    pub gravity: Velocity,
    /// The sprite has gravity, even if that is its own and the rule unit adds it.
    pub falls: Bit,
    /// The buttons do not set the velocity along this axis, even though the sprite is a player.
    pub unsteered: Bit,
    pub second_pad: Bit,
    /// A wall stops the sprite as soon as a fraction of a pixel would enter it, so the sprite can rest
    /// against it.
    pub probes_ahead: Bit,
    // These bits say what a blocked move does to the velocity. If the sprite neither slides nor stops, its
    // velocity is negated.
    pub slides_at_wall: Bit,
    pub stops_at_wall: Bit,
    pub slides_at_edge: Bit,
    pub stops_at_edge: Bit,
    pub passes_edge: Bit,
    pub passes_walls: Bit,
}

/// This says where a sprite's image lies round a hit box that is smaller. The world stores only the hit
/// box.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct ImageBounds {
    pub enabled: Bit,
    pub inset_x: Size,
    pub inset_y: Size,
    /// These replace the two insets while the image is flipped along their axes.
    pub flipped_inset_x: Size,
    pub flipped_inset_y: Size,
    pub width: Size,
    pub height: Size,
    pub fill: ColorIndex,
}

impl ImageBounds {
    pub fn apply(self, attrs: Attributes) -> Attributes {
        match self.enabled {
            false => attrs,
            true => Attributes {
                width: self.width,
                height: self.height,
                fill: self.fill,
                ..attrs
            },
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Behaviour {
    /// The first element is for X, and the second for Y.
    pub params: [MotionParams; 2],
    pub image_bounds: ImageBounds,
}
