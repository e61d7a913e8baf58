//! This module reads the custom properties that mean something to the engine. Any others are
//! left to the user.

use std::rc::Rc;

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

/// Reads a property that is true or false, whichever type it was given in Tiled. Any other value counts as none.
pub fn switch(properties: &[Rc<Property>], wanted: &str) -> Option<bool> {
    let word = match find(properties, wanted)? {
        Data::Truth(truth) => return Some(*truth),
        Data::Integer(number) => number.to_string(),
        Data::Text(text) => text.trim().to_lowercase(),
        _ => return None,
    };
    match word.as_str() {
        "true" | "yes" | "1" => Some(true),
        "false" | "no" | "0" => Some(false),
        _ => None,
    }
}

/// Reads the `solid` property, or Godot's `one_way`.
pub fn solidity(properties: &[Rc<Property>]) -> Option<Solidity> {
    if let Some(Data::Truth(true)) = find(properties, "one_way") {
        return Some(Solidity::Ledge);
    }
    if let Some(Data::Text(text)) = find(properties, "solid")
        && text.trim().eq_ignore_ascii_case("top")
    {
        return Some(Solidity::Ledge);
    }
    switch(properties, "solid").map(|solid| {
        if solid {
            Solidity::Solid
        } else {
            Solidity::Open
        }
    })
}

/// Returns the names of the properties that should be true or false, and are something else.
pub fn unread_switches(properties: &[Rc<Property>]) -> impl Iterator<Item = &'static str> {
    let is_read = |name| match name {
        "solid" => solidity(properties).is_some(),
        _ => switch(properties, name).is_some(),
    };
    let names = ["solid", "front", "ladder"].into_iter();
    names.filter(move |&name| find(properties, name).is_some() && !is_read(name))
}

/// Returns a property's value as a number, whichever type it was given in Tiled. True is 1.
pub fn number(property: &Property) -> Option<f64> {
    let number = match &property.data {
        Data::Integer(number) => *number as f64,
        Data::Number(number) => *number,
        Data::Truth(truth) => f64::from(*truth),
        Data::Text(text) => {
            (text.trim().parse().ok()).or(text.parse::<bool>().ok().map(f64::from))?
        }
        _ => return None,
    };
    number.is_finite().then_some(number)
}

/// This says how a word resembles one of a list.
#[derive(Clone, Copy)]
pub enum Likeness {
    /// They differ at most in case.
    Same(&'static str),
    /// The word has over three letters, and is one edit away.
    Near(&'static str),
}

pub fn recognise(word: &str, known: &[&'static str]) -> Option<Likeness> {
    let word = word.trim();
    match spelling::within(1, word, known)? {
        meant if meant.eq_ignore_ascii_case(word) => Some(Likeness::Same(meant)),
        meant => (word.len() > 3).then_some(Likeness::Near(meant)),
    }
}
