//! The compositor is the renderer's last stage. It picks the frontmost pixel and looks it up in the palette.
//!
//! From front to back, the order is: texts, foreground planes, sprites, and all other tiles. Anything
//! translucent is then blended in, under the texts. In an engine that loads SPRAM from flash, the load screen covers
//! all of these until loading has finished. The fader comes last.
//!
//! Latency: `color` follows `sprite_pixel` and `tile_pixel` by one clock, and `x` and `y` by three. The two
//! pixels must therefore arrive two clocks after their coordinates. Each blender adds one clock, and the fader two.

use super::blend::BlendChain;
use super::fader::Fader;
use super::load_screen::LoadScreen;
use super::text::TextLayer;
use crate::parts::*;
use cartridge::{Assets, Overlays, VideoMode};

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct Compositor {
    pub clock: Signal<In, Clock>,
    pub x: Signal<In, ScreenCoordinate>,
    pub y: Signal<In, ScreenCoordinate>,
    pub text_write: Signal<In, TextWrite>,
    pub dma: Signal<In, DmaWrite>,
    /// This is the sprites' palette index, where 0 is transparent.
    pub sprite_pixel: Signal<In, ColorIndex>,
    /// This is the tiles' palette index, with bit 11 set if the pixel hides sprites.
    pub tile_pixel: Signal<In, LayerPixel>,
    // These three arrive with the two pixels, and are for the blenders.
    pub overlays: Signal<In, Overlays>,
    pub translucent_pixel: Signal<In, ColorIndex>,
    pub sprite_transparency: Signal<In, Bits<2>>,
    pub effect: Signal<In, EffectWrite>,
    pub color: Signal<Out, Color>,

    /// The palette and the characters may be accessed only in blanking. Read data arrives a clock later, on
    /// `entry` or `character`.
    pub asset: Signal<In, AssetAccess>,
    pub entry: Signal<Out, Color>,
    pub character: Signal<Out, Quad>,

    no_character: Param<Quad>,
    palette: Ram<Color, PALETTE_BITS>,
    blend_chain: Vec<BlendChain>,
    /// The texts come after the blenders, and so need their coordinates that much later.
    late_x: Delay<ScreenCoordinate>,
    late_y: Delay<ScreenCoordinate>,
    texts: Vec<TextLayer>,
    load_screen: Vec<LoadScreen>,
    fader: Vec<Fader>,
    blended: Signal<Local, Color>,
    with_text: Signal<Local, Color>,
    unfaded: Signal<Local, Color>,
    glyph: Signal<Local, Glyph>,
    host_entry: Signal<Local, Entry>,
}

impl Compositor {
    pub fn new(mode: VideoMode, assets: &Assets) -> Self {
        let text = |text_layer| TextLayer::new(mode, text_layer);
        let blenders = assets.effects.blenders.len();
        Self {
            blend_chain: optional(blenders > 0, || BlendChain::new(assets)),
            late_x: Delay::new(blenders),
            late_y: Delay::new(blenders),
            fader: assets.effects.fader.into_iter().map(Fader::new).collect(),
            texts: assets.text_layer.iter().map(text).collect(),
            load_screen: assets
                .load_failure
                .iter()
                .map(|message| LoadScreen::new(message))
                .collect(),
            palette: Ram::holding(&assets.palette, Color::unpack(u128::MAX))
                .labelled(label::COMPOSITOR),
            ..Self::default()
        }
    }
}

impl Logic for Compositor {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, palette, late_x, late_y);
        self.host_entry.next = bit_cast::<PALETTE_BITS, ADDRESS_BITS>(self.asset.val().address);
        self.palette.read.next = true;
        if self.asset.val().read {
            self.palette.read_address.next = self.host_entry.val();
        } else if self.sprite_pixel.val().any() && !self.tile_pixel.val().get_bit(11) {
            self.palette.read_address.next =
                bit_cast::<PALETTE_BITS, COLOR_INDEX_BITS>(self.sprite_pixel.val());
        } else {
            self.palette.read_address.next = self.tile_pixel.val().get_bits::<PALETTE_BITS>(0);
        }
        self.palette.write.next = self.asset.val().write && self.asset.val().palette;
        self.palette.write_address.next = self.host_entry.val();
        self.palette.write_data.next = self.asset.val().color;
        self.entry.next = self.palette.read_data.val();

        self.blended.next = self.entry.val();
        for i in 0..self.blend_chain.len() {
            self.blend_chain[i].clock.next = self.clock.val();
            self.blend_chain[i].overlays.next = self.overlays.val();
            self.blend_chain[i].translucent_pixel.next = self.translucent_pixel.val();
            self.blend_chain[i].sprite_transparency.next = self.sprite_transparency.val();
            self.blend_chain[i].has_opaque_sprite.next = self.sprite_pixel.val().any();
            self.blend_chain[i].hides_sprites.next = self.tile_pixel.val().get_bit(11);
            self.blend_chain[i].asset.next = self.asset.val();
            self.blend_chain[i].under.next = self.entry.val();
            self.blended.next = self.blend_chain[i].color.val();
        }

        self.late_x.early.next = self.x.val();
        self.late_y.early.next = self.y.val();
        self.with_text.next = self.blended.val();
        self.glyph.next = 0.into();
        for i in 0..self.texts.len() {
            self.texts[i].asset.next = self.asset.val();
            self.glyph.next = self.texts[i].character.val();
            self.texts[i].clock.next = self.clock.val();
            self.texts[i].x.next = self.late_x.late.val();
            self.texts[i].y.next = self.late_y.late.val();
            self.texts[i].text_write.next = self.text_write.val();
            self.texts[i].under.next = self.blended.val();
            self.with_text.next = self.texts[i].color.val();
        }
        self.character.next = self.no_character.val();
        self.character.next.p0 = bit_cast::<COLOR_INDEX_BITS, 7>(self.glyph.val());

        self.unfaded.next = self.with_text.val();
        for i in 0..self.load_screen.len() {
            self.load_screen[i].clock.next = self.clock.val();
            self.load_screen[i].dma.next = self.dma.val();
            self.load_screen[i].x.next = self.late_x.late.val();
            self.load_screen[i].y.next = self.late_y.late.val();
            self.load_screen[i].under.next = self.with_text.val();
            self.unfaded.next = self.load_screen[i].color.val();
        }

        self.color.next = self.unfaded.val();
        for i in 0..self.fader.len() {
            self.fader[i].clock.next = self.clock.val();
            self.fader[i].effect.next = self.effect.val();
            self.fader[i].cancel.next = self.dma.val().failed;
            self.fader[i].under.next = self.unfaded.val();
            self.color.next = self.fader[i].color.val();
        }
    }
}
