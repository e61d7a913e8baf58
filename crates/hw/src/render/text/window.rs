//! This block tells the text AGU whether a point is inside one text's rectangle while that text is shown.
//!
//! `x` and `y` must follow the raster scan, because the block sets and clears flags at the rectangle's edges.
//! That takes far less logic than magnitude comparators. A text that the rules show and hide, through
//! `text_write`, is hidden at power-on.
//!
//! Latency: `covers` describes the pixel that the beam will reach in two clocks, even if that is on the next scanline.

use crate::parts::*;
use cartridge::{TextConfig, VideoMode};

#[derive(LogicBlock, Default)]
pub struct TextWindow {
    pub clock: Signal<In, Clock>,
    pub x: Signal<In, ScreenCoordinate>,
    pub y: Signal<In, ScreenCoordinate>,
    /// This must pulse once in each horizontal blanking, at least four clocks before its end.
    pub turns: Signal<In, Bit>,
    pub text_write: Signal<In, TextWrite>,
    pub covers: Signal<Out, Bit>,

    // The flags change after the beam has been at these positions, just before the edges.
    left: Param<ScreenCoordinate>,
    right: Param<ScreenCoordinate>,
    top: Param<ScreenCoordinate>,
    bottom: Param<ScreenCoordinate>,
    always_shown: Param<Bit>,
    number: Param<Bits<6>>,

    in_columns: DFF<Bit>,
    in_rows: DFF<Bit>,
    shown: DFF<Bit>,
    character_index: Signal<Local, Bits<CHARACTER_BITS>>,
}

impl TextWindow {
    pub fn new(mode: VideoMode, text: &TextConfig) -> Self {
        let ([left, top], side) = (text.position, 8 * text.scale);
        let VideoMode {
            horizontal,
            vertical,
        } = mode;
        let column = |x: usize| {
            Param::of((x.min(horizontal.active) + horizontal.total() - 3) % horizontal.total())
        };
        let line = |y: usize| {
            Param::of((y.min(vertical.active) + vertical.total() - 1) % vertical.total())
        };
        Self {
            left: column(left),
            right: column(left + side * text.length),
            top: line(top),
            bottom: line(top + side * text.rows),
            always_shown: Param::new(text.number.is_none()),
            number: Param::of(text.number.unwrap_or(0)),
            ..Self::default()
        }
    }
}

impl Logic for TextWindow {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, in_columns, in_rows, shown);
        self.in_columns.d.next = (self.in_columns.q.val() || self.x.val() == self.left.val())
            && self.x.val() != self.right.val();
        if self.turns.val() {
            self.in_rows.d.next = (self.in_rows.q.val() || self.y.val() == self.top.val())
                && self.y.val() != self.bottom.val();
        }
        self.character_index.next = self.text_write.val().address;
        if self.text_write.val().reveal
            && self.character_index.val().get_bits::<6>(0) == self.number.val()
        {
            self.shown.d.next = self.text_write.val().shown;
        }
        self.covers.next = (self.in_columns.q.val() && self.in_rows.q.val())
            && (self.always_shown.val() || self.shown.q.val());
    }
}
