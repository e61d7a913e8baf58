//! This module resolves the words of a rule's `when` into triggers.

use anyhow::{Result, bail, ensure};

use super::{Names, unknown};
use crate::{BUTTON_NAMES, ButtonEvent, Contact, ONE, Pads, Side, Target, Trigger};

const LONGEST_PERIOD: usize = 100_000;
const BUTTON_EVENTS: [(&str, ButtonEvent); 3] = [
    ("press", ButtonEvent::Press),
    ("hold", ButtonEvent::Hold),
    ("release", ButtonEvent::Release),
];
pub const EVENTS: [&str; 6] = ["start", "step", "every", "press", "hold", "release"];
pub const OTHER_WORDS: [&str; 7] = ["wall", "or", "from", "above", "below", "is", "crushed"];
pub const VERBS: [&str; 2] = ["hits", "touches"];
pub const EDGES: [&str; 4] = ["left", "right", "top", "bottom"];
const SIDES: [&str; 4] = ["left", "right", "above", "below"];

fn side(word: &str, words: [&str; 4]) -> Option<Side> {
    let index = words.iter().position(|known| *known == word)?;
    Some(Side {
        axis: index / 2,
        sign: [-1, 1][index % 2],
    })
}

/// Splits `a or b or c` into its alternatives.
fn alternatives<'a>(words: &[&'a str], of: &str) -> Result<Vec<&'a str>> {
    let one = |words: &[&'a str]| match words {
        [word] => Ok(*word),
        [] => bail!("{of} is missing; name one"),
        [_, "and", ..] => {
            bail!("`and` cannot join these; list them with `or`, if any of them will do")
        }
        [_, extra, ..] => Err(unknown("expected here", extra, &["or", "from"], "")),
    };
    words.split(|word| *word == "or").map(one).collect()
}

pub fn button(name: &str) -> Result<Pads> {
    Pads::named(name).ok_or_else(|| unknown("a button", name, &BUTTON_NAMES, ""))
}

impl Names<'_> {
    /// Reads digits, or the name of a constant that has no fraction.
    fn whole_number(&self, word: &str) -> Option<usize> {
        match self.script.constants.iter().find(|it| it.name == word) {
            Some(constant) => usize::try_from(constant.initial / ONE)
                .ok()
                .filter(|_| constant.initial % ONE == 0),
            None => word.parse().ok(),
        }
    }

    pub(super) fn triggers(&self, words: &[&str]) -> Result<Vec<Trigger>> {
        let button_event = BUTTON_EVENTS.iter().find(|(word, _)| *word == words[0]);
        let trigger = match (words, button_event) {
            ([kind, verb, rest @ ..], _) if VERBS.contains(verb) => {
                return self.contacts(self.kind(kind)?, *verb == "hits", rest);
            }
            ([kind, "is", "crushed"], _) => Trigger::Contact(Contact {
                kind: self.kind(kind)?,
                target: Target::Crush,
                once: true,
                from: None,
            }),
            ([kind, "is" | "crushed", ..], _) if self.kind(kind).is_ok() => {
                bail!("write it as `{kind} is crushed`; any other condition goes in `if`")
            }
            (["start"], _) => Trigger::Start,
            (["step"], _) | (["every", "step"], _) => Trigger::Every(1),
            (["every", steps] | ["every", steps, "steps"], _) => match self.whole_number(steps) {
                Some(steps @ 1..=LONGEST_PERIOD) => Trigger::Every(steps),
                _ => bail!(
                    "`{steps}` is not a whole number of steps from 1 to {LONGEST_PERIOD}; a second has 60"
                ),
            },
            (["every", ..], _) => {
                bail!("give a number of steps alone, as in `every 60` for each second")
            }
            ([_, buttons @ ..], Some((_, button_event))) => {
                let mut any = Pads::default();
                for name in alternatives(buttons, "a button")? {
                    any = any | button(name)?;
                }
                Trigger::Button(*button_event, any)
            }
            ([kind, verb, ..], _) if self.kind(kind).is_ok() => {
                return Err(unknown("a kind of contact", verb, &VERBS, ""));
            }
            (["start" | "step", extra, ..], _) => {
                bail!("`{extra}` is not expected here; a condition goes in `if`")
            }
            _ => {
                let known = [&EVENTS[..], &self.kind_names()].concat();
                if known.contains(&words[0]) {
                    bail!("say what it hits, as in `{} hits wall`", words[0]);
                }
                return Err(unknown("an event or a kind", words[0], &known, ""));
            }
        };
        Ok(vec![trigger])
    }

    fn contacts(&self, kind: usize, once: bool, words: &[&str]) -> Result<Vec<Trigger>> {
        let (targets, from) = match words {
            [targets @ .., "from", word] if !targets.is_empty() => {
                let from = side(word, SIDES).ok_or_else(|| unknown("a side", word, &SIDES, ""))?;
                (targets, Some(from))
            }
            [_, .., "from"] => bail!("a side is missing; add above, below, left or right"),
            _ => (words, None),
        };
        let mut triggers = Vec::new();
        for name in alternatives(targets, "what it hits")? {
            let target = self.target(name)?;
            let trigger = Trigger::Contact(Contact {
                kind,
                target,
                once,
                from,
            });
            ensure!(
                !triggers.contains(&trigger),
                "`{name}` is listed twice; remove one"
            );
            triggers.push(trigger);
        }
        Ok(triggers)
    }

    fn target(&self, name: &str) -> Result<Target> {
        let sprite = self.kind(name).map(Target::Sprite).ok();
        let tile = self.tile_kind(name).map(Target::Tile).ok();
        let wall = (name == "wall").then_some(Target::Wall);
        let target = sprite
            .or(tile)
            .or(wall)
            .or(side(name, EDGES).map(Target::Edge));
        target.ok_or_else(|| {
            let known = [
                self.kind_names(),
                self.tile_names(),
                vec!["wall"],
                EDGES.into(),
            ];
            unknown("a kind, `wall` or an edge", name, &known.concat(), "")
        })
    }
}
