//! Compiles `route = "shortest"`. The route finder labels the cells round the quarry, and a chaser then prefers a
//! way that leads to a nearer cell.

use std::ops::RangeInclusive;

use super::Compiler;
use super::codegen::Flow;
use super::groups::Groups;
use super::slopes::centre;
use super::value::{Arithmetic, Field, Pointer, Value};
use cartridge::{Op, Port, timing};
use scene::Route;

const SPRITE: Pointer = Pointer::First;
/// These are added to a way's merit. Each outweighs any pull towards a quarry that is within reach.
const LEADS_NEARER: i32 = 60_000;
const LINES_UP: i32 = 30_000;

impl Compiler<'_> {
    /// Returns the groups whose sprites take shortest ways.
    pub fn route_takers(&self) -> Groups {
        self.groups(|archetype| {
            let route = archetype.behaviour.chase.map(|it| it.route);
            self.scene.runs_mazes(&archetype.behaviour) && route == Some(Route::Shortest)
        })
    }

    /// These words hold the offset from a chaser's position to the first cell of its footprint.
    fn footprint_offsets(&mut self) -> [Field; 2] {
        ["footprint x", "footprint y"].map(|name| self.scratch(name))
    }

    /// Labels the cells round the first sprite of `kind`, for chasers of the given footprint.
    pub fn find_routes(&mut self, kind: usize, footprint: &[RangeInclusive<usize>; 2]) {
        let (tile, levels) = (self.tile_size(), &self.scene.levels);
        let quarry = self.first_of(self.of_kind(kind));
        let quarry = self.code.load_pointer(quarry);
        for (axis, offset) in self.footprint_offsets().into_iter().enumerate() {
            self.code.set(offset, footprint[axis].start() * tile);
            (self.code).set(quarry.along(axis, Port::Line), centre(quarry, axis));
            let last = self.by_level(|level| levels[level].extent.world[axis] / tile * tile - 1);
            self.code.set(quarry.along(axis, Port::Through), last);
        }
        let [across, down] = footprint.clone().map(|it| it.end() - it.start());
        self.code.load(&(16 * down + across).into());
        let clocks = timing::route((across + 1) * (down + 1));
        (self.code).emit_over(Op::Store, Field::peripheral(Port::Flood, 0), clocks);
    }

    /// Returns the label of the cell in which a chaser at `position` would be.
    fn label_at(&mut self, [x, y]: [Value; 2]) -> Value {
        let [left, top] = self.footprint_offsets();
        self.code.set(Field::peripheral(Port::Point, 0), x + left);
        (y + top).apply(Op::Load, Field::peripheral(Port::RouteLabel, 0))
    }

    /// Notes the label that a nearer cell than the chaser's has, or 0 if the chaser follows no route.
    pub fn note_nearer_label(&mut self) {
        if self.route_takers() == 0 {
            return;
        }
        let nearer = self.scratch("nearer");
        self.code.set(nearer, 0);
        let takes_route = self.among(SPRITE, self.route_takers(), self.maze_runners());
        self.when(takes_route, |compiler| {
            let own = compiler.label_at([0, 1].map(|axis| SPRITE.position(axis).into()));
            compiler.code.set(nearer, own);
            compiler.when(nearer, |compiler| {
                compiler.code.set(nearer, nearer - 1);
                compiler.when(!nearer, |it| it.code.set(nearer, 3));
            });
        });
    }

    /// Raises the `merit` of a way along `axis` above its `gain`, if that helps the chaser along its route.
    pub fn favour_route(&mut self, merit: Field, gain: Value, axis: usize, sign: i32) {
        if self.route_takers() == 0 {
            return;
        }
        let nearer = self.scratch("nearer");
        self.when(nearer, |compiler| {
            // A chaser that is off the grid may have to go back to its own cell's corner first.
            if sign < 0 {
                let is_off_grid = compiler.inset(SPRITE.position(axis));
                compiler.when(is_off_grid, |it| {
                    it.code.set(merit, gain.clone() + LINES_UP)
                });
            }
            let mut position = [0, 1].map(|axis| Value::from(SPRITE.position(axis)));
            position[axis] = compiler.next_line(axis, sign);
            let label = compiler.label_at(position);
            compiler.when(label.equals(nearer), |it| {
                it.code.set(merit, gain + LEADS_NEARER)
            });
        });
    }
}
