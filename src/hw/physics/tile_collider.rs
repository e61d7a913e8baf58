//! Whether a box may move one more pixel through a tile map.
//!
//! As in NES games, the map matters only when the box's leading edge is about to enter a new row
//! or column of cells, and then only the cells along that edge are read.
//!
//! Latency: `done` comes two clocks a cell after `start`, for at most nine cells.

use crate::hw::parts::*;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Check {
    Idle,
    Read,
    Judge,
}

/// Checks the cells that a moving box is about to enter.
#[derive(LogicBlock, Default)]
pub struct TileCollider {
    pub clock: Signal<In, Clock>,

    // The move. Hold it steady from `start` until `done`.
    pub vertical: Signal<In, Bit>,
    /// Towards smaller coordinates.
    pub backward: Signal<In, Bit>,
    /// The column of pixels that the box would enter; the row, if `vertical`.
    pub lead: Signal<In, Bits<10>>,
    /// Where the box starts on the other axis, and its size there, from 1 to 64.
    pub across: Signal<In, Bits<10>>,
    pub breadth: Signal<In, Bits<7>>,

    /// `lead` is in cells that the box is not yet in. Otherwise there is no need to `start`.
    pub crossing: Signal<Out, Bit>,
    pub start: Signal<In, Bit>,
    pub done: Signal<Out, Bit>,
    /// With `done`: the cell that `map_column` and `map_row` still name is in the way.
    pub blocked: Signal<Out, Bit>,

    // The map answers in the clock after `map_read`.
    pub map_read: Signal<Out, Bit>,
    pub map_column: Signal<Out, Bits<7>>,
    pub map_row: Signal<Out, Bits<7>>,
    pub map_solid: Signal<In, Bit>,

    tile_bits: Param<Bits<3>>,
    within_tile: Param<Bits<10>>,
    state: DFF<Check>,
    /// A pixel of the edge in the cell being read, and the edge's last pixel.
    cursor: DFF<Bits<10>>,
    last: DFF<Bits<10>>,
    lead_cell: Signal<Local, Bits<10>>,
    cursor_cell: Signal<Local, Bits<10>>,
}

impl TileCollider {
    /// A collider for tiles of `tile_size` pixels.
    ///
    /// # Panics
    ///
    /// Unless `tile_size` is 8, 16 or 32.
    pub fn new(tile_size: usize) -> Self {
        assert!(
            [8, 16, 32].contains(&tile_size),
            "tiles are 8, 16 or 32 pixels"
        );
        Self {
            tile_bits: Param::of(tile_size.ilog2() as usize),
            within_tile: Param::of(tile_size - 1),
            ..Self::default()
        }
    }

    /// The most clocks from `start` to `done`.
    pub(crate) fn worst_clocks(tile_size: usize, breadth: usize) -> usize {
        2 * (breadth.div_ceil(tile_size) + 1)
    }
}

impl Logic for TileCollider {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, cursor, last);

        if self.backward.val() {
            self.crossing.next =
                (self.lead.val() & self.within_tile.val()) == self.within_tile.val();
        } else {
            self.crossing.next = !(self.lead.val() & self.within_tile.val()).any();
        }

        self.lead_cell.next = self.lead.val() >> self.tile_bits.val();
        self.cursor_cell.next = self.cursor.q.val() >> self.tile_bits.val();
        if self.vertical.val() {
            self.map_column.next = bit_cast::<7, 10>(self.cursor_cell.val());
            self.map_row.next = bit_cast::<7, 10>(self.lead_cell.val());
        } else {
            self.map_column.next = bit_cast::<7, 10>(self.lead_cell.val());
            self.map_row.next = bit_cast::<7, 10>(self.cursor_cell.val());
        }

        self.map_read.next = self.state.q.val() == Check::Read;
        self.blocked.next = self.map_solid.val();
        self.done.next = false;
        match self.state.q.val() {
            Check::Read => self.state.d.next = Check::Judge,
            Check::Judge => {
                if self.map_solid.val()
                    || self.cursor_cell.val() == (self.last.q.val() >> self.tile_bits.val())
                {
                    self.done.next = true;
                    self.state.d.next = Check::Idle;
                } else {
                    self.cursor.d.next = (self.cursor.q.val() | self.within_tile.val()) + 1;
                    self.state.d.next = Check::Read;
                }
            }
            _ => {
                if self.start.val() {
                    self.cursor.d.next = self.across.val();
                    self.last.d.next =
                        self.across.val() + bit_cast::<10, 7>(self.breadth.val()) - 1;
                    self.state.d.next = Check::Read;
                }
            }
        }
    }
}
