//! These RAMs hold every sprite's position and motion state, with one axis in each word.
//!
//! If responses or rules need them, the block also keeps the positions from before this step's move.
//! `slot.at_start` selects those. If the positions are in SPRAM, the flash loader fills them over `dma`.
//!
//! Latency: as on the world's port, the data for `slot` is returned a clock later. An edit writes to the same
//! `slot`. After a read of one axis and then the other, `across` holds the pixel of the first.

use super::port::{Edit, MotionState, Slot};
use crate::parts::*;
use cartridge::{Contacts, Editable, SpritePool, WorldBounds};

/// An address holds an axis, a sprite index, and a bit that selects the position from before the move.
const SLOT_BITS: usize = INDEX_BITS + 2;

#[derive(LogicBlock, Default)]
pub struct MotionRam {
    pub clock: Signal<In, Clock>,
    pub slot: Signal<In, Slot>,
    pub edit: Signal<In, Edit>,
    pub dma: Signal<In, DmaWrite>,
    pub position: Signal<Out, Position>,
    pub across: Signal<Out, Coordinate>,
    pub motion: Signal<Out, MotionState>,

    second_half: Param<Bits<SLOT_BITS>>,
    is_loaded: Param<Bit>,
    position_bits: Param<Position>,
    /// These bits of a velocity only repeat its sign, and so are not stored.
    spare_speed_bits: Param<Velocity>,
    stored_velocity: Signal<Local, Velocity>,
    address: Signal<Local, Bits<SLOT_BITS>>,
    position_address: Signal<Local, Bits<SLOT_BITS>>,
    writes_position: Signal<Local, Bit>,
    loaded_word: Signal<Local, Bits<16>>,
    positions: Ram<Position, SLOT_BITS>,
    motions: Ram<MotionState, SLOT_BITS>,
    /// If the positions from before the move are in SPRAM, this replaces the second half of `positions`.
    starts: Vec<Ram<Position, SLOT_BITS>>,
    returning_start: DFF<Bit>,
    /// SPRAM's output is undefined after a write, so `held` repeats the position that was last read.
    was_written: DFF<Bit>,
    held: DFF<Position>,
    returning_y: DFF<Bit>,
    other_axis: DFF<Coordinate>,
}

impl MotionRam {
    pub fn new(pool: &SpritePool, bounds: WorldBounds, contacts: &Contacts) -> Self {
        let (sprites, responses) = (|| pool.slots(), &contacts.responses);
        let positions = pool.positions(false);
        let velocities: Vec<_> = sprites().flat_map(|sprite| sprite.velocity).collect();

        // Adding, negating and swapping never set a bit below the lowest one that is set in any initial
        // value. The bits below that one need no storage.
        let speeds = pool.attrs().map(|attrs| attrs.speed.index());
        let seen = (velocities.iter().map(Bits::index).chain(speeds))
            .chain(positions.iter().map(|position| position.fraction.index()))
            .fold(ONE, |a, b| a | b)
            | (usize::from(pool.reaches_any_speed()) * pool.precision.resolution());
        let fine_bits = usize::MAX << seen.trailing_zeros();
        let position_bits = Position {
            fraction: bits_of(fine_bits),
            pixel: index_mask(bounds.size).val(),
        };
        let reverses = responses.uses(|each| each.reverse);
        let responds = responses.uses(|each| each.responds);
        let pins = responds && pool.may_be(|attrs| attrs.immovable);
        let Editable {
            stops,
            spawns,
            placings,
            ejections,
            ..
        } = pool.editable;
        let spare_speed_bits: Velocity = bits_of(if pool.is_fast { 0 } else { !0xfff });
        let motion_bits = MotionState {
            stopped_back: stops,
            stopped_forward: stops,
            by_tile: stops,
            same_stop: stops,
            just_spawned: spawns,
            first_move: spawns,
            travel: bits_of(if contacts.has_crossings {
                usize::MAX
            } else {
                0
            }),
            just_placed: placings,
            was_placed: placings,
            wall_behind: ejections && stops,
            wall_ahead: ejections && stops,
            crushed: ejections,
            velocity: bits_of(fine_bits & !spare_speed_bits.index()),
            pinned: pins,
            was_pinned: pins
                && contacts.has_crossings
                && responses.uses(|each| each.elastic || each.reverse),
            ..MotionState::unpack(if reverses { u128::MAX } else { 0 })
        };
        let notes = MotionState {
            velocity: spare_speed_bits,
            pinned: false,
            ..MotionState::unpack(u128::MAX)
        };
        let motion = |&velocity: &Velocity| MotionState {
            velocity: velocity & !spare_speed_bits,
            just_spawned: spawns,
            ..MotionState::default()
        };
        let (half, is_loaded) = (positions.len(), pool.position_allocation.is_some());
        let is_apart = Self::keeps_starts_apart(pool, contacts);
        let has_starts = is_loaded || ((responds || pool.editable.starts) && !is_apart);
        Self {
            second_half: Param::of(half),
            is_loaded: Param::new(is_loaded),
            position_bits: Param::new(position_bits),
            spare_speed_bits: Param::new(spare_speed_bits),
            starts: optional(is_apart, || Ram::zeroed(half, position_bits).banked(true)),
            positions: Ram::new(pool.positions(has_starts), position_bits)
                .labelled(label::SPRITES)
                .banked(is_loaded),
            motions: Ram::new(velocities.iter().map(motion).collect(), motion_bits)
                .labelled(label::SPRITES)
                .dropping(notes),
            ..Self::default()
        }
    }

