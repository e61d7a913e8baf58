//! This block keeps the sprites' images in SPRAM, where the blitter reads them a quad (four pixels) at a
//! time.
//!
//! The flash loader fills the memory through `dma`. If a quad takes two clocks to read, `tick` is high only
//! in every other clock, and the reader may change `word` and sample `quad` only with `tick`.
//!
//! Latency: `quad` follows `word` by one tick, as in the [`Spram`]. A host's write of four 8-bit pixels takes
//! two clocks, because a bank is 16 bits wide.

use crate::parts::*;

#[derive(LogicBlock, Default)]
pub struct ImageSpram {
    pub clock: Signal<In, Clock>,
    pub dma: Signal<In, DmaWrite>,
    pub odd_clock: Signal<In, Bit>,
    pub tick: Signal<Out, Bit>,
    pub word: Signal<In, ImageAddress>,
    pub quad: Signal<Out, Quad>,
    /// A host's access takes priority over `word`. With a host, a pixel has four bits or eight.
    pub asset: Signal<In, AssetAccess>,

    depth_bits: Param<Bits<2>>,
    spram: Spram,
    pixel_unpack: PixelUnpack,
    finishing: DFF<Bit>,
    written_word: DFF<ImageAddress>,
    second_half: DFF<Bits<16>>,
    writing: Signal<Local, Bit>,
    written: Signal<Local, Quad>,
    word_address: Signal<Local, ImageAddress>,
}

impl ImageSpram {
    /// A pixel has `depth` bits, so a quad takes `depth` nibbles.
    pub fn new(allocation: BankAllocation, depth: usize) -> Self {
        Self {
            depth_bits: Param::of(depth.ilog2() as usize),
            spram: Spram::new(allocation, 4, label::SPRITE_IMAGES),
            pixel_unpack: PixelUnpack::new(depth),
            ..Self::default()
        }
    }
}

impl Logic for ImageSpram {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, finishing, written_word, second_half);
        clock!(self, clock, spram);
        self.spram.dma.next = self.dma.val();
        self.spram.odd_clock.next = self.odd_clock.val();
        self.tick.next = self.spram.tick.val();

        self.writing.next = self.asset.val().write && self.asset.val().images;
        self.written.next = self.asset.val().quad;
        self.finishing.d.next = self.writing.val() && self.depth_bits.val() == 3;
        self.written_word.d.next = self.asset.val().address;
        self.second_half.d.next = bit_cast::<16, COLOR_INDEX_BITS>(self.written.val().p2)
            | (bit_cast::<16, COLOR_INDEX_BITS>(self.written.val().p3) << 8);

        self.word_address.next = self.word.val();
        if self.writing.val() || self.asset.val().read {
            self.word_address.next = self.asset.val().address;
        }
        self.spram.address.next =
            bit_cast::<NIBBLE_BITS, ADDRESS_BITS>(self.word_address.val()) << self.depth_bits.val();
        self.spram.write.next = self.writing.val() || self.finishing.q.val();
        self.spram.new_value.next = bit_cast::<16, COLOR_INDEX_BITS>(self.written.val().p0)
            | (bit_cast::<16, COLOR_INDEX_BITS>(self.written.val().p1) << 4)
            | (bit_cast::<16, COLOR_INDEX_BITS>(self.written.val().p2) << 8)
            | (bit_cast::<16, COLOR_INDEX_BITS>(self.written.val().p3) << 12);
        if self.finishing.q.val() {
            self.spram.address.next =
                (bit_cast::<NIBBLE_BITS, ADDRESS_BITS>(self.written_word.q.val()) << 3) | 4;
            self.spram.new_value.next = self.second_half.q.val();
        } else if self.depth_bits.val() == 3 {
            self.spram.new_value.next = bit_cast::<16, COLOR_INDEX_BITS>(self.written.val().p0)
                | (bit_cast::<16, COLOR_INDEX_BITS>(self.written.val().p1) << 8);
        }
        self.pixel_unpack.pixels.next = self.spram.value.val();
        self.quad.next = self.pixel_unpack.quad.val();
    }
}
