//! Translates the scene's expressions into `Value` trees.

use super::Compiler;
use super::groups::Groups;
use super::owned::Own;
use super::value::{Arithmetic, FALSE, Field, Pointer, Value};
use cartridge::Port;
use scene::{Expr, ONE, Operator, Place, Who};

impl Compiler<'_> {
    pub fn pointer(&mut self, who: Who) -> Pointer {
        match who {
            Who::Only(kind) => self.singleton(kind),
            Who::Subject | Who::Other | Who::Each | Who::New => self.named(who).0,
        }
    }

    /// Returns the first living sprite of `kind`. If none is alive, it returns the first slot that could hold
    /// one in the current level.
    fn singleton(&mut self, kind: usize) -> Pointer {
        let (scene, groups) = (self.scene, self.of_kind(kind));
        let pointer = self.first_of(groups);
        let slot = |level| scene.first_slot(level, kind);
        if let Pointer::Found(set) = pointer
            && (0..scene.levels.len()).any(|level| self.slots(groups).first() != Some(&slot(level)))
        {
            let fallback = self.by_level(slot);
            self.code.fallbacks.insert(set, fallback);
        }
        pointer
    }

    /// Returns the groups that `who` may belong to at this point, since earlier actions may have changed its
    /// kind.
    pub fn possible(&self, who: Who) -> Groups {
        self.sharing_slots(match who {
            Who::Only(kind) => self.of_kind(kind),
            Who::Subject | Who::Other | Who::Each | Who::New => self.named(who).1,
        })
    }

    fn named(&self, who: Who) -> (Pointer, Groups) {
        let named = self.bindings.iter().rev().find(|(known, ..)| *known == who);
        let &(_, pointer, groups) = named.expect("the scene has checked its names");
        (pointer, groups)
    }

    /// Returns the operand for `place`, or `None` for the camera along an axis on which it cannot move.
    pub fn field(&mut self, place: Place) -> Option<Field> {
        Some(match place {
            Place::Variable(number) => Field::word(number),
            Place::Position(who, axis) => self.pointer(who).position(axis),
            Place::Velocity(who, axis) => self.pointer(who).velocity(axis),
            Place::Own(who, kind, number) => {
                let pointer = self.pointer(who);
                self.own(pointer, Own::Variable(kind, number))
            }
            Place::Camera(axis) => self.camera[axis]?,
        })
    }

    pub fn on_ground(&mut self, pointer: Pointer, possible: Groups) -> Value {
        let landed = pointer.along(1, Port::Stop).above(0);
        match self.among(pointer, self.owners(Own::Carrier), possible) {
            FALSE => landed,
            can_be_carried => landed.or(can_be_carried.and(self.own(pointer, Own::Carrier))),
        }
    }

    pub fn value(&mut self, expr: &Expr) -> Value {
        match expr {
            Expr::Number(number) => Value::Number(*number),
            Expr::Read(place) => self.field(*place).map_or(FALSE, Value::from),
            Expr::OnGround(who) => {
                let pointer = self.pointer(*who);
                self.on_ground(pointer, self.possible(*who))
            }
            Expr::OnLadder(who) => {
                let pointer = self.pointer(*who);
                self.is_climbing(pointer, self.possible(*who))
            }
            Expr::TileCorner(axis) => Pointer::First.along(*axis, Port::CellCorner).into(),
            Expr::Level => self.level_number(),
            Expr::Count(kind) => self.count(self.of_kind(*kind)),
            Expr::CountTiles(kind) => self.tile_counts[kind].into(),
            Expr::Random(limit) => Value::Random(self.value(limit).into()),
            Expr::Solid(x, y) => Value::Solid(self.value(x).into(), self.value(y).into()),
            Expr::Abs(inner) => Value::Abs(self.value(inner).into()),
            Expr::Not(inner) => !self.value(inner),
            Expr::Times(inner, factor) => self.value(inner).times(*factor),
            Expr::Over(inner, by) => divided(self.value(inner), *by),
            Expr::Binary(operator, left, right) => {
                binary(*operator, self.value(left), self.value(right))
            }
        }
    }
}

/// Divides by multiplying. The smallest factor is a sixteenth, so a large divisor takes several
/// multiplications. Rounding down in stages gives the same result as rounding once.
pub fn divided(value: Value, by: i32) -> Value {
    match by.abs() <= ONE * ONE {
        true => value.times(ONE * ONE / by),
        false => divided(value.times(by.signum()), by.abs() / ONE),
    }
}

fn binary(operator: Operator, left: Value, right: Value) -> Value {
    match operator {
        Operator::Add => left + right,
        Operator::Subtract => left - right,
        Operator::Min => left.at_most(right),
        Operator::Max => left.at_least(right),
        Operator::Less => left.below(right),
        Operator::LessOrEqual => !left.above(right),
        Operator::Greater => left.above(right),
        Operator::GreaterOrEqual => !left.below(right),
        Operator::Equal => left.equals(right),
        Operator::Unequal => !left.equals(right),
        Operator::And => Value::And(left.into(), right.into()),
        Operator::Or => Value::Or(left.into(), right.into()),
    }
}
