//! The proofs of whole engines: that their blocks keep one another's contracts.

use rust_hdl::prelude::Block;

use super::{of_engine, shapes};
use crate::hw::Engine;
use crate::hw::config::{Costume, EngineConfig};
use crate::hw::host::HostedEngine;
use crate::prove::proof::Proof;

/// The blocks of which the bench has theorems. Of the rest, it asks only that they keep their turn.
const JOINTS: [&str; 9] = [
    "System",
    "Step",
    "Sequencer",
    "Switch",
    "Tap",
    "Copier",
    "Dresser",
    "Viewfinder",
    "Roster",
];

pub fn hosted() -> Proof {
    let proof = joints("engine.hosted", shapes::everything(), HostedEngine::new);
    proof.with("HOST", 1)
}

pub fn of_scene(config: EngineConfig) -> Proof {
    joints("scene.engine", config, Engine::from_config)
}

fn joints<B: Block + 'static>(
    name: &str,
    config: EngineConfig,
    build: impl Fn(&EngineConfig) -> B + Sync + 'static,
) -> Proof {
    let claim = "each finished step is published whole, and the stages take turns";
    let view = config.assets.view;
    let [view_width, view_height] = view.map(|view| view.size).unwrap_or_default();
    let [camera_x, camera_y] = view.map(|view| view.corner).unwrap_or_default();
    let contacts = &config.contacts;
    let parameters = [
        ("VIEW_WIDTH", view_width),
        ("VIEW_HEIGHT", view_height),
        ("CAMERA_X", camera_x),
        ("CAMERA_Y", camera_y),
        ("PADS", config.stand_ins.is_some().into()),
        ("FLASH", config.cargo.is_some().into()),
        ("PROGRAM", config.program.is_some().into()),
        ("REFEREE", config.game.is_some().into()),
        ("PIXEL_EXACT", contacts.pixel_exact.into()),
        ("PUSHES", contacts.reactions.uses(|it| it.push_out).into()),
        ("RESPONDS", contacts.reactions.uses(|it| it.responds).into()),
        ("LOOKS_OUT", contacts.looks_out.into()),
    ];
    let costumes: Vec<_> = config.cast.habits.iter().map(|it| it.costume).collect();
    let of_each = |part: fn(&Costume) -> usize| costumes.iter().map(part);
    let mut proof = of_engine(name, claim, "engine/bench.sv", config, build)
        .with_table("has_hit_box", of_each(|it| it.worn.into()))
        .with_table("hit_box_x", of_each(|it| it.inset_x.index()))
        .with_table("hit_box_y", of_each(|it| it.inset_y.index()))
        .with_table("image_width", of_each(|it| it.width.index()))
        .with_table("image_height", of_each(|it| it.height.index()))
        .with_table("image_fill", of_each(|it| it.fill.index()))
        .only_of(&JOINTS);
    proof.parameters.extend(parameters);
    proof
}
