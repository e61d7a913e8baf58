//! This module decides which of a project's names are the scene's kinds, of sprite or of tile.
//!
//! LDtk capitalises names by default, so case counts only between kinds that differ in nothing else.

use anyhow::Result;

use super::Import;
use super::canvas::Part;
use super::ground::Ground;
use super::source::Content;
use super::stamps::{Source, Stamp};
use crate::MapCell;
use crate::load_budget::Task;
use crate::map::SolidIds;

/// Rules have these words of their own, which a kind of tile would hide.
const BUILT_IN: [&str; 7] = ["wall", "empty", "level", "left", "right", "top", "bottom"];

/// This says what an IntGrid's value, or a tile's tags, mean to the game.
#[derive(Clone)]
pub struct Meaning {
    pub ground: Ground,
    pub tile_kind: Option<String>,
    pub sprite_kind: Option<usize>,
}

impl Meaning {
    /// Lets the scene's `solid` and `solid_from`, if it has either, say whether this number is a wall. A sprite
    /// leaves no ground behind.
    pub fn follow(&mut self, solid_ids: Option<&SolidIds>, number: u32) {
        self.ground = match solid_ids.map(|it| it.contains(number as usize)) {
            _ if self.sprite_kind.is_some() => Ground::Open,
            Some(true) => Ground::Solid,
            Some(false) if self.ground == Ground::Solid => Ground::Open,
            _ => self.ground,
        };
    }
}

fn alike<'a>(name: &str, known: impl Iterator<Item = &'a String>) -> Option<String> {
    let alike = known.filter(|it| it.eq_ignore_ascii_case(name));
    alike.max_by_key(|it| *it == name).cloned()
}

impl Import<'_, '_> {
    /// Returns the index of the kind of sprite that a name stands for. A `[[layer]]` has no sprites.
    pub(super) fn sprite_kind(&self, name: &str) -> Option<usize> {
        let names = &self.context.kinds.names;
        let name = alike(name, names.iter()).filter(|_| !self.context.is_only_picture)?;
        names.iter().position(|known| *known == name)
    }

    /// Returns a name as `map.kinds` spells it, if it is there.
    pub(super) fn listed_kind(&mut self, name: &str) -> Result<Option<String>> {
        let listed = self.keys.named("kinds")?;
        self.context
            .store
            .budget
            .spend(16 + listed.len(), Task::Slot)?;
        if self.context.is_only_picture || self.sprite_kind(name).is_some() {
            return Ok(None);
        }
        self.context.tile_pool.offered_names.insert(name.to_owned());
        Ok(alike(name, listed.iter().map(|it| &it.0)))
    }

    /// Returns the kind of tile that a name stands for, if the scene uses it. Layers overlap and a cell has one
    /// kind, so the names that mean nothing to the game must not take it.
    pub(super) fn tile_kind(&mut self, name: &str) -> Result<Option<String>> {
        let may_be = !self.context.is_only_picture && self.sprite_kind(name).is_none();
        let in_rules = self.context.mentions.in_rules(name);
        let in_rules = in_rules
            .filter(|it| may_be && !BUILT_IN.contains(it))
            .map(str::to_owned);
        Ok(self.listed_kind(name)?.or(in_rules))
    }

    /// Returns what a picture with this meaning is, once it is placed.
    pub(super) fn part(&mut self, meaning: &Meaning) -> Result<Part> {
        Ok(match (meaning.sprite_kind, &meaning.tile_kind) {
            (Some(kind), _) => Part::Sprite(kind),
            (_, Some(name)) => {
                Part::Tile((self.stack).class(&name.as_str().into(), meaning.ground.solidity())?)
            }
            _ => Part::Scenery,
        })
    }

    /// Adds the kinds of tile that this level does not place, and gives every kind its ground, so that rules
    /// can turn a cell into any of them.
    pub(super) fn complete_kinds(&mut self, side: usize) -> Result<()> {
        let (project, mut kinds) = (self.project, Vec::new());
        for layer in project
            .layers
            .iter()
            .filter(|it| it.content == Content::IntGrid)
        {
            for value in self.values(layer)?.into_values() {
                kinds.push((value.meaning, value.icon));
            }
        }
        for tileset in &project.tilesets {
            for (id, meaning) in self.tags(tileset)? {
                kinds.push((meaning, Source::tile(tileset, tileset.corner(id))));
            }
        }
        let mut done = Vec::new();
        for (meaning, source) in kinds {
            let Some(name) = meaning.tile_kind.filter(|it| !done.contains(it)) else {
                continue;
            };
            if !self
                .context
                .tile_pool
                .kinds
                .iter()
                .any(|it| it.name == name)
            {
                let stamp = self.stamp(Stamp::plain(source, [side; 2]))?;
                let clip =
                    (self.rgba_clips).add(name.clone(), vec![self.stamps.get(stamp).clone()], 1);
                let tile = self.rgba_clips.clip(clip, self.context);
                self.context.tile_pool.kind(
                    &name,
                    MapCell {
                        tile,
                        ..MapCell::default()
                    },
                )?;
            }
            let kind = self.context.tile_pool.kind(&name, MapCell::default())?;
            meaning
                .ground
                .apply(&mut self.context.tile_pool.kinds[kind].cell, side);
            done.push(name);
        }
        Ok(())
    }
}
