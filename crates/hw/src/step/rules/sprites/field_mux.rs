//! This multiplexer selects one field of a sprite along one axis, and converts it to a number for the
//! rules: a signed count of 256ths, with 256 for true. The one-hot `port` selects the field. It is
//! combinational.

use crate::parts::*;
use crate::world::MotionState;
use cartridge::{Ports, WORLD_MARGIN, WorldBounds};

/// These are a sprite's measurements along one axis, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Extents {
    /// This is the length of the hit box.
    pub length: Size,
    /// `extent` is the length of the image, and `inset` is the distance from the image's start to the hit
    /// box's.
    pub extent: Size,
    pub inset: Size,
}

#[derive(LogicBlock, Default)]
pub struct FieldMux {
    pub port: Signal<In, Ports>,
    pub sprite: Signal<In, SpriteIndex>,
    pub position: Signal<In, Position>,
    pub motion: Signal<In, MotionState>,
    pub attrs: Signal<In, Attributes>,
    pub image: Signal<In, ImageAddress>,
    pub vertical: Signal<In, Bit>,
    pub extents: Signal<In, Extents>,
    /// This is 0 if `port` selects none of a sprite's fields.
    pub value: Signal<Out, Number>,

    /// A coordinate that has all of these bits set lies in the margin before 0. It is sign-extended with
    /// `beyond`.
    margin_mask: Param<Number>,
    beyond: Param<Number>,
    sum_mask: Param<Number>,
    unsigned_pixel: Signal<Local, Number>,
    pixel: Signal<Local, Number>,
    offset: Signal<Local, Number>,
    sum: Signal<Local, Number>,
    shifted: Signal<Local, Number>,
    velocity: Signal<Local, Velocity>,
}

impl FieldMux {
    pub fn new(bounds: WorldBounds) -> Self {
        Self {
            margin_mask: Param::of(bounds.size - WORLD_MARGIN),
            sum_mask: index_mask(2 * bounds.size),
            beyond: Param::of(!(bounds.size - 1)),
            ..Self::default()
        }
    }
}

impl Logic for FieldMux {
    #[hdl_gen]
    fn update(&mut self) {
        self.unsigned_pixel.next =
            bit_cast::<NUMBER_BITS, COORDINATE_BITS>(self.position.val().pixel);
        self.pixel.next = self.unsigned_pixel.val();
        if (self.unsigned_pixel.val() & self.margin_mask.val()) == self.margin_mask.val() {
            self.pixel.next = self.pixel.val() | self.beyond.val();
        }
        self.offset.next = 0.into();
        if self.port.val().far {
            self.offset.next = bit_cast::<NUMBER_BITS, SIZE_BITS>(self.extents.val().length);
        } else if self.port.val().position {
            self.offset.next = !bit_cast::<NUMBER_BITS, SIZE_BITS>(self.extents.val().inset) + 1;
        }
        // The sum needs only one bit more than a coordinate, and that bit is its sign.
        self.sum.next = (self.pixel.val() + self.offset.val()) & self.sum_mask.val();
        self.shifted.next = self.sum.val();
        if (self.sum.val() & self.beyond.val()).any() {
            self.shifted.next = self.sum.val() | self.beyond.val();
        }
        self.velocity.next = self.motion.val().velocity;

        self.value.next = 0.into();
        if self.port.val().position {
            self.value.next = (self.shifted.val() << 8)
                | bit_cast::<NUMBER_BITS, FRACTION_BITS>(self.position.val().fraction);
        } else if self.port.val().near || self.port.val().far {
            self.value.next = self.shifted.val() << 8;
        } else if self.port.val().velocity {
            self.value.next = bit_cast::<NUMBER_BITS, VELOCITY_BITS>(self.velocity.val());
            if self.velocity.val().get_bit(14) {
                self.value.next = self.value.val() | 0xffff_8000_u64;
            }
        } else if self.port.val().extent {
            self.value.next = bit_cast::<NUMBER_BITS, SIZE_BITS>(self.extents.val().extent) << 8;
        } else if self.port.val().image {
            self.value.next = bit_cast::<NUMBER_BITS, ADDRESS_BITS>(self.image.val()) << 8;
        } else if self.port.val().slot {
            self.value.next = bit_cast::<NUMBER_BITS, INDEX_BITS>(self.sprite.val()) << 8;
        } else if self.port.val().stop && self.motion.val().stopped_back {
            self.value.next = 0xffff_ff00_u64.into();
        } else if (self.port.val().stop && self.motion.val().stopped_forward)
            || (self.port.val().by_tile && self.motion.val().by_tile)
            || (self.port.val().same_stop && self.motion.val().same_stop)
            || (self.port.val().first_move && self.motion.val().first_move)
            || (self.port.val().hidden && self.attrs.val().hidden)
            || (self.port.val().flipped && !self.vertical.val() && self.attrs.val().flip_x)
            || (self.port.val().flipped && self.vertical.val() && self.attrs.val().flip_y)
            || (self.port.val().crushed && self.motion.val().crushed)
            || (self.port.val().absent && self.attrs.val().absent)
            || (self.port.val().gone && (self.attrs.val().absent || self.motion.val().just_spawned))
        {
            self.value.next = 256.into();
        }
    }
}
