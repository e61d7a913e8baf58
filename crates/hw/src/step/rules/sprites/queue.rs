//! The contact queue keeps a step's contacts for the rule unit, which reads them once all responses are
//! over. It stores only the pairs of sprites whose groups the program asks about, and ignores tile and edge
//! events.
//!
//! New contacts fill the queue from its bottom, and those that only go on fill it from its top. When it is
//! full, a new contact takes the place of the last one that goes on. Any other is dropped.
//!
//! The new contacts are read first, nearest first, with one pass over them for each distance. The others
//! follow in the order in which they came. Reading removes nothing, and `clear` empties the queue.
//!
//! Latency: `busy` is high from the clock after `take`. When it falls, `taken` and `pair` are valid, and they
//! hold until the next `take`. `timing::read_queue` bounds a whole reading.

use crate::parts::*;
use crate::world::Event;
use cartridge::Program;

const COUNT_BITS: usize = 11;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Reading {
    Idle,
    Read,
    Check,
}

#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Pair {
    pub lower: SpriteIndex,
    pub higher: SpriteIndex,
    pub fresh: Bit,
    pub distance: Distance,
}

#[derive(LogicBlock, Default)]
pub struct ContactQueue {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    /// This is a collision event. `one` and `another` are the groups of its two sprites, in the same clock.
    pub events: Signal<In, Event>,
    pub one: Signal<In, Group>,
    pub another: Signal<In, Group>,
    /// A contact has been dropped since the last `clear`, because the queue was full.
    pub lost: Signal<Out, Bit>,

    /// This reads the next contact, or the first if `from_start` is high.
    pub take: Signal<In, Bit>,
    pub from_start: Signal<In, Bit>,
    pub busy: Signal<Out, Bit>,
    /// The last `take` found a contact. If this is low, `pair` is meaningless.
    pub taken: Signal<Out, Bit>,
    pub pair: Signal<Out, Pair>,

    room: Param<Bits<COUNT_BITS>>,
    count_mask: Param<Bits<COUNT_BITS>>,
    contact_masks: Lookup<GroupSet, GROUP_BITS>,
    pairs: Ram<Pair, COUNT_BITS>,

    /// The new contacts end at `count`, and the others take the last `lasting` entries.
    count: DFF<Bits<COUNT_BITS>>,
    lasting: DFF<Bits<COUNT_BITS>>,
    overflowed: DFF<Bit>,
    wanted: Signal<Local, Bit>,
    used: Signal<Local, Bits<COUNT_BITS>>,
    is_full: Signal<Local, Bit>,

    state: DFF<Reading>,
    /// This counts the entries that the current pass has read. `from_top` marks the pass over the lasting ones.
    unread: DFF<Bits<COUNT_BITS>>,
    from_top: DFF<Bit>,
    had_one: DFF<Bit>,
    /// The current pass takes contacts of this distance, and finds the least greater one, if any.
    distance: DFF<Distance>,
    has_farther: DFF<Bit>,
    farther: DFF<Distance>,
    pass_is_over: Signal<Local, Bit>,
}

impl ContactQueue {
    pub fn new(sprites: usize, program: &Program) -> Self {
        let index = index_mask(sprites).val();
        let pair_bits = Pair {
            lower: index,
            higher: index,
            fresh: true,
            distance: bits_of(if program.sorts_contacts {
                usize::MAX
            } else {
                0
            }),
        };
        let unwanted = Pair {
            distance: Bits::mask(),
            ..Pair::default()
        };
        Self {
            room: Param::of(program.most_contacts),
            count_mask: index_mask(program.most_contacts + 1),
            contact_masks: Lookup::listing(program.contact_masks.iter().copied()),
            pairs: Ram::zeroed(program.most_contacts, pair_bits)
                .labelled(label::CONTACT_FIFO)
                .dropping(unwanted),
            ..Self::default()
        }
    }
}

