//! This AGU takes the place of the blitter's first stage for a turned sprite. It addresses one pixel in each clock.
//!
//! It works on a row while that is still being offered, and accepts it with its last pixel. So it needs no copy of
//! the sprite's pose.
//!
//! Latency: from the first clock in which `offered` is high, a row takes `LineLimits::TURNED_ROW` clocks, and one
//! for each pixel of its span. Hold the inputs steady until `accepts`.

use super::sprite_agu::{Fetch, Row};
use crate::parts::*;

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct TurnedAgu {
    pub clock: Signal<In, Clock>,
    /// A row of a turned sprite is waiting, and the blitter has finished addressing the row before it.
    pub offered: Signal<In, Bit>,
    pub row: Signal<In, Row>,
    pub attrs: Signal<In, Attributes>,
    pub pose: Signal<In, Pose>,
    pub accepts: Signal<Out, Bit>,

    /// While this is high, `fetch` and `word` replace those of the plain AGU.
    pub active: Signal<Out, Bit>,
    pub fetch: Signal<Out, Fetch>,
    pub word: Signal<Out, ImageAddress>,

    span_mask: Param<Span>,
    sampler: TurnedSampler,
    agu: PixelAgu,
    running: DFF<Bit>,
    /// This counts the pixels of the row that are left, with the current one.
    remaining: DFF<Span>,
    x: DFF<ScreenCoordinate>,
    stepping: Signal<Local, Bit>,
    column: Signal<Local, Bits<6>>,
}

impl TurnedAgu {
    pub fn new(pose_bits: Pose) -> Self {
        Self {
            span_mask: index_mask(pose_bits.span_x.index() + 1),
            ..Self::default()
        }
    }
}

impl Logic for TurnedAgu {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, running, remaining, x);
        clock!(self, clock, sampler);
        self.sampler.restart.next = self.offered.val() && !self.running.q.val();
        self.sampler.attrs.next = self.attrs.val();
        self.sampler.pose.next = self.pose.val();
        self.sampler.column.next = 0.into();
        self.sampler.row.next = self.row.val().row;

        self.active.next = self.running.q.val();
        self.stepping.next = self.running.q.val() && self.sampler.texel.val().valid;
        self.accepts.next = self.stepping.val() && self.remaining.q.val() == 1;
        self.running.d.next = self.offered.val() && !self.accepts.val();
        if self.stepping.val() {
            self.remaining.d.next = (self.remaining.q.val() - 1) & self.span_mask.val();
            self.x.d.next = self.x.q.val() + 1;
        } else {
            self.remaining.d.next = self.pose.val().span_x;
            self.x.d.next = self.row.val().x;
        }

        self.column.next = self.sampler.texel.val().column;
        self.agu.image.next = self.row.val().image;
        self.agu.width.next = self.attrs.val().width;
        self.agu.row.next = self.sampler.texel.val().row;
        self.agu.word.next = self.column.val().get_bits::<4>(2);
        self.word.next = self.agu.address.val();

        // The pixel travels as the first of a word whose other three are padding.
        self.fetch.next.valid = self.stepping.val() && self.sampler.texel.val().is_inside;
        self.fetch.next.target = self.x.q.val().get_bits::<8>(2);
        self.fetch.next.shift = self.x.q.val().get_bits::<2>(0);
        self.fetch.next.lane = self.column.val().get_bits::<2>(0);
        self.fetch.next.padding = 3.into();
        self.fetch.next.mirror = false;
        self.fetch.next.spills = false;
        self.fetch.next.fill = self.attrs.val().fill;
        self.fetch.next.transparency = bit_cast::<2, 3>(self.pose.val().transparency);
    }
}
