//! Where a sprite's animation stands after one more step.
//!
//! Latency: `stepped` follows `sprite` by two clocks, and `playhead` by one.

use crate::hw::config::{Animation, Cast};
use crate::hw::parts::*;
use crate::hw::world::Playhead;

#[derive(LogicBlock, Default)]
pub struct Animator {
    pub clock: Signal<In, Clock>,
    pub sprite: Signal<In, SpriteIndex>,
    pub playhead: Signal<In, Playhead>,
    pub stepped: Signal<Out, Playhead>,
    /// Some sprite is animated.
    pub in_use: Signal<Out, Bit>,

    any_plays: Param<Bit>,
    no_script: Param<Animation>,
    scripts: Ram<Animation, INDEX_BITS>,
    script: Signal<Local, Animation>,
    later: DFF<Playhead>,
}

impl Animator {
    pub fn new(cast: &Cast) -> Self {
        let scripts = || cast.sprites.iter().map(|sprite| sprite.animation);
        Self {
            any_plays: Param::new(scripts().any(|script| script.plays)),
            scripts: Ram::rom(scripts().collect()),
            ..Self::default()
        }
    }
}

impl Logic for Animator {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, later);
        clock!(self, clock, scripts);

        self.scripts.read.next = true;
        self.scripts.read_address.next = self.sprite.val();
        self.scripts.write.next = false;
        self.scripts.write_address.next = 0.into();
        self.scripts.write_data.next = self.no_script.val();
        self.script.next = self.scripts.read_data.val();

        self.later.d.next = self.playhead.val();
        if self.script.val().plays && !self.playhead.val().stopped {
            self.later.d.next.tick = self.playhead.val().tick + 1;
            if self.playhead.val().tick == self.script.val().last_tick {
                self.later.d.next.tick = 0.into();
                self.later.d.next.image = self.playhead.val().image + self.script.val().stride;
                if self.playhead.val().image == self.script.val().last {
                    self.later.d.next.image = self.script.val().first;
                }
            }
        }
        self.stepped.next = self.later.q.val();
        self.in_use.next = self.any_plays.val();
    }
}
