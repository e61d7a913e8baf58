//! This cursor walks over the part of one sprite that another overlaps, and reports which pixels are opaque.
//!
//! The pixel test runs two cursors in lockstep, one in each sprite. `own` and `attrs` describe this cursor's
//! sprite, and its flips are applied here. `at_right` and `at_bottom` mark that sprite's last column and row.
//!
//! Latency: `opaque` describes the pixel that the cursor was on `timing::PIXEL_TEST` clocks ago.

use super::snapshot_ram::Snapshot;
use crate::parts::*;
use cartridge::Contents;

#[derive(LogicBlock, Default)]
pub struct MaskCursor {
    pub clock: Signal<In, Clock>,
    pub asset: Signal<In, AssetAccess>,

    pub attrs: Signal<In, Attributes>,
    pub own: Signal<In, Snapshot>,
    pub other: Signal<In, Snapshot>,

    /// This moves the cursor to the overlap's top left. The inputs above must have been steady for a clock.
    pub restart: Signal<In, Bit>,
    /// This moves the cursor to the start of the overlap's next row. Otherwise it moves right in every clock.
    pub next_row: Signal<In, Bit>,
    pub at_right: Signal<Out, Bit>,
    pub at_bottom: Signal<Out, Bit>,
    pub opaque: Signal<Out, Bit>,

    inset_x: Signal<Local, Bits<7>>,
    inset_y: Signal<Local, Bits<7>>,
    last_column: Signal<Local, Bits<6>>,
    last_row: Signal<Local, Bits<6>>,
    first_column: DFF<Bits<6>>,
    first_row: DFF<Bits<6>>,
    column: DFF<Bits<6>>,
    row: DFF<Bits<6>>,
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
    pub fn new(images: &Contents<Quad>) -> Self {
        let mask = |quad: &Quad| {
            let opaque = quad.pixels().map(|pixel| usize::from(pixel != 0));
            bits_of(opaque[0] | (opaque[1] << 1) | (opaque[2] << 2) | (opaque[3] << 3))
        };
        let masks = images.words.iter().map(mask).collect();
        Self {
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
        dff_setup!(self, clock, addressed_lane, lane);
        clock!(self, clock, masks);
        // The boxes overlap, so an inset fits in seven bits. It is negative if this sprite starts after the
        // other, and the overlap then starts at 0.
        self.inset_x.next = bit_cast::<7, COORDINATE_BITS>(self.other.val().x)
            - bit_cast::<7, COORDINATE_BITS>(self.own.val().x);
        self.inset_y.next = bit_cast::<7, COORDINATE_BITS>(self.other.val().y)
            - bit_cast::<7, COORDINATE_BITS>(self.own.val().y);
        self.first_column.d.next = bit_cast::<6, 7>(self.inset_x.val());
        if self.inset_x.val().get_bit(6) {
            self.first_column.d.next = 0.into();
        }
        self.first_row.d.next = bit_cast::<6, 7>(self.inset_y.val());
        if self.inset_y.val().get_bit(6) {
            self.first_row.d.next = 0.into();
        }

        self.column.d.next = self.column.q.val() + 1;
        if self.restart.val() {
            self.column.d.next = self.first_column.q.val();
            self.row.d.next = self.first_row.q.val();
        } else if self.next_row.val() {
            self.column.d.next = self.first_column.q.val();
            self.row.d.next = self.row.q.val() + 1;
        }
        self.last_column.next = bit_cast::<6, SIZE_BITS>(self.attrs.val().width) - 1;
        self.last_row.next = bit_cast::<6, SIZE_BITS>(self.attrs.val().height) - 1;
        self.at_right.next = self.column.q.val() == self.last_column.val();
        self.at_bottom.next = self.row.q.val() == self.last_row.val();

        self.image_column.d.next = self.column.q.val();
        if self.attrs.val().flip_x {
            self.image_column.d.next = self.last_column.val() - self.column.q.val();
        }
        self.image_row.d.next = self.row.q.val();
        if self.attrs.val().flip_y {
            self.image_row.d.next = self.last_row.val() - self.row.q.val();
        }

        // The cursor reads its own copy of image memory, with one bit per pixel. Every pixel of a filled box
        // is opaque.
        self.agu.image.next = self.own.val().image;
        self.agu.width.next = self.attrs.val().width;
        self.agu.row.next = self.image_row.q.val();
        self.agu.word.next = self.image_column.q.val().get_bits::<4>(2);
        self.address.d.next = self.agu.address.val();
        self.addressed_lane.d.next = bit_cast::<2, 6>(self.image_column.q.val());

        self.masks.read.next = true;
        self.masks.read_address.next = self.address.q.val();
        self.lane.d.next = self.addressed_lane.q.val();
        self.mask.next = self.masks.read_data.val();
        self.opaque.next =
            self.attrs.val().fill.any() || self.mask.val().get_bit(self.lane.q.val().index());

        self.written.quad.next = self.asset.val().quad;
        self.masks.write.next = self.asset.val().write && self.asset.val().images;
        self.masks.write_address.next = self.asset.val().address;
        self.masks.write_data.next = self.written.mask.val();
    }
}
