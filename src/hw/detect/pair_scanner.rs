//! Finds every pair of sprites whose boxes overlap, once each.
//!
//! Each sprite in turn is the *subject*, and is tested against those of lower index: all of them,
//! or only its neighbours in the [`Grid`]. One *search* finds the lowest partner not yet offered.
//! So pairs come ordered by higher index, then lower, and both methods give the same step.
//!
//! Latency: a search takes at most [`PairScanner::search_clocks`], plus a clock a candidate.

use super::comparator::Lookup;
use super::grid::{Grid, Link};
use super::work_meter::WorkMeter;
use crate::hw::parts::*;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Scan {
    Idle,
    AwaitGrid,
    LoadSubject,
    HoldSubject,
    Launch,
    Search,
    Found,
    Offer,
    Advance,
    Done,
}

#[derive(LogicBlock, Default)]
pub struct PairScanner {
    pub clock: Signal<In, Clock>,
    pub start: Signal<In, Bit>,
    pub busy: Signal<Out, Bit>,
    pub done: Signal<Out, Bit>,
    /// The last scan ran out of time, and left the highest subjects untested.
    pub overflow: Signal<Out, Bit>,

    // To the comparator. `candidate_hits` answers a lookup two clocks later.
    pub lookup: Signal<Out, Lookup>,
    pub subject_placement: Signal<In, Placement>,
    pub candidate_hits: Signal<In, Bit>,

    /// `a` and `b` overlap. It stays high until `handled`; the comparator is free meanwhile.
    pub offering: Signal<Out, Bit>,
    pub a: Signal<Out, SpriteIndex>,
    pub b: Signal<Out, SpriteIndex>,
    pub handled: Signal<In, Bit>,
    /// Handling has taken a clock that the charge for a pair does not cover.
    pub extra_work: Signal<In, Bit>,

    last_sprite: Param<SpriteIndex>,
    sprite_mask: Param<SpriteIndex>,
    has_grid: Param<Bit>,
    /// A host's spare sprites all lie in one place, and would crowd that bin.
    skips_absent: Param<Bit>,
    grid: Vec<Grid>,
    meter: Vec<WorkMeter>,
    state: DFF<Scan>,
    subject: DFF<SpriteIndex>,
    /// The lowest partner that may still be offered. Without a grid, also the next candidate.
    cursor: DFF<SpriteIndex>,
    candidate: Signal<Local, Link>,
    reading: DFF<Link>,
    comparing: DFF<Link>,
    unoffered: DFF<Bit>,
    partner: DFF<Link>,
    more_partners: DFF<Bit>,
    ran_out: DFF<Bit>,
    skipped: DFF<Bit>,
    skips: Signal<Local, Bit>,
    binning: Signal<Local, Bit>,
    overdrawn: Signal<Local, Bit>,
    counts: Signal<Local, Bit>,
}

impl PairScanner {
    pub fn new(config: &EngineConfig) -> Self {
        let sprites = config.sprites.len();
        Self {
            last_sprite: Param::of(sprites - 1),
            sprite_mask: index_mask(sprites),
            has_grid: Param::new(config.grid.is_some()),
            skips_absent: Param::new(config.hosted),
            grid: config
                .grid
                .iter()
                .map(|&grid| Grid::new(grid, sprites))
                .collect(),
            meter: config.work_limit.into_iter().map(WorkMeter::new).collect(),
            ..Self::default()
        }
    }

    /// Loading the subject, draining the pipeline, and moving on.
    pub fn search_clocks(has_grid: bool) -> usize {
        10 + if has_grid { Grid::SEARCH_CLOCKS } else { 0 }
    }
}

impl Logic for PairScanner {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(
            self, clock, state, subject, cursor, reading, comparing, unoffered, partner
        );
        dff_setup!(self, clock, more_partners, ran_out, skipped);

        self.candidate.next.sprite = self.cursor.q.val();
        self.candidate.next.valid = self.state.q.val() == Scan::Search
            && self.cursor.q.val() != self.subject.q.val()
            && !self.partner.q.val().valid;
        self.binning.next = false;
        self.skips.next = self.skips_absent.val() && self.subject_placement.val().gone;
        if self.state.q.val() == Scan::Launch {
            self.skipped.d.next = self.skips.val();
        }
        for i in 0..self.grid.len() {
            self.grid[i].clock.next = self.clock.val();
            self.grid[i].clear.next = self.start.val();
            self.grid[i].search.next = self.state.q.val() == Scan::Launch && !self.skips.val();
            self.grid[i].x.next = self.subject_placement.val().x;
            self.grid[i].y.next = self.subject_placement.val().y;
            self.grid[i].insert.next = self.state.q.val() == Scan::Advance && !self.skipped.q.val();
            self.grid[i].sprite.next = self.subject.q.val();
            self.candidate.next = self.grid[i].candidate.val();
            self.binning.next = self.grid[i].busy.val();
        }

