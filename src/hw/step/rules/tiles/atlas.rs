//! The rules' copy of a small map. For a large one, it passes their orders on to the ground.
//!
//! The picture must not change while a step runs, so edits stay here until the program sends the
//! whole map out, in the next vertical blanking.
//!
//! Latency: `sort` follows `column` and `row` by one clock. A copy takes a clock a cell.

use crate::hw::config::SurveyConfig;
use crate::hw::parts::*;
use crate::hw::step::ground::GroundPort;
use crate::hw::step::rules::order::Order;

type SortNumber = Bits<TILE_BITS>;

#[derive(LogicBlock, Default)]
pub struct Atlas {
    pub clock: Signal<In, Clock>,
    pub order: Order,
    pub busy: Signal<Out, Bit>,
    pub column: Signal<In, CellIndex>,
    pub row: Signal<In, CellIndex>,
    pub sort: Signal<Out, Sort>,
    pub repaint: Signal<Out, AssetAccess>,
    pub ground: GroundPort,

    is_remote: Param<Bit>,
    column_bits: Param<Bits<4>>,
    column_mask: Param<Bits<ADDRESS_BITS>>,
    last_address: Param<Bits<ADDRESS_BITS>>,
    no_access: Param<AssetAccess>,
    cells: CellRam<SortNumber>,
    original: Rom<SortNumber, ADDRESS_BITS>,
    sorts: Lookup<Sort, TILE_BITS>,

    sweeping: DFF<Bit>,
    address: DFF<Bits<ADDRESS_BITS>>,
    was_sweeping: DFF<Bit>,
    was_address: DFF<Bits<ADDRESS_BITS>>,
    swept_column: Signal<Local, Bits<ADDRESS_BITS>>,
    swept_row: Signal<Local, Bits<ADDRESS_BITS>>,
    map_cell: Signal<Local, Cell>,
}

impl Atlas {
    pub fn new(survey: &SurveyConfig) -> Self {
        let sorts = if survey.is_edited {
            survey.sorts.len()
        } else {
            1
        };
        let (cells, writable) = (survey.cells.clone(), index_mask(sorts).val());
        Self {
            is_remote: Param::new(survey.is_remote),
            column_bits: Param::of(survey.columns.ilog2() as usize),
            column_mask: index_mask(survey.columns),
            last_address: index_mask(cells.len()),
            original: Rom::new(cells.clone()),
            cells: CellRam::new(cells, survey.columns, writable, Sharing::WriteWins),
            sorts: Lookup::listing(survey.sorts.iter().copied()),
            ..Self::default()
        }
    }
}

impl Logic for Atlas {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, sweeping, address, was_sweeping, was_address);
        clock!(self, clock, cells, original);
        if self.sweeping.q.val() {
            self.sweeping.d.next = self.address.q.val() != self.last_address.val();
            self.address.d.next = (self.address.q.val() + 1) & self.last_address.val();
        } else if self.order.begins.val() && !self.is_remote.val() {
            self.sweeping.d.next =
                self.order.port.val().restore_map || self.order.port.val().show_map;
        }
        self.was_sweeping.d.next = self.sweeping.q.val();
        self.was_address.d.next = self.address.q.val();
        self.busy.next =
            self.sweeping.q.val() || self.was_sweeping.q.val() || self.ground.busy.val();

        self.swept_column.next = self.address.q.val() & self.column_mask.val();
        self.swept_row.next = self.address.q.val() >> self.column_bits.val();
        self.cells.read.next = true;
        self.cells.column.next = self.column.val();
        self.cells.row.next = self.row.val();
        if self.sweeping.q.val() {
            self.cells.column.next = self.swept_column.val().get_bits::<CELL_BITS>(0);
            self.cells.row.next = self.swept_row.val().get_bits::<CELL_BITS>(0);
        }
        self.sorts.key.next = self.cells.data.val();
        self.sort.next = self.sorts.value.val();
        if self.is_remote.val() {
            self.sort.next = self.ground.sort.val();
        }
        self.ground.errand.next.column = self.column.val();
        self.ground.errand.next.row = self.row.val();
        self.ground.errand.next.paint = self.order.ends.val() && self.order.port.val().cell_sort;
        self.ground.errand.next.class = self.order.accumulator.val().get_bits::<16>(4);
        self.ground.errand.next.show = self.order.begins.val() && self.order.port.val().show_map;
        self.ground.errand.next.restore =
            self.order.begins.val() && self.order.port.val().restore_map;

        self.original.read.next = self.sweeping.q.val();
        self.original.address.next = self.address.q.val();
        self.cells.asset.next = self.no_access.val();
        self.cells.asset.next.map = true;
        if self.order.port.val().restore_map {
            self.cells.asset.next.write = self.was_sweeping.q.val();
            self.cells.asset.next.address = self.was_address.q.val();
            self.cells.write_data.next = self.original.data.val();
        } else {
            self.cells.asset.next.write = self.order.ends.val() && self.order.port.val().cell_sort;
            self.cells.asset.next.address = (bit_cast::<ADDRESS_BITS, CELL_BITS>(self.row.val())
                << self.column_bits.val())
                | bit_cast::<ADDRESS_BITS, CELL_BITS>(self.column.val());
            self.cells.write_data.next = self.order.accumulator.val().get_bits::<TILE_BITS>(4);
        }

        self.map_cell.next.tile = self.sort.val().tile;
        self.map_cell.next.solid = self.sort.val().solid;
        self.map_cell.next.ledge = self.sort.val().ledge;
        self.repaint.next = self.no_access.val();
        self.repaint.next.write = self.was_sweeping.q.val() && self.order.port.val().show_map;
        self.repaint.next.map = true;
        self.repaint.next.address = self.was_address.q.val();
        self.repaint.next.map_cell = self.map_cell.val();
    }
}
