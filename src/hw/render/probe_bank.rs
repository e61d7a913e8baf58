//! Goes through all the sprites, and offers those on one line, lowest index first.
//!
//! Throughput: a sprite a clock, or two where there are more sprites than a line has clocks.

use super::line_probe::LineProbe;
use crate::hw::config::Cast;
use crate::hw::parts::*;
use crate::hw::world::Record;

/// A sprite to paint, and which row of its image.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Job {
    pub sprite: SpriteIndex,
    pub row: Bits<6>,
}

#[derive(LogicBlock, Default)]
pub struct ProbeBank {
    pub clock: Signal<In, Clock>,
    pub record: Signal<In, Record>,

    pub line_end: Signal<In, Bit>,
    /// With `line_end`: look at `line`, which is steady from the next clock on.
    pub wanted: Signal<In, Bit>,
    pub line: Signal<In, ScreenCoordinate>,
    /// Ends the search early.
    pub enough: Signal<In, Bit>,
    pub busy: Signal<Out, Bit>,

    // Each is on offer for one clock.
    pub pending: Signal<Out, Bit>,
    pub job: Signal<Out, Job>,
    /// The clocks that painting it takes.
    pub cost: Signal<Out, Bits<5>>,

    last_entry: Param<SpriteIndex>,
    entry_mask: Param<SpriteIndex>,
    probe_bits: Param<Bits<1>>,
    probes: Vec<LineProbe>,
    scanning: DFF<Bit>,
    entry: DFF<SpriteIndex>,
    fetched: DFF<Bit>,
    fetched_entry: DFF<SpriteIndex>,
    tested_entry: DFF<SpriteIndex>,
    odd_pending: Signal<Local, Bit>,
    advance: Signal<Local, Bit>,
}

impl ProbeBank {
    pub fn new(cast: &Cast, clocks: usize) -> Self {
        let probes = if cast.count() > clocks { 2 } else { 1 };
        let entries = cast.count().div_ceil(probes);
        let probe = |number| LineProbe::new(cast, number, probes);
        Self {
            last_entry: Param::of(entries - 1),
            entry_mask: index_mask(entries),
            probe_bits: Param::of(probes - 1),
            probes: (0..probes).map(probe).collect(),
            ..Self::default()
        }
    }
}

impl Logic for ProbeBank {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, scanning, entry);
        dff_setup!(self, clock, fetched, fetched_entry, tested_entry);

        self.odd_pending.next = false;
        self.job.next.sprite = self.tested_entry.q.val() << self.probe_bits.val();
        self.job.next.row = self.probes[0].row.val();
        self.cost.next = self.probes[0].cost.val();
        for i in 1..self.probes.len() {
            self.odd_pending.next = self.probes[i].pending.val();
            if !self.probes[0].pending.val() {
                self.job.next.sprite = (self.tested_entry.q.val() << 1) | 1;
                self.job.next.row = self.probes[i].row.val();
                self.cost.next = self.probes[i].cost.val();
            }
        }
        self.pending.next = self.probes[0].pending.val() || self.odd_pending.val();
        // When both probes find a sprite, everything waits a clock for the second.
        self.advance.next = !(self.probes[0].pending.val() && self.odd_pending.val());
        for i in 0..self.probes.len() {
            self.probes[i].clock.next = self.clock.val();
            self.probes[i].record.next = self.record.val();
            self.probes[i].line.next = self.line.val();
            self.probes[i].entry.next = self.entry.q.val();
            self.probes[i].advance.next = self.advance.val();
            self.probes[i].fetched.next = self.fetched.q.val();
            self.probes[i].taken.next = false;
        }
        self.probes[0].taken.next = true;

        if self.advance.val() {
            self.fetched.d.next = self.scanning.q.val();
            self.fetched_entry.d.next = self.entry.q.val();
            self.tested_entry.d.next = self.fetched_entry.q.val();
            if self.entry.q.val() == self.last_entry.val() || self.enough.val() {
                self.scanning.d.next = false;
            } else if self.scanning.q.val() {
                self.entry.d.next = (self.entry.q.val() + 1) & self.entry_mask.val();
            }
        }
        if self.line_end.val() {
            self.scanning.d.next = self.wanted.val();
            self.entry.d.next = 0.into();
        }
        self.busy.next = self.scanning.q.val() || self.fetched.q.val() || self.pending.val();
    }
}
