//! This memory of the collision map holds one word for each cell of the current level.
//!
//! In block RAM, a ROM holds all the levels. If rules edit the map, reads and writes go to a RAM, and a pulse
//! on `restore` copies the current level into it. Do not read or write while `busy`. In SPRAM, only the
//! current level is stored, and the flash loader restores it through `dma`.
//!
//! Latency: `word` follows `address` by one clock. Restoring takes one clock per cell, plus one.

use crate::parts::*;
use cartridge::CollisionMapConfig;

pub const MAP_ADDRESS_BITS: usize = 22;
const ALL_BITS: usize = MAP_ADDRESS_BITS + LEVEL_BITS;

#[derive(LogicBlock, Default)]
pub struct MapRam {
    pub clock: Signal<In, Clock>,
    pub dma: Signal<In, DmaWrite>,
    pub level: Signal<In, LevelIndex>,
    pub address: Signal<In, Bits<MAP_ADDRESS_BITS>>,
    pub word: Signal<Out, Bits<16>>,
    pub write: Signal<In, Bit>,
    pub new_word: Signal<In, Bits<16>>,
    pub restore: Signal<In, Bit>,
    pub busy: Signal<Out, Bit>,

    has_copy: Param<Bit>,
    level_shift: Param<Bits<5>>,
    last_address: Param<Bits<MAP_ADDRESS_BITS>>,
    nibble_shift: Param<Bits<2>>,
    word_mask: Param<Bits<16>>,
    originals: Rom<Bits<16>, ALL_BITS>,
    copy: Ram<Bits<16>, MAP_ADDRESS_BITS>,
    spram: Vec<Spram>,

    restoring: DFF<Bit>,
    cursor: DFF<Bits<MAP_ADDRESS_BITS>>,
    was_restoring: DFF<Bit>,
    was_cursor: DFF<Bits<MAP_ADDRESS_BITS>>,
    original: Signal<Local, Bits<MAP_ADDRESS_BITS>>,
}

impl MapRam {
    pub fn new(config: &CollisionMapConfig) -> Self {
        let cells = config.columns * config.rows;
        let mut map_ram = Self {
            level_shift: Param::of(cells.ilog2() as usize),
            last_address: index_mask(cells),
            nibble_shift: Param::of(config.nibbles().ilog2() as usize),
            word_mask: Param::of(config.word_mask()),
            ..Self::default()
        };
        if let Some(allocation) = config.allocation {
            let written = config.edits.as_ref().map_or(4, |_| config.nibbles());
            map_ram
                .spram
                .push(Spram::new(allocation, written, label::COLLISION_MAP));
            return map_ram;
        }
        let words: Vec<_> = (config.levels.iter().flatten().map(|word| word.to_bits())).collect();
        if config.edits.is_some() {
            map_ram.has_copy = Param::new(true);
            map_ram.copy = Ram::new(words[..cells].to_vec(), map_ram.word_mask.val())
                .labelled(label::COLLISION_MAP);
        }
        map_ram.originals = Rom::new(words).labelled(label::COLLISION_MAP);
        map_ram
    }
}

impl Logic for MapRam {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, restoring, cursor, was_restoring, was_cursor);
        clock!(self, clock, originals, copy);
        self.restoring.d.next = self.has_copy.val() && self.restore.val();
        if self.restoring.q.val() {
            self.restoring.d.next = self.cursor.q.val() != self.last_address.val();
            self.cursor.d.next = (self.cursor.q.val() + 1) & self.last_address.val();
        }
        self.was_restoring.d.next = self.restoring.q.val();
        self.was_cursor.d.next = self.cursor.q.val();
        self.busy.next = self.restoring.q.val() || self.was_restoring.q.val();

        self.original.next = self.address.val();
        self.word.next = self.originals.data.val();
        if self.has_copy.val() {
            self.original.next = self.cursor.q.val();
            self.word.next = self.copy.read_data.val();
        }
        self.originals.read.next = true;
        self.originals.address.next = (bit_cast::<ALL_BITS, LEVEL_BITS>(self.level.val())
            << self.level_shift.val())
            | bit_cast::<ALL_BITS, MAP_ADDRESS_BITS>(self.original.val());

        self.copy.read.next = true;
        self.copy.read_address.next = self.address.val();
        self.copy.write.next = self.write.val() || self.was_restoring.q.val();
        self.copy.write_address.next = self.address.val();
        self.copy.write_data.next = self.new_word.val();
        if self.was_restoring.q.val() {
            self.copy.write_address.next = self.was_cursor.q.val();
            self.copy.write_data.next = self.originals.data.val();
        }

        for i in 0..self.spram.len() {
            self.spram[i].clock.next = self.clock.val();
            self.spram[i].dma.next = self.dma.val();
            self.spram[i].odd_clock.next = false;
            self.spram[i].address.next = self.address.val() << self.nibble_shift.val();
            self.spram[i].write.next = self.write.val();
            self.spram[i].new_value.next = self.new_word.val();
            self.word.next = self.spram[i].value.val().get_bits::<16>(0) & self.word_mask.val();
        }
    }
}
