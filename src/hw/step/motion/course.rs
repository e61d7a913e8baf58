//! Where one sprite wants to go along one axis in this step. Combinational.

use crate::hw::parts::*;

#[derive(LogicBlock, Default)]
pub struct Course {
    pub pressed: Signal<In, Buttons>,
    pub vertical: Signal<In, Bit>,
    /// If low, the box is only swept into its place from the left, to find the cells under it.
    pub moving: Signal<In, Bit>,
    pub traits: Signal<In, Traits>,
    pub place: Signal<In, Place>,
    pub velocity: Signal<In, Velocity>,

    /// The velocity, or a player's from the buttons.
    pub heading: Signal<Out, Velocity>,
    pub moves: Signal<Out, Bit>,
    // The trip, and the fraction left over if it is not blocked.
    pub from: Signal<Out, Coordinate>,
    pub distance: Signal<Out, Bits<8>>,
    pub fraction: Signal<Out, Bits<4>>,

    within_tile: Param<Bits<8>>,
    forward_pressed: Signal<Local, Bit>,
    backward_pressed: Signal<Local, Bit>,
    /// The place's fraction plus the heading: whole pixels in bits 4 and up.
    advance: Signal<Local, Bits<12>>,
    sweep: Signal<Local, Bits<8>>,
}

impl Course {
    pub fn new(tile_size: Option<usize>) -> Self {
        Self {
            within_tile: Param::of(tile_size.unwrap_or(1) - 1),
            ..Self::default()
        }
    }
}

impl Logic for Course {
    #[hdl_gen]
    fn update(&mut self) {
        if self.vertical.val() {
            self.forward_pressed.next = self.pressed.val().down;
            self.backward_pressed.next = self.pressed.val().up;
        } else {
            self.forward_pressed.next = self.pressed.val().right;
            self.backward_pressed.next = self.pressed.val().left;
        }
        if !self.traits.val().steered {
            self.heading.next = self.velocity.val();
        } else if self.forward_pressed.val() == self.backward_pressed.val() {
            self.heading.next = 0.into();
        } else if self.forward_pressed.val() {
            self.heading.next = bit_cast::<8, 7>(self.traits.val().speed);
        } else {
            self.heading.next = !bit_cast::<8, 7>(self.traits.val().speed) + 1;
        }
        self.advance.next = bit_cast::<12, 8>(self.heading.val());
        if self.heading.val().get_bit(7) {
            self.advance.next = self.advance.val() | 0xf00;
        }
        self.advance.next = self.advance.val() + bit_cast::<12, 4>(self.place.val().fraction);
        self.fraction.next = self.advance.val().get_bits::<4>(0);

        // A pick-up that has been taken moves on unseen, and a trace shows it.
        self.moves.next =
            self.moving.val() && (!self.traits.val().absent || self.traits.val().pickup);
        self.sweep.next = (bit_cast::<8, COORDINATE_BITS>(self.place.val().pixel)
            & self.within_tile.val())
            + bit_cast::<8, SIZE_BITS>(self.traits.val().width);
        self.from.next = self.place.val().pixel;
        self.distance.next = 0.into();
        if self.moves.val() {
            self.distance.next = self.advance.val().get_bits::<8>(4);
        } else if !self.moving.val() && !self.vertical.val() && !self.traits.val().absent {
            self.from.next =
                self.place.val().pixel - bit_cast::<COORDINATE_BITS, 8>(self.sweep.val());
            self.distance.next = self.sweep.val();
        }
    }
}
