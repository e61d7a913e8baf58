//! Applies a pair's response to the two sprites as they now stand.
//!
//! The [`Gauge`] measures the pair, the [`Pusher`] parts it if the rule says so, and the
//! [`Exchanger`] changes its velocities. This block decides which of those happen.
//!
//! Several responses act only on a *fresh* contact. Repeated on a pair that cannot part at once,
//! they would undo their own work for ever.
//!
//! Latency: at most [`Responder::worst_clocks`] from `hit.valid` to `done`. The other inputs must
//! hold steady meanwhile.

mod exchanger;
mod gauge;
mod pusher;

use super::contact::Contact;
use super::terrain::Walker;
use crate::hw::config::{Arena, Cast, MapConfig, Reactions};
use crate::hw::parts::*;
use crate::hw::world::{Edit, WorldPort};
use exchanger::Exchanger;
use gauge::{Gauge, Reading};
use pusher::Pusher;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Respond {
    Idle,
    Measure,
    Push,
    Decide,
    Exchange,
    Done,
}

#[derive(LogicBlock, Default)]
pub struct Responder {
    pub clock: Signal<In, Clock>,
    pub asset: Signal<In, AssetAccess>,
    pub enabled: Signal<In, Bit>,

    pub contact: Signal<In, Contact>,
    pub reaction: Signal<In, Reaction>,
    pub done: Signal<Out, Bit>,
    pub world: WorldPort,

    no_edit: Param<Edit>,
    gauge: Gauge,
    pusher: Vec<Pusher>,
    exchanger: Exchanger,
    state: DFF<Respond>,
    pushed_apart: DFF<Bit>,
    responds: Signal<Local, Bit>,
    pushes: Signal<Local, Bit>,
    one_immovable: Signal<Local, Bit>,
    /// The axis by which `reverse` judges.
    approach: Signal<Local, Reading>,
    only_rounding: Signal<Local, Bit>,
    spares_fleeing: Signal<Local, Bit>,
    acts: Signal<Local, Bit>,
    at_b: Signal<Local, Bit>,
}

impl Responder {
    pub fn new(
        cast: &Cast,
        arena: Arena,
        walls: Option<&MapConfig>,
        reactions: &Reactions,
    ) -> Self {
        Self {
            gauge: Gauge::new(
                reactions.uses(|each| each.push_out || each.rollback),
                cast.shared_traits(),
            ),
            pusher: optional(reactions.uses(|each| each.push_out), || {
                Pusher::new(arena, walls)
            }),
            ..Self::default()
        }
    }

    /// For sprites of up to `largest` pixels a side.
    pub fn worst_clocks(reactions: &Reactions, tile_size: Option<usize>, largest: usize) -> usize {
        if !reactions.uses(Reaction::responds) {
            return 1;
        }
        let pushing = if reactions.uses(|each| each.push_out) {
            Pusher::CLOCKS + 3 * Walker::worst_clocks(largest, tile_size, largest)
        } else {
            0
        };
        Gauge::CLOCKS + pushing + 2 * Exchanger::CLOCKS_PER_AXIS + 2
    }
}

