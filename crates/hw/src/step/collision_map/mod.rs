//! This block holds the only copy of a large map. The blocks that move sprites share it with the rules.
//!
//! The low bits of a cell's word are its class, which selects its tile attributes. A cell outside the map has
//! class 0. The memory has one port: `query` has priority, then the view DMA, and then the rules.
//!
//! The picture must not change while a step runs. So if rules edit the map, the view DMA sends the visible
//! cells to the layer renderer in each vertical blanking.
//!
//! Latency: `tile_attrs` follows a cell's address by one clock, whoever gave it. The commands `show` and
//! `restore` take one clock per cell.

mod map_ram;
mod map_view_dma;

use super::collider::MapQuery;
use crate::parts::*;
use cartridge::CollisionMapConfig;
use map_ram::{MAP_ADDRESS_BITS, MapRam};
use map_view_dma::MapViewDma;

/// The rule unit sends this command to the map. A tile sweep's query has priority, but the two never
/// coincide.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct MapCommand {
    pub column: CellIndex,
    pub row: CellIndex,
    /// This sets the cell's class to `class`. The cell must have been addressed in the previous clock too.
    pub paint: Bit,
    pub class: Bits<16>,
    // Each of these is a pulse. `busy` is then high until the copy is over.
    pub show: Bit,
    pub restore: Bit,
}

/// This is the rule unit's end of its connection to the collision map.
#[derive(LogicInterface, Default)]
#[join = "CollisionMapSocket"]
pub struct CollisionMapPort {
    pub command: Signal<Out, MapCommand>,
    pub tile_attrs: Signal<In, TileAttributes>,
    pub busy: Signal<In, Bit>,
}

#[derive(LogicInterface, Default)]
#[join = "CollisionMapPort"]
pub struct CollisionMapSocket {
    pub command: Signal<In, MapCommand>,
    pub tile_attrs: Signal<Out, TileAttributes>,
    pub busy: Signal<Out, Bit>,
}

/// The default block has no map, and is never busy.
#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct CollisionMap {
    pub clock: Signal<In, Clock>,
    pub dma: Signal<In, DmaWrite>,
    pub level: Signal<In, LevelIndex>,
    pub query: Signal<In, MapQuery>,
    pub rules: CollisionMapSocket,
    pub camera: Signal<In, Corner>,
    pub tile_write: Signal<Out, TileWrite>,

    is_there: Param<Bit>,
    is_edited: Param<Bit>,
    column_bits: Param<Bits<4>>,
    column_mask: Param<CellIndex>,
    row_mask: Param<CellIndex>,
    class_mask: Param<Bits<16>>,
    map_ram: MapRam,
    attr_table: Lookup<TileAttributes, 16>,
    view_dma: MapViewDma,
    within_map: DFF<Bit>,
    column: Signal<Local, CellIndex>,
    row: Signal<Local, CellIndex>,
    word: Signal<Local, Bits<16>>,
}

impl CollisionMap {
    pub fn new(config: &CollisionMapConfig) -> Self {
        let view_dma = |edits| MapViewDma::new(config, edits);
        Self {
            is_there: Param::new(true),
            is_edited: Param::new(config.edits.is_some()),
            column_bits: Param::of(config.columns.ilog2() as usize),
            column_mask: index_mask(config.columns),
            row_mask: index_mask(config.rows),
            class_mask: index_mask(config.attr_table.len()),
            map_ram: MapRam::new(config),
            attr_table: Lookup::listing(config.attr_table.iter().copied()),
            view_dma: config.edits.as_ref().map(view_dma).unwrap_or_default(),
            ..Self::default()
        }
    }
}

impl Idle for CollisionMap {
    fn is_idle(&self) -> bool {
        self.clock.val().clk
    }

    fn is_called(&self) -> bool {
        self.is_there.val()
    }
}

impl Logic for CollisionMap {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, within_map);
        clock!(self, clock, map_ram, view_dma);
        if self.query.val().read {
            self.column.next = self.query.val().column;
            self.row.next = self.query.val().row;
        } else if self.view_dma.query.val().read {
            self.column.next = self.view_dma.query.val().column;
            self.row.next = self.view_dma.query.val().row;
        } else {
            self.column.next = self.rules.command.val().column;
            self.row.next = self.rules.command.val().row;
        }
        self.within_map.d.next = (self.column.val() & self.column_mask.val()) == self.column.val()
            && (self.row.val() & self.row_mask.val()) == self.row.val();
        self.map_ram.address.next =
            (bit_cast::<MAP_ADDRESS_BITS, CELL_BITS>(self.row.val() & self.row_mask.val())
                << self.column_bits.val())
                | bit_cast::<MAP_ADDRESS_BITS, CELL_BITS>(
                    self.column.val() & self.column_mask.val(),
                );
        self.word.next = 0.into();
        if self.within_map.q.val() {
            self.word.next = self.map_ram.word.val();
        }
        self.attr_table.key.next = self.word.val() & self.class_mask.val();
        self.rules.tile_attrs.next = self.attr_table.value.val();

        self.map_ram.dma.next = self.dma.val();
        self.map_ram.level.next = self.level.val();
        self.map_ram.restore.next = self.is_edited.val() && self.rules.command.val().restore;
        self.map_ram.write.next = self.is_edited.val() && self.rules.command.val().paint;
        self.map_ram.new_word.next = (self.map_ram.word.val() & !self.class_mask.val())
            | (self.rules.command.val().class & self.class_mask.val());

        self.view_dma.start.next = self.is_edited.val() && self.rules.command.val().show;
        self.view_dma.camera.next = self.camera.val();
        self.view_dma.level.next = self.level.val();
        self.view_dma.word.next = self.map_ram.word.val();
        self.tile_write.next = self.view_dma.tile_write.val();
        self.rules.busy.next = self.map_ram.busy.val() || self.view_dma.query.val().read;
    }
}
