//! This module resolves the statements of a rule's `do` into actions.

use anyhow::{Context, Result, bail, ensure};

use super::grammar::{Statement, Term};
use super::names::{Binding, Scope};
use super::unknown;
use crate::{AGE, Action, Expr, Operator, Who};

const VERBS: [(&str, &str); 8] = [
    ("move", "move hero by 2, 0"),
    ("remove", "remove brick"),
    ("respawn", "respawn ball"),
    ("spawn", "spawn bullet at ship.x, ship.y"),
    ("play", "play blip"),
    ("stop", "stop music"),
    ("restart", "restart"),
    ("goto", "goto 1"),
];

impl Scope<'_, '_> {
    pub fn action(&mut self, statement: &Statement) -> Result<Action> {
        match statement {
            Statement::Assign(place, operator, value) => self.assignment(place, *operator, value),
            Statement::At(["spawn", name], [x, y]) => {
                let kind = self.names.kind(name)?;
                let corner = [self.expression(x)?, self.expression(y)?];
                self.drop_new();
                self.bind_also(Binding::Sprite(Who::New, kind), "new");
                Ok(Action::Spawn(kind, corner))
            }
            Statement::At([verb, _], _) => {
                Err(unknown("an action that takes `at`", verb, &["spawn"], ""))
            }
            Statement::Move(name, [x, y]) => {
                let (who, _) = self.sprite(name, "move")?;
                Ok(Action::Move(
                    who,
                    [self.expression(x)?, self.expression(y)?],
                ))
            }
            Statement::Words(words) => self.command(words),
        }
    }

    fn assignment(
        &mut self,
        target: &Term,
        operator: Option<Operator>,
        value: &Term,
    ) -> Result<Action> {
        let old = self.expression(target)?;
        let (Expr::Read(place), false) = (&old, matches!(target, Term::Field(_, AGE))) else {
            let (Term::Field(_, word) | Term::Name(word)) = target else {
                bail!("only a name can be set; put one before the `=`");
            };
            ensure!(
                old != Expr::Level,
                "`{word}` can be read, but not set; use `goto`"
            );
            bail!("`{word}` can be read here, but not set; use a variable of your own");
        };
        let (place, value) = (*place, self.expression(value)?);
        let value = match operator {
            Some(operator) => Expr::binary(operator, old, value),
            None => value,
        };
        Ok(Action::Set(place, value))
    }

    fn sprite(&mut self, name: &str, verb: &str) -> Result<(Who, usize)> {
        match self.resolve(name)? {
            Binding::Sprite(who, kind) => Ok((who, kind)),
            Binding::Tile(_) => {
                bail!("`{verb}` is for sprites, and `{name}` is a tile; use `remove` or `becomes`")
            }
        }
    }

    fn sound(&self, name: &str) -> Result<usize> {
        let names: Vec<_> = self.names.sounds.iter().map(|sound| &sound.name).collect();
        let number = names.iter().position(|known| *known == name);
        number.ok_or_else(|| unknown("a sound", name, &names, &format!("add [sound.{name}]")))
    }

    fn command(&mut self, words: &[&str]) -> Result<Action> {
        Ok(match words {
            [name, "becomes", new] => match self.resolve(name)? {
                Binding::Sprite(who, old) => {
                    let kind = self.names.kind(new)?;
                    self.bind_also(Binding::Sprite(who, kind), "");
                    Action::Becomes(who, old, kind)
                }
                Binding::Tile(_) => Action::Paint(Some(self.names.tile_kind(new)?)),
            },
            [name, "shows", animation] => {
                let (who, kind) = self.sprite(name, "shows")?;
                let known = self.names.kinds[kind].pattern.look.animation_names();
                if !known.contains(animation) {
                    let what = format!("an animation of `{}`", self.names.kinds[kind].name);
                    return Err(unknown(
                        &what,
                        animation,
                        &known,
                        "give the kind `animations`",
                    ));
                }
                Action::Shows(who, kind, (*animation).to_owned())
            }
            ["remove", name] => match self.resolve(name)? {
                Binding::Sprite(who, _) => Action::Remove(who),
                Binding::Tile(_) => Action::Paint(None),
            },
            ["respawn", name] => Action::Respawn(self.sprite(name, "respawn")?.0),
            ["play", name] => Action::Play(self.sound(name)?),
            ["stop", name] => Action::Stop(self.sound(name)?),
            ["restart"] => Action::Restart,
            ["goto", level] => {
                let last = self.names.levels;
                let number = level.parse().ok().filter(|it| (1..=last).contains(it));
                let number: usize = number.with_context(|| match last {
                    1 => format!("there is no level `{level}`; this scene has one, so use `goto 1`, or add [[level]] tables"),
                    _ => format!("there is no level `{level}`; give a number from 1 to {last}"),
                })?;
                Action::Goto(number - 1)
            }
            _ => return Err(self.misuse(words)),
        })
    }

    fn misuse(&self, words: &[&str]) -> anyhow::Error {
        let is_sprite = self.names.kind(words[0]).is_ok() || ["new", "other"].contains(&words[0]);
        match (VERBS.iter().find(|(verb, _)| *verb == words[0]), words) {
            (Some((verb, example)), _) => anyhow::anyhow!("`{verb}` is written as in `{example}`"),
            (_, [_, verb @ ("becomes" | "shows"), ..]) => {
                anyhow::anyhow!("`{verb}` takes one name after it")
            }
            (_, [_, verb, ..]) if is_sprite => unknown(
                "something that a sprite can do",
                verb,
                &["becomes", "shows"],
                "",
            ),
            _ => unknown("an action", words[0], &VERBS.map(|(verb, _)| verb), ""),
        }
    }
}