impl Logic for ContactQueue {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(
            self, clock, count, lasting, overflowed, state, unread, from_top
        );
        dff_setup!(self, clock, had_one, distance, has_farther, farther);
        clock!(self, clock, pairs);

        self.contact_masks.key.next = self.one.val();
        self.wanted.next = (self.events.val().valid && self.room.val().any())
            && !(self.events.val().on_tile || self.events.val().on_edge)
            && self
                .contact_masks
                .value
                .val()
                .get_bit(self.another.val().index());
        self.used.next = (self.count.q.val() + self.lasting.q.val()) & self.count_mask.val();
        self.is_full.next = self.used.val() == self.room.val();
        self.pairs.write.next = self.wanted.val()
            && (!self.is_full.val() || (self.events.val().fresh && self.lasting.q.val().any()));
        // The RAM's depth is a power of two, so a complement counts down from its top.
        self.pairs.write_address.next = !self.lasting.q.val();
        if self.events.val().fresh {
            self.pairs.write_address.next = self.count.q.val();
        }
        self.pairs.write_data.next.lower = self.events.val().sprite;
        self.pairs.write_data.next.higher = self.events.val().other;
        self.pairs.write_data.next.fresh = self.events.val().fresh;
        self.pairs.write_data.next.distance = self.events.val().distance;
        if self.clear.val() {
            self.count.d.next = 0.into();
            self.lasting.d.next = 0.into();
        } else if self.pairs.write.val() && self.events.val().fresh {
            self.count.d.next = (self.count.q.val() + 1) & self.count_mask.val();
            if self.is_full.val() {
                self.lasting.d.next = (self.lasting.q.val() - 1) & self.count_mask.val();
            }
        } else if self.pairs.write.val() {
            self.lasting.d.next = (self.lasting.q.val() + 1) & self.count_mask.val();
        }
        self.overflowed.d.next = !self.clear.val()
            && (self.overflowed.q.val() || (self.wanted.val() && self.is_full.val()));
        self.lost.next = self.overflowed.q.val();

        self.pass_is_over.next = self.unread.q.val() == self.count.q.val();
        self.pairs.read_address.next = self.unread.q.val();
        if self.from_top.q.val() {
            self.pass_is_over.next = self.unread.q.val() == self.lasting.q.val();
            self.pairs.read_address.next = !self.unread.q.val();
        }
        self.pairs.read.next = self.state.q.val() == Reading::Read;
        self.pair.next = self.pairs.read_data.val();
        match self.state.q.val() {
            Reading::Read => {
                if !self.pass_is_over.val() {
                    self.unread.d.next = (self.unread.q.val() + 1) & self.count_mask.val();
                    self.state.d.next = Reading::Check;
                } else if self.from_top.q.val() {
                    self.state.d.next = Reading::Idle;
                } else {
                    self.unread.d.next = 0.into();
                    self.from_top.d.next = !self.has_farther.q.val();
                    self.distance.d.next = self.farther.q.val();
                    self.has_farther.d.next = false;
                }
            }
            Reading::Check => {
                self.state.d.next = Reading::Read;
                if self.from_top.q.val() || self.pair.val().distance == self.distance.q.val() {
                    self.had_one.d.next = true;
                    self.state.d.next = Reading::Idle;
                } else if self.pair.val().distance > self.distance.q.val()
                    && (!self.has_farther.q.val()
                        || self.pair.val().distance < self.farther.q.val())
                {
                    self.has_farther.d.next = true;
                    self.farther.d.next = self.pair.val().distance;
                }
            }
            _ => {
                if self.take.val() {
                    self.had_one.d.next = false;
                    self.state.d.next = Reading::Read;
                }
                if self.take.val() && self.from_start.val() {
                    self.unread.d.next = 0.into();
                    self.from_top.d.next = false;
                    self.distance.d.next = 0.into();
                    self.has_farther.d.next = false;
                }
            }
        }
        self.busy.next = self.state.q.val() != Reading::Idle;
        self.taken.next = self.had_one.q.val();
    }
}
