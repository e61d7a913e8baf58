//! The data store supplies the rule unit's operands that need no peripheral: literals, variables, arrays and each
//! sprite's own variables. The variables are in a RAM, which a host can also access between steps.
//!
//! `source` selects the addressing mode. A literal is `argument` as a whole number, a variable is at
//! address `argument`, and a sprite's own variable is at half of `argument` plus `sprite`. An array's element
//! is at `argument` plus the index register.
//!
//! Latency: `value` is valid one clock after `read`, if `source` and `argument` hold steady. It is 0 for
//! any other source.

use crate::parts::*;
use cartridge::Sources;

#[derive(LogicBlock, Default)]
pub struct DataStore {
    pub clock: Signal<In, Clock>,
    pub source: Signal<In, Sources>,
    pub argument: Signal<In, Bits<OPERAND_BITS>>,
    pub sprite: Signal<In, SpriteIndex>,
    /// This sets the index register to the whole part of `new_value`, for an array whose length is `argument`.
    pub sets_index: Signal<In, Bit>,
    pub read: Signal<In, Bit>,
    pub value: Signal<Out, Number>,
    /// This makes `value` 0.
    pub mute: Signal<In, Bit>,
    pub write: Signal<In, Bit>,
    pub new_value: Signal<In, Number>,
    /// The program writes the word at `address` in this clock.
    pub writing: Signal<Out, Bit>,
    pub address: Signal<Out, Bits<DATA_BITS>>,
    /// A host's access is allowed only while the program is halted. A read appears on `stored` one clock
    /// later.
    pub host: Signal<In, VariableAccess>,
    pub stored: Signal<Out, Number>,

    address_mask: Param<Bits<DATA_BITS>>,
    words: Ram<Number, DATA_BITS>,
    index: DFF<Bits<DATA_BITS>>,
    is_inside: DFF<Bit>,
    new_index: Signal<Local, Bits<DATA_BITS>>,
    is_stored: Signal<Local, Bit>,
}

impl DataStore {
    pub fn new(data: &[Number], precision: Precision) -> Self {
        Self {
            address_mask: index_mask(data.len()),
            words: Ram::new(data.to_vec(), bits_of(precision.mask())).labelled(label::VARIABLES),
            ..Self::default()
        }
    }
}

impl Logic for DataStore {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, words);
        dff_setup!(self, clock, index, is_inside);
        self.new_index.next = self.new_value.val().get_bits::<DATA_BITS>(8);
        if self.sets_index.val() {
            self.index.d.next = self.new_index.val() & self.address_mask.val();
            // A negative index has high bits too.
            self.is_inside.d.next = !self.new_value.val().get_bits::<11>(21).any()
                && self.new_index.val() < self.argument.val().get_bits::<DATA_BITS>(0);
        }
        self.is_stored.next = (self.source.val().data || self.source.val().own)
            || (self.source.val().indexed && self.is_inside.q.val());
        self.address.next = self.argument.val().get_bits::<DATA_BITS>(0) & self.address_mask.val();
        if self.source.val().own {
            self.address.next = (self.argument.val().get_bits::<DATA_BITS>(1)
                + bit_cast::<DATA_BITS, INDEX_BITS>(self.sprite.val()))
                & self.address_mask.val();
        } else if self.source.val().indexed {
            self.address.next = (self.argument.val().get_bits::<DATA_BITS>(0) + self.index.q.val())
                & self.address_mask.val();
        }
        self.writing.next = self.write.val() && self.is_stored.val();

        self.words.read.next = self.read.val();
        self.words.read_address.next = self.address.val();
        self.words.write.next = self.writing.val();
        self.words.write_address.next = self.address.val();
        self.words.write_data.next = self.new_value.val();
        if self.host.val().read {
            self.words.read.next = true;
            self.words.read_address.next = self.host.val().address;
            self.words.write.next = self.host.val().write;
            self.words.write_address.next = self.host.val().address;
            self.words.write_data.next = self.host.val().value;
        }
        self.stored.next = self.words.read_data.val();

        self.value.next = 0.into();
        if self.is_stored.val() && !self.mute.val() {
            self.value.next = self.words.read_data.val();
        } else if self.source.val().literal && !self.mute.val() {
            self.value.next = bit_cast::<NUMBER_BITS, OPERAND_BITS>(self.argument.val()) << 8;
        }
    }
}
