//! This module reads `[kind.NAME]`. A kind gives its sprites default keys, and a name that rules can use.

use anyhow::Result;

use super::map::object_keys::is_object;
use super::value::{Data, Table, Value};
use super::{AGE, MAX_KINDS, OwnValues, Variable, quantity, spelling, variables};

/// A kind's sprites do not inherit these keys.
const OWN_KEYS: [&str; 2] = ["limit", "variables"];
const MAX_OWN_VARIABLES: usize = 32;
/// Every sprite has these fields, which a rule writes after a dot, as in `ball.x`.
pub const FIELDS: [&str; 6] = ["x", "y", "vx", "vy", "on_ground", AGE];
pub const KEYWORDS: [&str; 8] = [
    "and", "or", "not", "true", "false", "new", "other", "camera",
];
const EDGES: [&str; 4] = ["left", "right", "top", "bottom"];

/// These are the scene's `[kind.NAME]` tables, in the order of the file.
#[derive(Default)]
pub struct Declared<'a> {
    pub names: Vec<String>,
    pub values: Vec<&'a Value>,
}

impl<'a> Declared<'a> {
    pub fn read(top: Table<'a>) -> Result<Self> {
        let mut kinds = Self::default();
        for (name, value) in top.named("kind")? {
            if kinds.names.len() == MAX_KINDS {
                return Err(value.error(format!(
                    "a scene has at most {MAX_KINDS} kinds; let sprites that differ only in their looks share one"
                )));
            }
            check_kind_name(name, value)?;
            value.open_table()?.forbid(
                &["position"],
                "a kind has no position; give that to each [[sprite]] of the kind",
            )?;
            kinds.names.push(name.clone());
            kinds.values.push(value);
        }
        Ok(kinds)
    }

    /// Returns the number of a sprite's kind, and the sprite's keys merged over those of that kind.
    pub fn apply(&self, sprite: Table) -> Result<(Option<usize>, Value)> {
        let kind = sprite.optional("kind", |name| number_of(name, &self.names))?;
        let mut entries = sprite.entries.to_vec();
        // A sprite's own `color` or `image` replaces the kind's look.
        let replaced: &[&str] = match (sprite.get("color"), sprite.get("image")) {
            (Some(_), _) => &["image", "animation", "animations"],
            (_, Some(_)) => &["color"],
            _ => &[],
        };
        let animates = ["animation", "animations"];
        let has_own_animation = animates.iter().any(|key| sprite.get(key).is_some());
        if let Some(kind) = kind {
            let is_inherited = |key: &str| {
                let is_replaced =
                    replaced.contains(&key) || (has_own_animation && animates.contains(&key));
                sprite.get(key).is_none() && !is_replaced && !OWN_KEYS.contains(&key)
            };
            let keys = self.values[kind].open_table()?.entries.iter();
            entries.extend(keys.filter(|(key, _)| is_inherited(key)).cloned());
        }
        let merged = Value {
            location: sprite.location.clone(),
            data: Data::Table(entries),
        };
        Ok((kind, merged))
    }

    /// Reads the values that a sprite's `variables` start with. Its kind must declare them, unless they come from
    /// an editor's map, where they are not typed by hand.
    pub fn values_of(&self, sprite: Table, kind: Option<usize>) -> Result<OwnValues> {
        let mut values = Vec::new();
        for (name, value) in sprite.named("variables")? {
            let Some(kind) = kind else {
                return Err(value.error("only a sprite of a kind has variables; give it a `kind`"));
            };
            let declared = self.values[kind].open_table()?.named("variables")?;
            let declared: Vec<_> = declared.iter().map(|(known, _)| known).collect();
            if !is_object(sprite.location) && !declared.contains(&name) {
                let kind = &self.names[kind];
                let add = format!("add variables = {{ {name} = 0 }} to [kind.{kind}]");
                let remedy = spelling::remedy_among(name, &declared, &add);
                return Err(value.error(format!("a `{kind}` has no such variable; {remedy}")));
            }
            values.push((name.clone(), quantity::rule_number(value)?));
        }
        Ok(OwnValues(values.into()))
    }

    /// Returns whether the kind called `name` has any of `keys`.
    pub fn gives(&self, name: &str, keys: &[&str]) -> bool {
        let kind = self.names.iter().position(|known| known == name);
        let table = kind.and_then(|kind| self.values[kind].open_table().ok());
        table.is_some_and(|table| keys.iter().any(|key| table.get(key).is_some()))
    }
}

pub fn number_of(name: &Value, kinds: &[String]) -> Result<usize> {
    let wanted = name.text()?;
    let number = kinds.iter().position(|known| known == wanted);
    number.ok_or_else(|| {
        let remedy = spelling::remedy_among(wanted, kinds, &format!("add [kind.{wanted}]"));
        name.error(format!("there is no kind `{wanted}`; {remedy}"))
    })
}

/// Checks that `name` is a valid identifier in the rule language.
pub fn check_name(name: &str, value: &Value) -> Result<()> {
    let is_part = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    if !name.starts_with(|first: char| !first.is_ascii_digit()) || !name.chars().all(is_part) {
        return Err(value.error(format!(
            "{name:?} cannot be a name in a rule; use letters from a to z, digits and `_`, and start with a letter"
        )));
    }
    if KEYWORDS.contains(&name) {
        return Err(value.error(format!(
            "`{name}` is a word of the rules; choose another name"
        )));
    }
    Ok(())
}

pub fn check_kind_name(name: &str, value: &Value) -> Result<()> {
    if EDGES.contains(&name) {
        return Err(value.error(format!(
            "in a rule, `{name}` is an edge; choose another name, such as `{name}_one`"
        )));
    }
    check_name(name, value)
}

pub fn own_variables(kind: Table) -> Result<Vec<Variable>> {
    if let Some(table) = kind.optional("variables", Value::open_table)? {
        table.forbid(
            &FIELDS,
            "every sprite has this already; choose another name",
        )?;
    }
    variables::numbers(kind, "variables", MAX_OWN_VARIABLES)
}
