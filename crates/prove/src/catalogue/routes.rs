//! Lists the proof of a scene's route finder.

use crate::proof::Proof;
use cartridge::{Cartridge, ROUTE_REACH};
use hw::step::rules::RouteFinder;

pub fn of_scene(config: &Cartridge) -> Option<Proof> {
    let claim = "each cell's label is its shortest distance from the quarry, through open cells";
    let proof = Proof::new("scene.routes", claim, "routes/bench.sv", RouteFinder::new);
    let floods = config.program.as_ref()?.floods();
    floods.then(|| {
        proof
            .with("REACH", ROUTE_REACH)
            .of_the_engines("RouteFinder")
    })
}
