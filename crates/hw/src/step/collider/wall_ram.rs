//! These RAMs hold a copy of a small map's walls and ledges. They follow what rules and a host write to the map.
//!
//! Latency: `solid` and `ledge` follow `query` by one clock.

use super::MapQuery;
use crate::parts::*;
use cartridge::MapConfig;

#[derive(LogicBlock, Default)]
pub struct WallRam {
    pub clock: Signal<In, Clock>,
    pub asset: Signal<In, AssetAccess>,
    pub query: Signal<In, MapQuery>,
    pub solid: Signal<Out, Bit>,
    pub ledge: Signal<Out, Bit>,

    walls: CellRam<Bit>,
    ledges: Vec<CellRam<Bit>>,
    written: Signal<Local, Cell>,
}

impl WallRam {
    pub fn new(map: &MapConfig) -> Self {
        let ram = |bit: fn(Cell) -> Bit| {
            CellRam::of_map(map, bit, true, Sharing::ReadOld).labelled(label::WALLS)
        };
        Self {
            walls: ram(|cell| cell.solid),
            ledges: optional(map.may_have(|cell| cell.ledge), || ram(|cell| cell.ledge)),
            ..Self::default()
        }
    }
}

impl Logic for WallRam {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, walls);
        self.written.next = self.asset.val().map_cell;
        self.walls.asset.next = self.asset.val();
        self.walls.write_data.next = self.written.val().solid;
        self.walls.read.next = self.query.val().read;
        self.walls.column.next = self.query.val().column;
        self.walls.row.next = self.query.val().row;
        self.solid.next = self.walls.data.val();
        self.ledge.next = false;
        for i in 0..self.ledges.len() {
            self.ledges[i].clock.next = self.clock.val();
            self.ledges[i].asset.next = self.asset.val();
            self.ledges[i].write_data.next = self.written.val().ledge;
            self.ledges[i].read.next = self.query.val().read;
            self.ledges[i].column.next = self.query.val().column;
            self.ledges[i].row.next = self.query.val().row;
            self.ledge.next = self.ledges[i].data.val();
        }
    }
}
