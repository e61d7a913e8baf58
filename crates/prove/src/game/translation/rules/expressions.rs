//! Says what an expression's value is. Its parts are worked out from left to right.

use anyhow::{Context, Result};

use super::Reader;
use crate::game::arithmetic::ONE;
use crate::game::translation::calls::{Call, Caller};
use crate::game::translation::logic::{Condition, Number};
use crate::game::translation::state::{Path, Register, Table};
use cartridge::Port;
use compile::Own;
use scene::{Expr, Name, Operator, Pads, Place, Who};

impl<'l> Reader<'_, 'l> {
    pub fn sprite(&self, who: Who, path: &Path<'l>) -> Result<Number<'l>> {
        let (world, layout) = (self.world, self.world.layout);
        match who.name {
            Name::Looped(local) | Name::New(local) => Ok(path[Register::Local(local)]),
            Name::Subject | Name::Other | Name::Each => {
                let named = self.named.iter().find(|it| it.0 == who.name);
                Ok(named
                    .context("the program is given no sprite for one of the rule's names")?
                    .1)
            }
            Name::Only => {
                let set = layout.set_of(who.kind);
                let otherwise =
                    world.by_level(|level| layout.scene.first_slot(level, who.kind) as i64 * ONE);
                if set.first == set.last {
                    return Ok(otherwise);
                }
                let living = world.find(path, set, self.whole(-1));
                Ok(living.below(0).choose(otherwise, living))
            }
        }
    }

    pub fn living_count(&self, kind: usize, path: &mut Path<'l>) -> Result<Number<'l>> {
        self.world.call(
            Caller::Rule,
            path,
            Call::Count(self.world.layout.set_of(kind)),
            &[],
        )
    }

    pub fn any_button(&self, port: Port, buttons: Pads) -> Condition<'l> {
        self.world
            .logic
            .any(buttons.bits().map(|it| self.world.flag(port, it).is_true()))
    }

    pub fn condition(&self, expr: &Expr, path: &mut Path<'l>) -> Result<Condition<'l>> {
        Ok(self.value(expr, path)?.is_true())
    }

    pub fn pair(&self, [a, b]: &[Expr; 2], path: &mut Path<'l>) -> Result<[Number<'l>; 2]> {
        Ok([self.value(a, path)?, self.value(b, path)?])
    }

    pub fn values(&self, exprs: &[Expr], path: &mut Path<'l>) -> Result<Vec<Number<'l>>> {
        exprs.iter().map(|it| self.value(it, path)).collect()
    }

    /// Returns the index of an element, or −1 if that is outside its array.
    pub fn index(&self, array: usize, index: &Expr, path: &mut Path<'l>) -> Result<Number<'l>> {
        let (index, length) = (
            self.value(index, path)?.floor(),
            self.world.layout.scene.script.arrays[array].initial.len(),
        );
        Ok((!index.below(0) & index.below(length)).choose(index, -1))
    }

    fn read(&self, place: &Place, path: &mut Path<'l>) -> Result<Number<'l>> {
        Ok(match place {
            Place::Variable(number) => path[Register::Variable(*number)],
            Place::Local(local) => path[Register::Local(*local)],
            Place::Element(array, index) => {
                let index = self.index(*array, index, path)?;
                index
                    .below(0)
                    .choose(0, self.world.read(path, Table::Array(*array), index))
            }
            Place::Of(who, property) => self.property(self.sprite(*who, path)?, *property, path)?,
            Place::Camera(axis) => self.camera(*axis)?.map_or(self.whole(0), |it| path[it]),
        })
    }

    /// Returns where the camera is kept, unless no level lets it move along the axis.
    pub fn camera(&self, axis: usize) -> Result<Option<Register>> {
        let layout = self.world.layout;
        let moves = layout
            .scene
            .levels
            .iter()
            .any(|it| it.extent.travel(axis) > 0);
        let word = layout.program.camera_words[axis].map(Register::Variable);
        moves
            .then(|| word.context("the camera has no word"))
            .transpose()
    }

    pub fn value(&self, expr: &Expr, path: &mut Path<'l>) -> Result<Number<'l>> {
        let (world, scene) = (self.world, self.world.layout.scene);
        Ok(match expr {
            Expr::Number(number) => world.logic.exactly(*number),
            Expr::Resolution => world.logic.exactly(scene.resolution),
            Expr::Read(place) => self.read(place, path)?,
            Expr::OnGround(who) => {
                let slot = self.sprite(*who, path)?;
                let has_landed = world.read(path, Table::Stop(1), slot).above(0);
                (has_landed | self.has(Own::Carrier, slot, path)).number()
            }
            Expr::OnLadder(who) => self
                .has(Own::Climbing, self.sprite(*who, path)?, path)
                .number(),
            Expr::Size(who, axis) => {
                let slot = self.sprite(*who, path)?;
                world.extent(path, slot, *axis)
            }
            Expr::WasSpawned(who) => (!self.sprite(*who, path)?.below(0)).number(),
            Expr::TileCorner(axis) => world.hit_corner(path, *axis),
            Expr::Level => world.by_level(|level| scene.level_number(level) as i64 * ONE),
            Expr::Count(kind) => self.living_count(*kind, path)?,
            Expr::CountTiles(kind) => {
                let word = world.layout.program.tile_counts.get(kind);
                path[Register::Variable(*word.context("a kind of tile is not counted")?)]
            }
            Expr::Held(buttons) => self.any_button(Port::Held, *buttons).number(),
            Expr::Random(limit) => {
                let limit = self.value(limit, path)?;
                world.random(path, limit.max(0))
            }
            Expr::Solid(point) => {
                let point = self.pair(point, path)?;
                world.is_solid(path, point)
            }
            Expr::Tile(cell) => {
                let cell = self.pair(cell, path)?;
                world.tile(path, cell)
            }
            Expr::Abs(inner) => self.value(inner, path)?.abs(),
            Expr::Floor(inner) => self.value(inner, path)?.floor(),
            Expr::Not(inner) => (!self.condition(inner, path)?).number(),
            Expr::Call(function, arguments) => {
                let arguments = self.values(arguments, path)?;
                world.call(Caller::Rule, path, Call::Function(*function), &arguments)?
            }
            Expr::Binary(operator @ (Operator::And | Operator::Or), left, right) => {
                let left = self.condition(left, path)?;
                let (is_open, mut result) = (
                    if *operator == Operator::And {
                        left
                    } else {
                        !left
                    },
                    left,
                );
                path.when(is_open, |path| {
                    self.condition(right, path).map(|it| result = it)
                })?;
                is_open.choose(result.number(), left.number())
            }
            Expr::Binary(operator, left, right) => {
                self.binary(*operator, self.value(left, path)?, self.value(right, path)?)?
            }
        })
    }
}
