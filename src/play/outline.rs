//! Outlines hit boxes over a frame.

use crate::scene::{SCREEN_WIDTH, Scene};
use crate::sim::State;

const FREE: u16 = 0x0ff;
const COLLIDING: u16 = 0xf0f;

pub fn draw(pixels: &mut [u16], state: &State, scene: &Scene) {
    let arena = scene.extent.arena;
    let mut colors = vec![FREE; scene.sprites.len()];
    for &index in state.hits.iter().flatten() {
        colors[index] = COLLIDING;
    }
    for ((now, slot), color) in state.sprites.iter().zip(&scene.sprites).zip(colors) {
        if now.absent {
            continue;
        }
        let mut forms = scene.forms_of(slot);
        let sprite = (forms.find(|form| form.group == usize::from(now.group))).unwrap_or(slot);
        let [width, height] = sprite.size.map(|side| side * scene.scale);
        let rows = (0..width).flat_map(|column| [[column, 0], [column, height - 1]]);
        let columns = (0..height).flat_map(|row| [[0, row], [width - 1, row]]);
        for offset in rows.chain(columns) {
            let [x, y] = [0, 1].map(|axis| {
                let corner = usize::from([now.x, now.y][axis]) + sprite.inset(axis);
                let on_screen = corner + arena - usize::from(state.camera[axis]);
                (on_screen * scene.scale + offset[axis]) % (arena * scene.scale)
            });
            if let Some(pixel) = pixels
                .get_mut(y * SCREEN_WIDTH + x)
                .filter(|_| x < SCREEN_WIDTH)
            {
                *pixel = color;
            }
        }
    }
}
