//! This AGU addresses the words of layer memory that make up one scanline of each plane.
//!
//! For each plane, it first reads the pointer to the line's row of cells. Then, for each cell in view, it
//! reads the tile's pixels, four at a time. It reads each cell's map entry one cell ahead, so the memory is
//! never idle. `tag` tells the line buffer what to do with each word.
//!
//! Latency: a plane takes `timing::plane` ticks. The word at `address` must be on `fetched` one tick later.

use super::tile_fetch_fsm::TileFetchFsm;
use crate::parts::*;
use cartridge::{LayerConfig, Plane};

/// This tag tells the layer line buffer about the word that is being addressed.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct FetchTag {
    /// A new plane begins. All the pixels of the previous plane have arrived.
    pub begins: Bit,
    pub is_rearmost: Bit,
    /// This many pixels of the plane's first cell lie left of the view.
    pub hidden: Inset,
    /// The word holds the plane's next four pixels.
    pub pixels: Bit,
    /// Those pixels are in reverse order.
    pub mirror: Bit,
}

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct TileAgu {
    pub clock: Signal<In, Clock>,
    /// This is the clock enable. Only `start` acts without it.
    pub tick: Signal<In, Bit>,
    pub start: Signal<In, Bit>,
    /// This is the line of the view to paint. It must hold steady from the tick after `start`.
    pub line: Signal<In, ScreenCoordinate>,

    // `pass` numbers the current plane from the back. The two inputs must describe that plane in the same
    // clock.
    pub pass: Signal<Out, Bits<3>>,
    pub plane: Signal<In, Plane>,
    pub offset: Signal<In, Offset>,

    pub address: Signal<Out, NibbleAddress>,
    pub fetched: Signal<In, Bits<16>>,
    pub tag: Signal<Out, FetchTag>,
    /// This selects the next cell's animation counter. Its `frame` is added to the cell's tile index.
    pub tile_anim: Signal<Out, Bits<TILE_ANIM_BITS>>,
    pub frame: Signal<In, Bits<8>>,

    x_grid: TileGrid<SCROLL_BITS, 14>,
    y_grid: TileGrid<SCROLL_BITS, 14>,
    /// XOR with this mirrors an inset. Only tiles whose size is a power of two are ever mirrored.
    last_inset: Param<Inset>,
    y_mask: Param<Bits<SCROLL_BITS>>,
    tile_bits: Param<Bits<5>>,
    tile_mask: Param<Bits<16>>,
    /// These masks split a cell's `tile` into its index and its two flips.
    index_mask: Param<Bits<16>>,
    flip_x: Param<Bits<16>>,
    flip_y: Param<Bits<16>>,
    entry_mask: Param<Bits<16>>,
    cursor_mask: Param<NibbleAddress>,
    // These shifts turn a row pointer into a cell number, and each other kind of index into a nibble address.
    pointer_shift: Param<Bits<3>>,
    cell_shift: Param<Bits<2>>,
    quad_shift: Param<Bits<2>>,
    tiles_to_rows: ConstantMultiplier<NIBBLE_BITS>,
    rows_to_quads: ConstantMultiplier<NIBBLE_BITS>,

    fetch_fsm: TileFetchFsm,
    y: DFF<Bits<SCROLL_BITS>>,
    /// This is the number of the next cell to read.
    cursor: DFF<NibbleAddress>,
    entry_due: DFF<Bit>,
    next_entry: DFF<Bits<16>>,
    tile: DFF<Bits<16>>,
    tile_anim_bits: Signal<Local, Bits<16>>,
    inner_y: Signal<Local, Inset>,
    quad: Signal<Local, Bits<4>>,
}

impl TileAgu {
    /// Builds an AGU for a view that is `width` pixels wide.
    pub fn new(width: usize, config: &LayerConfig) -> Self {
        let log = |number: usize| number.ilog2() as usize;
        let (size, planes) = (
            config.cell_size,
            config.levels.iter().map(|it| it.planes.len()),
        );
        let height = (config.most_rows * size).next_power_of_two();
        let index_bits = config.tile_bits - 2 * usize::from(config.mirrors);
        Self {
            index_mask: index_mask(1 << index_bits),
            flip_x: Param::of(usize::from(config.mirrors) << index_bits),
            flip_y: Param::of(usize::from(config.mirrors) << (index_bits + 1)),
            x_grid: TileGrid::new(size, 1 << SCROLL_BITS),
            y_grid: TileGrid::new(size, height),
            last_inset: Param::of(size - 1),
            y_mask: index_mask(height),
            fetch_fsm: TileFetchFsm::new(width, size, planes.max().unwrap_or(1)),
            tile_bits: Param::of(config.tile_bits),
            tile_mask: index_mask(1 << config.tile_bits),
            entry_mask: index_mask((config.tile_anims.len() + 1) << config.tile_bits),
            cursor_mask: index_mask(config.nibbles() / config.cell_nibbles),
            pointer_shift: Param::of(log(config.row_alignment)),
            cell_shift: Param::of(log(config.cell_nibbles)),
            quad_shift: Param::of(log(config.depth)),
            tiles_to_rows: ConstantMultiplier::new(size),
            rows_to_quads: ConstantMultiplier::new(size.div_ceil(4)),
            ..Self::default()
        }
    }
}