impl Logic for Responder {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, pushed_apart);
        clock!(self, clock, gauge, exchanger);

        self.responds.next = self.enabled.val()
            && (self.reaction.val().reverse
                || self.reaction.val().elastic
                || self.reaction.val().push_out
                || self.reaction.val().rollback);
        self.pushes.next = self.reaction.val().push_out && !self.gauge.apart.val();
        self.one_immovable.next = self.gauge.a_immovable.val() || self.gauge.b_immovable.val();
        self.approach.next = self.gauge.least.val();
        if self.gauge.least.val().level {
            self.approach.next = self.gauge.deeper.val();
        }
        // A pair that is drawing apart by fractions can round back into contact.
        self.only_rounding.next = self.gauge.least.val().grazing
            && !self.gauge.least.val().closing
            && !self.gauge.deeper.val().closing;
        // Reversing retraces paths, so a sprite rattling in a gap would keep calling its neighbours back.
        self.spares_fleeing.next = self.reaction.val().reverse && self.gauge.either_recoils.val();
        if self.gauge.apart.val() {
            self.acts.next = false;
        } else if self.reaction.val().reverse {
            self.acts.next = self.contact.val().fresh && self.approach.val().closing;
        } else if self.reaction.val().rollback {
            // A player is never trapped, and must not get through by pushing twice.
            self.acts.next = self.contact.val().apart_before
                && ((self.contact.val().fresh && !self.only_rounding.val())
                    || self.gauge.either_steered.val());
        } else {
            self.acts.next = self.gauge.least.val().closing
                && (self.contact.val().fresh
                    || self.pushed_apart.q.val()
                    || !self.one_immovable.val());
        }

        self.gauge.start.next = self.contact.val().valid && self.responds.val();
        self.gauge.traits.next = self.world.traits.val();
        self.gauge.place.next = self.world.place.val();
        self.gauge.velocity.next = self.world.flight.val().velocity;
        self.gauge.recoiling.next = self.world.flight.val().recoil.any();

        self.exchanger.start.next = self.state.q.val() == Respond::Decide && self.acts.val();
        self.exchanger.both_axes.next = self.reaction.val().reverse || self.reaction.val().rollback;
        self.exchanger.only_vertical.next = self.gauge.least.val().vertical;
        self.exchanger.negate.next = self.reaction.val().reverse || self.one_immovable.val();
        self.exchanger.go_back.next = self.reaction.val().rollback;
        self.exchanger.a_immovable.next = self.gauge.a_immovable.val()
            || (self.spares_fleeing.val() && self.approach.val().a_flees);
        self.exchanger.b_immovable.next = self.gauge.b_immovable.val()
            || (self.spares_fleeing.val() && self.approach.val().b_flees);
        self.exchanger.velocity.next = self.world.flight.val().velocity;

        match self.state.q.val() {
            Respond::Idle => {
                self.pushed_apart.d.next = false;
                if self.contact.val().valid && self.responds.val() {
                    self.state.d.next = Respond::Measure;
                } else if self.contact.val().valid {
                    self.state.d.next = Respond::Done;
                }
            }
            Respond::Measure => {
                if self.gauge.done.val() && self.pushes.val() {
                    self.state.d.next = Respond::Push;
                } else if self.gauge.done.val() {
                    self.state.d.next = Respond::Decide;
                }
            }
            Respond::Push => {
                for i in 0..self.pusher.len() {
                    if self.pusher[i].done.val() {
                        self.pushed_apart.d.next = self.pusher[i].parted.val();
                        self.state.d.next = Respond::Decide;
                    }
                }
            }
            Respond::Decide => {
                self.state.d.next = Respond::Done;
                if self.acts.val() {
                    self.state.d.next = Respond::Exchange;
                }
            }
            Respond::Exchange => {
                if self.exchanger.done.val() {
                    self.state.d.next = Respond::Done;
                }
            }
            _ => self.state.d.next = Respond::Idle,
        }
        self.done.next = self.state.q.val() == Respond::Done;

        self.at_b.next = self.gauge.read_b.val();
        self.world.slot.next.vertical = self.gauge.read_vertical.val();
        if self.exchanger.busy.val() {
            self.at_b.next = self.exchanger.at_b.val();
            self.world.slot.next.vertical = self.exchanger.vertical.val();
        }
        self.world.edit.next = self.no_edit.val();
        for i in 0..self.pusher.len() {
            self.pusher[i].clock.next = self.clock.val();
            self.pusher[i].asset.next = self.asset.val();
            self.pusher[i].start.next = self.gauge.done.val() && self.pushes.val();
            self.pusher[i].least.next = self.gauge.least.val();
            self.pusher[i].traits.next = self.world.traits.val();
            self.pusher[i].across.next = self.world.across.val();
            self.pusher[i].place.next = self.world.place.val();
            self.world.edit.next.write_place = self.pusher[i].write.val();
            self.world.edit.next.place = self.pusher[i].new_place.val();
            if self.state.q.val() == Respond::Push {
                self.at_b.next = self.pusher[i].at_b.val();
                self.world.slot.next.vertical = self.pusher[i].vertical.val();
            }
        }
        self.world.slot.next.sprite = self.contact.val().a;
        if self.at_b.val() {
            self.world.slot.next.sprite = self.contact.val().b;
        }
        self.world.claim.next = self.state.q.val() != Respond::Idle && !self.done.val();
        self.world.edit.next.write_velocity = self.exchanger.write.val();
        self.world.edit.next.velocity = self.exchanger.new_velocity.val();
        self.world.edit.next.turned = true;
        self.world.edit.next.rewind = self.exchanger.rewind.val();
    }
}
