//! Reconciles the host's copy of the sprites with the engine, between two steps.
//!
//! Each word takes four clocks: read X from the engine, write X, read Y, write Y. The engine keeps
//! a place and a velocity together, so the one that the host left alone is written back as read.
//!
//! Latency: `done` comes 16 clocks a sprite, plus one, after `start`.

use super::map::{At, image, position, shape, velocity};
use super::port::Word;
use super::sanitizer::word_of;
use crate::hw::parts::*;

/// One word of the host's copy.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Staged {
    pub value: Word,
    /// The host has written it, and the engine has not yet seen it.
    pub dirty: Bit,
}

#[derive(LogicBlock, Default)]
pub struct BoundaryPass {
    pub clock: Signal<In, Clock>,
    /// Ignored while `busy` or `done`.
    pub start: Signal<In, Bit>,
    /// Taken at `start`. The pass is `applying` dirty words unless this was high.
    pub hold: Signal<In, Bit>,
    pub busy: Signal<Out, Bit>,
    pub applying: Signal<Out, Bit>,
    pub done: Signal<Out, Bit>,

    // The host's copy. `staged` follows `address` by a clock.
    pub address: Signal<Out, Bits<12>>,
    pub staged: Signal<In, Staged>,
    pub write: Signal<Out, Bit>,
    pub write_data: Signal<Out, Staged>,

    // The engine. `place` and `velocity` follow `edit` by a clock.
    pub edit: Signal<Out, Edit>,
    pub place: Signal<In, Place>,
    pub velocity: Signal<In, Velocity>,

    last_count: Param<Bits<14>>,
    count_mask: Param<Bits<14>>,
    position_word: Param<Bits<2>>,
    velocity_word: Param<Bits<2>>,
    shape_word: Param<Bits<2>>,
    image_word: Param<Bits<2>>,
    x_at: At,
    y_at: At,
    vx_at: At,
    vy_at: At,
    width_at: At,
    height_at: At,
    fill_at: At,
    group_at: At,
    flip_x_at: At,
    flip_y_at: At,
    slides_at: At,
    immovable_at: At,
    image_at: At,
    blank: Param<Traits>,
    running: DFF<Bit>,
    held: DFF<Bit>,
    finished: DFF<Bit>,
    /// From the top: the sprite, its word, the axis, and whether to write.
    count: DFF<Bits<14>>,
    /// The engine's X or X velocity, in place in its word, until Y has been read too.
    first_half: DFF<Word>,
    value: Signal<Local, Word>,
    word: Signal<Local, Bits<2>>,
    vertical: Signal<Local, Bit>,
    applies: Signal<Local, Bit>,
    host_place: Signal<Local, Bits<14>>,
    engine_place: Signal<Local, Word>,
    new_place: Signal<Local, Place>,
    new_traits: Signal<Local, Traits>,
}

impl BoundaryPass {
    pub fn new(sprites: usize) -> Self {
        Self {
            last_count: Param::of(16 * sprites - 1),
            count_mask: index_mask(16 * sprites),
            position_word: word_of(position::REGISTER),
            velocity_word: word_of(velocity::REGISTER),
            shape_word: word_of(shape::REGISTER),
            image_word: word_of(image::REGISTER),
            x_at: position::X.at(),
            y_at: position::Y.at(),
            vx_at: velocity::X.at(),
            vy_at: velocity::Y.at(),
            width_at: shape::WIDTH.at(),
            height_at: shape::HEIGHT.at(),
            fill_at: shape::FILL.at(),
            group_at: shape::GROUP.at(),
            flip_x_at: shape::FLIP_X.at(),
            flip_y_at: shape::FLIP_Y.at(),
            slides_at: shape::SLIDES.at(),
            immovable_at: shape::IMMOVABLE.at(),
            image_at: image::START.at(),
            ..Self::default()
        }
    }
}

