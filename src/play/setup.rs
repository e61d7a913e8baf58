//! Starts each game of a session as the command line asks, and saves what the game keeps.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::game::Game;
use crate::saved_game;
use crate::start::Start;
use platform::files::Outputs;
use scene::{Kept, Scene};
use sim::Backend;

pub struct Setup {
    pub source: PathBuf,
    pub backend: Backend,
    pub start: Start,
    /// When the scene's files change, the presses so far are played again.
    pub replays: bool,
    /// With `None`, every game starts afresh.
    save_file: Option<PathBuf>,
    /// These values are in the file. `first_kept` has those with which the game in play began.
    kept: Kept,
    first_kept: Kept,
}

impl Setup {
    pub fn new(
        source: PathBuf,
        backend: Backend,
        start: Start,
        replays: bool,
        save_file: Option<PathBuf>,
    ) -> Result<Self> {
        let kept = saved_game::load(save_file.as_deref())?;
        Ok(Self {
            source,
            backend,
            start,
            replays,
            save_file,
            first_kept: kept.clone(),
            kept,
        })
    }

    /// Starts a game of `scene`. Given an `earlier` game, it starts as that did, and gets the same presses.
    pub fn game(&mut self, scene: Scene, earlier: Option<&Game>) -> Result<Game> {
        let kept = if earlier.is_some() {
            &self.first_kept
        } else {
            &self.kept
        };
        let mut game = Game::new(self.start.apply(scene, kept)?, self.backend)?;
        match earlier {
            Some(earlier) => game.replay(&earlier.presses)?,
            None => self.first_kept.clone_from(&self.kept),
        }
        Ok(game)
    }

    /// Writes the save file, if a kept value has changed. Values that the scene no longer has stay in it.
    pub fn save(&mut self, game: &Game) -> Result<()> {
        let mut kept = self.kept.clone();
        kept.extend(game.state().kept(&game.scene));
        let Some(path) = self.save_file.as_ref().filter(|_| kept != self.kept) else {
            return Ok(());
        };
        let written =
            Outputs::sparing(&game.scene.sources).write(path, saved_game::to_text(&kept)?);
        written.context("cannot save the game; give another place with `--save FILE`")?;
        self.kept = kept;
        Ok(())
    }
}
