//! Takes sprites out of walls, and slides the sprites that rules move or carry.

use super::body::{Body, PIXEL, offset};
use super::grid::Grid;
use super::motion::{cells_under, is_stopped_by};
use super::workload::PlacingCosts;
use scene::{FARTHEST_WAY_OUT, SIXTEENTH, Scene, Solid};

/// Trying a position takes this many clocks, and two for each cell and each slot that is read.
const TRY_CLOCKS: usize = 3;
const RETRY_CLOCKS: usize = 7;

/// This says which way a sprite in a wall goes first.
#[derive(Clone, Copy)]
pub enum WayOut {
    Shortest,
    /// It backs towards where it was, which is this far away.
    Back([i32; 2]),
    AgainstVelocity,
}

#[derive(Clone, Copy, PartialEq)]
enum Blocker {
    Tile,
    Sprite,
    Edge,
}

/// A search tries positions for one sprite. Its methods return `None` once the step has no time left.
pub struct Search<'a> {
    pub placer: &'a mut Placer,
    pub scene: &'a Scene,
    pub bodies: &'a mut [Body],
    pub sprite: usize,
    /// Solid sprites are walls too.
    pub sees_sprites: bool,
}

/// This counts a step's time for placing.
#[derive(Clone)]
pub struct Placer {
    pub costs: Option<PlacingCosts>,
    pub spent: usize,
    pub ran_out: bool,
}

/// Returns the positions on a line from the origin to `aim` and beyond, a pixel along one axis at a time.
fn line(aim: [i32; 2]) -> impl Iterator<Item = ([i32; 2], usize)> {
    let mut gone = [0, 0];
    std::iter::from_fn(move || {
        // The line goes along the axis on which it next passes the middle of a pixel.
        let axis =
            usize::from((2 * gone[0] + 1) * aim[1].abs() >= (2 * gone[1] + 1) * aim[0].abs());
        gone[axis] += 1;
        Some(([0, 1].map(|it| gone[it] * aim[it].signum()), axis))
    })
}

/// Returns the positions that are `distance` from the origin, counting both axes, clockwise from the top.
fn ring(distance: i32) -> impl Iterator<Item = [i32; 2]> {
    let side = move |side| {
        (0..distance).map(move |along| {
            let rest = distance - along;
            [
                [along, -rest],
                [rest, along],
                [-along, rest],
                [-rest, -along],
            ][side]
        })
    };
    (0..4).flat_map(side)
}

