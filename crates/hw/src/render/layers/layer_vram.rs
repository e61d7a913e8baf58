//! This memory holds the layers' tiles, rows of cells and row pointers, for the tile AGU to read.
//!
//! It is either SPRAM, which the flash loader fills through `dma`, or a ROM. If rules edit the map, the
//! collision map sends the cells in view through `tile_write`, and a ROM has a RAM beside it to hold this
//! window. An address counts nibbles. `tick` is high in every clock, unless the SPRAM runs at half speed.
//!
//! Latency: `value` follows `address` by one tick. `tile_write` is allowed only while nothing is being read.

use crate::parts::*;
use cartridge::LayerConfig;

#[derive(LogicBlock, Default)]
pub struct LayerVram {
    pub clock: Signal<In, Clock>,
    pub dma: Signal<In, DmaWrite>,
    pub odd_clock: Signal<In, Bit>,
    pub tick: Signal<Out, Bit>,
    pub address: Signal<In, NibbleAddress>,
    pub value: Signal<Out, Bits<32>>,
    pub tile_write: Signal<In, TileWrite>,

    cell_shift: Param<Bits<2>>,
    has_window: Param<Bit>,
    /// The window starts at this cell. In block RAM, that is a multiple of the window's size.
    window_start: Param<NibbleAddress>,
    word_shift: Param<Bits<2>>,
    offset_mask: Param<Bits<3>>,
    spram: Vec<Spram>,
    words: Rom<Bits<32>, NIBBLE_BITS>,
    window: Ram<Bits<16>, NIBBLE_BITS>,
    mux: NibbleMux,
    offset: DFF<Bits<3>>,
    in_window: DFF<Bit>,
    read_cell: Signal<Local, NibbleAddress>,
    written_cell: Signal<Local, NibbleAddress>,
}

impl LayerVram {
    pub fn new(config: &LayerConfig) -> Self {
        let mut vram = Self {
            cell_shift: Param::of(config.cell_nibbles.ilog2() as usize),
            window_start: Param::of(config.window.start),
            ..Self::default()
        };
        if let Some(allocation) = config.allocation {
            let written = if config.window.is_empty() {
                4
            } else {
                config.cell_nibbles
            };
            vram.spram
                .push(Spram::new(allocation, written, label::LAYERS));
            return vram;
        }
        let halves = config.depth.div_ceil(4);
        let word = |halves: &[u16]| {
            let halves = halves.iter().rev();
            bits_of(halves.fold(0, |high, &low| (high << 16) | usize::from(low)))
        };
        vram.words =
            Rom::new(config.contents[0].chunks(halves).map(word).collect()).labelled(label::LAYERS);
        vram.word_shift = Param::of(1 + halves);
        vram.offset_mask = index_mask(4 * halves);
        if !config.window.is_empty() {
            let entries = (config.tile_anims.len() + 1) << config.tile_bits;
            vram.has_window = Param::new(true);
            vram.window =
                Ram::zeroed(config.window.len(), index_mask(entries).val()).labelled(label::LAYERS);
        }
        vram
    }
}

impl Logic for LayerVram {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, offset, in_window);
        clock!(self, clock, words, window);
        self.words.read.next = true;
        self.words.address.next = self.address.val() >> self.word_shift.val();
        self.offset.d.next = self.address.val().get_bits::<3>(0) & self.offset_mask.val();
        self.mux.offset.next = self.offset.q.val();
        self.mux.low.next = self.words.data.val().get_bits::<16>(0);
        self.mux.high.next = self.words.data.val().get_bits::<16>(16);

        self.read_cell.next = self.address.val() >> self.cell_shift.val();
        self.written_cell.next =
            bit_cast::<NIBBLE_BITS, WINDOW_BITS>(self.tile_write.val().address);
        self.in_window.d.next =
            self.has_window.val() && self.read_cell.val() >= self.window_start.val();
        self.window.read.next = true;
        self.window.read_address.next = self.read_cell.val();
        self.window.write.next = self.tile_write.val().write;
        self.window.write_address.next = self.written_cell.val();
        self.window.write_data.next = self.tile_write.val().map_entry;

        self.tick.next = true;
        self.value.next = self.mux.value.val();
        if self.in_window.q.val() {
            self.value.next = (self.mux.value.val() & 0xffff_0000_u64)
                | bit_cast::<32, 16>(self.window.read_data.val());
        }
        for i in 0..self.spram.len() {
            self.spram[i].clock.next = self.clock.val();
            self.spram[i].dma.next = self.dma.val();
            self.spram[i].odd_clock.next = self.odd_clock.val();
            self.spram[i].write.next = self.tile_write.val().write;
            self.spram[i].new_value.next = self.tile_write.val().map_entry;
            self.spram[i].address.next = self.address.val();
            if self.tile_write.val().write {
                self.spram[i].address.next =
                    (self.written_cell.val() + self.window_start.val()) << self.cell_shift.val();
            }
            self.tick.next = self.spram[i].tick.val();
            self.value.next = self.spram[i].value.val();
        }
    }
}
