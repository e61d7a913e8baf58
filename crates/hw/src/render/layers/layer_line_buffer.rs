//! This block is the layer renderer's double line buffer.
//!
//! One line is shown while the other is painted, and they change places at `swap`. Planes are painted from back to
//! front, each aligned to its scroll offset. The rearmost plane writes every pixel, so a line never needs
//! clearing. The other planes write only their opaque pixels. A translucent plane counts as blank here, and goes
//! to an [`OverlayLineBuffer`] instead.
//!
//! If a cell is not a whole number of quads wide, its last quad is padded, and the next cell begins in that
//! padding. So each cell has its own alignment, and the aligner is flushed in the tick between two cells.
//!
//! Latency: `quad` must arrive one tick after its `tag`, and is stored a tick later. `pixel` follows `x` by
//! two clocks.

use std::collections::BTreeSet;

use super::overlay_line_buffer::{OverlayLineBuffer, PlaneWrite};
use super::tile_agu::FetchTag;
use crate::parts::*;
use crate::render::aligner::Aligner;
use cartridge::{LayerConfig, Overlays, Plane, cells_in_view};

#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct LayerQuad {
    p0: LayerPixel,
    p1: LayerPixel,
    p2: LayerPixel,
    p3: LayerPixel,
}

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct LayerLineBuffer {
    pub clock: Signal<In, Clock>,
    /// This is the clock enable for painting. The shown line is read in every clock.
    pub tick: Signal<In, Bit>,
    pub swap: Signal<In, Bit>,
    pub tag: Signal<In, FetchTag>,
    pub plane: Signal<In, Plane>,
    pub quad: Signal<In, Quad>,

    pub x: Signal<In, ScreenCoordinate>,
    /// This palette entry shows wherever every plane is transparent.
    pub background: Signal<In, Entry>,
    pub pixel: Signal<Out, LayerPixel>,
    pub overlays: Signal<Out, Overlays>,

    word_mask: Param<Bits<9>>,
    /// This is the address bit that selects between the two lines.
    second_line: Param<Bits<9>>,
    color_mask: Param<LayerPixel>,
    is_padded: Param<Bit>,
    /// This is minus the pixels of padding.
    step_back: Param<ScreenCoordinate>,
    clear: Param<Quad>,
    aligner: Aligner,
    opaque: Opacity,
    lines: Ram<LayerQuad, 9, Bits<4>>,
    overlay_lines: Vec<OverlayLineBuffer>,
    shown_line: DFF<Bits<9>>,

    arriving: DFF<Bit>,
    mirror: DFF<Bit>,
    aligned: DFF<Bit>,
    /// The word that is being stored holds what the flush left of a cell, or is the first of the next cell.
    flushed: DFF<Bit>,
    resumed: DFF<Bit>,
    /// The next quad starts at this pixel. Left of the view, the value wraps round to beyond its right edge.
    target: DFF<ScreenCoordinate>,
    palette_base: DFF<LayerPixel>,
    covers_all: DFF<Bit>,
    overlay: DFF<Bits<3>>,
    own_quad: Signal<Local, Quad>,
    plane_write: Signal<Local, PlaneWrite>,
    word: Signal<Local, Bits<9>>,
    flushes: Signal<Local, Bit>,
    next_target: Signal<Local, ScreenCoordinate>,
    lanes: Signal<Local, Bits<4>>,

    lane: DFF<Bits<2>>,
    layer_pixel: Signal<Local, LayerPixel>,
    picked: DFF<LayerPixel>,
}

impl LayerLineBuffer {
    pub fn new(width: usize, config: &LayerConfig) -> Self {
        let (size, padding) = (config.cell_size, config.cell_size.wrapping_neg() % 4);
        // Pixels that fall outside the view must not wrap round into it.
        let words = (cells_in_view(width, size) * size / 4 + 2).next_power_of_two();
        let planes = config
            .levels
            .iter()
            .flat_map(|level_layers| &level_layers.planes);
        let overlays: BTreeSet<_> = planes
            .clone()
            .map(|it| it.overlay.index())
            .filter(|&it| it > 0)
            .collect();
        let overlay_line = |overlay| OverlayLineBuffer::new(config, overlay, 2 * words);
        let palette_bases =
            planes.map(|it| it.palette_base.index() | (usize::from(it.front) << PALETTE_BITS));
        let layer_pixel = bits_of(
            palette_bases.fold((1 << config.depth) - 1, |bits, palette_base| {
                bits | palette_base
            }),
        );
        let [p0, p1, p2, p3] = [layer_pixel; 4];
        Self {
            overlay_lines: overlays.into_iter().map(overlay_line).collect(),
            is_padded: Param::new(padding > 0),
            step_back: Param::of(padding.wrapping_neg()),
            word_mask: index_mask(words),
            second_line: Param::of(words),
            color_mask: index_mask(1 << config.depth),
            lines: Ram::zeroed(2 * words, LayerQuad { p0, p1, p2, p3 })
                .labelled(label::LINE_BUFFERS)
                .sharing(Sharing::Apart),
            ..Self::default()
        }
    }
}

