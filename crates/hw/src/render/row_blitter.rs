//! The blitter paints one row of one sprite into the line buffer, at four pixels a clock.
//!
//! It holds the image memory, and is a pipeline. Stage 1 addresses a word of the image. Stage 2 receives the
//! word, and masks the pixels beyond the sprite's width. Stage 3 shifts the pixels to line up with the line
//! buffer's words. The sprite renderer gives it one row at a time, and the line buffer never stalls it.
//!
//! Throughput: a row takes one clock for every four pixels or part of four, at any alignment. One more clock
//! then flushes the pixels that the shift left over. With `assets.pipelined`, a row of more than eight pixels
//! writes those together with its last word, and saves that clock. A turned sprite goes through the [`TurnedAgu`]
//! instead, at one pixel a clock. Its images are never read at half speed.
//!
//! Latency: the first `line_write` comes three clocks after `row.load`. Images in SPRAM may take two clocks
//! to read. The whole pipeline then moves in every other clock, and all these times are doubled.

use super::aligner::Aligner;
use super::image_spram::ImageSpram;
use super::sprite_agu::{Fetch, Row, SpriteAgu};
use super::turned_agu::TurnedAgu;
use crate::parts::*;
use cartridge::{Assets, SpritePool};

/// A line write holds pixels for one word of the line buffer, or for two. Transparent pixels are not written.
///
/// The line buffer has one bank for even words and one for odd words, and a bank clears itself while it is not
/// written. So the blitter leaves each bank alone for one clock in any four (any five at half speed, and any
/// six if sprites turn).
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct LineWrite {
    pub valid: Bit,
    pub word: Bits<8>,
    pub quad: Quad,
    /// If this is set, `spill` is written to word `word + 1` in the same clock. It holds a row's last pixels.
    pub spills: Bit,
    pub spill: Quad,
    pub transparency: Bits<2>,
}

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct RowBlitter {
    pub clock: Signal<In, Clock>,
    /// A host's access is allowed only while the blitter is idle. Read data is on `image_word` a clock later.
    pub asset: Signal<In, AssetAccess>,
    pub image_word: Signal<Out, Quad>,
    /// The flash loader's writes fill the images, if they are in SPRAM.
    pub dma: Signal<In, DmaWrite>,
    /// This toggles in every clock, and paces the pipeline at half speed.
    pub odd_clock: Signal<In, Bit>,

    /// The blitter accepts `row`, `attrs` and `pose` in a clock in which both `ready` and `row.load` are high.
    pub ready: Signal<Out, Bit>,
    pub row: Signal<In, Row>,
    pub attrs: Signal<In, Attributes>,
    pub pose: Signal<In, Pose>,

    pub line_write: Signal<Out, LineWrite>,
    /// This is high until the last write of the last accepted row has left the pipeline.
    pub busy: Signal<Out, Bit>,

    // Stage 1 addresses a word of the image.
    agu: SpriteAgu,
    turned_agu: Vec<TurnedAgu>,
    is_turned: Signal<Local, Bit>,
    fetch: Signal<Local, Fetch>,
    word: Signal<Local, ImageAddress>,
    // The images are in one of these three memories.
    images: Ram<Quad, ADDRESS_BITS>,
    rom: Rom<Quad, ADDRESS_BITS>,
    spram: Vec<ImageSpram>,
    is_writable: Param<Bit>,
    hold: Signal<Local, Bit>,

    // Stage 2 receives the word, and masks the pixels beyond the sprite's width.
    fetched: DFF<Fetch>,
    quad: Signal<Local, Quad>,

    // Stage 3 shifts the pixels to line up with the line buffer's words.
    aligner: Aligner,
    aligned_target: DFF<Bits<8>>,
    aligned_transparency: DFF<Bits<2>>,
    /// These bits record whether stage 2 held a word one and two clocks ago. A shifted word covers two words
    /// of the line buffer, so it causes a write in both of those clocks.
    draining: DFF<Bits<2>>,

    masked: Signal<Local, Quad>,
    clear: Param<Quad>,
    last_pixel: Signal<Local, Bits<2>>,
}

impl RowBlitter {
    pub fn new(pool: &SpritePool, assets: &Assets) -> Self {
        let mut blitter = Self {
            agu: SpriteAgu::new(pool.largest_side(), assets.pipelined),
            turned_agu: optional(pool.turns(), || TurnedAgu::new(pool.pose_mask())),
            is_writable: Param::new(assets.images.writable),
            ..Self::default()
        };
        match assets.image_allocation {
            Some(allocation) => blitter
                .spram
                .push(ImageSpram::new(allocation, assets.image_depth())),
            None if !assets.images.writable => {
                blitter.rom =
                    Rom::in_two_banks(assets.images.words.clone()).labelled(label::SPRITE_IMAGES)
            }
            None => {
                blitter.images = Ram::holding(&assets.images, Quad::mask(assets.color_depth))
                    .labelled(label::SPRITE_IMAGES)
            }
        }
        blitter
    }
}