impl Logic for BoundaryPass {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, running, held, finished, count, first_half);

        self.finished.d.next = false;
        if !self.running.q.val() {
            self.running.d.next = self.start.val() && !self.finished.q.val();
            self.held.d.next = self.hold.val();
        } else if self.count.q.val() == self.last_count.val() {
            self.count.d.next = 0.into();
            self.running.d.next = false;
            self.finished.d.next = true;
        } else {
            self.count.d.next = (self.count.q.val() + 1) & self.count_mask.val();
        }
        self.busy.next = self.running.q.val();
        self.applying.next = !self.held.q.val();
        self.done.next = self.finished.q.val();
        self.address.next = self.count.q.val().get_bits::<12>(2);
        self.word.next = self.count.q.val().get_bits::<2>(2);
        self.vertical.next = self.count.q.val().get_bit(1);
        self.value.next = self.staged.val().value;
        self.applies.next =
            self.count.q.val().get_bit(0) && self.staged.val().dirty && self.applying.val();

        // To the engine.
        self.host_place.next = self.value.val().get_bits::<14>(self.x_at.val().index());
        self.edit.next.velocity = self.value.val().get_bits::<8>(self.vx_at.val().index());
        if self.vertical.val() {
            self.host_place.next = self.value.val().get_bits::<14>(self.y_at.val().index());
            self.edit.next.velocity = self.value.val().get_bits::<8>(self.vy_at.val().index());
        }
        self.new_place.next = self.place.val();
        if self.word.val() == self.position_word.val() {
            self.new_place.next.fraction = self.host_place.val().get_bits::<4>(0);
            self.new_place.next.pixel = self.host_place.val().get_bits::<10>(4);
            self.edit.next.velocity = self.velocity.val();
        }
        self.new_traits.next = self.blank.val();
        self.new_traits.next.width = self.value.val().get_bits::<7>(self.width_at.val().index());
        self.new_traits.next.height = self.value.val().get_bits::<7>(self.height_at.val().index());
        self.new_traits.next.fill = self.value.val().get_bits::<4>(self.fill_at.val().index());
        self.new_traits.next.group = self.value.val().get_bits::<4>(self.group_at.val().index());
        self.new_traits.next.flip_x = self.value.val().get_bit(self.flip_x_at.val().index());
        self.new_traits.next.flip_y = self.value.val().get_bit(self.flip_y_at.val().index());
        self.new_traits.next.slides = self.value.val().get_bit(self.slides_at.val().index());
        self.new_traits.next.immovable = self.value.val().get_bit(self.immovable_at.val().index());
        self.edit.next.sprite = self.count.q.val().get_bits::<10>(4);
        self.edit.next.vertical = self.vertical.val();
        self.edit.next.place = self.new_place.val();
        self.edit.next.traits = self.new_traits.val();
        self.edit.next.image = self.value.val().get_bits::<16>(self.image_at.val().index());
        self.edit.next.write_motion = self.applies.val()
            && (self.word.val() == self.position_word.val()
                || self.word.val() == self.velocity_word.val());
        self.edit.next.write_traits =
            self.applies.val() && self.word.val() == self.shape_word.val();
        self.edit.next.write_image = self.applies.val() && self.word.val() == self.image_word.val();

        // From the engine.
        self.engine_place.next = (bit_cast::<32, 10>(self.place.val().pixel) << 4)
            | bit_cast::<32, 4>(self.place.val().fraction);
        self.write.next = self.vertical.val() && self.count.q.val().get_bit(0);
        self.write_data.next.dirty = self.staged.val().dirty && self.held.q.val();
        self.write_data.next.value = self.value.val();
        if !self.staged.val().dirty && self.word.val() == self.position_word.val() {
            self.write_data.next.value =
                self.first_half.q.val() | (self.engine_place.val() << self.y_at.val());
        } else if !self.staged.val().dirty && self.word.val() == self.velocity_word.val() {
            self.write_data.next.value = self.first_half.q.val()
                | (bit_cast::<32, 8>(self.velocity.val()) << self.vy_at.val());
        }
        if !self.vertical.val() && self.word.val() == self.position_word.val() {
            self.first_half.d.next = self.engine_place.val() << self.x_at.val();
        } else if !self.vertical.val() {
            self.first_half.d.next = bit_cast::<32, 8>(self.velocity.val()) << self.vx_at.val();
        }
    }
}
