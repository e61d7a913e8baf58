//! The world owns every sprite's state: its position, velocity, attributes and animation.
//!
//! The stages of a step, the rules and a host all share its one port, through the [`WorldArbiter`]. A block
//! that needs its own copy for speed fills it from the records of the [`SpriteDma`]. At power-on the memories
//! hold the scene's initial sprites.
//!
//! Latency: the data for `slot` is returned a clock later. An edit writes to the same `slot`, and can be read
//! back from the next clock on.

mod arbiter;
mod arbiter_stage;
mod camera_transform;
mod hitbox_offset;
mod motion_ram;
mod port;
mod record;
mod sprite_dma;
mod turned_bounds;

pub use arbiter::WorldArbiter;
pub use camera_transform::CameraTransform;
pub use motion_ram::MotionRam;
pub use port::{
    AnimEdit, AnimState, BAND_PIXELS, COOLDOWN_STEPS, Edit, Event, MotionState, Slot, WorldPort,
    WorldSocket,
};
pub use record::{AxisRecord, Record};
pub use sprite_dma::SpriteDma;
pub use turned_bounds::TurnedBounds;

use super::parts::*;
use cartridge::{Contacts, SpritePool, WorldBounds};

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct World {
    pub clock: Signal<In, Clock>,
    pub port: WorldSocket,
    /// The running stage reports its events here, and the port passes them to every client.
    pub events: Signal<In, Event>,
    /// If the positions are in SPRAM, the flash loader writes them here before the first step.
    pub dma: Signal<In, DmaWrite>,

    motion_ram: MotionRam,
    attrs: Ram<Attributes, INDEX_BITS>,
    anims: Ram<AnimState, INDEX_BITS>,
}

impl World {
    pub fn new(pool: &SpritePool, bounds: WorldBounds, contacts: &Contacts) -> Self {
        Self {
            motion_ram: MotionRam::new(pool, bounds, contacts),
            attrs: attrs(pool, contacts.pixel_exact),
            anims: anims(pool),
            ..Self::default()
        }
    }
}

/// Returns whether the world must store each sprite's fill and flips. If a sprite's look never changes, the
/// renderer has it in ROM, and only the pixel test needs it here.
pub fn keeps_looks(pool: &SpritePool, pixel_exact: bool) -> bool {
    let edited = pool.as_drawn().editable.attrs;
    pixel_exact
        || (edited.width | edited.height).any()
        || edited.fill.any()
        || edited.flip_x
        || edited.flip_y
}

fn attrs(pool: &SpritePool, pixel_exact: bool) -> Ram<Attributes, INDEX_BITS> {
    let keeps_looks = keeps_looks(pool, pixel_exact);
    let stored = |attrs: Attributes| Attributes {
        fill: if keeps_looks { attrs.fill } else { 0.into() },
        flip_x: attrs.flip_x && keeps_looks,
        flip_y: attrs.flip_y && keeps_looks,
        ..attrs
    };
    let contents = pool.slots().map(|sprite| stored(sprite.attrs));
    Ram::new(contents.collect(), pool.editable.attrs).labelled(label::SPRITES)
}

fn anims(pool: &SpritePool) -> Ram<AnimState, INDEX_BITS> {
    let longest = pool
        .animations
        .iter()
        .map(|anim_id| anim_id.last_tick.index());
    let is_chosen = pool.editable.image.any();
    let mut writable = AnimState {
        pose: pool.editable.pose,
        style: pool.editable.style,
        ..AnimState::default()
    };
    if is_chosen || !pool.animations.is_empty() {
        writable.image = pool.image_mask();
        writable.tick = index_mask(longest.max().unwrap_or(0) + 1).val();
    }
    if is_chosen {
        writable.anim_id = index_mask(pool.animations.len() + 1).val();
    }
    let first = pool.slots().map(|sprite| AnimState {
        image: sprite.image,
        tick: 0.into(),
        anim_id: sprite.anim_id,
        pose: sprite.pose,
        style: sprite.style,
    });
    Ram::new(first.collect(), writable).labelled(label::SPRITES)
}

impl Logic for World {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, motion_ram, attrs, anims);
        self.port.event.next = self.events.val();

        self.motion_ram.dma.next = self.dma.val();
        self.motion_ram.slot.next = self.port.slot.val();
        self.motion_ram.edit.next = self.port.edit.val();
        self.port.position.next = self.motion_ram.position.val();
        self.port.across.next = self.motion_ram.across.val();
        self.port.motion.next = self.motion_ram.motion.val();

        self.attrs.read.next = true;
        self.attrs.read_address.next = self.port.slot.val().sprite;
        self.attrs.write.next = self.port.edit.val().write_attrs;
        self.attrs.write_address.next = self.port.slot.val().sprite;
        self.attrs.write_data.next = self.port.edit.val().attrs;
        self.port.attrs.next = self.attrs.read_data.val();

        self.anims.read.next = true;
        self.anims.read_address.next = self.port.slot.val().sprite;
        self.anims.write.next = self.port.anim_edit.val().write;
        self.anims.write_address.next = self.port.slot.val().sprite;
        self.anims.write_data.next = self.port.anim_edit.val().anim;
        self.port.anim.next = self.anims.read_data.val();
    }
}
