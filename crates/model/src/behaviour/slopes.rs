//! Models sprites on slopes. It goes a pixel at a time, where the circuit goes a cell at a time.

use crate::body::{Body, PIXEL, WallHit, across_seam};
use crate::grid::Grid;
use crate::motion::{cells_under, is_blocked};
use scene::{OnWall, Scene};

/// These are fixed when the scene is loaded, whatever its rules then do to the map.
#[derive(Clone, Copy)]
pub struct Limits {
    /// A move is at most this many pixels along each axis, and a lift this many cells.
    longest: [i32; 2],
    lift: usize,
}

impl Limits {
    /// Returns `None` if the scene has no slopes.
    pub fn of(scene: &Scene) -> Option<Self> {
        scene.has_slopes().then(|| Self {
            longest: scene.longest_moves(),
            lift: scene.highest_lift(),
        })
    }
}

/// Returns whether a pixel lies on or under a slope's line.
fn is_in_slope(scene: &Scene, pixel: [i32; 2]) -> bool {
    let grid = Grid::of(scene);
    let (tile, [across, down]) = (grid.tile, pixel.map(|at| grid.inset(at)));
    let mut slopes = cells_under(scene, pixel, [1, 1]).filter_map(|(_, cell)| cell.slope);
    slopes.any(|slope| {
        let [left, right] = slope.heights.map(i32::from);
        tile - down <= (left * (tile - across) + right * across + tile / 2) / tile
    })
}

/// Returns the level at which feet that are at `level` come out of the slopes, or as near to it as one lift goes.
fn surface(scene: &Scene, body: &Body, mut level: i32, limits: Limits) -> i32 {
    let highest = (0..limits.lift).fold(level, |it, _| Grid::of(scene).start(it - 1));
    while level > highest && is_in_slope(scene, [body.middle(), level - 1]) {
        level -= 1;
    }
    level
}

/// Returns the first floor that feet going down from `highest` to `lowest` meet, and whether it is a slope's.
fn floor(
    scene: &Scene,
    body: &Body,
    [highest, lowest]: [i32; 2],
    limits: Limits,
) -> Option<(i32, bool)> {
    let tile = scene.tile_size()? as i32;
    let in_row = |top: i32| {
        let cells = cells_under(scene, [body.corner()[0], top], [body.size(0), 1]);
        let floors = cells.filter_map(|([column, _], cell)| {
            let Some(slope) = cell.slope else {
                return (cell.is_ground() && top >= body.span(1).end).then_some((top, false));
            };
            match across_seam(scene, body.middle() - column as i32 * tile).div_euclid(tile) {
                0 => Some((top + tile, true)),
                side => {
                    (slope.cliffs[usize::from(side > 0)] && top >= highest).then_some((top, true))
                }
            }
        });
        floors.reduce(|a, b| (a.0.min(b.0), a.1 || b.1))
    };
    let (level, is_slope) = Grid::of(scene)
        .starts(highest - 1, lowest)
        .find_map(in_row)?;
    Some((surface(scene, body, level, limits), is_slope)).filter(|floor| floor.0 <= lowest)
}

fn fits_on(scene: &Scene, body: &Body, level: i32) -> bool {
    !is_blocked(scene, body, [body.corner()[0], level - body.size(1)])
}

/// Moves the sprite by whole pixels, and drops its fraction of one.
fn put(scene: &Scene, body: &mut Body, axis: usize, pixels: i32) {
    let whole = body.drawn_position(axis).div_euclid(PIXEL);
    body.set_drawn_position(scene, axis, (whole + pixels) * PIXEL);
}

fn stop(body: &mut Body, axis: usize, sign: i32, is_new: bool) {
    body.wall_hits[axis] = Some(WallHit {
        sign,
        by_tile: true,
        is_new,
    });
    body.velocity[axis] *= match body.sprite.behaviour.on_wall[axis] {
        OnWall::Bounce => -1,
        OnWall::Slide => 1,
        OnWall::Stop => 0,
    };
}

/// Puts a sprite on the floor that its move has reached.
pub fn follow(scene: &Scene, body: &mut Body, limits @ Limits { longest, .. }: Limits) {
    let (start, feet) = (body.at_start().corner(), body.span(1).end);
    let moved = [0, 1].map(|axis| across_seam(scene, body.corner()[axis] - start[axis]));
    let run = moved[0].abs().min(longest[0]);
    let was_on_ground = body.behaviour_state.on_slope.take().is_some();
    let was_wedged = std::mem::take(&mut body.behaviour_state.is_wedged);
    let is_falling = body.velocity[1] >= 0;
    let lowest = match is_falling && body.sprite.behaviour.lands() {
        true => feet + i32::from(was_on_ground) * run,
        false => feet - 1,
    };
    let highest = feet - moved[1].clamp(0, longest[1]) - run.min(body.size(1) - 1);
    let Some((mut level, is_slope)) = floor(scene, body, [highest, lowest], limits) else {
        return;
    };
    if level < feet && !fits_on(scene, body, level) {
        level = feet - moved[1];
        if moved[0] != 0 {
            put(scene, body, 0, -moved[0]);
            stop(body, 0, moved[0].signum(), !was_wedged);
            body.behaviour_state.is_wedged = true;
        }
    }
    put(scene, body, 1, level - feet);
    if is_falling {
        stop(body, 1, 1, !was_on_ground);
        body.behaviour_state.on_slope = Some(is_slope);
    }
}

/// Lifts a sprite that rules have left in a slope.
pub fn lift(scene: &Scene, body: &mut Body, limits: Limits) {
    let feet = body.span(1).end;
    let level = surface(scene, body, feet, limits);
    if level < feet && fits_on(scene, body, level) {
        put(scene, body, 1, level - feet);
    }
}