impl Search<'_> {
    fn body(&self) -> &Body {
        &self.bodies[self.sprite]
    }

    fn spend(&mut self, clocks: usize) -> Option<()> {
        let placer = &mut *self.placer;
        if placer
            .costs
            .is_some_and(|costs| placer.spent > costs.allowance)
        {
            placer.ran_out = true;
            return None;
        }
        placer.spent += clocks;
        Some(())
    }

    fn tile_size(&self) -> Option<i32> {
        let reads_map = self.placer.costs.is_none_or(|costs| costs.reads_map);
        self.scene
            .map()
            .filter(|_| reads_map)
            .map(|map| map.tile_size as i32)
    }

    /// Returns what is in the way of the sprite at `shift` from where it is. `step` gives the axis and the
    /// direction of a slide's last step, which only what it has just entered can stop.
    fn try_at(&mut self, shift: [i32; 2], step: Option<(usize, i32)>) -> Option<Option<Blocker>> {
        let (scene, body) = (self.scene, self.body());
        let corner = [0, 1].map(|axis| (body.pixel(axis) + shift[axis]).rem_euclid(body.wrap_size));
        let falls = step == Some((1, 1));
        let cells: Vec<_> = cells_under(scene, corner, body.sizes())
            .filter(|_| self.tile_size().is_some())
            .collect();
        let is_in_tile = cells.iter().any(|&(place, cell)| {
            let is_stopped = |((axis, sign), size): ((usize, i32), i32)| {
                let (lead, entry) = match sign > 0 {
                    true => (corner[axis] + body.size(axis) - 1, 0),
                    false => (corner[axis], size - 1),
                };
                cell.stops(axis, sign) && lead % body.wrap_size == place[axis] as i32 * size + entry
            };
            cell.solid || step.zip(self.tile_size()).is_some_and(is_stopped)
        });
        let is_in = |other: &Body| {
            let is_obstacle = !other.absent && is_stopped_by(scene, body, other);
            let counts = match step {
                Some(_) => falls || other.sprite.solid != Some(Solid::OnTop),
                None => other.sprite.solid == Some(Solid::AllRound),
            };
            let meets = |axis: usize| {
                let gap = offset(corner[axis], other.pixel(axis), body.wrap_size);
                let depths = [body.size(axis) - gap, other.size(axis) + gap];
                match step {
                    Some((along, sign)) if along == axis => depths[usize::from(sign < 0)] == 1,
                    _ => depths[0] > 0 && depths[1] > 0,
                }
            };
            is_obstacle && counts && meets(0) && meets(1)
        };
        let is_outside = |axis: usize| {
            scene.confines(&body.sprite.behaviour, axis)
                && corner[axis] + body.size(axis) > scene.extent.world[axis] as i32
        };
        let blockers = [
            (
                is_in_tile && !body.sprite.behaviour.passes_walls,
                Blocker::Tile,
            ),
            (
                self.sees_sprites && self.bodies.iter().any(is_in),
                Blocker::Sprite,
            ),
            (
                shift != [0, 0] && (is_outside(0) || is_outside(1)),
                Blocker::Edge,
            ),
        ];
        let slots = self
            .placer
            .costs
            .filter(|_| self.sees_sprites)
            .map_or(0, |it| it.slots);
        self.spend(TRY_CLOCKS + 2 * (cells.len() + slots))?;
        Some(blockers.into_iter().find(|it| it.0).map(|it| it.1))
    }

    /// Moves the sprite by `shift`. Along each axis for which `walls` is not 0, it ends flush with something on
    /// that side.
    fn settle(&mut self, shift: [i32; 2], walls: [i32; 2], by: Blocker) {
        let body = &mut self.bodies[self.sprite];
        for axis in 0..2 {
            body.shift(axis, shift[axis] * PIXEL);
            if walls[axis] != 0 {
                body.shift(axis, -(body.position[axis] % PIXEL));
                if by == Blocker::Tile {
                    body.placed_against[axis] = Some(walls[axis]);
                }
            }
        }
    }

    /// Moves the sprite by up to `pixels`, and returns whether it went all the way.
    pub fn slide(&mut self, axis: usize, pixels: i32) -> bool {
        self.body().absent || self.try_slide(axis, pixels).unwrap_or(false)
    }

    fn try_slide(&mut self, axis: usize, pixels: i32) -> Option<bool> {
        let along =
            |distance: i32| [0, 1].map(|it| i32::from(it == axis) * distance * pixels.signum());
        self.spend(1)?;
        for distance in 1..=pixels.abs() {
            if let Some(blocker) = self.try_at(along(distance), Some((axis, pixels.signum())))? {
                self.settle(along(distance - 1), along(1), blocker);
                return Some(false);
            }
        }
        self.settle(along(pixels.abs()), [0; 2], Blocker::Edge);
        Some(true)
    }

    /// Takes the sprite out of any wall, or marks it as crushed.
    pub fn place(&mut self, way: WayOut) -> Option<()> {
        if !self.body().absent {
            self.bodies[self.sprite].is_crushed = !self.find_way_out(way)?;
        }
        Some(())
    }

    fn find_way_out(&mut self, way: WayOut) -> Option<bool> {
        let Some(wall) = self.try_at([0, 0], None)? else {
            return Some(true);
        };
        let (aim, length) = match way {
            // A sprite that stays crushed looks again only when a rule changes it.
            WayOut::Shortest if self.body().is_crushed && !self.sees_sprites => return Some(false),
            WayOut::Shortest => ([0, 0], 0),
            WayOut::Back(aim) => (aim, aim[0].abs() + aim[1].abs()),
            WayOut::AgainstVelocity => (
                self.body()
                    .velocity
                    .map(|it| (-it.div_euclid(SIXTEENTH)).min(511)),
                FARTHEST_WAY_OUT,
            ),
        };
        if aim != [0, 0] {
            let mut last = wall;
            for (shift, axis) in line(aim).take(length.min(FARTHEST_WAY_OUT) as usize) {
                let Some(blocker) = self.try_at(shift, None)? else {
                    self.settle(
                        shift,
                        [0, 1].map(|it| i32::from(it == axis) * -aim[it].signum()),
                        last,
                    );
                    return Some(true);
                };
                last = blocker;
            }
            self.placer.spent += RETRY_CLOCKS;
            self.try_at([0, 0], None)?;
        }
        for distance in 1..=FARTHEST_WAY_OUT {
            for shift in ring(distance) {
                if !shift.contains(&0) && !self.is_in_corner(shift) {
                    self.spend(1)?;
                } else if self.try_at(shift, None)?.is_none() {
                    self.settle(shift, shift.map(|it| -it.signum()), wall);
                    return Some(true);
                }
            }
            self.spend(1)?;
        }
        Some(false)
    }

    /// Returns whether, at `shift`, both of the sides that face back lie on the map's grid lines. Any other
    /// clear position off the axes has a clear one beside it that is nearer.
    fn is_in_corner(&self, shift: [i32; 2]) -> bool {
        let body = self.body();
        let side = |axis: usize| {
            body.pixel(axis) + shift[axis] + i32::from(shift[axis] < 0) * body.size(axis)
        };
        self.tile_size().is_some() && (0..2).all(|axis| Grid::of(self.scene).inset(side(axis)) == 0)
    }
}