        self.lookup.next.as_subject = self.state.q.val() == Scan::LoadSubject;
        self.lookup.next.sprite = self.candidate.val().sprite;
        if self.state.q.val() == Scan::LoadSubject {
            self.lookup.next.sprite = self.subject.q.val();
        }
        self.lookup.next.previous_step = false;
        self.lookup.next.before_move = false;

        // Candidates in index order can stop at the first hit. The grid's come in any order.
        self.reading.d.next = self.candidate.val();
        self.comparing.d.next = self.reading.q.val();
        self.unoffered.d.next = self.reading.q.val().sprite >= self.cursor.q.val();
        self.counts.next =
            self.comparing.q.val().valid && (self.has_grid.val() || !self.partner.q.val().valid);
        if self.counts.val()
            && self.candidate_hits.val()
            && (!self.has_grid.val() || self.unoffered.q.val())
        {
            self.more_partners.d.next = self.partner.q.val().valid;
            if !self.has_grid.val()
                || !self.partner.q.val().valid
                || self.comparing.q.val().sprite < self.partner.q.val().sprite
            {
                self.partner.d.next = self.comparing.q.val();
            }
        }

        self.overdrawn.next = false;
        for i in 0..self.meter.len() {
            self.meter[i].clock.next = self.clock.val();
            self.meter[i].refill.next = self.start.val();
            self.meter[i].search.next = self.state.q.val() == Scan::Launch;
            self.meter[i].pair.next = self.state.q.val() == Scan::Found;
            self.meter[i].tick.next = self.counts.val() || self.extra_work.val();
            self.overdrawn.next = self.meter[i].overdrawn.val();
        }

        match self.state.q.val() {
            Scan::Idle => {
                if self.start.val() {
                    self.subject.d.next = 0.into();
                    self.cursor.d.next = 0.into();
                    self.ran_out.d.next = false;
                    self.state.d.next = Scan::AwaitGrid;
                }
            }
            Scan::AwaitGrid => {
                if !self.binning.val() {
                    self.state.d.next = Scan::LoadSubject;
                }
            }
            Scan::LoadSubject => {
                self.partner.d.next.valid = false;
                self.more_partners.d.next = false;
                self.state.d.next = Scan::HoldSubject;
                if self.overdrawn.val() {
                    self.ran_out.d.next = true;
                    self.state.d.next = Scan::Done;
                }
            }
            Scan::HoldSubject => self.state.d.next = Scan::Launch,
            Scan::Launch => self.state.d.next = Scan::Search,
            Scan::Search => {
                if !self.has_grid.val() && self.candidate.val().valid {
                    self.cursor.d.next = (self.cursor.q.val() + 1) & self.sprite_mask.val();
                } else if !self.binning.val()
                    && !self.reading.q.val().valid
                    && !self.comparing.q.val().valid
                {
                    self.state.d.next = Scan::Advance;
                    if self.partner.q.val().valid {
                        self.state.d.next = Scan::Found;
                    }
                }
            }
            Scan::Found => {
                self.cursor.d.next = (self.partner.q.val().sprite + 1) & self.sprite_mask.val();
                self.state.d.next = Scan::Offer;
            }
            Scan::Offer => {
                if self.handled.val() {
                    self.state.d.next = Scan::LoadSubject;
                    if self.has_grid.val() && !self.more_partners.q.val() {
                        self.state.d.next = Scan::Advance;
                    }
                }
            }
            Scan::Advance => {
                self.cursor.d.next = 0.into();
                if self.subject.q.val() == self.last_sprite.val() {
                    self.state.d.next = Scan::Done;
                } else {
                    self.subject.d.next = (self.subject.q.val() + 1) & self.sprite_mask.val();
                    self.state.d.next = Scan::LoadSubject;
                }
            }
            _ => self.state.d.next = Scan::Idle,
        }

        self.busy.next = self.state.q.val() != Scan::Idle;
        self.done.next = self.state.q.val() == Scan::Done;
        self.overflow.next = self.ran_out.q.val();
        self.offering.next = self.state.q.val() == Scan::Offer;
        self.a.next = self.partner.q.val().sprite;
        self.b.next = self.subject.q.val();
    }
}
