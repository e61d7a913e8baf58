//! Walks over the part of one sprite that another overlaps, and says which pixels are opaque.
//!
//! Latency: `opaque` describes the pixel that the cursor was on [`MaskCursor::LATENCY`] clocks ago.

use crate::hw::parts::*;

#[derive(LogicBlock, Default)]
pub struct MaskCursor {
    pub clock: Signal<In, Clock>,
    pub asset: Signal<In, AssetAccess>,

    pub traits: Signal<In, Traits>,
    pub own: Signal<In, Placement>,
    pub other: Signal<In, Placement>,

    /// Goes to the overlap's top left. The inputs above must have been steady for a clock.
    pub restart: Signal<In, Bit>,
    /// Goes to the overlap's left, one row down. Otherwise the cursor moves right.
    pub next_row: Signal<In, Bit>,
    pub at_right: Signal<Out, Bit>,
    pub at_bottom: Signal<Out, Bit>,
    pub opaque: Signal<Out, Bit>,

    /// A bit for each pixel of each word of image memory.
    masks: Ram<Bits<4>, 16>,
    locator: WordAddress,
    inset_x: Signal<Local, Coordinate>,
    inset_y: Signal<Local, Coordinate>,
    last_column: Signal<Local, Bits<6>>,
    last_row: Signal<Local, Bits<6>>,
    written: Signal<Local, Quad>,
    written_mask: Signal<Local, Bits<4>>,
    first_column: DFF<Bits<6>>,
    first_row: DFF<Bits<6>>,
    column: DFF<Bits<6>>,
    row: DFF<Bits<6>>,
    image_column: DFF<Bits<6>>,
    image_row: DFF<Bits<6>>,
    address: DFF<ImageAddress>,
    addressed_lane: DFF<Bits<2>>,
    read_lane: DFF<Bits<2>>,
}

impl MaskCursor {
    pub const LATENCY: usize = 3;

    pub fn new(config: &EngineConfig) -> Self {
        let mask = |quad: &Quad| {
            let opaque = quad.pixels().map(|pixel| usize::from(pixel != 0));
            bits_of(opaque[0] | (opaque[1] << 1) | (opaque[2] << 2) | (opaque[3] << 3))
        };
        let masks = config.images.iter().map(mask).collect();
        Self {
            masks: Ram::new(masks, config.if_hosted(Bits::mask())).sharing(Sharing::ReadOld),
            ..Self::default()
        }
    }
}

impl Logic for MaskCursor {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(
            self,
            clock,
            first_column,
            first_row,
            column,
            row,
            image_column,
            image_row
        );
        dff_setup!(self, clock, address, addressed_lane, read_lane);
        clock!(self, clock, masks);

        // The boxes overlap, so an inset is small, and negative if this sprite starts later.
        self.inset_x.next = self.other.val().x - self.own.val().x;
        self.inset_y.next = self.other.val().y - self.own.val().y;
        self.first_column.d.next = bit_cast::<6, 10>(self.inset_x.val());
        if self.inset_x.val().get_bit(9) {
            self.first_column.d.next = 0.into();
        }
        self.first_row.d.next = bit_cast::<6, 10>(self.inset_y.val());
        if self.inset_y.val().get_bit(9) {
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
        self.last_column.next = bit_cast::<6, 7>(self.traits.val().width) - 1;
        self.last_row.next = bit_cast::<6, 7>(self.traits.val().height) - 1;
        self.at_right.next = self.column.q.val() == self.last_column.val();
        self.at_bottom.next = self.row.q.val() == self.last_row.val();

        self.image_column.d.next = self.column.q.val();
        if self.traits.val().flip_x {
            self.image_column.d.next = self.last_column.val() - self.column.q.val();
        }
        self.image_row.d.next = self.row.q.val();
        if self.traits.val().flip_y {
            self.image_row.d.next = self.last_row.val() - self.row.q.val();
        }

        self.locator.image.next = self.own.val().image;
        self.locator.width.next = self.traits.val().width;
        self.locator.row.next = self.image_row.q.val();
        self.locator.word.next = self.image_column.q.val().get_bits::<4>(2);
        self.address.d.next = self.locator.address.val();
        self.addressed_lane.d.next = bit_cast::<2, 6>(self.image_column.q.val());

        self.masks.read.next = true;
        self.masks.read_address.next = self.address.q.val();
        self.read_lane.d.next = self.addressed_lane.q.val();
        self.opaque.next = self.traits.val().fill.any()
            || self
                .masks
                .read_data
                .val()
                .get_bit(self.read_lane.q.val().index());

        self.written.next = self.asset.val().quad;
        self.written_mask.next = 0.into();
        self.written_mask.next = self
            .written_mask
            .val()
            .replace_bit(0, self.written.val().p0.any());
        self.written_mask.next = self
            .written_mask
            .val()
            .replace_bit(1, self.written.val().p1.any());
        self.written_mask.next = self
            .written_mask
            .val()
            .replace_bit(2, self.written.val().p2.any());
        self.written_mask.next = self
            .written_mask
            .val()
            .replace_bit(3, self.written.val().p3.any());
        self.masks.write.next = self.asset.val().write && self.asset.val().images;
        self.masks.write_address.next = self.asset.val().address;
        self.masks.write_data.next = self.written_mask.val();
    }
}
