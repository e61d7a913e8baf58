//! The shadow map is the rule unit's own copy of a small map. For a large map it keeps no copy, and
//! forwards the commands to the collision map.
//!
//! The picture must not change while a step runs, so the rules' edits stay here at first. In the next
//! vertical blanking, the program's `show_map` sends the whole map out on `repaint`. `restore_map` reloads
//! the original cells from a ROM. If the rules do not edit the map, the copy can follow a host's writes
//! instead.
//!
//! Latency: `tile_attrs` follows `column` and `row` by one clock. Sending or restoring the map takes one
//! clock per cell, and `busy` is high meanwhile.

use crate::parts::*;
use crate::step::collision_map::CollisionMapPort;
use crate::step::rules::command::Command;
use cartridge::ShadowMapConfig;

type AttrIndex = Bits<TILE_BITS>;

#[derive(LogicBlock, Default)]
pub struct ShadowMap {
    pub clock: Signal<In, Clock>,
    pub command: Command,
    pub busy: Signal<Out, Bit>,
    pub column: Signal<In, CellIndex>,
    pub row: Signal<In, CellIndex>,
    pub tile_attrs: Signal<Out, TileAttributes>,
    pub repaint: Signal<Out, AssetAccess>,
    pub host_asset: Signal<In, AssetAccess>,
    pub collision_map: CollisionMapPort,

    is_remote: Param<Bit>,
    follows_host: Param<Bit>,
    column_bits: Param<Bits<4>>,
    column_mask: Param<Bits<ADDRESS_BITS>>,
    no_access: Param<AssetAccess>,
    cells: CellRam<AttrIndex>,
    original: Rom<AttrIndex, ADDRESS_BITS>,
    attr_table: Lookup<TileAttributes, TILE_BITS>,

    copied_column: Signal<Local, Bits<ADDRESS_BITS>>,
    copied_row: Signal<Local, Bits<ADDRESS_BITS>>,
    map_cell: Signal<Local, Cell>,
    written: Signal<Local, Cell>,

    paints: Signal<Local, Bit>,
    start: Signal<Local, Bit>,
    last_address: Param<Bits<ADDRESS_BITS>>,
    copying: DFF<Bit>,
    address: DFF<Bits<ADDRESS_BITS>>,
    was_copying: DFF<Bit>,
    was_address: DFF<Bits<ADDRESS_BITS>>,
}

impl ShadowMap {
    pub fn new(shadow_map: &ShadowMapConfig) -> Self {
        let attr_table = if shadow_map.is_edited || shadow_map.writable {
            shadow_map.attr_table.len()
        } else {
            1
        };
        let (cells, writable) = (shadow_map.cells.clone(), index_mask(attr_table).val());
        let sharing = match shadow_map.writable {
            true => Sharing::ReadOld,
            false => Sharing::WriteWins,
        };
        Self {
            follows_host: Param::new(shadow_map.writable),
            is_remote: Param::new(shadow_map.is_remote),
            column_bits: Param::of(shadow_map.columns.ilog2() as usize),
            column_mask: index_mask(shadow_map.columns),
            last_address: index_mask(cells.len()),
            original: Rom::new(cells.clone()).labelled(label::SHADOW_MAP),
            cells: CellRam::new(cells, shadow_map.columns, writable, sharing)
                .labelled(label::SHADOW_MAP),
            attr_table: Lookup::listing(shadow_map.attr_table.iter().copied()),
            ..Self::default()
        }
    }
}

impl Logic for ShadowMap {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, copying, address, was_copying, was_address);
        clock!(self, clock, cells, original);
        self.paints.next = self.command.ends.val()
            && (self.command.port.val().cell_attrs || self.command.port.val().new_tile);
        self.start.next = (self.command.begins.val() && !self.is_remote.val())
            && (self.command.port.val().restore_map || self.command.port.val().show_map);

        // A pass over the map reads one cell in each clock, and writes it one clock later.
        if self.copying.q.val() {
            self.copying.d.next = self.address.q.val() != self.last_address.val();
            self.address.d.next = (self.address.q.val() + 1) & self.last_address.val();
        } else if self.start.val() {
            self.copying.d.next = true;
        }
        self.was_copying.d.next = self.copying.q.val();
        self.was_address.d.next = self.address.q.val();

        self.busy.next =
            self.copying.q.val() || self.was_copying.q.val() || self.collision_map.busy.val();

        self.copied_column.next = self.address.q.val() & self.column_mask.val();
        self.copied_row.next = self.address.q.val() >> self.column_bits.val();
        self.cells.read.next = true;
        self.cells.column.next = self.column.val();
        self.cells.row.next = self.row.val();
        if self.copying.q.val() {
            self.cells.column.next = self.copied_column.val().get_bits::<CELL_BITS>(0);
            self.cells.row.next = self.copied_row.val().get_bits::<CELL_BITS>(0);
        }
        self.attr_table.key.next = self.cells.data.val();
        self.tile_attrs.next = self.attr_table.value.val();
        if self.is_remote.val() {
            self.tile_attrs.next = self.collision_map.tile_attrs.val();
        }
        self.collision_map.command.next.column = self.column.val();
        self.collision_map.command.next.row = self.row.val();
        self.collision_map.command.next.paint = self.paints.val();
        self.collision_map.command.next.class = self.command.accumulator.val().get_bits::<16>(8);
        self.collision_map.command.next.show =
            self.command.begins.val() && self.command.port.val().show_map;
        self.collision_map.command.next.restore =
            self.command.begins.val() && self.command.port.val().restore_map;

        self.original.read.next = self.copying.q.val();
        self.original.address.next = self.address.q.val();
        // The write port serves a host, a restore, or the rules' edit of one cell.
        self.cells.asset.next = self.no_access.val();
        self.cells.asset.next.map = true;
        self.written.next = self.host_asset.val().map_cell;
        if self.follows_host.val() {
            self.cells.asset.next = self.host_asset.val();
            self.cells.write_data.next = (bit_cast::<TILE_BITS, 8>(self.written.val().kind) << 2)
                .replace_bit(1, self.written.val().ledge)
                .replace_bit(0, self.written.val().solid);
        } else if self.command.port.val().restore_map {
            self.cells.asset.next.write = self.was_copying.q.val();
            self.cells.asset.next.address = self.was_address.q.val();
            self.cells.write_data.next = self.original.data.val();
        } else {
            self.cells.asset.next.write = self.paints.val();
            self.cells.asset.next.address = (bit_cast::<ADDRESS_BITS, CELL_BITS>(self.row.val())
                << self.column_bits.val())
                | bit_cast::<ADDRESS_BITS, CELL_BITS>(self.column.val());
            self.cells.write_data.next = self.command.accumulator.val().get_bits::<TILE_BITS>(8);
        }

        self.map_cell.next.tile = self.tile_attrs.val().tile;
        self.map_cell.next.solid = self.tile_attrs.val().solid;
        self.map_cell.next.kind = 0.into();
        self.map_cell.next.ledge = self.tile_attrs.val().ledge;
        self.repaint.next = self.no_access.val();
        self.repaint.next.write = self.was_copying.q.val() && self.command.port.val().show_map;
        self.repaint.next.map = true;
        self.repaint.next.address = self.was_address.q.val();
        self.repaint.next.map_cell = self.map_cell.val();
    }
}
