//! The tile collider tests whether a box may move one more pixel through a tile map. It reads the cells
//! along the box's leading edge, and stops at the first solid one. The user supplies the map, on the `map_`
//! ports.
//!
//! Latency: from `start` to `done` it takes two clocks per cell, for at most ten cells.

use crate::parts::*;
use crate::step::collider::EdgeCheck;
use cartridge::WorldBounds;

/// This block checks the cells that a moving box is about to enter.
#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct TileCollider {
    pub clock: Signal<In, Clock>,

    // These inputs describe the move. Hold them steady from `start` until `done`.
    pub vertical: Signal<In, Bit>,
    /// The box moves towards smaller coordinates.
    pub backward: Signal<In, Bit>,
    /// This is the column of pixels that the box would enter, or the row if `vertical` is high.
    pub lead: Signal<In, Bits<10>>,
    /// `across` is where the box starts on the other axis, and `breadth` is its size there, from 1 to 64.
    pub across: Signal<In, Bits<10>>,
    pub breadth: Signal<In, Bits<7>>,

    /// `lead` lies in cells that the box is not yet in. If this is low, there is no need to `start`.
    pub crossing: Signal<Out, Bit>,
    pub start: Signal<In, Bit>,
    pub done: Signal<Out, Bit>,
    /// This is valid with `done`. The cell that `map_column` and `map_row` still address is in the way.
    pub blocked: Signal<Out, Bit>,

    // The map must drive `map_solid` in the clock after `map_read`.
    pub map_read: Signal<Out, Bit>,
    pub map_column: Signal<Out, Bits<7>>,
    pub map_row: Signal<Out, Bits<7>>,
    pub map_solid: Signal<In, Bit>,

    check: EdgeCheck,
}

impl TileCollider {
    /// Builds a collider for tiles of `tile_size` pixels.
    ///
    /// # Panics
    ///
    /// Panics unless `tile_size` is from 8 to 64.
    pub fn new(tile_size: usize) -> Self {
        let bounds = WorldBounds {
            size: 1024,
            edges: None,
        };
        Self {
            check: EdgeCheck::new(bounds, tile_size),
            ..Self::default()
        }
    }
}

impl Logic for TileCollider {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, check);
        self.check.front.next.vertical = self.vertical.val();
        self.check.front.next.backward = self.backward.val();
        self.check.front.next.lead = bit_cast::<COORDINATE_BITS, 10>(self.lead.val());
        self.check.front.next.across = bit_cast::<COORDINATE_BITS, 10>(self.across.val());
        self.check.front.next.breadth = self.breadth.val();
        self.check.start.next = self.start.val();

        self.crossing.next = self.check.crossing.val();
        self.done.next = self.check.done.val();
        self.blocked.next = self.check.blocked.val();

        self.map_read.next = self.check.map.read.val();
        self.map_column.next = bit_cast::<7, CELL_BITS>(self.check.map.column.val());
        self.map_row.next = bit_cast::<7, CELL_BITS>(self.check.map.row.val());
        self.check.map.solid.next = self.map_solid.val();
    }
}