impl Logic for LayerLineBuffer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, shown_line, arriving, mirror, aligned, target);
        dff_setup!(self, clock, overlay);
        dff_setup!(
            self,
            clock,
            palette_base,
            covers_all,
            lane,
            picked,
            flushed,
            resumed
        );
        clock!(self, clock, aligner, lines);
        if self.swap.val() {
            self.shown_line.d.next = !self.shown_line.q.val() & self.second_line.val();
        }
        self.flushes.next = self.is_padded.val() && self.aligned.q.val() && !self.arriving.q.val();
        self.next_target.next = self.target.q.val() + 4;
        if self.flushed.q.val() {
            self.next_target.next = self.target.q.val() + self.step_back.val();
        }
        if self.tick.val() {
            self.flushed.d.next = self.flushes.val();
            self.resumed.d.next = self.flushed.q.val();
            self.arriving.d.next = self.tag.val().pixels;
            self.mirror.d.next = self.tag.val().mirror;
            self.aligned.d.next = self.arriving.q.val();
            if self.tag.val().begins {
                self.target.d.next =
                    !bit_cast::<SCREEN_BITS, INSET_BITS>(self.tag.val().hidden) + 1;
                self.palette_base.d.next =
                    bit_cast::<12, PALETTE_BITS>(self.plane.val().palette_base)
                        .replace_bit(11, self.plane.val().front);
                self.covers_all.d.next = self.tag.val().is_rearmost;
                self.overlay.d.next = self.plane.val().overlay;
            } else if self.aligned.q.val() || self.flushed.q.val() {
                self.target.d.next = self.next_target.val();
            }
        }
        self.aligner.hold.next = !self.tick.val() || !(self.arriving.q.val() || self.flushes.val());
        if self.flushes.val() {
            self.aligner.quad.next = self.clear.val();
        } else {
            self.aligner.quad.next = self.quad.val();
        }
        self.aligner.mirror.next = self.mirror.q.val();
        self.aligner.spills.next = false;
        self.aligner.shift.next = self.next_target.val().get_bits::<2>(0);
        self.own_quad.next = self.aligner.aligned.val();
        if self.overlay.q.val().any() {
            self.own_quad.next = self.clear.val();
        }
        self.opaque.quad.next = self.own_quad.val();

        self.word.next = bit_cast::<9, 8>(self.target.q.val().get_bits::<8>(2));
        self.lines.write_address.next = (self.word.val() & self.word_mask.val())
            | (self.shown_line.q.val() ^ self.second_line.val());
        self.lines.write_data.next.p0 =
            bit_cast::<12, 8>(self.own_quad.val().p0) | self.palette_base.q.val();
        self.lines.write_data.next.p1 =
            bit_cast::<12, 8>(self.own_quad.val().p1) | self.palette_base.q.val();
        self.lines.write_data.next.p2 =
            bit_cast::<12, 8>(self.own_quad.val().p2) | self.palette_base.q.val();
        self.lines.write_data.next.p3 =
            bit_cast::<12, 8>(self.own_quad.val().p3) | self.palette_base.q.val();
        self.lanes.next = 15.into();
        if !self.covers_all.q.val() {
            self.lanes.next = self.opaque.mask.val();
        } else if self.resumed.q.val() {
            // The lanes on the left hold the end of the cell before.
            self.lanes.next = self.lanes.val() << self.target.q.val().get_bits::<2>(0);
        }
        self.lines.write.next = 0.into();
        if self.aligned.q.val() || self.flushed.q.val() {
            self.lines.write.next = self.lanes.val();
        }

        self.lines.read.next = true;
        self.lines.read_address.next = self.shown_line.q.val()
            | (bit_cast::<9, 8>(self.x.val().get_bits::<8>(2)) & self.word_mask.val());
        self.lane.d.next = self.x.val().get_bits::<2>(0);
        match self.lane.q.val().index() {
            0 => self.layer_pixel.next = self.lines.read_data.val().p0,
            1 => self.layer_pixel.next = self.lines.read_data.val().p1,
            2 => self.layer_pixel.next = self.lines.read_data.val().p2,
            _ => self.layer_pixel.next = self.lines.read_data.val().p3,
        }
        self.picked.d.next = bit_cast::<12, PALETTE_BITS>(self.background.val());
        if (self.layer_pixel.val() & self.color_mask.val()).any() {
            self.picked.d.next = self.layer_pixel.val();
        }
        self.pixel.next = self.picked.q.val();

        self.plane_write.next.valid = self.aligned.q.val() || self.flushed.q.val();
        self.plane_write.next.address = self.lines.write_address.val();
        self.plane_write.next.overlay = self.overlay.q.val();
        self.plane_write.next.quad = self.aligner.aligned.val();
        self.plane_write.next.palette_base = self.palette_base.q.val();
        self.plane_write.next.covered = self.lines.write.val();
        self.overlays.next = 0.into();
        for i in 0..self.overlay_lines.len() {
            self.overlay_lines[i].clock.next = self.clock.val();
            self.overlay_lines[i].plane_write.next = self.plane_write.val();
            self.overlay_lines[i].read_address.next = self.lines.read_address.val();
            self.overlay_lines[i].lane.next = self.lane.q.val();
            self.overlays.next = self.overlays.val() | self.overlay_lines[i].overlays.val();
        }
    }
}
