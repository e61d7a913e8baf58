//! This module reads a sprite's keys ahead of time, so that an importer can learn what they would make.

use std::mem::swap;
use std::path::Path;

use anyhow::Result;

use super::LoadContext;
use crate::Sprite;
use crate::groups::Groups;
use crate::look::Looks;
use crate::sprites::{LevelSprites, Setting};
use crate::value::Value;

/// This is kept from one trial to the next, so that images are cut once, and groups count towards their limit.
#[derive(Default)]
pub struct Trials {
    looks: Looks,
    groups: Groups,
}

impl LoadContext<'_> {
    /// Returns the sprite that `keys` would make. Its own `image`, if it has one, is in `folder`.
    pub(super) fn try_sprite(&mut self, keys: &Value, folder: &Path) -> Result<Sprite> {
        let setting = Setting {
            extent: self.screen,
            solid_edges: self.solid_edges,
            map: None,
            wall_size: None,
            kinds: self.kinds,
            folder: self.folder,
        };
        let (mut sprites, trials) = (LevelSprites::new(setting, self.store), &mut self.trials);
        let mut exchange = |sprites: &mut LevelSprites| {
            swap(&mut sprites.looks, &mut trials.looks);
            swap(&mut sprites.groups, &mut trials.groups);
        };
        exchange(&mut sprites);
        let outcome = (keys.open_table()).and_then(|own| sprites.read_over_kind(own, None, folder));
        exchange(&mut sprites);
        Ok(outcome?.0)
    }
}
