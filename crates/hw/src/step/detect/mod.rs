//! The detector finds the pairs of sprites that collide, and passes each to the contact solver.
//!
//! The [`BroadPhase`] finds overlapping boxes, and the [`NarrowPhase`] confirms each pair. They share one
//! [`Comparator`]. Positions come from the detector's own snapshots, so responses do not disturb a scan. In a
//! scene whose sprites can pass through each other, a [`SweptTest`] follows each pair's whole path.
//!
//! Send it every sprite's `record`, and then pulse `start`. It claims the world's port to read attributes,
//! and releases the port while a contact waits for `resolved`. `done` pulses when the scan ends.
//!
//! Latency: `compile::Budget` bounds a scan.

mod broad_phase;
mod candidates;
mod comparator;
mod cycle_budget;
mod detected_size;
mod grid;
mod hull;
mod lowest_hit;
mod mask_cursor;
mod mask_overlap;
mod narrow_phase;
mod neighbourhood;
mod pair_fsm;
mod snapshot_ram;

pub use broad_phase::BroadPhase;
pub use cycle_budget::CycleBudget;
pub use narrow_phase::NarrowPhase;
pub use snapshot_ram::changing_attrs;

use super::contact::{Contact, Pass};
use crate::parts::*;
use crate::world::{AnimEdit, Edit, Event, Record, TurnedBounds, WorldPort};
use cartridge::{Contacts, Contents, SpritePool, WorldBounds};
use comparator::Comparator;
use hull::HullDecoder;
use mask_overlap::MaskOverlap;
use snapshot_ram::{Lookup, SnapshotRam};

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct Detector {
    pub clock: Signal<In, Clock>,
    pub asset: Signal<In, AssetAccess>,
    pub filter: Signal<In, FilterWrite>,

    /// Records are allowed only between scans.
    pub record: Signal<In, Record>,
    pub pose: Signal<In, Pose>,
    /// The record is from before this step's move.
    pub before_move: Signal<In, Bit>,

    pub start: Signal<In, Bit>,
    /// This says what the scan must do. Hold it steady from `start` until `done`.
    pub pass: Signal<In, Pass>,
    pub done: Signal<Out, Bit>,
    pub overflow: Signal<Out, Bit>,
    pub world: WorldPort,
    /// Each contact of the step's last scan is reported here as an event.
    pub events: Signal<Out, Event>,

    // These carry a contact, its response and the attributes of its sprite `b`. The scan waits for
    // `resolved`.
    pub contact: Signal<Out, Contact>,
    pub response: Signal<Out, ResponseFlags>,
    pub subject: Signal<Out, Attributes>,
    pub resolved: Signal<In, Bit>,
    /// The solver spends this clock on an obstacle query, which the fixed charge for a pair does not cover.
    pub querying: Signal<In, Bit>,

    no_edit: Param<Edit>,
    no_anim_edit: Param<AnimEdit>,
    no_event: Param<Event>,
    plain: Param<Pose>,
    turned_groups: Param<GroupSet>,
    turned_bounds: Vec<TurnedBounds>,
    record_attrs: Signal<Local, Attributes>,
    record_pose: Signal<Local, Pose>,
    snapshots: SnapshotRam,
    broad_phase: BroadPhase,
    narrow_phase: NarrowPhase,
    comparator: Comparator,
    masks: Vec<MaskOverlap>,
    swept_test: Vec<SweptTest>,
    sweep_busy: Signal<Local, Bit>,
    sweep_done: Signal<Local, Bit>,
    sweep: Signal<Local, Sweep>,
    box_a: HullDecoder,
    box_b: HullDecoder,
    no_sweep: Param<Sweep>,
    has_previous: DFF<Bit>,
    step_over: Signal<Local, Bit>,
    lookup: Signal<Local, Lookup>,
}

impl Detector {
    pub fn new(
        pool: &SpritePool,
        bounds: WorldBounds,
        contacts: &Contacts,
        images: &Contents<Quad>,
    ) -> Self {
        Self {
            turned_groups: Param::new(contacts.turned.map(|it| it.groups).unwrap_or_default()),
            turned_bounds: optional(contacts.turned.is_some(), || TurnedBounds::new(bounds)),
            snapshots: SnapshotRam::new(pool, bounds, contacts),
            broad_phase: BroadPhase::new(pool.count(), contacts.grid, contacts.work_limit),
            narrow_phase: NarrowPhase::new(contacts.pixel_exact, contacts.has_crossings),
            swept_test: optional(contacts.has_crossings, SweptTest::default),
            box_a: HullDecoder::new(bounds),
            box_b: HullDecoder::new(bounds),
            comparator: Comparator::new(pool, bounds, contacts),
            masks: optional(contacts.pixel_exact, || {
                MaskOverlap::new(images, contacts.turned.is_some())
            }),
            ..Self::default()
        }
    }
}

