//! Which image each sprite shows, and the stepping of its animation.
//!
//! Latency: `image` follows `sprite` by one clock, and `next_image` by two.

use crate::hw::parts::*;

#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Playhead {
    image: ImageAddress,
    tick: Bits<8>,
    /// A host has chosen the image, which ends the scene's animation.
    stopped: Bit,
}

#[derive(LogicBlock, Default)]
pub struct Animator {
    pub clock: Signal<In, Clock>,
    pub edit: Signal<In, Edit>,

    pub sprite: Signal<In, SpriteIndex>,
    pub image: Signal<Out, ImageAddress>,
    /// The image after one more step.
    pub next_image: Signal<Out, ImageAddress>,
    /// Takes that step. `sprite` must have been steady for two clocks.
    pub advance: Signal<In, Bit>,

    any_plays: Param<Bit>,
    no_script: Param<Animation>,
    scripts: Ram<Animation, 10>,
    playheads: Ram<Playhead, 10>,
    stepped: DFF<Playhead>,
}

impl Animator {
    pub fn new(config: &EngineConfig) -> Self {
        let scripts: Vec<_> = config
            .sprites
            .iter()
            .map(|sprite| sprite.animation)
            .collect();
        let any_plays = scripts.iter().any(|script| script.plays);
        let longest = scripts.iter().map(|script| script.last_tick.index()).max();
        let playheads = config.sprites.iter().map(|sprite| Playhead {
            image: sprite.image,
            ..Playhead::default()
        });
        let mut writable = Playhead::default();
        if any_plays || config.hosted {
            writable = Playhead {
                image: config.image_mask(),
                tick: index_mask(longest.unwrap_or(0) + 1).val(),
                stopped: any_plays && config.hosted,
            };
        }
        Self {
            any_plays: Param::new(any_plays),
            scripts: Ram::rom(scripts),
            playheads: Ram::new(playheads.collect(), writable),
            ..Self::default()
        }
    }
}

impl Logic for Animator {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, stepped);
        clock!(self, clock, scripts, playheads);

        self.scripts.read.next = true;
        self.scripts.read_address.next = self.sprite.val();
        self.scripts.write.next = false;
        self.scripts.write_address.next = 0.into();
        self.scripts.write_data.next = self.no_script.val();

        self.stepped.d.next = self.playheads.read_data.val();
        if self.scripts.read_data.val().plays && !self.playheads.read_data.val().stopped {
            self.stepped.d.next.tick = self.playheads.read_data.val().tick + 1;
            if self.playheads.read_data.val().tick == self.scripts.read_data.val().last_tick {
                self.stepped.d.next.tick = 0.into();
                self.stepped.d.next.image =
                    self.playheads.read_data.val().image + self.scripts.read_data.val().stride;
                if self.playheads.read_data.val().image == self.scripts.read_data.val().last {
                    self.stepped.d.next.image = self.scripts.read_data.val().first;
                }
            }
        }

        self.playheads.read.next = true;
        self.playheads.read_address.next = self.sprite.val();
        self.playheads.write.next = self.any_plays.val() && self.advance.val();
        self.playheads.write_address.next = self.sprite.val();
        self.playheads.write_data.next = self.stepped.q.val();
        if self.edit.val().write_image {
            self.playheads.write.next = true;
            self.playheads.write_address.next = self.edit.val().sprite;
            self.playheads.write_data.next.image = self.edit.val().image;
            self.playheads.write_data.next.stopped = true;
        }

        self.image.next = self.playheads.read_data.val().image;
        self.next_image.next = self.image.val();
        if self.any_plays.val() {
            self.next_image.next = self.stepped.q.val().image;
        }
    }
}
