//! This RAM is the detector's copy of the sprites' positions and shapes. The sprite DMA's records fill it.
//!
//! Responses move sprites while a scan is still finding pairs, so the tests read this copy and not the world.
//! One bank holds this step. Another holds the step before, which tells fresh contacts from old ones, and the
//! two swap at `step_over`. For `rollback`, a third bank holds the positions from before the move.
//!
//! Latency: `snapshot` follows `lookup` by one clock. A clock that writes a record cannot also look one up.

use crate::parts::*;
use crate::world::Record;
use cartridge::{Contacts, SpritePool, TurnedContacts, WorldBounds};

const BANKED_BITS: usize = INDEX_BITS + 2;

/// A snapshot holds a sprite's position and shape, as the collision tests see them.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Snapshot {
    /// If the detector tests whole paths, this is the corner of the box round the sprite's move.
    pub x: Coordinate,
    pub y: Coordinate,
    pub image: ImageAddress,
    pub absent: Bit,
    // Of these attributes, only the bits that the rules can change are stored.
    pub width: Size,
    pub height: Size,
    pub fill: ColorIndex,
    pub flip_x: Bit,
    pub flip_y: Bit,
    // These are stored only if the detector tests whole paths. They give the move's lengths and directions.
    pub reach_x: Size,
    pub reach_y: Size,
    pub leftward: Bit,
    pub upward: Bit,
    pub was_placed: Bit,
}

/// A lookup addresses one snapshot of one sprite. With neither flag set, it reads this step's, after the
/// move.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Lookup {
    pub sprite: SpriteIndex,
    pub previous_step: Bit,
    pub before_move: Bit,
    /// The comparator takes this sprite as the subject for the lookups that follow.
    pub as_subject: Bit,
}

#[derive(LogicBlock, Default)]
pub struct SnapshotRam {
    pub clock: Signal<In, Clock>,
    pub record: Signal<In, Record>,
    pub record_pose: Signal<In, Pose>,
    /// The record is from before this step's move.
    pub before_move: Signal<In, Bit>,
    /// A pulse turns this step's snapshots into the previous step's.
    pub step_over: Signal<In, Bit>,

    pub lookup: Signal<In, Lookup>,
    pub snapshot: Signal<Out, Snapshot>,
    pub pose: Signal<Out, Pose>,
    /// These are the world's attributes for the sprite on `snapshot`. `recorded` returns them with the shape
    /// that the sprite had in that snapshot.
    pub present: Signal<In, Attributes>,
    pub recorded: Signal<Out, Attributes>,

    plain: Param<Pose>,
    sprite_bits: Param<Bits<4>>,
    coordinate_mask: Param<Coordinate>,
    keeps_before_move: Param<Bit>,
    /// This mask has the bits of a shape that the rules can change. Without rules it is empty, so a host's
    /// change of shape also applies to the step before.
    changing: Param<Attributes>,
    words: Ram<Snapshot, BANKED_BITS>,
    poses: Vec<Ram<Pose, BANKED_BITS>>,
    odd_step: DFF<Bit>,
    attrs: Signal<Local, Attributes>,
    travel_x: Signal<Local, Travel>,
    travel_y: Signal<Local, Travel>,
    read_bank: Signal<Local, Bits<BANKED_BITS>>,
    write_bank: Signal<Local, Bits<BANKED_BITS>>,
}

/// Returns the bits of a sprite's attributes that the detector cannot take from the world, since they may have changed.
pub fn changing_attrs(pool: &SpritePool, contacts: &Contacts) -> Attributes {
    let mut changing = pool.editable.attrs;
    if pool.editable.by_host && !pool.editable.by_rules {
        changing = Attributes::default();
    } else if !contacts.pixel_exact {
        (changing.fill, changing.flip_x, changing.flip_y) = Default::default();
    }
    changing
}

impl SnapshotRam {
    pub fn new(pool: &SpritePool, bounds: WorldBounds, contacts: &Contacts) -> Self {
        let bank_size = pool.count().next_power_of_two();
        let keeps_before_move = contacts.responses.uses(|each| each.rollback);
        let banks = if keeps_before_move { 4 } else { 2 };
        let changing = changing_attrs(pool, contacts);
        let has_crossings = contacts.has_crossings;
        let reach = index_mask(usize::from(has_crossings) * pool.longest_move() + 1).val();
        let mut needed = Snapshot {
            reach_x: reach,
            reach_y: reach,
            leftward: has_crossings,
            upward: has_crossings,
            was_placed: pool.editable.placings,
            width: changing.width,
            height: changing.height,
            fill: changing.fill,
            flip_x: changing.flip_x,
            flip_y: changing.flip_y,
            x: index_mask(bounds.size).val(),
            y: index_mask(bounds.size).val(),
            image: 0.into(),
            absent: pool.may_be(|attrs| attrs.absent),
        };
        // The rest of a shape is read from the world.
        let mut unwanted = Snapshot {
            x: 0.into(),
            y: 0.into(),
            absent: false,
            ..Snapshot::unpack(u128::MAX)
        };
        if contacts.pixel_exact {
            (needed.image, unwanted.image) = (pool.image_mask(), 0.into());
        }
        let poses = |turned: &TurnedContacts| {
            Ram::zeroed(banks * bank_size, Pose::turning_bits(turned.largest_span))
                .labelled(label::DETECTOR)
                .dropping(Pose::unpack(u128::MAX))
        };
        Self {
            poses: contacts.turned.iter().map(poses).collect(),
            changing: Param::new(changing),
            coordinate_mask: index_mask(bounds.size),
            sprite_bits: Param::of(bank_size.ilog2() as usize),
            keeps_before_move: Param::new(keeps_before_move),
            words: Ram::zeroed(banks * bank_size, needed)
                .labelled(label::DETECTOR)
                .dropping(unwanted)
                .banked(contacts.in_spram),
            ..Self::default()
        }
    }
}

