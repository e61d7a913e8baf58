//! This module resolves the statements that open no block into actions.

use anyhow::{Result, bail, ensure};

use super::grammar::{self, Statement, Term};
use super::names::{Binding, Scope};
use super::unknown;
use crate::{AGE, Action, Expr, ONE, Operator, Place, Property, Who, speeches, texts};

const MAX_SPEECHES: usize = 512;

pub const VERBS: [(&str, &str); 7] = [
    ("move", "move hero by 2, 0"),
    ("remove", "remove brick"),
    ("respawn", "respawn ball"),
    ("spawn", "spawn bullet at ship.x, ship.y"),
    ("play", "play blip"),
    ("stop", "stop music"),
    ("restart", "restart"),
];

impl Scope<'_, '_> {
    /// Reads one statement. It takes several actions if a part of it must be worked out first.
    pub fn actions(&mut self, statement: &Statement) -> Result<Vec<Action>> {
        Ok(vec![match statement {
            Statement::Assign(place, operator, value) => {
                return self.assignment(place, *operator, value);
            }
            Statement::At(["spawn", name], corner) => self.spawn(name, corner)?,
            Statement::At([verb, _], _) => {
                return Err(unknown("an action that takes `at`", verb, &["spawn"], ""));
            }
            Statement::Move(name, [x, y]) => Action::Move(
                self.sprite(name, "move")?.0,
                [self.expression(x)?, self.expression(y)?],
            ),
            Statement::Words(words) => self.command(words)?,
            Statement::Let(name, value) => {
                let value = self.expression(value)?;
                // A `let` that names a sprite which was not spawned gives 0.
                let [low, high] = self.known().bounds(&value);
                let is_sure = self.guard(value.parts().filter_map(Expr::sprite)).is_none();
                let bounds = if is_sure {
                    [low, high]
                } else {
                    [low.min(0), high.max(0)]
                };
                Action::Set(Place::Local(self.declare(name, bounds, true)?), value)
            }
            Statement::Call(call) => match self.expression(call)? {
                call @ Expr::Call(function, _)
                    if self.names.script.functions[function].location.is_some() =>
                {
                    Action::Evaluate(call)
                }
                _ => bail!("this only gives a value, which is then lost; set a variable to it"),
            },
            Statement::Goto(level) => self.goto(level)?,
            Statement::Say(text) => self.say(text)?,
            Statement::Return(value) => {
                ensure!(
                    self.is_function || value.is_none(),
                    "only a function gives a value; write `return` alone to end the rule"
                );
                let value = value
                    .as_ref()
                    .map_or(Ok(Expr::Number(0)), |it| self.expression(it))?;
                self.results.push(self.known().bounds(&value));
                Action::Return(value)
            }
            Statement::Break => {
                ensure!(
                    self.loops > 0,
                    "`break` leaves a `for` statement, and this is in none; use `return`"
                );
                Action::Break
            }
            Statement::If(_)
            | Statement::Else(_)
            | Statement::Count(..)
            | Statement::Each(..)
            | Statement::End => {
                unreachable!("these statements open and close blocks")
            }
        }])
    }

