//! This module changes how a loaded scene starts: in which level, and with which values.

use std::collections::BTreeMap;
use std::str::FromStr;

use anyhow::{Context, Error, Result, bail, ensure};

use super::{Expr, ONE, Scene, rules, spelling};

/// This holds the values of a game's kept variables, by name. A plain variable has one.
pub type Kept = BTreeMap<String, Vec<f64>>;

/// A setting gives a variable its first value. It is written as in `lives=9` or `best[0]=2*50`.
#[derive(Clone, Debug)]
pub struct Setting {
    place: String,
    value: String,
}

impl FromStr for Setting {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (place, value) = text
            .split_once('=')
            .context("write it as NAME=VALUE, as in lives=9")?;
        Ok(Self {
            place: place.trim().to_owned(),
            value: value.to_owned(),
        })
    }
}

impl Scene {
    /// Makes the game start, and restart, in the level of this `number`.
    pub fn start_in_level(&mut self, number: usize) -> Result<()> {
        let count = self.levels.len();
        ensure!(
            count > 1 || number == 1,
            "there is no level {number}: this scene has only one"
        );
        ensure!(
            (1..=count).contains(&number),
            "there is no level {number}: give one from 1 to {count}"
        );
        self.levels
            .rotate_left((number - 1 + count - self.skipped_levels) % count);
        (self.skipped_levels, self.sprites) = (number - 1, self.sprites_of(0));
        Ok(())
    }

    /// Returns the variable or the array called `name`, as a list of its first values, and whether it is kept.
    fn initial_values(&mut self, name: &str) -> Option<(&mut [i32], bool)> {
        let variable = self.script.variables.iter_mut().find(|it| it.name == name);
        let array = self.script.arrays.iter_mut().find(|it| it.name == name);
        let variable = variable.map(|it| (std::slice::from_mut(&mut it.initial), it.is_kept));
        variable.or(array.map(|it| (&mut it.initial[..], it.is_kept)))
    }

    /// Makes the game start with the kept values of an earlier one. A scene may have changed since, so what no
    /// longer fits it is left out.
    pub fn start_with_kept(&mut self, kept: &Kept) {
        let (resolution, largest) = (self.resolution, i32::MAX - (self.resolution - 1));
        for (name, values) in kept {
            if let Some((initial, true)) = self.initial_values(name) {
                for (initial, value) in initial.iter_mut().zip(values) {
                    let steps = (value * f64::from(ONE / resolution)).round() as i32;
                    *initial = steps.saturating_mul(resolution).min(largest);
                }
            }
        }
    }

    /// Applies a setting. `evaluate` works out an expression in the scene as it starts.
    pub fn start_with(
        &mut self,
        setting: &Setting,
        evaluate: impl Fn(&Scene, &Expr) -> i32,
    ) -> Result<()> {
        let context = || format!("--set {}={}", setting.place, setting.value);
        let value_of = |text: &str| -> Result<i32> {
            let mut scene = self.clone();
            let expr = rules::expression_in(&mut scene, text)?;
            Ok(evaluate(&scene, &expr))
        };
        let (name, index) = match setting
            .place
            .strip_suffix(']')
            .and_then(|it| it.split_once('['))
        {
            Some((name, index)) => (
                name.trim(),
                Some(value_of(index).with_context(context)?.div_euclid(ONE)),
            ),
            None => (&setting.place[..], None),
        };
        let value = value_of(&setting.value).with_context(context)?;
        let names = self.script.variables.iter().map(|it| &it.name);
        let names: Vec<_> = names
            .chain(self.script.arrays.iter().map(|it| &it.name))
            .collect();
        let remedy = spelling::remedy_among(name, &names, "add it to [variables]");
        let Some((values, _)) = self.initial_values(name) else {
            bail!("{}: `{name}` is not a variable; {remedy}", context());
        };
        let last = values.len() - 1;
        match index.map(|it| usize::try_from(it).ok().and_then(|it| values.get_mut(it))) {
            None => values.fill(value),
            Some(Some(element)) => *element = value,
            Some(None) => bail!("{}: give an index from 0 to {last}", context()),
        }
        Ok(())
    }
}
