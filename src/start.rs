//! These options choose how a game starts, for `sim`, `play` and `web`.

use anyhow::{Context, Result};

use scene::{Kept, Scene, Setting};

#[derive(Clone, clap::Args)]
pub struct Start {
    /// Start in this level
    #[arg(long, value_name = "N")]
    level: Option<usize>,
    /// Start with a variable at this value, as in `lives=9` or `prizes[1]=2*50`; may be repeated
    #[arg(long = "set", value_name = "NAME=E")]
    settings: Vec<Setting>,
}

impl Start {
    /// Returns `scene` as it starts with these options, and with the values that an earlier game kept.
    pub fn apply(&self, mut scene: Scene, kept: &Kept) -> Result<Scene> {
        if let Some(level) = self.level {
            scene
                .start_in_level(level)
                .with_context(|| format!("--level {level}"))?;
        }
        scene.start_with_kept(kept);
        for setting in &self.settings {
            scene.start_with(setting, model::evaluate)?;
        }
        Ok(scene)
    }
}
