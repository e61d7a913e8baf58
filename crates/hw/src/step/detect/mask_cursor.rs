//! This cursor walks over the part of one sprite that another overlaps, and reports which pixels are opaque.
//!
//! The pixel test runs two cursors in lockstep, one in each sprite. `own` and `attrs` describe this cursor's
//! sprite, and its flips and its pose are applied here. `at_right` and `at_bottom` mark the last column and row of
//! its box.
//!
//! Latency: `opaque` describes the pixel that the cursor was on `timing::PIXEL_TEST` clocks ago.

use super::detected_size::BoxSize;
use super::snapshot_ram::Snapshot;
use crate::parts::*;
use cartridge::{Contents, LARGEST_SIZE};

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct MaskCursor {
    pub clock: Signal<In, Clock>,
    pub asset: Signal<In, AssetAccess>,

    pub attrs: Signal<In, Attributes>,
    pub pose: Signal<In, Pose>,
    pub size: Signal<In, BoxSize>,
    pub own: Signal<In, Snapshot>,
    pub other: Signal<In, Snapshot>,

    /// This moves the cursor to the overlap's top left. The inputs above must have been steady for a clock.
    pub restart: Signal<In, Bit>,
    /// This moves the cursor to the start of the overlap's next row. Otherwise it moves right in every clock.
    pub next_row: Signal<In, Bit>,
    /// A pulse in the first clock of a row starts the sampler. Keep `hold` high while that is `busy`.
    pub sets_up: Signal<In, Bit>,
    pub busy: Signal<Out, Bit>,
    /// The cursor stays where it is, and reports no opaque pixel for this clock.
    pub hold: Signal<In, Bit>,
    pub at_right: Signal<Out, Bit>,
    pub at_bottom: Signal<Out, Bit>,
    pub opaque: Signal<Out, Bit>,

    /// A position in the box has these bits. The next one is the sign of an inset.
    position_mask: Param<Span>,
    inset_sign: Param<Span>,
    inset_x: Signal<Local, Span>,
    inset_y: Signal<Local, Span>,
    last_column: Signal<Local, Span>,
    last_row: Signal<Local, Span>,
    first_column: DFF<Span>,
    first_row: DFF<Span>,
    column: DFF<Span>,
    row: DFF<Span>,
    sampler: Vec<TurnedSampler>,
    texel: Signal<Local, Texel>,
    texel_column: Signal<Local, Bits<6>>,
    was_held: DFF<Bit>,
    /// This shift register marks the positions that show no pixel of the image.
    is_blank: DFF<Bits<2>>,
    image_column: DFF<Bits<6>>,
    image_row: DFF<Bits<6>>,

    /// Each word holds an opacity bit for the four pixels in one word of image memory.
    masks: Ram<Bits<4>, ADDRESS_BITS>,
    agu: PixelAgu,
    written: Opacity,
    address: DFF<ImageAddress>,
    addressed_lane: DFF<Bits<2>>,
    lane: DFF<Bits<2>>,
    mask: Signal<Local, Bits<4>>,
}

impl MaskCursor {
    pub fn new(images: &Contents<Quad>, turns: bool) -> Self {
        let mask = |quad: &Quad| {
            let opaque = quad.pixels().map(|pixel| usize::from(pixel != 0));
            bits_of(opaque[0] | (opaque[1] << 1) | (opaque[2] << 2) | (opaque[3] << 3))
        };
        let masks = images.words.iter().map(mask).collect();
        let longest = if turns { 256 } else { LARGEST_SIZE };
        Self {
            position_mask: index_mask(longest),
            inset_sign: Param::of(longest),
            sampler: optional(turns, TurnedSampler::default),
            masks: Ram::new(masks, images.if_writable(Bits::mask()))
                .labelled(label::PIXEL_MASKS)
                .sharing(Sharing::ReadOld),
            ..Self::default()
        }
    }
}

