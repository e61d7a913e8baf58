//! The sprite evaluator lists the sprites on one scanline, lowest index first, for the sprite renderer.
//!
//! It subtracts each sprite's painting time from the clocks that a line has. The first sprite that does not
//! fit in that time, or in the list of 256, ends the list and raises `dropped`. The sprites that are lost are
//! therefore always those of lowest priority.
//!
//! Latency: a line is evaluated two lines before it is shown.

use super::scanline_search::{Job, ScanlineSearch};
use crate::parts::*;
use crate::world::Record;
use cartridge::{Assets, LineLimits, RowWidth, SpriteConfig, SpritePool, VideoMode};

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct SpriteEvaluator {
    pub clock: Signal<In, Clock>,
    pub record: Signal<In, Record>,
    pub pose: Signal<In, Pose>,

    /// This empties the list and starts on the next line.
    pub line_end: Signal<In, Bit>,
    /// With `line_end`, this is the line that is ending.
    pub y: Signal<In, ScreenCoordinate>,
    pub busy: Signal<Out, Bit>,

    /// The sprite renderer must write `job` at index `count` of the list. The entry is kept only if `count`
    /// then goes up.
    pub write: Signal<Out, Bit>,
    pub job: Signal<Out, Job>,
    pub count: Signal<Out, Bits<9>>,
    pub dropped: Signal<Out, Bit>,

    first_choice_after: Param<ScreenCoordinate>,
    last_choice_after: Param<ScreenCoordinate>,
    scale_bits: Param<Bits<2>>,
    count_mask: Param<Bits<9>>,
    can_overflow: Param<Bit>,
    paint_clocks: Param<Bits<11>>,
    search: ScanlineSearch,
    choosing: DFF<Bit>,
    /// This holds the line being evaluated, inverted so that the testers can subtract with a plain adder.
    countdown: DFF<ScreenCoordinate>,
    line: Signal<Local, ScreenCoordinate>,
    listed: DFF<Bits<9>>,
    room: DFF<Bits<11>>,
    full: DFF<Bit>,
    wanted: Signal<Local, Bit>,
    room_after: Signal<Local, Bits<11>>,
}

impl SpriteEvaluator {
    pub fn new(mode: VideoMode, pool: &SpritePool, assets: &Assets) -> Self {
        let (limits, lines) = (assets.line_limits(mode), mode.vertical);
        let widths: Vec<_> = (pool
            .sprites
            .iter()
            .map(SpriteConfig::widest)
            .map(RowWidth::Plain))
        .collect();
        Self {
            first_choice_after: Param::of(lines.total() - 3),
            last_choice_after: Param::of((lines.active + lines.total() - 3) % lines.total()),
            scale_bits: Param::of(assets.scale.ilog2() as usize),
            count_mask: index_mask(pool.count().min(LineLimits::SPRITES) + 1),
            can_overflow: Param::new(pool.can_be_resized() || pool.turns() || !limits.fit(&widths)),
            paint_clocks: Param::of(limits.clocks),
            search: ScanlineSearch::new(pool, limits),
            ..Self::default()
        }
    }
}

impl Logic for SpriteEvaluator {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, choosing, countdown, listed, room, full);
        clock!(self, clock, search);

        self.wanted.next = self.y.val() == self.first_choice_after.val()
            || (self.choosing.q.val() && self.y.val() != self.last_choice_after.val());
        self.search.record.next = self.record.val();
        self.search.pose.next = self.pose.val();
        self.search.line_end.next = self.line_end.val();
        self.search.wanted.next = self.wanted.val();
        self.line.next = !self.countdown.q.val();
        self.search.line.next = self.line.val() >> self.scale_bits.val();
        self.search.abort.next = self.full.q.val();

        self.room_after.next = self.room.q.val() - bit_cast::<11, 10>(self.search.cost.val());
        self.write.next = self.search.pending.val() && !self.listed.q.val().get_bit(8);
        if self.search.pending.val() && !self.full.q.val() {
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
            self.choosing.d.next = self.wanted.val();
            self.countdown.d.next = 0x3ff.into();
            if self.choosing.q.val() {
                self.countdown.d.next = self.countdown.q.val() - 1;
            }
            self.listed.d.next = 0.into();
            self.room.d.next = self.paint_clocks.val();
            self.full.d.next = false;
        }

        self.busy.next = self.search.busy.val();
        self.job.next = self.search.job.val();
        self.count.next = self.listed.q.val();
        self.dropped.next = self.full.q.val();
    }
}
