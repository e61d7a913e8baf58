//! This stage of the obstacle query measures the distance from the moving sprite to each obstacle.
//!
//! It first loads four coordinates of the moving sprite: both axes, before the move and now. It then compares
//! them with the same four of each obstacle, one per clock. The four circulate in a ring of registers, which
//! saves a multiplexer.
//!
//! Latency: `range` describes the word that the world returned two clocks ago.

use crate::parts::*;
use cartridge::WorldBounds;

/// A range says where an obstacle is relative to the moving sprite, along one axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Range {
    /// The two start within 256 pixels of each other. If they do not, the other fields are meaningless.
    pub near: Bit,
    /// The sprite reaches this far past the obstacle's near face, in two's complement, if the obstacle is
    /// taken to be ahead of it. `into_behind` takes the obstacle to be behind it.
    pub into_ahead: Bits<10>,
    pub into_behind: Bits<10>,
}

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct ObstacleDistance {
    pub clock: Signal<In, Clock>,
    /// The ring turns while this is high. Stopping it between queries saves power and simulation time.
    pub turning: Signal<In, Bit>,
    /// The world is returning the moving sprite, and not an obstacle.
    pub loading: Signal<In, Bit>,
    /// This is added to the moving sprite's position as it is loaded, in two's complement.
    pub shift: Signal<In, Bits<8>>,
    pub pixel: Signal<In, Coordinate>,
    /// This is the size of the sprite that the world is returning, along the same axis as `pixel`.
    pub size: Signal<In, Size>,
    /// This is the moving sprite's size along the axis that the world returned a clock ago.
    pub own_size: Signal<In, Size>,
    pub range: Signal<Out, Range>,

    coordinate_mask: Param<Coordinate>,
    ring: [DFF<Coordinate>; 4],
    wide_shift: Signal<Local, Coordinate>,
    gap: DFF<Coordinate>,
    obstacle_size: DFF<Size>,
    high_bits: Signal<Local, Coordinate>,
    short_gap: Signal<Local, Bits<10>>,
    measured: DFF<Range>,
}

impl ObstacleDistance {
    pub fn new(bounds: WorldBounds) -> Self {
        Self {
            coordinate_mask: index_mask(bounds.size),
            ..Self::default()
        }
    }
}

impl Logic for ObstacleDistance {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, gap, obstacle_size, measured);
        self.wide_shift.next = bit_cast::<COORDINATE_BITS, 8>(self.shift.val());
        if self.shift.val().get_bit(7) {
            self.wide_shift.next = self.wide_shift.val() | ((self.coordinate_mask.val() >> 8) << 8);
        }
        for i in 0..4 {
            self.ring[i].clock.next = self.clock.val();
            self.ring[i].d.next = self.ring[i].q.val();
        }
        if self.turning.val() {
            self.ring[0].d.next = self.ring[3].q.val();
            if self.loading.val() {
                self.ring[0].d.next =
                    (self.pixel.val() + self.wide_shift.val()) & self.coordinate_mask.val();
            }
            for i in 1..4 {
                self.ring[i].d.next = self.ring[i - 1].q.val();
            }
        }

        self.gap.d.next = (self.pixel.val() - self.ring[3].q.val()) & self.coordinate_mask.val();
        self.obstacle_size.d.next = self.size.val();

        self.high_bits.next = self.gap.q.val() >> 8;
        self.short_gap.next = self.gap.q.val().get_bits::<10>(0);
        self.measured.d.next.near = !self.high_bits.val().any()
            || self.high_bits.val() == (self.coordinate_mask.val() >> 8);
        self.measured.d.next.into_ahead =
            bit_cast::<10, SIZE_BITS>(self.own_size.val()) - self.short_gap.val();
        self.measured.d.next.into_behind =
            bit_cast::<10, SIZE_BITS>(self.obstacle_size.q.val()) + self.short_gap.val();
        self.range.next = self.measured.q.val();
    }
}
