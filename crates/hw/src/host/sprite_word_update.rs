//! This combinational block computes the result of a host's read or write of one word of a sprite.
//!
//! For a read, it formats the stored word `old` as `read_word`. For a write, it merges the written bytes,
//! sanitises the value, and marks the halves that were touched as dirty in `updated`.
//!
//! `PLACE` and `POSITION` are two views of one stored word. `PLACE` counts whole pixels and spans a large
//! world, while `POSITION` counts sixteenths and has only ten bits of whole pixels.

use super::byte_merge::ByteMerge;
use super::port::Word;
use super::shadow_word::{FAR_BITS, ShadowWord};
use crate::host::port::At;
use crate::parts::*;
use cartridge::register_map::{Register, position, shape, velocity};
use cartridge::sprite_words::writable_bits;
use cartridge::{Editable, WorldBounds};

/// Returns the index of `register` among a sprite's four words.
pub fn word_of(register: Register) -> Param<Bits<2>> {
    Param::of(register.word() - position::REGISTER.word())
}

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct SpriteWordUpdate {
    pub old: Signal<In, ShadowWord>,
    pub read_as_place: Signal<In, Bit>,
    pub read_word: Signal<Out, Word>,

    /// This selects which of the sprite's words is written. For a partial write, `old` must be that word, and
    /// `read_as_place` must equal `written_as_place`.
    pub word: Signal<In, Bits<2>>,
    pub written_as_place: Signal<In, Bit>,
    pub written: Signal<In, Word>,
    pub keep_mask: Signal<In, Bits<4>>,
    pub updated: Signal<Out, ShadowWord>,

    far_bits: Param<Bits<FAR_BITS>>,
    /// The bus has already merged a partial write, but a pass may have refreshed the word since the bus read
    /// it.
    merge: ByteMerge,
    touched: Signal<Local, Bits<2>>,
    fractions: Signal<Local, Word>,
    /// This is the merged word if the write is to `PLACE`, and 0 otherwise.
    pixels: Signal<Local, Word>,

    raw: Signal<Local, Word>,
    clean: Signal<Local, Word>,
    position_word: Param<Bits<2>>,
    velocity_word: Param<Bits<2>>,
    shape_word: Param<Bits<2>>,
    position_bits: Param<Word>,
    velocity_bits: Param<Word>,
    /// These are the writable bits of `SHAPE`, apart from the width and the height.
    attr_bits: Param<Word>,
    image_bits: Param<Word>,
    vx_at: At,
    vy_at: At,
    width_at: At,
    height_at: At,
    width: Signal<Local, Bits<7>>,
    height: Signal<Local, Bits<7>>,
}

impl SpriteWordUpdate {
    pub fn new(editable: Editable, bounds: WorldBounds) -> Self {
        let sizes = shape::WIDTH.mask() | shape::HEIGHT.mask();
        let [position_bits, velocity_bits, shape_bits, image_bits] = writable_bits(editable);
        Self {
            far_bits: Self::far_bits(bounds),
            position_word: word_of(position::REGISTER),
            velocity_word: word_of(velocity::REGISTER),
            shape_word: word_of(shape::REGISTER),
            position_bits: Param::of(position_bits),
            velocity_bits: Param::of(velocity_bits),
            attr_bits: Param::of(shape_bits & !sizes),
            image_bits: Param::of(image_bits),
            vx_at: At::of(velocity::X.low),
            vy_at: At::of(velocity::Y.low),
            width_at: At::of(shape::WIDTH.low),
            height_at: At::of(shape::HEIGHT.low),
            ..Self::default()
        }
    }

    pub fn far_bits(bounds: WorldBounds) -> Param<Bits<FAR_BITS>> {
        index_mask(bounds.size >> (COORDINATE_BITS - FAR_BITS))
    }
}

impl Logic for SpriteWordUpdate {
    #[hdl_gen]
    fn update(&mut self) {
        self.read_word.next = self.old.val().value;
        if self.read_as_place.val() {
            self.read_word.next = ((self.old.val().value >> 4) & 0x03ff_03ff)
                | (bit_cast::<32, FAR_BITS>(self.old.val().far_x) << 10)
                | (bit_cast::<32, FAR_BITS>(self.old.val().far_y) << 26);
        }
        self.merge.old.next = self.read_word.val();
        self.merge.written.next = self.written.val();
        self.merge.keep_mask.next = self.keep_mask.val();

        self.pixels.next = 0.into();
        if self.written_as_place.val() {
            self.pixels.next = self.merge.word.val();
        }
        self.updated.next = self.old.val();
        self.touched.next = self.old.val().dirty;
        self.fractions.next = self.old.val().value & 0x000f_000f;
        if !self.keep_mask.val().get_bits::<2>(0).all() {
            self.touched.next = self.touched.val() | 1;
            self.fractions.next = self.fractions.val() & 0x000f_0000;
            self.updated.next.far_x =
                self.pixels.val().get_bits::<FAR_BITS>(10) & self.far_bits.val();
        }
        if !self.keep_mask.val().get_bits::<2>(2).all() {
            self.touched.next = self.touched.val() | 2;
            self.fractions.next = self.fractions.val() & 0x0000_000f;
            self.updated.next.far_y =
                self.pixels.val().get_bits::<FAR_BITS>(26) & self.far_bits.val();
        }
        self.updated.next.dirty = self.touched.val();
        self.raw.next = self.merge.word.val();
        if self.written_as_place.val() {
            self.raw.next = ((self.pixels.val() & 0x03ff_03ff) << 4) | self.fractions.val();
        }

        // Whatever a host writes becomes a value that the engine can handle. Bits that are not writable are
        // cleared, sizes are limited to 64, and a velocity of −128 becomes −127. If either size is 0, both
        // become 0, which makes the sprite absent.
        self.width.next = self.raw.val().get_bits::<7>(self.width_at.val().index());
        if self.raw.val().get_bits::<7>(self.width_at.val().index()) >= 64 {
            self.width.next = 64.into();
        }
        self.height.next = self.raw.val().get_bits::<7>(self.height_at.val().index());
        if self.raw.val().get_bits::<7>(self.height_at.val().index()) >= 64 {
            self.height.next = 64.into();
        }

        if self.word.val() == self.position_word.val() {
            self.clean.next = self.raw.val() & self.position_bits.val();
        } else if self.word.val() == self.velocity_word.val() {
            // -128 cannot be negated in eight bits, so the sprite could never bounce. It becomes -127.
            self.clean.next = self.raw.val() & self.velocity_bits.val();
            if self.raw.val().get_bits::<8>(self.vx_at.val().index()) == 128 {
                self.clean.next = self.clean.val().replace_bit(self.vx_at.val().index(), true);
            }
            if self.raw.val().get_bits::<8>(self.vy_at.val().index()) == 128 {
                self.clean.next = self.clean.val().replace_bit(self.vy_at.val().index(), true);
            }
        } else if self.word.val() == self.shape_word.val() {
            self.clean.next = self.raw.val() & self.attr_bits.val();
            if self.width.val().any() && self.height.val().any() {
                self.clean.next = self.clean.val()
                    | (bit_cast::<32, 7>(self.width.val()) << self.width_at.val())
                    | (bit_cast::<32, 7>(self.height.val()) << self.height_at.val());
            }
        } else {
            self.clean.next = self.raw.val() & self.image_bits.val();
        }

        self.updated.next.value = self.clean.val();
    }
}
