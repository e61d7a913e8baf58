//! Translates the scene's expressions into `Value` trees.

use super::Compiler;
use super::groups::Groups;
use super::owned::Own;
use super::value::{Arithmetic, FALSE, Field, Pointer, Value};
use cartridge::{Op, Port};
use scene::{Expr, Name, ONE, Operator, Place, Who};

impl Compiler<'_> {
    pub fn pointer(&mut self, who: Who) -> Pointer {
        match who.name {
            Name::Only => self.singleton(who.kind),
            Name::Looped(local) | Name::New(local) => Pointer::Saved(self.local(local).operand),
            Name::Subject | Name::Other | Name::Each => {
                let named = self.bindings.iter().rfind(|(known, _)| *known == who.name);
                named.expect("the scene has checked its names").1
            }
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
        self.sharing_slots(self.of_kind(who.kind))
    }

    fn read(&mut self, place: &Place) -> Value {
        match place {
            Place::Variable(number) => Field::word(*number).into(),
            Place::Local(number) => self.local(*number).into(),
            Place::Element(array, index) => {
                let index = self.value(index);
                self.arrays[*array].at(index)
            }
            Place::Of(who, property) => self.property(*who, *property),
            Place::Camera(axis) => self.camera[*axis].map_or(FALSE, Value::from),
        }
    }

    pub fn on_ground(&mut self, pointer: Pointer, possible: Groups) -> Value {
        let landed = pointer.along(1, Port::Stop).above(0);
        match self.among(pointer, self.owners(Own::Carrier), possible) {
            FALSE => landed,
            can_be_carried => landed.or(can_be_carried.and(self.own(pointer, Own::Carrier))),
        }
    }

    /// Works out each part that both of a loop's `limits` have, so that `value` reads the result. The program then shows
    /// how far apart they are, as in `row[n]..row[n] + 3`.
    pub fn share_parts(&mut self, limits @ [from, to]: &[Expr; 2]) {
        if !limits.iter().all(|it| self.scene.script.is_pure(it)) {
            return;
        }
        for part in from.parts() {
            let is_in = |whole: &Expr| whole.parts().any(|it| it == part);
            let is_a_word = matches!(part, Expr::Read(Place::Variable(_) | Place::Local(_)));
            if is_in(to) && !is_a_word && !self.shared.iter().any(|it| is_in(&it.0)) {
                let value = self.value(part);
                let value = self.steady(value);
                self.shared.push((part.clone(), value));
            }
        }
    }

    pub fn value(&mut self, expr: &Expr) -> Value {
        if let Some((_, value)) = self.shared.iter().find(|it| it.0 == *expr) {
            return value.clone();
        }
        match expr {
            Expr::Number(number) => Value::Number(*number),
            Expr::Read(place) => self.read(place),
            Expr::Resolution => Value::Number(self.scene.resolution),
            Expr::Size(who, axis) => self.pointer(*who).along(*axis, Port::Extent).into(),
            Expr::WasSpawned(who) => self.slot_word(*who).into(),
            Expr::Held(buttons) => buttons
                .bits()
                .fold(FALSE, |any, bit| any.or(Field::peripheral(Port::Held, bit))),
            Expr::OnGround(who) => {
                let pointer = self.pointer(*who);
                self.on_ground(pointer, self.possible(*who))
            }
            Expr::OnLadder(who) => {
                let pointer = self.pointer(*who);
                !!self.is_climbing(pointer, self.possible(*who))
            }
            Expr::TileCorner(axis) => Pointer::First.along(*axis, Port::CellCorner).into(),
            Expr::Level => self.level_number(),
            Expr::Count(kind) => self.count(self.of_kind(*kind)),
            Expr::CountTiles(kind) => self.tile_counts[kind].into(),
            Expr::Random(limit) => Value::Random(self.value(limit).into()),
            Expr::Solid(point) => Value::Probe(
                [Port::Point; 2],
                point.each_ref().map(|it| self.value(it)).into(),
            ),
            Expr::Tile(cell) => Value::Probe(
                [Port::Column, Port::Tile],
                cell.each_ref().map(|it| self.value(it)).into(),
            ),
            Expr::Abs(inner) => Value::Abs(self.value(inner).into()),
            Expr::Floor(inner) => match self.value(inner) {
                Value::Number(number) => Value::Number(number & -ONE),
                value => value.floor_to(1),
            },
            Expr::Not(inner) => !self.value(inner),
            Expr::Call(function, arguments) => self.function_call(*function, arguments),
            Expr::Binary(operator, left, right) => {
                let (left, right) = (self.value(left), self.value(right));
                self.folded(*operator, &left, &right)
                    .unwrap_or_else(|| self.binary(*operator, left, right))
            }
        }
    }

    /// Returns the product or the quotient of two constants, unless it is near the limits of a number.
    fn folded(&self, operator: Operator, left: &Value, right: &Value) -> Option<Value> {
        let (&Value::Number(a), &Value::Number(b)) = (left, right) else {
            return None;
        };
        let [a, b, one] = [a, b, ONE].map(i64::from);
        let result = match operator {
            Operator::Multiply => a * b / one,
            Operator::Divide => (a * one).checked_div(b)?,
            _ => return None,
        };
        let is_small = [a, b, result].iter().all(|it| it.abs() < 1 << 30);
        is_small
            .then(|| Value::Number(result as i32 / self.scene.resolution * self.scene.resolution))
    }

    fn binary(&mut self, operator: Operator, left: Value, right: Value) -> Value {
        match operator {
            Operator::Multiply => left.apply(Op::Multiply, right),
            Operator::Divide => self.quotient(left, right),
            Operator::Modulo => self.modulo(left, right),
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
}
