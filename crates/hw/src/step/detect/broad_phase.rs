//! The broad phase finds every pair of sprites whose boxes overlap, and offers each once to the narrow phase.
//!
//! A pulse on `start` begins a *scan*. Each sprite in turn is the *subject*, and the comparator tests it
//! against [`Candidates`] of lower index. One *search* finds the subject's lowest partner that has not yet
//! been offered. The pairs are therefore ordered by their higher index and then their lower, with or without
//! a grid. The scan waits at each `offer` until `handled` pulses.
//!
//! Latency: a search takes at most `timing::search` clocks, plus one per candidate.

use super::candidates::Candidates;
use super::cycle_budget::CycleBudget;
use super::lowest_hit::LowestHit;
use super::pair_fsm::PairFsm;
use super::snapshot_ram::{Lookup, Snapshot};
use crate::parts::*;
use cartridge::{GridConfig, WorkLimit};

/// An offer is a pair of sprites whose boxes overlap. It stays `valid` until it is handled.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Offer {
    pub valid: Bit,
    pub a: SpriteIndex,
    pub b: SpriteIndex,
}

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct BroadPhase {
    pub clock: Signal<In, Clock>,
    pub start: Signal<In, Bit>,
    /// If this is high at `start`, the scan continues with the cycle budget that the last scan left.
    pub resume: Signal<In, Bit>,
    pub busy: Signal<Out, Bit>,
    pub done: Signal<Out, Bit>,
    /// The last scan ran out of time, and left the highest subjects untested.
    pub overflow: Signal<Out, Bit>,

    // These connect to the comparator, which is free for others during an offer. `hits` is the result of a
    // lookup two clocks earlier.
    pub lookup: Signal<Out, Lookup>,
    pub subject: Signal<In, Snapshot>,
    pub hits: Signal<In, Bit>,

    pub offer: Signal<Out, Offer>,
    pub handled: Signal<In, Bit>,
    /// Handling the offer takes this clock, which the fixed charge for a pair does not cover.
    pub extra_work: Signal<In, Bit>,

    pair_fsm: PairFsm,
    candidates: Candidates,
    lowest_hit: LowestHit,
    budget: CycleBudget,
}

impl BroadPhase {
    pub fn new(sprites: usize, grid: Option<GridConfig>, limit: Option<WorkLimit>) -> Self {
        Self {
            candidates: Candidates::new(sprites, grid),
            lowest_hit: LowestHit::new(grid.is_some()),
            budget: limit.map(CycleBudget::new).unwrap_or_default(),
            ..Self::default()
        }
    }
}

impl Logic for BroadPhase {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, pair_fsm, candidates, lowest_hit, budget);
        self.pair_fsm.start.next = self.start.val();
        self.pair_fsm.waiting.next = self.candidates.busy.val() || self.lowest_hit.busy.val();
        self.pair_fsm.has_partner.next = self.lowest_hit.partner.val().valid;
        self.pair_fsm.may_have_more.next = self.lowest_hit.may_have_more.val();
        self.pair_fsm.handled.next = self.handled.val();
        self.pair_fsm.last_subject.next = self.candidates.is_last.val();
        self.pair_fsm.over_budget.next = self.budget.over_budget.val();
        self.busy.next = self.pair_fsm.busy.val();
        self.done.next = self.pair_fsm.phase.val().done;
        self.overflow.next = self.pair_fsm.overflow.val();

        self.candidates.start.next = self.start.val();
        self.candidates.phase.next = self.pair_fsm.phase.val();
        self.candidates.snapshot.next = self.subject.val();
        self.candidates.partner.next = self.lowest_hit.partner.val();
        self.lookup.next.as_subject = self.pair_fsm.phase.val().load;
        self.lookup.next.sprite = self.candidates.candidate.val().sprite;
        if self.pair_fsm.phase.val().load {
            self.lookup.next.sprite = self.candidates.subject.val();
        }
        self.lookup.next.previous_step = false;
        self.lookup.next.before_move = false;

        self.lowest_hit.restart.next = self.pair_fsm.phase.val().load;
        self.lowest_hit.candidate.next = self.candidates.candidate.val();
        self.lowest_hit.lowest.next = self.candidates.lowest.val();
        self.lowest_hit.hits.next = self.hits.val();
        self.offer.next.valid = self.pair_fsm.phase.val().offer;
        self.offer.next.a = self.lowest_hit.partner.val().sprite;
        self.offer.next.b = self.candidates.subject.val();

        self.budget.refill.next = self.start.val() && !self.resume.val();
        self.budget.search.next = self.pair_fsm.phase.val().launch;
        self.budget.pair.next = self.pair_fsm.phase.val().found;
        self.budget.tick.next = self.lowest_hit.checking.val() || self.extra_work.val();
    }
}
