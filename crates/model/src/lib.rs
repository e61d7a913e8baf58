//! This is the reference model, which implements `docs/physics.md` and `docs/rules.md` in plain Rust.
//!
//! It is the tests' oracle, so it shares no logic with the circuit and takes the obvious way
//! everywhere. It cannot see the circuit or the compiler. It is told only a scene's
//! [`StepLimits`], so that it gives up where an overloaded circuit does.

mod anim_state;
mod background;
mod behaviour;
mod behaviour_state;
mod body;
mod colors;
mod contact;
mod contact_queue;
mod floor;
pub mod frame;
mod game;
mod grid;
mod manifold;
mod motion;
mod obstacles;
mod picture;
mod placing;
mod pose;
mod response;
mod rules;
mod sound;
mod spatial_hash;
mod text;
mod workload;

use crate::frame::{Frame, LINES_PER_FRAME};
use background::{Background, Viewpoint};
pub use game::Game;
use rules::{Bindings, World};
use scene::{Expr, Pads, Scene};
use sound::Mixer;
pub use workload::{Bins, Costs, PlacingCosts, StepLimits};

/// Returns the value of an expression that names no sprite, in a scene as it starts.
pub fn evaluate(scene: &Scene, expr: &Expr) -> i32 {
    World::new(scene, None).value(expr, Bindings::default())
}

pub struct Model {
    game: Game,
    background: Background,
    mixer: Mixer,
}

impl Model {
    pub fn new(scene: &Scene, limits: StepLimits) -> Self {
        Self {
            game: Game::new(scene, limits),
            background: Background::default(),
            mixer: Mixer::default(),
        }
    }

    /// Returns the current frame, and then steps to the next.
    pub fn next_frame(&mut self, pads: Pads) -> Frame {
        // The buttons are read before the picture begins, so its texts already see them.
        self.game.world.take_buttons(pads);
        let frame = self.show();
        self.game.finish_frame();
        frame
    }

    fn show(&mut self) -> Frame {
        let world = &mut self.game.world;
        let viewpoint = Viewpoint::of(world);
        let has_moved = viewpoint != self.background.viewpoint;
        if std::mem::take(&mut world.map_has_changed) || has_moved || self.background.is_animated {
            self.background = Background::new(&world.scene, viewpoint, world.shown_steps);
        }
        let (mut pixels, lost_sprites) =
            picture::paint(&self.background, &world.scene, &world.bodies);
        text::write_texts(&mut pixels, world);
        if let Some(brightness) = world.scene.script.brightness() {
            let brightness = world.value(&brightness, Bindings::default());
            pixels
                .iter_mut()
                .for_each(|pixel| *pixel = colors::fade(*pixel, brightness));
        }
        let (commands, sounds) = (std::mem::take(&mut world.commands), &world.scene.sounds);
        let music = (!sounds.is_empty()).then(|| self.mixer.next_frame(sounds, commands));

        let mut state = self.game.state();
        state.overflow |= lost_sprites;
        let lines = (state.frame * LINES_PER_FRAME as u64..).take(LINES_PER_FRAME);
        Frame {
            sound: lines.map(|line| state.led && line % 32 >= 16).collect(),
            state,
            pixels,
            music,
            busy_clocks: None,
        }
    }
}
