//! This block clamps `number` to a position and to a velocity that a sprite can have, for the rules'
//! stores. It also gives the sprite's `extents` along the selected axis, from its attributes and its
//! group's image bounds. `out_of_bounds` is high if the position had to be clamped.
//!
//! Latency: `position` and `out_of_bounds` are valid once the inputs have been steady for one clock. The
//! other outputs are combinational.

use super::field_mux::Extents;
use crate::parts::*;
use crate::step::motion_table::MotionTable;
use cartridge::{ImageBounds, SpritePool, WORLD_MARGIN, WorldBounds};

/// This width holds a number's whole pixels, with one more bit so that adding an inset cannot overflow.
const WIDE_BITS: usize = NUMBER_BITS - FRACTION_BITS + 1;

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct FieldClamp {
    pub clock: Signal<In, Clock>,
    pub attrs: Signal<In, Attributes>,
    pub vertical: Signal<In, Bit>,
    pub extents: Signal<Out, Extents>,

    pub number: Signal<In, Number>,
    /// `number` is the position of the image's corner, not of the hit box's.
    pub is_of_image: Signal<In, Bit>,
    pub edge_change: Signal<In, Corner>,
    pub position: Signal<Out, Position>,
    pub out_of_bounds: Signal<Out, Bit>,
    pub velocity: Signal<Out, Velocity>,

    image_bounds: Lookup<ImageBounds, GROUP_BITS>,
    motion_table: MotionTable,
    length: Signal<Local, Size>,
    extent: Signal<Local, Size>,
    inset: Signal<Local, Size>,
    above_speeds: Signal<Local, Bits<21>>,

    /// This many pixels are added to `number` before it is clamped.
    added_inset: Signal<Local, Size>,
    solid_edges: Param<Bit>,
    is_fast: Param<Bit>,
    right_edge: Param<Coordinate>,
    bottom_edge: Param<Coordinate>,
    farthest: Param<Coordinate>,
    coordinate_mask: Param<Coordinate>,
    pixel: DFF<Bits<WIDE_BITS>>,
    last: DFF<Coordinate>,
    confined: DFF<Bit>,
    far_edge: Signal<Local, Coordinate>,
    is_confined: Signal<Local, Bit>,
    too_low: Signal<Local, Bit>,
    too_high: Signal<Local, Bit>,
    short: Signal<Local, Coordinate>,
}

impl FieldClamp {
    pub fn new(pool: &SpritePool, bounds: WorldBounds) -> Self {
        let [right, bottom] = bounds.edges.unwrap_or_default();
        Self {
            image_bounds: Lookup::listing(
                pool.behaviour
                    .iter()
                    .map(|behaviour| behaviour.image_bounds),
            ),
            motion_table: MotionTable::new(pool),
            is_fast: Param::new(pool.is_fast),
            solid_edges: Param::new(bounds.edges.is_some()),
            right_edge: Param::of(right),
            bottom_edge: Param::of(bottom),
            farthest: Param::of(bounds.size - WORLD_MARGIN - 1),
            coordinate_mask: index_mask(bounds.size),
            ..Self::default()
        }
    }
}

impl Logic for FieldClamp {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, pixel, last, confined);
        self.image_bounds.key.next = self.attrs.val().group;
        self.motion_table.group.next = self.attrs.val().group;
        self.motion_table.vertical.next = self.vertical.val();
        if self.vertical.val() {
            self.length.next = self.attrs.val().height;
            self.extent.next = self.image_bounds.value.val().height;
            self.inset.next = self.image_bounds.value.val().inset_y;
            if self.attrs.val().flip_y {
                self.inset.next = self.image_bounds.value.val().flipped_inset_y;
            }
        } else {
            self.length.next = self.attrs.val().width;
            self.extent.next = self.image_bounds.value.val().width;
            self.inset.next = self.image_bounds.value.val().inset_x;
            if self.attrs.val().flip_x {
                self.inset.next = self.image_bounds.value.val().flipped_inset_x;
            }
        }
        self.extents.next.length = self.length.val();
        self.extents.next.inset = self.inset.val();
        self.extents.next.extent = self.length.val();
        if self.image_bounds.value.val().enabled {
            self.extents.next.extent = self.extent.val();
        }
        self.added_inset.next = 0.into();
        if self.is_of_image.val() {
            self.added_inset.next = self.inset.val();
        }

        // If the edges are solid and the sprite does not pass them, the whole box stays inside the level.
        // If it passes them, it may start anywhere from 128 pixels before the origin up to where that margin
        // begins, just below the wrap size. A clamped position has no fraction. If the edges wrap, so does
        // the position.
        self.far_edge.next = self.right_edge.val() ^ self.edge_change.val().x;
        if self.vertical.val() {
            self.far_edge.next = self.bottom_edge.val() ^ self.edge_change.val().y;
        }
        self.is_confined.next =
            self.solid_edges.val() && !self.motion_table.params.val().passes_edge;
        self.confined.d.next = self.is_confined.val();
        self.last.d.next = self.farthest.val();
        if self.is_confined.val() {
            self.last.d.next = (self.far_edge.val()
                - bit_cast::<COORDINATE_BITS, SIZE_BITS>(self.length.val()))
                & self.coordinate_mask.val();
        }
        self.pixel.d.next = bit_cast::<WIDE_BITS, 24>(self.number.val().get_bits::<24>(8))
            .replace_bit(24, self.number.val().get_bit(31))
            + bit_cast::<WIDE_BITS, SIZE_BITS>(self.added_inset.val());

        self.short.next = self.pixel.q.val().get_bits::<COORDINATE_BITS>(0);
        self.too_low.next = (self.solid_edges.val() && self.pixel.q.val().get_bit(24))
            && (self.confined.q.val() || !self.pixel.q.val().get_bits::<18>(7).all());
        self.too_high.next = (self.solid_edges.val() && !self.pixel.q.val().get_bit(24))
            && (self.pixel.q.val().get_bits::<9>(15).any() || self.short.val() > self.last.q.val());
        self.out_of_bounds.next = self.too_low.val() || self.too_high.val();

        self.position.next.fraction = 0.into();
        if self.too_high.val() {
            self.position.next.pixel = self.last.q.val();
        } else if self.too_low.val() && self.confined.q.val() {
            self.position.next.pixel = 0.into();
        } else if self.too_low.val() {
            // This is the start of the margin, which stands for the most negative position.
            self.position.next.pixel = self.farthest.val() + 1;
        } else {
            self.position.next.pixel = self.short.val() & self.coordinate_mask.val();
            self.position.next.fraction = self.number.val().get_bits::<FRACTION_BITS>(0);
        }

        // The range of velocities is the same both ways, so that each can be negated. The constants below are
        // ±32 and ±7.9375.
        self.above_speeds.next = self.number.val().get_bits::<21>(11);
        self.velocity.next = self.number.val().get_bits::<VELOCITY_BITS>(0);
        if self.is_fast.val() {
            if !self.number.val().get_bit(31) && self.above_speeds.val().get_bits::<19>(2).any() {
                self.velocity.next = 0x2000.into();
            } else if self.number.val().get_bit(31)
                && !self.above_speeds.val().get_bits::<19>(2).all()
            {
                self.velocity.next = 0x6000.into();
            }
        } else if !self.number.val().get_bit(31) && self.above_speeds.val().any() {
            self.velocity.next = 0x7f0.into();
        } else if self.number.val().get_bit(31)
            && !(self.above_speeds.val().all() && self.number.val().get_bits::<11>(0).any())
        {
            self.velocity.next = 0x7810.into();
        }
    }
}
