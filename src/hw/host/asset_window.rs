//! Translates between a host's words and the engine's palette, map, images and tiles.
//!
//! Latency: `data` shows the word a clock after `request`, and is 0 if `target` named no asset.

use super::decoder::Target;
use super::port::{Request, Word};
use super::register_map::{At, cell, image_data, palette, tile_data};
use crate::hw::parts::*;
use crate::hw::render::AssetPort;

#[derive(LogicBlock, Default)]
pub struct AssetWindow {
    pub clock: Signal<In, Clock>,

    pub request: Signal<In, Request>,
    pub target: Signal<In, Target>,
    /// Low while the request names an asset that the renderer is using.
    pub ready: Signal<Out, Bit>,
    pub data: Signal<Out, Word>,

    pub engine: AssetPort,

    red_at: At,
    green_at: At,
    blue_at: At,
    tile_at: At,
    solid_at: At,
    pixels_at: At,
    named: DFF<Target>,
    wanted: Signal<Local, Bit>,
    word: Signal<Local, Word>,
    pixels: Signal<Local, Bits<16>>,
    new_quad: Signal<Local, Quad>,
    new_color: Signal<Local, Color>,
    new_cell: Signal<Local, Cell>,
}

// Images and tiles share their wires.
const _: () = assert!(image_data::PIXELS.low == tile_data::PIXELS.low);

impl AssetWindow {
    pub fn new() -> Self {
        Self {
            red_at: palette::RED.at(),
            green_at: palette::GREEN.at(),
            blue_at: palette::BLUE.at(),
            tile_at: cell::TILE.at(),
            solid_at: cell::SOLID.at(),
            pixels_at: image_data::PIXELS.at(),
            ..Self::default()
        }
    }
}

impl Logic for AssetWindow {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, named);

        self.word.next = self.request.val().data;
        self.pixels.next = self.word.val().get_bits::<16>(self.pixels_at.val().index());
        self.new_quad.next.p0 = bit_cast::<INK_BITS, 4>(self.pixels.val().get_bits::<4>(0));
        self.new_quad.next.p1 = bit_cast::<INK_BITS, 4>(self.pixels.val().get_bits::<4>(4));
        self.new_quad.next.p2 = bit_cast::<INK_BITS, 4>(self.pixels.val().get_bits::<4>(8));
        self.new_quad.next.p3 = bit_cast::<INK_BITS, 4>(self.pixels.val().get_bits::<4>(12));
        self.new_color.next.red = self.word.val().get_bits::<4>(self.red_at.val().index());
        self.new_color.next.green = self.word.val().get_bits::<4>(self.green_at.val().index());
        self.new_color.next.blue = self.word.val().get_bits::<4>(self.blue_at.val().index());
        self.new_cell.next.tile = self
            .word
            .val()
            .get_bits::<TILE_BITS>(self.tile_at.val().index());
        self.new_cell.next.ledge = false;
        self.new_cell.next.solid = self.word.val().get_bit(self.solid_at.val().index());

        self.wanted.next = self.target.val().palette
            || self.target.val().map
            || self.target.val().images
            || self.target.val().tiles;
        self.ready.next = self.engine.ready.val() || !self.wanted.val();
        self.engine.access.next.read =
            self.request.val().valid && self.engine.ready.val() && !self.request.val().write;
        self.engine.access.next.write =
            self.request.val().valid && self.engine.ready.val() && self.request.val().write;
        self.engine.access.next.palette = self.target.val().palette;
        self.engine.access.next.map = self.target.val().map;
        self.engine.access.next.images = self.target.val().images;
        self.engine.access.next.tiles = self.target.val().tiles;
        // Every memory is aligned to its size, and ignores the address bits above it.
        self.engine.access.next.address = bit_cast::<ADDRESS_BITS, 18>(self.request.val().address);
        self.engine.access.next.quad = self.new_quad.val();
        self.engine.access.next.color = self.new_color.val();
        self.engine.access.next.map_cell = self.new_cell.val();

        self.named.d.next = self.target.val();
        self.data.next = 0.into();
        if self.named.q.val().palette {
            self.data.next = (bit_cast::<32, 4>(self.engine.color.val().red) << self.red_at.val())
                | (bit_cast::<32, 4>(self.engine.color.val().green) << self.green_at.val())
                | (bit_cast::<32, 4>(self.engine.color.val().blue) << self.blue_at.val());
        } else if self.named.q.val().map {
            self.data.next =
                bit_cast::<32, TILE_BITS>(self.engine.map_cell.val().tile) << self.tile_at.val();
            self.data.next = self.data.val().replace_bit(
                self.solid_at.val().index(),
                self.engine.map_cell.val().solid,
            );
        } else if self.named.q.val().images || self.named.q.val().tiles {
            self.data.next = (bit_cast::<32, INK_BITS>(self.engine.quad.val().p0)
                | (bit_cast::<32, INK_BITS>(self.engine.quad.val().p1) << 4)
                | (bit_cast::<32, INK_BITS>(self.engine.quad.val().p2) << 8)
                | (bit_cast::<32, INK_BITS>(self.engine.quad.val().p3) << 12))
                << self.pixels_at.val();
        }
    }
}
