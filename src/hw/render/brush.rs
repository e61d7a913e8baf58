//! Paints one row of one sprite, four pixels a clock.
//!
//! Throughput: a clock for every four pixels or part of four, and one more, at any alignment.
//! Latency: the first `stroke` comes three clocks after `load`.

use super::aligner::Aligner;
use crate::hw::parts::*;

/// Four pixels for one word of the line buffer. Transparent ones leave what is there.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Stroke {
    pub word: Bits<8>,
    pub quad: Quad,
}

/// What must travel with a word while the image memory reads it.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Pen {
    shift: Bits<2>,
    mirror: Bit,
    fill: Bits<4>,
}

#[derive(LogicBlock, Default)]
pub struct Brush {
    pub clock: Signal<In, Clock>,
    /// Allowed only while idle. A read shows on `image_word` a clock later.
    pub asset: Signal<In, AssetAccess>,
    pub image_word: Signal<Out, Quad>,

    /// The inputs below are taken in a clock with both `ready` and `load`.
    pub ready: Signal<Out, Bit>,
    pub load: Signal<In, Bit>,
    pub x: Signal<In, Coordinate>,
    pub image: Signal<In, ImageAddress>,
    pub row: Signal<In, Bits<6>>,
    pub traits: Signal<In, Traits>,

    pub stroke: Signal<Out, Stroke>,
    pub busy: Signal<Out, Bit>,

    images: Ram<Quad, 16>,
    locator: WordAddress,
    aligner: Aligner,
    last_column: Signal<Local, Bits<6>>,
    left: Signal<Local, Coordinate>,

    // Stage 1 counts through the row. The clock after `reading` ends is the flush.
    reading: DFF<Bit>,
    words_after: DFF<Bits<4>>,
    first_word: DFF<Bit>,
    /// Pixels in the image's rightmost word, less one.
    tail: DFF<Bits<2>>,
    address: DFF<ImageAddress>,
    target: DFF<Bits<8>>,
    pen: DFF<Pen>,
    at_tail: Signal<Local, Bit>,

    // Stage 2 has the word, and blanks what lies beyond the sprite's width.
    read_valid: DFF<Bit>,
    read_last_pixel: DFF<Bits<2>>,
    read_target: DFF<Bits<8>>,
    read_pen: DFF<Pen>,
    quad: Signal<Local, Quad>,

    // Stage 3 is the aligner.
    aligned_target: DFF<Bits<8>>,
    /// `read_valid`, one and two clocks ago.
    draining: DFF<Bits<2>>,
}

impl Brush {
    pub fn new(config: &EngineConfig) -> Self {
        let writable = config.if_hosted(Quad::from_pixels([15; 4]));
        Self {
            images: Ram::new(config.images.clone(), writable),
            ..Self::default()
        }
    }
}

impl Logic for Brush {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(
            self,
            clock,
            reading,
            words_after,
            first_word,
            tail,
            address,
            target,
            pen
        );
        dff_setup!(
            self,
            clock,
            read_valid,
            read_last_pixel,
            read_target,
            read_pen
        );
        dff_setup!(self, clock, aligned_target, draining);
        clock!(self, clock, images, aligner);

        // A mirrored row is read from its right end, so its padding comes first.
        self.last_column.next = bit_cast::<6, 7>(self.traits.val().width) - 1;
        self.locator.image.next = self.image.val();
        self.locator.width.next = self.traits.val().width;
        self.locator.row.next = self.row.val();
        self.locator.word.next = 0.into();
        self.left.next = self.x.val();
        if self.traits.val().flip_x {
            self.locator.word.next = self.last_column.val().get_bits::<4>(2);
            self.left.next = self.x.val() - ((bit_cast::<10, 6>(self.last_column.val()) & 3) ^ 3);
        }

        self.ready.next = !self.reading.q.val();
        if self.reading.q.val() {
            self.reading.d.next = self.words_after.q.val().any();
            self.words_after.d.next = self.words_after.q.val() - 1;
            self.first_word.d.next = false;
            self.target.d.next = self.target.q.val() + 1;
            self.address.d.next = self.address.q.val() + 1;
            if self.pen.q.val().mirror {
                self.address.d.next = self.address.q.val() - 1;
            }
        } else {
            self.reading.d.next = self.load.val();
            self.words_after.d.next = self.last_column.val().get_bits::<4>(2);
            self.first_word.d.next = true;
            self.tail.d.next = bit_cast::<2, 6>(self.last_column.val());
            self.address.d.next = self.locator.address.val();
            self.target.d.next = self.left.val().get_bits::<8>(2);
            self.pen.d.next.shift = bit_cast::<2, 10>(self.left.val());
            self.pen.d.next.mirror = self.traits.val().flip_x;
            self.pen.d.next.fill = self.traits.val().fill;
        }

        self.images.read.next = true;
        self.images.read_address.next = self.address.q.val();
        if self.asset.val().read {
            self.images.read_address.next = self.asset.val().address;
        }
        self.images.write.next = self.asset.val().write && self.asset.val().images;
        self.images.write_address.next = self.asset.val().address;
        self.images.write_data.next = self.asset.val().quad;
        self.image_word.next = self.images.read_data.val();

        self.at_tail.next = !self.words_after.q.val().any();
        if self.pen.q.val().mirror {
            self.at_tail.next = self.first_word.q.val();
        }
        self.read_valid.d.next = self.reading.q.val();
        self.read_last_pixel.d.next = 3.into();
        if self.at_tail.val() {
            self.read_last_pixel.d.next = self.tail.q.val();
        }
        self.read_target.d.next = self.target.q.val();
        self.read_pen.d.next = self.pen.q.val();

        self.quad.next = self.images.read_data.val();
        if self.read_pen.q.val().fill.any() {
            self.quad.next.p0 = self.read_pen.q.val().fill;
            self.quad.next.p1 = self.read_pen.q.val().fill;
            self.quad.next.p2 = self.read_pen.q.val().fill;
            self.quad.next.p3 = self.read_pen.q.val().fill;
        }
        if !self.read_valid.q.val() {
            self.quad.next.p0 = 0.into();
        }
        if !self.read_valid.q.val() || !self.read_last_pixel.q.val().any() {
            self.quad.next.p1 = 0.into();
        }
        if !self.read_valid.q.val() || !self.read_last_pixel.q.val().get_bit(1) {
            self.quad.next.p2 = 0.into();
        }
        if !self.read_valid.q.val() || !self.read_last_pixel.q.val().all() {
            self.quad.next.p3 = 0.into();
        }

        self.aligner.quad.next = self.quad.val();
        self.aligner.mirror.next = self.read_pen.q.val().mirror;
        self.aligner.shift.next = self.read_pen.q.val().shift;
        self.aligned_target.d.next = self.read_target.q.val();
        self.draining.d.next = (self.draining.q.val() << 1).replace_bit(0, self.read_valid.q.val());
        self.stroke.next.word = self.aligned_target.q.val();
        self.stroke.next.quad = self.aligner.aligned.val();
        self.busy.next =
            self.reading.q.val() || self.read_valid.q.val() || self.draining.q.val().any();
    }
}