impl Logic for SnapshotRam {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, odd_step);
        clock!(self, clock, words);
        self.odd_step.d.next = self.odd_step.q.val() ^ self.step_over.val();

        self.write_bank.next = 0.into();
        if self.keeps_before_move.val() && self.before_move.val() {
            self.write_bank.next = 2.into();
        } else if self.odd_step.q.val() {
            self.write_bank.next = 1.into();
        }
        self.attrs.next = self.record.val().attrs;
        self.words.write.next =
            self.record.val().valid && (self.keeps_before_move.val() || !self.before_move.val());
        self.words.write_address.next = (self.write_bank.val() << self.sprite_bits.val())
            | bit_cast::<BANKED_BITS, INDEX_BITS>(self.record.val().sprite);
        self.travel_x.next = self.record.val().travel_x;
        self.words.write_data.next.leftward = self.travel_x.val().get_bit(6);
        if self.travel_x.val().get_bit(6) {
            self.words.write_data.next.x = self.record.val().x;
            self.words.write_data.next.reach_x = !self.travel_x.val() + 1;
        } else {
            self.words.write_data.next.x = (self.record.val().x
                - bit_cast::<COORDINATE_BITS, 7>(self.travel_x.val()))
                & self.coordinate_mask.val();
            self.words.write_data.next.reach_x = self.travel_x.val();
        }
        self.travel_y.next = self.record.val().travel_y;
        self.words.write_data.next.upward = self.travel_y.val().get_bit(6);
        if self.travel_y.val().get_bit(6) {
            self.words.write_data.next.y = self.record.val().y;
            self.words.write_data.next.reach_y = !self.travel_y.val() + 1;
        } else {
            self.words.write_data.next.y = (self.record.val().y
                - bit_cast::<COORDINATE_BITS, 7>(self.travel_y.val()))
                & self.coordinate_mask.val();
            self.words.write_data.next.reach_y = self.travel_y.val();
        }
        self.words.write_data.next.was_placed = self.record.val().was_placed;
        self.words.write_data.next.image = self.record.val().image;
        self.words.write_data.next.absent = self.attrs.val().absent;
        self.words.write_data.next.width = self.attrs.val().width;
        self.words.write_data.next.height = self.attrs.val().height;
        self.words.write_data.next.fill = self.attrs.val().fill;
        self.words.write_data.next.flip_x = self.attrs.val().flip_x;
        self.words.write_data.next.flip_y = self.attrs.val().flip_y;

        self.read_bank.next = 0.into();
        if self.lookup.val().before_move {
            self.read_bank.next = 2.into();
        } else if self.lookup.val().previous_step != self.odd_step.q.val() {
            self.read_bank.next = 1.into();
        }
        self.words.read.next = true;
        self.words.read_address.next = (self.read_bank.val() << self.sprite_bits.val())
            | bit_cast::<BANKED_BITS, INDEX_BITS>(self.lookup.val().sprite);
        self.snapshot.next = self.words.read_data.val();
        self.pose.next = self.plain.val();
        for i in 0..self.poses.len() {
            self.poses[i].clock.next = self.clock.val();
            self.poses[i].write.next = self.words.write.val();
            self.poses[i].write_address.next = self.words.write_address.val();
            self.poses[i].write_data.next = self.record_pose.val();
            self.poses[i].read.next = true;
            self.poses[i].read_address.next = self.words.read_address.val();
            self.pose.next = self.poses[i].read_data.val();
        }
        self.recorded.next = self.present.val();
        self.recorded.next.width =
            (self.present.val().width & !self.changing.val().width) | self.snapshot.val().width;
        self.recorded.next.height =
            (self.present.val().height & !self.changing.val().height) | self.snapshot.val().height;
        self.recorded.next.fill =
            (self.present.val().fill & !self.changing.val().fill) | self.snapshot.val().fill;
        self.recorded.next.flip_x = (self.present.val().flip_x && !self.changing.val().flip_x)
            || self.snapshot.val().flip_x;
        self.recorded.next.flip_y = (self.present.val().flip_y && !self.changing.val().flip_y)
            || self.snapshot.val().flip_y;
    }
}
