//! Evaluates expressions, in sixteenths.

use super::{Bindings, World};
use crate::body::PIXEL;
use crate::motion::cells_under;
use scene::{Expr, LARGEST_NUMBER, Operator, Place, Who};

/// The LFSR shifts right, and is XORed with these taps when a 1 drops out.
const LFSR_TAPS: u32 = 0xb4bc_d35c;

const RANDOM_BITS: u32 = 22;

/// Saturates `value` to the range of the rules' numbers.
pub fn fit(value: i64) -> i32 {
    value.clamp((-LARGEST_NUMBER - 1).into(), LARGEST_NUMBER.into()) as i32
}

fn truth(is_so: bool) -> i64 {
    i64::from(is_so) * i64::from(PIXEL)
}

impl World {
    pub fn sprite(&self, who: Who, bindings: Bindings) -> usize {
        match who {
            Who::Subject => bindings.subject,
            Who::Other => bindings.other,
            Who::Each => bindings.each,
            Who::New => bindings.new,
            Who::Only(kind) => {
                let living = self.bodies.iter().position(|body| body.is_a(kind));
                living.unwrap_or_else(|| self.scene.first_slot(self.scene.current, kind))
            }
        }
    }

    pub fn count(&self, kind: usize) -> usize {
        self.bodies.iter().filter(|body| body.is_a(kind)).count()
    }

    /// Returns a random whole number below `limit`, or 0 if `limit` is not positive. Both are in sixteenths.
    pub fn random(&mut self, limit: i64) -> i64 {
        let mut fraction = 0;
        for bit_index in 0..RANDOM_BITS {
            let bit = self.lfsr & 1;
            self.lfsr = (self.lfsr >> 1) ^ (bit * LFSR_TAPS);
            fraction |= i64::from(bit) << bit_index;
        }
        let sixteenths = (limit.max(0) * fraction) >> RANDOM_BITS;
        sixteenths - sixteenths % i64::from(PIXEL)
    }

    fn read(&self, place: Place, bindings: Bindings) -> i32 {
        let body = |who| &self.bodies[self.sprite(who, bindings)];
        match place {
            Place::Variable(number) => self.variables[number],
            Place::Position(who, axis) => body(who).drawn_position(axis),
            Place::Velocity(who, axis) => body(who).velocity[axis],
            Place::Own(who, kind, number) => body(who).variables[kind][number],
            Place::Camera(axis) => self.camera[axis],
        }
    }

    pub fn value(&mut self, expr: &Expr, bindings: Bindings) -> i32 {
        let one = i64::from(PIXEL);
        let of = |world: &mut Self, expr: &Expr| i64::from(world.value(expr, bindings));
        let map = self.scene.map();
        fit(match expr {
            Expr::Number(number) => (*number).into(),
            Expr::Read(place) => self.read(*place, bindings).into(),
            Expr::OnGround(who) => truth(self.bodies[self.sprite(*who, bindings)].is_on_ground()),
            Expr::OnLadder(who) => truth(
                self.bodies[self.sprite(*who, bindings)]
                    .behaviour_state
                    .is_climbing,
            ),
            Expr::TileCorner(axis) => {
                map.map_or(0, |map| bindings.cell[*axis] * map.tile_size) as i64 * one
            }
            Expr::Level => (self.scene.current as i64 + 1) * one,
            Expr::Count(kind) => self.count(*kind) as i64 * one,
            Expr::CountTiles(kind) => {
                let cells = map.iter().flat_map(|map| &map.cells);
                cells.filter(|cell| cell.kind == Some(*kind)).count() as i64 * one
            }
            Expr::Random(limit) => {
                let limit = of(self, limit);
                self.random(limit)
            }
            Expr::Solid(x, y) => {
                let point = [x, y].map(|at| of(self, at).div_euclid(one) as i32);
                let mut cells = cells_under(&self.scene, point, [1, 1]);
                let is_in_world = point
                    .iter()
                    .all(|at| (0..self.scene.extent.wrap_size as i32).contains(at));
                truth(is_in_world && cells.any(|(_, cell)| cell.is_ground()))
            }
            Expr::Abs(inner) => of(self, inner).abs(),
            Expr::Not(inner) => truth(of(self, inner) == 0),
            Expr::Times(inner, factor) => (of(self, inner) * i64::from(*factor)).div_euclid(one),
            Expr::Over(inner, by) => {
                (of(self, inner) as f64 * 16.0 / f64::from(*by)).floor() as i64
            }
            Expr::Binary(operator, a, b) => {
                // `b` is lazy, because `and` and `or` may not evaluate it.
                let a = of(self, a);
                let mut b = || of(self, b);
                match operator {
                    Operator::Add => a + b(),
                    Operator::Subtract => a - b(),
                    Operator::Min => a.min(b()),
                    Operator::Max => a.max(b()),
                    Operator::Less => truth(a < b()),
                    Operator::LessOrEqual => truth(a <= b()),
                    Operator::Greater => truth(a > b()),
                    Operator::GreaterOrEqual => truth(a >= b()),
                    Operator::Equal => truth(a == b()),
                    Operator::Unequal => truth(a != b()),
                    Operator::And => truth(a != 0 && b() != 0),
                    Operator::Or => truth(a != 0 || b() != 0),
                }
            }
        })
    }
}
