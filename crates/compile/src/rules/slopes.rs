//! Compiles the code that keeps sprites on slopes.
//!
//! A move passes through a slope's cell, unless it meets one of its walled sides. This code then finds the floor
//! under the middle of the sprite's feet, and lifts or lowers the sprite on to it.

use super::codegen::Flow;
use super::groups::Groups;
use super::listing::Rounds;
use super::owned::Own;
use super::value::{Arithmetic, Field, Pointer, Value, peripheral};
use super::{Compiler, Routine};
use cartridge::{Op, Port};
use scene::{ONE, OnWall};

const SPRITE: Pointer = Pointer::First;
/// This is what [`Port::CellWall`] gives for a slope.
pub const SLOPE: i32 = 3;
/// This stands for a floor that has not been found, and is below any that can be.
const NO_FLOOR: i32 = 1 << 16;

fn feet() -> Field {
    SPRITE.span(1)[1]
}

/// Returns the column of pixels at the middle of the sprite's hit box.
pub fn middle() -> Value {
    centre(SPRITE, 0)
}

/// Returns the pixel at the middle of a sprite's hit box along `axis`.
pub fn centre(sprite: Pointer, axis: usize) -> Value {
    let [near, far] = sprite.span(axis);
    (near + far).times(ONE / 2).floor_to(1)
}

