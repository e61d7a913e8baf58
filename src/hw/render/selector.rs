//! Lists the sprites on one line, lowest index first, for as long as the painter has time.
//!
//! The first sprite that does not fit ends the list and raises `dropped`, so what is lost is
//! always the lowest priority.
//!
//! Throughput: a sprite a clock, or two where there are more sprites than a line has clocks.

use super::LineLimits;
use super::line_probe::LineProbe;
use crate::hw::parts::*;

/// A sprite to paint, and which row of its image.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Job {
    pub sprite: SpriteIndex,
    pub row: Bits<6>,
}

#[derive(LogicBlock, Default)]
pub struct Selector {
    pub clock: Signal<In, Clock>,
    pub report: Signal<In, Report>,
    pub edit: Signal<In, Edit>,

    /// Empties the list.
    pub line_end: Signal<In, Bit>,
    /// With `line_end`: make a list for `line`, which is steady from the next clock on.
    pub wanted: Signal<In, Bit>,
    pub line: Signal<In, Coordinate>,
    pub busy: Signal<Out, Bit>,

    /// Write `job` at place `count` of the list. It is kept if `count` then goes up.
    pub write: Signal<Out, Bit>,
    pub job: Signal<Out, Job>,
    pub count: Signal<Out, Bits<9>>,
    pub dropped: Signal<Out, Bit>,

    last_entry: Param<SpriteIndex>,
    entry_mask: Param<SpriteIndex>,
    count_mask: Param<Bits<9>>,
    probe_bits: Param<Bits<1>>,
    can_overflow: Param<Bit>,
    paint_clocks: Param<Bits<11>>,
    probes: Vec<LineProbe>,
    scanning: DFF<Bit>,
    entry: DFF<SpriteIndex>,
    fetched: DFF<Bit>,
    fetched_entry: DFF<SpriteIndex>,
    tested_entry: DFF<SpriteIndex>,
    listed: DFF<Bits<9>>,
    room: DFF<Bits<11>>,
    full: DFF<Bit>,
    odd_pending: Signal<Local, Bit>,
    advance: Signal<Local, Bit>,
    pending: Signal<Local, Bit>,
    cost: Signal<Local, Bits<5>>,
    room_after: Signal<Local, Bits<11>>,
}

impl Selector {
    pub fn new(config: &EngineConfig) -> Self {
        let limits = LineLimits::of(config.mode);
        let sprites = config.sprites.len();
        let probes = if sprites > limits.clocks { 2 } else { 1 };
        let entries = sprites.div_ceil(probes);
        let widths = config
            .sprites
            .iter()
            .map(|sprite| sprite.traits.width.index());
        Self {
            last_entry: Param::of(entries - 1),
            entry_mask: index_mask(entries),
            count_mask: index_mask(sprites.min(LineLimits::SPRITES) + 1),
            probe_bits: Param::of(probes - 1),
            can_overflow: Param::new(config.hosted || !limits.fit(widths)),
            paint_clocks: Param::of(limits.clocks),
            probes: (0..probes)
                .map(|number| LineProbe::new(config, number, probes))
                .collect(),
            ..Self::default()
        }
    }
}

impl Logic for Selector {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(
            self,
            clock,
            scanning,
            entry,
            fetched,
            fetched_entry,
            tested_entry
        );
        dff_setup!(self, clock, listed, room, full);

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
            self.probes[i].report.next = self.report.val();
            self.probes[i].edit.next = self.edit.val();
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
            if self.entry.q.val() == self.last_entry.val() || self.full.q.val() {
                self.scanning.d.next = false;
            } else if self.scanning.q.val() {
                self.entry.d.next = (self.entry.q.val() + 1) & self.entry_mask.val();
            }
        }

        self.room_after.next = self.room.q.val() - bit_cast::<11, 5>(self.cost.val());
        self.write.next = self.pending.val() && !self.listed.q.val().get_bit(8);
        if self.pending.val() && !self.full.q.val() {
            if self.can_overflow.val()
                && (self.room_after.val().get_bit(10) || self.listed.q.val().get_bit(8))
            {
                self.full.d.next = true;
            } else {
                self.listed.d.next = (self.listed.q.val() + 1) & self.count_mask.val();
            }
            self.room.d.next = self.room_after.val();
        }

        if self.line_end.val() {
            self.scanning.d.next = self.wanted.val();
            self.entry.d.next = 0.into();
            self.listed.d.next = 0.into();
            self.room.d.next = self.paint_clocks.val();
            self.full.d.next = false;
        }

        self.busy.next = self.scanning.q.val() || self.fetched.q.val() || self.pending.val();
        self.count.next = self.listed.q.val();
        self.dropped.next = self.full.q.val();
    }
}
