//! This block turns a host's requests into accesses to the renderer's memories.
//!
//! Those are the palette, the map, the images, the tiles, the texts and the list of raster effects. They have
//! no shadow copy, so a request waits until the renderer's arbiter raises `engine.ready`.
//!
//! Latency: `data` follows `request` by one clock, and is 0 if `target` selected none of these memories.

use super::decoder::Target;
use super::pixel_packer::PixelPacker;
use super::port::{Request, Word};
use crate::host::port::At;
use crate::parts::*;
use crate::render::AssetPort;
use cartridge::Capacity;
use cartridge::register_map::{cell, palette};

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct VramPort {
    pub clock: Signal<In, Clock>,

    pub request: Signal<In, Request>,
    pub target: Signal<In, Target>,
    /// This is low while the request addresses one of these memories and the renderer is using them.
    pub ready: Signal<Out, Bit>,
    pub data: Signal<Out, Word>,

    pub engine: AssetPort,

    red_at: At,
    green_at: At,
    blue_at: At,
    tile_at: At,
    solid_at: At,
    ledge_at: At,
    kind_at: At,
    has_byte_pixels: Param<Bit>,
    packer: PixelPacker,
    selected: DFF<Target>,
    wanted: Signal<Local, Bit>,
    word: Signal<Local, Word>,
    new_color: Signal<Local, Color>,
    new_cell: Signal<Local, Cell>,
}

impl VramPort {
    pub fn new(capacity: Capacity) -> Self {
        Self {
            red_at: At::of(palette::RED.low),
            green_at: At::of(palette::GREEN.low),
            blue_at: At::of(palette::BLUE.low),
            tile_at: At::of(cell::TILE.low),
            solid_at: At::of(cell::SOLID.low),
            ledge_at: At::of(cell::LEDGE.low),
            kind_at: At::of(cell::KIND.low),
            has_byte_pixels: Param::new(capacity.has_byte_pixels),
            ..Self::default()
        }
    }
}

impl Logic for VramPort {
    #[rustfmt::skip]
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, selected);
        self.selected.d.next = self.target.val();
        self.word.next = self.request.val().data;
        self.packer.reads_bytes.next = self.has_byte_pixels.val() || self.selected.q.val().text || self.selected.q.val().line_changes;
        self.packer.written.next = self.word.val();
        self.packer.writes_bytes.next = self.has_byte_pixels.val() || self.target.val().text || self.target.val().line_changes;
        self.packer.read.next = self.engine.quad.val();
        self.new_color.next.red = self.word.val().get_bits::<4>(self.red_at.val().index());
        self.new_color.next.green = self.word.val().get_bits::<4>(self.green_at.val().index());
        self.new_color.next.blue = self.word.val().get_bits::<4>(self.blue_at.val().index());
        self.new_cell.next.tile = self.word.val().get_bits::<TILE_BITS>(self.tile_at.val().index());
        self.new_cell.next.ledge = self.word.val().get_bit(self.ledge_at.val().index());
        self.new_cell.next.solid = self.word.val().get_bit(self.solid_at.val().index());
        self.new_cell.next.kind = self.word.val().get_bits::<8>(self.kind_at.val().index());

        self.wanted.next = (self.target.val().palette || self.target.val().map)
            || (self.target.val().images || self.target.val().tiles)
            || (self.target.val().text || self.target.val().line_changes);
        self.ready.next = self.engine.ready.val() || !self.wanted.val();
        self.engine.access.next.read = self.request.val().valid && self.engine.ready.val() && !self.request.val().write;
        self.engine.access.next.write = self.request.val().valid && self.engine.ready.val() && self.request.val().write;
        self.engine.access.next.palette = self.target.val().palette;
        self.engine.access.next.map = self.target.val().map;
        self.engine.access.next.images = self.target.val().images;
        self.engine.access.next.tiles = self.target.val().tiles;
        self.engine.access.next.text = self.target.val().text;
        self.engine.access.next.line_changes = self.target.val().line_changes;
        // Every memory is aligned to its size, and ignores the address bits above it.
        self.engine.access.next.address = bit_cast::<ADDRESS_BITS, 18>(self.request.val().address);
        self.engine.access.next.quad = self.packer.quad.val();
        self.engine.access.next.color = self.new_color.val();
        self.engine.access.next.map_cell = self.new_cell.val();

        self.data.next = 0.into();
        if self.selected.q.val().palette {
            self.data.next = (bit_cast::<32, 4>(self.engine.color.val().red) << self.red_at.val())
                | (bit_cast::<32, 4>(self.engine.color.val().green) << self.green_at.val())
                | (bit_cast::<32, 4>(self.engine.color.val().blue) << self.blue_at.val());
        } else if self.selected.q.val().map {
            self.data.next = (bit_cast::<32, TILE_BITS>(self.engine.map_cell.val().tile) << self.tile_at.val())
                | (bit_cast::<32, 8>(self.engine.map_cell.val().kind) << self.kind_at.val());
            self.data.next = self.data.val().replace_bit(self.solid_at.val().index(), self.engine.map_cell.val().solid);
            self.data.next = self.data.val().replace_bit(self.ledge_at.val().index(), self.engine.map_cell.val().ledge);
        } else if self.selected.q.val().images || self.selected.q.val().tiles
            || self.selected.q.val().text || self.selected.q.val().line_changes {
            self.data.next = self.packer.word.val();
        }
    }
}
