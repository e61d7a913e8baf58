//! This FIFO keeps collision events, in the order in which they were found, until the host removes them.
//!
//! A full FIFO drops new events and keeps the old ones. `remove` is ignored while the FIFO is empty.
//!
//! Latency: an event raises `waiting` in the next clock, and can be on `oldest` in the clock after that.
//! `oldest` is stale for one clock after `remove`.

use super::event_format::{EventFormat, QueuedEvent};
use super::port::Word;
use crate::parts::*;
use crate::world::Event;

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct EventQueue {
    pub clock: Signal<In, Clock>,
    /// Reset empties the FIFO.
    pub reset: Signal<In, Bit>,

    pub events: Signal<In, Event>,
    /// This filters out collisions between sprites that also collided in the step before.
    pub fresh_only: Signal<In, Bit>,
    /// Events at the world's edge are queued only while this is high.
    pub with_edges: Signal<In, Bit>,
    /// The FIFO is full, and an event is being dropped in this clock.
    pub lost: Signal<Out, Bit>,

    pub waiting: Signal<Out, Bit>,
    // The oldest event is formatted as `EVENT` and `EVENT_CELL`. Both are 0 if the FIFO is empty.
    pub oldest: Signal<Out, Word>,
    pub oldest_cell: Signal<Out, Word>,
    pub remove: Signal<In, Bit>,

    format: EventFormat,
    entries: Fifo<QueuedEvent, 12>,
    showing: DFF<Bit>,
    arriving: Signal<Local, Bit>,
}

impl EventQueue {
    /// Builds the FIFO for a world that has `cells` cells a side.
    pub fn new(sprites: usize, cells: usize) -> Self {
        let depth = cartridge::Capacity::events_for(sprites);
        Self {
            format: EventFormat::new(),
            entries: Fifo::new(depth, EventFormat::stored_bits(sprites, cells), label::HOST),
            ..Self::default()
        }
    }
}

impl Logic for EventQueue {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, showing);
        clock!(self, clock, entries);

        self.format.events.next = self.events.val();
        self.arriving.next = self.events.val().valid
            && (self.events.val().on_tile || self.events.val().fresh || !self.fresh_only.val());
        if self.events.val().on_edge {
            self.arriving.next = self.events.val().valid && self.with_edges.val();
        }
        self.lost.next = self.arriving.val() && self.entries.is_full.val();
        self.entries.add.next = self.arriving.val() && !self.lost.val();
        self.entries.newest.next = self.format.to_store.val();

        self.waiting.next = !self.entries.is_empty.val();
        self.showing.d.next = self.waiting.val();
        self.format.stored.next = self.entries.oldest.val();
        self.oldest.next = 0.into();
        self.oldest_cell.next = 0.into();
        if self.showing.q.val() {
            self.oldest.next = self.format.read_word.val();
            self.oldest_cell.next = self.format.read_cell.val();
        }
        self.entries.take.next = self.remove.val() && self.waiting.val();
        self.entries.clear.next = self.reset.val();
    }
}
