//! One line of pixels, four to a word, each of which can be written alone.
//!
//! Latency: `read_data` shows the word one clock after `read`, and holds it. A clock that writes
//! does not read. Addresses are taken modulo the depth.

use crate::hw::parts::*;

#[derive(LogicBlock, Default)]
pub struct LineRam {
    pub clock: Signal<In, Clock>,
    pub read: Signal<In, Bit>,
    pub read_address: Signal<In, Bits<8>>,
    pub read_data: Signal<Out, Quad>,
    /// A bit for each pixel.
    pub write: Signal<In, Bits<4>>,
    pub write_address: Signal<In, Bits<8>>,
    pub write_data: Signal<In, Quad>,

    block_words: Param<Bits<32>>,
    block_width: Param<Bits<32>>,
    _words: Vec<Quad>,
}

impl LineRam {
    /// `words` is a power of two.
    pub fn new(words: usize) -> Self {
        Self {
            block_words: Param::of(words),
            block_width: Param::of(Quad::BITS),
            _words: vec![Quad::default(); words],
            ..Self::default()
        }
    }
}

impl Logic for LineRam {
    fn update(&mut self) {
        if !self.clock.pos_edge() {
            return;
        }
        let last = self._words.len() - 1;
        let (lanes, new) = (self.write.val(), self.write_data.val());
        if self.read.val() && !lanes.any() {
            self.read_data.next = self._words[self.read_address.val().index() & last];
        }
        let word = &mut self._words[self.write_address.val().index() & last];
        let pixels = [&mut word.p0, &mut word.p1, &mut word.p2, &mut word.p3];
        for (lane, (pixel, new)) in pixels
            .into_iter()
            .zip([new.p0, new.p1, new.p2, new.p3])
            .enumerate()
        {
            if lanes.get_bit(lane) {
                *pixel = new;
            }
        }
    }

    fn connect(&mut self) {
        self.read_data.connect();
    }

    fn hdl(&self) -> Verilog {
        let mut template = RamTemplate::new(vec![0; self._words.len()], Quad::BITS, u128::MAX);
        template.lanes = 4;
        template.verilog()
    }
}
