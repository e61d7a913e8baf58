//! This module reads each `[[promise]]`.
//!
//! Naming a value can add it to a scene, as with `age` or `sqrt`. So a promise is resolved in a copy of the scene, and
//! the circuit is the same with promises and without.

use anyhow::Result;

use super::rules::claim_in;
use super::value::{Table, Value};
use super::{Claim, Promise, Scene, Wording};
use crate::keys::script::PROMISE;

const MAX_PROMISES: usize = 256;

pub fn read(scene: &Scene, top: Table) -> Result<Vec<Promise>> {
    let values = top.each("promise");
    if let Some(extra) = values.get(MAX_PROMISES) {
        return Err(extra.error(format!(
            "a scene has at most {MAX_PROMISES} promises; join some with `and`"
        )));
    }
    let mut copy = None;
    let promise = |value: &Value| {
        let keys = value.table(PROMISE)?;
        let always = keys.required("always", "\"lives >= 0\"")?;
        let wording = Wording {
            expression: always.text()?.trim().to_owned(),
            each: (keys.optional("for", Value::text)?).map(|it| it.trim().to_owned()),
        };
        claim_in(copy.get_or_insert_with(|| scene.clone()), &wording)
            .map_err(|error| always.error(error))?;
        let name = keys.optional("name", Value::text)?;
        let words: Vec<_> = (name.unwrap_or(&wording.expression).split_whitespace()).collect();
        Ok(Promise {
            name: words.join(" "),
            location: always.location.file_and_line(),
            wording,
        })
    };
    values.iter().map(promise).collect()
}

impl Scene {
    /// Returns the claims that `wordings` make, with a copy of the scene that has all that they name. The copy plays as
    /// the scene does.
    pub fn resolve<'a>(
        &self,
        wordings: impl IntoIterator<Item = &'a Wording>,
    ) -> Result<(Scene, Vec<Claim>)> {
        let mut copy = self.clone();
        let claims = wordings.into_iter().map(|it| claim_in(&mut copy, it));
        let claims = claims.collect::<Result<_>>()?;
        Ok((copy, claims))
    }
}
