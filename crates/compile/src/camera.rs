//! Works out the camera's range, and its position at the start of each level.

use cartridge::{View, WORLD_MARGIN};
use scene::{Level, Scene};

pub fn view(scene: &Scene) -> Option<View> {
    scene.extent.scrolls().then(|| View {
        size: scene.extent.view,
        corner: first_corner(scene, 0),
        travel: [0, 1].map(|axis| scene.extent.travel(axis)),
    })
}

/// Returns the slot of the sprite that the camera follows when a level begins.
pub fn first_followed(scene: &Scene, level: usize) -> Option<usize> {
    let kind = scene.levels[level].camera.follow?;
    scene
        .sprites_of(level)
        .iter()
        .position(|it| !it.absent && it.kind == Some(kind))
}

pub fn first_corner(scene: &Scene, level: usize) -> [usize; 2] {
    let Level { camera, extent, .. } = &scene.levels[level];
    first_followed(scene, level).map_or(camera.position, |slot| {
        let sprite = &scene.sprites_of(level)[slot];
        [0, 1].map(|axis| {
            let (start, view) = (
                (sprite.pixel(axis) + WORLD_MARGIN) % extent.wrap_size,
                extent.view[axis],
            );
            let centre = (start + sprite.drawn_size()[axis] / 2)
                .saturating_sub(WORLD_MARGIN + sprite.inset(axis));
            let corner = if camera.by_rooms {
                centre / view * view
            } else {
                centre.saturating_sub(view / 2)
            };
            corner.min(extent.travel(axis))
        })
    })
}
