//! This block converts a record from the sprite's hit box, which the world holds, to the bounds of its image,
//! which the renderer draws. It is combinational.
//!
//! It is part of the sprite DMA. The sprite's group selects the inset and the image's size. The records of a
//! group with no separate hit box pass through unchanged.

use super::record::{AxisRecord, Record};
use crate::parts::*;
use cartridge::{ImageBounds, SpritePool, WorldBounds};

#[derive(LogicBlock, Default)]
pub struct HitboxOffset {
    pub hitbox: Signal<In, Record>,
    pub drawn: Signal<Out, Record>,
    /// This axis record must describe the same sprite as `hitbox`.
    pub hitbox_axis_record: Signal<In, AxisRecord>,
    pub drawn_axis_record: Signal<Out, AxisRecord>,

    coordinate_mask: Param<Coordinate>,
    image_bounds: Lookup<ImageBounds, GROUP_BITS>,

    hitbox_attrs: Signal<Local, Attributes>,
    attrs: Signal<Local, Attributes>,
    inset_x: Signal<Local, Coordinate>,
    inset: Signal<Local, Coordinate>,
}

impl HitboxOffset {
    pub fn new(pool: &SpritePool, bounds: WorldBounds) -> Self {
        Self {
            coordinate_mask: index_mask(bounds.size),
            image_bounds: Lookup::listing(
                pool.behaviour
                    .iter()
                    .map(|behaviour| behaviour.image_bounds),
            ),
            ..Self::default()
        }
    }
}

impl Logic for HitboxOffset {
    #[hdl_gen]
    fn update(&mut self) {
        self.hitbox_attrs.next = self.hitbox.val().attrs;
        self.image_bounds.key.next = self.hitbox_attrs.val().group;
        self.inset_x.next =
            bit_cast::<COORDINATE_BITS, SIZE_BITS>(self.image_bounds.value.val().inset_x);
        if self.hitbox_attrs.val().flip_x {
            self.inset_x.next = bit_cast::<COORDINATE_BITS, SIZE_BITS>(
                self.image_bounds.value.val().flipped_inset_x,
            );
        }
        self.inset.next = self.inset_x.val();
        if self.hitbox_axis_record.val().vertical {
            self.inset.next =
                bit_cast::<COORDINATE_BITS, SIZE_BITS>(self.image_bounds.value.val().inset_y);
            if self.hitbox_attrs.val().flip_y {
                self.inset.next = bit_cast::<COORDINATE_BITS, SIZE_BITS>(
                    self.image_bounds.value.val().flipped_inset_y,
                );
            }
        }

        self.attrs.next = self.hitbox_attrs.val();
        self.drawn_axis_record.next = self.hitbox_axis_record.val();
        if self.image_bounds.value.val().enabled {
            self.attrs.next.width = self.image_bounds.value.val().width;
            self.attrs.next.height = self.image_bounds.value.val().height;
            self.attrs.next.fill = self.image_bounds.value.val().fill;
            self.drawn_axis_record.next.pixel = (self.hitbox_axis_record.val().pixel
                - self.inset.val())
                & self.coordinate_mask.val();
        }

        // A record arrives in the same clock as its sprite's Y axis record, so the two share a subtractor.
        self.drawn.next = self.hitbox.val();
        if self.image_bounds.value.val().enabled {
            self.drawn.next.x =
                (self.hitbox.val().x - self.inset_x.val()) & self.coordinate_mask.val();
            self.drawn.next.y = self.drawn_axis_record.val().pixel;
            self.drawn.next.attrs = self.attrs.val();
        }
    }
}
