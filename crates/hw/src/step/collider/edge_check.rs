//! This block of the tile sweep checks whether a box may move one more pixel through a tile map.
//!
//! As in NES games, the map matters only when the box's leading edge is about to enter a new row or column of
//! cells. Only the cells along that edge are then read, up to the first solid one.
//!
//! Latency: `done` comes two clocks per cell after `start`. An edge spans at most ten cells.

use crate::parts::*;
use cartridge::WorldBounds;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Check {
    Idle,
    Read,
    Decide,
}

/// This describes the leading edge of a moving box.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Edge {
    pub vertical: Bit,
    /// The box is moving towards smaller coordinates.
    pub backward: Bit,
    /// This is the column of pixels that the box would enter, or the row if `vertical` is set.
    pub lead: Coordinate,
    /// On the other axis, the box starts at `across` and has the size `breadth`, from 1 to 64.
    pub across: Coordinate,
    pub breadth: Size,
}

#[derive(LogicInterface, Default)]
pub struct MapPort {
    pub read: Signal<Out, Bit>,
    pub column: Signal<Out, CellIndex>,
    pub row: Signal<Out, CellIndex>,
    /// The addressed cell is solid. This must be valid in the clock after `read`.
    pub solid: Signal<In, Bit>,
}

/// The default block has no map, and never raises `crossing`.
#[derive(LogicBlock, Default)]
pub struct EdgeCheck {
    pub clock: Signal<In, Clock>,
    /// Hold the edge steady from `start` until `done`.
    pub front: Signal<In, Edge>,
    /// The edge is entering cells that the box is not yet in. If this is low, no check is needed.
    pub crossing: Signal<Out, Bit>,
    pub start: Signal<In, Bit>,
    pub done: Signal<Out, Bit>,
    /// The cell that `map` still addresses is in the way. This is valid with `done`.
    pub blocked: Signal<Out, Bit>,
    pub map: MapPort,

    coordinate_mask: Param<Coordinate>,
    has_map: Param<Bit>,
    lead_grid: TileGrid,
    cursor_grid: TileGrid,
    last_grid: TileGrid,
    state: DFF<Check>,
    /// `cursor` is a pixel of the edge in the cell that is being read, and `last` is the edge's last pixel.
    cursor: DFF<Coordinate>,
    last: DFF<Coordinate>,
    breadth: Signal<Local, Coordinate>,
}

impl EdgeCheck {
    pub fn new(bounds: WorldBounds, tile_size: usize) -> Self {
        assert!((8..=64).contains(&tile_size), "tiles are 8 to 64 pixels");
        let grid = || TileGrid::new(tile_size, bounds.size);
        Self {
            coordinate_mask: index_mask(bounds.size),
            has_map: Param::new(true),
            lead_grid: grid(),
            cursor_grid: grid(),
            last_grid: grid(),
            ..Self::default()
        }
    }
}

impl Logic for EdgeCheck {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, cursor, last);
        clock!(self, clock, lead_grid, cursor_grid, last_grid);
        self.lead_grid.pixel.next = self.front.val().lead;
        self.cursor_grid.pixel.next = self.cursor.q.val();
        self.last_grid.pixel.next = self.last.q.val();
        if self.front.val().backward {
            self.crossing.next = self.has_map.val() && self.lead_grid.is_last.val();
        } else {
            self.crossing.next = self.has_map.val() && !self.lead_grid.inset.val().any();
        }

        if self.front.val().vertical {
            self.map.column.next = self.cursor_grid.number.val();
            self.map.row.next = self.lead_grid.settled_number.val();
        } else {
            self.map.column.next = self.lead_grid.settled_number.val();
            self.map.row.next = self.cursor_grid.number.val();
        }

        self.breadth.next = bit_cast::<COORDINATE_BITS, SIZE_BITS>(self.front.val().breadth);
        self.map.read.next = self.state.q.val() == Check::Read;
        self.blocked.next = self.state.q.val() == Check::Decide && self.map.solid.val();
        self.done.next = false;
        match self.state.q.val() {
            Check::Read => self.state.d.next = Check::Decide,
            Check::Decide => {
                if self.map.solid.val()
                    || self.cursor_grid.settled_number.val() == self.last_grid.settled_number.val()
                {
                    self.done.next = true;
                    self.state.d.next = Check::Idle;
                } else {
                    self.cursor.d.next = self.cursor_grid.next_start.val();
                    self.state.d.next = Check::Read;
                }
            }
            _ => {
                if self.start.val() {
                    self.cursor.d.next = self.front.val().across & self.coordinate_mask.val();
                    self.last.d.next = (self.front.val().across + self.breadth.val() - 1)
                        & self.coordinate_mask.val();
                    self.state.d.next = Check::Read;
                }
            }
        }
    }
}
