//! This is the narrow phase's pixel test. It finds whether two sprites whose boxes overlap have an opaque
//! pixel at the same position.
//!
//! It reads the images and not the screen, so it works off screen and under other sprites.
//!
//! Latency: it takes one clock per pixel of the overlap, in raster order up to the first shared pixel, plus
//! `timing::PIXEL_TEST`. If either sprite is turned, each row first waits `SAMPLER_SETUP` clocks. The inputs must
//! be steady from a clock before `start` until `done`.

use super::detected_size::BoxSize;
use super::mask_cursor::MaskCursor;
use super::snapshot_ram::Snapshot;
use crate::parts::*;
use cartridge::Contents;

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct MaskOverlap {
    pub clock: Signal<In, Clock>,
    pub asset: Signal<In, AssetAccess>,

    pub start: Signal<In, Bit>,
    pub a: Signal<In, Snapshot>,
    pub b: Signal<In, Snapshot>,
    pub attrs_a: Signal<In, Attributes>,
    pub attrs_b: Signal<In, Attributes>,
    pub pose_a: Signal<In, Pose>,
    pub pose_b: Signal<In, Pose>,
    pub size_a: Signal<In, BoxSize>,
    pub size_b: Signal<In, BoxSize>,

    /// This is high for one clock for each pixel that is compared, and for each clock of such a wait.
    pub comparing: Signal<Out, Bit>,
    pub done: Signal<Out, Bit>,
    /// The sprites share an opaque pixel. This is valid with `done`.
    pub touching: Signal<Out, Bit>,

    in_a: MaskCursor,
    in_b: MaskCursor,
    is_turned: Signal<Local, Bit>,
    waits: Signal<Local, Bit>,
    row_ends: Signal<Local, Bit>,
    /// A row of a pair with a turned sprite begins in this clock.
    sets_up: DFF<Bit>,
    walking: DFF<Bit>,
    /// This shift register holds `walking` from one to three clocks ago, to match the cursors' latency.
    in_flight: DFF<Bits<3>>,
}

impl MaskOverlap {
    pub fn new(images: &Contents<Quad>, turns: bool) -> Self {
        Self {
            in_a: MaskCursor::new(images, turns),
            in_b: MaskCursor::new(images, turns),
            ..Self::default()
        }
    }
}

impl Logic for MaskOverlap {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, walking, in_flight, sets_up);
        clock!(self, clock, in_a, in_b);

        self.is_turned.next = self.pose_a.val().span_x.any() || self.pose_b.val().span_x.any();
        self.waits.next = self.is_turned.val() && self.in_a.busy.val();
        self.row_ends.next =
            (self.in_a.at_right.val() || self.in_b.at_right.val()) && !self.waits.val();
        self.sets_up.d.next = self.is_turned.val()
            && (self.start.val() || (self.walking.q.val() && self.row_ends.val()));
        self.in_a.sets_up.next = self.sets_up.q.val();
        self.in_a.hold.next = self.waits.val();
        self.in_a.pose.next = self.pose_a.val();
        self.in_a.size.next = self.size_a.val();
        self.in_b.sets_up.next = self.sets_up.q.val();
        self.in_b.hold.next = self.waits.val();
        self.in_b.pose.next = self.pose_b.val();
        self.in_b.size.next = self.size_b.val();
        self.in_a.asset.next = self.asset.val();
        self.in_a.attrs.next = self.attrs_a.val();
        self.in_a.own.next = self.a.val();
        self.in_a.other.next = self.b.val();
        self.in_a.restart.next = !self.walking.q.val();
        self.in_a.next_row.next = self.row_ends.val();
        self.in_b.asset.next = self.asset.val();
        self.in_b.attrs.next = self.attrs_b.val();
        self.in_b.own.next = self.b.val();
        self.in_b.other.next = self.a.val();
        self.in_b.restart.next = !self.walking.q.val();
        self.in_b.next_row.next = self.row_ends.val();

        self.comparing.next = self.in_flight.q.val().get_bit(2);
        self.touching.next = self.in_a.opaque.val() && self.in_b.opaque.val();
        self.done.next =
            self.comparing.val() && (self.touching.val() || !self.in_flight.q.val().get_bit(1));

        self.in_flight.d.next = (self.in_flight.q.val() << 1).replace_bit(0, self.walking.q.val());
        if self.start.val() {
            self.walking.d.next = true;
        } else if self.done.val() {
            self.walking.d.next = false;
            self.in_flight.d.next = 0.into();
        } else if self.row_ends.val() && (self.in_a.at_bottom.val() || self.in_b.at_bottom.val()) {
            self.walking.d.next = false;
        }
    }
}
