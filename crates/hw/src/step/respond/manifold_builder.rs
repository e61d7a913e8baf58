//! This block measures a contact for the contact solver: its axis, the sprites' order, and the depth.
//!
//! It reads both sprites from the world in four rounds of five clocks: X and Y before the move, and then X
//! and Y now. It builds a manifold for each axis, and then chooses the axis that the sprites met along.
//!
//! Latency: `done` comes `timing::MEASURE_CONTACT` clocks after `start`. The results hold until the next
//! `start`.

use super::address::PairAddress;
use super::manifold::Manifold;
use super::normal_select::{Approach, NormalSelect};
use super::penetration::Penetration;
use crate::parts::*;
use crate::world::MotionState;
use cartridge::{Contacts, SpritePool};

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Measure {
    Idle,
    ReadA,
    ReadB,
    Subtract,
    Compare,
    Keep,
    Done,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct PairFlags {
    pub a_immovable: Bit,
    pub b_immovable: Bit,
    /// The sprite is not trapped, because on at least one axis it has been reversed fewer than three times.
    pub a_not_trapped: Bit,
    pub b_not_trapped: Bit,
    /// The sprite began this step inside an immovable one that it had bounced off.
    pub a_was_pinned: Bit,
    pub b_was_pinned: Bit,
    /// `in_cooldown` and `steered` are each set if they are true of either sprite.
    pub in_cooldown: Bit,
    pub steered: Bit,
}

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct ManifoldBuilder {
    pub clock: Signal<In, Clock>,
    pub start: Signal<In, Bit>,
    pub done: Signal<Out, Bit>,
    /// The sprites keep their order from before the move, even if their boxes overlapped then.
    pub trust_start: Signal<In, Bit>,
    /// This chooses the axis of least depth, whichever axis the sprites approached along.
    pub by_depth: Signal<In, Bit>,
    pub crossed: Signal<In, Bit>,
    pub one_way: Signal<In, Bit>,

    // These connect to the world, which returns a word a clock after it is addressed.
    pub address: Signal<Out, PairAddress>,
    pub position: Signal<In, Position>,
    pub motion: Signal<In, MotionState>,
    pub attrs: Signal<In, Attributes>,

    pub flags: Signal<Out, PairFlags>,
    pub approach: Signal<Out, Approach>,
    /// `along` is the manifold of the axis that the sprites met along, and `other` is that of the other axis.
    /// They may still be swapped in the clock of `done`, and are right from the next.
    pub along: Signal<Out, Manifold>,
    pub other: Signal<Out, Manifold>,

    penetration: Penetration,
    normal: NormalSelect,
    state: DFF<Measure>,
    /// The four rounds measure X and Y before the move, and then X and Y now.
    round: DFF<Bits<2>>,

    take_a: Signal<Local, Bit>,
    take_b: Signal<Local, Bit>,
    none: Param<PairFlags>,
    known: DFF<PairFlags>,
    not_trapped: Signal<Local, Bit>,
}

impl ManifoldBuilder {
    pub fn new(pool: &SpritePool, contacts: &Contacts) -> Self {
        let may_have_parted = contacts.has_crossings
            || contacts.turned.is_some()
            || contacts
                .responses
                .uses(|each| each.push_out || each.rollback);
        Self {
            penetration: Penetration::new(pool, may_have_parted, contacts.turned.is_some()),
            normal: NormalSelect::new(may_have_parted),
            ..Self::default()
        }
    }
}

impl Logic for ManifoldBuilder {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, round, known);
        clock!(self, clock, penetration, normal);
        match self.state.q.val() {
            Measure::Idle => {
                if self.start.val() {
                    self.state.d.next = Measure::ReadA;
                }
            }
            Measure::ReadA => self.state.d.next = Measure::ReadB,
            Measure::ReadB => self.state.d.next = Measure::Subtract,
            Measure::Subtract => self.state.d.next = Measure::Compare,
            Measure::Compare => self.state.d.next = Measure::Keep,
            Measure::Keep => {
                self.round.d.next = self.round.q.val() + 1;
                self.state.d.next = Measure::ReadA;
                if self.round.q.val().all() {
                    self.state.d.next = Measure::Done;
                }
            }
            _ => self.state.d.next = Measure::Idle,
        }
        self.done.next = self.state.q.val() == Measure::Done;
        self.address.next.busy = self.state.q.val() != Measure::Idle;
        self.address.next.at_b = self.state.q.val() != Measure::ReadA;
        self.address.next.vertical = self.round.q.val().get_bit(0);
        self.address.next.at_start = !self.round.q.val().get_bit(1);

        self.penetration.vertical.next = self.address.val().vertical;
        self.penetration.take_a.next = self.state.q.val() == Measure::ReadB;
        self.penetration.position.next = self.position.val();
        self.penetration.motion.next = self.motion.val();
        self.penetration.attrs.next = self.attrs.val();
        self.penetration.a_first.next = self.normal.a_first.val();

        self.normal.keep.next = self.state.q.val() == Measure::Keep;
        self.normal.choose.next = self.done.val();
        self.normal.at_start.next = self.address.val().at_start;
        self.normal.vertical.next = self.address.val().vertical;
        self.normal.order.next = self.penetration.order.val();
        self.normal.latest.next = self.penetration.manifold.val();
        self.normal.trust_start.next = self.trust_start.val();
        self.normal.by_depth.next = self.by_depth.val();
        self.normal.crossed.next = self.crossed.val();
        self.normal.one_way.next = self.one_way.val();
        self.approach.next = self.normal.approach.val();
        self.along.next = self.normal.along.val();
        self.other.next = self.normal.other.val();
        self.take_a.next = self.state.q.val() == Measure::ReadB;
        self.take_b.next = self.state.q.val() == Measure::Keep;

        // The flags that a response needs are latched as each sprite is read.
        self.flags.next = self.known.q.val();
        self.not_trapped.next = !self.motion.val().reversals.all();
        if self.take_a.val() {
            self.known.d.next.a_immovable = self.attrs.val().immovable;
            self.known.d.next.a_not_trapped =
                self.flags.val().a_not_trapped || self.not_trapped.val();
            self.known.d.next.a_was_pinned =
                self.flags.val().a_was_pinned || self.motion.val().was_pinned;
        }
        if self.take_b.val() {
            self.known.d.next.b_immovable = self.attrs.val().immovable;
            self.known.d.next.b_not_trapped =
                self.flags.val().b_not_trapped || self.not_trapped.val();
            self.known.d.next.b_was_pinned =
                self.flags.val().b_was_pinned || self.motion.val().was_pinned;
        }
        if self.take_a.val() || self.take_b.val() {
            self.known.d.next.in_cooldown =
                self.flags.val().in_cooldown || self.motion.val().cooldown.any();
            self.known.d.next.steered = self.flags.val().steered || self.attrs.val().steered;
        }
        if self.start.val() {
            self.known.d.next = self.none.val();
        }
    }
}
