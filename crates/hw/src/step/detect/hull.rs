//! This block takes a sprite's box back out of a snapshot, which holds the *hull*: the box round its whole move.
//!
//! Latency: `posed` is combinational. `along_x` and `along_y` are valid once `hull` has been steady for a clock.

use super::detected_size::BoxSize;
use super::snapshot_ram::Snapshot;
use crate::parts::*;
use cartridge::WorldBounds;

#[derive(LogicBlock, Default)]
pub struct HullDecoder {
    pub clock: Signal<In, Clock>,
    pub hull: Signal<In, Snapshot>,
    pub size: Signal<In, BoxSize>,
    /// This selects the position from before the move, and not the one after it.
    pub at_start: Signal<In, Bit>,
    pub posed: Signal<Out, Snapshot>,
    /// These describe the move.
    pub along_x: Signal<Out, MovingSpan>,
    pub along_y: Signal<Out, MovingSpan>,

    coordinate_mask: Param<Coordinate>,
    offset_x: Signal<Local, Coordinate>,
    offset_y: Signal<Local, Coordinate>,
    start_x: DFF<Bits<10>>,
    start_y: DFF<Bits<10>>,
}

impl HullDecoder {
    pub fn new(bounds: WorldBounds) -> Self {
        Self {
            coordinate_mask: index_mask(bounds.size),
            ..Self::default()
        }
    }
}

impl Logic for HullDecoder {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, start_x, start_y);
        self.posed.next = self.hull.val();

        self.offset_x.next = 0.into();
        if self.hull.val().leftward == self.at_start.val() {
            self.offset_x.next = bit_cast::<COORDINATE_BITS, 7>(self.hull.val().reach_x);
        }
        self.posed.next.x = (self.hull.val().x + self.offset_x.val()) & self.coordinate_mask.val();
        self.start_x.d.next = bit_cast::<10, COORDINATE_BITS>(self.hull.val().x);
        self.along_x.next.start = self.start_x.q.val();
        self.along_x.next.size = self.size.val().width;
        self.along_x.next.travel = self.hull.val().reach_x;
        if self.hull.val().leftward {
            self.along_x.next.travel = !self.hull.val().reach_x + 1;
            self.start_x.d.next = bit_cast::<10, COORDINATE_BITS>(self.hull.val().x)
                + bit_cast::<10, 7>(self.hull.val().reach_x);
        }

        self.offset_y.next = 0.into();
        if self.hull.val().upward == self.at_start.val() {
            self.offset_y.next = bit_cast::<COORDINATE_BITS, 7>(self.hull.val().reach_y);
        }
        self.posed.next.y = (self.hull.val().y + self.offset_y.val()) & self.coordinate_mask.val();
        self.start_y.d.next = bit_cast::<10, COORDINATE_BITS>(self.hull.val().y);
        self.along_y.next.start = self.start_y.q.val();
        self.along_y.next.size = self.size.val().height;
        self.along_y.next.travel = self.hull.val().reach_y;
        if self.hull.val().upward {
            self.along_y.next.travel = !self.hull.val().reach_y + 1;
            self.start_y.d.next = bit_cast::<10, COORDINATE_BITS>(self.hull.val().y)
                + bit_cast::<10, 7>(self.hull.val().reach_y);
        }
    }
}
