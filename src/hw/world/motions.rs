//! Every sprite's position and velocity, one axis to a word. Timing is that of the world's port.

use super::port::{Edit, Flight, Slot};
use crate::hw::config::{Arena, Cast, Reactions};
use crate::hw::parts::*;

/// Steps for which a sprite counts as recoiling once it has been turned round.
pub const RECOIL_STEPS: usize = 15;
const SLOT_BITS: usize = INDEX_BITS + 1;

#[derive(LogicBlock, Default)]
pub struct Motions {
    pub clock: Signal<In, Clock>,
    pub slot: Signal<In, Slot>,
    pub edit: Signal<In, Edit>,
    pub place: Signal<Out, Place>,
    pub across: Signal<Out, Coordinate>,
    pub flight: Signal<Out, Flight>,

    recoil_steps: Param<Bits<4>>,
    address: Signal<Local, Bits<SLOT_BITS>>,
    places: Ram<Place, SLOT_BITS>,
    flights: Ram<Flight, SLOT_BITS>,
    /// Places before the move, for `rollback`.
    starts: Vec<Ram<Place, SLOT_BITS>>,
    showing_y: DFF<Bit>,
    other_axis: DFF<Coordinate>,
}

impl Motions {
    pub fn new(cast: &Cast, arena: Arena, reactions: &Reactions) -> Self {
        let sprites = || cast.sprites.iter();
        let places: Vec<_> = sprites().flat_map(|sprite| sprite.place).collect();
        let velocities: Vec<_> = sprites().flat_map(|sprite| sprite.velocity).collect();

        // Adding, negating and swapping never set a bit below the lowest that anything starts with.
        let speeds = cast.traits().map(|traits| traits.speed.index());
        let seen = (velocities.iter().map(Bits::index).chain(speeds))
            .chain(places.iter().map(|place| place.fraction.index()))
            .fold(16 | usize::from(cast.editable.motion), |a, b| a | b);
        let fine_bits = usize::MAX << seen.trailing_zeros();
        let place_bits = Place {
            fraction: bits_of(fine_bits),
            pixel: arena.mask().val(),
        };
        let recoil_steps = RECOIL_STEPS * usize::from(reactions.uses(|each| each.reverse));
        let flight = |velocity, recoil| Flight {
            velocity,
            recoil: bits_of(recoil),
        };
        let flights = velocities.iter().map(|&velocity| flight(velocity, 0));
        Self {
            recoil_steps: Param::of(recoil_steps),
            starts: optional(reactions.uses(|each| each.rollback), || {
                Ram::new(places.clone(), place_bits)
            }),
            places: Ram::new(places, place_bits),
            flights: Ram::new(flights.collect(), flight(bits_of(fine_bits), recoil_steps)),
            ..Self::default()
        }
    }
}

impl Logic for Motions {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, showing_y, other_axis);
        clock!(self, clock, places, flights);
        self.address.next = (bit_cast::<SLOT_BITS, INDEX_BITS>(self.slot.val().sprite) << 1)
            .replace_bit(0, self.slot.val().vertical);

        self.places.read.next = true;
        self.places.read_address.next = self.address.val();
        self.places.write.next = self.edit.val().write_place;
        self.places.write_address.next = self.address.val();
        self.places.write_data.next = self.edit.val().place;
        self.place.next = self.places.read_data.val();

        self.showing_y.d.next = self.slot.val().vertical;
        if self.slot.val().vertical != self.showing_y.q.val() {
            self.other_axis.d.next = self.place.val().pixel;
        }
        self.across.next = self.other_axis.q.val();

        self.flights.read.next = true;
        self.flights.read_address.next = self.address.val();
        self.flights.write.next = self.edit.val().write_velocity;
        self.flights.write_address.next = self.address.val();
        self.flights.write_data.next.velocity = self.edit.val().velocity;
        self.flight.next = self.flights.read_data.val();
        if self.edit.val().turned {
            self.flights.write_data.next.recoil = self.recoil_steps.val();
        } else if self.flight.val().recoil.any() {
            self.flights.write_data.next.recoil = self.flight.val().recoil - 1;
        } else {
            self.flights.write_data.next.recoil = 0.into();
        }

        for i in 0..self.starts.len() {
            self.starts[i].clock.next = self.clock.val();
            self.starts[i].read.next = true;
            self.starts[i].read_address.next = self.address.val();
            self.starts[i].write.next = self.edit.val().remember;
            self.starts[i].write_address.next = self.address.val();
            self.starts[i].write_data.next = self.place.val();
            if self.edit.val().rewind {
                self.places.write.next = true;
                self.places.write_data.next = self.starts[i].read_data.val();
            }
        }
    }
}