    /// Returns whether the positions from before the move have a bank of SPRAM to themselves. They cannot if
    /// rules read them, because a rule may do so before any move has written them.
    pub fn keeps_starts_apart(pool: &SpritePool, contacts: &Contacts) -> bool {
        contacts.in_spram
            && contacts.responses.uses(|each| each.responds)
            && !pool.editable.starts
            && pool.position_allocation.is_none()
    }
}

impl Logic for MotionRam {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, returning_y, other_axis, returning_start);
        dff_setup!(self, clock, was_written, held);
        clock!(self, clock, positions, motions);
        self.address.next = (bit_cast::<SLOT_BITS, INDEX_BITS>(self.slot.val().sprite) << 1)
            .replace_bit(0, self.slot.val().vertical);
        if self.slot.val().at_start {
            self.address.next = self.address.val() | self.second_half.val();
        }

        self.position_address.next = self.address.val();
        self.writes_position.next = self.edit.val().write_position;
        self.positions.write_data.next = self.edit.val().position;
        self.loaded_word.next = self.dma.val().word;
        if self.is_loaded.val() && self.dma.val().write {
            self.position_address.next = bit_cast::<SLOT_BITS, 14>(self.dma.val().row);
            self.writes_position.next = true;
            self.positions.write_data.next.fraction =
                (self.loaded_word.val().get_bits::<FRACTION_BITS>(0) << 4)
                    & self.position_bits.val().fraction;
            self.positions.write_data.next.pixel =
                bit_cast::<COORDINATE_BITS, 12>(self.loaded_word.val().get_bits::<12>(4))
                    & self.position_bits.val().pixel;
        }
        self.positions.read.next = true;
        self.positions.read_address.next = self.position_address.val();
        self.positions.write.next = self.writes_position.val();
        self.positions.write_address.next = self.position_address.val();
        self.position.next = self.positions.read_data.val();
        self.was_written.d.next = self.is_loaded.val() && self.writes_position.val();
        if self.was_written.q.val() {
            self.position.next = self.held.q.val();
        }
        for i in 0..self.starts.len() {
            self.positions.read.next = !self.edit.val().write_position;
            self.positions.write.next = self.edit.val().write_position && !self.slot.val().at_start;
            self.starts[i].clock.next = self.clock.val();
            self.starts[i].read.next = !self.edit.val().write_position;
            self.starts[i].read_address.next = self.address.val();
            self.starts[i].write.next = self.edit.val().write_position && self.slot.val().at_start;
            self.starts[i].write_address.next = self.address.val();
            self.starts[i].write_data.next = self.edit.val().position;
            if !self.edit.val().write_position {
                self.returning_start.d.next = self.slot.val().at_start;
            }
            if self.returning_start.q.val() {
                self.position.next = self.starts[i].read_data.val();
            }
        }

        self.held.d.next = self.position.val();

        // When the address changes axis, keep the pixel that was read from the axis before.
        self.returning_y.d.next = self.slot.val().vertical;
        if self.slot.val().vertical != self.returning_y.q.val() {
            self.other_axis.d.next = self.position.val().pixel;
        }
        self.across.next = self.other_axis.q.val();

        self.motions.read.next = true;
        self.motions.read_address.next = self.address.val();
        self.motions.write.next = self.edit.val().write_motion;
        self.motions.write_address.next = self.address.val();
        self.motions.write_data.next = self.edit.val().motion;
        self.motion.next = self.motions.read_data.val();
        self.stored_velocity.next = self.motions.read_data.val().velocity;
        if self.stored_velocity.val().get_bit(11) {
            self.motion.next.velocity = self.stored_velocity.val() | self.spare_speed_bits.val();
        }
    }
}
