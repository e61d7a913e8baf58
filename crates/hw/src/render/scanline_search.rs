//! This block searches all the sprites for those that cross one scanline, and outputs them lowest index
//! first. If sprites have several depths, it makes a pass for each, from the front.
//!
//! It feeds the sprite evaluator. A search starts at `line_end`, and uses the testers' own copies of the
//! sprites, which `record` refreshes. The output has no back-pressure.
//!
//! Throughput: each tester checks one sprite a clock. There is one tester, unless all the passes take more
//! clocks than a line has. There is then one for every 512 tests, rounded up to a power of two. When several
//! testers hit at once, the search stalls a clock for each hit after the first.

use super::scanline_tester::{Depth, ScanlineTester, TesterSet};
use crate::parts::*;
use crate::world::Record;
use cartridge::{LineLimits, SpritePool};

/// A job tells the sprite renderer which sprite to paint, and which row of its image. For a turned sprite, that is
/// a row of its span.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Job {
    pub sprite: SpriteIndex,
    pub row: Span,
}

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct ScanlineSearch {
    pub clock: Signal<In, Clock>,
    pub record: Signal<In, Record>,
    pub pose: Signal<In, Pose>,

    pub line_end: Signal<In, Bit>,
    /// If this is high with `line_end`, a search starts. `line` must hold steady from the next clock on.
    pub wanted: Signal<In, Bit>,
    pub line: Signal<In, ScreenCoordinate>,
    /// This ends the search early.
    pub abort: Signal<In, Bit>,
    pub busy: Signal<Out, Bit>,

    // Each hit is output for exactly one clock, in which `pending` is high.
    pub pending: Signal<Out, Bit>,
    pub job: Signal<Out, Job>,
    /// Painting the job takes this many clocks.
    pub cost: Signal<Out, Bits<10>>,

    last_depth: Param<Depth>,
    depth_mask: Param<Depth>,
    last_entry: Param<SpriteIndex>,
    entry_mask: Param<SpriteIndex>,
    tester_bits: Param<Bits<3>>,
    testers: Vec<ScanlineTester>,
    scanning: DFF<Bit>,
    entry: DFF<SpriteIndex>,
    depth: DFF<Depth>,
    fetched: DFF<Bit>,
    fetched_depth: DFF<Depth>,
    fetched_entry: DFF<SpriteIndex>,
    tested_entry: DFF<SpriteIndex>,
    flags: Signal<Local, TesterSet>,
    number: Signal<Local, SpriteIndex>,
    some_wait: Signal<Local, Bit>,
    advance: Signal<Local, Bit>,
}

impl ScanlineSearch {
    /// A scanline is long enough for each tester to check this many sprites, plus the stalls for a full list.
    const ENTRIES: usize = 512;

    pub fn testers(sprites: usize, limits: LineLimits) -> usize {
        if sprites <= limits.clocks {
            1
        } else {
            sprites.div_ceil(Self::ENTRIES).next_power_of_two()
        }
    }

    pub fn new(pool: &SpritePool, limits: LineLimits) -> Self {
        let testers = Self::testers(pool.count() * pool.depth_count(), limits);
        let entries = pool.count().div_ceil(testers);
        let tester = |number| ScanlineTester::new(pool, number, testers, limits.pipelined);
        Self {
            last_depth: Param::of(pool.depth_count() - 1),
            depth_mask: index_mask(pool.depth_count()),
            last_entry: Param::of(entries - 1),
            entry_mask: index_mask(entries),
            tester_bits: Param::of(testers.ilog2() as usize),
            testers: (0..testers).map(tester).collect(),
            ..Self::default()
        }
    }
}

impl Logic for ScanlineSearch {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, scanning, entry, depth, fetched_depth);
        dff_setup!(self, clock, fetched, fetched_entry, tested_entry);

        self.flags.next = 0.into();
        for i in 0..self.testers.len() {
            self.flags.next = self.flags.val() | self.testers[i].flag.val();
        }
        self.pending.next = self.flags.val().any();
        self.some_wait.next = false;
        self.number.next = 0.into();
        self.job.next.row = self.testers[0].row.val();
        self.cost.next = self.testers[0].cost.val();
        for i in 1..self.testers.len() {
            self.some_wait.next = self.some_wait.val() || self.testers[i].waits.val();
            if self.testers[i].has_turn.val() {
                self.number.next = self.testers[i].number.val();
                self.job.next.row = self.testers[i].row.val();
                self.cost.next = self.testers[i].cost.val();
            }
        }
        self.job.next.sprite =
            (self.tested_entry.q.val() << self.tester_bits.val()) | self.number.val();
        self.advance.next = !self.some_wait.val() || self.abort.val();
        for i in 0..self.testers.len() {
            self.testers[i].clock.next = self.clock.val();
            self.testers[i].record.next = self.record.val();
            self.testers[i].pose.next = self.pose.val();
            self.testers[i].line.next = self.line.val();
            self.testers[i].entry.next = self.entry.q.val();
            self.testers[i].advance.next = self.advance.val();
            self.testers[i].fetched.next = self.fetched.q.val();
            self.testers[i].depth.next = self.fetched_depth.q.val();
            self.testers[i].flags.next = self.flags.val();
        }

        if self.advance.val() {
            self.fetched.d.next = self.scanning.q.val();
            self.fetched_entry.d.next = self.entry.q.val();
            self.tested_entry.d.next = self.fetched_entry.q.val();
            self.fetched_depth.d.next = self.depth.q.val();
            if self.entry.q.val() == self.last_entry.val() || self.abort.val() {
                if self.depth.q.val() == self.last_depth.val() || self.abort.val() {
                    self.scanning.d.next = false;
                } else {
                    self.entry.d.next = 0.into();
                    self.depth.d.next = (self.depth.q.val() + 1) & self.depth_mask.val();
                }
            } else if self.scanning.q.val() {
                self.entry.d.next = (self.entry.q.val() + 1) & self.entry_mask.val();
            }
        }
        if self.line_end.val() {
            self.scanning.d.next = self.wanted.val();
            self.entry.d.next = 0.into();
            self.depth.d.next = 0.into();
        }
        self.busy.next = self.scanning.q.val() || self.fetched.q.val() || self.pending.val();
    }
}
