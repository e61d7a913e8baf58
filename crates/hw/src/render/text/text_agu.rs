//! This AGU finds the text under the beam, the address of its character, and the pixel within the glyph.
//!
//! It is the first half of the text layer's pipeline. Where texts overlap, the last one wins.
//!
//! Latency: in effect none. The AGU has three stages, but keeps its own pixel counter three ahead of the
//! beam, so the outputs belong to the current `x` and `y`. These must follow the raster scan.

use super::window::TextWindow;
use crate::parts::*;
use cartridge::{TextConfig, VideoMode};

pub const TEXT_BITS: usize = 7;

#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct TextParams {
    left: ScreenCoordinate,
    top: ScreenCoordinate,
    scale_bits: Bits<3>,
    start: Bits<CHARACTER_BITS>,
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

    /// `ahead` wraps to 0 in the clock after the beam is at `turning_x`. `last_y` is the frame's last line.
    turning_x: Param<ScreenCoordinate>,
    last_y: Param<ScreenCoordinate>,
    numbers: Vec<Param<Bits<TEXT_BITS>>>,
    windows: Vec<TextWindow>,
    param_table: Lookup<TextParams, TEXT_BITS>,

    ahead: DFF<ScreenCoordinate>,
    line: DFF<ScreenCoordinate>,
    chosen: DFF<Bits<TEXT_BITS>>,
    placed: DFF<Bits<TEXT_BITS>>,
    params: DFF<TextParams>,
    past_left: DFF<ScreenCoordinate>,
    past_top: DFF<ScreenCoordinate>,
    across: Signal<Local, ScreenCoordinate>,
    down: Signal<Local, ScreenCoordinate>,
}

impl TextAgu {
    pub fn new(mode: VideoMode, texts: &[TextConfig]) -> Self {
        let params = |text: &TextConfig| TextParams {
            // The pixel counter has advanced by two when this is subtracted from it.
            left: bits_of(text.position[0] + 2),
            top: bits_of(text.position[1]),
            scale_bits: bits_of(text.scale.ilog2() as usize),
            start: bits_of(text.start),
        };
        Self {
            turning_x: Param::of(mode.horizontal.total() - 4),
            last_y: Param::of(mode.vertical.total() - 1),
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
        dff_setup!(self, clock, ahead, line, chosen, placed, params);
        dff_setup!(self, clock, past_left, past_top);
        self.ahead.d.next = self.ahead.q.val() + 1;
        if self.x.val() == self.turning_x.val() {
            self.ahead.d.next = 0.into();
            self.line.d.next = self.y.val() + 1;
            if self.y.val() == self.last_y.val() {
                self.line.d.next = 0.into();
            }
        }

        self.chosen.d.next = 0.into();
        for i in 0..self.windows.len() {
            self.windows[i].clock.next = self.clock.val();
            self.windows[i].x.next = self.ahead.q.val();
            self.windows[i].y.next = self.line.q.val();
            self.windows[i].text_write.next = self.text_write.val();
            if self.windows[i].covers.val() {
                self.chosen.d.next = self.numbers[i].val();
            }
        }

        self.param_table.key.next = self.chosen.q.val();
        self.placed.d.next = self.chosen.q.val();
        self.params.d.next = self.param_table.value.val();
        self.past_left.d.next = self.ahead.q.val() - self.param_table.value.val().left;
        self.past_top.d.next = self.line.q.val() - self.param_table.value.val().top;

        self.across.next = self.past_left.q.val() >> self.params.q.val().scale_bits;
        self.down.next = self.past_top.q.val() >> self.params.q.val().scale_bits;
        self.text.next = self.placed.q.val();
        self.address.next = self.params.q.val().start
            + bit_cast::<CHARACTER_BITS, 7>(self.across.val().get_bits::<7>(3));
        self.column.next = self.across.val().get_bits::<3>(0);
        self.row.next = self.down.val().get_bits::<3>(0);
    }
}
