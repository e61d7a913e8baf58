//! This block moves a turned sprite's record from the corner of its image to the corner of its span, which has the
//! same centre. The record of a plain sprite passes through unchanged.
//!
//! Latency: `spanning` follows `record` combinationally. The pose and the attributes must have been steady for a
//! clock, as they are in the sprite DMA's stream.

use super::Record;
use crate::parts::*;
use cartridge::WorldBounds;

#[derive(LogicBlock, Default)]
pub struct TurnedBounds {
    pub clock: Signal<In, Clock>,
    pub record: Signal<In, Record>,
    pub pose: Signal<In, Pose>,
    pub spanning: Signal<Out, Record>,

    coordinate_mask: Param<Coordinate>,
    attrs: Signal<Local, Attributes>,
    /// These are the image's size less the span, in two's complement.
    slack_x: Signal<Local, Bits<16>>,
    slack_y: Signal<Local, Bits<16>>,
    inset: DFF<Corner>,
}

impl TurnedBounds {
    pub fn new(bounds: WorldBounds) -> Self {
        Self {
            coordinate_mask: index_mask(bounds.size),
            ..Self::default()
        }
    }
}

impl Logic for TurnedBounds {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, inset);
        self.attrs.next = self.record.val().attrs;
        self.slack_x.next = bit_cast::<16, SIZE_BITS>(self.attrs.val().width)
            - bit_cast::<16, SPAN_BITS>(self.pose.val().span_x);
        self.slack_y.next = bit_cast::<16, SIZE_BITS>(self.attrs.val().height)
            - bit_cast::<16, SPAN_BITS>(self.pose.val().span_y);
        self.inset.d.next.x = 0.into();
        self.inset.d.next.y = 0.into();
        if self.pose.val().span_x.any() {
            self.inset.d.next.x = self.slack_x.val().get_bits::<COORDINATE_BITS>(1);
            self.inset.d.next.y = self.slack_y.val().get_bits::<COORDINATE_BITS>(1);
        }

        self.spanning.next = self.record.val();
        self.spanning.next.x =
            (self.record.val().x + self.inset.q.val().x) & self.coordinate_mask.val();
        self.spanning.next.y =
            (self.record.val().y + self.inset.q.val().y) & self.coordinate_mask.val();
    }
}
