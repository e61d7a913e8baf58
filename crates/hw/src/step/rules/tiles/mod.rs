//! The tile unit groups the rule unit's peripherals that work on the map. The program sets an *area* of
//! cells, and can then search it for a wall, or go through it and read or change each cell. It can also
//! test a single point, read or change one cell by its column and row, restore the map, and send the map to the blocks that keep a copy.
//!
//! The cell cursor holds the area, and the shadow map returns each cell's attributes. If chasers take
//! shortest ways, there is a route finder too.
//!
//! Latency: a search for a wall takes two clocks per cell, and a copy of the map takes one clock per cell.
//! A flood takes `timing::route`. Other commands do not wait.

mod cell_cursor;
mod route_finder;
mod shadow_map;

use super::command::{Command, Reply};
use crate::parts::*;
use crate::step::collider::MapQuery;
use crate::step::collision_map::CollisionMapPort;
use cartridge::{Program, WorldBounds};
use cell_cursor::CellCursor;
pub use route_finder::RouteFinder;
use route_finder::{CellAddress, Footprint};
use shadow_map::ShadowMap;

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct TileUnit {
    pub clock: Signal<In, Clock>,
    pub command: Command,
    pub reply: Signal<Out, Reply>,
    /// These two come from the sprite unit, and are valid with `ends`. They give the length of the sprite's
    /// hit box, and whether an edge is in its way.
    pub length: Signal<In, Size>,
    pub out_of_bounds: Signal<In, Bit>,
    pub repaint: Signal<Out, AssetAccess>,
    pub host_asset: Signal<In, AssetAccess>,
    pub collision_map: CollisionMapPort,
    /// The placer reads the map here, while no command does. `probed` follows a clock later.
    pub probe: Signal<In, MapQuery>,
    pub probed: Signal<Out, TileAttributes>,

    to_position: ConstantMultiplier<NUMBER_BITS>,
    /// This mask has the bits of a number that are 0 in every position from 0 up to the wrap size.
    beyond: Param<Number>,
    cursor: CellCursor,
    shadow_map: ShadowMap,
    finders: Vec<RouteFinder>,

    reading: DFF<Bit>,
    checking: DFF<Bit>,
    point_column: DFF<CellIndex>,
    point_row: DFF<CellIndex>,
    point_out_of_range: DFF<Bit>,
    /// This is the accumulator, taken as the number of a column or a row.
    numbered_cell: Signal<Local, CellIndex>,
    kind: Signal<Local, Bits<8>>,
    is_ground: Signal<Local, Bit>,
    out_of_range: Signal<Local, Bit>,
    seeks_wall: Signal<Local, Bit>,
    goes_on: Signal<Local, Bit>,
    height: Signal<Local, Size>,
    is_cliff: Signal<Local, Bit>,
    /// This is the placer's read of the map, or the route finder's.
    query: Signal<Local, MapQuery>,
    is_flooding: Signal<Local, Bit>,
    route_label: Signal<Local, Bits<2>>,
    footprint: Signal<Local, Footprint>,
    point: Signal<Local, CellAddress>,
}

impl TileUnit {
    pub fn new(bounds: WorldBounds, program: &Program) -> Self {
        let config = &program.shadow_map;
        Self {
            finders: optional(program.floods(), RouteFinder::new),
            to_position: ConstantMultiplier::new(ONE * config.tile_size),
            beyond: Param::of(!(ONE * bounds.size - 1)),
            cursor: CellCursor::new(bounds, config.tile_size),
            shadow_map: ShadowMap::new(config),
            ..Self::default()
        }
    }
}

impl Logic for TileUnit {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(
            self,
            clock,
            reading,
            checking,
            point_column,
            point_row,
            point_out_of_range
        );
        clock!(self, clock, cursor, shadow_map);
        Command::link(&mut self.command, &mut self.cursor.command);
        Command::link(&mut self.command, &mut self.shadow_map.command);
        CollisionMapPort::link(&mut self.collision_map, &mut self.shadow_map.collision_map);
        self.shadow_map.host_asset.next = self.host_asset.val();
        self.repaint.next = self.shadow_map.repaint.val();

        // A search alternates between reading and checking, and stops at a solid cell or the last one.
        self.seeks_wall.next = self.command.port.val().walled || self.command.port.val().blocked;
        self.goes_on.next = self.checking.q.val()
            && !self.shadow_map.tile_attrs.val().solid
            && !self.cursor.at_last.val();
        self.reading.d.next =
            (self.command.begins.val() && self.seeks_wall.val()) || self.goes_on.val();
        self.checking.d.next = self.reading.q.val();
        self.cursor.length.next = self.length.val();
        self.cursor.out_of_bounds.next = self.out_of_bounds.val();
        self.cursor.rewind.next = self.command.begins.val()
            && (self.seeks_wall.val() || self.command.port.val().first_cell);
        self.cursor.advance.next =
            self.goes_on.val() || (self.command.ends.val() && self.command.port.val().next_cell);

