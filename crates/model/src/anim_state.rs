//! Tracks which frame of its sheet a sprite shows.

use scene::{Animation, Look};

#[derive(Clone, Copy, Default)]
pub struct AnimState {
    /// This indexes the sprite's own list of animations.
    animation: usize,
    steps: usize,
    /// A rule has chosen this frame, which stays until an animation is shown.
    pub held: Option<usize>,
}

impl AnimState {
    pub fn frame(self, look: &Look) -> usize {
        let playing = &look.animations()[self.animation];
        self.held
            .unwrap_or(playing.first + self.steps / playing.period % playing.frames)
    }

    pub fn advance(&mut self, look: &Look, is_moving: bool) {
        let waits =
            (look.animations().get(self.animation)).is_some_and(|playing| playing.while_moving);
        self.steps = if waits && !is_moving {
            0
        } else {
            self.steps + 1
        };
    }

    /// Starts the animation called `name`. If it is playing already, under any name, it carries on.
    pub fn choose(&mut self, look: &Look, name: &str) {
        let all = look.animations();
        let playback = |each: &Animation| (each.first, each.frames, each.period, each.while_moving);
        if let Some(animation) = all.iter().position(|known| known.name == name)
            && (self.held.is_some() || playback(&all[animation]) != playback(&all[self.animation]))
        {
            *self = Self {
                animation,
                ..Self::default()
            };
        }
    }
}
