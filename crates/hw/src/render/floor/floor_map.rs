//! This block looks up one pixel of the floor in each clock: first its cell, and then that cell's tile.
//!
//! Latency: four clocks from `point` to `entry`. Each of the two memories takes one, and has a register after it.

use super::floor_rom::FloorRom;
use super::walker::FloorPoint;
use crate::parts::*;
use crate::render::layers::{LevelLatch, TileAnimator};
use cartridge::FloorConfig;

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct FloorMap {
    pub clock: Signal<In, Clock>,
    pub layer_control: Signal<In, LayerControl>,
    pub dma: Signal<In, DmaWrite>,
    pub point: Signal<In, FloorPoint>,
    /// This is 0 where the floor is transparent.
    pub entry: Signal<Out, Entry>,

    side_bits: Param<Bits<5>>,
    area_bits: Param<Bits<5>>,
    column_bits: Param<Bits<5>>,
    level_shift: Param<Bits<5>>,
    inset_mask: Param<NibbleAddress>,
    column_mask: Param<NibbleAddress>,
    row_mask: Param<NibbleAddress>,
    /// A point that has any of these bits set is off the floor. They are 0 along an axis on which that repeats.
    beyond_columns: Param<Bits<18>>,
    beyond_rows: Param<Bits<18>>,
    tile_bits: Param<Bits<5>>,
    tile_mask: Param<Bits<16>>,
    palette_base: Param<Entry>,
    level_latch: LevelLatch,
    tile_animator: TileAnimator,
    cells: FloorRom,
    tiles: FloorRom,

    u: Signal<Local, NibbleAddress>,
    v: Signal<Local, NibbleAddress>,
    is_off: DFF<Bit>,
    /// This is the pixel's index within its tile.
    inset: Delay<NibbleAddress>,
    tile_anim: Signal<Local, Bits<16>>,
    tile: DFF<Bits<16>>,
    picked: DFF<Entry>,
}

impl FloorMap {
    pub fn new(config: &FloorConfig) -> Self {
        let log = |number: usize| Param::of(number.ilog2() as usize);
        let ([columns, rows], side) = (config.shape, config.tile_size);
        let beyond = |axis: usize| {
            Param::of(usize::from(!config.repeats[axis]) * !(config.shape[axis] * side - 1))
        };
        Self {
            side_bits: log(side),
            area_bits: log(side * side),
            column_bits: log(columns),
            level_shift: log(columns * rows),
            inset_mask: index_mask(side),
            column_mask: index_mask(columns),
            row_mask: index_mask(rows),
            beyond_columns: beyond(0),
            beyond_rows: beyond(1),
            tile_bits: Param::of(config.tile_bits),
            tile_mask: index_mask(1 << config.tile_bits),
            palette_base: Param::of(config.palette_base),
            level_latch: LevelLatch::new(config.levels),
            tile_animator: TileAnimator::new(&config.tile_anims),
            cells: FloorRom::new(&config.cells),
            tiles: FloorRom::new(&config.tiles),
            inset: Delay::new(2),
            ..Self::default()
        }
    }
}

impl Logic for FloorMap {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, is_off, tile, picked);
        clock!(self, clock, level_latch, tile_animator, cells, tiles, inset);
        self.level_latch.layer_control.next = self.layer_control.val();
        self.tile_animator.step.next = self.layer_control.val().commit;
        self.tile_animator.rewind.next = self.level_latch.is_starting.val();
        self.cells.dma.next = self.dma.val();
        self.tiles.dma.next = self.dma.val();

        self.u.next = bit_cast::<NIBBLE_BITS, 18>(self.point.val().u);
        self.v.next = bit_cast::<NIBBLE_BITS, 18>(self.point.val().v);
        self.cells.index.next = (bit_cast::<NIBBLE_BITS, LEVEL_BITS>(self.level_latch.level.val())
            << self.level_shift.val())
            | (((self.v.val() >> self.side_bits.val()) & self.row_mask.val())
                << self.column_bits.val())
            | ((self.u.val() >> self.side_bits.val()) & self.column_mask.val());
        self.inset.early.next = ((self.v.val() & self.inset_mask.val()) << self.side_bits.val())
            | (self.u.val() & self.inset_mask.val());
        self.is_off.d.next = self.point.val().is_sky
            || (self.point.val().u & self.beyond_columns.val()).any()
            || (self.point.val().v & self.beyond_rows.val()).any();

        self.tile_anim.next = self.cells.value.val() >> self.tile_bits.val();
        self.tile_animator.tile_anim.next = self.tile_anim.val().get_bits::<TILE_ANIM_BITS>(0);
        self.tile.d.next = (self.cells.value.val()
            + bit_cast::<16, 8>(self.tile_animator.frame.val()))
            & self.tile_mask.val();
        if self.is_off.q.val() {
            self.tile.d.next = 0.into();
        }

        self.tiles.index.next = (bit_cast::<NIBBLE_BITS, 16>(self.tile.q.val())
            << self.area_bits.val())
            | self.inset.late.val();
        self.picked.d.next = 0.into();
        if self.tiles.value.val().any() {
            self.picked.d.next =
                self.tiles.value.val().get_bits::<PALETTE_BITS>(0) | self.palette_base.val();
        }
        self.entry.next = self.picked.q.val();
    }
}
