//! Every sprite's position and velocity, one axis to a word.
//!
//! Latency: `place` and `velocity` follow `slot` by one clock. While either is being written, it
//! keeps showing the word that was read before.

use crate::hw::parts::*;

/// What one user asks of the store in one clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct MotionAccess {
    pub slot: Slot,
    pub write_place: Bit,
    pub place: Place,
    pub write_velocity: Bit,
    pub velocity: Velocity,
    /// Keep the place now showing, to come back to.
    pub remember: Bit,
    /// Go back to that place. `slot` must be as it was a clock ago.
    pub rewind: Bit,
}

#[derive(LogicBlock, Default)]
pub struct MotionStore {
    pub clock: Signal<In, Clock>,
    pub access: Signal<In, MotionAccess>,
    pub place: Signal<Out, Place>,
    pub velocity: Signal<Out, Velocity>,

    slot: Signal<Local, Slot>,
    address: Signal<Local, Bits<11>>,
    places: Ram<Place, 11>,
    velocities: Ram<Velocity, 11>,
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
        Self {
            starts: optional(config.uses(|rule| rule.rollback), || {
                Ram::new(places.clone(), place_bits)
            }),
            places: Ram::new(places, place_bits),
            velocities: Ram::new(velocities, bits_of(fine_bits)),
            ..Self::default()
        }
    }
}

impl Logic for MotionStore {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, places, velocities);
        self.slot.next = self.access.val().slot;
        self.address.next = (bit_cast::<11, 10>(self.slot.val().sprite) << 1)
            .replace_bit(0, self.slot.val().vertical);

        self.places.read.next = true;
        self.places.read_address.next = self.address.val();
        self.places.write.next = self.access.val().write_place;
        self.places.write_address.next = self.address.val();
        self.places.write_data.next = self.access.val().place;
        self.place.next = self.places.read_data.val();

        self.velocities.read.next = true;
        self.velocities.read_address.next = self.address.val();
        self.velocities.write.next = self.access.val().write_velocity;
        self.velocities.write_address.next = self.address.val();
        self.velocities.write_data.next = self.access.val().velocity;
        self.velocity.next = self.velocities.read_data.val();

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
