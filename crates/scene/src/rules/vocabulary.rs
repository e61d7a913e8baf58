//! Lists the words of the rules' language, for an editor to colour and to complete.

use anyhow::Result;
use serde::Serialize;

use super::functions::Sources;
use super::{actions, expressions, grammar, triggers};
use crate::{BUTTON_NAMES, document, kinds};

#[derive(Serialize)]
pub struct Vocabulary {
    keywords: Vec<&'static str>,
    /// These are the words of a rule's `when`.
    events: Vec<&'static str>,
    buttons: Vec<&'static str>,
    /// These come after a dot, as in `ball.x`.
    fields: Vec<&'static str>,
    /// Each action and each function has an example.
    actions: Vec<(&'static str, &'static str)>,
    functions: Vec<(String, String)>,
}

pub fn vocabulary() -> Result<Vocabulary> {
    let nothing = document::parse("", "")?;
    let sources = Sources::new(nothing.open_table()?)?;
    let mut functions = Vec::new();
    for (name, example) in expressions::PRIMITIVES
        .into_iter()
        .chain([expressions::BEFORE_EXAMPLE])
    {
        functions.push((name.to_owned(), example.to_owned()));
    }
    for (name, keys) in sources.all(true) {
        let takes = keys.open_table()?.each("takes").iter().map(|it| it.text());
        let takes = takes.collect::<Result<Vec<_>>>()?.join(", ");
        functions.push((name.clone(), format!("{name}({takes})")));
    }
    Ok(Vocabulary {
        keywords: [
            &grammar::STATEMENT_WORDS[..],
            &grammar::JOINING_WORDS,
            &kinds::KEYWORDS,
        ]
        .concat(),
        events: [
            &triggers::EVENTS[..],
            &triggers::VERBS,
            &triggers::EDGES,
            &triggers::OTHER_WORDS,
        ]
        .concat(),
        buttons: BUTTON_NAMES.into(),
        fields: [&kinds::FIELDS[..], &expressions::PROPERTIES].concat(),
        actions: actions::VERBS.into(),
        functions,
    })
}
