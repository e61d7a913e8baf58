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

use super::parts::*;
use super::physics::Mover;
use super::physics::motion_store::MotionAccess;
use super::physics::terrain::Terrain;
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

    pub hit: Signal<In, Hit>,
    pub apart_before: Signal<In, Bit>,
    pub rule: Signal<In, Rule>,
    pub traits_a: Signal<In, Traits>,
    pub traits_b: Signal<In, Traits>,
    pub done: Signal<Out, Bit>,

    pub access: Signal<Out, MotionAccess>,
    pub place: Signal<In, Place>,
    pub velocity: Signal<In, Velocity>,
    pub recoiling: Signal<In, Bit>,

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
    slot: Signal<Local, Slot>,
}

impl Responder {
    pub fn new(config: &EngineConfig) -> Self {
        Self {
            gauge: Gauge::new(config.uses(|rule| rule.push_out || rule.rollback)),
            pusher: optional(config.uses(|rule| rule.push_out), || Pusher::new(config)),
            ..Self::default()
        }
    }

    /// For sprites of up to `largest` pixels a side.
    pub fn worst_clocks(config: &EngineConfig, largest: usize) -> usize {
        if !config.uses(|rule| rule.reverse || rule.elastic || rule.push_out || rule.rollback) {
            return 1;
        }
        let tile_size = Terrain::solid_map(config).map(|map| map.tile_size);
        let pushing = if config.uses(|rule| rule.push_out) {
            Pusher::CLOCKS + 3 * Mover::worst_clocks(largest, tile_size, largest)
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
            && (self.rule.val().reverse
                || self.rule.val().elastic
                || self.rule.val().push_out
                || self.rule.val().rollback);
        self.pushes.next = self.rule.val().push_out && !self.gauge.apart.val();
        self.one_immovable.next = self.traits_a.val().immovable || self.traits_b.val().immovable;
        self.approach.next = self.gauge.least.val();
        if self.gauge.least.val().level {
            self.approach.next = self.gauge.deeper.val();
        }
        // A pair that is drawing apart by fractions can round back into contact.
        self.only_rounding.next = self.gauge.least.val().grazing
            && !self.gauge.least.val().closing
            && !self.gauge.deeper.val().closing;
        // Reversing retraces paths, so a sprite rattling in a gap would keep calling its neighbours back.
        self.spares_fleeing.next = self.rule.val().reverse && self.gauge.either_recoils.val();
        if self.gauge.apart.val() {
            self.acts.next = false;
        } else if self.rule.val().reverse {
            self.acts.next = self.hit.val().fresh && self.approach.val().closing;
        } else if self.rule.val().rollback {
            // A player is never trapped, and must not get through by pushing twice.
            self.acts.next = self.apart_before.val()
                && ((self.hit.val().fresh && !self.only_rounding.val())
                    || self.traits_a.val().steered
                    || self.traits_b.val().steered);
        } else {
            self.acts.next = self.gauge.least.val().closing
                && (self.hit.val().fresh || self.pushed_apart.q.val() || !self.one_immovable.val());
        }

        self.gauge.start.next = self.hit.val().valid && self.responds.val();
        self.gauge.traits_a.next = self.traits_a.val();
        self.gauge.traits_b.next = self.traits_b.val();
        self.gauge.place.next = self.place.val();
        self.gauge.velocity.next = self.velocity.val();
        self.gauge.recoiling.next = self.recoiling.val();

        self.exchanger.start.next = self.state.q.val() == Respond::Decide && self.acts.val();
        self.exchanger.both_axes.next = self.rule.val().reverse || self.rule.val().rollback;
        self.exchanger.only_vertical.next = self.gauge.least.val().vertical;
        self.exchanger.negate.next = self.rule.val().reverse || self.one_immovable.val();
        self.exchanger.go_back.next = self.rule.val().rollback;
        self.exchanger.a_immovable.next = self.traits_a.val().immovable
            || (self.spares_fleeing.val() && self.approach.val().a_flees);
        self.exchanger.b_immovable.next = self.traits_b.val().immovable
            || (self.spares_fleeing.val() && self.approach.val().b_flees);
        self.exchanger.velocity.next = self.velocity.val();

        match self.state.q.val() {
            Respond::Idle => {
                self.pushed_apart.d.next = false;
                if self.hit.val().valid && self.responds.val() {
                    self.state.d.next = Respond::Measure;
                } else if self.hit.val().valid {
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
        self.slot.next.vertical = self.gauge.read_vertical.val();
        if self.exchanger.busy.val() {
            self.at_b.next = self.exchanger.at_b.val();
            self.slot.next.vertical = self.exchanger.vertical.val();
        }
        self.access.next.write_place = false;
        self.access.next.place = self.place.val();
        for i in 0..self.pusher.len() {
            self.pusher[i].clock.next = self.clock.val();
            self.pusher[i].asset.next = self.asset.val();
            self.pusher[i].start.next = self.gauge.done.val() && self.pushes.val();
            self.pusher[i].least.next = self.gauge.least.val();
            self.pusher[i].traits_a.next = self.traits_a.val();
            self.pusher[i].traits_b.next = self.traits_b.val();
            self.pusher[i].place.next = self.place.val();
            self.access.next.write_place = self.pusher[i].write.val();
            self.access.next.place = self.pusher[i].new_place.val();
            if self.state.q.val() == Respond::Push {
                self.at_b.next = self.pusher[i].at_b.val();
                self.slot.next.vertical = self.pusher[i].vertical.val();
            }
        }
        self.slot.next.sprite = self.hit.val().a;
        if self.at_b.val() {
            self.slot.next.sprite = self.hit.val().b;
        }
        self.access.next.slot = self.slot.val();
        self.access.next.write_velocity = self.exchanger.write.val();
        self.access.next.velocity = self.exchanger.new_velocity.val();
        self.access.next.turned = true;
        self.access.next.remember = false;
        self.access.next.rewind = self.exchanger.rewind.val();
    }
}
