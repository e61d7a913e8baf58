//! This DMA copies the visible cells of the collision map to the layer renderer, row by row.
//!
//! It lets the picture follow the rules' edits to the map. Most cells have their map entry in the upper bits
//! of their word. For a cell that rules can change, a table gives the entry, composited with the other
//! layers. Hold `camera` and `level` steady from `start` on.
//!
//! Latency: from the clock after `start`, `query` addresses one cell per clock. The cell's `word` must arrive
//! a clock later, and its `tile_write` comes a clock after that.

use crate::parts::*;
use crate::step::collider::MapQuery;
use cartridge::{CollisionMapConfig, Edits};

const COMPOSITE_BITS: usize = LEVEL_BITS + 16;

#[derive(LogicBlock, Default)]
pub struct MapViewDma {
    pub clock: Signal<In, Clock>,
    pub start: Signal<In, Bit>,
    pub camera: Signal<In, Corner>,
    pub level: Signal<In, LevelIndex>,
    pub query: Signal<Out, MapQuery>,
    pub word: Signal<In, Bits<16>>,
    pub tile_write: Signal<Out, TileWrite>,

    left_grid: TileGrid,
    top_grid: TileGrid,
    last_column: Param<CellIndex>,
    last_row: Param<CellIndex>,
    column_mask: Param<CellIndex>,
    row_mask: Param<CellIndex>,
    padding: Param<Bits<WINDOW_BITS>>,
    address_mask: Param<Bits<WINDOW_BITS>>,
    class_bits: Param<Bits<5>>,
    class_mask: Param<Bits<16>>,
    changeable: Param<Bits<16>>,
    /// This mask has every bit that can be set in the word of a changeable cell.
    composite_mask: Param<Bits<16>>,
    composites: Lookup<Bits<16>, COMPOSITE_BITS>,

    sweeping: DFF<Bit>,
    column: DFF<CellIndex>,
    row: DFF<CellIndex>,
    arriving: DFF<Bit>,
    ends_row: DFF<Bit>,
    writing: DFF<Bit>,
    ended_row: DFF<Bit>,
    map_entry: DFF<Bits<16>>,
    address: DFF<Bits<WINDOW_BITS>>,
}

impl MapViewDma {
    pub fn new(config: &CollisionMapConfig, edits: &Edits) -> Self {
        let [columns, rows] = edits.window;
        let composites = edits
            .composites
            .iter()
            .enumerate()
            .flat_map(|(level, composites)| {
                let key = move |word: u16| (level << 16) | usize::from(word);
                composites
                    .iter()
                    .map(move |&(word, map_entry)| (key(word), map_entry.to_bits()))
            });
        let words = edits
            .composites
            .iter()
            .flatten()
            .map(|composite| usize::from(composite.0));
        Self {
            left_grid: TileGrid::new(config.tile_size, 1 << COORDINATE_BITS),
            top_grid: TileGrid::new(config.tile_size, 1 << COORDINATE_BITS),
            last_column: Param::of(columns - 1),
            last_row: Param::of(rows - 1),
            column_mask: index_mask(columns),
            row_mask: index_mask(rows),
            padding: index_mask(edits.alignment),
            address_mask: index_mask(columns.next_multiple_of(edits.alignment) * rows),
            class_bits: Param::of(config.class_bits()),
            class_mask: index_mask(config.attr_table.len()),
            changeable: Param::of(edits.changeable),
            composite_mask: Param::of(words.fold(0, |bits, word| bits | word)),
            composites: Lookup::new(composites),
            ..Self::default()
        }
    }
}

impl Logic for MapViewDma {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, sweeping, column, row, arriving, ends_row);
        dff_setup!(self, clock, writing, ended_row, map_entry, address);
        clock!(self, clock, left_grid, top_grid);
        self.left_grid.pixel.next = self.camera.val().x;
        self.top_grid.pixel.next = self.camera.val().y;
        self.query.next.read = self.sweeping.q.val();
        self.query.next.column = self.left_grid.settled_number.val() + self.column.q.val();
        self.query.next.row = self.top_grid.settled_number.val() + self.row.q.val();

        self.ends_row.d.next = self.column.q.val() == self.last_column.val();
        if !self.sweeping.q.val() {
            self.sweeping.d.next = self.start.val();
            self.row.d.next = 0.into();
        } else if self.column.q.val() == self.last_column.val() {
            self.sweeping.d.next = self.row.q.val() != self.last_row.val();
            self.column.d.next = 0.into();
            self.row.d.next = (self.row.q.val() + 1) & self.row_mask.val();
        } else {
            self.column.d.next = (self.column.q.val() + 1) & self.column_mask.val();
        }
        self.arriving.d.next = self.sweeping.q.val();

        self.composites.key.next = (bit_cast::<COMPOSITE_BITS, LEVEL_BITS>(self.level.val()) << 16)
            | bit_cast::<COMPOSITE_BITS, 16>(self.word.val() & self.composite_mask.val());
        self.map_entry.d.next = self.word.val() >> self.class_bits.val();
        if (self.word.val() & self.class_mask.val()) < self.changeable.val() {
            self.map_entry.d.next = self.composites.value.val();
        }
        self.writing.d.next = self.arriving.q.val();
        self.ended_row.d.next = self.ends_row.q.val();

        // Each row of the destination starts at an aligned address, so the end of a row skips the padding.
        self.address.d.next = 0.into();
        if self.writing.q.val() && self.ended_row.q.val() {
            self.address.d.next =
                ((self.address.q.val() | self.padding.val()) + 1) & self.address_mask.val();
        } else if self.writing.q.val() {
            self.address.d.next = (self.address.q.val() + 1) & self.address_mask.val();
        }
        self.tile_write.next.write = self.writing.q.val();
        self.tile_write.next.address = self.address.q.val();
        self.tile_write.next.map_entry = self.map_entry.q.val();
    }
}
