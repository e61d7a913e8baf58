//! Every sprite's position and velocity, one axis to a word.
//!
//! Latency: `place` and `velocity` follow `slot` by one clock. While either is being written, it
//! keeps showing the word that was read before.

use crate::hw::parts::*;

/// Steps for which a sprite counts as recoiling once it has been turned round.
pub const RECOIL_STEPS: usize = 15;

/// What one user asks of the store in one clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct MotionAccess {
    pub slot: Slot,
    pub write_place: Bit,
    pub place: Place,
    pub write_velocity: Bit,
    pub velocity: Velocity,
    /// The new velocity comes of a bounce, and not of one more step in free flight.
    pub turned: Bit,
    /// Keep the place now showing, to come back to.
    pub remember: Bit,
    /// Go back to that place. `slot` must be as it was a clock ago.
    pub rewind: Bit,
}

#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Flight {
    velocity: Velocity,
    recoil: Bits<4>,
}

#[derive(LogicBlock, Default)]
pub struct MotionStore {
    pub clock: Signal<In, Clock>,
    pub access: Signal<In, MotionAccess>,
    pub place: Signal<Out, Place>,
    pub velocity: Signal<Out, Velocity>,
    /// Kept only in scenes that use `reverse`.
    pub recoiling: Signal<Out, Bit>,

    recoil_steps: Param<Bits<4>>,
    slot: Signal<Local, Slot>,
    address: Signal<Local, Bits<11>>,
    places: Ram<Place, 11>,
    flights: Ram<Flight, 11>,
    /// Places before the move, for `rollback`.
    starts: Vec<Ram<Place, 11>>,
}

impl MotionStore {
    pub fn new(config: &EngineConfig) -> Self {
        let sprites = || config.sprites.iter();
        let places: Vec<_> = sprites().flat_map(|sprite| sprite.place).collect();
        let velocities: Vec<_> = sprites().flat_map(|sprite| sprite.velocity).collect();

        // Adding, negating and swapping never set a bit below the lowest that anything starts with.
        let speeds = sprites().map(|sprite| sprite.traits.speed.index());
        let seen = (velocities.iter().map(Bits::index).chain(speeds))
            .chain(places.iter().map(|place| place.fraction.index()))
            .fold(16 | config.if_hosted(1), |seen, value| seen | value);
        let fine_bits = usize::MAX << seen.trailing_zeros();
        let place_bits = Place {
            fraction: bits_of(fine_bits),
            pixel: Bits::mask(),
        };
        let recoil_steps = if config.uses(|rule| rule.reverse) {
            RECOIL_STEPS
        } else {
            0
        };
        let flight = |velocity, recoil| Flight {
            velocity,
            recoil: bits_of(recoil),
        };
        let flights = velocities
            .iter()
            .map(|&velocity| flight(velocity, 0))
            .collect();
        Self {
            recoil_steps: Param::of(recoil_steps),
            starts: optional(config.uses(|rule| rule.rollback), || {
                Ram::new(places.clone(), place_bits)
            }),
            places: Ram::new(places, place_bits),
            flights: Ram::new(flights, flight(bits_of(fine_bits), recoil_steps)),
            ..Self::default()
        }
    }
}

impl Logic for MotionStore {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, places, flights);
        self.slot.next = self.access.val().slot;
        self.address.next = (bit_cast::<11, 10>(self.slot.val().sprite) << 1)
            .replace_bit(0, self.slot.val().vertical);

        self.places.read.next = true;
        self.places.read_address.next = self.address.val();
        self.places.write.next = self.access.val().write_place;
        self.places.write_address.next = self.address.val();
        self.places.write_data.next = self.access.val().place;
        self.place.next = self.places.read_data.val();

        self.flights.read.next = true;
        self.flights.read_address.next = self.address.val();
        self.flights.write.next = self.access.val().write_velocity;
        self.flights.write_address.next = self.address.val();
        self.flights.write_data.next.velocity = self.access.val().velocity;
        self.velocity.next = self.flights.read_data.val().velocity;
        self.recoiling.next = self.flights.read_data.val().recoil.any();
        if self.access.val().turned {
            self.flights.write_data.next.recoil = self.recoil_steps.val();
        } else if self.recoiling.val() {
            self.flights.write_data.next.recoil = self.flights.read_data.val().recoil - 1;
        } else {
            self.flights.write_data.next.recoil = 0.into();
        }

        for i in 0..self.starts.len() {
            self.starts[i].clock.next = self.clock.val();
            self.starts[i].read.next = true;
            self.starts[i].read_address.next = self.address.val();
            self.starts[i].write.next = self.access.val().remember;
            self.starts[i].write_address.next = self.address.val();
            self.starts[i].write_data.next = self.places.read_data.val();
            if self.access.val().rewind {
                self.places.write.next = true;
                self.places.write_data.next = self.starts[i].read_data.val();
            }
        }
    }
}
