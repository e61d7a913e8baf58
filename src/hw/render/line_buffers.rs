//! Two lines of sprite pixels: one being shown, one being painted. They swap at `line_end`.
//!
//! Each word is wiped just after it is read, so a buffer is clean when its turn to be painted comes.
//!
//! Latency: two clocks from `x` to `pixel`.

use super::brush::Stroke;
use crate::hw::parts::*;

/// One line of pixels, four to a word, each of which can be written alone.
type LineRam = Ram<Quad, 8, Bits<4>>;

#[derive(LogicBlock, Default)]
pub struct LineBuffers {
    pub clock: Signal<In, Clock>,
    pub line_end: Signal<In, Bit>,
    pub stroke: Signal<In, Stroke>,
    pub x: Signal<In, ScreenCoordinate>,
    pub pixel: Signal<Out, Ink>,

    /// Address bits that the buffers lack. Strokes there are off the screen.
    beyond_line: Param<Bits<8>>,
    clear: Param<Quad>,
    even: LineRam,
    odd: LineRam,
    inked: Opacity,
    showing_odd: DFF<Bit>,
    lane: DFF<Bits<2>>,
    picked: DFF<Ink>,
    word: Signal<Local, Bits<8>>,
    reading: Signal<Local, Bit>,
    wiping: Signal<Local, Bits<4>>,
    painted: Signal<Local, Quad>,
    opaque: Signal<Local, Bits<4>>,
    shown: Signal<Local, Quad>,
}

impl LineBuffers {
    pub fn new(visible_pixels: usize, ink_bits: usize) -> Self {
        let words = visible_pixels.div_ceil(4).next_power_of_two().max(2);
        Self {
            beyond_line: Param::of(!(words - 1)),
            even: LineRam::zeroed(words, Quad::mask(ink_bits)),
            odd: LineRam::zeroed(words, Quad::mask(ink_bits)),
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

        self.word.next = self.x.val().get_bits::<8>(2);
        self.reading.next = !self.x.val().get_bit(0) && !self.x.val().get_bit(1);
        self.wiping.next = 15.into();
        if self.reading.val() {
            self.wiping.next = 0.into();
        }
        self.painted.next = self.stroke.val().quad;
        self.inked.quad.next = self.painted.val();
        self.opaque.next = self.inked.mask.val();
        if (self.stroke.val().word & self.beyond_line.val()).any() {
            self.opaque.next = 0.into();
        }

        self.even.read.next = self.reading.val();
        self.even.read_address.next = self.word.val();
        self.odd.read.next = self.reading.val();
        self.odd.read_address.next = self.word.val();
        if self.showing_odd.q.val() {
            self.shown.next = self.odd.read_data.val();
            self.odd.write.next = self.wiping.val();
            self.odd.write_address.next = self.word.val();
            self.odd.write_data.next = self.clear.val();
            self.even.write.next = self.opaque.val();
            self.even.write_address.next = self.stroke.val().word;
            self.even.write_data.next = self.painted.val();
        } else {
            self.shown.next = self.even.read_data.val();
            self.even.write.next = self.wiping.val();
            self.even.write_address.next = self.word.val();
            self.even.write_data.next = self.clear.val();
            self.odd.write.next = self.opaque.val();
            self.odd.write_address.next = self.stroke.val().word;
            self.odd.write_data.next = self.painted.val();
        }

        self.lane.d.next = bit_cast::<2, SCREEN_BITS>(self.x.val());
        match self.lane.q.val().index() {
            0 => self.picked.d.next = self.shown.val().p0,
            1 => self.picked.d.next = self.shown.val().p1,
            2 => self.picked.d.next = self.shown.val().p2,
            _ => self.picked.d.next = self.shown.val().p3,
        }
        self.pixel.next = self.picked.q.val();
    }
}
