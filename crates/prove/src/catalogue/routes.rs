//! Lists the proof of a scene's route finder.

use crate::proof::Proof;
use cartridge::{Cartridge, ROUTE_REACH, timing};
use hw::step::rules::RouteFinder;

pub fn of_scene(config: &Cartridge) -> Option<Proof> {
    let claim =
        "each cell's label is its shortest distance from the quarry, and a flood ends in time";
    let proof = Proof::new("scene.routes", claim, "routes/bench.sv", RouteFinder::new);
    let floods = config.program.as_ref()?.floods();
    floods.then(|| {
        proof
            .with("REACH", ROUTE_REACH)
            .with("ROUTE_CELL", timing::ROUTE_CELL)
            .of_the_engines("RouteFinder")
    })
}
