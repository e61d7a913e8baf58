//! The velocity solver rewrites the velocities of two sprites in the world, along X and then Y.
//!
//! Each component that `plan` selects takes the other sprite's value or, with `negate`, the negative of its
//! own. The same write restarts the cooldown on that axis.
//!
//! Latency: `done` comes `timing::SOLVE_VELOCITIES` clocks after `start`. `plan` must hold steady meanwhile.

use super::address::PairAddress;
use crate::parts::*;
use crate::world::{COOLDOWN_STEPS, MotionState};

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum State {
    Idle,
    ReadA,
    ReadB,
    WriteB,
    RereadA,
    WriteA,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Plan {
    // These four flags select the velocity components that change.
    pub a_x: Bit,
    pub a_y: Bit,
    pub b_x: Bit,
    pub b_y: Bit,
    pub negate: Bit,
    /// The sprite returns to its position from before the move.
    pub a_goes_back: Bit,
    pub b_goes_back: Bit,
    /// On each axis that changes, the sprite is pinned for the rest of the step.
    pub pin: Bit,
    /// The change counts as a reversal, towards the three that make a sprite trapped.
    pub counts_reversal: Bit,
}

#[derive(LogicBlock, Default)]
pub struct VelocitySolver {
    pub clock: Signal<In, Clock>,
    pub start: Signal<In, Bit>,
    pub plan: Signal<In, Plan>,
    pub done: Signal<Out, Bit>,

    // These connect to the world. Each word is read just before it is written.
    pub address: Signal<Out, PairAddress>,
    pub motion: Signal<In, MotionState>,
    pub write: Signal<Out, Bit>,
    /// The position that the world returns is the one from before the move, and is to be written.
    pub write_position: Signal<Out, Bit>,
    pub new_motion: Signal<Out, MotionState>,

    cooldown_steps: Param<Bits<4>>,
    state: DFF<State>,
    on_y: DFF<Bit>,
    /// This holds the velocity of the sprite that is not being written.
    other: DFF<Velocity>,
    stores: DFF<Bit>,
    goes_back: DFF<Bit>,
    a_changes: Signal<Local, Bit>,
    b_changes: Signal<Local, Bit>,
    writing: Signal<Local, Bit>,
}

impl VelocitySolver {
    pub fn new() -> Self {
        Self {
            cooldown_steps: Param::of(COOLDOWN_STEPS),
            ..Self::default()
        }
    }
}

impl Logic for VelocitySolver {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, on_y, other, stores, goes_back);
        self.a_changes.next = self.plan.val().a_x;
        self.b_changes.next = self.plan.val().b_x;
        if self.on_y.q.val() {
            self.a_changes.next = self.plan.val().a_y;
            self.b_changes.next = self.plan.val().b_y;
        }

        self.stores.d.next = (self.state.q.val() == State::ReadB && self.b_changes.val())
            || (self.state.q.val() == State::RereadA && self.a_changes.val());
        self.write.next = self.stores.q.val();
        self.goes_back.d.next = (self.state.q.val() == State::ReadB && self.plan.val().b_goes_back)
            || (self.state.q.val() == State::RereadA && self.plan.val().a_goes_back);
        self.write_position.next = self.goes_back.q.val();
        match self.state.q.val() {
            State::ReadA => self.state.d.next = State::ReadB,
            State::ReadB => {
                self.other.d.next = self.motion.val().velocity;
                self.state.d.next = State::WriteB;
            }
            State::WriteB => {
                self.other.d.next = self.motion.val().velocity;
                self.state.d.next = State::RereadA;
            }
            State::RereadA => self.state.d.next = State::WriteA,
            State::WriteA => {
                self.on_y.d.next = !self.on_y.q.val();
                self.state.d.next = State::ReadA;
                if self.on_y.q.val() {
                    self.state.d.next = State::Idle;
                }
            }
            _ => {
                if self.start.val() {
                    self.state.d.next = State::ReadA;
                }
            }
        }
        self.done.next = self.state.q.val() == State::WriteA && self.on_y.q.val();

        self.writing.next =
            self.state.q.val() == State::WriteA || self.state.q.val() == State::WriteB;
        self.address.next.busy = self.state.q.val() != State::Idle;
        self.address.next.at_b =
            self.state.q.val() == State::ReadB || self.state.q.val() == State::WriteB;
        self.address.next.vertical = self.on_y.q.val();
        // Reads address the position from before the move, which a rollback then writes as the current one.
        self.address.next.at_start = !self.writing.val();

        self.new_motion.next = self.motion.val();
        self.new_motion.next.velocity = self.other.q.val();
        if self.plan.val().negate {
            self.new_motion.next.velocity = !self.motion.val().velocity + 1;
        }
        self.new_motion.next.cooldown = self.cooldown_steps.val();
        self.new_motion.next.entered_band = false;
        self.new_motion.next.pinned = self.plan.val().pin;
        if self.plan.val().counts_reversal && !self.motion.val().reversals.all() {
            self.new_motion.next.reversals = self.motion.val().reversals + 1;
        }
    }
}
