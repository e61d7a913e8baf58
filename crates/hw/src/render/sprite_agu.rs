//! This AGU is the blitter's first stage. It addresses the image words of one row of one sprite.
//!
//! It issues one word a clock, from left to right on the screen, so it reads a mirrored row backwards. With
//! each address on `word`, `fetch` tells the later stages where the pixels go.
//!
//! Latency: the first `fetch` comes a clock after `row.load`. One idle clock follows each row, so that the
//! aligner can flush, unless the row's last word `spills`.

use crate::parts::*;

/// This tag travels down the pipeline with a word while the image memory reads it.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Fetch {
    pub valid: Bit,
    /// The first pixel goes to word `target` of the line buffer, `shift` pixels into that word.
    pub target: Bits<8>,
    pub shift: Bits<2>,
    pub mirror: Bit,
    pub fill: ColorIndex,
    /// This many pixels at the end of the word lie beyond the sprite's width.
    pub padding: Bits<2>,
    /// The word ends its row and another row may follow at once, so all its pixels are written in one clock.
    pub spills: Bit,
    /// This pixel of the word takes the place of the first. It is 0 unless the sprite is turned.
    pub lane: Bits<2>,
    pub transparency: Bits<2>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct RowStyle {
    shift: Bits<2>,
    mirror: Bit,
    fill: ColorIndex,
    transparency: Bits<2>,
}

/// This is a request to paint one row of one sprite. It is valid while `load` is high.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Row {
    pub load: Bit,
    pub x: ScreenCoordinate,
    pub image: ImageAddress,
    pub row: Span,
}

#[derive(LogicBlock, Default)]
pub struct SpriteAgu {
    pub clock: Signal<In, Clock>,
    /// While this is high, the AGU stalls.
    pub hold: Signal<In, Bit>,
    pub ready: Signal<Out, Bit>,
    /// The AGU accepts `row` and `attrs` in a clock in which both `ready` and `row.load` are high.
    pub row: Signal<In, Row>,
    pub attrs: Signal<In, Attributes>,
    pub transparency: Signal<In, Bits<2>>,

    pub fetch: Signal<Out, Fetch>,
    pub word: Signal<Out, ImageAddress>,

    pipelined: Param<Bit>,
    word_mask: Param<Bits<4>>,
    agu: PixelAgu,
    last_column: Signal<Local, Bits<6>>,
    padding: Signal<Local, Bits<2>>,
    left: Signal<Local, ScreenCoordinate>,
    goes_on: Signal<Local, Bit>,
    reading: DFF<Bit>,
    words_after: DFF<Bits<4>>,
    first_word: DFF<Bit>,
    /// The current word is the last of a row that has three or more.
    ending: DFF<Bit>,
    /// This is the padding in the image's rightmost word. It is a constant if no sprite's width needs any.
    tail: DFF<Bits<2>>,
    address: DFF<ImageAddress>,
    target: DFF<Bits<8>>,
    style: DFF<RowStyle>,
}

impl SpriteAgu {
    pub fn new(widest: usize, pipelined: bool) -> Self {
        Self {
            word_mask: index_mask(widest.div_ceil(4)),
            pipelined: Param::new(pipelined),
            ..Self::default()
        }
    }
}

impl Logic for SpriteAgu {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, reading, words_after, first_word, tail);
        dff_setup!(self, clock, ending, address, target, style);

        // A mirrored row is read from its right end, so its padding comes first.
        self.last_column.next = bit_cast::<6, SIZE_BITS>(self.attrs.val().width) - 1;
        self.padding.next = !self.last_column.val().get_bits::<2>(0);
        self.agu.image.next = self.row.val().image;
        self.agu.width.next = self.attrs.val().width;
        self.agu.row.next = bit_cast::<6, SPAN_BITS>(self.row.val().row);
        self.agu.word.next = 0.into();
        self.left.next = self.row.val().x;
        if self.attrs.val().flip_x {
            self.agu.word.next = self.last_column.val().get_bits::<4>(2);
            self.left.next = self.row.val().x - bit_cast::<SCREEN_BITS, 2>(self.padding.val());
        }

        self.fetch.next.spills = self.pipelined.val() && self.ending.q.val();
        self.goes_on.next = self.reading.q.val() && !(self.pipelined.val() && self.ending.q.val());
        self.ready.next = !self.goes_on.val() && !self.hold.val();
        if self.goes_on.val() && !self.hold.val() {
            self.ending.d.next = self.words_after.q.val() == 1 && !self.first_word.q.val();
            self.reading.d.next = self.words_after.q.val().any();
            self.words_after.d.next = (self.words_after.q.val() - 1) & self.word_mask.val();
            self.first_word.d.next = false;
            self.target.d.next = self.target.q.val() + 1;
            self.address.d.next = self.address.q.val() + 1;
            if self.style.q.val().mirror {
                self.address.d.next = self.address.q.val() - 1;
            }
        } else if !self.hold.val() {
            self.ending.d.next = false;
            self.reading.d.next = self.row.val().load;
            self.words_after.d.next =
                self.last_column.val().get_bits::<4>(2) & self.word_mask.val();
            self.first_word.d.next = true;
            self.tail.d.next = self.padding.val();
            self.address.d.next = self.agu.address.val();
            self.target.d.next = self.left.val().get_bits::<8>(2);
            self.style.d.next.shift = self.left.val().get_bits::<2>(0);
            self.style.d.next.mirror = self.attrs.val().flip_x;
            self.style.d.next.fill = self.attrs.val().fill;
            self.style.d.next.transparency = self.transparency.val();
        }

        self.word.next = self.address.q.val();
        self.fetch.next.valid = self.reading.q.val();
        self.fetch.next.target = self.target.q.val();
        self.fetch.next.shift = self.style.q.val().shift;
        self.fetch.next.mirror = self.style.q.val().mirror;
        self.fetch.next.fill = self.style.q.val().fill;
        self.fetch.next.transparency = self.style.q.val().transparency;
        self.fetch.next.lane = 0.into();
        self.fetch.next.padding = 0.into();
        if (self.style.q.val().mirror && self.first_word.q.val())
            || (!self.style.q.val().mirror && !self.words_after.q.val().any())
        {
            self.fetch.next.padding = self.tail.q.val();
        }
    }
}
