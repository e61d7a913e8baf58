//! Evaluates expressions.

use super::{Bindings, World};
use crate::body::PIXEL;
use crate::motion::cells_under;
use scene::{EMPTY, Expr, Look, Name, Operator, Place, Property, WALL, Who, tile_value};

/// The LFSR shifts right, and is XORed with these taps when a 1 drops out.
const LFSR_TAPS: u32 = 0xb4bc_d35c;

const RANDOM_BITS: u32 = 22;

fn truth(is_so: bool) -> i64 {
    i64::from(is_so) * i64::from(PIXEL)
}

impl World {
    /// Returns the nearest number that the scene has, going towards 0.
    pub fn fit(&self, value: i64) -> i32 {
        let value = value.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        value - value % self.scene.resolution
    }

    pub fn sprite(&self, who: Who, bindings: Bindings) -> usize {
        match who.name {
            Name::Subject => bindings.subject,
            Name::Other => bindings.other,
            Name::Each => bindings.each,
            Name::Looped(local) | Name::New(local) => {
                self.locals[bindings.first_local + local] as usize
            }
            Name::Only => {
                let living = self.bodies.iter().position(|body| body.is_a(who.kind));
                living.unwrap_or_else(|| self.scene.first_slot(self.scene.current, who.kind))
            }
        }
    }

    pub fn count(&self, kind: usize) -> usize {
        self.bodies.iter().filter(|body| body.is_a(kind)).count()
    }

    /// Returns a random whole number below `limit`, or 0 if `limit` is not positive.
    pub fn random(&mut self, limit: i64) -> i64 {
        let mut fraction = 0;
        for bit_index in 0..RANDOM_BITS {
            let bit = self.lfsr & 1;
            self.lfsr = (self.lfsr >> 1) ^ (bit * LFSR_TAPS);
            fraction |= i64::from(bit) << bit_index;
        }
        let number = (limit.max(0) * fraction) >> RANDOM_BITS;
        number - number % i64::from(PIXEL)
    }

    pub fn element(&mut self, array: usize, index: &Expr, bindings: Bindings) -> Option<&mut i32> {
        let index = self.value(index, bindings).div_euclid(PIXEL);
        self.arrays[array].get_mut(usize::try_from(index).ok()?)
    }

    fn read(&mut self, place: &Place, bindings: Bindings) -> i32 {
        match place {
            Place::Variable(number) => self.variables[*number],
            Place::Local(number) => self.locals[bindings.first_local + number],
            Place::Element(array, index) => {
                self.element(*array, index, bindings).map_or(0, |it| *it)
            }
            Place::Camera(axis) => self.camera.position[*axis],
            Place::Of(who, property) => {
                let body = &self.bodies[self.sprite(*who, bindings)];
                match (*property, &body.sprite.look) {
                    (Property::Position(axis), _) => body.drawn_position(axis),
                    (Property::Velocity(axis), _) => body.velocity[axis],
                    (Property::Own(kind, number), _) => body.variables[kind][number],
                    (Property::Visible, _) => truth(!body.is_hidden) as i32,
                    (Property::Flip { axis, .. }, _) => truth(body.flip[axis]) as i32,
                    (Property::Style(aspect), _) => body.style.get(aspect),
                    (Property::Gravity, _) => body.gravity(),
                    (Property::Frame, look @ Look::Image { .. }) if !body.absent => {
                        body.anim.frame(look) as i32 * PIXEL
                    }
                    (Property::Frame, _) => 0,
                }
            }
        }
    }

    fn tile(&self, [column, row]: [i32; 2]) -> i32 {
        let cell = (self.scene.map().filter(|_| column >= 0 && row >= 0))
            .map(|map| map.cell(column as usize, row as usize));
        let cell = cell.unwrap_or_default();
        cell.kind
            .map_or(if cell.is_ground() { WALL } else { EMPTY }, tile_value)
    }

    pub fn value(&mut self, expr: &Expr, bindings: Bindings) -> i32 {
        let one = i64::from(PIXEL);
        let of = |world: &mut Self, expr: &Expr| i64::from(world.value(expr, bindings));
        let map = self.scene.map();
        let value = match expr {
            Expr::Number(number) => (*number).into(),
            Expr::Read(place) => self.read(place, bindings).into(),
            Expr::Resolution => self.scene.resolution.into(),
            Expr::Size(who, axis) => {
                self.bodies[self.sprite(*who, bindings)].sprite.drawn_size()[*axis] as i64 * one
            }
            Expr::WasSpawned(who) => truth(self.sprite(*who, bindings) < self.bodies.len()),
            Expr::Held(buttons) => truth(self.input.hold(*buttons)),
            Expr::Tile(cell) => {
                let cell = cell
                    .each_ref()
                    .map(|at| of(self, at).div_euclid(one) as i32);
                self.tile(cell).into()
            }
            Expr::Call(function, arguments) => {
                let arguments: Vec<_> = arguments
                    .iter()
                    .map(|it| self.value(it, bindings))
                    .collect();
                let written = self.written.clone();
                self.run_body(
                    &written.script.functions[*function].body,
                    &arguments,
                    bindings,
                )
                .into()
            }
            Expr::OnGround(who) => truth(self.bodies[self.sprite(*who, bindings)].is_on_ground()),
            Expr::OnLadder(who) => truth(
                self.bodies[self.sprite(*who, bindings)]
                    .behaviour_state
                    .is_climbing,
            ),
            Expr::TileCorner(axis) => {
                map.map_or(0, |map| bindings.cell[*axis] * map.tile_size) as i64 * one
            }
            Expr::Level => self.scene.level_number(self.scene.current) as i64 * one,
            Expr::Count(kind) => self.count(*kind) as i64 * one,
            Expr::CountTiles(kind) => {
                let cells = map.iter().flat_map(|map| &map.cells);
                cells.filter(|cell| cell.kind == Some(*kind)).count() as i64 * one
            }
            Expr::Random(limit) => {
                let limit = of(self, limit);
                self.random(limit)
            }
            Expr::Solid(point) => {
                let point = point
                    .each_ref()
                    .map(|at| of(self, at).div_euclid(one) as i32);
                let mut cells = cells_under(&self.scene, point, [1, 1]);
                let is_in_world = point
                    .iter()
                    .all(|at| (0..self.scene.extent.wrap_size as i32).contains(at));
                truth(is_in_world && cells.any(|(_, cell)| cell.is_ground()))
            }
            Expr::Abs(inner) => of(self, inner).abs(),
            Expr::Not(inner) => truth(of(self, inner) == 0),
            Expr::Floor(inner) => of(self, inner).div_euclid(one) * one,
            Expr::Binary(operator, a, b) => {
                // `b` is lazy, because `and` and `or` may not evaluate it.
                let a = of(self, a);
                // The least number has no opposite, so a division takes the next one in its place.
                let least = i64::from(i32::MIN + self.scene.resolution);
                let mut b = || of(self, b);
                match operator {
                    Operator::Add => a + b(),
                    Operator::Subtract => a - b(),
                    Operator::Multiply => a * b() / one,
                    Operator::Divide => (a.max(least) * one)
                        .checked_div(b().max(least))
                        .unwrap_or(0)
                        .max(least),
                    Operator::Modulo => match (a.max(least), b().max(least)) {
                        (_, 0) => 0,
                        (a, b) => (a % b + b) % b,
                    },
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
        };
        self.fit(value)
    }
}
