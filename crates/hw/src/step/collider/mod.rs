//! The map collider moves a sprite's box along one axis until it arrives, or a wall or an edge stops it.
//!
//! The motion stage and the position solver each have one. It connects a [`TileSweep`] to the map: it keeps
//! its own copy of a small map's walls, and reads a large map through `map`. A ledge is a one-way platform,
//! which stops only a box that is moving down. The walled sides of a slope work in the same way.
//!
//! Latency: the timing is that of the tile sweep. Hold `attrs` and the `passes_` inputs steady during a move.

mod edge_check;
mod port;
mod tile_sweep;

pub use edge_check::EdgeCheck;
pub use port::{ColliderPort, ColliderSocket, MapQuery};
pub use tile_sweep::{MoveResult, TileSweep};

use crate::parts::*;
use cartridge::{MapConfig, Walls, WorldBounds};
use tile_sweep::MoveRequest;

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct MapCollider {
    pub clock: Signal<In, Clock>,
    pub map: ColliderPort,
    pub request: Signal<In, MoveRequest>,
    pub attrs: Signal<In, Attributes>,

    pub passes_edge: Signal<In, Bit>,
    pub passes_walls: Signal<In, Bit>,
    pub result: Signal<Out, MoveResult>,
    /// If a cell blocked the move, `column` and `row` address it.
    pub column: Signal<Out, CellIndex>,
    pub row: Signal<Out, CellIndex>,

    sweep: TileSweep,
    solid: Vec<CellRam<Bit>>,
    ledges: Vec<CellRam<Bit>>,
    blocks: Signal<Local, Bit>,
    falling: Signal<Local, Bit>,
    meets_side: Signal<Local, Bit>,
    to_go: Signal<Local, Bits<8>>,
    written: Signal<Local, Cell>,
}

impl MapCollider {
    pub fn new(bounds: WorldBounds, walls: Option<Walls>) -> Self {
        let small = walls.and_then(|walls| walls.small);
        let solid = |map: &MapConfig| {
            CellRam::of_map(map, |cell| cell.solid, true, Sharing::ReadOld).labelled(label::WALLS)
        };
        let ledges = |map: &MapConfig| {
            CellRam::of_map(map, |cell| cell.ledge, true, Sharing::ReadOld).labelled(label::WALLS)
        };
        let with_ledges = small.filter(|map| map.may_have(|cell| cell.ledge));
        Self {
            ledges: with_ledges.map(ledges).into_iter().collect(),
            sweep: TileSweep::new(bounds, walls.map(|map| map.tile_size)),
            solid: small.map(solid).into_iter().collect(),
            ..Self::default()
        }
    }

    pub fn going_at_most(mut self, longest: usize) -> Self {
        self.sweep = self.sweep.going_at_most(longest);
        self
    }
}

impl Logic for MapCollider {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, sweep);
        self.sweep.request.next = self.request.val();
        if self.request.val().vertical {
            self.sweep.length.next = self.attrs.val().height;
            self.sweep.breadth.next = self.attrs.val().width;
        } else {
            self.sweep.length.next = self.attrs.val().width;
            self.sweep.breadth.next = self.attrs.val().height;
        }
        self.sweep.passes_edge.next = self.passes_edge.val();
        self.sweep.edge_change.next = self.map.edge_change.val();
        self.result.next = self.sweep.result.val();
        self.column.next = self.sweep.map.column.val();
        self.row.next = self.sweep.map.row.val();
        self.map.query.next.read = self.sweep.map.read.val();
        self.map.query.next.column = self.column.val();
        self.map.query.next.row = self.row.val();

        self.to_go.next = self.result.val().shortfall;
        self.falling.next = self.request.val().vertical && !self.to_go.val().get_bit(7);
        if self.request.val().vertical {
            self.meets_side.next = !self.falling.val() && self.map.tile_attrs.val().bottom_wall;
        } else if self.to_go.val().get_bit(7) {
            self.meets_side.next = self.map.tile_attrs.val().right_wall;
        } else {
            self.meets_side.next = self.map.tile_attrs.val().left_wall;
        }
        self.written.next = self.map.asset.val().map_cell;
        self.blocks.next = self.map.tile_attrs.val().solid
            || (self.falling.val() && self.map.tile_attrs.val().ledge)
            || self.meets_side.val();
        for i in 0..self.solid.len() {
            self.solid[i].clock.next = self.clock.val();
            self.solid[i].asset.next = self.map.asset.val();
            self.solid[i].write_data.next = self.written.val().solid;
            self.solid[i].read.next = self.sweep.map.read.val();
            self.solid[i].column.next = self.column.val();
            self.solid[i].row.next = self.row.val();
            self.blocks.next = self.solid[i].data.val();
        }
        for i in 0..self.ledges.len() {
            self.ledges[i].clock.next = self.clock.val();
            self.ledges[i].asset.next = self.map.asset.val();
            self.ledges[i].write_data.next = self.written.val().ledge;
            self.ledges[i].read.next = self.sweep.map.read.val();
            self.ledges[i].column.next = self.column.val();
            self.ledges[i].row.next = self.row.val();
            self.blocks.next =
                self.blocks.val() || (self.falling.val() && self.ledges[i].data.val());
        }
        self.sweep.map.solid.next = self.blocks.val() && !self.passes_walls.val();
    }
}