    fn assignment(
        &mut self,
        target: &Term,
        operator: Option<Operator>,
        value: &Term,
    ) -> Result<Vec<Action>> {
        let (mut old, value) = (self.expression(target)?, self.expression(value)?);
        // An index is worked out once, and before the value.
        let mut actions = Vec::new();
        let is_plain = self.names.script.is_pure(&old) && self.names.script.is_pure(&value);
        let indices = match &mut old {
            Expr::Read(Place::Element(_, index)) => std::slice::from_mut(&mut **index),
            Expr::Tile(cell) => &mut cell[..],
            _ => &mut [],
        };
        for index in indices.iter_mut().filter(|_| !is_plain) {
            *index = self.held_in_local(index.clone(), &mut actions);
        }
        let value = match operator {
            Some(operator) => Expr::binary(operator, old.clone(), value),
            None => value,
        };
        let is_counter =
            matches!(target, Term::Name(name) if self.local(name).is_some_and(|it| !it.can_be_set));
        actions.push(match (old, target) {
            _ if is_counter => {
                bail!("a loop's counter cannot be set; use `break` to leave the loop")
            }
            (Expr::Read(place), _) if !matches!(target, Term::Field(_, AGE)) => {
                let limit = match place {
                    Place::Variable(number) => self.names.script.limit_of(number),
                    Place::Of(_, Property::Style(aspect)) => Some(aspect.limit()),
                    _ => None,
                };
                Action::Set(
                    place,
                    limit
                        .into_iter()
                        .fold(value, |value, limit| limit.applied_to(value)),
                )
            }
            (Expr::Tile(cell), _) => Action::SetTile(*cell, value),
            (Expr::Level, _) => bail!("`level` can be read, but not set; use `goto`"),
            (_, Term::Field(_, word) | Term::Name(word)) => {
                bail!("`{word}` can be read here, but not set; use a variable of your own")
            }
            _ => bail!("only a name can be set; put one before the `=`"),
        });
        // The parts of one statement are skipped together.
        let named = actions
            .iter()
            .flat_map(Action::expressions)
            .flat_map(Expr::parts)
            .filter_map(Expr::sprite);
        Ok(match self.guard(named).filter(|_| actions.len() > 1) {
            Some(guard) => vec![Action::If(vec![(guard, actions)])],
            None => actions,
        })
    }

    fn spawn(&mut self, name: &str, [x, y]: &[Term; 2]) -> Result<Action> {
        let kind = self.names.kind(name)?;
        let corner = [self.expression(x)?, self.expression(y)?];
        let needs = self.guard(corner.iter().flat_map(Expr::parts).filter_map(Expr::sprite));
        let who = self.bind_new(kind);
        if needs.is_some() || !self.names.kinds[kind].states_limit {
            self.doubtful.push(who);
        }
        Ok(Action::Spawn {
            who,
            corner,
            needs: needs.unwrap_or(Expr::Number(ONE)),
        })
    }

    fn goto(&mut self, level: &Term) -> Result<Action> {
        let (level, last) = (self.expression(level)?, self.names.levels);
        if let Expr::Number(number) = level
            && (number % ONE != 0 || !(1..=last as i32).contains(&(number / ONE)))
        {
            let level = f64::from(number) / f64::from(ONE);
            match last {
                1 => bail!(
                    "there is no level `{level}`; this scene has one, so use `goto 1`, or add [[level]] tables"
                ),
                _ => bail!("there is no level `{level}`; give a number from 1 to {last}"),
            }
        }
        Ok(Action::Goto(level))
    }

    fn say(&mut self, text: &str) -> Result<Action> {
        let number = self.names.script.speeches.len();
        ensure!(
            number < MAX_SPEECHES,
            "a scene has at most {MAX_SPEECHES} of `say`; let rules share some, through a function"
        );
        let pieces = texts::pieces(text, |inside| {
            self.expression(&grammar::expression(inside)?)
        })?;
        let (speech, values) = speeches::wrap(pieces, self.known());
        self.names.script.speeches.push(speech);
        Ok(Action::Say(number, values))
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
            (_, ["while" | "repeat" | "loop", ..]) => {
                anyhow::anyhow!(
                    "every loop needs a limit; write `for round in 0..100`, and leave it with `break`"
                )
            }
            (_, ["elif" | "elseif" | "elsif", ..]) => anyhow::anyhow!("write it as `else if`"),
            (_, [name]) if self.names.own_functions().contains(name) => {
                anyhow::anyhow!("a call needs brackets; write `{name}()`")
            }
            _ => {
                let known = [&VERBS.map(|(verb, _)| verb)[..], &grammar::STATEMENT_WORDS].concat();
                unknown("an action", words[0], &known, "")
            }
        }
    }
}
