//! This block of the broad phase counts through the subjects, and lists the candidates to test each against.
//!
//! The candidates are sprites of lower index than the subject. Without a grid, they come in index order until
//! one hits. With a [`Grid`], they are the subject's neighbours. A subject enters the grid after its own
//! searches, so the grid holds only lower indices. `start` begins a scan, and the pair FSM's `phase` then
//! drives the block.
//!
//! Throughput: a search gives up to one candidate per clock.

use super::grid::{Grid, Link};
use super::pair_fsm::Phase;
use super::snapshot_ram::Snapshot;
use crate::parts::*;
use cartridge::GridConfig;

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct Candidates {
    pub clock: Signal<In, Clock>,
    pub start: Signal<In, Bit>,
    pub phase: Signal<In, Phase>,
    /// This is the subject's snapshot. It must be valid from the `launch` phase on.
    pub snapshot: Signal<In, Snapshot>,
    pub partner: Signal<In, Link>,

    pub subject: Signal<Out, SpriteIndex>,
    pub is_last: Signal<Out, Bit>,
    /// This is the lowest index that may still be offered. Without a grid, it is also the next candidate.
    pub lowest: Signal<Out, SpriteIndex>,
    pub candidate: Signal<Out, Link>,
    /// More candidates may come, or the grid is being cleared.
    pub busy: Signal<Out, Bit>,

    last_sprite: Param<SpriteIndex>,
    sprite_mask: Param<SpriteIndex>,
    has_grid: Param<Bit>,
    skips_absent: Param<Bit>,
    grid: Vec<Grid>,
    current: DFF<SpriteIndex>,
    cursor: DFF<SpriteIndex>,
    skipped: DFF<Bit>,
    skips: Signal<Local, Bit>,
    counting: Signal<Local, Bit>,
    searches: Signal<Local, Bit>,
    inserts: Signal<Local, Bit>,
}

impl Candidates {
    pub fn new(sprites: usize, grid: Option<GridConfig>) -> Self {
        Self {
            last_sprite: Param::of(sprites - 1),
            sprite_mask: index_mask(sprites),
            has_grid: Param::new(grid.is_some()),
            skips_absent: Param::new(grid.is_some_and(|grid| grid.skips_absent)),
            grid: grid.iter().map(|&grid| Grid::new(grid, sprites)).collect(),
            ..Self::default()
        }
    }
}

impl Logic for Candidates {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, current, cursor, skipped);
        self.subject.next = self.current.q.val();
        self.is_last.next = self.current.q.val() == self.last_sprite.val();
        self.lowest.next = self.cursor.q.val();

        // Without a grid, candidates come in index order, so the search can stop at the first hit.
        self.counting.next = !self.has_grid.val()
            && self.phase.val().search
            && self.cursor.q.val() != self.current.q.val()
            && !self.partner.val().valid;
        self.candidate.next.sprite = self.cursor.q.val();
        self.candidate.next.valid = self.counting.val();
        self.busy.next = self.counting.val();

        self.skips.next = self.skips_absent.val() && self.snapshot.val().absent;
        if self.phase.val().launch {
            self.skipped.d.next = self.skips.val();
        }
        self.searches.next = self.phase.val().launch && !self.skips.val();
        self.inserts.next = self.phase.val().advance && !self.skipped.q.val();
        for i in 0..self.grid.len() {
            self.grid[i].clock.next = self.clock.val();
            self.grid[i].clear.next = self.start.val();
            self.grid[i].search.next = self.searches.val();
            self.grid[i].x.next = self.snapshot.val().x;
            self.grid[i].y.next = self.snapshot.val().y;
            self.grid[i].insert.next = self.inserts.val();
            self.grid[i].sprite.next = self.current.q.val();
            self.candidate.next = self.grid[i].candidate.val();
            self.busy.next = self.grid[i].busy.val();
        }

        if self.start.val() || self.phase.val().advance {
            self.cursor.d.next = 0.into();
        } else if self.phase.val().found {
            self.cursor.d.next = (self.partner.val().sprite + 1) & self.sprite_mask.val();
        } else if self.counting.val() {
            self.cursor.d.next = (self.cursor.q.val() + 1) & self.sprite_mask.val();
        }
        if self.start.val() {
            self.current.d.next = 0.into();
        } else if self.phase.val().advance && !self.is_last.val() {
            self.current.d.next = (self.current.q.val() + 1) & self.sprite_mask.val();
        }
    }
}
