//! Collision groups, and the `[[rule]]`s that say how each pair of them responds.

use std::collections::HashMap;

use anyhow::Result;

use super::value::{Table, Value};
use super::{MAX_GROUPS, Response, Role, spelling};

pub const RESPONSES: [(&str, Response); 5] = [
    ("none", Response::None),
    ("reverse", Response::Reverse),
    ("elastic", Response::Elastic),
    ("push-out", Response::PushOut),
    ("rollback", Response::Rollback),
];

/// A role is also the name of its sprites' default group.
pub const ROLES: [(&str, Role); 2] = [("hazard", Role::Hazard), ("pickup", Role::Pickup)];
const DEFAULT_GROUP: &str = "default";

/// The groups that have sprites, in order of first use.
#[derive(Default)]
pub struct Groups {
    names: Vec<String>,
}

impl Groups {
    /// The number of a sprite's group.
    pub fn join(&mut self, sprite: Table) -> Result<usize> {
        let named = sprite.get("group").or(sprite.get("role"));
        let name = named.map_or(Ok(DEFAULT_GROUP), Value::text)?;
        if let Some(number) = self.names.iter().position(|known| known == name) {
            return Ok(number);
        }
        if self.names.len() == MAX_GROUPS {
            return Err(named.map_or(sprite.place, |name| &name.place).error(format!(
                "`{name}` makes {} groups, and the limit is {MAX_GROUPS}; merge groups that behave alike",
                MAX_GROUPS + 1
            )));
        }
        self.names.push(name.to_owned());
        Ok(self.names.len() - 1)
    }

    /// The response of every group to every other.
    pub fn responses(
        &self,
        rules: &[Value],
        usual: Response,
    ) -> Result<Vec<Vec<Option<Response>>>> {
        let mut names: Vec<&str> = self.names.iter().map(String::as_str).collect();
        if names.is_empty() {
            names.push(DEFAULT_GROUP);
        }
        let row = |a| names.iter().map(|b| without_rule(a, b, usual)).collect();
        let mut responses: Vec<Vec<_>> = names.iter().copied().map(row).collect();

        let mut choices = RESPONSES
            .map(|(word, response)| (word, Some(response)))
            .to_vec();
        choices.push(("ignore", None));
        let mut ruled_on_line = HashMap::new();
        for rule in rules {
            let rule = rule.table(&["between", "response"])?;
            let between = rule.required("between", "[\"balls\", \"paddles\"]")?;
            let [a, b] =
                between.pair("[\"balls\", \"paddles\"]", |name| number_of(name, &names))?;
            if let Some(line) = ruled_on_line.insert((a.min(b), a.max(b)), between.place.line) {
                return Err(between.error(format!(
                    "line {line} already has a rule between `{}` and `{}`; remove one",
                    names[a], names[b]
                )));
            }
            responses[a][b] = rule.required("response", "\"elastic\"")?.choice(&choices)?;
            responses[b][a] = responses[a][b];
        }
        Ok(responses)
    }
}

/// Hazards and pick-ups are there to be touched, not bounced off.
fn without_rule(a: &str, b: &str, usual: Response) -> Option<Response> {
    match [a, b].map(|group| ROLES.iter().any(|(role, _)| *role == group)) {
        [true, true] => None,
        [false, false] => Some(usual),
        _ => Some(Response::None),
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
