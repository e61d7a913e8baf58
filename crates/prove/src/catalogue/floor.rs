//! Lists the proof of a scene's floor.

use crate::proof::Proof;
use cartridge::{BRIGHTNESS_REGISTER, Cartridge, HORIZON};
use hw::render::Floor;

pub fn of_scene(config: &Cartridge) -> Option<Proof> {
    let (floor, mode, scale) = (
        config.assets.effects.floor.clone()?,
        config.mode,
        config.assets.scale,
    );
    let claim = "each pixel of the floor lies where its five terms put it";
    let proof = Proof::new("scene.floor", claim, "floor/bench.sv", move || {
        Floor::new(mode, scale, &floor)
    });
    let parameters = super::render::screen_parameters(config);
    Some(
        proof
            .with_all(parameters)
            .with("HORIZON", HORIZON)
            .with("BRIGHTNESS_REGISTER", BRIGHTNESS_REGISTER)
            .only_of(&["Floor", "Projector", "Walker"])
            .of_the_engines("Floor"),
    )
}
