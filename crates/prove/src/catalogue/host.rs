//! Lists the proofs of what a host's registers do.

use super::{of_engine, shapes};
use crate::proof::Proof;
use cartridge::register_map::{self as map, Register};
use cartridge::{Capacity, Cartridge, Instruction, Op, Program, sprite_words};
use hw::host::HostedEngine;

const SPRITES: usize = 20;
const VARIABLES: usize = 12;

/// Returns an engine that has a large world, pads, a map, and rules that share their variables.
fn engine() -> Cartridge {
    let mut config = shapes::with_camera(shapes::with_map(shapes::hosted(SPRITES), 8, [16, 8]));
    let halt = |operand| Instruction {
        op: Op::Halt,
        source: None,
        operand,
        port: None,
    };
    config.program = Some(Program {
        instructions: vec![halt(0), halt(1)],
        data: vec![0.into(); VARIABLES],
        shared_words: VARIABLES,
        ..Program::default()
    });
    (
        config.bounds.size,
        config.key_aliases,
        config.pool.editable.by_rules,
    ) = (4096, Some(Vec::new()), true);
    config
}

/// Returns each register that the engine has, with its number of words.
fn registers(capacity: Capacity) -> Vec<(Register, usize)> {
    let single = [
        map::id::REGISTER,
        map::control::REGISTER,
        map::status::REGISTER,
        map::irq_enable::REGISTER,
        map::frame::REGISTER,
        map::event::REGISTER,
        map::features::REGISTER,
        map::pads::REGISTER,
        map::camera::REGISTER,
        map::event_cell::REGISTER,
    ];
    let arrays = [
        (map::position::REGISTER, 4 * SPRITES),
        (map::place::REGISTER, SPRITES),
        (map::variable::REGISTER, VARIABLES),
        (map::palette::REGISTER, capacity.colors),
        (map::cell::REGISTER, capacity.cells),
        (map::image_data::REGISTER, capacity.image_words),
        (map::tile_data::REGISTER, capacity.tile_words),
    ];
    single.map(|it| (it, 1)).into_iter().chain(arrays).collect()
}

pub fn host() -> Vec<Proof> {
    let config = engine();
    let (capacity, travel) = (
        Capacity::of(&config),
        config.assets.view.map(|it| it.travel).unwrap_or_default(),
    );
    let registers = registers(capacity);
    let proof = |name, claim, bench| {
        let names = [
            "ID",
            "CONTROL",
            "STATUS",
            "IRQ_ENABLE",
            "FRAME",
            "EVENT",
            "FEATURES",
            "PADS",
            "CAMERA",
            "EVENT_CELL",
            "POSITION",
            "PLACE",
            "VARIABLE",
        ];
        of_engine(name, claim, bench, config.clone(), |it| {
            HostedEngine::new(it, 0)
        })
        .without_ram_checks()
        .with_all(
            names
                .into_iter()
                .zip(registers.iter().map(|it| it.0.word())),
        )
    };
    let claim =
        "only what the map lacks is refused; flags, events and the camera are as documented";
    let plain = proof("host.registers", claim, "host/registers.sv")
        .with_all([
            ("REGISTERS", registers.len()),
            ("QUEUE", capacity.events),
            ("CELLS", config.bounds.size / 8),
            ("TRAVEL_X", travel[0]),
            ("TRAVEL_Y", travel[1]),
        ])
        .with_table("first_word", registers.iter().map(|it| it.0.word()))
        .with_table("words_of", registers.iter().map(|it| it.1))
        .with_table(
            "is_writable",
            registers.iter().map(|it| it.0.writable.into()),
        )
        .only_of(&[
            "HostedEngine",
            "Decoder",
            "Range",
            "Registers",
            "Status",
            "EventQueue",
            "EventFormat",
            "CameraRegs",
        ]);
    let claim = "a sprite's word reads back, and the world gets each write once and nothing else";
    let sprites = proof("host.sprites", claim, "host/sprites.sv")
        .with("RULES", 1)
        .with_table(
            "writable_bits",
            sprite_words::writable_bits(config.pool.editable),
        )
        .only_of(&[
            "ShadowRegisters",
            "SpriteRegs",
            "SpriteWordUpdate",
            "SpriteSync",
            "SpriteWordCodec",
            "ShapeFields",
        ]);
    let claim = "a variable reads back, and the rules get each write once and nothing else";
    let variables = proof("host.variables", claim, "host/variables.sv")
        .with_all([
            ("VARIABLES", VARIABLES),
            ("UNUSED_BITS", config.pool.precision.unused_bits()),
        ])
        .only_of(&["VariableRegs"]);
    vec![plain.mutated(2), sprites.mutated(2), variables.mutated(1)]
}
