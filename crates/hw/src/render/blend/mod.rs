//! This stage of the compositor lays every overlay over the opaque picture, from back to front.
//!
//! An opaque sprite hides the overlays that lie behind the sprites, and an opaque plane in front hides the
//! translucent sprites. Whatever an opaque plane hides of other planes has already been taken out of `overlays`.
//!
//! Latency: `under` must follow the pixels by one clock. `color` follows `under` by one clock for each blender.

mod blender;
mod channel;

use crate::parts::*;
use blender::Blender;
use cartridge::{Assets, OVERLAY_BITS, OverlaySource, Overlays};

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct BlendChain {
    pub clock: Signal<In, Clock>,
    /// These are the overlays of the planes and the floor.
    pub overlays: Signal<In, Overlays>,
    pub translucent_pixel: Signal<In, ColorIndex>,
    pub sprite_transparency: Signal<In, Bits<2>>,
    pub has_opaque_sprite: Signal<In, Bit>,
    pub hides_sprites: Signal<In, Bit>,

    pub under: Signal<In, Color>,
    pub color: Signal<Out, Color>,
    pub asset: Signal<In, AssetAccess>,

    front_slots: Param<Overlays>,
    sprite_slot: Param<Overlays>,
    sprite_slot_start: Param<Bits<6>>,
    blenders: Vec<Blender>,
    shown: Signal<Local, Overlays>,
}

impl BlendChain {
    pub fn new(assets: &Assets) -> Self {
        let effects = &assets.effects;
        let sprite_slot = effects.slots(OverlaySource::Sprites).next().unwrap_or(0);
        Self {
            front_slots: Param::new(effects.slot_mask(|it| it.is_front)),
            sprite_slot: Param::new(effects.slot_mask(|it| it.source == OverlaySource::Sprites)),
            sprite_slot_start: Param::of(OVERLAY_BITS * sprite_slot),
            blenders: (0..effects.blenders.len())
                .map(|stage| Blender::new(assets, stage))
                .collect(),
            ..Self::default()
        }
    }
}

impl Logic for BlendChain {
    #[hdl_gen]
    fn update(&mut self) {
        self.shown.next = self.overlays.val();
        if self.has_opaque_sprite.val() {
            self.shown.next = self.overlays.val() & self.front_slots.val();
        }
        if !self.hides_sprites.val() {
            self.shown.next = self.shown.val()
                | ((bit_cast::<64, COLOR_INDEX_BITS>(self.translucent_pixel.val())
                    << self.sprite_slot_start.val())
                    & self.sprite_slot.val());
        }

        self.color.next = self.under.val();
        for i in 0..self.blenders.len() {
            self.blenders[i].clock.next = self.clock.val();
            self.blenders[i].overlays.next = self.shown.val();
            self.blenders[i].sprite_transparency.next = self.sprite_transparency.val();
            self.blenders[i].asset.next = self.asset.val();
            self.blenders[i].under.next = self.under.val();
            self.color.next = self.blenders[i].color.val();
        }
        for i in 1..self.blenders.len() {
            self.blenders[i].under.next = self.blenders[i - 1].color.val();
        }
    }
}
