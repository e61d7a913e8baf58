//! Rewrites the velocities of two sprites: each takes the other's, or the negative of its own.
//!
//! An immovable sprite is left as it is. Inputs must hold steady from `start` until `done`.
//!
//! Latency: [`Exchanger::CLOCKS_PER_AXIS`] for each axis.

use crate::hw::parts::*;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Exchange {
    Idle,
    ReadA,
    HoldA,
    ReadB,
    WriteB,
    WriteA,
}

#[derive(LogicBlock, Default)]
pub struct Exchanger {
    pub clock: Signal<In, Clock>,
    pub start: Signal<In, Bit>,
    pub busy: Signal<Out, Bit>,
    pub done: Signal<Out, Bit>,

    pub both_axes: Signal<In, Bit>,
    /// The one axis to change, unless `both_axes`.
    pub only_vertical: Signal<In, Bit>,
    pub negate: Signal<In, Bit>,
    /// Also send the sprites back to where they were before the move.
    pub go_back: Signal<In, Bit>,
    pub a_immovable: Signal<In, Bit>,
    pub b_immovable: Signal<In, Bit>,

    // The axis to read or write, of which sprite.
    pub at_b: Signal<Out, Bit>,
    pub vertical: Signal<Out, Bit>,
    pub velocity: Signal<In, Velocity>,
    pub write: Signal<Out, Bit>,
    pub new_velocity: Signal<Out, Velocity>,
    pub rewind: Signal<Out, Bit>,

    state: DFF<Exchange>,
    on_y: DFF<Bit>,
    /// b's stays on `velocity`, because the store does not read while it writes.
    a_velocity: DFF<Velocity>,
    source: Signal<Local, Velocity>,
}

impl Exchanger {
    pub const CLOCKS_PER_AXIS: usize = 5;
}

impl Logic for Exchanger {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, on_y, a_velocity);

        self.at_b.next =
            self.state.q.val() == Exchange::ReadB || self.state.q.val() == Exchange::WriteB;
        self.vertical.next = self.on_y.q.val();
        self.source.next = self.a_velocity.q.val();
        if self.at_b.val() == self.negate.val() {
            self.source.next = self.velocity.val();
        }
        self.new_velocity.next = self.source.val();
        if self.negate.val() {
            self.new_velocity.next = !self.source.val() + 1;
        }

        self.busy.next = self.state.q.val() != Exchange::Idle;
        self.done.next = false;
        self.write.next = false;
        self.rewind.next = false;
        match self.state.q.val() {
            Exchange::ReadA => self.state.d.next = Exchange::HoldA,
            Exchange::HoldA => {
                self.a_velocity.d.next = self.velocity.val();
                self.rewind.next = self.go_back.val() && !self.a_immovable.val();
                self.state.d.next = Exchange::ReadB;
            }
            Exchange::ReadB => self.state.d.next = Exchange::WriteB,
            Exchange::WriteB => {
                self.write.next = !self.b_immovable.val();
                self.rewind.next = self.go_back.val() && !self.b_immovable.val();
                self.state.d.next = Exchange::WriteA;
            }
            Exchange::WriteA => {
                self.write.next = !self.a_immovable.val();
                if self.both_axes.val() && !self.on_y.q.val() {
                    self.on_y.d.next = true;
                    self.state.d.next = Exchange::ReadA;
                } else {
                    self.done.next = true;
                    self.state.d.next = Exchange::Idle;
                }
            }
            _ => {
                self.on_y.d.next = self.only_vertical.val() && !self.both_axes.val();
                if self.start.val() {
                    self.state.d.next = Exchange::ReadA;
                }
            }
        }
    }
}
