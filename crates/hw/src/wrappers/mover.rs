//! The mover moves a box along one axis, a pixel at a time, until it arrives or something solid stops it.
//! It is the engine's own tile sweep as a stand-alone block. The user supplies the tile map, on the `map_`
//! ports.
//!
//! Latency: from `start` to `done` it takes two clocks per pixel, plus two, plus the tile checks.

use crate::parts::*;
use crate::step::collider::TileSweep;
use cartridge::WorldBounds;

/// This block moves a box, and stops it at the edges of a 640×480 screen and at the walls of a tile map.
#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct Mover {
    pub clock: Signal<In, Clock>,

    /// A pulse samples `from` and `distance`, and begins a move. It is ignored during a move.
    pub start: Signal<In, Bit>,
    pub from: Signal<In, Bits<10>>,
    /// The distance is in whole pixels, in two's complement.
    pub distance: Signal<In, Bits<8>>,

    // These inputs describe the box. Hold them steady from the clock after `start` until `done`.
    pub vertical: Signal<In, Bit>,
    /// This is the box's size along the move, from 1 to 64.
    pub length: Signal<In, Bits<7>>,
    /// `across` is where the box starts on the other axis, and `breadth` is its size there, from 1 to 64.
    pub across: Signal<In, Bits<10>>,
    pub breadth: Signal<In, Bits<7>>,

    /// This is high for one clock. The results then hold until the next `start`.
    pub done: Signal<Out, Bit>,
    pub position: Signal<Out, Bits<10>>,
    /// This is the part of `distance` that was not travelled.
    pub shortfall: Signal<Out, Bits<8>>,
    pub blocked: Signal<Out, Bit>,
    /// The box was blocked by the cell at `map_column` and `map_row`, and not by an edge.
    pub blocked_by_tile: Signal<Out, Bit>,

    // The map must drive `map_solid` in the clock after `map_read`.
    pub map_read: Signal<Out, Bit>,
    pub map_column: Signal<Out, Bits<7>>,
    pub map_row: Signal<Out, Bits<7>>,
    pub map_solid: Signal<In, Bit>,

    sweep: TileSweep,
}

impl Mover {
    /// Without `solid_edges`, coordinates wrap at 1024. Without a `tile_size`, there is no map.
    ///
    /// # Panics
    ///
    /// If `tile_size` is not from 8 to 64.
    pub fn new(solid_edges: bool, tile_size: Option<usize>) -> Self {
        let bounds = WorldBounds {
            size: 1024,
            edges: solid_edges.then_some([640, 480]),
        };
        Self {
            sweep: TileSweep::new(bounds, tile_size),
            ..Self::default()
        }
    }
}

impl Logic for Mover {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, sweep);
        self.sweep.request.next.start = self.start.val();
        self.sweep.request.next.from = bit_cast::<COORDINATE_BITS, 10>(self.from.val());
        self.sweep.request.next.distance = self.distance.val();
        self.sweep.request.next.vertical = self.vertical.val();
        self.sweep.request.next.across = bit_cast::<COORDINATE_BITS, 10>(self.across.val());
        self.sweep.passes_edge.next = false;
        self.sweep.edge_change.next.x = 0.into();
        self.sweep.edge_change.next.y = 0.into();
        self.sweep.length.next = self.length.val();
        self.sweep.breadth.next = self.breadth.val();

        self.done.next = self.sweep.result.val().done;
        self.position.next = bit_cast::<10, COORDINATE_BITS>(self.sweep.result.val().position);
        self.shortfall.next = self.sweep.result.val().shortfall;
        self.blocked.next = self.sweep.result.val().blocked;
        self.blocked_by_tile.next = self.sweep.result.val().by_tile;

        self.map_read.next = self.sweep.map.read.val();
        self.map_column.next = bit_cast::<7, CELL_BITS>(self.sweep.map.column.val());
        self.map_row.next = bit_cast::<7, CELL_BITS>(self.sweep.map.row.val());
        self.sweep.map.solid.next = self.map_solid.val();
    }
}
