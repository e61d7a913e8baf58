//! The tile sweep moves a box along one axis, a pixel at a time, until it arrives or something solid stops
//! it.
//!
//! A solid cell of the map stops the box. So does a solid edge of the world, unless `passes_edge` is high.
//! Because the box moves by single pixels, it ends flush with a wall and cannot tunnel at any speed.
//!
//! Latency: after `request.start`, `result.done` takes two clocks per pixel, plus two, plus the edge checks.

use super::edge_check::{EdgeCheck, MapPort};
use crate::parts::*;
use cartridge::WorldBounds;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Travel {
    Idle,
    Probe,
    Decide,
    Done,
    // This comes last, so that an engine with no walls needs only two bits of state.
    CheckTiles,
}

/// A request describes one move. Hold `vertical` and `across` steady from the clock after `start` until
/// `done`.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct MoveRequest {
    /// A pulse latches `from` and `distance`. It is ignored during a move.
    pub start: Bit,
    pub from: Coordinate,
    /// The distance is in whole pixels, in two's complement.
    pub distance: Bits<8>,
    pub vertical: Bit,
    /// The box starts at this coordinate on the other axis.
    pub across: Coordinate,
}

/// A result says how a move ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct MoveResult {
    /// This is high for one clock. The other fields then hold until the next move.
    pub done: Bit,
    pub position: Coordinate,
    /// This is the part of the distance that was not travelled, in two's complement.
    pub shortfall: Bits<8>,
    pub blocked: Bit,
    /// The cell that the map port still addresses blocked the move, and not an edge of the world.
    pub by_tile: Bit,
}

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct TileSweep {
    pub clock: Signal<In, Clock>,
    pub request: Signal<In, MoveRequest>,
    /// `length` and `breadth` are the box's size along the move and across it, from 1 to 64. Hold them steady
    /// during a move.
    pub length: Signal<In, Size>,
    pub breadth: Signal<In, Size>,
    pub passes_edge: Signal<In, Bit>,
    /// This is XORed with the world's right and bottom edges, to give those of the current level.
    pub edge_change: Signal<In, Corner>,
    pub result: Signal<Out, MoveResult>,
    pub map: MapPort,

    /// This mask has the bits of a coordinate that are above the wrap size.
    beyond: Param<Coordinate>,
    /// This mask has the bits of a distance that only repeat its sign, and so are not stored.
    spare_bits: Param<Bits<8>>,
    sign_bit: Param<Bits<8>>,
    solid_edges: Param<Bit>,
    right_edge: Param<Coordinate>,
    bottom_edge: Param<Coordinate>,
    tiles: EdgeCheck,
    state: DFF<Travel>,
    here: DFF<Coordinate>,
    to_go: DFF<Bits<8>>,
    /// This is the row or column of pixels that the box would enter next.
    lead: DFF<Coordinate>,
    coordinate_mask: Signal<Local, Coordinate>,
    backward: Signal<Local, Bit>,
    reach: Signal<Local, Coordinate>,
    unit: Signal<Local, Coordinate>,
    outside: Signal<Local, Coordinate>,
    at_edge: Signal<Local, Bit>,
    deciding: Signal<Local, Bit>,
}

impl TileSweep {
    /// Builds a tile sweep. Without a `tile_size` there is no map, and only the world's edges can stop a box.
    pub fn new(bounds: WorldBounds, tile_size: Option<usize>) -> Self {
        let [right, bottom] = bounds.edges.unwrap_or_default().map(|at| at % bounds.size);
        let tiles = |size| EdgeCheck::new(bounds, size);
        Self {
            beyond: Param::of(!(bounds.size - 1)),
            sign_bit: Param::of(0x80),
            solid_edges: Param::new(bounds.edges.is_some()),
            right_edge: Param::of(right),
            bottom_edge: Param::of(bottom),
            tiles: tile_size.map(tiles).unwrap_or_default(),
            ..Self::default()
        }
    }

    /// Narrows the distance counter, for a sweep whose moves are all of at most `longest` pixels.
    pub fn going_at_most(mut self, longest: usize) -> Self {
        let sign = (longest + 1).next_power_of_two();
        (self.sign_bit, self.spare_bits) = (Param::of(sign), Param::of(!(2 * sign - 1)));
        self
    }
}

impl Logic for TileSweep {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, here, to_go, lead);
        clock!(self, clock, tiles);
        MapPort::link(&mut self.map, &mut self.tiles.map);

        self.coordinate_mask.next = !self.beyond.val();
        self.backward.next = (self.to_go.q.val() & self.sign_bit.val()).any();
        self.reach.next = bit_cast::<COORDINATE_BITS, SIZE_BITS>(self.length.val());
        self.unit.next = 1.into();
        self.outside.next = self.right_edge.val() ^ self.edge_change.val().x;
        if self.backward.val() {
            // A coordinate with all its bits set is −1, modulo the wrap size.
            self.reach.next = self.coordinate_mask.val();
            self.unit.next = self.coordinate_mask.val();
            self.outside.next = self.coordinate_mask.val();
        } else if self.request.val().vertical {
            self.outside.next = self.bottom_edge.val() ^ self.edge_change.val().y;
        }
        self.at_edge.next = (self.solid_edges.val() && !self.passes_edge.val())
            && self.lead.q.val() == self.outside.val();
        self.deciding.next = self.state.q.val() == Travel::Decide;

        self.tiles.front.next.vertical = self.request.val().vertical;
        self.tiles.front.next.backward = self.backward.val();
        self.tiles.front.next.lead = self.lead.q.val();
        self.tiles.front.next.across = self.request.val().across;
        self.tiles.front.next.breadth = self.breadth.val();
        self.tiles.start.next =
            self.deciding.val() && !self.at_edge.val() && self.tiles.crossing.val();

        if self.state.q.val() == Travel::Idle {
            if self.request.val().start {
                self.here.d.next = self.request.val().from & self.coordinate_mask.val();
                self.to_go.d.next = self.request.val().distance & !self.spare_bits.val();
                self.state.d.next = Travel::Probe;
            }
        } else if self.state.q.val() == Travel::Probe {
            self.lead.d.next = (self.here.q.val() + self.reach.val()) & self.coordinate_mask.val();
            self.state.d.next = Travel::Done;
            if self.to_go.q.val().any() {
                self.state.d.next = Travel::Decide;
            }
        } else if !self.deciding.val() && self.state.q.val() != Travel::CheckTiles {
            self.state.d.next = Travel::Idle;
        } else if (self.deciding.val() && self.at_edge.val()) || self.tiles.blocked.val() {
            self.state.d.next = Travel::Done;
        } else if self.tiles.crossing.val() && !self.tiles.done.val() {
            self.state.d.next = Travel::CheckTiles;
        } else {
            self.here.d.next = (self.here.q.val() + self.unit.val()) & self.coordinate_mask.val();
            self.to_go.d.next =
                (self.to_go.q.val() - self.unit.val().get_bits::<8>(0)) & !self.spare_bits.val();
            self.state.d.next = Travel::Probe;
        }

        self.result.next.done = self.state.q.val() == Travel::Done;
        self.result.next.position = self.here.q.val();
        self.result.next.shortfall = self.to_go.q.val();
        if self.backward.val() {
            self.result.next.shortfall = self.to_go.q.val() | self.spare_bits.val();
        }
        self.result.next.blocked = self.to_go.q.val().any();
        self.result.next.by_tile = self.to_go.q.val().any() && !self.at_edge.val();
    }
}
