//! This AGU finds the text under the beam, the address of its character, and the pixel within the glyph.
//!
//! It is the first half of the text layer's pipeline. Where texts overlap, the last one wins.
//!
//! Latency: the outputs belong to the current `x` and `y`, which must follow the raster scan. Finding the text takes
//! three stages, so the windows open three pixels early.

use super::window::TextWindow;
use crate::parts::*;
use cartridge::{TEXT_ROW_STRIDE, TextConfig, VideoMode};

pub const TEXT_BITS: usize = 7;
/// This is wide enough for the last column of the last character, at the largest scale.
const OFFSET_BITS: usize = CHARACTER_BITS + 3 + 7;

#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct TextParams {
    /// Adding these to the beam's position gives its distance from the top left of the character at address 0, as
    /// if the text went back that far.
    x_offset: Bits<OFFSET_BITS>,
    y_offset: ScreenCoordinate,
    scale_bits: Bits<3>,
}

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct TextAgu {
    pub clock: Signal<In, Clock>,
    pub x: Signal<In, ScreenCoordinate>,
    pub y: Signal<In, ScreenCoordinate>,
    pub text_write: Signal<In, TextWrite>,
    /// Texts are numbered from 1, and 0 means that no text covers the pixel.
    pub text: Signal<Out, Bits<TEXT_BITS>>,
    pub address: Signal<Out, Bits<CHARACTER_BITS>>,
    pub column: Signal<Out, Bits<3>>,
    pub row: Signal<Out, Bits<3>>,

    /// The windows move on to the next scanline when the beam is here, in blanking.
    turning_x: Param<ScreenCoordinate>,
    /// This has the bits that the number of a text's row can have.
    row_mask: Param<Bits<CHARACTER_BITS>>,
    stride_bits: Param<Bits<3>>,
    numbers: Vec<Param<Bits<TEXT_BITS>>>,
    windows: Vec<TextWindow>,
    param_table: Lookup<TextParams, TEXT_BITS>,

    chosen: DFF<Bits<TEXT_BITS>>,
    placed: DFF<Bits<TEXT_BITS>>,
    params: DFF<TextParams>,
    across: Signal<Local, Bits<OFFSET_BITS>>,
    down: Signal<Local, ScreenCoordinate>,
    text_row: Signal<Local, Bits<CHARACTER_BITS>>,
}

impl TextAgu {
    pub fn new(mode: VideoMode, texts: &[TextConfig]) -> Self {
        let params = |text: &TextConfig| TextParams {
            x_offset: bits_of((8 * text.scale * text.start).wrapping_sub(text.position[0])),
            y_offset: bits_of(text.position[1].wrapping_neg()),
            scale_bits: bits_of(text.scale.ilog2() as usize),
        };
        Self {
            turning_x: Param::of(mode.horizontal.total() - 4),
            row_mask: index_mask(texts.iter().map(|it| it.rows).fold(1, usize::max)),
            stride_bits: Param::of(TEXT_ROW_STRIDE.ilog2() as usize),
            numbers: (1..=texts.len()).map(Param::of).collect(),
            windows: texts
                .iter()
                .map(|text| TextWindow::new(mode, text))
                .collect(),
            param_table: Lookup::new((1..).zip(texts.iter().map(params))),
            ..Self::default()
        }
    }
}

impl Logic for TextAgu {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, chosen, placed, params);
        self.chosen.d.next = 0.into();
        for i in 0..self.windows.len() {
            self.windows[i].clock.next = self.clock.val();
            self.windows[i].x.next = self.x.val();
            self.windows[i].y.next = self.y.val();
            self.windows[i].turns.next = self.x.val() == self.turning_x.val();
            self.windows[i].text_write.next = self.text_write.val();
            if self.windows[i].covers.val() {
                self.chosen.d.next = self.numbers[i].val();
            }
        }

        self.param_table.key.next = self.chosen.q.val();
        self.placed.d.next = self.chosen.q.val();
        self.params.d.next = self.param_table.value.val();

        // Between texts the outputs stand still, which saves power, and time in a simulator.
        self.across.next = self.params.q.val().x_offset;
        if self.placed.q.val().any() {
            self.across.next =
                self.params.q.val().x_offset + bit_cast::<OFFSET_BITS, SCREEN_BITS>(self.x.val());
        }
        self.across.next = self.across.val() >> self.params.q.val().scale_bits;
        self.down.next = self.y.val() + self.params.q.val().y_offset;
        self.down.next = self.down.val() >> self.params.q.val().scale_bits;
        self.text.next = self.placed.q.val();
        self.text_row.next =
            bit_cast::<CHARACTER_BITS, 7>(self.down.val().get_bits::<7>(3)) & self.row_mask.val();
        self.address.next = self.across.val().get_bits::<CHARACTER_BITS>(3)
            + (self.text_row.val() << self.stride_bits.val());
        self.column.next = self.across.val().get_bits::<3>(0);
        self.row.next = self.down.val().get_bits::<3>(0);
    }
}
