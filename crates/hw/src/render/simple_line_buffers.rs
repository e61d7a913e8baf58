//! This block is the sprites' double line buffer, for a scene whose scanlines are never crowded.
//!
//! One line is shown while the other is painted, and they swap at `line_end`. Both are in one RAM, whose write port
//! clears the shown line in horizontal blanking. So the blitter must finish within the visible part of a scanline,
//! must never spill, and must leave `line_write.quad` transparent when it is idle. Blanking must have a clock for
//! each word of a line.
//!
//! Latency: two clocks from `x` to `pixel`.

use super::row_blitter::LineWrite;
use crate::parts::*;

#[derive(LogicBlock, Default)]
pub struct SimpleLineBuffers {
    pub clock: Signal<In, Clock>,
    pub line_end: Signal<In, Bit>,
    pub line_write: Signal<In, LineWrite>,
    /// This is the beam's position, which is not divided by the scale.
    pub x: Signal<In, ScreenCoordinate>,
    pub pixel: Signal<Out, ColorIndex>,

    width: Param<Bits<11>>,
    scale_bits: Param<Bits<2>>,
    /// These bits of a word address are 0 within a line. A write that sets any is off screen, and is dropped.
    beyond_line: Param<Bits<8>>,
    /// Each pixel has its own write enable. The lowest address bit selects the line.
    words: Ram<Quad, 9, Bits<4>>,
    opaque: Opacity,
    showing_odd: DFF<Bit>,
    lane: DFF<Bits<2>>,
    picked: DFF<ColorIndex>,
    column: Signal<Local, ScreenCoordinate>,
    /// This is negative while the beam is in the picture.
    past_width: Signal<Local, Bits<11>>,
    painting_odd: Signal<Local, Bit>,
}

impl SimpleLineBuffers {
    /// A line is `width` clocks long, and each pixel lasts `scale` of them.
    pub fn new(width: usize, scale: usize, color_depth: usize) -> Self {
        let words = (width / scale).div_ceil(4).next_power_of_two();
        Self {
            width: Param::of(width),
            scale_bits: Param::of(scale.ilog2() as usize),
            beyond_line: Param::of(!(words - 1)),
            words: Ram::zeroed(2 * words, Quad::mask(color_depth))
                .labelled(label::LINE_BUFFERS)
                .sharing(Sharing::Apart),
            ..Self::default()
        }
    }
}

impl Logic for SimpleLineBuffers {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, showing_odd, lane, picked);
        clock!(self, clock, words);
        self.showing_odd.d.next = self.showing_odd.q.val() ^ self.line_end.val();
        self.painting_odd.next = !self.showing_odd.q.val();
        self.past_width.next = bit_cast::<11, SCREEN_BITS>(self.x.val()) - self.width.val();

        self.opaque.quad.next = self.line_write.val().quad;
        self.words.write_data.next = self.line_write.val().quad;
        if self.past_width.val().get_bit(10) {
            self.words.write_address.next = (bit_cast::<9, 8>(self.line_write.val().word) << 1)
                .replace_bit(0, self.painting_odd.val());
            self.words.write.next = self.opaque.mask.val();
            if (self.line_write.val().word & self.beyond_line.val()).any() {
                self.words.write.next = 0.into();
            }
        } else {
            self.words.write_address.next = (self.past_width.val().get_bits::<9>(0) << 1)
                .replace_bit(0, self.showing_odd.q.val());
            self.words.write.next = 15.into();
        }

        self.column.next = self.x.val() >> self.scale_bits.val();
        self.words.read.next = self.past_width.val().get_bit(10);
        self.words.read_address.next =
            (self.column.val().get_bits::<9>(1)).replace_bit(0, self.showing_odd.q.val());
        self.lane.d.next = self.column.val().get_bits::<2>(0);
        match self.lane.q.val().index() {
            0 => self.picked.d.next = self.words.read_data.val().p0,
            1 => self.picked.d.next = self.words.read_data.val().p1,
            2 => self.picked.d.next = self.words.read_data.val().p2,
            _ => self.picked.d.next = self.words.read_data.val().p3,
        }
        self.pixel.next = self.picked.q.val();
    }
}
