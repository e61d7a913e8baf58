//! Moves two overlapping sprites apart along one axis until their boxes just touch.
//!
//! It takes three turns: `a` goes half the depth, rounded down; `b` goes the rest; and `a` goes
//! whatever a wall kept `b` from going. An immovable sprite misses its turns. If the walls leave
//! no room, neither sprite moves at all, so that it can leave under its own velocity.
//!
//! Latency: [`Pusher::CLOCKS`], plus the mover's time for three trips.

use super::gauge::Reading;
use crate::hw::config::{Arena, MapConfig};
use crate::hw::parts::*;
use crate::hw::step::terrain::Terrain;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Push {
    Idle,
    ReadAcross,
    ReadAlong,
    Launch,
    Travel,
    ReadBack,
    Commit,
    Done,
}

#[derive(LogicBlock, Default)]
pub struct Pusher {
    pub clock: Signal<In, Clock>,
    pub asset: Signal<In, AssetAccess>,

    /// `least` and the traits must hold steady from here until `done`.
    pub start: Signal<In, Bit>,
    pub least: Signal<In, Reading>,
    pub done: Signal<Out, Bit>,
    /// With `done`: there was room.
    pub parted: Signal<Out, Bit>,

    // The axis to read or write, of which sprite.
    pub at_b: Signal<Out, Bit>,
    pub vertical: Signal<Out, Bit>,
    pub place: Signal<In, Place>,
    pub across: Signal<In, Coordinate>,
    pub traits: Signal<In, Traits>,
    pub write: Signal<Out, Bit>,
    pub new_place: Signal<Out, Place>,

    terrain: Terrain,
    state: DFF<Push>,
    turn: DFF<Bits<2>>,
    /// The depth not yet undone.
    rest: DFF<Bits<8>>,
    share: DFF<Bits<8>>,
    a_pixel: DFF<Coordinate>,
    b_pixel: DFF<Coordinate>,
    backward: Signal<Local, Bit>,
}

impl Pusher {
    pub const CLOCKS: usize = 14;

    pub fn new(arena: Arena, walls: Option<&MapConfig>) -> Self {
        Self {
            terrain: Terrain::new(arena, walls),
            ..Self::default()
        }
    }
}

impl Logic for Pusher {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, turn, rest, share, a_pixel, b_pixel);
        clock!(self, clock, terrain);

        self.at_b.next = self.turn.q.val().get_bit(0);
        self.vertical.next = self.least.val().vertical ^ (self.state.q.val() == Push::ReadAcross);
        self.backward.next = self.least.val().a_first ^ self.at_b.val();
        self.new_place.next.fraction = self.place.val().fraction;
        self.new_place.next.pixel = self.a_pixel.q.val();
        if self.at_b.val() {
            self.new_place.next.pixel = self.b_pixel.q.val();
        }

        self.terrain.asset.next = self.asset.val();
        self.terrain.traits.next = self.traits.val();
        self.terrain.trip.next.start = self.state.q.val() == Push::Launch;
        self.terrain.trip.next.vertical = self.least.val().vertical;
        self.terrain.trip.next.across = self.across.val();
        self.terrain.trip.next.from = self.place.val().pixel;
        if self.turn.q.val() == 2 {
            self.terrain.trip.next.from = self.a_pixel.q.val();
        }
        self.terrain.trip.next.distance = self.share.q.val();
        if self.backward.val() {
            self.terrain.trip.next.distance = !self.share.q.val() + 1;
        }

        match self.state.q.val() {
            Push::Idle => {
                self.turn.d.next = 0.into();
                self.rest.d.next = bit_cast::<8, 7>(self.least.val().depth);
                if self.start.val() {
                    self.state.d.next = Push::ReadAcross;
                }
            }
            Push::ReadAcross => self.state.d.next = Push::ReadAlong,
            Push::ReadAlong => {
                if self.traits.val().immovable {
                    self.share.d.next = 0.into();
                } else if self.turn.q.val() == 0 {
                    self.share.d.next = self.rest.q.val() >> 1;
                } else {
                    self.share.d.next = self.rest.q.val();
                }
                self.state.d.next = Push::Launch;
            }
            Push::Launch => {
                self.rest.d.next = self.rest.q.val() - self.share.q.val();
                self.state.d.next = Push::Travel;
            }
            Push::Travel => {
                if self.terrain.arrival.val().done {
                    if self.backward.val() {
                        self.rest.d.next = self.rest.q.val() - self.terrain.arrival.val().shortfall;
                    } else {
                        self.rest.d.next = self.rest.q.val() + self.terrain.arrival.val().shortfall;
                    }
                    if self.at_b.val() {
                        self.b_pixel.d.next = self.terrain.arrival.val().position;
                    } else {
                        self.a_pixel.d.next = self.terrain.arrival.val().position;
                    }
                    self.turn.d.next = self.turn.q.val() + 1;
                    self.state.d.next = Push::ReadAcross;
                    if self.turn.q.val() == 2 {
                        self.state.d.next = Push::ReadBack;
                    }
                }
            }
            // The turn runs on through 3 and 0, to write b and then a.
            Push::ReadBack => self.state.d.next = Push::Commit,
            Push::Commit => {
                self.turn.d.next = 0.into();
                self.state.d.next = Push::Done;
                if self.at_b.val() {
                    self.state.d.next = Push::ReadBack;
                }
            }
            _ => self.state.d.next = Push::Idle,
        }

        self.parted.next = !self.rest.q.val().any();
        self.write.next = self.state.q.val() == Push::Commit && self.parted.val();
        self.done.next = self.state.q.val() == Push::Done;
    }
}