impl Compiler<'_> {
    /// Returns the groups whose sprites slopes carry.
    pub fn walkers(&self) -> Groups {
        let has_slopes = self.scene.has_slopes();
        self.groups(|archetype| has_slopes && !archetype.behaviour.passes_walls)
    }

    /// Puts the cell cursor on the cell that holds a pixel.
    pub fn point_at(&mut self, [x, y]: [Value; 2]) {
        self.code.set(SPRITE.along(0, Port::Line), x);
        self.point_in_row(y);
    }

    /// Moves the area to the row that holds `y`, and puts the cell cursor on its first cell.
    fn point_in_row(&mut self, y: Value) {
        self.code.set(SPRITE.along(1, Port::Line), y);
        self.code.emit(Op::Load, peripheral(Port::FirstCell));
    }

    /// Puts each sprite on the floor that its move has reached.
    pub fn follow_slopes(&mut self) {
        let groups = self.walkers();
        let landers = self.groups(|archetype| archetype.behaviour.lands());
        self.for_each(groups, |compiler| {
            let [floor, lowest, support] =
                ["floor", "lowest", "support"].map(|it| compiler.scratch(it));
            let (footing, run) = (compiler.own(SPRITE, Own::Footing), compiler.scratch("run"));
            let moved = compiler.across_seam(SPRITE.span(0)[0] - SPRITE.span_at_start(0)[0]);
            let longest = compiler.scene.longest_moves()[0];
            (compiler.code).set(run, Value::Abs(moved.into()).at_most(longest));
            // A floor falls away by at most a pixel for each one that a walker goes along it.
            let is_falling = !SPRITE.velocity(1).below(0);
            let lands = compiler
                .among(SPRITE, landers, groups)
                .and(is_falling.clone());
            compiler.code.set(lowest, feet() - 1);
            compiler.when(lands, |compiler| {
                compiler.code.set(lowest, feet());
                compiler.when(footing, |it| it.code.set(lowest, lowest + run));
            });
            compiler.find_floor(groups, run, lowest);
            compiler.when(support, |it| it.call(Routine::Surface));
            compiler.when(floor.above(lowest), |it| it.code.set(support, 0));
            compiler.stop_if_wedged(groups, support);
            compiler.when(support, Self::stand_on_floor);
            compiler.choose(
                support.and(is_falling),
                |it| it.stop(1, 1.into(), footing, groups),
                |it| it.code.set(support, 0),
            );
            compiler.code.set(footing, support);
        });
    }

    /// Lifts each sprite that rules have left in a slope.
    pub fn lift_out_of_slopes(&mut self) {
        let groups = self.walkers();
        self.for_each(groups, |compiler| {
            let floor = compiler.scratch("floor");
            compiler.code.set(floor, feet());
            compiler.call(Routine::Surface);
            compiler.when(floor.below(feet()), |compiler| {
                let is_walled = compiler.is_walled_on_floor(groups);
                compiler.when(!is_walled, Self::stand_on_floor);
            });
        });
    }

    /// Goes down through the rows of cells that the feet have passed, as far as `lowest`, to the first that
    /// holds the sprite up. It sets `support` to that cell's [`Port::CellWall`], or to 0 if there is none. `floor`
    /// is then the cell's top, or its bottom if the middle of the feet is over its slope.
    fn find_floor(&mut self, groups: Groups, run: Field, lowest: Field) {
        let tile = self.tile_size();
        let [floor, support, highest, top] =
            ["floor", "support", "highest", "top"].map(|it| self.scratch(it));
        let [longest_run, longest_fall] = self.scene.longest_moves();
        let fall = self.across_seam(feet() - SPRITE.span_at_start(1)[1]);
        let rise = (feet() - SPRITE.span(1)[0] - 1).at_most(run);
        (self.code).set(
            highest,
            feet() - fall.at_least(0).at_most(longest_fall) - rise,
        );
        self.code.set(top, self.cell_start(highest - 1));
        self.code.set(floor, NO_FLOOR);
        self.code.set(support, 0);
        let column = self.scratch("middle");
        self.code.set(column, middle());
        (self.code).set(SPRITE.along(0, Port::Span), SPRITE.span(0)[0]);
        let rows = (longest_fall + 2 * longest_run + 1) as usize / tile
            + 2
            + usize::from(!tile.is_power_of_two());
        let left = self.scratch("rows left");
        self.repeat_up_to(rows, left, |compiler| {
            compiler.point_in_row(top.into());
            compiler.repeat(Rounds::AtMost(compiler.cells_across(groups)), |compiler| {
                compiler.when(peripheral(Port::CellWall), Self::consider_cell);
                peripheral(Port::NextCell).into()
            });
            compiler.code.set(top, compiler.next_cell_start(top));
            (!support).and(!top.above(lowest))
        });
    }

    /// Takes the cell under the cursor as the floor, if it holds the sprite up.
    fn consider_cell(&mut self) {
        let tile = self.tile_size();
        let [floor, support, highest, top, offset, column] =
            ["floor", "support", "highest", "top", "offset", "middle"].map(|it| self.scratch(it));
        let [holds, end] = [(); 2].map(|()| self.code.label());
        let wall = peripheral(Port::CellWall);
        self.choose(
            wall.equals(SLOPE),
            |compiler| {
                let from_cell = compiler.across_seam(column - SPRITE.along(0, Port::CellCorner));
                compiler.code.set(offset, from_cell);
                let is_beside = [offset.below(0), !offset.below(tile)];
                compiler.when(!is_beside[0].clone().or(is_beside[1].clone()), |it| {
                    it.code.set(floor, (top + tile).at_most(floor));
                    it.code.jump(holds);
                });
                // Past a cliff, the corner of the box rests on the cell as it does on a wall.
                let [left, right] = [0, 1].map(|side| {
                    is_beside[side]
                        .clone()
                        .and(SPRITE.along(side, Port::CellCliff))
                });
                (compiler.code).unless_go(left.or(right).and(!top.below(highest)), end);
            },
            |compiler| compiler.code.unless_go(!top.below(feet()), end),
        );
        self.code.set(floor, top);
        self.code.bind_label(holds);
        self.code.set(support, wall.at_least(support));
        self.code.bind_label(end);
    }

    /// Raises `floor` for as long as the pixel above it, at the middle of the feet, is in a slope. It goes
    /// through `Scene::highest_lift` cells at most.
    pub fn surface_routine(&mut self) {
        let tile = self.tile_size();
        let [floor, offset, top, end] =
            ["floor", "offset", "top", "surface"].map(|it| self.scratch(it));
        let out = self.code.label();
        self.code.set(offset, middle());
        self.code.set(SPRITE.along(0, Port::Line), offset);
        self.code.set(end, self.inset(offset));
        let rows_left = self.scratch("rows left");
        self.repeat_up_to(self.scene.highest_lift(), rows_left, |compiler| {
            compiler.code.set(top, compiler.cell_start(floor - 1));
            compiler.point_in_row(top.into());
            (compiler.code).unless_go(peripheral(Port::CellWall).equals(SLOPE), out);
            let [left, right] = [0, 1].map(|side| SPRITE.along(side, Port::CellHeight));
            let rise = (right - left).apply(Op::Multiply, end) + tile / 2;
            let height = compiler.in_tiles(rise) + left;
            compiler
                .code
                .set(floor, (top + tile - height).at_most(floor));
            floor.equals(top)
        });
        self.code.bind_label(out);
    }

    fn is_walled_on_floor(&mut self, groups: Groups) -> Value {
        let top = self.scratch("floor") - feet() + SPRITE.span(1)[0];
        self.probe(Port::Blocked, [SPRITE.span(0)[0].into(), top], groups)
    }

    fn stand_on_floor(&mut self) {
        let (floor, position) = (self.scratch("floor"), SPRITE.position(1));
        (self.code).set(position, position.floor_to(1) + floor - feet());
    }

    /// Takes back the move of a sprite that a slope would lift into a ceiling.
    fn stop_if_wedged(&mut self, groups: Groups, support: Field) {
        let (floor, back) = (self.scratch("floor"), self.scratch("offset"));
        let (wedged, was_wedged) = (self.own(SPRITE, Own::Wedged), self.scratch("run"));
        self.code.set(was_wedged, wedged);
        self.code.set(wedged, 0);
        self.when(support.and(floor.below(feet())), |compiler| {
            let is_walled = compiler.is_walled_on_floor(groups);
            compiler.when(is_walled, |compiler| {
                let way_back = |it: &Self, axis| {
                    it.across_seam(SPRITE.span_at_start(axis)[0] - SPRITE.span(axis)[0])
                };
                compiler.code.set(floor, way_back(compiler, 1) + feet());
                compiler.code.set(back, way_back(compiler, 0));
                compiler.when(back, |compiler| {
                    let position = SPRITE.position(0);
                    compiler.code.set(position, position.floor_to(1) + back);
                    compiler.stop(0, -back, was_wedged, groups);
                    compiler.code.set(wedged, 1);
                });
            });
        });
    }

    /// Ends the sprite's move along `axis` as a wall in the direction of `heading` would.
    fn stop(&mut self, axis: usize, heading: Value, is_same: Field, groups: Groups) {
        let (new, velocity) = (SPRITE.along(axis, Port::Stopped), SPRITE.velocity(axis));
        let same = Field {
            operand: new.operand | 4,
            ..new
        };
        self.choose(
            is_same,
            |it| it.code.set(same, heading.clone()),
            |it| it.code.set(new, heading.clone()),
        );
        for (on_wall, after) in [(OnWall::Bounce, -velocity), (OnWall::Stop, 0.into())] {
            let those = self.groups(|archetype| archetype.behaviour.on_wall[axis] == on_wall);
            let is_one = self.among(SPRITE, those, groups);
            self.when(is_one, |it| it.code.set(velocity, after));
        }
    }
}