        self.out_of_range.next = (self.command.accumulator.val() & self.beyond.val()).any();
        self.numbered_cell.next = self.command.accumulator.val().get_bits::<CELL_BITS>(8);
        if self.command.port.val().column || self.command.port.val().tile {
            self.out_of_range.next = self.command.accumulator.val().get_bits::<12>(20).any();
        }
        self.kind.next = self.shadow_map.tile_attrs.val().kind;
        self.is_ground.next = self.shadow_map.tile_attrs.val().solid
            || self.shadow_map.tile_attrs.val().ledge
            || self.shadow_map.tile_attrs.val().slope;
        self.probed.next = self.shadow_map.tile_attrs.val();
        self.footprint.next.across = self.command.accumulator.val().get_bits::<4>(8);
        self.footprint.next.down = self.command.accumulator.val().get_bits::<4>(12);
        self.point.next.column = self.point_column.q.val();
        self.point.next.row = self.cursor.addressed_cell.val();
        self.query.next = self.probe.val();
        self.is_flooding.next = false;
        self.route_label.next = 0.into();
        for i in 0..self.finders.len() {
            self.finders[i].clock.next = self.clock.val();
            self.finders[i].start.next = self.command.begins.val() && self.command.port.val().flood;
            self.finders[i].quarry.next = self.cursor.first_cell.val();
            self.finders[i].last_cell.next = self.cursor.last_cell.val();
            self.finders[i].footprint.next = self.footprint.val();
            self.finders[i].solid.next = self.shadow_map.tile_attrs.val().solid;
            self.finders[i].asked.next = self.point.val();
            self.is_flooding.next = self.finders[i].busy.val();
            self.route_label.next = self.finders[i].label.val();
            if self.finders[i].busy.val() {
                self.query.next = self.finders[i].query.val();
            }
        }
        if self.query.val().read {
            self.shadow_map.column.next = self.query.val().column;
            self.shadow_map.row.next = self.query.val().row;
        } else if self.command.port.val().point {
            self.shadow_map.column.next = self.point_column.q.val();
            self.shadow_map.row.next = self.cursor.addressed_cell.val();
        } else if self.command.port.val().tile {
            self.shadow_map.column.next = self.point_column.q.val();
            self.shadow_map.row.next = self.numbered_cell.val();
        } else if self.command.port.val().new_tile {
            self.shadow_map.column.next = self.point_column.q.val();
            self.shadow_map.row.next = self.point_row.q.val();
        } else {
            self.shadow_map.column.next = self.cursor.column.val();
            self.shadow_map.row.next = self.cursor.row.val();
        }
        // A point takes two commands. The first leaves its column here, and the second supplies the row.
        if self.command.ends.val() && self.command.port.val().point {
            self.point_column.d.next = self.cursor.addressed_cell.val();
            self.point_out_of_range.d.next = self.out_of_range.val();
        } else if self.command.ends.val() && self.command.port.val().column {
            self.point_column.d.next = self.numbered_cell.val();
            self.point_out_of_range.d.next = self.out_of_range.val();
        }
        if self.command.begins.val() && self.command.port.val().tile {
            self.point_row.d.next = self.numbered_cell.val();
        }

        if self.command.argument.val().get_bit(1) {
            self.to_position.value.next = bit_cast::<NUMBER_BITS, CELL_BITS>(self.cursor.row.val());
        } else {
            self.to_position.value.next =
                bit_cast::<NUMBER_BITS, CELL_BITS>(self.cursor.column.val());
        }
        self.height.next = self.shadow_map.tile_attrs.val().left_height;
        self.is_cliff.next = self.shadow_map.tile_attrs.val().left_wall;
        if self.command.argument.val().get_bit(1) {
            self.height.next = self.shadow_map.tile_attrs.val().right_height;
            self.is_cliff.next = self.shadow_map.tile_attrs.val().right_wall;
        }
        self.reply.next.busy = self.reading.q.val()
            || self.checking.q.val()
            || self.shadow_map.busy.val()
            || self.is_flooding.val();
        self.reply.next.value = 0.into();
        if self.command.port.val().cell_corner {
            self.reply.next.value = self.to_position.product.val();
        } else if self.command.port.val().cell_inset {
            self.reply.next.value = (bit_cast::<NUMBER_BITS, INSET_BITS>(self.cursor.inset.val())
                << 8)
                | (self.command.accumulator.val() & 255);
        } else if self.command.port.val().route_label {
            self.reply.next.value = bit_cast::<NUMBER_BITS, 2>(self.route_label.val()) << 8;
        } else if self.command.port.val().tile
            && (self.out_of_range.val() || self.point_out_of_range.q.val())
        {
            self.reply.next.value = 0.into();
        } else if self.command.port.val().tile && (self.is_ground.val() && !self.kind.val().any()) {
            self.reply.next.value = 0xffff_ff00_u64.into();
        } else if self.command.port.val().cell_kind || self.command.port.val().tile {
            self.reply.next.value = bit_cast::<NUMBER_BITS, 8>(self.kind.val()) << 8;
        } else if self.command.port.val().cell_height {
            self.reply.next.value = bit_cast::<NUMBER_BITS, SIZE_BITS>(self.height.val()) << 8;
        } else if self.command.port.val().cell_wall && self.shadow_map.tile_attrs.val().slope {
            self.reply.next.value = 768.into();
        } else if self.command.port.val().cell_wall && self.shadow_map.tile_attrs.val().ledge {
            self.reply.next.value = 512.into();
        } else if ((self.seeks_wall.val() || self.command.port.val().cell_wall)
            && self.shadow_map.tile_attrs.val().solid)
            || (self.command.port.val().cell_ladder && self.shadow_map.tile_attrs.val().ladder)
            || (self.command.port.val().cell_cliff && self.is_cliff.val())
            || (self.command.port.val().blocked && self.cursor.past_edge.val())
            || (self.command.port.val().next_cell && !self.cursor.at_last.val())
            || ((self.command.port.val().point
                && !self.out_of_range.val()
                && !self.point_out_of_range.q.val())
                && self.is_ground.val())
        {
            self.reply.next.value = 256.into();
        }
    }
}
