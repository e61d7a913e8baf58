//! Turns one of a sprite's four words into an edit of the world. Combinational.

use super::port::Word;
use super::register_map::{At, image, position, shape, velocity};
use super::sanitizer::word_of;
use crate::hw::parts::*;
use crate::hw::world::{Edit, Flight, Playhead};

#[derive(LogicBlock, Default)]
pub struct Unpacker {
    /// Without this, `edit` changes nothing.
    pub applies: Signal<In, Bit>,
    pub word: Signal<In, Bits<2>>,
    pub value: Signal<In, Word>,
    pub vertical: Signal<In, Bit>,
    /// As the world has it. A write changes only its velocity.
    pub flight: Signal<In, Flight>,
    pub edit: Signal<Out, Edit>,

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
    no_edit: Param<Edit>,
    sixteenths: Signal<Local, Word>,
    new_flight: Signal<Local, Flight>,
    place: Signal<Local, Place>,
    traits: Signal<Local, Traits>,
    playhead: Signal<Local, Playhead>,
}

const PIXEL_FIELD_BITS: usize = position::X.width - 4;

impl Unpacker {
    pub fn new() -> Self {
        Self {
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

impl Logic for Unpacker {
    #[hdl_gen]
    fn update(&mut self) {
        self.edit.next = self.no_edit.val();
        self.new_flight.next = self.flight.val();
        self.sixteenths.next = self.value.val() >> self.x_at.val();
        self.new_flight.next.velocity = self.value.val().get_bits::<8>(self.vx_at.val().index());
        if self.vertical.val() {
            self.sixteenths.next = self.value.val() >> self.y_at.val();
            self.new_flight.next.velocity =
                self.value.val().get_bits::<8>(self.vy_at.val().index());
        }
        self.edit.next.flight = self.new_flight.val();
        self.place.next.fraction = self.sixteenths.val().get_bits::<4>(0);
        self.place.next.pixel = bit_cast::<COORDINATE_BITS, PIXEL_FIELD_BITS>(
            self.sixteenths.val().get_bits::<PIXEL_FIELD_BITS>(4),
        );
        self.edit.next.place = self.place.val();

        self.traits.next = self.no_edit.val().traits;
        self.traits.next.width = self.value.val().get_bits::<7>(self.width_at.val().index());
        self.traits.next.height = self.value.val().get_bits::<7>(self.height_at.val().index());
        self.traits.next.absent = !self.traits.val().width.any();
        self.traits.next.fill =
            bit_cast::<INK_BITS, 4>(self.value.val().get_bits::<4>(self.fill_at.val().index()));
        self.traits.next.group =
            bit_cast::<GROUP_BITS, 4>(self.value.val().get_bits::<4>(self.group_at.val().index()));
        self.traits.next.flip_x = self.value.val().get_bit(self.flip_x_at.val().index());
        self.traits.next.flip_y = self.value.val().get_bit(self.flip_y_at.val().index());
        self.traits.next.slides = self.value.val().get_bit(self.slides_at.val().index());
        self.traits.next.immovable = self.value.val().get_bit(self.immovable_at.val().index());
        self.edit.next.traits = self.traits.val();

        self.playhead.next.image = self.value.val().get_bits::<16>(self.image_at.val().index());
        self.playhead.next.tick = 0.into();
        self.playhead.next.script = 0.into();
        self.edit.next.playhead = self.playhead.val();

        if self.applies.val() {
            self.edit.next.write_place = self.word.val() == self.position_word.val();
            self.edit.next.write_flight = self.word.val() == self.velocity_word.val();
            self.edit.next.write_traits = self.word.val() == self.shape_word.val();
            self.edit.next.write_playhead = self.word.val() == self.image_word.val();
        }
    }
}
