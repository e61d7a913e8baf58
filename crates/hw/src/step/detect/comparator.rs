//! The comparator holds one sprite, the *subject*, and tests its box against a stream of other sprites.
//! If the detector tests whole paths, each box is the one round the sprite's move.
//!
//! The broad and narrow phases share it. It also looks up the response for the two sprites' groups. An absent
//! sprite overlaps nothing.
//!
//! Latency: `overlap`, `hits` and `response` follow `other` by one clock. It can test one pair per clock.

use super::detected_size::{BoxSize, DetectedSize, size_bits};
use super::snapshot_ram::Snapshot;
use crate::parts::*;
use crate::step::contact::Pass;
use crate::step::response_table::ResponseTable;
use cartridge::{Contacts, SpritePool, WorldBounds};

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct Comparator {
    pub clock: Signal<In, Clock>,
    pub filter: Signal<In, FilterWrite>,
    /// The sprite on `other` in the next clock becomes the subject.
    pub subject_is_next: Signal<In, Bit>,
    pub other: Signal<In, Snapshot>,
    pub other_attrs: Signal<In, Attributes>,
    pub other_pose: Signal<In, Pose>,
    pub other_size: Signal<Out, BoxSize>,
    /// While this is low, `response` holds.
    pub comparing: Signal<In, Bit>,
    pub pass: Signal<In, Pass>,

    pub subject: Signal<Out, Snapshot>,
    pub subject_attrs: Signal<Out, Attributes>,
    pub subject_pose: Signal<Out, Pose>,
    pub subject_size: Signal<Out, BoxSize>,
    pub overlap: Signal<Out, Bit>,
    /// The boxes overlap, the groups collide, and `pass` includes this pair.
    pub hits: Signal<Out, Bit>,
    /// If an earlier scan of this step dealt with the pair, only the `collides` flag can be set.
    pub response: Signal<Out, ResponseFlags>,

    shared: Param<Attributes>,
    /// A host's empty slot has no size, and must then have no hull either.
    may_be_empty: Param<Bit>,
    coordinate_mask: Param<Coordinate>,
    no_response: Param<ResponseFlags>,
    size_mask: Param<Bits<8>>,
    other_box: DetectedSize,
    subject_box: DetectedSize,
    columns: IntervalOverlap<COORDINATE_BITS, 8>,
    rows: IntervalOverlap<COORDINATE_BITS, 8>,
    responses: ResponseTable,
    taking_subject: DFF<Bit>,
    /// This register holds the subject. Its coordinates are inverted, because the subtractors need them so.
    held: DFF<Snapshot>,
    held_attrs: DFF<Attributes>,
    held_pose: DFF<Pose>,
    overlapping: DFF<Bit>,
    one_immovable: DFF<Bit>,
    at_wall: Signal<Local, Bit>,
}

impl Comparator {
    pub fn new(pool: &SpritePool, bounds: WorldBounds, contacts: &Contacts) -> Self {
        Self {
            shared: Param::new(pool.shared_attrs()),
            may_be_empty: Param::new(contacts.has_crossings && pool.editable.by_host),
            coordinate_mask: index_mask(bounds.size),
            size_mask: index_mask(1 << size_bits(contacts)),
            columns: IntervalOverlap::wrapping_at(bounds.size, size_bits(contacts)),
            rows: IntervalOverlap::wrapping_at(bounds.size, size_bits(contacts)),
            responses: ResponseTable::new(contacts, label::DETECTOR),
            ..Self::default()
        }
    }
}

impl Logic for Comparator {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, taking_subject, held, held_attrs, overlapping);
        dff_setup!(self, clock, one_immovable, held_pose);
        clock!(self, clock, responses);

        self.taking_subject.d.next = self.subject_is_next.val();
        if self.taking_subject.q.val() {
            self.held.d.next = self.other.val();
            self.held.d.next.x = self.other.val().x ^ self.coordinate_mask.val();
            self.held.d.next.y = self.other.val().y ^ self.coordinate_mask.val();
            self.held_attrs.d.next = self.other_attrs.val();
            self.held_pose.d.next = self.other_pose.val();
        }
        self.subject.next = self.held.q.val();
        self.subject.next.x = self.held.q.val().x ^ self.coordinate_mask.val();
        self.subject.next.y = self.held.q.val().y ^ self.coordinate_mask.val();
        self.subject_attrs.next = self.held_attrs.q.val();
        self.subject_attrs.next.width = self.held_attrs.q.val().width | self.shared.val().width;
        self.subject_attrs.next.height = self.held_attrs.q.val().height | self.shared.val().height;
        self.subject_pose.next = self.held_pose.q.val();

        self.other_box.attrs.next = self.other_attrs.val();
        self.other_box.pose.next = self.other_pose.val();
        self.other_size.next = self.other_box.size.val();
        self.subject_box.attrs.next = self.subject_attrs.val();
        self.subject_box.pose.next = self.subject_pose.val();
        self.subject_size.next = self.subject_box.size.val();
        self.columns.a.next = self.other.val().x;
        self.columns.a_size.next = (self.other_size.val().width
            + bit_cast::<8, SIZE_BITS>(self.other.val().reach_x))
            & self.size_mask.val();
        self.columns.b.next = self.subject.val().x;
        self.columns.b_size.next = (self.subject_size.val().width
            + bit_cast::<8, SIZE_BITS>(self.subject.val().reach_x))
            & self.size_mask.val();
        self.rows.a.next = self.other.val().y;
        self.rows.a_size.next = (self.other_size.val().height
            + bit_cast::<8, SIZE_BITS>(self.other.val().reach_y))
            & self.size_mask.val();
        self.rows.b.next = self.subject.val().y;
        self.rows.b_size.next = (self.subject_size.val().height
            + bit_cast::<8, SIZE_BITS>(self.subject.val().reach_y))
            & self.size_mask.val();
        self.overlapping.d.next = self.columns.overlap.val()
            && self.rows.overlap.val()
            && !self.other.val().absent
            && !self.subject.val().absent
            && (!self.may_be_empty.val()
                || (self.other_attrs.val().width.any() && self.subject_attrs.val().width.any()));
        self.overlap.next = self.overlapping.q.val();

        self.responses.filter.next = self.filter.val();
        self.responses.read.next = self.comparing.val();
        self.responses.one.next = self.other_attrs.val().group;
        self.responses.another.next = self.subject_attrs.val().group;
        if self.comparing.val() {
            self.one_immovable.d.next =
                self.other_attrs.val().immovable != self.subject_attrs.val().immovable;
        }

        self.at_wall.next = self.one_immovable.q.val() && self.responses.response.val().responds;
        self.response.next = self.responses.response.val();
        if self.at_wall.val() && !self.pass.val().walls {
            self.response.next = self.no_response.val();
            self.response.next.collides = self.responses.response.val().collides;
        }
        self.hits.next = self.overlap.val()
            && self.response.val().collides
            && (self.pass.val().others || self.at_wall.val());
    }
}
