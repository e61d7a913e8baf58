//! This peripheral of the rule unit finds or counts the sprites of a set. A set is a range of slots and a
//! mask of groups, and the command's argument selects it from bit 1 up.
//!
//! A search starts with the command's `begins`, and reads the slots in rising order. It stops at the first
//! living member, or for `find_free` at the first empty slot. `following` starts after `from`, and `count`
//! goes through the whole range. The reply is the number of sprites found. `among` and `alive` do not
//! search, but test the sprite in `attrs`.
//!
//! Latency: the reply is busy for two clocks per slot. `attrs` must follow `sprite` by one clock.

use crate::parts::*;
use crate::step::rules::command::{Command, Reply};
use cartridge::SpriteSet;

const COUNT_BITS: usize = INDEX_BITS + 1;
const SET_BITS: usize = 9;

#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct SlotRange {
    first: SpriteIndex,
    last: SpriteIndex,
}

#[derive(LogicBlock, Default)]
pub struct Searcher {
    pub clock: Signal<In, Clock>,
    pub command: Command,
    pub reply: Signal<Out, Reply>,
    /// This is the index in the first pointer.
    pub from: Signal<In, SpriteIndex>,
    /// While the reply is busy, this is the slot to read. Afterwards it is the slot that was found, or the
    /// set's first slot if there was none.
    pub sprite: Signal<Out, SpriteIndex>,
    pub attrs: Signal<In, Attributes>,

    sprite_mask: Param<SpriteIndex>,
    count_mask: Param<Bits<COUNT_BITS>>,
    ranges: Lookup<SlotRange, SET_BITS>,
    groups: Lookup<GroupSet, SET_BITS>,

    // These two registers hold what the tables give, which shortens the path through the search.
    members: DFF<GroupSet>,
    last: DFF<SpriteIndex>,
    cursor: DFF<SpriteIndex>,
    match_count: DFF<Bits<COUNT_BITS>>,
    reading: DFF<Bit>,
    checking: DFF<Bit>,
    /// The slot under the cursor is the one that `following` continues from, so it must not match.
    passing: DFF<Bit>,
    belongs: Signal<Local, Bit>,
    searches: Signal<Local, Bit>,
    found: Signal<Local, Bit>,
}

impl Searcher {
    pub fn new(sprites: usize, sets: &[SpriteSet]) -> Self {
        let stretch = |set: &SpriteSet| SlotRange {
            first: bits_of(set.first),
            last: bits_of(set.last),
        };
        Self {
            sprite_mask: index_mask(sprites),
            count_mask: index_mask(sprites + 1),
            ranges: Lookup::listing(sets.iter().map(stretch)),
            groups: Lookup::listing(sets.iter().map(|set| set.groups.into())),
            ..Self::default()
        }
    }
}

impl Logic for Searcher {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, cursor, match_count, reading, checking, passing);
        dff_setup!(self, clock, members, last);
        self.ranges.key.next = self.command.argument.val().get_bits::<SET_BITS>(1);
        self.groups.key.next = self.command.argument.val().get_bits::<SET_BITS>(1);
        self.members.d.next = self.groups.value.val();
        self.last.d.next = self.ranges.value.val().last;
        self.belongs.next = self.members.q.val().get_bit(self.attrs.val().group.index());
        self.searches.next = (self.command.op.val().first || self.command.op.val().following)
            || (self.command.op.val().find || self.command.op.val().find_free)
            || self.command.op.val().count;
        self.found.next = self.belongs.val() && !self.attrs.val().absent && !self.passing.q.val();
        if self.command.op.val().find_free {
            self.found.next = self.attrs.val().absent;
        }

        self.checking.d.next = self.reading.q.val();
        self.reading.d.next = false;
        if self.command.begins.val() && self.searches.val() {
            self.reading.d.next = true;
            self.match_count.d.next = 0.into();
            self.passing.d.next = self.command.op.val().following;
            self.cursor.d.next = self.ranges.value.val().first;
            if self.command.op.val().following {
                self.cursor.d.next = self.from.val();
            }
        } else if self.checking.q.val() {
            self.passing.d.next = false;
            if self.found.val() {
                self.match_count.d.next = (self.match_count.q.val() + 1) & self.count_mask.val();
            }
            if !self.found.val() || self.command.op.val().count {
                self.cursor.d.next = self.ranges.value.val().first;
                if self.cursor.q.val() != self.last.q.val() {
                    self.cursor.d.next = (self.cursor.q.val() + 1) & self.sprite_mask.val();
                    self.reading.d.next = true;
                }
            }
        }

        self.sprite.next = self.cursor.q.val();
        self.reply.next.busy = self.reading.q.val() || self.checking.q.val();
        self.reply.next.value = 0.into();
        if self.searches.val() {
            self.reply.next.value =
                bit_cast::<NUMBER_BITS, COUNT_BITS>(self.match_count.q.val()) << 8;
        } else if self.belongs.val()
            && (self.command.op.val().among
                || (self.command.op.val().alive && !self.attrs.val().absent))
        {
            self.reply.next.value = 256.into();
        }
    }
}
