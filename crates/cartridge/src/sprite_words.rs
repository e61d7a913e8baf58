//! This module encodes a sprite as the register words that a host sees.

use crate::prelude::*;
use crate::register_map::{image, pose, position, shape, turn, velocity};
use crate::{Editable, SpriteConfig};

/// Returns `POSITION`, `VELOCITY`, `SHAPE` and `IMAGE`, for `sprite` as the scene has it.
pub fn of(sprite: &SpriteConfig, editable: Editable) -> [usize; 4] {
    let [x, y] = (sprite.position)
        .map(|position| 16 * position.pixel.index() + position.fraction.index() / 16);
    let [vx, vy] = sprite.velocity.map(as_byte);
    let anim_id = sprite.anim_id & editable.anim_id;
    [
        position::X.holding(x) | position::Y.holding(y),
        velocity::X.holding(vx) | velocity::Y.holding(vy),
        usize::from(!sprite.attrs.absent) * shape_of(sprite.attrs),
        image::START.holding(sprite.image.index()) | image::ANIMATION.holding(anim_id.index()),
    ]
}

/// Returns `TURN` and `POSE`.
pub fn of_pose(pose: Pose) -> [usize; 2] {
    [
        turn::COSINE.holding(pose.cosine.index()) | turn::SINE.holding(pose.sine.index()),
        pose::SPAN_X.holding(pose.span_x.index())
            | pose::SPAN_Y.holding(pose.span_y.index())
            | pose::TRANSPARENCY.holding(pose.transparency.index()),
    ]
}

/// Returns a velocity as a host reads it, which is the nearest number of sixteenths that fits eight bits.
fn as_byte(velocity: Velocity) -> usize {
    let spare = usize::BITS as usize - VELOCITY_BITS;
    let signed = (velocity.index() << spare).cast_signed() >> spare >> 4;
    usize::from(signed.clamp(-127, 127) as u8)
}

pub fn shape_of(attrs: Attributes) -> usize {
    let (fill, group) = (attrs.fill.index(), attrs.group.index());
    shape::WIDTH.holding(attrs.width.index())
        | shape::HEIGHT.holding(attrs.height.index())
        | shape::FILL.holding(fill)
        | shape::FILL_HIGH.holding(fill >> 4)
        | shape::GROUP.holding(group)
        | shape::GROUP_16.holding(group >> 4)
        | shape::GROUP_32.holding(group >> 5)
        | shape::FLIP_X.holding(attrs.flip_x.into())
        | shape::FLIP_Y.holding(attrs.flip_y.into())
        | shape::SLIDES.holding(attrs.slides.into())
        | shape::IMMOVABLE.holding(attrs.immovable.into())
}

/// Returns, for each of the four words, a mask of the bits that a host can set.
pub fn writable_bits(editable: Editable) -> [usize; 4] {
    [
        position::REGISTER.mask(),
        velocity::REGISTER.mask(),
        shape_of(editable.attrs),
        image::START.holding(editable.image.index())
            | image::ANIMATION.holding(editable.anim_id.index()),
    ]
}
