//! Lists the proof of the `score` port, which a scene with only roles has.

use crate::proof::Proof;
use cartridge::Cartridge;
use hw::wrappers::Scoreboard;

pub fn of_scene(config: &Cartridge) -> Option<Proof> {
    let addresses = config.program.as_ref()?.tallies?;
    let claim = "the score counts the deaths and the pick-ups, in decimal";
    let proof = Proof::new("scene.score", claim, "score/bench.sv", move || {
        Scoreboard::new(Some(addresses))
    });
    let names = ["DEATHS", "PICKUPS", "WON"].into_iter();
    Some(
        proof
            .with_all(names.zip(addresses))
            .of_the_engines("Scoreboard"),
    )
}