impl Logic for TileAgu {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, y, cursor, entry_due, next_entry, tile);
        clock!(self, clock, fetch_fsm, x_grid, y_grid);
        self.x_grid.pixel.next = self.offset.val().x;
        self.y_grid.pixel.next = self.y.q.val();
        self.fetch_fsm.tick.next = self.tick.val();
        self.fetch_fsm.start.next = self.start.val();
        self.fetch_fsm.is_covered.next = self.plane.val().is_covered;
        self.pass.next = self.fetch_fsm.pass.val();
        self.tag.next.begins = self.fetch_fsm.phase.val().seek;
        self.tag.next.is_rearmost = !self.pass.val().any();
        self.tag.next.hidden = self.x_grid.settled_inset.val();
        self.tag.next.pixels = self.fetch_fsm.phase.val().pixels;

        self.inner_y.next = self.y_grid.settled_inset.val();
        if (self.tile.q.val() & self.flip_y.val()).any() {
            self.inner_y.next = self.inner_y.val() ^ self.last_inset.val();
        }
        self.tag.next.mirror = (self.tile.q.val() & self.flip_x.val()).any();
        self.quad.next = self.fetch_fsm.quad.val();
        if (self.tile.q.val() & self.flip_x.val()).any() {
            self.quad.next = self.quad.val() ^ self.last_inset.val().get_bits::<4>(2);
        }
        self.tiles_to_rows.value.next =
            bit_cast::<NIBBLE_BITS, 16>(self.tile.q.val() & self.index_mask.val());
        self.rows_to_quads.value.next = self.tiles_to_rows.product.val()
            + bit_cast::<NIBBLE_BITS, INSET_BITS>(self.inner_y.val());
        self.address.next = (self.rows_to_quads.product.val()
            + bit_cast::<NIBBLE_BITS, 4>(self.quad.val()))
            << self.quad_shift.val();
        if self.fetch_fsm.phase.val().pointer {
            self.address.next = (bit_cast::<NIBBLE_BITS, 20>(self.plane.val().rows)
                + bit_cast::<NIBBLE_BITS, 14>(self.y_grid.number.val()))
                << 2;
        } else if self.fetch_fsm.phase.val().map_entry {
            self.address.next = self.cursor.q.val() << self.cell_shift.val();
        }

        self.tile_anim_bits.next = self.next_entry.q.val() >> self.tile_bits.val();
        self.tile_anim.next = self.tile_anim_bits.val().get_bits::<TILE_ANIM_BITS>(0);
        if self.tick.val() {
            self.y.d.next = (self.offset.val().y
                + bit_cast::<SCROLL_BITS, SCREEN_BITS>(self.line.val()))
                & self.y_mask.val();
            if self.fetch_fsm.phase.val().seek {
                self.cursor.d.next = ((bit_cast::<NIBBLE_BITS, 16>(self.fetched.val())
                    << self.pointer_shift.val())
                    + bit_cast::<NIBBLE_BITS, 14>(self.x_grid.settled_number.val()))
                    & self.cursor_mask.val();
            } else if self.fetch_fsm.phase.val().map_entry {
                self.cursor.d.next = (self.cursor.q.val() + 1) & self.cursor_mask.val();
            }
            self.entry_due.d.next = self.fetch_fsm.phase.val().map_entry;
            if self.entry_due.q.val() {
                self.next_entry.d.next = self.fetched.val() & self.entry_mask.val();
            }
            if self.fetch_fsm.phase.val().map_entry {
                self.tile.d.next = (self.next_entry.q.val() + bit_cast::<16, 8>(self.frame.val()))
                    & self.tile_mask.val();
            }
        }
    }
}
