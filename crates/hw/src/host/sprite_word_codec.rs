//! This combinational block translates between a sprite's four register words and its state in the world.
//!
//! The sprite sync selects a word with `word`, and an axis with `vertical`. The block turns the host's
//! `shadow` of that word into an `edit` of the world. It also formats the world's state as that half of the
//! word.

use super::port::Word;
use super::shadow_word::{FAR_BITS, NEAR_BITS, ShadowWord};
use super::shape_fields::ShapeFields;
use super::sprite_word_update::word_of;
use crate::host::port::At;
use crate::parts::*;
use crate::world::{AnimEdit, AnimState, Edit, MotionState};
use cartridge::SpritePool;
use cartridge::register_map::{image, position, shape, velocity};

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct SpriteWordCodec {
    pub word: Signal<In, Bits<2>>,
    pub vertical: Signal<In, Bit>,

    pub shadow: Signal<In, ShadowWord>,
    /// While this is low, `edit` changes nothing.
    pub applies: Signal<In, Bit>,
    pub edit: Signal<Out, Edit>,
    pub anim_edit: Signal<Out, AnimEdit>,

    // These inputs give the sprite's state in the world.
    pub position: Signal<In, Position>,
    pub motion: Signal<In, MotionState>,
    pub attrs: Signal<In, Attributes>,
    pub anim: Signal<In, AnimState>,
    /// The engine can change this word, so `half` and `far` hold its current value.
    pub is_live: Signal<Out, Bit>,
    pub half: Signal<Out, Bits<16>>,
    pub far: Signal<Out, Bits<FAR_BITS>>,

    position_word: Param<Bits<2>>,
    velocity_word: Param<Bits<2>>,
    shape_word: Param<Bits<2>>,
    image_word: Param<Bits<2>>,
    animation_at: At,
    animations: Param<AnimId>,
    has_rules: Param<Bit>,
    shapes: ShapeFields,
    value: Signal<Local, Word>,
    written: Signal<Local, Bits<16>>,
    written_far: Signal<Local, Bits<FAR_BITS>>,
    new_position: Signal<Local, Position>,
    new_motion: Signal<Local, MotionState>,
    new_anim: Signal<Local, AnimState>,
    pixel: Signal<Local, Coordinate>,
    look: Signal<Local, Word>,
    fine_velocity: Signal<Local, Velocity>,
    fraction: Signal<Local, Fraction>,
    /// The registers count in sixteenths.
    velocity: Signal<Local, Bits<11>>,
}

impl SpriteWordCodec {
    pub fn new(pool: &SpritePool) -> Self {
        Self {
            position_word: word_of(position::REGISTER),
            velocity_word: word_of(velocity::REGISTER),
            shape_word: word_of(shape::REGISTER),
            image_word: word_of(image::REGISTER),
            animation_at: At::of(image::ANIMATION.low),
            animations: Param::new(pool.editable.anim_id),
            has_rules: Param::new(pool.editable.by_rules),
            shapes: ShapeFields::new(pool),
            ..Self::default()
        }
    }
}

impl Logic for SpriteWordCodec {
    #[rustfmt::skip]
    #[hdl_gen]
    fn update(&mut self) {
        self.value.next = self.shadow.val().value;
        self.written.next = self.value.val().get_bits::<16>(0);
        self.written_far.next = self.shadow.val().far_x;
        if self.vertical.val() {
            self.written.next = self.value.val().get_bits::<16>(16);
            self.written_far.next = self.shadow.val().far_y;
        }
        self.new_position.next.fraction = self.written.val().get_bits::<FRACTION_BITS>(0) << 4;
        self.new_position.next.pixel = (bit_cast::<COORDINATE_BITS, FAR_BITS>(self.written_far.val()) << 10)
            | bit_cast::<COORDINATE_BITS, NEAR_BITS>(self.written.val().get_bits::<NEAR_BITS>(4));
        self.new_motion.next = self.motion.val();
        self.new_motion.next.velocity = bit_cast::<VELOCITY_BITS, 8>(self.written.val().get_bits::<8>(0)) << 4;
        if self.written.val().get_bit(7) {
            self.new_motion.next.velocity = (self.written.val().get_bits::<VELOCITY_BITS>(0) << 4) | 0x7000;
        }
        self.new_anim.next = self.anim.val();
        self.new_anim.next.image = self.value.val().get_bits::<ADDRESS_BITS>(0);
        self.new_anim.next.tick = 0.into();
        self.new_anim.next.anim_id =
            self.value.val().get_bits::<ANIM_ID_BITS>(self.animation_at.val().index()) & self.animations.val();
        self.shapes.written.next = self.value.val();
        self.edit.next.position = self.new_position.val();
        self.edit.next.motion = self.new_motion.val();
        self.edit.next.attrs = self.shapes.attrs.val();
        self.anim_edit.next.anim = self.new_anim.val();
        self.edit.next.write_position = self.applies.val() && self.word.val() == self.position_word.val();
        self.edit.next.write_motion = self.applies.val() && self.word.val() == self.velocity_word.val();
        self.edit.next.write_attrs = self.applies.val() && self.word.val() == self.shape_word.val();
        self.anim_edit.next.write = self.applies.val() && self.word.val() == self.image_word.val();

        self.shapes.present.next = self.attrs.val();
        self.look.next = self.shapes.word.val();
        if self.word.val() == self.image_word.val() {
            self.look.next = bit_cast::<32, ADDRESS_BITS>(self.anim.val().image)
                | (bit_cast::<32, ANIM_ID_BITS>(self.anim.val().anim_id & self.animations.val()) << self.animation_at.val());
        }
        self.pixel.next = self.position.val().pixel;
        self.is_live.next = true;
        self.far.next = 0.into();
        // A velocity that does not fit the register's eight bits reads as the nearest one that does.
        self.fine_velocity.next = self.motion.val().velocity;
        self.velocity.next = self.fine_velocity.val().get_bits::<11>(4);
        self.fraction.next = self.position.val().fraction;
        self.half.next = bit_cast::<16, 8>(self.velocity.val().get_bits::<8>(0));
        if self.velocity.val().get_bit(10) {
            if !self.velocity.val().get_bits::<3>(7).all() || !self.velocity.val().get_bits::<7>(0).any() {
                self.half.next = 129.into();
            }
        } else if self.velocity.val().get_bits::<3>(7).any() {
            self.half.next = 127.into();
        }
        if self.word.val() == self.position_word.val() {
            self.far.next = self.pixel.val().get_bits::<FAR_BITS>(10);
            self.half.next = (bit_cast::<16, NEAR_BITS>(self.pixel.val().get_bits::<NEAR_BITS>(0)) << 4)
                | bit_cast::<16, 4>(self.fraction.val().get_bits::<4>(4));
        } else if self.word.val() != self.velocity_word.val() {
            self.is_live.next = self.has_rules.val();
            if self.has_rules.val() && self.vertical.val() {
                self.half.next = self.look.val().get_bits::<16>(16);
            } else if self.has_rules.val() {
                self.half.next = self.look.val().get_bits::<16>(0);
            }
        }
    }
}
