//! This module turns an entity's fields into its sprite's variables and velocity.

use anyhow::Result;
use serde::Deserialize;

use super::Import;
use super::layers::Setting;
use super::source::{Entity, Field};
use crate::load_budget::Task;
use crate::map::object_keys::Keys;
use crate::value::Data;

#[derive(Deserialize)]
#[serde(untagged)]
enum Scalar {
    Number(f64),
    Truth(bool),
    Text(String),
}

#[derive(Deserialize)]
struct Cell {
    cx: f64,
    cy: f64,
}

impl Import<'_, '_> {
    pub(super) fn add_fields(
        &mut self,
        entity: &Entity,
        kind: usize,
        setting: Setting,
        keys: &mut Keys,
    ) -> Result<()> {
        let kinds = self.context.kinds;
        let declared = kinds.values[kind].open_table()?.named("variables")?;
        let mut numbers = Vec::new();
        for field in &entity.field_instances {
            let (name, Some(value)) = (&field.identifier.text, &field.value) else {
                continue;
            };
            self.context
                .store
                .budget
                .spend(value.get().len(), Task::Byte)?;
            if let Some(number) = self.number(field, value.get()) {
                numbers.push((name.clone(), number));
            } else if let Ok(Cell { cx, cy }) = serde_json::from_str(value.get())
                && field.type_name == "Point"
            {
                let corner = setting.place([cx, cy].map(|at| at * setting.grid as f64));
                numbers.extend(
                    ["x", "y"]
                        .map(|axis| format!("{name}_{axis}"))
                        .into_iter()
                        .zip(corner),
                );
            } else if declared.iter().any(|it| it.0.eq_ignore_ascii_case(name)) {
                self.warn(format!(
                    "the field `{name}` of {:?} is ignored, since a variable holds one number. Make it an integer, a float, a bool or an enum.",
                    entity.identifier.text
                ));
            }
        }
        self.add_velocity(entity, kind, &numbers, keys);
        keys.add_variables(numbers, self.context);
        Ok(())
    }

    fn number(&self, field: &Field, json: &str) -> Option<f64> {
        // An untagged enum would copy a whole array before it refused it.
        match serde_json::from_str(Some(json).filter(|it| !it.starts_with(['[', '{']))?).ok()? {
            Scalar::Number(number) => Some(number),
            Scalar::Truth(truth) => Some(truth.into()),
            Scalar::Text(value) => {
                let (_, name) = field.type_name.split_once("Enum.")?;
                Some(*self.project.enums.get(name)?.get(&value)? as f64)
            }
        }
    }

    /// Reads `vx` and `vy`. Another engine may count them otherwise, so a sprite that cannot have them does without.
    fn add_velocity(
        &mut self,
        entity: &Entity,
        kind: usize,
        numbers: &[(String, f64)],
        keys: &mut Keys,
    ) {
        let speeds =
            ["vx", "vy"].map(|axis| numbers.iter().find(|it| it.0.eq_ignore_ascii_case(axis)));
        if speeds == [None; 2] {
            return;
        }
        let velocity = || speeds.map(|it| Data::Number(it.map_or(0.0, |it| it.1)));
        let location = self.file.location(&entity.identifier);
        let mut trial = Keys::new(&location);
        trial.add_text("kind", &self.context.kinds.names[kind]);
        trial.add_pair("velocity", velocity());
        match self
            .context
            .try_sprite(&trial.into_value(), self.context.folder)
        {
            Ok(_) => keys.add_pair("velocity", velocity()),
            Err(error) => {
                (self.context.store).warn(format!("{error:#}. Its `vx` and `vy` are ignored."))
            }
        }
    }
}
