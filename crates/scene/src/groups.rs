//! This module numbers the collision groups, and reads the `[[rule]]`s that give each pair of
//! them a response.

use std::collections::BTreeMap;

use anyhow::Result;

use super::value::{Table, Value};
use super::{MAX_ARCHETYPES, Relations, Response, Role, spelling};
use crate::keys::script::{BETWEEN, RULE};

pub const RESPONSES: [(&str, Option<Response>); 6] = [
    ("none", Some(Response::None)),
    ("reverse", Some(Response::Reverse)),
    ("elastic", Some(Response::Elastic)),
    ("push-out", Some(Response::PushOut)),
    ("rollback", Some(Response::Rollback)),
    ("ignore", None),
];

/// A role is also the name of its sprites' default group.
pub const ROLES: [(&str, Role); 2] = [("hazard", Role::Hazard), ("pickup", Role::Pickup)];
pub const RIDE: &str = "ride";
const DEFAULT_GROUP: &str = "default";

/// This lists the groups that have sprites, in order of first use.
#[derive(Default)]
pub struct Groups {
    names: Vec<String>,
    /// This marks the groups of hazards and pick-ups. By default, other sprites touch them
    /// without bouncing off.
    is_of_role: Vec<bool>,
}

impl Groups {
    /// Returns the number of a sprite's group, and adds the group if it is new.
    pub fn join(&mut self, sprite: Table, kind: Option<&str>) -> Result<usize> {
        let (group, role) = (sprite.get("group"), sprite.get("role"));
        let text = |key| sprite.optional(key, Value::text);
        let name = text("group")?
            .or(kind)
            .or(text("role")?)
            .unwrap_or(DEFAULT_GROUP);
        if let Some(number) = self.names.iter().position(|known| known == name) {
            return Ok(number);
        }
        if self.names.len() == MAX_ARCHETYPES {
            return Err(group.or(role).map_or(sprite.location, |name| &name.location).error(format!(
                "`{name}` makes {} groups, and the limit is {MAX_ARCHETYPES}; merge groups that behave alike",
                MAX_ARCHETYPES + 1
            )));
        }
        let is_role = ROLES.iter().any(|(role, _)| *role == name);
        self.is_of_role
            .push(is_role || (group.is_none() && role.is_some()));
        self.names.push(name.to_owned());
        Ok(self.names.len() - 1)
    }

    /// Returns the groups' relations, and the pairs of groups for which `rules` set them.
    pub fn relations<'a>(
        &self,
        rules: impl Iterator<Item = &'a Value>,
        usual: Option<Response>,
    ) -> Result<(Relations, Vec<[usize; 2]>)> {
        let mut names: Vec<&str> = self.names.iter().map(String::as_str).collect();
        if names.is_empty() {
            names.push(DEFAULT_GROUP);
        }
        let without_rule =
            |pair: [usize; 2]| match pair.map(|group| self.is_of_role.get(group) == Some(&true)) {
                [true, true] => None,
                [false, false] => usual,
                [true, false] | [false, true] => Some(Response::None),
            };
        let row = |a| (0..names.len()).map(|b| without_rule([a, b])).collect();
        let mut responses: Vec<Vec<_>> = (0..names.len()).map(row).collect();

        let choices = [&RESPONSES[..], &[(RIDE, Some(Response::None))]].concat();
        let (mut ruled_on_line, mut rides) = (BTreeMap::new(), Vec::new());
        for rule in rules {
            let rule = rule.table(&[BETWEEN, RULE].concat())?;
            let between = rule.required("between", "[\"balls\", \"paddles\"]")?;
            let [a, b] =
                between.pair("[\"balls\", \"paddles\"]", |name| number_of(name, &names))?;
            if let Some(line) = ruled_on_line.insert([a.min(b), a.max(b)], between.location.line) {
                return Err(between.error(format!(
                    "line {line} already has a rule between `{}` and `{}`; remove one",
                    names[a], names[b]
                )));
            }
            let response = rule.required("response", "\"elastic\"")?;
            responses[a][b] = response.choice(&choices)?;
            responses[b][a] = responses[a][b];
            if response.text()? == RIDE {
                if a == b {
                    return Err(between.error(
                        "a group cannot ride on itself; name the rider, and then what carries it",
                    ));
                }
                rides.push([a, b]);
            }
        }
        Ok(((responses, rides), ruled_on_line.into_keys().collect()))
    }
}

fn number_of(group: &Value, names: &[&str]) -> Result<usize> {
    let name = group.text()?;
    names
        .iter()
        .position(|known| *known == name)
        .ok_or_else(|| {
            group.error(format!(
                "no sprite is in the group `{name}`; {}",
                spelling::remedy(name, names)
            ))
        })
}
