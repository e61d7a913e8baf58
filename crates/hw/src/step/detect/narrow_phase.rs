//! The narrow phase checks each pair that the broad phase offers, and reports a contact if it really
//! collides.
//!
//! This FSM tests the pair in up to three snapshots: now, in the step before and, for `rollback`, before the
//! move. Each test compares the boxes and then, in a pixel-exact scene, the pixels. Repeating the test tells
//! a fresh contact from an old one without a memory of every pair.
//!
//! If the detector tests whole paths, the comparator only compares the boxes round the moves. The swept test
//! then says whether the sprites end the move on each other, or cross, or start it on each other.
//!
//! `offer` must hold until `handled` pulses. After a contact, that pulse waits for `resolved`.
//!
//! Latency: a pair takes at most `timing::narrow_phase` clocks, plus the pixels compared, the swept tests
//! and the response.

use super::broad_phase::Offer;
use super::snapshot_ram::Lookup;
use crate::parts::*;
use crate::step::contact::Contact;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum State {
    Idle,
    LookUpB,
    LookUpA,
    CompareBoxes,
    CheckBoxes,
    ComparePixels,
    Conclude,
    Announce,
    AwaitResponse,
    Release,
}

#[derive(LogicBlock, Default)]
pub struct NarrowPhase {
    pub clock: Signal<In, Clock>,
    /// A step has already run, so the previous step's snapshots are valid.
    pub has_previous: Signal<In, Bit>,
    pub offer: Signal<In, Offer>,
    pub handled: Signal<Out, Bit>,

    // These connect to the comparator. A test loads `b` as the subject, and leaves `lookup` addressing `a`.
    pub lookup: Signal<Out, Lookup>,
    pub overlap: Signal<In, Bit>,
    pub rolls_back: Signal<In, Bit>,

    /// This is high from the clock in which the swept test is to start until it is done.
    pub sweeping: Signal<Out, Bit>,
    pub sweep_busy: Signal<In, Bit>,
    pub sweep_done: Signal<In, Bit>,
    pub sweep: Signal<In, Sweep>,
    /// A rule had placed one of the two, so it counts if they start the move on each other.
    pub was_placed: Signal<In, Bit>,
    /// One of the two is tested by less than its hit box, so their hit boxes may not have crossed when they have.
    pub is_shrunk: Signal<In, Bit>,
    /// The pixel test is to take the sprites where they were before the move.
    pub at_start: Signal<Out, Bit>,
    pub distance: Signal<Out, Distance>,

    /// The boxes overlap. In a pixel-exact scene, this pulse starts the pixel test.
    pub boxes_touch: Signal<Out, Bit>,
    pub pixels_done: Signal<In, Bit>,
    pub pixels_touch: Signal<In, Bit>,

    pub contact: Signal<Out, Contact>,
    /// This is high from the clock after a contact's `valid` until `handled`.
    pub awaiting: Signal<Out, Bit>,
    pub resolved: Signal<In, Bit>,

    pixel_exact: Param<Bit>,
    state: DFF<State>,
    previous_step: DFF<Bit>,
    before_move: DFF<Bit>,
    touching: DFF<Bit>,
    fresh: DFF<Bit>,
    has_crossings: Param<Bit>,
    is_swept: DFF<Bit>,
    /// The test is being repeated, to compare the pixels from before the move.
    repeats: DFF<Bit>,
    crossed: DFF<Bit>,
    closed_by: DFF<Distance>,
    hulls_meet: Signal<Local, Bit>,
    checks: Signal<Local, Bit>,
    starts_on: Signal<Local, Bit>,
}

impl NarrowPhase {
    pub fn new(pixel_exact: bool, has_crossings: bool) -> Self {
        Self {
            has_crossings: Param::new(has_crossings),
            pixel_exact: Param::new(pixel_exact),
            ..Self::default()
        }
    }
}

