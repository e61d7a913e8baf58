//! Outlines hit boxes over a frame.

use crate::scene::{SCREEN_HEIGHT, SCREEN_WIDTH, Scene, WORLD_SIZE};
use crate::sim::Frame;

const FREE: u16 = 0x0ff;
const COLLIDING: u16 = 0xf0f;

pub fn draw(frame: &mut Frame, scene: &Scene) {
    let mut colors = vec![FREE; scene.sprites.len()];
    for &index in frame.state.hits.iter().flatten() {
        colors[index] = COLLIDING;
    }
    for ((state, sprite), color) in frame.state.sprites.iter().zip(&scene.sprites).zip(colors) {
        if state.collected {
            continue;
        }
        let [width, height] = sprite.size;
        let rows = (0..width).flat_map(|column| [(column, 0), (column, height - 1)]);
        let columns = (0..height).flat_map(|row| [(0, row), (width - 1, row)]);
        for (column, row) in rows.chain(columns) {
            let x = (usize::from(state.x) + column) % WORLD_SIZE;
            let y = (usize::from(state.y) + row) % WORLD_SIZE;
            if x < SCREEN_WIDTH && y < SCREEN_HEIGHT {
                frame.pixels[y * SCREEN_WIDTH + x] = color;
            }
        }
    }
}
