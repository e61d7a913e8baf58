//! This AGU addresses the bins of the broad phase's grid.
//!
//! For a search, it visits the nine bins centred on a *home* cell. To clear the grid, it makes each cell the
//! home in turn. Rows and columns wrap at the grid's sides.
//!
//! Latency: `bin` changes a clock after a command. Between searches it addresses the home cell.

use crate::parts::*;
use cartridge::GridConfig;

/// A grid has up to 128 bins a side.
const SIDE_BITS: usize = 7;
pub const BIN_BITS: usize = 2 * SIDE_BITS;

#[derive(LogicBlock, Default)]
pub struct Neighbourhood {
    pub clock: Signal<In, Clock>,
    /// A pulse makes the cell that holds (`x`, `y`) the home, and moves to its top left neighbour.
    pub centre: Signal<In, Bit>,
    pub x: Signal<In, Coordinate>,
    pub y: Signal<In, Coordinate>,
    /// A pulse moves to the next neighbour, or from the last one back to the home cell.
    pub next_neighbour: Signal<In, Bit>,
    pub last_neighbour: Signal<Out, Bit>,

    /// A pulse makes the grid's first cell the home.
    pub rewind: Signal<In, Bit>,
    pub next_home: Signal<In, Bit>,
    pub last_home: Signal<Out, Bit>,

    pub bin: Signal<Out, Bits<BIN_BITS>>,

    cell_bits: Param<Bits<4>>,
    side_bits: Param<Bits<3>>,
    side_mask: Param<Bits<BIN_BITS>>,
    home_column: DFF<Bits<BIN_BITS>>,
    home_row: DFF<Bits<BIN_BITS>>,
    /// `across` and `down` are the offset from home, from −1 to 1 in two's complement. Both rest at 0.
    across: DFF<Bits<2>>,
    down: DFF<Bits<2>>,
    column: Signal<Local, Bits<BIN_BITS>>,
    row: Signal<Local, Bits<BIN_BITS>>,
    cell_x: Signal<Local, Coordinate>,
    cell_y: Signal<Local, Coordinate>,
}

impl Neighbourhood {
    pub fn new(grid: GridConfig) -> Self {
        Self {
            cell_bits: Param::of(grid.cell_size.ilog2() as usize),
            side_bits: Param::of(grid.side.ilog2() as usize),
            side_mask: Param::of(grid.side - 1),
            ..Self::default()
        }
    }
}

impl Logic for Neighbourhood {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, home_column, home_row, across, down);

        self.column.next = self.home_column.q.val() + self.across.q.val().get_bit(0);
        if self.across.q.val().get_bit(1) {
            self.column.next = self.home_column.q.val() - 1;
        }
        self.row.next = self.home_row.q.val() + self.down.q.val().get_bit(0);
        if self.down.q.val().get_bit(1) {
            self.row.next = self.home_row.q.val() - 1;
        }
        self.bin.next = ((self.row.val() & self.side_mask.val()) << self.side_bits.val())
            | (self.column.val() & self.side_mask.val());
        self.last_neighbour.next = self.across.q.val() == 1 && self.down.q.val() == 1;
        self.last_home.next = self.home_column.q.val() == self.side_mask.val()
            && self.home_row.q.val() == self.side_mask.val();

        self.cell_x.next = self.x.val() >> self.cell_bits.val();
        self.cell_y.next = self.y.val() >> self.cell_bits.val();
        if self.rewind.val() {
            self.home_column.d.next = 0.into();
            self.home_row.d.next = 0.into();
        } else if self.centre.val() {
            self.home_column.d.next =
                self.cell_x.val().get_bits::<BIN_BITS>(0) & self.side_mask.val();
            self.home_row.d.next = self.cell_y.val().get_bits::<BIN_BITS>(0) & self.side_mask.val();
            self.across.d.next = 3.into();
            self.down.d.next = 3.into();
        } else if self.next_home.val() {
            self.home_column.d.next = (self.home_column.q.val() + 1) & self.side_mask.val();
            if self.home_column.q.val() == self.side_mask.val() {
                self.home_row.d.next = (self.home_row.q.val() + 1) & self.side_mask.val();
            }
        } else if self.next_neighbour.val() {
            if self.across.q.val() != 1 {
                self.across.d.next = self.across.q.val() + 1;
            } else if self.down.q.val() != 1 {
                self.across.d.next = 3.into();
                self.down.d.next = self.down.q.val() + 1;
            } else {
                self.across.d.next = 0.into();
                self.down.d.next = 0.into();
            }
        }
    }
}
