//! This module draws a Tiled tile, with every frame of its animation, into an RGBA clip.

use anyhow::{Context, Result};

use super::{Import, atlas};
use crate::art::Timing;
use crate::load_budget::Task;
use crate::map::compose::Pose;

impl Import<'_, '_> {
    /// Returns the index of the RGBA clip for a posed tile, with any animation. Each pose is drawn only once.
    pub(super) fn rgba_clip_of(&mut self, pose: Pose) -> Result<usize> {
        if let Some(&known) = self.poses.get(&pose) {
            return Ok(known);
        }
        let store = &mut *self.context.store;
        let (tileset, id) = (self.source.tileset(pose.tile), pose.tile.id);
        let animation = self
            .source
            .tile(pose.tile)
            .map_or(&[][..], |tile| &tile.animation);
        let still = [(id as usize, 0)];
        store.budget.spend(animation.len() + 2, Task::Element)?;
        let timing = Timing::of(
            if animation.is_empty() {
                &still
            } else {
                animation
            }
            .iter()
            .copied(),
        )
        .with_context(|| format!("tile {id}"))?;
        if let Some(caveat) = timing.caveat() {
            store.warn(format!(
                "tile {id} of the tileset {:?}: {caveat}",
                tileset.name
            ));
        }
        let size = pose.bounds().1;
        store.budget.spend(
            (size[0] * size[1]).saturating_mul(timing.frames.len()),
            Task::Pixel,
        )?;
        let own = atlas::size(tileset, id, store)?;
        let (mut frames, mut name) = (Vec::new(), String::new());
        for &frame in &timing.frames {
            let (pixels, file) = atlas::tile(tileset, frame as u32, store)?;
            if pixels.size != own {
                store.warn(format!(
                    "the frames of tile {id} of the tileset {:?} differ in size, and are cut to its own. Give them one size.",
                    tileset.name
                ));
            }
            frames.push(pose.draw(&pixels, own));
            name = file.path.display().to_string();
        }
        let rgba_clip = self.rgba_clips.add(name, frames, timing.period);
        self.poses.insert(pose, rgba_clip);
        Ok(rgba_clip)
    }
}
