//! This module resolves the names in an expression.

use anyhow::{Result, bail, ensure};

use super::grammar::Term;
use super::names::{Binding, Scope};
use super::{button, unknown};
use crate::{
    Aspect, Expr, LayerValue, Name, ONE, Operator, Place, Property, Sprite, Who, picture_values,
    quantity,
};

/// These functions are operations of the rule unit. Each has an example for error messages, which also sets how
/// many arguments it takes.
pub const PRIMITIVES: [(&str, &str); 10] = [
    ("count", "count(brick)"),
    ("held", "held(left)"),
    ("random", "1 + random(6)"),
    ("solid", "solid(hero.x, 100)"),
    ("tile", "tile(3, row)"),
    ("abs", "abs(ball.vx)"),
    ("floor", "floor(hero.x / 16)"),
    ("min", "min(score, 99)"),
    ("max", "max(lives, 0)"),
    ("clamp", "clamp(speed, -3, 3)"),
];
/// In a promise, this function gives the value that its argument had before the step.
const BEFORE: &str = "before";
pub const BEFORE_EXAMPLE: (&str, &str) = (BEFORE, "before(score)");
/// A sprite has these values unless its kind has a variable of the same name.
pub const PROPERTIES: [&str; 11] = [
    "on_ladder",
    "frame",
    "visible",
    "flip_x",
    "flip_y",
    "gravity",
    "width",
    "height",
    "angle",
    "zoom",
    "opacity",
];

fn axis(field: &str, of: &str) -> Result<usize> {
    let axis = ["x", "y"].iter().position(|known| *known == field);
    axis.ok_or_else(|| unknown(&format!("a value of {of}"), field, &["x", "y"], ""))
}

impl Scope<'_, '_> {
    pub fn expression(&mut self, term: &Term) -> Result<Expr> {
        Ok(match term {
            Term::Number(digits) => Expr::Number(quantity::fixed_point_of(digits.parse()?)?),
            Term::Name("true") => Expr::Number(ONE),
            Term::Name("false") => Expr::Number(0),
            Term::Name(name) => self.value(name)?,
            Term::Field(owner, field) => self.field(owner, field)?,
            Term::Element(array, index) => Expr::Read(Place::Element(
                self.names.array(array)?,
                self.expression(index)?.into(),
            )),
            Term::Call(function, arguments) => self.call(function, arguments)?,
            Term::Not(operand) => Expr::Not(self.expression(operand)?.into()),
            Term::Negate(operand) => match self.expression(operand)? {
                Expr::Number(number) => Expr::Number(-number),
                operand => Expr::binary(Operator::Subtract, Expr::Number(0), operand),
            },
            Term::Binary(operator, a, b) => {
                Expr::binary(*operator, self.expression(a)?, self.expression(b)?)
            }
        })
    }

    fn field(&mut self, owner: &str, field: &str) -> Result<Expr> {
        if owner == "camera" {
            return Ok(Expr::Read(Place::Camera(axis(field, "the camera")?)));
        }
        if let Some(layer) = self.layer(owner) {
            let value = LayerValue::ALL.into_iter().find(|it| it.name() == field);
            let value = value.ok_or_else(|| {
                unknown(
                    "a value of a layer",
                    field,
                    &LayerValue::ALL.map(LayerValue::name),
                    "",
                )
            })?;
            return Ok(Expr::Read(Place::Variable(picture_values::variable_for(
                self.names.script,
                &layer,
                value,
            ))));
        }
        let Binding::Sprite(who, kind) = self.resolve(owner)? else {
            return Ok(Expr::TileCorner(axis(field, "a tile")?));
        };
        let is_vertical = usize::from(field.ends_with('y'));
        let property = match field {
            "x" | "y" => Property::Position(is_vertical),
            "vx" | "vy" => Property::Velocity(is_vertical),
            "on_ground" => return Ok(Expr::OnGround(who)),
            _ => match (self.names.own_variable(kind, field, &PROPERTIES), field) {
                (Ok(number), _) => Property::Own(kind, number),
                (_, "on_ladder") => return Ok(Expr::OnLadder(who)),
                (_, "width" | "height") => {
                    return Ok(Expr::Size(who, usize::from(field == "height")));
                }
                (_, "frame") => Property::Frame,
                (_, "visible") => Property::Visible,
                (_, "gravity") => Property::Gravity,
                (_, "angle") => Property::Style(Aspect::Angle),
                (_, "zoom") => Property::Style(Aspect::Zoom),
                (_, "opacity") => Property::Style(Aspect::Opacity),
                (_, "flip_x" | "flip_y") => Property::Flip {
                    axis: is_vertical,
                    moves_box: self.is_off_centre(who, kind, is_vertical),
                },
                (Err(error), _) => return Err(error),
            },
        };
        Ok(Expr::Read(Place::Of(who, property)))
    }

