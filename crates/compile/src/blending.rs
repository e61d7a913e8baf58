//! Gives each translucent plane, the floor and the translucent sprites a blender, in order from back to front.

use super::planes::{Plane, planes};
use cartridge::{BlenderConfig, OverlaySource};
use scene::Scene;

/// These are the places that an overlay can have, on either side of the opaque sprites.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    UnderFloor,
    Floor,
    OverFloor,
    Sprites,
}

/// The flag is set for a zone in front of the sprites.
type Zone = (bool, Place);

fn zone(plane: &Plane) -> Option<Zone> {
    let place = [Place::UnderFloor, Place::OverFloor][usize::from(plane.is_over_floor())];
    plane.is_overlay().then_some((plane.is_front(), place))
}

/// Returns each blender's zone. A zone has as many blenders as any level has overlays in it.
fn zones(scene: &Scene) -> Vec<Zone> {
    let mut all: Vec<Zone> = scene
        .floor()
        .map(|it| (it.front, Place::Floor))
        .into_iter()
        .collect();
    all.extend(scene.blends_sprites().then_some((false, Place::Sprites)));
    for level in &scene.levels {
        let mut spare = all.clone();
        for zone in planes(scene, level).iter().filter_map(zone) {
            match spare.iter().position(|&it| it == zone) {
                Some(known) => _ = spare.swap_remove(known),
                None => all.push(zone),
            }
        }
    }
    all.sort_unstable();
    all
}

pub fn blenders(scene: &Scene) -> Vec<BlenderConfig> {
    let blender = |(is_front, place)| BlenderConfig {
        source: match place {
            Place::UnderFloor | Place::OverFloor => OverlaySource::Plane,
            Place::Floor => OverlaySource::Floor,
            Place::Sprites => OverlaySource::Sprites,
        },
        is_front,
    };
    zones(scene).into_iter().map(blender).collect()
}

/// Returns the number of the blender for one of a level's `planes`, if that is translucent.
pub fn blender_of(scene: &Scene, planes: &[Plane], number: usize) -> Option<usize> {
    let own = zone(&planes[number])?;
    let earlier = planes[..number]
        .iter()
        .filter(|it| zone(it) == Some(own))
        .count();
    Some(zones(scene).partition_point(|&it| it < own) + earlier)
}
