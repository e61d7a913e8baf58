//! This block draws texts over the picture, as a stage of the compositor.
//!
//! All the texts share one character RAM and one font ROM of 8 × 8 glyphs. The rules write characters through
//! `text_write`, and a host through `asset`. Wherever no text is drawn, `under` passes through to `color`.
//!
//! Latency: `under` and `color` belong to the pixel that was on `x` and `y` three clocks earlier.

mod text_agu;
mod window;

use crate::parts::*;
use cartridge::{TextConfig, TextLayerConfig, VideoMode};
use text_agu::{TEXT_BITS, TextAgu};

#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct TextColors {
    foreground: Color,
    background: Color,
    has_background: Bit,
    has_gaps: Bit,
}

/// This tag travels down the pipeline with a pixel while its character and its glyph are read.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct PixelTag {
    text: Bits<TEXT_BITS>,
    column: Bits<3>,
    row: Bits<3>,
}

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct TextLayer {
    pub clock: Signal<In, Clock>,
    pub x: Signal<In, ScreenCoordinate>,
    pub y: Signal<In, ScreenCoordinate>,
    /// The rules may write only in vertical blanking, and not in its last line.
    pub text_write: Signal<In, TextWrite>,
    pub under: Signal<In, Color>,
    pub color: Signal<Out, Color>,
    /// A host's access is allowed only in blanking, and never together with a `text_write`. Read data is on
    /// `character` a clock later.
    pub asset: Signal<In, AssetAccess>,
    pub character: Signal<Out, Glyph>,

    agu: TextAgu,
    characters: Ram<Glyph, CHARACTER_BITS>,
    font: Rom<Bits<8>, 10>,
    colors: Lookup<TextColors, TEXT_BITS>,

    with_character: DFF<PixelTag>,
    with_glyph: DFF<PixelTag>,
    text: DFF<Bits<TEXT_BITS>>,
    is_foreground: DFF<Bit>,
    /// The character is padding. The two bits go with `with_glyph` and with `text`.
    is_gap: DFF<Bits<2>>,
    character_index: Signal<Local, Bits<CHARACTER_BITS>>,
    bytes: Signal<Local, Quad>,
}

impl TextLayer {
    pub fn new(mode: VideoMode, text_layer: &TextLayerConfig) -> Self {
        let colors = |text: &TextConfig| TextColors {
            foreground: text.foreground,
            background: text.background.unwrap_or_default(),
            has_background: text.background.is_some(),
            has_gaps: text.has_gaps,
        };
        let typed = if text_layer.is_dynamic || text_layer.writable {
            text_layer.glyphs.len()
        } else {
            1
        };
        let rows = text_layer.glyphs.iter().flatten().map(|row| row.to_bits());
        Self {
            agu: TextAgu::new(mode, &text_layer.texts),
            characters: Ram::new(text_layer.characters.clone(), index_mask(typed).val())
                .labelled(label::COMPOSITOR),
            font: Rom::new(rows.collect()).labelled(label::COMPOSITOR),
            colors: Lookup::new((1..).zip(text_layer.texts.iter().map(colors))),
            ..Self::default()
        }
    }
}

impl Logic for TextLayer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(
            self,
            clock,
            with_character,
            with_glyph,
            text,
            is_foreground,
            is_gap
        );
        clock!(self, clock, agu, characters, font);
        self.agu.x.next = self.x.val();
        self.agu.y.next = self.y.val();
        self.agu.text_write.next = self.text_write.val();

        self.characters.write.next = self.text_write.val().write;
        self.characters.write_address.next = self.text_write.val().address;
        self.characters.write_data.next = self.text_write.val().glyph;
        self.characters.read.next = true;
        self.characters.read_address.next = self.agu.address.val();
        self.character_index.next =
            bit_cast::<CHARACTER_BITS, ADDRESS_BITS>(self.asset.val().address);
        self.bytes.next = self.asset.val().quad;
        if self.asset.val().text && self.asset.val().read {
            self.characters.read_address.next = self.character_index.val();
        }
        if self.asset.val().text && self.asset.val().write {
            self.characters.write.next = true;
            self.characters.write_address.next = self.character_index.val();
            self.characters.write_data.next = bit_cast::<7, COLOR_INDEX_BITS>(self.bytes.val().p0);
        }
        self.character.next = self.characters.read_data.val();
        self.with_character.d.next.text = self.agu.text.val();
        self.with_character.d.next.column = self.agu.column.val();
        self.with_character.d.next.row = self.agu.row.val();

        self.font.read.next = true;
        self.font.address.next = (bit_cast::<10, 7>(self.characters.read_data.val()) << 3)
            | bit_cast::<10, 3>(self.with_character.q.val().row);
        self.with_glyph.d.next = self.with_character.q.val();

        self.is_gap.d.next =
            (self.is_gap.q.val() << 1).replace_bit(0, self.characters.read_data.val() == 0);
        self.text.d.next = self.with_glyph.q.val().text;
        self.is_foreground.d.next = self.with_glyph.q.val().text.any()
            && self
                .font
                .data
                .val()
                .get_bit(self.with_glyph.q.val().column.index());

        self.colors.key.next = self.text.q.val();
        self.color.next = self.under.val();
        if self.is_foreground.q.val() {
            self.color.next = self.colors.value.val().foreground;
        } else if self.colors.value.val().has_background
            && !(self.colors.value.val().has_gaps && self.is_gap.q.val().get_bit(1))
        {
            self.color.next = self.colors.value.val().background;
        }
    }
}
