//! Works out the camera's range, and its position at the start of each level.

use cartridge::{View, WORLD_MARGIN};
use scene::{Level, Scene, Sprite};

pub fn view(scene: &Scene) -> Option<View> {
    scene.extent.scrolls().then(|| View {
        size: scene.extent.view,
        corner: first_corner(scene, 0),
        travel: [0, 1].map(|axis| scene.extent.travel(axis)),
    })
}

pub fn first_corner(scene: &Scene, level: usize) -> [usize; 2] {
    let (Level { camera, extent, .. }, pool) = (&scene.levels[level], scene.sprites_of(level));
    let is_followed = |sprite: &&Sprite| sprite.kind.is_some() && sprite.kind == camera.follow;
    let mut placed = pool.iter().filter(|sprite| !sprite.absent);
    placed.find(is_followed).map_or(camera.position, |sprite| {
        [0, 1].map(|axis| {
            let start = (sprite.pixel(axis) + WORLD_MARGIN) % extent.wrap_size;
            let before = WORLD_MARGIN + sprite.inset(axis) + extent.view[axis] / 2;
            let corner = (start + sprite.drawn_size()[axis] / 2).saturating_sub(before);
            corner.min(extent.travel(axis))
        })
    })
}
