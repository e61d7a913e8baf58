//! Numbers the different lengths and speeds of animated tiles.

use anyhow::{Result, ensure};

use cartridge::{MOST_TILE_ANIMS, TileAnim};
use scene::Clip;

#[derive(Default)]
pub struct TileAnims(pub Vec<TileAnim>);

impl TileAnims {
    /// Returns the number of a clip's animation, from 1. A still clip has the number 0.
    pub fn number(&mut self, clip: &Clip) -> Result<usize> {
        let own = TileAnim {
            frames: clip.frames.len(),
            period: clip.period,
        };
        if clip.is_animated() && !self.0.contains(&own) {
            self.0.push(own);
        }
        ensure!(
            self.0.len() <= MOST_TILE_ANIMS,
            "the animated tiles have over {MOST_TILE_ANIMS} different lengths and speeds, which is the limit; let more of them share one"
        );
        Ok(self
            .0
            .iter()
            .position(|&it| it == own)
            .map_or(0, |at| at + 1))
    }
}