impl Logic for MaskCursor {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, first_column, first_row, column, row);
        dff_setup!(self, clock, image_column, image_row, address);
        dff_setup!(self, clock, addressed_lane, lane, was_held, is_blank);
        clock!(self, clock, masks);
        // The boxes overlap, so an inset is short. It is negative if this sprite starts after the other, and the
        // overlap then starts at 0.
        self.inset_x.next = bit_cast::<SPAN_BITS, COORDINATE_BITS>(self.other.val().x)
            - bit_cast::<SPAN_BITS, COORDINATE_BITS>(self.own.val().x);
        self.inset_y.next = bit_cast::<SPAN_BITS, COORDINATE_BITS>(self.other.val().y)
            - bit_cast::<SPAN_BITS, COORDINATE_BITS>(self.own.val().y);
        self.first_column.d.next = self.inset_x.val() & self.position_mask.val();
        if (self.inset_x.val() & self.inset_sign.val()).any() {
            self.first_column.d.next = 0.into();
        }
        self.first_row.d.next = self.inset_y.val() & self.position_mask.val();
        if (self.inset_y.val() & self.inset_sign.val()).any() {
            self.first_row.d.next = 0.into();
        }

        if self.restart.val() {
            self.column.d.next = self.first_column.q.val();
            self.row.d.next = self.first_row.q.val();
        } else if self.next_row.val() {
            self.column.d.next = self.first_column.q.val();
            self.row.d.next = (self.row.q.val() + 1) & self.position_mask.val();
        } else if !self.hold.val() {
            self.column.d.next = (self.column.q.val() + 1) & self.position_mask.val();
        }
        self.last_column.next =
            (bit_cast::<SPAN_BITS, 8>(self.size.val().width) - 1) & self.position_mask.val();
        self.last_row.next =
            (bit_cast::<SPAN_BITS, 8>(self.size.val().height) - 1) & self.position_mask.val();
        self.at_right.next = self.column.q.val() == self.last_column.val();
        self.at_bottom.next = self.row.q.val() == self.last_row.val();

        self.image_column.d.next = self.column.q.val().get_bits::<6>(0);
        if self.attrs.val().flip_x {
            self.image_column.d.next =
                self.last_column.val().get_bits::<6>(0) - self.column.q.val().get_bits::<6>(0);
        }
        self.image_row.d.next = self.row.q.val().get_bits::<6>(0);
        if self.attrs.val().flip_y {
            self.image_row.d.next =
                self.last_row.val().get_bits::<6>(0) - self.row.q.val().get_bits::<6>(0);
        }

        self.busy.next = false;
        self.texel.next.valid = true;
        self.texel.next.is_inside = true;
        self.texel.next.column = self.image_column.q.val();
        self.texel.next.row = self.image_row.q.val();
        for i in 0..self.sampler.len() {
            self.sampler[i].clock.next = self.clock.val();
            self.sampler[i].restart.next = self.sets_up.val();
            self.sampler[i].attrs.next = self.attrs.val();
            self.sampler[i].pose.next = self.pose.val();
            self.sampler[i].column.next = self.first_column.q.val();
            self.sampler[i].row.next = self.row.q.val();
            self.busy.next = self.sampler[i].busy.val();
            if self.pose.val().span_x.any() {
                self.texel.next = self.sampler[i].texel.val();
            }
        }
        self.was_held.d.next = self.hold.val();
        self.is_blank.d.next = (self.is_blank.q.val() << 1)
            .replace_bit(0, self.was_held.q.val() || !self.texel.val().is_inside);

        // The cursor reads its own copy of image memory, with one bit per pixel. Every pixel of a filled box
        // is opaque.
        self.agu.image.next = self.own.val().image;
        self.agu.width.next = self.attrs.val().width;
        self.agu.row.next = self.texel.val().row;
        self.texel_column.next = self.texel.val().column;
        self.agu.word.next = self.texel_column.val().get_bits::<4>(2);
        self.address.d.next = self.agu.address.val();
        self.addressed_lane.d.next = self.texel_column.val().get_bits::<2>(0);

        self.masks.read.next = true;
        self.masks.read_address.next = self.address.q.val();
        self.lane.d.next = self.addressed_lane.q.val();
        self.mask.next = self.masks.read_data.val();
        self.opaque.next = !self.is_blank.q.val().get_bit(1)
            && (self.attrs.val().fill.any() || self.mask.val().get_bit(self.lane.q.val().index()));

        self.written.quad.next = self.asset.val().quad;
        self.masks.write.next = self.asset.val().write && self.asset.val().images;
        self.masks.write_address.next = self.asset.val().address;
        self.masks.write_data.next = self.written.mask.val();
    }
}
