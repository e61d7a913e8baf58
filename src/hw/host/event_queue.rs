//! Collisions in the order found, kept until the host removes them.
//!
//! Latency: an event sets `waiting` in the next clock, and can be at `oldest` in the one after.
//! `oldest` is stale for one clock after `remove`. A full queue drops new events, not old ones.

use super::port::Word;
use super::register_map::{At, event};
use crate::hw::parts::*;
use crate::hw::world::Event;

#[derive(LogicBlock, Default)]
pub struct EventQueue {
    pub clock: Signal<In, Clock>,
    /// Empties the queue.
    pub reset: Signal<In, Bit>,

    pub news: Signal<In, Event>,
    pub fresh_only: Signal<In, Bit>,
    pub with_edges: Signal<In, Bit>,
    /// An event is being dropped.
    pub lost: Signal<Out, Bit>,

    pub waiting: Signal<Out, Bit>,
    /// As the `EVENT` register shows it.
    pub oldest: Signal<Out, Word>,
    pub remove: Signal<In, Bit>,

    sprite_at: At,
    other_at: At,
    column_at: At,
    row_at: At,
    fresh_at: At,
    vertical_at: At,
    side_at: At,
    edge_at: At,
    /// Where the RAM keeps `EDGE`: in a bit that only a tile's event needs, which saves a block RAM.
    kept_edge_at: At,
    tile_at: At,
    valid_at: At,
    capacity: Param<Bits<12>>,
    /// Both counters have one bit more than an address, to tell full from empty.
    count_mask: Param<Bits<12>>,
    events: Ram<Word, 12>,
    added: DFF<Bits<12>>,
    removed: DFF<Bits<12>>,
    showing: DFF<Bit>,
    arriving: Signal<Local, Bit>,
    side: Signal<Local, Bits<2>>,
    word: Signal<Local, Word>,
    kept: Signal<Local, Word>,
}

impl EventQueue {
    /// The events that an engine of `sprites` can keep.
    pub fn depth(sprites: usize) -> usize {
        (2 * sprites).next_power_of_two().max(256)
    }

    pub fn new(sprites: usize) -> Self {
        let depth = Self::depth(sprites);
        let any_sprite = sprites.next_power_of_two() - 1;
        let stored = [event::COLUMN, event::ROW, event::FRESH, event::TILE]
            .iter()
            .fold(0, |bits, field| bits | field.mask())
            | event::SPRITE.holding(any_sprite)
            | event::OTHER.holding(any_sprite);
        Self {
            sprite_at: event::SPRITE.at(),
            other_at: event::OTHER.at(),
            column_at: event::COLUMN.at(),
            row_at: event::ROW.at(),
            fresh_at: event::FRESH.at(),
            vertical_at: event::VERTICAL.at(),
            side_at: event::SIDE.at(),
            edge_at: event::EDGE.at(),
            kept_edge_at: Param::of(event::ROW.low + event::ROW.width - 1),
            tile_at: event::TILE.at(),
            valid_at: event::VALID.at(),
            capacity: Param::of(depth),
            count_mask: index_mask(2 * depth),
            // The two addresses meet only when it is empty, and not read, or full, and not written.
            events: Ram::zeroed(depth, bits_of(stored)).sharing(Sharing::Apart),
            ..Self::default()
        }
    }
}

impl Logic for EventQueue {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, added, removed, showing);
        clock!(self, clock, events);

        self.side.next = 0.into();
        self.side.next = self.side.val().replace_bit(0, self.news.val().forward);
        self.side.next = self.side.val().replace_bit(1, self.news.val().vertical);
        self.word.next = bit_cast::<32, INDEX_BITS>(self.news.val().sprite) << self.sprite_at.val();
        if self.news.val().on_tile {
            self.word.next = self.word.val()
                | (bit_cast::<32, CELL_BITS>(self.news.val().column) << self.column_at.val())
                | (bit_cast::<32, CELL_BITS>(self.news.val().row) << self.row_at.val());
            self.word.next = (self.word.val())
                .replace_bit(self.vertical_at.val().index(), self.news.val().vertical);
            self.word.next = (self.word.val()).replace_bit(self.tile_at.val().index(), true);
        } else if self.news.val().on_edge {
            self.word.next =
                self.word.val() | (bit_cast::<32, 2>(self.side.val()) << self.side_at.val());
            self.word.next = (self.word.val()).replace_bit(self.kept_edge_at.val().index(), true);
        } else {
            self.word.next = self.word.val()
                | (bit_cast::<32, INDEX_BITS>(self.news.val().other) << self.other_at.val());
            self.word.next =
                (self.word.val()).replace_bit(self.fresh_at.val().index(), self.news.val().fresh);
        }
        self.arriving.next = self.news.val().valid
            && (self.news.val().on_tile || self.news.val().fresh || !self.fresh_only.val());
        if self.news.val().on_edge {
            self.arriving.next = self.news.val().valid && self.with_edges.val();
        }
        self.lost.next = self.arriving.val()
            && (self.added.q.val() ^ self.removed.q.val()) == self.capacity.val();

        self.events.write.next = self.arriving.val() && !self.lost.val();
        self.events.write_address.next = self.added.q.val();
        self.events.write_data.next = self.word.val();
        if self.arriving.val() && !self.lost.val() {
            self.added.d.next = (self.added.q.val() + 1) & self.count_mask.val();
        }

        self.waiting.next = self.added.q.val() != self.removed.q.val();
        self.events.read.next = self.waiting.val();
        self.events.read_address.next = self.removed.q.val();
        self.showing.d.next = self.waiting.val();
        self.kept.next = self.events.read_data.val();
        if !self.kept.val().get_bit(self.tile_at.val().index())
            && self.kept.val().get_bit(self.kept_edge_at.val().index())
        {
            self.kept.next = self
                .kept
                .val()
                .replace_bit(self.kept_edge_at.val().index(), false);
            self.kept.next = self
                .kept
                .val()
                .replace_bit(self.edge_at.val().index(), true);
        }
        self.oldest.next = 0.into();
        if self.showing.q.val() {
            self.oldest.next = self
                .kept
                .val()
                .replace_bit(self.valid_at.val().index(), true);
        }
        if self.remove.val() && self.waiting.val() {
            self.removed.d.next = (self.removed.q.val() + 1) & self.count_mask.val();
        }

        if self.reset.val() {
            self.added.d.next = 0.into();
            self.removed.d.next = 0.into();
        }
    }
}
