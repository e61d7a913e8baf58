//! This block holds the *area*, a rectangle of map cells that the rules examine, and a cursor that goes
//! through it in row-major order. It is part of the tile unit.
//!
//! A `span` or `line` command sets one axis of the area when it `ends`, and bit 1 of its argument selects
//! the axis. The area starts at the pixel in the accumulator. It is `length` pixels long for `span`, and
//! one pixel for `line`. `through` moves only its end. `rewind` moves the cursor to the first cell, and `advance` to the next.
//!
//! Latency: the cursor moves one clock after `rewind` or `advance`. The area is set two clocks after `ends`.

use super::route_finder::CellAddress;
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

/// This is a new last pixel for the area, along the axis whose flag is set.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct End {
    pixel: Coordinate,
    of_columns: Bit,
    of_rows: Bit,
}

#[derive(LogicBlock, Default)]
pub struct CellCursor {
    pub clock: Signal<In, Clock>,
    pub command: Command,
    pub length: Signal<In, Size>,
    pub out_of_bounds: Signal<In, Bit>,
    /// This is the column or row that contains the pixel in the accumulator.
    pub addressed_cell: Signal<Out, CellIndex>,
    /// That pixel is this far into its cell. This is valid from the clock after `begins`.
    pub inset: Signal<Out, Inset>,
    /// `out_of_bounds` was high when one of the area's axes was set.
    pub past_edge: Signal<Out, Bit>,
    pub first_cell: Signal<Out, CellAddress>,
    pub last_cell: Signal<Out, CellAddress>,

    pub rewind: Signal<In, Bit>,
    pub advance: Signal<In, Bit>,
    pub column: Signal<Out, CellIndex>,
    pub row: Signal<Out, CellIndex>,
    pub at_last: Signal<Out, Bit>,

    is_uneven: Param<Bit>,
    first_grid: TileGrid,
    last_grid: TileGrid,
    next_column: NextCell,
    next_row: NextCell,
    /// An uneven grid has no time to divide an end that comes with `ends`, so it does that in the next clock.
    delayed_end: DFF<End>,
    columns: DFF<CellRange>,
    rows: DFF<CellRange>,
    at_column: DFF<CellIndex>,
    at_row: DFF<CellIndex>,

    first_pixel: Signal<Local, Coordinate>,
    reach: Signal<Local, Bits<6>>,
    sets_start: Signal<Local, Bit>,
    sets_end: Signal<Local, Bit>,
    new_end: Signal<Local, End>,
    due_end: Signal<Local, End>,
    row_ends: Signal<Local, Bit>,
}

impl CellCursor {
    pub fn new(bounds: WorldBounds, tile_size: usize) -> Self {
        Self {
            is_uneven: Param::new(!tile_size.is_power_of_two()),
            first_grid: TileGrid::new(tile_size, bounds.size),
            last_grid: TileGrid::new(tile_size, bounds.size),
            next_column: NextCell::new(tile_size, bounds.size),
            next_row: NextCell::new(tile_size, bounds.size),
            ..Self::default()
        }
    }
}

impl Logic for CellCursor {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, columns, rows, at_column, at_row, delayed_end);
        clock!(self, clock, first_grid, last_grid);
        self.first_pixel.next = self
            .command
            .accumulator
            .val()
            .get_bits::<COORDINATE_BITS>(8);
        self.reach.next = 0.into();
        if self.command.port.val().span {
            self.reach.next = bit_cast::<6, SIZE_BITS>(self.length.val()) - 1;
        }
        self.first_grid.pixel.next = self.first_pixel.val();
        self.addressed_cell.next = self.first_grid.number.val();
        self.inset.next = self.first_grid.settled_inset.val();
        self.sets_start.next = self.command.ends.val()
            && (self.command.port.val().span || self.command.port.val().line);
        if self.sets_start.val() && self.command.argument.val().get_bit(1) {
            self.rows.d.next.first = self.addressed_cell.val();
            self.rows.d.next.past_edge = self.out_of_bounds.val();
        } else if self.sets_start.val() {
            self.columns.d.next.first = self.addressed_cell.val();
            self.columns.d.next.past_edge = self.out_of_bounds.val();
        }

        self.sets_end.next =
            self.sets_start.val() || (self.command.ends.val() && self.command.port.val().through);
        self.new_end.next.pixel =
            self.first_pixel.val() + bit_cast::<COORDINATE_BITS, 6>(self.reach.val());
        self.new_end.next.of_rows = self.sets_end.val() && self.command.argument.val().get_bit(1);
        self.new_end.next.of_columns =
            self.sets_end.val() && !self.command.argument.val().get_bit(1);
        self.delayed_end.d.next = self.new_end.val();
        if self.is_uneven.val() {
            self.due_end.next = self.delayed_end.q.val();
        } else {
            self.due_end.next = self.new_end.val();
        }
        self.last_grid.pixel.next = self.due_end.val().pixel;
        if self.due_end.val().of_rows {
            self.rows.d.next.last = self.last_grid.number.val();
        }
        if self.due_end.val().of_columns {
            self.columns.d.next.last = self.last_grid.number.val();
        }
        self.first_cell.next.column = self.columns.q.val().first;
        self.first_cell.next.row = self.rows.q.val().first;
        self.last_cell.next.column = self.columns.q.val().last;
        self.last_cell.next.row = self.rows.q.val().last;
        self.past_edge.next = self.columns.q.val().past_edge || self.rows.q.val().past_edge;

        self.column.next = self.at_column.q.val();
        self.row.next = self.at_row.q.val();
        self.next_column.number.next = self.column.val();
        self.next_row.number.next = self.row.val();
        self.row_ends.next = self.column.val() == self.columns.q.val().last;
        self.at_last.next = self.row_ends.val() && self.row.val() == self.rows.q.val().last;
        if self.rewind.val() {
            self.at_column.d.next = self.columns.q.val().first;
            self.at_row.d.next = self.rows.q.val().first;
        } else if self.advance.val() && self.row_ends.val() {
            self.at_column.d.next = self.columns.q.val().first;
            self.at_row.d.next = self.next_row.successor.val();
        } else if self.advance.val() {
            self.at_column.d.next = self.next_column.successor.val();
        }
    }
}
