//! Remembers where sprites stood, and tests one *subject* against a stream of others.
//!
//! Responses move sprites while the pairs are still being found, so the tests use these records
//! and not the live positions. There is one for this step, one for the step before, which tells
//! new contacts from old, and for `rollback` one from before the move.
//!
//! Latency: a lookup shows on `other` after one clock, and `overlap` follows after two.
//! Throughput: a pair a clock. A clock that records does not look up.

use crate::hw::parts::*;
use crate::hw::{SizedAabb, Space};

/// Names one record of one sprite. With neither flag, it is this step's, after the move.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Lookup {
    pub sprite: SpriteIndex,
    pub previous_step: Bit,
    pub before_move: Bit,
    /// Make it the subject of the lookups that follow.
    pub as_subject: Bit,
}

#[derive(LogicBlock, Default)]
pub struct Comparator {
    pub clock: Signal<In, Clock>,
    pub lookup: Signal<In, Lookup>,
    /// Writes `placement` to the record that `lookup` names.
    pub record: Signal<In, Bit>,
    pub placement: Signal<In, Placement>,
    /// This step's records become the previous step's.
    pub step_over: Signal<In, Bit>,

    pub other: Signal<Out, Placement>,
    /// In the same clock as `other`.
    pub other_traits: Signal<In, Traits>,
    pub subject: Signal<Out, Placement>,
    pub subject_traits: Signal<In, Traits>,
    pub overlap: Signal<Out, Bit>,

    sprite_bits: Param<Bits<4>>,
    records: Ram<Placement, 12>,
    boxes: SizedAabb<10>,
    odd_step: DFF<Bit>,
    taking_subject: DFF<Bit>,
    held: DFF<Placement>,
    overlapping: DFF<Bit>,
    bank: Signal<Local, Bits<12>>,
    address: Signal<Local, Bits<12>>,
}

impl Comparator {
    pub fn new(config: &EngineConfig) -> Self {
        let bank_size = config.sprites.len().next_power_of_two();
        let banks = if config.uses(|rule| rule.rollback) {
            4
        } else {
            2
        };
        let mut needed = Placement {
            x: Bits::mask(),
            y: Bits::mask(),
            image: 0.into(),
            gone: config.has_absentees(),
        };
        if config.pixel_exact {
            needed.image = config.image_mask();
        }
        Self {
            sprite_bits: Param::of(bank_size.ilog2() as usize),
            records: Ram::zeroed(banks * bank_size, needed),
            boxes: SizedAabb::new(Space::Wrap),
            ..Self::default()
        }
    }
}

impl Logic for Comparator {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, odd_step, taking_subject, held, overlapping);
        clock!(self, clock, records);

        self.odd_step.d.next = self.odd_step.q.val() ^ self.step_over.val();
        if self.lookup.val().before_move {
            self.bank.next = 2.into();
        } else if self.lookup.val().previous_step == self.odd_step.q.val() {
            self.bank.next = 0.into();
        } else {
            self.bank.next = 1.into();
        }
        self.address.next = (self.bank.val() << self.sprite_bits.val())
            | bit_cast::<12, 10>(self.lookup.val().sprite);
        self.records.read.next = true;
        self.records.read_address.next = self.address.val();
        self.records.write.next = self.record.val();
        self.records.write_address.next = self.address.val();
        self.records.write_data.next = self.placement.val();

        self.other.next = self.records.read_data.val();
        self.subject.next = self.held.q.val();
        self.taking_subject.d.next = self.lookup.val().as_subject;
        if self.taking_subject.q.val() {
            self.held.d.next = self.other.val();
        }

        self.boxes.ax.next = self.other.val().x;
        self.boxes.ay.next = self.other.val().y;
        self.boxes.aw.next = self.other_traits.val().width;
        self.boxes.ah.next = self.other_traits.val().height;
        self.boxes.bx.next = self.subject.val().x;
        self.boxes.by.next = self.subject.val().y;
        self.boxes.bw.next = self.subject_traits.val().width;
        self.boxes.bh.next = self.subject_traits.val().height;
        self.overlapping.d.next =
            self.boxes.hit.val() && !self.other.val().gone && !self.subject.val().gone;
        self.overlap.next = self.overlapping.q.val();
    }
}
