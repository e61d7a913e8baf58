//! A blender lays one overlay over the picture. It is a stage of the compositor, and has its own copy of the palette.
//!
//! An overlay is a translucent plane, the floor, or the translucent sprites. A plane's transparency goes with each of
//! its colours, and a sprite's comes with its pixel.
//!
//! Latency: for the blender of stage n, counted from 0, `under` must follow `overlays` by n + 1 clocks. `color`
//! follows `under` by one.

use super::channel::BlendChannel;
use crate::parts::*;
use cartridge::{Assets, OVERLAY_BITS, OverlaySource, Overlays};

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct OverlayPixel {
    entry: Bits<OVERLAY_BITS>,
    transparency: Bits<2>,
}

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct Blender {
    pub clock: Signal<In, Clock>,
    pub overlays: Signal<In, Overlays>,
    pub sprite_transparency: Signal<In, Bits<2>>,
    pub under: Signal<In, Color>,
    pub color: Signal<Out, Color>,
    /// Writes to the palette are allowed only in blanking.
    pub asset: Signal<In, AssetAccess>,

    slot_start: Param<Bits<6>>,
    takes_sprites: Param<Bit>,
    delay: Delay<OverlayPixel>,
    palette: Ram<Color, PALETTE_BITS>,
    transparencies: Rom<Bits<2>, PALETTE_BITS>,
    is_covered: DFF<Bit>,
    own_transparency: DFF<Bits<2>>,
    transparency: Signal<Local, Bits<2>>,
    red: BlendChannel,
    green: BlendChannel,
    blue: BlendChannel,
    blended: DFF<Color>,
}

impl Blender {
    pub fn new(assets: &Assets, stage: usize) -> Self {
        let takes_sprites = assets.effects.blenders[stage].source == OverlaySource::Sprites;
        let mut blender = Self {
            slot_start: Param::of(OVERLAY_BITS * stage),
            takes_sprites: Param::new(takes_sprites),
            delay: Delay::new(stage),
            palette: Ram::holding(&assets.palette, Color::unpack(u128::MAX))
                .labelled(label::COMPOSITOR),
            ..Self::default()
        };
        if !takes_sprites {
            blender.transparencies = Rom::in_logic(assets.effects.transparencies.clone());
        }
        blender
    }
}

impl Logic for Blender {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, is_covered, own_transparency, blended);
        clock!(self, clock, delay, palette, transparencies);
        self.delay.early.next.entry = self
            .overlays
            .val()
            .get_bits::<OVERLAY_BITS>(self.slot_start.val().index());
        self.delay.early.next.transparency = 0.into();
        if self.takes_sprites.val() {
            self.delay.early.next.transparency = self.sprite_transparency.val();
        }

        self.palette.read.next = true;
        self.palette.read_address.next =
            bit_cast::<PALETTE_BITS, OVERLAY_BITS>(self.delay.late.val().entry);
        self.palette.write.next = self.asset.val().write && self.asset.val().palette;
        self.palette.write_address.next =
            bit_cast::<PALETTE_BITS, ADDRESS_BITS>(self.asset.val().address);
        self.palette.write_data.next = self.asset.val().color;
        self.transparencies.read.next = true;
        self.transparencies.address.next = self.palette.read_address.val();
        self.is_covered.d.next = self.delay.late.val().entry.any();
        self.own_transparency.d.next = self.delay.late.val().transparency;

        self.transparency.next = self.transparencies.data.val() | self.own_transparency.q.val();
        self.red.over.next = self.palette.read_data.val().red;
        self.red.under.next = self.under.val().red;
        self.red.transparency.next = self.transparency.val();
        self.green.over.next = self.palette.read_data.val().green;
        self.green.under.next = self.under.val().green;
        self.green.transparency.next = self.transparency.val();
        self.blue.over.next = self.palette.read_data.val().blue;
        self.blue.under.next = self.under.val().blue;
        self.blue.transparency.next = self.transparency.val();
        self.blended.d.next = self.under.val();
        if self.is_covered.q.val() {
            self.blended.d.next.red = self.red.blended.val();
            self.blended.d.next.green = self.green.blended.val();
            self.blended.d.next.blue = self.blue.blended.val();
        }
        self.color.next = self.blended.q.val();
    }
}
