//! This module resolves the names in an expression, and folds its constants.

use anyhow::{Context, Result, bail, ensure};

use super::grammar::Term;
use super::names::{Binding, Scope};
use super::unknown;
use crate::{Expr, LARGEST_NUMBER, ONE, Operator, Place, quantity};

#[derive(Clone, Copy)]
enum Function {
    Count,
    Random,
    Solid,
    Abs,
    Min,
    Max,
}

/// Each function has an example for error messages. The example also sets how many arguments it takes.
const FUNCTIONS: [(&str, Function, &str); 6] = [
    ("count", Function::Count, "count(brick)"),
    ("random", Function::Random, "1 + random(6)"),
    ("solid", Function::Solid, "solid(hero.x, 100)"),
    ("abs", Function::Abs, "abs(ball.vx)"),
    ("min", Function::Min, "min(score, 99)"),
    ("max", Function::Max, "max(lives, 0)"),
];

fn axis(field: &str, of: &str) -> Result<usize> {
    let axis = ["x", "y"].iter().position(|known| *known == field);
    axis.ok_or_else(|| unknown(&format!("a value of {of}"), field, &["x", "y"], ""))
}

/// Returns an expression's value, if it is plain arithmetic on constants.
fn constant(expr: &Expr) -> Option<i32> {
    let wide = |expr: &Expr| constant(expr).map(i64::from);
    let value = match expr {
        Expr::Number(number) => i64::from(*number),
        Expr::Binary(Operator::Add, a, b) => wide(a)? + wide(b)?,
        Expr::Binary(Operator::Subtract, a, b) => wide(a)? - wide(b)?,
        Expr::Times(a, factor) => (wide(a)? * i64::from(*factor)).div_euclid(16),
        Expr::Over(a, by) => (16 * wide(a)? * i64::from(by.signum())).div_euclid(by.abs().into()),
        _ => return None,
    };
    Some(value.clamp((!LARGEST_NUMBER).into(), LARGEST_NUMBER.into()) as i32)
}

impl Scope<'_, '_> {
    pub fn expression(&mut self, term: &Term) -> Result<Expr> {
        let expr = match term {
            Term::Number(digits) => Expr::Number(quantity::sixteenths_of(digits.parse()?)?),
            Term::Name("true") => Expr::Number(ONE),
            Term::Name("false") => Expr::Number(0),
            Term::Name(name) => self.names.value(name)?,
            Term::Field(owner, field) => self.field(owner, field)?,
            Term::Call(function, arguments) => self.call(function, arguments)?,
            Term::Not(operand) => Expr::Not(self.expression(operand)?.into()),
            Term::Negate(operand) => Expr::binary(
                Operator::Subtract,
                Expr::Number(0),
                self.expression(operand)?,
            ),
            Term::Multiply(a, b) => product(self.expression(a)?, self.expression(b)?)?,
            Term::Divide(a, b) => quotient(self.expression(a)?, self.expression(b)?)?,
            Term::Binary(operator, a, b) => {
                Expr::binary(*operator, self.expression(a)?, self.expression(b)?)
            }
        };
        Ok(constant(&expr).map_or(expr, Expr::Number))
    }

    fn field(&mut self, owner: &str, field: &str) -> Result<Expr> {
        if owner == "camera" {
            return Ok(Expr::Read(Place::Camera(axis(field, "the camera")?)));
        }
        let Binding::Sprite(who, kind) = self.resolve(owner)? else {
            return Ok(Expr::TileCorner(axis(field, "a tile")?));
        };
        Ok(Expr::Read(match field {
            "x" | "y" => Place::Position(who, usize::from(field == "y")),
            "vx" | "vy" => Place::Velocity(who, usize::from(field == "vy")),
            "on_ground" => return Ok(Expr::OnGround(who)),
            _ => match self.names.own_variable(kind, field) {
                // A kind's own variable of this name comes first.
                Err(_) if field == "on_ladder" => return Ok(Expr::OnLadder(who)),
                number => Place::Own(who, kind, number?),
            },
        }))
    }

    fn call(&mut self, function: &str, arguments: &[Term]) -> Result<Expr> {
        let known = FUNCTIONS.iter().find(|(name, ..)| *name == function);
        let names = FUNCTIONS.map(|(name, ..)| name);
        let &(_, called, example) =
            known.ok_or_else(|| unknown("a function", function, &names, ""))?;
        let count = example.split(',').count();
        ensure!(
            arguments.len() == count,
            "`{function}` takes {count} in its brackets, and has {}; write it as in `{example}`",
            arguments.len()
        );
        let mut argument = |index: usize| self.expression(&arguments[index]);
        Ok(match called {
            Function::Count => self.count(arguments)?,
            Function::Random => Expr::Random(argument(0)?.into()),
            Function::Solid => Expr::Solid(argument(0)?.into(), argument(1)?.into()),
            Function::Abs => Expr::Abs(argument(0)?.into()),
            Function::Min => Expr::binary(Operator::Min, argument(0)?, argument(1)?),
            Function::Max => Expr::binary(Operator::Max, argument(0)?, argument(1)?),
        })
    }

    fn count(&self, arguments: &[Term]) -> Result<Expr> {
        let [Term::Name(name)] = arguments else {
            bail!("`count` takes the name of a kind, as in `count(brick)`");
        };
        let sprites = self.names.kind(name).map(Expr::Count);
        let counted = sprites.or(self.names.tile_kind(name).map(Expr::CountTiles));
        let known = [self.names.kind_names(), self.names.tile_names()].concat();
        counted.map_err(|_| unknown("a kind", name, &known, &format!("add [kind.{name}]")))
    }
}

fn quotient(left: Expr, right: Expr) -> Result<Expr> {
    let by = constant(&right).filter(|by| by.unsigned_abs().is_power_of_two());
    let by = by.context(
        "`/` divides only by a constant power of two, such as 2, 4 or 8; use one, or multiply by a fraction such as 0.3125",
    )?;
    Ok(Expr::Over(left.into(), by))
}

fn product(left: Expr, right: Expr) -> Result<Expr> {
    match (constant(&left), constant(&right)) {
        (_, Some(factor)) => Ok(Expr::Times(left.into(), factor)),
        (Some(factor), _) => Ok(Expr::Times(right.into(), factor)),
        _ => bail!(
            "`*` needs a constant on one side, as in `speed * 3`; give each case a rule of its own"
        ),
    }
}
