//! The map collider moves a sprite's box along one axis until it arrives, or a wall or an edge stops it.
//!
//! The motion stage and the position solver each have one. It connects a [`TileSweep`] to the map: it keeps
//! its own copy of a small map's walls, and reads a large map, or a shared copy, through `map`. A ledge is a one-way platform,
//! which stops only a box that is moving down. The walled sides of a slope work in the same way.
//!
//! Latency: the timing is that of the tile sweep. Hold `attrs` and the `passes_` inputs steady during a move.

mod edge_check;
mod port;
mod tile_sweep;
mod wall_ram;

pub use edge_check::EdgeCheck;
pub use port::{ColliderPort, ColliderSocket, MapQuery};
pub use tile_sweep::{MoveResult, TileSweep};
pub use wall_ram::WallRam;

use crate::parts::*;
use cartridge::{Walls, WorldBounds};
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
    walls: Vec<WallRam>,
    blocks: Signal<Local, Bit>,
    falling: Signal<Local, Bit>,
    meets_side: Signal<Local, Bit>,
    to_go: Signal<Local, Bits<8>>,
    query: Signal<Local, MapQuery>,
}

impl MapCollider {
    pub fn new(bounds: WorldBounds, walls: Option<Walls>) -> Self {
        let small = walls.and_then(|walls| walls.small);
        Self {
            sweep: TileSweep::new(bounds, walls.map(|map| map.tile_size)),
            walls: small.map(WallRam::new).into_iter().collect(),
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
        self.query.next.read = self.sweep.map.read.val();
        self.query.next.column = self.column.val();
        self.query.next.row = self.row.val();
        self.map.query.next = self.query.val();

        self.to_go.next = self.result.val().shortfall;
        self.falling.next = self.request.val().vertical && !self.to_go.val().get_bit(7);
        if self.request.val().vertical {
            self.meets_side.next = !self.falling.val() && self.map.tile_attrs.val().bottom_wall;
        } else if self.to_go.val().get_bit(7) {
            self.meets_side.next = self.map.tile_attrs.val().right_wall;
        } else {
            self.meets_side.next = self.map.tile_attrs.val().left_wall;
        }
        self.blocks.next = self.map.tile_attrs.val().solid
            || (self.falling.val() && self.map.tile_attrs.val().ledge)
            || self.meets_side.val();
        for i in 0..self.walls.len() {
            self.walls[i].clock.next = self.clock.val();
            self.walls[i].asset.next = self.map.asset.val();
            self.walls[i].query.next = self.query.val();
            self.blocks.next =
                self.walls[i].solid.val() || (self.falling.val() && self.walls[i].ledge.val());
        }
        self.sweep.map.solid.next = self.blocks.val() && !self.passes_walls.val();
    }
}
