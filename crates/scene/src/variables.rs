//! This module reads `[variables]` and `constants`.

use anyhow::Result;

use super::kinds::check_name;
use super::value::{Data, Table, Value};
use super::{EMPTY, ONE, Script, TileKind, Variable, quantity, tile_value};
use crate::keys::script::VARIABLE;

const MAX_VARIABLES: usize = 1024;
pub const MAX_ARRAY_VALUES: usize = 4096;
/// With two words of its own, a save of this many values fills a quarter of a flash sector.
const MAX_KEPT_VALUES: usize = 254;

/// Returns the entries of the table `key`, of which there may be `most`.
fn entries<'a>(table: Table<'a>, key: &str, most: usize) -> Result<&'a [(String, Value)]> {
    let entries = table.named(key)?;
    if let Some((_, extra)) = entries.get(most) {
        return Err(extra.error(format!("there can be at most {most} {key} here; use fewer")));
    }
    entries
        .iter()
        .try_for_each(|(name, value)| check_name(name, value))?;
    Ok(entries)
}

fn declared<T>(name: &str, value: &Value, initial: T, is_kept: bool) -> Variable<T> {
    Variable {
        name: name.to_owned(),
        initial,
        is_kept,
        declared: Some(value.location.file_and_line()),
    }
}

/// Reads a table whose entries are all plain numbers.
pub fn numbers(table: Table, key: &str, most: usize) -> Result<Vec<Variable>> {
    let read = |(name, value): &(String, Value)| {
        Ok(declared(name, value, quantity::rule_number(value)?, false))
    };
    entries(table, key, most)?.iter().map(read).collect()
}

fn constants(top: Table) -> Result<Vec<Variable>> {
    if let Some(table) = top.optional("constants", Value::open_table)? {
        let variables: Vec<_> = top
            .named("variables")?
            .iter()
            .map(|(name, _)| name.as_str())
            .collect();
        table.forbid(
            &variables,
            "a variable has this name too; rename one of them",
        )?;
    }
    numbers(top, "constants", MAX_VARIABLES)
}

/// Returns `value`, or the number that it stands for if it is the name of a constant.
fn resolved(value: &Value, constants: &[Variable]) -> Value {
    let is_named = |it: &&Variable| matches!(&value.data, Data::Text(name) if *name == it.name);
    let data = match constants.iter().find(is_named).map(|it| it.initial) {
        Some(number) if number % ONE == 0 => Data::Integer((number / ONE).into()),
        Some(number) => Data::Number(f64::from(number) / f64::from(ONE)),
        None => return value.clone(),
    };
    Value {
        data,
        ..value.clone()
    }
}

/// Reads a number, or the name of a kind of tile.
fn first_value(value: &Value, tile_kinds: &[TileKind]) -> Result<i32> {
    let Data::Text(name) = &value.data else {
        return quantity::rule_number(value);
    };
    let kind = tile_kinds.iter().position(|it| it.name == *name);
    (kind.map(tile_value).or((name == "empty").then_some(EMPTY)))
        .ok_or_else(|| value.expected("a number, or the name of a constant or a kind of tile"))
}

/// Reads the scene's constants, variables and arrays into `script`.
pub fn read(top: Table, tile_kinds: &[TileKind], script: &mut Script) -> Result<()> {
    script.constants = constants(top)?;
    for (name, entry) in entries(top, "variables", MAX_VARIABLES)? {
        let (mut value, mut length, mut is_kept) = (Some(entry), None, false);
        if let Data::Table(_) = entry.data {
            let keys = entry.table(VARIABLE)?;
            value = keys.get("value");
            length = keys.optional("length", |length| {
                resolved(length, &script.constants).whole(1..=MAX_ARRAY_VALUES)
            })?;
            is_kept = keys.optional("keep", Value::truth)? == Some(true);
        }
        let is_list = value.is_some_and(|it| matches!(it.data, Data::List(_)));
        let given = value
            .map_or(&[][..], Value::items)
            .iter()
            .map(|it| first_value(&resolved(it, &script.constants), tile_kinds));
        let mut values: Vec<_> = given.collect::<Result<_>>()?;
        let first = values.first().copied().unwrap_or(0);
        match length.or(is_list.then_some(values.len())) {
            None => script.variables.push(declared(name, entry, first, is_kept)),
            Some(0) => {
                return Err(entry
                    .error("an array cannot be empty; list its values, or write { length = 10 }"));
            }
            Some(length) if length < values.len() => {
                return Err(entry.error(format!(
                    "there are {} values for a length of {length}; raise the `length`",
                    values.len()
                )));
            }
            Some(length) => {
                // A single value fills the whole array, and zeros follow a list.
                values.resize(length, if is_list { 0 } else { first });
                script.arrays.push(declared(name, entry, values, is_kept));
            }
        }
        let in_arrays: usize = script.arrays.iter().map(|it| it.initial.len()).sum();
        if in_arrays > MAX_ARRAY_VALUES {
            return Err(entry.error(format!(
                "this makes {in_arrays} values in arrays, and the limit is {MAX_ARRAY_VALUES}; shorten them, or keep a grid in the map"
            )));
        }
        if script.kept_values() > MAX_KEPT_VALUES {
            return Err(entry.error(format!(
                "a game can keep at most {MAX_KEPT_VALUES} values; keep fewer"
            )));
        }
    }
    Ok(())
}
