//! This module reads the custom properties that mean something to the engine. Any others are
//! left to the user.

use std::rc::Rc;

use anyhow::{Result, bail};

use super::source::Property;
use crate::map::compose::Solidity;
use crate::spelling;
use crate::value::Data;

pub fn find<'a>(properties: &'a [Rc<Property>], wanted: &str) -> Option<&'a Data> {
    let named = properties
        .iter()
        .filter(|it| it.name.trim().eq_ignore_ascii_case(wanted));
    named.max_by_key(|it| &it.name).map(|it| &it.data)
}

/// Reads a property that is true or false, whichever type it was given in Tiled.
pub fn switch(properties: &[Rc<Property>], wanted: &str) -> Result<Option<bool>> {
    let word = match find(properties, wanted) {
        None => return Ok(None),
        Some(Data::Truth(truth)) => return Ok(Some(*truth)),
        Some(Data::Integer(number)) => number.to_string(),
        Some(Data::Text(text)) => text.trim().to_lowercase(),
        Some(_) => String::new(),
    };
    match word.as_str() {
        "true" | "yes" | "1" => Ok(Some(true)),
        "false" | "no" | "0" => Ok(Some(false)),
        _ => bail!("the `{wanted}` property is neither true nor false; make it a bool"),
    }
}

/// Reads the `solid` property, or Godot's `one_way`.
pub fn solidity(properties: &[Rc<Property>]) -> Result<Option<Solidity>> {
    if let Some(Data::Truth(true)) = find(properties, "one_way") {
        return Ok(Some(Solidity::Ledge));
    }
    if let Some(Data::Text(text)) = find(properties, "solid")
        && text.trim().eq_ignore_ascii_case("top")
    {
        return Ok(Some(Solidity::Ledge));
    }
    Ok(switch(properties, "solid")?.map(|solid| {
        if solid {
            Solidity::Solid
        } else {
            Solidity::Open
        }
    }))
}

/// Returns the known word that matches `word`, ignoring case. A word of over three letters that is one edit
/// from a known one is an error.
pub fn recognise(what: &str, word: &str, known: &[&'static str]) -> Result<Option<&'static str>> {
    let word = word.trim();
    match spelling::within(1, word, known) {
        Some(meant) if meant.eq_ignore_ascii_case(word) => Ok(Some(meant)),
        Some(meant) if word.len() > 3 => {
            bail!("unknown {what} `{word}`; did you mean `{meant}`? If not, rename it")
        }
        _ => Ok(None),
    }
}