    /// Returns whether the sprite, which is now of `kind`, may have a hit box that is off centre along `axis`.
    fn is_off_centre(&self, who: Who, kind: usize, axis: usize) -> bool {
        let placed = self
            .names
            .sprites
            .iter()
            .filter(|it| it.kind == Some(who.kind));
        let patterns = [who.kind, kind].map(|it| &self.names.kinds[it].pattern);
        let is_so = |it: &Sprite| 2 * it.inset(axis) + it.size[axis] != it.drawn_size()[axis];
        placed.chain(patterns).any(is_so)
    }

    /// Resolves a call. The scene's own functions come before the built-in ones.
    fn call(&mut self, name: &str, arguments: &[Term]) -> Result<Expr> {
        let is_own = !self.is_built_in && self.names.own_functions().contains(&name);
        if name == BEFORE && !is_own {
            return self.before(arguments);
        }
        if let Some((_, example)) = PRIMITIVES.iter().find(|it| it.0 == name && !is_own) {
            let count = example.split(',').count();
            ensure!(
                arguments.len() == count,
                "`{name}` takes {count} in its brackets, and has {}; write it as in `{example}`",
                arguments.len()
            );
            return self.primitive(name, arguments);
        }
        if !is_own && !self.names.sources.names(true).contains(&name) {
            let mut known = self.names.own_functions();
            known.extend(self.names.sources.names(true));
            known.extend(PRIMITIVES.map(|it| it.0));
            return Err(unknown("a function", name, &known, ""));
        }
        let function = self.names.function(name, !is_own)?;
        let count = self.names.script.functions[function].parameters;
        ensure!(
            arguments.len() == count,
            "`{name}` takes {count} in its brackets, and has {}; give it one value for each",
            arguments.len()
        );
        let arguments = arguments.iter().map(|it| self.expression(it));
        Ok(Expr::Call(function, arguments.collect::<Result<_>>()?))
    }

    fn before(&mut self, arguments: &[Term]) -> Result<Expr> {
        let Some(mut earlier) = self.earlier.take() else {
            bail!(
                "`{BEFORE}` is for promises, and looks back only one step; keep the earlier value in a variable"
            );
        };
        let [argument] = arguments else {
            bail!("`{BEFORE}` takes 1 in its brackets; write it as in `{BEFORE}(score)`");
        };
        let value = self.expression(argument)?;
        ensure!(
            (value.parts().filter_map(Expr::sprite)).all(|who| who.name != Name::Each),
            "the sprite of a `for` may not have been there a step ago; keep its earlier value in a variable of its own"
        );
        let local = Place::Local(earlier.len());
        earlier.push(value);
        self.earlier = Some(earlier);
        Ok(Expr::Read(local))
    }

    fn primitive(&mut self, name: &str, arguments: &[Term]) -> Result<Expr> {
        ensure!(
            name != "tile" || self.names.has_map,
            "this scene has no tiles; add a [map], whose `rows` may be [\"\"]"
        );
        let mut argument = |index: usize| self.expression(&arguments[index]);
        Ok(match (name, arguments) {
            ("count", [Term::Name(kind)]) => self.count(kind)?,
            ("count", _) => bail!("`count` takes the name of a kind, as in `count(brick)`"),
            ("held", [Term::Name(name)]) => Expr::Held(button(name)?),
            ("held", _) => bail!("`held` takes the name of a button, as in `held(left)`"),
            ("random", _) => Expr::Random(argument(0)?.into()),
            ("solid", _) => Expr::Solid([argument(0)?, argument(1)?].into()),
            ("tile", _) => Expr::Tile([argument(0)?, argument(1)?].into()),
            ("abs", _) => Expr::Abs(argument(0)?.into()),
            ("floor", _) => Expr::Floor(argument(0)?.into()),
            ("min", _) => Expr::binary(Operator::Min, argument(0)?, argument(1)?),
            ("max", _) => Expr::binary(Operator::Max, argument(0)?, argument(1)?),
            ("clamp", _) => {
                let raised = Expr::binary(Operator::Max, argument(0)?, argument(1)?);
                Expr::binary(Operator::Min, raised, argument(2)?)
            }
            _ => unreachable!("`{name}` is no primitive"),
        })
    }

    fn count(&self, name: &str) -> Result<Expr> {
        let sprites = self.names.kind(name).map(Expr::Count);
        let counted = sprites.or(self.names.tile_kind(name).map(Expr::CountTiles));
        let known = [self.names.kind_names(), self.names.tile_names()].concat();
        counted.map_err(|_| unknown("a kind", name, &known, &format!("add [kind.{name}]")))
    }
}
