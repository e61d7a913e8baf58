//! Where the view is before any step.

use crate::hw::config::View;
use crate::hw::step::rules::OUTSKIRTS;
use crate::scene::{Scene, Sprite};

pub fn view(scene: &Scene) -> Option<View> {
    scene.extent.scrolls().then(|| View {
        size: scene.extent.view,
        corner: first_corner(scene),
    })
}

pub fn first_corner(scene: &Scene) -> [usize; 2] {
    let (camera, extent) = (scene.camera, scene.extent);
    let is_followed = |sprite: &&Sprite| sprite.kind.is_some() && sprite.kind == camera.follow;
    let mut placed = scene.sprites.iter().filter(|sprite| !sprite.absent);
    placed.find(is_followed).map_or(camera.position, |sprite| {
        [0, 1].map(|axis| {
            let start = (sprite.pixel(axis) + OUTSKIRTS) % extent.arena;
            let before = OUTSKIRTS + sprite.inset(axis) + extent.view[axis] / 2;
            let corner = (start + sprite.drawn_size()[axis] / 2).saturating_sub(before);
            corner.min(extent.travel(axis))
        })
    })
}
