//! This DMA streams every sprite out of the world, in index order, to the blocks that keep a copy.
//!
//! The renderer draws from its copy while the next step changes the world. The detector tests its copy while
//! responses change the world. After a pulse on `start`, the DMA claims the world's port and reads X and then
//! Y of each sprite. It never writes, and the stream cannot be stalled.
//!
//! Latency: a run takes two clocks per sprite, plus one. `done` comes with the last record.

use super::hitbox_offset::HitboxOffset;
use super::port::{AnimEdit, Edit, Slot, WorldPort};
use super::record::{AxisRecord, Record};
use crate::parts::*;
use cartridge::{SpritePool, WorldBounds};

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct SpriteDma {
    pub clock: Signal<In, Clock>,
    pub start: Signal<In, Bit>,
    pub done: Signal<Out, Bit>,
    pub world: WorldPort,

    pub record: Signal<Out, Record>,
    /// The pose goes with both kinds of record. It would be part of them, but no signal may be wider than 128 bits.
    pub pose: Signal<Out, Pose>,

    /// These records have the image's bounds in place of the hit box. They are valid only while `committing`.
    pub committed: Signal<Out, Record>,
    pub committing: Signal<In, Bit>,
    /// The sprites have just been moved. If this is low, the records say that they stand still.
    pub has_moved: Signal<In, Bit>,
    pub axis_record: Signal<Out, AxisRecord>,

    last_sprite: Param<SpriteIndex>,
    sprite_mask: Param<SpriteIndex>,
    no_edit: Param<Edit>,
    no_anim_edit: Param<AnimEdit>,
    hitbox_offset: Vec<HitboxOffset>,
    hitbox_axis_record: Signal<Local, AxisRecord>,
    reading: DFF<Bit>,
    cursor: DFF<Slot>,
    was_reading: DFF<Bit>,
    was_cursor: DFF<Slot>,
    travel_x: DFF<Travel>,
    was_placed: DFF<Bit>,
}

impl SpriteDma {
    pub fn new(pool: &SpritePool, bounds: WorldBounds) -> Self {
        let sprites = pool.count();
        let has_image_bounds = pool
            .behaviour
            .iter()
            .any(|behaviour| behaviour.image_bounds.enabled);
        Self {
            hitbox_offset: optional(has_image_bounds, || HitboxOffset::new(pool, bounds)),
            last_sprite: Param::of(sprites - 1),
            sprite_mask: index_mask(sprites),
            ..Self::default()
        }
    }
}

impl Logic for SpriteDma {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, reading, cursor, was_reading, was_cursor);
        dff_setup!(self, clock, travel_x, was_placed);
        if self.reading.q.val() {
            self.cursor.d.next.vertical = !self.cursor.q.val().vertical;
            if self.cursor.q.val().vertical {
                self.cursor.d.next.sprite =
                    (self.cursor.q.val().sprite + 1) & self.sprite_mask.val();
                self.reading.d.next = self.cursor.q.val().sprite != self.last_sprite.val();
            }
        } else {
            self.cursor.d.next.sprite = 0.into();
            self.reading.d.next = self.start.val();
        }
        self.was_reading.d.next = self.reading.q.val();
        self.was_cursor.d.next = self.cursor.q.val();
        self.done.next = self.was_reading.q.val() && !self.reading.q.val();

        self.world.claim.next = self.reading.q.val();
        self.world.slot.next = self.cursor.q.val();
        self.world.anim_edit.next = self.no_anim_edit.val();
        self.world.edit.next = self.no_edit.val();

        self.hitbox_axis_record.next.valid = self.was_reading.q.val() && self.committing.val();
        self.hitbox_axis_record.next.vertical = self.was_cursor.q.val().vertical;
        self.hitbox_axis_record.next.pixel = self.world.position.val().pixel;
        self.hitbox_axis_record.next.velocity = self.world.motion.val().velocity;
        self.hitbox_axis_record.next.length = self.world.attrs.val().width;
        if self.was_cursor.q.val().vertical {
            self.hitbox_axis_record.next.length = self.world.attrs.val().height;
        }
        self.record.next.valid = self.was_cursor.q.val().vertical;
        self.record.next.sprite = self.was_cursor.q.val().sprite;
        self.record.next.x = self.world.across.val();
        self.record.next.y = self.world.position.val().pixel;
        self.record.next.image = self.world.anim.val().image;
        self.pose.next = self.world.anim.val().pose;
        self.record.next.attrs = self.world.attrs.val();
        self.travel_x.d.next = self.world.motion.val().travel;
        self.was_placed.d.next = self.world.motion.val().was_placed;
        self.record.next.travel_x = 0.into();
        self.record.next.travel_y = 0.into();
        self.record.next.was_placed = false;
        if self.has_moved.val() && !self.world.attrs.val().absent {
            self.record.next.travel_x = self.travel_x.q.val();
            self.record.next.travel_y = self.world.motion.val().travel;
            self.record.next.was_placed = self.was_placed.q.val();
        }
        self.axis_record.next = self.hitbox_axis_record.val();
        self.committed.next = self.record.val();
        for i in 0..self.hitbox_offset.len() {
            self.hitbox_offset[i].hitbox.next = self.record.val();
            self.hitbox_offset[i].hitbox_axis_record.next = self.hitbox_axis_record.val();
            self.axis_record.next = self.hitbox_offset[i].drawn_axis_record.val();
            self.committed.next = self.hitbox_offset[i].drawn.val();
        }
        self.committed.next.valid = self.record.val().valid && self.committing.val();
    }
}