impl Logic for NarrowPhase {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, previous_step, before_move);
        dff_setup!(
            self, clock, touching, fresh, is_swept, repeats, crossed, closed_by
        );
        self.lookup.next.as_subject = self.state.q.val() == State::LookUpB;
        self.lookup.next.sprite = self.offer.val().a;
        self.lookup.next.previous_step = self.previous_step.q.val();
        self.lookup.next.before_move = self.before_move.q.val();
        self.hulls_meet.next = self.state.q.val() == State::CheckBoxes
            && self.overlap.val()
            && (self.has_previous.val() || !self.previous_step.q.val());
        self.sweeping.next = self.sweep_busy.val()
            || (self.has_crossings.val() && self.hulls_meet.val() && !self.is_swept.q.val());
        self.checks.next = self.state.q.val() == State::CheckBoxes && !self.sweeping.val();
        self.boxes_touch.next = (self.checks.val() && self.hulls_meet.val())
            && (!self.has_crossings.val()
                || self.repeats.q.val()
                || self.sweep.val().overlaps_after);
        self.starts_on.next =
            self.is_swept.q.val() && self.was_placed.val() && self.sweep.val().overlaps_before;
        self.at_start.next = self.repeats.q.val();
        if self.sweep_done.val() {
            self.is_swept.d.next = self.has_crossings.val();
        }

        if self.state.q.val() == State::Idle && self.offer.val().valid {
            self.previous_step.d.next = false;
            self.before_move.d.next = false;
            self.state.d.next = State::LookUpB;
        } else if self.state.q.val() == State::LookUpB {
            self.lookup.next.sprite = self.offer.val().b;
            self.state.d.next = State::LookUpA;
        } else if self.state.q.val() == State::LookUpA {
            self.state.d.next = State::CompareBoxes;
        } else if self.state.q.val() == State::CompareBoxes {
            self.state.d.next = State::CheckBoxes;
        } else if self.boxes_touch.val() && self.pixel_exact.val() {
            self.state.d.next = State::ComparePixels;
        } else if self.checks.val() {
            self.touching.d.next = self.boxes_touch.val()
                || (self.is_swept.q.val() && self.sweep.val().crosses)
                || (self.starts_on.val() && !self.pixel_exact.val());
            self.state.d.next = State::Conclude;
        } else if self.pixels_done.val() {
            self.touching.d.next = self.pixels_touch.val();
            self.state.d.next = State::Conclude;
        } else if (self.state.q.val() == State::Conclude && self.pixel_exact.val())
            && (self.starts_on.val() && !self.touching.q.val() && !self.repeats.q.val())
        {
            self.repeats.d.next = true;
            self.state.d.next = State::LookUpB;
        } else if self.state.q.val() == State::Conclude {
            self.is_swept.d.next = false;
            self.repeats.d.next = false;
            if !self.previous_step.q.val() && !self.before_move.q.val() {
                self.crossed.d.next =
                    self.is_swept.q.val() && self.sweep.val().crosses && !self.is_shrunk.val();
                self.closed_by.d.next = self.sweep.val().distance;
            }
            // The flags say which test has just ended. A pair that does not touch now is dropped.
            self.state.d.next = State::Announce;
            if self.previous_step.q.val() {
                self.fresh.d.next = !self.touching.q.val();
                if self.rolls_back.val() {
                    self.previous_step.d.next = false;
                    self.before_move.d.next = true;
                    self.state.d.next = State::LookUpB;
                }
            } else if !self.before_move.q.val() && self.touching.q.val() {
                self.previous_step.d.next = true;
                self.state.d.next = State::LookUpB;
            } else if !self.before_move.q.val() {
                self.state.d.next = State::Release;
            }
        } else if self.state.q.val() == State::Announce {
            self.state.d.next = State::AwaitResponse;
        } else if self.state.q.val() == State::AwaitResponse && self.resolved.val() {
            self.state.d.next = State::Release;
        } else if self.state.q.val() == State::Release {
            self.state.d.next = State::Idle;
        }

        self.handled.next = self.state.q.val() == State::Release;
        self.awaiting.next = self.state.q.val() == State::AwaitResponse || self.handled.val();
        self.contact.next.valid = self.state.q.val() == State::Announce;
        self.contact.next.a = self.offer.val().a;
        self.contact.next.b = self.offer.val().b;
        self.contact.next.fresh = self.fresh.q.val();
        self.contact.next.crossed = self.crossed.q.val();
        self.distance.next = self.closed_by.q.val();
        self.contact.next.apart_before = !self.touching.q.val();
    }
}
