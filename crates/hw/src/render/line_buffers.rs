//! This block is the double line buffer between the sprite renderer and the compositor.
//!
//! One line of sprite pixels is shown while the other is painted, and they swap at `line_end`. Even and odd
//! words are in separate banks, so one `line_write` can write two neighbouring words. Each word is cleared
//! soon after it is read, so a line is transparent when its turn to be painted comes. For that to work, `x`
//! must sweep the line in order.
//!
//! Latency: two clocks from `x` to `pixel`.

use super::line_bank::LineBank;
use super::row_blitter::LineWrite;
use crate::parts::*;

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct LineBuffers {
    pub clock: Signal<In, Clock>,
    pub line_end: Signal<In, Bit>,
    pub line_write: Signal<In, LineWrite>,
    pub x: Signal<In, ScreenCoordinate>,
    pub pixel: Signal<Out, ColorIndex>,

    even: LineBank,
    odd: LineBank,
    showing_odd: DFF<Bit>,
    lane: DFF<Bits<3>>,
    picked: DFF<ColorIndex>,
    shown: Signal<Local, Quad>,
}

impl LineBuffers {
    pub fn new(visible_pixels: usize, color_depth: usize) -> Self {
        let words = visible_pixels.div_ceil(4).next_power_of_two().max(2);
        Self {
            even: LineBank::new(words, color_depth, false),
            odd: LineBank::new(words, color_depth, true),
            ..Self::default()
        }
    }
}

impl Logic for LineBuffers {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, showing_odd, lane, picked);
        clock!(self, clock, even, odd);
        self.showing_odd.d.next = self.showing_odd.q.val() ^ self.line_end.val();
        self.even.showing_odd.next = self.showing_odd.q.val();
        self.even.line_write.next = self.line_write.val();
        self.even.is_own.next = !(self.line_write.val().word & 1).any();
        self.even.x.next = self.x.val();
        self.odd.showing_odd.next = self.showing_odd.q.val();
        self.odd.line_write.next = self.line_write.val();
        self.odd.is_own.next = (self.line_write.val().word & 1).any();
        self.odd.x.next = self.x.val();

        self.lane.d.next = self.x.val().get_bits::<3>(0);
        self.shown.next = self.even.shown.val();
        if self.lane.q.val().get_bit(2) {
            self.shown.next = self.odd.shown.val();
        }
        match self.lane.q.val().get_bits::<2>(0).index() {
            0 => self.picked.d.next = self.shown.val().p0,
            1 => self.picked.d.next = self.shown.val().p1,
            2 => self.picked.d.next = self.shown.val().p2,
            _ => self.picked.d.next = self.shown.val().p3,
        }
        self.pixel.next = self.picked.q.val();
    }
}