impl Logic for RowBlitter {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(
            self,
            clock,
            fetched,
            aligned_target,
            draining,
            aligned_transparency
        );
        clock!(self, clock, agu, images, rom, aligner);
        self.is_turned.next = self.row.val().load && self.pose.val().span_x.any();
        self.agu.row.next = self.row.val();
        self.agu.row.next.load = self.row.val().load && !self.is_turned.val();
        self.agu.attrs.next = self.attrs.val();
        self.agu.transparency.next = bit_cast::<2, 3>(self.pose.val().transparency);
        self.ready.next = self.agu.ready.val();
        self.fetch.next = self.agu.fetch.val();
        self.word.next = self.agu.word.val();
        for i in 0..self.turned_agu.len() {
            self.turned_agu[i].clock.next = self.clock.val();
            self.turned_agu[i].offered.next = self.is_turned.val() && self.agu.ready.val();
            self.turned_agu[i].row.next = self.row.val();
            self.turned_agu[i].attrs.next = self.attrs.val();
            self.turned_agu[i].pose.next = self.pose.val();
            if self.is_turned.val() {
                self.ready.next = self.turned_agu[i].accepts.val();
            }
            if self.turned_agu[i].active.val() {
                self.fetch.next = self.turned_agu[i].fetch.val();
                self.word.next = self.turned_agu[i].word.val();
            }
        }
        self.images.read.next = true;
        self.images.read_address.next = self.word.val();
        if self.asset.val().read {
            self.images.read_address.next = self.asset.val().address;
        }
        self.images.write.next = self.asset.val().write && self.asset.val().images;
        self.images.write_address.next = self.asset.val().address;
        self.images.write_data.next = self.asset.val().quad;

        self.rom.read.next = true;
        self.rom.address.next = self.word.val();

        self.quad.next = self.rom.data.val();
        if self.is_writable.val() {
            self.quad.next = self.images.read_data.val();
        }
        self.hold.next = false;
        for i in 0..self.spram.len() {
            self.spram[i].clock.next = self.clock.val();
            self.spram[i].dma.next = self.dma.val();
            self.spram[i].odd_clock.next = self.odd_clock.val();
            self.spram[i].asset.next = self.asset.val();
            self.spram[i].word.next = self.word.val();
            self.quad.next = self.spram[i].quad.val();
            self.hold.next = !self.spram[i].tick.val();
        }
        self.image_word.next = self.quad.val();
        self.agu.hold.next = self.hold.val();

        // A plain box gets its fill colour in place of image data. Pixels beyond the sprite's width become
        // transparent, and so does the whole word if the fetch is not valid.
        self.last_pixel.next = !self.fetched.q.val().padding;
        self.masked.next = self.quad.val();
        match self.fetched.q.val().lane.index() {
            0 => self.masked.next.p0 = self.quad.val().p0,
            1 => self.masked.next.p0 = self.quad.val().p1,
            2 => self.masked.next.p0 = self.quad.val().p2,
            _ => self.masked.next.p0 = self.quad.val().p3,
        }
        if self.fetched.q.val().fill.any() {
            self.masked.next.p0 = self.fetched.q.val().fill;
            self.masked.next.p1 = self.fetched.q.val().fill;
            self.masked.next.p2 = self.fetched.q.val().fill;
            self.masked.next.p3 = self.fetched.q.val().fill;
        }
        if !self.last_pixel.val().any() {
            self.masked.next.p1 = 0.into();
        }
        if !self.last_pixel.val().get_bit(1) {
            self.masked.next.p2 = 0.into();
        }
        if !self.last_pixel.val().all() {
            self.masked.next.p3 = 0.into();
        }
        if !self.fetched.q.val().valid {
            self.masked.next = self.clear.val();
        }

        self.aligner.quad.next = self.masked.val();
        self.aligner.mirror.next = self.fetched.q.val().mirror;
        self.aligner.shift.next = self.fetched.q.val().shift;
        self.aligner.spills.next = self.fetched.q.val().spills;
        self.aligner.hold.next = self.hold.val();
        if !self.hold.val() {
            self.fetched.d.next = self.fetch.val();
            self.aligned_transparency.d.next = self.fetched.q.val().transparency;
            self.aligned_target.d.next = self.fetched.q.val().target;
            self.draining.d.next =
                (self.draining.q.val() << 1).replace_bit(0, self.fetched.q.val().valid);
        }
        self.line_write.next.valid = self.draining.q.val().any();
        self.line_write.next.spills = self.aligner.spilling.val();
        self.line_write.next.spill = self.aligner.spill.val();
        self.line_write.next.word = self.aligned_target.q.val();
        self.line_write.next.quad = self.aligner.aligned.val();
        self.line_write.next.transparency = self.aligned_transparency.q.val();
        self.busy.next =
            self.fetch.val().valid || self.fetched.q.val().valid || self.draining.q.val().any();
    }
}
