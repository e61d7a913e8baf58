//! Steering, and moving against walls.

use super::body::{Body, PIXEL, WORLD};
use crate::hw::Buttons;
use crate::scene::{SCREEN_HEIGHT, SCREEN_WIDTH, Scene};

pub fn steer(body: &mut Body, buttons: Buttons) {
    if let Some(speed) = body.sprite.player_speed.map(i32::from) {
        let along = |forward: bool, back: bool| speed * (i32::from(forward) - i32::from(back));
        body.velocity = [
            along(buttons.right, buttons.left),
            along(buttons.down, buttons.up),
        ];
    }
}

pub fn advance(scene: &Scene, body: &mut Body) {
    body.start = body.position;
    body.braced = [false; 2];
    for axis in [0, 1] {
        let fraction = body.position[axis] % PIXEL;
        let target = fraction + body.velocity[axis];
        let pixels = target.div_euclid(PIXEL);
        let arrived = slide(scene, body, axis, pixels) == pixels;
        body.position[axis] -= fraction;
        body.note_bands(axis);
        if arrived {
            body.position[axis] += target.rem_euclid(PIXEL);
        } else if !body.sprite.slides {
            body.turn(axis, -body.velocity[axis]);
        }
    }
}

/// Moves `body` by up to `pixels`, as far as it stays clear. Returns how far that was.
pub fn slide(scene: &Scene, body: &mut Body, axis: usize, pixels: i32) -> i32 {
    let clear = |distance: &i32| {
        let mut corner = [body.pixel(0), body.pixel(1)];
        corner[axis] += distance * pixels.signum();
        is_clear(scene, corner, [body.size(0), body.size(1)])
    };
    let travelled = (1..=pixels.abs()).take_while(clear).count() as i32 * pixels.signum();
    body.shift(axis, travelled * PIXEL);
    travelled
}

/// Whether no part of a box is past a solid edge or in a solid tile.
fn is_clear(scene: &Scene, [x, y]: [i32; 2], [width, height]: [i32; 2]) -> bool {
    let on_screen =
        x >= 0 && y >= 0 && x + width <= SCREEN_WIDTH as i32 && y + height <= SCREEN_HEIGHT as i32;
    let in_wall = scene.map.as_ref().is_some_and(|map| {
        let tile = map.tile_size as i32;
        let cells = |start: i32, length: i32| {
            (start.div_euclid(tile)..=(start + length - 1).div_euclid(tile))
                .map(move |cell| cell.rem_euclid(WORLD / tile) as usize)
        };
        cells(y, height).any(|row| cells(x, width).any(|column| map.cell(column, row).solid))
    });
    (on_screen || !scene.solid_edges) && !in_wall
}
