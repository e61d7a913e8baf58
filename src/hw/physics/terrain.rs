//! A [`Mover`] with its own copy of the map's solid cells. Ports and timing are the mover's.

use super::Mover;
use crate::hw::parts::*;

/// What a mover is asked to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Trip {
    pub start: Bit,
    pub from: Coordinate,
    pub distance: Bits<8>,
    pub vertical: Bit,
    pub across: Coordinate,
}

#[derive(LogicBlock, Default)]
pub struct Terrain {
    pub clock: Signal<In, Clock>,
    pub asset: Signal<In, AssetAccess>,
    pub trip: Signal<In, Trip>,
    pub traits: Signal<In, Traits>,

    pub done: Signal<Out, Bit>,
    pub position: Signal<Out, Coordinate>,
    pub shortfall: Signal<Out, Bits<8>>,
    pub blocked: Signal<Out, Bit>,
    pub blocked_by_tile: Signal<Out, Bit>,
    pub column: Signal<Out, Bits<7>>,
    pub row: Signal<Out, Bits<7>>,

    mover: Mover,
    solid: Vec<CellRam<Bit>>,
    written: Signal<Local, Cell>,
}

impl Terrain {
    /// The map, if a sprite can run into it.
    pub fn solid_map(config: &EngineConfig) -> Option<&MapConfig> {
        let is_solid = |map: &&MapConfig| config.hosted || map.cells.iter().any(|cell| cell.solid);
        config.map.as_ref().filter(is_solid)
    }

    pub fn new(config: &EngineConfig) -> Self {
        let map = Self::solid_map(config);
        let solid = |map| CellRam::new(map, |cell| cell.solid, config.hosted, Sharing::ReadOld);
        Self {
            mover: Mover::new(config.solid_edges, map.map(|map| map.tile_size)),
            solid: map.map(solid).into_iter().collect(),
            ..Self::default()
        }
    }
}

impl Logic for Terrain {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, mover);
        self.mover.start.next = self.trip.val().start;
        self.mover.from.next = self.trip.val().from;
        self.mover.distance.next = self.trip.val().distance;
        self.mover.vertical.next = self.trip.val().vertical;
        self.mover.across.next = self.trip.val().across;
        if self.trip.val().vertical {
            self.mover.length.next = self.traits.val().height;
            self.mover.breadth.next = self.traits.val().width;
        } else {
            self.mover.length.next = self.traits.val().width;
            self.mover.breadth.next = self.traits.val().height;
        }

        self.written.next = self.asset.val().map_cell;
        self.mover.map_solid.next = false;
        for i in 0..self.solid.len() {
            self.solid[i].clock.next = self.clock.val();
            self.solid[i].asset.next = self.asset.val();
            self.solid[i].write_data.next = self.written.val().solid;
            self.solid[i].read.next = self.mover.map_read.val();
            self.solid[i].column.next = self.mover.map_column.val();
            self.solid[i].row.next = self.mover.map_row.val();
            self.mover.map_solid.next = self.solid[i].data.val();
        }

        self.done.next = self.mover.done.val();
        self.position.next = self.mover.position.val();
        self.shortfall.next = self.mover.shortfall.val();
        self.blocked.next = self.mover.blocked.val();
        self.blocked_by_tile.next = self.mover.blocked_by_tile.val();
        self.column.next = self.mover.map_column.val();
        self.row.next = self.mover.map_row.val();
    }
}
