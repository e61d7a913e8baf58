//! A [`Walker`] with its own copy of the map's solid cells. Timing is the walker's.

mod edge_check;
mod walker;

pub use edge_check::EdgeCheck;
pub use walker::{Arrival, Walker};

use crate::hw::config::{Arena, MapConfig};
use crate::hw::parts::*;
use walker::Trip;

#[derive(LogicBlock, Default)]
pub struct Terrain {
    pub clock: Signal<In, Clock>,
    pub asset: Signal<In, AssetAccess>,
    pub trip: Signal<In, Trip>,
    pub traits: Signal<In, Traits>,

    pub arrival: Signal<Out, Arrival>,
    /// The cell that blocked, if one did.
    pub column: Signal<Out, CellIndex>,
    pub row: Signal<Out, CellIndex>,

    walker: Walker,
    solid: Vec<CellRam<Bit>>,
    written: Signal<Local, Cell>,
}

impl Terrain {
    pub fn new(arena: Arena, walls: Option<&MapConfig>) -> Self {
        let solid = |map: &MapConfig| map.ram(|cell| cell.solid, true, Sharing::ReadOld);
        Self {
            walker: Walker::new(arena, walls.map(|map| map.tile_size)),
            solid: walls.map(solid).into_iter().collect(),
            ..Self::default()
        }
    }
}

impl Logic for Terrain {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, walker);
        self.walker.trip.next = self.trip.val();
        if self.trip.val().vertical {
            self.walker.length.next = self.traits.val().height;
            self.walker.breadth.next = self.traits.val().width;
        } else {
            self.walker.length.next = self.traits.val().width;
            self.walker.breadth.next = self.traits.val().height;
        }
        self.arrival.next = self.walker.arrival.val();
        self.column.next = self.walker.map.column.val();
        self.row.next = self.walker.map.row.val();

        self.written.next = self.asset.val().map_cell;
        self.walker.map.solid.next = false;
        for i in 0..self.solid.len() {
            self.solid[i].clock.next = self.clock.val();
            self.solid[i].asset.next = self.asset.val();
            self.solid[i].write_data.next = self.written.val().solid;
            self.solid[i].read.next = self.walker.map.read.val();
            self.solid[i].column.next = self.column.val();
            self.solid[i].row.next = self.row.val();
            self.walker.map.solid.next = self.solid[i].data.val();
        }
    }
}
