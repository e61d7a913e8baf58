//! Checks a scene's promises while it is simulated.
//!
//! A promise makes no hardware, and can name values that no port of the circuit shows. So it is worked out in a copy of
//! the game that the model plays alongside, and each frame of the circuit must agree with that copy.

use anyhow::{Result, ensure};

use crate::{State, limits};
use model::Game;
use scene::{Claim, Pads, Promise, Scene, Wording};

/// Returns a scene's game at power-on, with the claims that `wordings` make of it.
pub fn game_with<'a>(
    scene: &Scene,
    wordings: impl IntoIterator<Item = &'a Wording>,
) -> Result<(Game, Vec<Claim>)> {
    let (copy, claims) = scene.resolve(wordings)?;
    Ok((
        Game::new(&copy, limits(&compile::configure(scene)?)),
        claims,
    ))
}

pub struct PromiseChecker {
    promises: Vec<Promise>,
    /// This is `None` if there are no promises.
    game: Option<(Game, Vec<Claim>)>,
    /// This says of each promise whether it holds in the game's current frame, and whether it has been broken.
    holds: Vec<bool>,
    is_broken: Vec<bool>,
}

impl PromiseChecker {
    pub fn new(scene: &Scene) -> Result<Self> {
        let (count, wordings) = (
            scene.promises.len(),
            scene.promises.iter().map(|it| &it.wording),
        );
        Ok(Self {
            promises: scene.promises.clone(),
            game: (count > 0)
                .then(|| game_with(scene, wordings))
                .transpose()?,
            holds: vec![true; count],
            is_broken: vec![false; count],
        })
    }

    /// Takes the next frame's state, and the buttons that were held during it. Returns a line for each promise that
    /// this frame is the first to break.
    pub fn check(&mut self, state: &State, pads: Pads) -> Result<Vec<String>> {
        let Some((game, claims)) = &mut self.game else {
            return Ok(Vec::new());
        };
        let own = game.state();
        // The copy may have more variables, which only a promise names.
        let agrees = own.variables.starts_with(&state.variables)
            && own.arrays == state.arrays
            && own.own_variables == state.own_variables
            && own.level == state.level
            && own.sprites == state.sprites;
        ensure!(
            agrees,
            "the circuit and the model disagree in frame {}, so the promises cannot be checked; this is a fault in \
             spritegate, so please report it with the scene",
            state.frame
        );
        let mut lines = Vec::new();
        for ((promise, holds), is_broken) in self
            .promises
            .iter()
            .zip(&self.holds)
            .zip(&mut self.is_broken)
        {
            if !holds && !std::mem::replace(is_broken, true) {
                let Promise {
                    name,
                    location,
                    wording,
                } = promise;
                lines.push(format!(
                    "{location}: step {} breaks the promise \"{name}\": `{}` is false",
                    state.frame, wording.expression
                ));
            }
        }
        self.holds = game.judge_step(pads, claims);
        Ok(lines)
    }
}
