//! This block of the motion stage works out a sprite's animation state after one more step.
//!
//! It counts ticks, and moves to the next image after the last tick of a frame. An animation that *idles*
//! waits at its first image while the sprite stands still.
//!
//! Latency: `stepped` follows `anim` by two clocks, and `velocity` by one.

use crate::parts::*;
use crate::world::AnimState;
use cartridge::{Animation, MotionParams, SpritePool};

#[derive(LogicBlock, Default)]
pub struct Animator {
    pub clock: Signal<In, Clock>,
    pub anim: Signal<In, AnimState>,
    // These describe the current axis after its move. X must come first, and then Y.
    pub vertical: Signal<In, Bit>,
    pub params: Signal<In, MotionParams>,
    pub velocity: Signal<In, Velocity>,
    pub stepped: Signal<Out, AnimState>,
    /// `stepped` must be stored with this axis. This is high for Y, in a scene that has animations.
    pub due: Signal<Out, Bit>,

    any_plays: Param<Bit>,
    animations: Rom<Animation, ANIM_ID_BITS>,
    later: DFF<AnimState>,
    moves_along_x: DFF<Bit>,
    is_moving: Signal<Local, Bit>,
}

impl Animator {
    pub fn new(pool: &SpritePool) -> Self {
        let still = Animation::default();
        Self {
            any_plays: Param::new(!pool.animations.is_empty()),
            animations: Rom::new([&[still][..], &pool.animations].concat())
                .labelled(label::ANIMATIONS_AND_RESPONSES),
            ..Self::default()
        }
    }
}

impl Logic for Animator {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, later, moves_along_x);
        clock!(self, clock, animations);
        self.animations.read.next = true;
        self.animations.address.next = self.anim.val().anim_id;

        // Falling does not count as moving, because gravity always presses a sprite into the one that it
        // stands on.
        if !self.vertical.val() {
            self.moves_along_x.d.next = self.velocity.val().any();
        }
        self.is_moving.next =
            self.moves_along_x.q.val() || (self.velocity.val().any() && !self.params.val().falls);

        self.later.d.next = self.anim.val();
        if self.animations.data.val().idles && !self.is_moving.val() {
            self.later.d.next.tick = 0.into();
            self.later.d.next.image = self.animations.data.val().first;
        } else if self.animations.data.val().plays {
            self.later.d.next.tick = self.anim.val().tick + 1;
            if self.anim.val().tick == self.animations.data.val().last_tick {
                self.later.d.next.tick = 0.into();
                self.later.d.next.image = self.anim.val().image + self.animations.data.val().stride;
                if self.anim.val().image == self.animations.data.val().last {
                    self.later.d.next.image = self.animations.data.val().first;
                }
            }
        }
        self.stepped.next = self.later.q.val();
        // These never change here, so they need no register.
        self.stepped.next.pose = self.anim.val().pose;
        self.stepped.next.style = self.anim.val().style;
        self.due.next = self.any_plays.val() && self.vertical.val();
    }
}
