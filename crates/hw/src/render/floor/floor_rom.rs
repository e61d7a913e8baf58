//! This ROM holds the floor's cells or its tiles, in block RAM or in SPRAM. The flash loader fills SPRAM through `dma`.
//!
//! Latency: one clock from `index` to `value`.

use crate::parts::*;
use cartridge::FloorMemory;

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct FloorRom {
    pub clock: Signal<In, Clock>,
    pub dma: Signal<In, DmaWrite>,
    pub index: Signal<In, NibbleAddress>,
    pub value: Signal<Out, Bits<16>>,

    nibble_shift: Param<Bits<2>>,
    value_mask: Param<Bits<16>>,
    values: Rom<Bits<16>, NIBBLE_BITS>,
    spram: Vec<Spram>,
}

impl FloorRom {
    pub fn new(memory: &FloorMemory) -> Self {
        let bits = 4 * memory.nibbles;
        let mut rom = Self {
            nibble_shift: Param::of(memory.nibbles.ilog2() as usize),
            value_mask: index_mask(1 << bits),
            ..Self::default()
        };
        let values_in = |&word: &u16| {
            (0..16)
                .step_by(bits)
                .map(move |low| bits_of(usize::from(word >> low) % (1 << bits)))
        };
        match memory.allocation {
            Some(allocation) => rom.spram.push(Spram::new(allocation, 4, label::FLOOR)),
            None => {
                rom.values = Rom::in_two_banks(memory.words.iter().flat_map(values_in).collect())
                    .labelled(label::FLOOR)
            }
        }
        rom
    }
}

impl Logic for FloorRom {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, values);
        self.values.read.next = true;
        self.values.address.next = self.index.val();
        self.value.next = self.values.data.val();
        for i in 0..self.spram.len() {
            self.spram[i].clock.next = self.clock.val();
            self.spram[i].dma.next = self.dma.val();
            self.spram[i].odd_clock.next = false;
            self.spram[i].address.next = self.index.val() << self.nibble_shift.val();
            self.spram[i].write.next = false;
            self.spram[i].new_value.next = 0.into();
            self.value.next = self.spram[i].value.val().get_bits::<16>(0) & self.value_mask.val();
        }
    }
}
