//! This is the double line buffer of one overlay, which is a translucent plane.
//!
//! It works in step with the layer line buffer. Wherever that is written by another plane, the overlay is covered, so
//! this buffer is cleared there. The rearmost plane thus clears the whole line.
//!
//! Latency: `lane` must follow `read_address` by one clock, and `overlays` follows it by two.

use crate::parts::*;
use cartridge::{LayerConfig, OVERLAY_BITS, Overlays};

type OverlayEntry = Bits<OVERLAY_BITS>;

/// This describes four pixels that a plane paints.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct PlaneWrite {
    pub valid: Bit,
    pub address: Bits<9>,
    pub overlay: Bits<3>,
    pub quad: Quad,
    pub palette_base: LayerPixel,
    /// The layer line buffer writes these lanes.
    pub covered: Bits<4>,
}

#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct OverlayQuad {
    p0: OverlayEntry,
    p1: OverlayEntry,
    p2: OverlayEntry,
    p3: OverlayEntry,
}

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct OverlayLineBuffer {
    pub clock: Signal<In, Clock>,
    pub plane_write: Signal<In, PlaneWrite>,
    pub read_address: Signal<In, Bits<9>>,
    pub lane: Signal<In, Bits<2>>,
    /// Only this overlay's own slot is ever set.
    pub overlays: Signal<Out, Overlays>,

    overlay: Param<Bits<3>>,
    slot_start: Param<Bits<6>>,
    color_mask: Param<OverlayEntry>,
    /// The overlay's palette bases all have the first of these sets of bits. Only the second vary, and are stored.
    common_base: Param<OverlayEntry>,
    varying_base: Param<OverlayEntry>,
    clear: Param<Quad>,
    opaque: Opacity,
    lines: Ram<OverlayQuad, 9, Bits<4>>,
    own_quad: Signal<Local, Quad>,
    base: Signal<Local, OverlayEntry>,
    stored: Signal<Local, OverlayEntry>,
    picked: DFF<OverlayEntry>,
}

impl OverlayLineBuffer {
    pub fn new(config: &LayerConfig, overlay: usize, words: usize) -> Self {
        let planes = config.levels.iter().flat_map(|level| &level.planes);
        let bases = planes
            .filter(|it| it.overlay.index() == overlay)
            .map(|it| it.palette_base.index());
        let common = bases.clone().fold(usize::MAX, |all, base| all & base);
        let varying = bases.fold(0, |any, base| any | base) & !common;
        let [p0, p1, p2, p3] = [bits_of(varying | ((1 << config.depth) - 1)); 4];
        Self {
            overlay: Param::of(overlay),
            slot_start: Param::of(OVERLAY_BITS * (overlay - 1)),
            color_mask: index_mask(1 << config.depth),
            common_base: Param::of(common),
            varying_base: Param::of(varying),
            lines: Ram::zeroed(words, OverlayQuad { p0, p1, p2, p3 })
                .labelled(label::LINE_BUFFERS)
                .sharing(Sharing::Apart),
            ..Self::default()
        }
    }
}

impl Logic for OverlayLineBuffer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, picked);
        clock!(self, clock, lines);
        self.own_quad.next = self.clear.val();
        if self.plane_write.val().valid && self.plane_write.val().overlay == self.overlay.val() {
            self.own_quad.next = self.plane_write.val().quad;
        }
        self.opaque.quad.next = self.own_quad.val();
        self.base.next = bit_cast::<OVERLAY_BITS, 12>(self.plane_write.val().palette_base)
            & self.varying_base.val();
        self.lines.write.next = self.plane_write.val().covered | self.opaque.mask.val();
        self.lines.write_address.next = self.plane_write.val().address;
        self.lines.write_data.next.p0 =
            bit_cast::<OVERLAY_BITS, 8>(self.own_quad.val().p0) | self.base.val();
        self.lines.write_data.next.p1 =
            bit_cast::<OVERLAY_BITS, 8>(self.own_quad.val().p1) | self.base.val();
        self.lines.write_data.next.p2 =
            bit_cast::<OVERLAY_BITS, 8>(self.own_quad.val().p2) | self.base.val();
        self.lines.write_data.next.p3 =
            bit_cast::<OVERLAY_BITS, 8>(self.own_quad.val().p3) | self.base.val();

        self.lines.read.next = true;
        self.lines.read_address.next = self.read_address.val();
        match self.lane.val().index() {
            0 => self.stored.next = self.lines.read_data.val().p0,
            1 => self.stored.next = self.lines.read_data.val().p1,
            2 => self.stored.next = self.lines.read_data.val().p2,
            _ => self.stored.next = self.lines.read_data.val().p3,
        }
        self.picked.d.next = 0.into();
        if (self.stored.val() & self.color_mask.val()).any() {
            self.picked.d.next = self.stored.val() | self.common_base.val();
        }
        self.overlays.next =
            bit_cast::<64, OVERLAY_BITS>(self.picked.q.val()) << self.slot_start.val();
    }
}
