//! This block holds the *area*, a rectangle of map cells that the rules examine, and a cursor that goes
//! through it in row-major order. It is part of the tile unit.
//!
//! A `span` or `line` command sets one axis of the area when it `ends`, and bit 1 of its argument selects
//! the axis. The area starts at the pixel in the accumulator. It is `length` pixels long for `span`, and
//! one pixel for `line`. `through` moves only its end. `rewind` moves the cursor to the first cell, and `advance` to the next.
//!
//! Latency: the cursor moves one clock after `rewind` or `advance`.

use crate::parts::*;
use crate::step::rules::command::Command;
use cartridge::WorldBounds;

/// This is the area's range of cells along one axis. It may wrap round the world.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct CellRange {
    first: CellIndex,
    last: CellIndex,
    past_edge: Bit,
}

#[derive(LogicBlock, Default)]
pub struct CellCursor {
    pub clock: Signal<In, Clock>,
    pub command: Command,
    pub length: Signal<In, Size>,
    pub out_of_bounds: Signal<In, Bit>,
    /// This is the column or row that contains the pixel in the accumulator.
    pub addressed_cell: Signal<Out, CellIndex>,
    /// `out_of_bounds` was high when one of the area's axes was set.
    pub past_edge: Signal<Out, Bit>,

    pub rewind: Signal<In, Bit>,
    pub advance: Signal<In, Bit>,
    pub column: Signal<Out, CellIndex>,
    pub row: Signal<Out, CellIndex>,
    pub at_last: Signal<Out, Bit>,

    tile_bits: Param<Bits<3>>,
    cell_mask: Param<CellIndex>,
    columns: DFF<CellRange>,
    rows: DFF<CellRange>,
    at_column: DFF<CellIndex>,
    at_row: DFF<CellIndex>,

    first_pixel: Signal<Local, Coordinate>,
    reach: Signal<Local, Bits<6>>,
    last_pixel: Signal<Local, Coordinate>,
    first_cell: Signal<Local, Coordinate>,
    last_cell: Signal<Local, Coordinate>,
    range: Signal<Local, CellRange>,
    row_ends: Signal<Local, Bit>,
}

impl CellCursor {
    pub fn new(bounds: WorldBounds, tile_size: usize) -> Self {
        Self {
            tile_bits: Param::of(tile_size.ilog2() as usize),
            cell_mask: index_mask(bounds.size / tile_size),
            ..Self::default()
        }
    }
}

impl Logic for CellCursor {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, columns, rows, at_column, at_row);
        self.first_pixel.next = self
            .command
            .accumulator
            .val()
            .get_bits::<COORDINATE_BITS>(4);
        self.reach.next = 0.into();
        if self.command.port.val().span {
            self.reach.next = bit_cast::<6, SIZE_BITS>(self.length.val()) - 1;
        }
        self.last_pixel.next =
            self.first_pixel.val() + bit_cast::<COORDINATE_BITS, 6>(self.reach.val());
        self.first_cell.next = self.first_pixel.val() >> self.tile_bits.val();
        self.last_cell.next = self.last_pixel.val() >> self.tile_bits.val();
        self.addressed_cell.next =
            self.first_cell.val().get_bits::<CELL_BITS>(0) & self.cell_mask.val();
        self.range.next.first = self.addressed_cell.val();
        self.range.next.last = self.last_cell.val().get_bits::<CELL_BITS>(0) & self.cell_mask.val();
        self.range.next.past_edge = self.out_of_bounds.val();
        if self.command.ends.val() && (self.command.port.val().span || self.command.port.val().line)
        {
            if self.command.argument.val().get_bit(1) {
                self.rows.d.next = self.range.val();
            } else {
                self.columns.d.next = self.range.val();
            }
        }
        if self.command.ends.val() && self.command.port.val().through {
            if self.command.argument.val().get_bit(1) {
                self.rows.d.next.last = self.range.val().last;
            } else {
                self.columns.d.next.last = self.range.val().last;
            }
        }
        self.past_edge.next = self.columns.q.val().past_edge || self.rows.q.val().past_edge;

        self.column.next = self.at_column.q.val();
        self.row.next = self.at_row.q.val();
        self.row_ends.next = self.column.val() == self.columns.q.val().last;
        self.at_last.next = self.row_ends.val() && self.row.val() == self.rows.q.val().last;
        if self.rewind.val() {
            self.at_column.d.next = self.columns.q.val().first;
            self.at_row.d.next = self.rows.q.val().first;
        } else if self.advance.val() && self.row_ends.val() {
            self.at_column.d.next = self.columns.q.val().first;
            self.at_row.d.next = (self.row.val() + 1) & self.cell_mask.val();
        } else if self.advance.val() {
            self.at_column.d.next = (self.column.val() + 1) & self.cell_mask.val();
        }
    }
}
