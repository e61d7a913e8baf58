//! This ROM says whether sprites of two groups collide, and which response they then have.
//!
//! If a host has told the groups to ignore each other, through `filter`, every flag of `response` is clear.
//!
//! Latency: `response` is for groups `one` and `another`. It is valid a clock after `read`, and holds until
//! the next read.

use super::ignored_pairs::IgnoredPairs;
use crate::parts::*;
use cartridge::Contacts;

const PAIR_BITS: usize = 2 * GROUP_BITS;

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct ResponseTable {
    pub clock: Signal<In, Clock>,
    pub filter: Signal<In, FilterWrite>,
    pub read: Signal<In, Bit>,
    pub one: Signal<In, Group>,
    pub another: Signal<In, Group>,
    pub response: Signal<Out, ResponseFlags>,

    group_bits: Param<Bits<3>>,
    none: Param<ResponseFlags>,
    words: Ram<ResponseFlags, PAIR_BITS>,
    exceptions: IgnoredPairs,
}

impl ResponseTable {
    pub fn new(contacts: &Contacts, label: &'static str) -> Self {
        let responses = &contacts.responses;
        Self {
            exceptions: IgnoredPairs::new(contacts, label),
            group_bits: Param::of(responses.groups().ilog2() as usize),
            words: Ram::rom(responses.0.concat()).labelled(label),
            ..Self::default()
        }
    }
}

impl Logic for ResponseTable {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, words, exceptions);
        self.words.read.next = self.read.val();
        self.words.read_address.next = (bit_cast::<PAIR_BITS, GROUP_BITS>(self.one.val())
            << self.group_bits.val())
            | bit_cast::<PAIR_BITS, GROUP_BITS>(self.another.val());
        self.words.write.next = false;
        self.words.write_address.next = 0.into();
        self.words.write_data.next = self.none.val();

        self.exceptions.filter.next = self.filter.val();
        self.exceptions.read.next = self.read.val();
        self.exceptions.one.next = self.one.val();
        self.exceptions.another.next = self.another.val();
        self.response.next = self.words.read_data.val();
        if self.exceptions.ignored.val() {
            self.response.next = self.none.val();
        }
    }
}
