//! This module imports the values of an IntGrid layer, which are walls, kinds of tile, or sprites.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::canvas::{Canvas, Part};
use super::ground::Ground;
use super::kinds::Meaning;
use super::source::{Content, IntGridValue, LARGEST_NUMBER, Layer, LayerDefinition};
use super::stamps::{Source, Stamp};
use super::{Import, Project};
use crate::load_budget::Task;
use crate::map::{LoadContext, MAX_TILE_ID};
use crate::value::Table;

/// LDtk gives a new IntGrid layer this name.
const DEFAULT_NAME: &str = "intgrid";

pub struct GridValue {
    pub meaning: Meaning,
    pub icon: Source,
    color: [u8; 3],
}

impl LayerDefinition {
    fn numbered_values(&self) -> impl Iterator<Item = (u32, &IntGridValue)> {
        let values = self
            .int_grid_values
            .iter()
            .filter(|_| self.content == Content::IntGrid);
        (1..)
            .zip(values)
            .map(|(place, it)| (it.value.unwrap_or(place), it))
    }
}

impl Project {
    /// If a project has an IntGrid, the numbers in `solid` are its values. Otherwise they are those of tiles.
    pub fn has_int_grid(&self) -> bool {
        self.layers.iter().any(|it| it.content == Content::IntGrid)
    }
}

pub fn check_solid_ids(keys: Table, project: &Project, context: &mut LoadContext) -> Result<()> {
    if !project.has_int_grid() {
        return Ok(());
    }
    let values = project
        .layers
        .iter()
        .flat_map(LayerDefinition::numbered_values);
    let numbers: BTreeSet<_> = values.map(|(number, _)| number as usize).collect();
    context.store.budget.spend(numbers.len(), Task::Element)?;
    for key in keys.each("solid") {
        let number = key.whole(0..=MAX_TILE_ID)?;
        if !numbers.contains(&number) {
            return Err(key.error(format!(
                "no IntGrid layer has the value {number}; write the number that LDtk shows beside its name"
            )));
        }
    }
    Ok(())
}

impl Import<'_, '_> {
    /// Returns what each value of a layer means. Its own name decides, or else its group's, or else its layer's.
    pub(super) fn values(&mut self, layer: &LayerDefinition) -> Result<BTreeMap<u32, GridValue>> {
        let (mut values, groups) = (BTreeMap::new(), &layer.int_grid_values_groups);
        let layer_name = &*layer.identifier.text;
        for (number, value) in layer.numbered_values() {
            (self.context.store.budget).spend(16 + groups.len() / 16, Task::Element)?;
            let group = groups.iter().find(|it| Some(it.uid) == value.group_uid);
            let group = group.and_then(|it| it.identifier.as_ref());
            let [own, group] = [value.identifier.as_ref(), group].map(|it| it.map(|it| &*it.text));
            let names = [own, group, Some(layer_name)];
            let is_unnamed = own.is_none() && layer_name.to_lowercase().starts_with(DEFAULT_NAME);
            let named = names.into_iter().flatten().find_map(Ground::of_value);
            let mut meaning = Meaning {
                ground: named.unwrap_or(if is_unnamed {
                    Ground::Solid
                } else {
                    Ground::Open
                }),
                tile_kind: own.map(|it| self.tile_kind(it)).transpose()?.flatten(),
                sprite_kind: own.and_then(|it| self.sprite_kind(it)),
            };
            for name in names.into_iter().skip(1).flatten() {
                meaning.tile_kind = meaning.tile_kind.or(self.listed_kind(name)?);
            }
            // Walls that are drawn in a layer such as `Background` are only a picture.
            if Ground::is_scenery(layer_name) {
                meaning.ground = Ground::Open;
            }
            meaning.follow(self.solid_ids.as_ref(), number);
            let (color, icon) = (value.color.0, self.icon(value.tile, value.color.0));
            values.insert(
                number,
                GridValue {
                    meaning,
                    icon,
                    color,
                },
            );
        }
        Ok(values)
    }

    pub(super) fn add_values(
        &mut self,
        layer: &Layer,
        definition: &LayerDefinition,
        canvas: &mut Canvas,
    ) -> Result<()> {
        let (values, setting) = (self.values(definition)?, canvas.setting);
        let every = (0..).zip(layer.int_grid_csv.iter().flatten().copied());
        let listed = layer
            .int_grid
            .iter()
            .flatten()
            .filter(|_| layer.int_grid_csv.is_none());
        for (index, number) in every.chain(listed.map(|it| (it.coord_id, u32::from(it.v) + 1))) {
            self.context.store.budget.spend(1, Task::Slot)?;
            let (Some(value), 1.., 1..) = (values.get(&number), number, layer.columns) else {
                continue;
            };
            let cell = [index % layer.columns, index / layer.columns];
            let in_layer = cell.map(|at| f64::from(at) * setting.grid as f64);
            if in_layer.iter().any(|&at| at > LARGEST_NUMBER) {
                continue;
            }
            let ((corner, size), mut part) =
                (setting.square(in_layer, setting.grid), Part::Scenery);
            if setting.moves_with_map {
                part = self.part(&value.meaning)?;
                canvas.claim(cell.map(|at| at as i32), part);
                self.add_ground(
                    value.meaning.ground,
                    corner.map(f64::from),
                    size.map(|it| it as f64),
                )?;
            }
            // With no tileset for its rules, the editor shows the values' colours.
            let stamp = match part {
                _ if layer.tileset.is_none() && setting.opacity > 0.0 => {
                    Stamp::plain(Source::Color(value.color), size).faded(setting.opacity)
                }
                Part::Scenery => continue,
                _ => Stamp::plain(Source::Nothing, size),
            };
            let stamp = self.stamp(stamp)?;
            self.paint(canvas, stamp, corner, part)?;
        }
        Ok(())
    }

    /// Warns if a project has an IntGrid, but neither its names nor the scene say what any value is.
    pub(super) fn warn_if_no_walls(&mut self) -> Result<()> {
        let (mut example, project) = (None, self.project);
        for layer in project
            .layers
            .iter()
            .filter(|it| it.content == Content::IntGrid)
        {
            let says = |it: &GridValue| {
                it.meaning.ground != Ground::Open || it.meaning.tile_kind.is_some()
            };
            if self.solid_ids.is_some() || self.values(layer)?.values().any(says) {
                return Ok(());
            }
            let own = layer
                .int_grid_values
                .iter()
                .find_map(|it| it.identifier.as_ref());
            example.get_or_insert(&own.unwrap_or(&layer.identifier).text);
        }
        if let Some(name) = example {
            self.warn(format!(
                "no IntGrid value is named as a wall. Say which are, as in map.kinds.{name} = {{ solid = true }}."
            ));
        }
        Ok(())
    }
}
