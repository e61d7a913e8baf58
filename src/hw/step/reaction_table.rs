//! What two groups do on meeting.
//!
//! Latency: `reaction` shows a clock after `read`, and holds until the next.

use crate::hw::config::Reactions;
use crate::hw::parts::*;

const PAIR_BITS: usize = 2 * GROUP_BITS;

#[derive(LogicBlock, Default)]
pub struct ReactionTable {
    pub clock: Signal<In, Clock>,
    pub read: Signal<In, Bit>,
    pub one: Signal<In, Group>,
    pub another: Signal<In, Group>,
    pub reaction: Signal<Out, Reaction>,

    group_bits: Param<Bits<3>>,
    none: Param<Reaction>,
    words: Ram<Reaction, PAIR_BITS>,
}

impl ReactionTable {
    pub fn new(reactions: &Reactions) -> Self {
        Self {
            group_bits: Param::of(reactions.groups().ilog2() as usize),
            words: Ram::rom(reactions.0.concat()),
            ..Self::default()
        }
    }
}

impl Logic for ReactionTable {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, words);
        self.words.read.next = self.read.val();
        self.words.read_address.next = (bit_cast::<PAIR_BITS, GROUP_BITS>(self.one.val())
            << self.group_bits.val())
            | bit_cast::<PAIR_BITS, GROUP_BITS>(self.another.val());
        self.words.write.next = false;
        self.words.write_address.next = 0.into();
        self.words.write_data.next = self.none.val();
        self.reaction.next = self.words.read_data.val();
    }
}