impl Logic for Detector {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, has_previous);
        clock!(
            self,
            clock,
            snapshots,
            broad_phase,
            narrow_phase,
            comparator
        );
        self.step_over.next = self.broad_phase.done.val() && self.pass.val().others;
        self.has_previous.d.next = self.has_previous.q.val() || self.step_over.val();
        self.done.next = self.broad_phase.done.val();
        self.overflow.next = self.broad_phase.overflow.val();

        self.lookup.next = self.broad_phase.lookup.val();
        if self.broad_phase.offer.val().valid {
            self.lookup.next = self.narrow_phase.lookup.val();
        }
        self.world.claim.next = self.broad_phase.busy.val() && !self.narrow_phase.awaiting.val();
        self.world.slot.next.sprite = self.lookup.val().sprite;
        self.world.slot.next.vertical = false;
        self.world.slot.next.at_start = false;
        self.world.anim_edit.next = self.no_anim_edit.val();
        self.world.edit.next = self.no_edit.val();
        self.snapshots.lookup.next = self.lookup.val();
        self.record_attrs.next = self.record.val().attrs;
        self.record_pose.next = self.plain.val();
        if self
            .turned_groups
            .val()
            .get_bit(self.record_attrs.val().group.index())
        {
            self.record_pose.next = self.pose.val();
        }
        self.snapshots.record_pose.next = self.record_pose.val();
        self.snapshots.record.next = self.record.val();
        for i in 0..self.turned_bounds.len() {
            self.turned_bounds[i].clock.next = self.clock.val();
            self.turned_bounds[i].record.next = self.record.val();
            self.turned_bounds[i].pose.next = self.record_pose.val();
            self.snapshots.record.next = self.turned_bounds[i].spanning.val();
        }
        self.snapshots.before_move.next = self.before_move.val();
        self.snapshots.present.next = self.world.attrs.val();
        self.snapshots.step_over.next = self.step_over.val();
        self.comparator.subject_is_next.next = self.lookup.val().as_subject;
        self.comparator.other.next = self.snapshots.snapshot.val();
        self.comparator.other_attrs.next = self.snapshots.recorded.val();
        self.comparator.other_pose.next = self.snapshots.pose.val();
        self.comparator.comparing.next = !self.narrow_phase.awaiting.val();
        self.comparator.filter.next = self.filter.val();
        self.comparator.pass.next = self.pass.val();
        self.subject.next = self.comparator.subject_attrs.val();
        self.response.next = self.comparator.response.val();

        self.broad_phase.start.next = self.start.val();
        self.broad_phase.resume.next = self.pass.val().resumes;
        self.broad_phase.subject.next = self.comparator.subject.val();
        self.broad_phase.hits.next = self.comparator.hits.val();
        self.broad_phase.handled.next = self.narrow_phase.handled.val();
        self.broad_phase.extra_work.next = self.querying.val() || self.narrow_phase.sweeping.val();
        self.narrow_phase.has_previous.next = self.has_previous.q.val();
        self.narrow_phase.offer.next = self.broad_phase.offer.val();
        self.narrow_phase.overlap.next = self.comparator.overlap.val();
        self.narrow_phase.rolls_back.next = self.response.val().rollback;
        self.narrow_phase.resolved.next = self.resolved.val();

        clock!(self, clock, box_a, box_b);
        self.box_a.hull.next = self.snapshots.snapshot.val();
        self.box_a.size.next = self.comparator.other_size.val();
        self.box_a.at_start.next = self.narrow_phase.at_start.val();
        self.box_b.hull.next = self.comparator.subject.val();
        self.box_b.size.next = self.comparator.subject_size.val();
        self.box_b.at_start.next = self.narrow_phase.at_start.val();
        self.narrow_phase.was_placed.next =
            self.snapshots.snapshot.val().was_placed || self.comparator.subject.val().was_placed;
        self.narrow_phase.is_shrunk.next = self.comparator.other_size.val().is_shrunk
            || self.comparator.subject_size.val().is_shrunk;
        self.sweep_busy.next = false;
        self.sweep_done.next = false;
        self.sweep.next = self.no_sweep.val();
        for i in 0..self.swept_test.len() {
            self.swept_test[i].clock.next = self.clock.val();
            self.swept_test[i].start.next = self.narrow_phase.sweeping.val();
            self.swept_test[i].ax.next = self.box_a.along_x.val();
            self.swept_test[i].ay.next = self.box_a.along_y.val();
            self.swept_test[i].bx.next = self.box_b.along_x.val();
            self.swept_test[i].by.next = self.box_b.along_y.val();
            self.sweep_busy.next = self.swept_test[i].busy.val();
            self.sweep_done.next = self.swept_test[i].done.val();
            self.sweep.next = self.swept_test[i].sweep.val();
        }
        // Each is driven once, because a glitch here would keep an event-driven simulator going for ever.
        self.narrow_phase.sweep_busy.next = self.sweep_busy.val();
        self.narrow_phase.sweep_done.next = self.sweep_done.val();
        self.narrow_phase.sweep.next = self.sweep.val();

        self.narrow_phase.pixels_done.next = false;
        self.narrow_phase.pixels_touch.next = false;
        for i in 0..self.masks.len() {
            self.masks[i].clock.next = self.clock.val();
            self.masks[i].asset.next = self.asset.val();
            self.masks[i].start.next = self.narrow_phase.boxes_touch.val();
            self.masks[i].a.next = self.box_a.posed.val();
            self.masks[i].b.next = self.box_b.posed.val();
            self.masks[i].attrs_a.next = self.snapshots.recorded.val();
            self.masks[i].attrs_b.next = self.subject.val();
            self.masks[i].pose_a.next = self.snapshots.pose.val();
            self.masks[i].pose_b.next = self.comparator.subject_pose.val();
            self.masks[i].size_a.next = self.comparator.other_size.val();
            self.masks[i].size_b.next = self.comparator.subject_size.val();
            self.broad_phase.extra_work.next = (self.querying.val()
                || self.narrow_phase.sweeping.val())
                || self.masks[i].comparing.val();
            self.narrow_phase.pixels_done.next = self.masks[i].done.val();
            self.narrow_phase.pixels_touch.next = self.masks[i].touching.val();
        }

        self.contact.next = self.narrow_phase.contact.val();
        self.events.next = self.no_event.val();
        self.events.next.valid = self.contact.val().valid && self.pass.val().others;
        self.events.next.sprite = self.contact.val().a;
        self.events.next.other = self.contact.val().b;
        self.events.next.distance = self.narrow_phase.distance.val();
        self.events.next.fresh = self.contact.val().fresh;
    }
}
