//! A level holds the parts of a scene that change from one level to the next.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{
    Action, Camera, Extent, Layer, Map, MapCell, Rgb, Rule, Scene, Sprite, Target, Variable,
};

pub const MAX_LEVELS: usize = 32;

#[derive(Clone, Debug)]
pub struct Level {
    pub map: Option<Map>,
    /// The layers go from back to front. If there is a map, one of them shows it.
    pub layers: Vec<Layer>,
    /// These layers are turned, zoomed and tilted together. They lie under those that are over the floor.
    pub floor: Vec<Layer>,
    /// The world's size is this level's own, but the wrap size is the same for all levels.
    pub extent: Extent,
    pub camera: Camera,
    pub background: Rgb,
    /// There is an entry for each slot that any level places a sprite in. It is `None` if this
    /// level does not.
    pub starts: Vec<Option<Start>>,
    /// For each of those too.
    pub names: Vec<Option<Arc<str>>>,
}

/// A placed sprite's variables start with these values, in place of its kind's. A later entry wins.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct OwnValues(pub Arc<[(String, i32)]>);

impl OwnValues {
    /// Returns the value that a variable starts with. Case counts only between names that differ in nothing
    /// else, since editors capitalise them.
    pub fn initial(&self, variable: &Variable) -> i32 {
        let alike = (self.0.iter()).filter(|(name, _)| name.eq_ignore_ascii_case(&variable.name));
        let best = alike.max_by_key(|(name, _)| *name == variable.name);
        best.map_or(variable.initial, |(_, value)| *value)
    }
}

/// This is a sprite's starting state, which may differ between the levels that share its slot.
#[derive(Clone, Debug, PartialEq)]
pub struct Start {
    pub variables: OwnValues,
    pub position: [u32; 2],
    pub velocity: [i16; 2],
    pub flip: [bool; 2],
}

impl Start {
    pub fn of(sprite: &Sprite) -> Self {
        Self {
            variables: sprite.variables.clone(),
            position: sprite.position,
            velocity: sprite.velocity,
            flip: sprite.flip,
        }
    }

    pub fn given_to(self, sprite: &Sprite) -> Sprite {
        Sprite {
            variables: self.variables,
            position: self.position,
            velocity: self.velocity,
            flip: self.flip,
            ..sprite.clone()
        }
    }
}

impl Scene {
    pub fn level(&self) -> &Level {
        &self.levels[self.current]
    }

    pub fn map(&self) -> Option<&Map> {
        self.level().map.as_ref()
    }

    pub fn tile_size(&self) -> Option<usize> {
        self.map().map(|map| map.tile_size)
    }

    /// Returns the contents of the slots at the start of level `number`, which counts from 0.
    pub fn sprites_of(&self, number: usize) -> Vec<Sprite> {
        let mut level_sprites = self.sprites.clone();
        for (sprite, start) in level_sprites.iter_mut().zip(&self.levels[number].starts) {
            *sprite = start.clone().unwrap_or(Start::of(sprite)).given_to(sprite);
            sprite.absent = start.is_none();
        }
        level_sprites
    }

    /// Returns the value with which a variable of `kind` starts in a slot, in the level at index `level`.
    pub fn initial_value(&self, level: usize, slot: usize, kind: usize, number: usize) -> i32 {
        let (sprite, variable) = (&self.sprites[slot], &self.kinds[kind].variables[number]);
        match self.levels[level].starts.get(slot) {
            _ if sprite.kind != Some(kind) => variable.initial,
            Some(Some(start)) => start.variables.initial(variable),
            _ => sprite.variables.initial(variable),
        }
    }

    /// Returns each value with which a placed sprite's variable starts, unless its kind has the same.
    pub fn own_initial_values(&self) -> impl Iterator<Item = i32> {
        let starts = (self.levels.iter()).flat_map(|level| level.starts.iter().zip(&self.sprites));
        let placed = starts.filter_map(|(start, sprite)| Some((start.as_ref()?, sprite.kind?)));
        placed.flat_map(|(start, kind)| {
            let variables = self.kinds[kind].variables.iter();
            variables
                .filter_map(|it| Some(start.variables.initial(it)).filter(|&own| own != it.initial))
        })
    }

    /// Returns the first slot in which `level` places a sprite that could be of `kind`, or in which a rule
    /// could spawn one. If there is none, it returns the first such slot of any level.
    pub fn first_slot(&self, level: usize, kind: usize) -> usize {
        let starts = &self.levels[level].starts;
        let slots = (0..self.sprites.len()).filter(|&slot| self.may_be(&self.sprites[slot], kind));
        let is_unused = |&slot: &usize| starts.get(slot).is_some_and(Option::is_none);
        slots.min_by_key(is_unused).unwrap_or(0)
    }

    /// Returns the scene as it is at the start of level `number`.
    pub fn at_level(&self, number: usize) -> Self {
        Self {
            extent: self.levels[number].extent,
            current: number,
            sprites: self.sprites_of(number),
            ..self.clone()
        }
    }

    pub fn placed_cells(&self) -> impl Iterator<Item = MapCell> {
        let maps = self.levels.iter().flat_map(|level| &level.map);
        maps.flat_map(|map| map.cells.iter().copied())
    }

    /// Returns the cells that are placed in the maps, and those that rules could place.
    pub fn possible_cells(&self) -> impl Iterator<Item = MapCell> {
        (self.placed_cells()).chain(self.tile_kinds.iter().map(|kind| kind.cell))
    }

    /// Returns the kinds of tile that a rule removes or changes.
    pub fn changeable_tiles(&self) -> BTreeSet<usize> {
        if self.script.sets_tiles() {
            return (0..self.tile_kinds.len()).collect();
        }
        let paints = |rule: &&Rule| {
            rule.body
                .all_actions()
                .any(|it| matches!(it, Action::Paint(_)))
        };
        let tile = |rule: &Rule| match rule.contact()?.target {
            Target::Tile(kind) => Some(kind),
            _ => None,
        };
        (self.script.rules.iter().filter(paints).filter_map(tile)).collect()
    }

    /// Returns a test of whether a rule can change a cell. Ground that has no kind stays as it is.
    pub fn changeable_cells(&self) -> impl Fn(&MapCell) -> bool + use<> {
        let (kinds, sets_tiles) = (self.changeable_tiles(), self.script.sets_tiles());
        move |cell| {
            cell.kind.map_or(sets_tiles && !cell.is_ground(), |kind| {
                kinds.contains(&kind)
            })
        }
    }

    /// Returns the number by which rules know the level at `index`.
    pub fn level_number(&self, index: usize) -> usize {
        (index + self.skipped_levels) % self.levels.len() + 1
    }

    /// Returns the clips that maps and layers show, or that rules could make them show.
    pub fn clips_in_use(&self) -> BTreeSet<usize> {
        let layers = self
            .levels
            .iter()
            .flat_map(|level| level.layers.iter().chain(&level.floor));
        let patches = layers.flat_map(|layer| &layer.patches).map(|it| it.clip);
        (self
            .possible_cells()
            .filter_map(|cell| cell.tile)
            .chain(patches))
        .collect()
    }
}
