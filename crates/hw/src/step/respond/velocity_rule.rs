//! This block of the contact solver decides what a response does to a measured pair's velocities. It is
//! combinational.
//!
//! `acts` says whether the response changes anything, and `plan` tells the velocity solver what to change.
//! Several responses act only on a *fresh* contact, which is one that did not exist in the step before. If
//! they were repeated on a pair that cannot separate at once, they would undo their own work for ever.
//!
//! Sprites that have passed through each other go back to where they were, unless `push-out` parts them.

use super::manifold::Manifold;
use super::manifold_builder::PairFlags;
use super::velocity_solver::Plan;
use crate::parts::*;
use crate::step::contact::Contact;

#[derive(LogicBlock, Default)]
pub struct VelocityRule {
    pub contact: Signal<In, Contact>,
    pub response: Signal<In, ResponseFlags>,
    pub flags: Signal<In, PairFlags>,
    /// The boxes were apart before the move.
    pub entered: Signal<In, Bit>,
    pub along: Signal<In, Manifold>,
    pub other: Signal<In, Manifold>,
    /// A push has just separated the pair.
    pub pushed: Signal<In, Bit>,

    pub acts: Signal<Out, Bit>,
    pub plan: Signal<Out, Plan>,

    /// Both components of a velocity change, and not only the one along the contact's axis.
    whole: Signal<Local, Bit>,
    /// The response changes velocities.
    turns: Signal<Local, Bit>,
    uncrosses: Signal<Local, Bit>,
    stays_out: Signal<Local, Bit>,
    at_wall: Signal<Local, Bit>,
    /// `reverse` decides by this manifold. It is `along`, unless the velocities are equal on that axis.
    reverse_manifold: Signal<Local, Manifold>,
    free_reversal: Signal<Local, Bit>,
    on_y: Signal<Local, Bit>,
    only_rounding: Signal<Local, Bit>,
    a_fixed: Signal<Local, Bit>,
    b_fixed: Signal<Local, Bit>,
    a_trapped: Signal<Local, Bit>,
    b_trapped: Signal<Local, Bit>,
    a_turns: Signal<Local, Bit>,
    b_turns: Signal<Local, Bit>,
    a_whole: Signal<Local, Bit>,
    b_whole: Signal<Local, Bit>,
}

impl Logic for VelocityRule {
    #[hdl_gen]
    fn update(&mut self) {
        self.whole.next = self.response.val().reverse || self.response.val().rollback;
        self.at_wall.next = self.flags.val().a_immovable || self.flags.val().b_immovable;
        self.reverse_manifold.next = self.along.val();
        if self.response.val().reverse && self.along.val().same_speed {
            self.reverse_manifold.next = self.other.val();
        }
        // A pair that is separating by fractions of a pixel can be rounded back into contact.
        self.only_rounding.next =
            self.along.val().grazing && !self.along.val().closing && !self.other.val().closing;
        if self.response.val().reverse {
            self.turns.next = (self.contact.val().fresh || self.contact.val().crossed)
                && self.reverse_manifold.val().closing;
        } else if self.response.val().rollback {
            // A steered sprite is rolled back even if the contact is not fresh. A player can always steer
            // away, and must not get through by pushing twice.
            self.turns.next = self.contact.val().apart_before
                && ((self.contact.val().fresh && !self.only_rounding.val())
                    || self.flags.val().steered);
        } else {
            self.turns.next = self.along.val().closing
                && (self.contact.val().fresh
                    || self.entered.val()
                    || self.pushed.val()
                    || !self.at_wall.val());
        }

        self.a_fixed.next = self.flags.val().a_immovable
            || self.along.val().a_pinned
            || (self.whole.val() && self.other.val().a_pinned);
        self.b_fixed.next = self.flags.val().b_immovable
            || self.along.val().b_pinned
            || (self.whole.val() && self.other.val().b_pinned);
        self.plan.next.negate =
            self.response.val().reverse || self.a_fixed.val() || self.b_fixed.val();
        self.uncrosses.next = self.contact.val().crossed && !self.response.val().push_out;
        self.acts.next = self.turns.val() || self.uncrosses.val();
        // A sprite that has just come out of an immovable one is not sent back in by a movable one.
        self.stays_out.next = !self.response.val().rollback && !self.at_wall.val();
        self.plan.next.a_goes_back = (self.response.val().rollback && !self.a_fixed.val())
            || ((self.uncrosses.val() && !self.flags.val().a_immovable)
                && !(self.stays_out.val() && self.flags.val().a_was_pinned));
        self.plan.next.b_goes_back = (self.response.val().rollback && !self.b_fixed.val())
            || ((self.uncrosses.val() && !self.flags.val().b_immovable)
                && !(self.stays_out.val() && self.flags.val().b_was_pinned));
        self.plan.next.pin = self.at_wall.val() && !self.pushed.val();
        self.free_reversal.next = self.response.val().reverse && !self.at_wall.val();
        self.plan.next.counts_reversal = self.free_reversal.val();

        // Reversing makes sprites retrace their paths. A sprite that rattles in a gap would keep turning its
        // neighbours back, and a few sprites in a corner would never leave it. So a trapped sprite reverses
        // along one axis only, and not at all if it is already moving away.
        self.a_trapped.next = self.free_reversal.val() && !self.flags.val().a_not_trapped;
        self.b_trapped.next = self.free_reversal.val() && !self.flags.val().b_not_trapped;
        self.a_turns.next = !self.a_fixed.val() && (self.turns.val() || !self.uncrosses.val());
        self.b_turns.next = !self.b_fixed.val() && (self.turns.val() || !self.uncrosses.val());
        if self.a_trapped.val() || (self.response.val().reverse && self.flags.val().in_cooldown) {
            self.a_turns.next = self.a_turns.val() && !self.reverse_manifold.val().a_separating;
        }
        if self.b_trapped.val() || (self.response.val().reverse && self.flags.val().in_cooldown) {
            self.b_turns.next = self.b_turns.val() && !self.reverse_manifold.val().b_separating;
        }
        self.on_y.next = self.reverse_manifold.val().vertical;
        self.a_whole.next = self.whole.val() && !self.a_trapped.val();
        self.b_whole.next = self.whole.val() && !self.b_trapped.val();
        self.plan.next.a_x = self.a_turns.val() && (self.a_whole.val() || !self.on_y.val());
        self.plan.next.a_y = self.a_turns.val() && (self.a_whole.val() || self.on_y.val());
        self.plan.next.b_x = self.b_turns.val() && (self.b_whole.val() || !self.on_y.val());
        self.plan.next.b_y = self.b_turns.val() && (self.b_whole.val() || self.on_y.val());
    }
}
