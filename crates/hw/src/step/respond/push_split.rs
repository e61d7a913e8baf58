//! This block of the position solver splits the depth of a push between two sprites, in up to three turns.
//!
//! First `a` tries to move half the depth, rounded down. Then `b` tries the rest. If `b` falls short, `a`
//! starts again and tries whatever `b` left. Each turn is a pulse on `allot`, an optional one on `clip`, and
//! one on `settle`.
//!
//! Latency: each output follows its strobe by one clock.

use super::manifold::Manifold;
use super::manifold_builder::PairFlags;
use crate::parts::*;

#[derive(LogicBlock, Default)]
pub struct PushSplit {
    pub clock: Signal<In, Clock>,
    pub manifold: Signal<In, Manifold>,
    /// This returns to the first turn.
    pub restart: Signal<In, Bit>,
    /// A pulse sets the share for this turn. A sprite that is immovable or pinned gets none.
    pub allot: Signal<In, Bit>,
    pub flags: Signal<In, PairFlags>,
    /// A pulse subtracts `excess` from the share, but not below zero.
    pub clip: Signal<In, Bit>,
    pub excess: Signal<In, Bits<8>>,
    /// A pulse ends the turn. `shortfall` is the part of `distance` that the sprite could not travel.
    pub settle: Signal<In, Bit>,
    pub shortfall: Signal<In, Bits<8>>,

    pub turn: Signal<Out, Bits<2>>,
    /// This is the share with its direction, in two's complement.
    pub distance: Signal<Out, Bits<8>>,
    pub backward: Signal<Out, Bit>,
    /// The two moves make up the whole depth. This is valid after the second or third turn.
    pub enough: Signal<Out, Bit>,

    turns: DFF<Bits<2>>,
    /// This is the share that the next turn will try: half the depth, and then what the last move left over.
    rest: DFF<Bits<8>>,
    share: DFF<Bits<8>>,
    whole: DFF<Bit>,
    is_fixed: Signal<Local, Bit>,
    depth: Signal<Local, Bits<8>>,
    travelled: Signal<Local, Bits<8>>,
}

impl Logic for PushSplit {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, turns, rest, share, whole);
        self.turn.next = self.turns.q.val();
        self.backward.next = self.manifold.val().a_first ^ self.turns.q.val().get_bit(0);
        self.is_fixed.next = self.flags.val().a_immovable || self.manifold.val().a_pinned;
        if self.turns.q.val().get_bit(0) {
            self.is_fixed.next = self.flags.val().b_immovable || self.manifold.val().b_pinned;
        }
        self.depth.next = bit_cast::<8, SIZE_BITS>(self.manifold.val().depth);
        self.distance.next = self.share.q.val();
        self.travelled.next = self.share.q.val() - self.shortfall.val();
        if self.backward.val() {
            self.distance.next = !self.share.q.val() + 1;
            self.travelled.next = self.share.q.val() + self.shortfall.val();
        }
        self.enough.next = self.whole.q.val();

        if self.restart.val() {
            self.turns.d.next = 0.into();
            self.rest.d.next = self.depth.val() >> 1;
        } else if self.allot.val() {
            self.share.d.next = self.rest.q.val();
            if self.is_fixed.val() {
                self.share.d.next = 0.into();
            }
        } else if self.clip.val() {
            self.share.d.next = self.share.q.val() - self.excess.val();
            if self.excess.val() > self.share.q.val() {
                self.share.d.next = 0.into();
            }
        } else if self.settle.val() {
            self.turns.d.next = self.turns.q.val() + 1;
            self.rest.d.next = self.depth.val() - self.travelled.val();
            self.whole.d.next =
                self.turns.q.val().any() && self.travelled.val() == self.rest.q.val();
        }
    }
}
