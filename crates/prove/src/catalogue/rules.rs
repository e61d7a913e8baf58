//! Lists the proofs of the rule unit. It is either built with every instruction, or for one scene's program.

use super::{groups, large_map, of_engine, shapes};
use crate::game::clocks::cursors;
use crate::proof::Proof;
use cartridge::{
    Cartridge, DATA_BITS, Instruction, Number, OPERAND_BITS, Op, Packed, Port, Pose, Precision,
    Program, Source, SpriteSet, Style, timing,
};
use hw::step::rules::RuleUnit;

const SPRITES: usize = 300;

pub fn rules() -> Vec<Proof> {
    let general = |precision| {
        let mut config = shapes::fast(shapes::hosted(SPRITES));
        let editable = &mut config.pool.editable;
        (editable.pose, editable.style) = (Pose::unpack(u128::MAX), Style::unpack(u128::MAX));
        config.program = Some(Program {
            precision,
            ..program()
        });
        config
    };
    let (coarse, fine) = (general(Precision::Sixteenths), general(Precision::Full));
    let proofs = [
        divider("rules.divider", &coarse),
        divider("rules.divider-256", &fine).long(),
        processor("rules.processor", &coarse).mutated(5).long(),
        processor("rules.processor-256", &fine).long(),
        sprites("rules.sprites", &fine).mutated(5),
        random_bits("rules.random", &coarse).long(),
    ];
    proofs.map(|it| it.with("EVERY_INSTRUCTION", 1)).into()
}

pub fn of_scene(config: &Cartridge) -> Vec<Proof> {
    let Some(program) = &config.program else {
        return Vec::new();
    };
    let mut proofs = vec![
        listing(config, program),
        processor("scene.processor", config),
        sprites("scene.sprites", config),
    ];
    proofs
        .extend(uses(program, &[Op::Divide, Op::Modulo]).then(|| divider("scene.divider", config)));
    proofs.extend(uses(program, &[Op::Random]).then(|| random_bits("scene.random", config)));
    proofs.push(waits(config, program));
    proofs
}

fn processor(name: &str, config: &Cartridge) -> Proof {
    let claim = "sums, products, jumps, calls and variables are as each instruction says";
    unit(name, claim, "rules/processor.sv", config).only_of(&[
        "Processor",
        "ControlFsm",
        "ProgramCounter",
        "InstructionDecoder",
        "Rom",
        "DataStore",
        "Alu",
        "Multiplier",
        "ButtonReader",
    ])
}

fn divider(name: &str, config: &Cartridge) -> Proof {
    let claim = "the quotient times the divisor, plus the remainder, is the dividend";
    unit(name, claim, "rules/divider.sv", config).only_of(&["Divider"])
}

fn random_bits(name: &str, config: &Cartridge) -> Proof {
    let claim = "the random bits go through every run of 32 but that of zeros";
    unit(name, claim, "rules/random_bits.sv", config).only_of(&["Lfsr"])
}

fn sprites(name: &str, config: &Cartridge) -> Proof {
    let claim = "a search finds the first of its set; only a spawn brings a sprite back";
    let (pool, program) = (
        &config.pool,
        config.program.as_ref().expect("it has a rule unit"),
    );
    let [width, height] = config.bounds.edges.unwrap_or_default();
    let levels = program.edge_changes.len().next_power_of_two();
    let changes =
        (0..levels).map(|level| program.edge_changes.get(level).copied().unwrap_or_default());
    groups::describe(unit(name, claim, "rules/sprites.sv", config), pool)
        .with("SEARCHES", uses(program, &SET_OPERATIONS[..5]).into())
        .with("TOP_SPEED", pool.top_speed())
        .with("LEVEL_NUMBERS", levels)
        .with_table(
            "level_size",
            changes.flat_map(|it| [width ^ it.x.index(), height ^ it.y.index()]),
        )
        .with_table(
            "pose_bits",
            [pool.editable.pose.pack(), pool.editable.style.pack()].map(|it| it as usize),
        )
        .with_table(
            "contact_mask_of",
            program.contact_masks.iter().map(|it| it.to_u64() as usize),
        )
        .with_table(
            "groups_of_set",
            program.sets.iter().map(|set| set.groups as usize),
        )
        .only_of(&[
            "RuleUnit",
            "SpriteUnit",
            "SpritePointers",
            "Searcher",
            "FieldAccess",
            "FieldMux",
            "PoseAccess",
            "FieldClamp",
            "Spawner",
            "ContactQueue",
        ])
}

fn waits(config: &Cartridge, program: &Program) -> Proof {
    let claim =
        "no instruction waits longer than its work takes, and numbers are written in decimal";
    let uses_port = |port| program.instructions.iter().any(|it| it.port == Some(port));
    let has_areas = [Port::Span, Port::Line, Port::Through]
        .into_iter()
        .any(uses_port);
    unit("scene.waits", claim, "rules/waits.sv", config)
        .with_all(large_map::contract_parameters(config))
        .with_all([
            ("LARGE_MAP", program.shadow_map.is_remote.into()),
            ("MULTIPLY", timing::MULTIPLY),
            ("DIVIDE", timing::DIVIDE),
            ("FLASH_BYTE", timing::FLASH_BYTE),
            ("PRINT_NUMBER", timing::PRINT_NUMBER),
            (
                "MAP_CELLS",
                program.shadow_map.cells.len().next_power_of_two(),
            ),
            ("CURSORS", cursors(program)),
            ("WRITES_TEXT", uses(program, &[Op::Pad, Op::Print]).into()),
            ("ROUTES", uses_port(Port::Flood).into()),
            ("AREAS", has_areas.into()),
            ("AREA_TILE", program.shadow_map.tile_size),
        ])
        .with_all(
            ["SPACE", "ZERO", "MINUS"]
                .into_iter()
                .zip(program.numerals.map(|it| it.index())),
        )
        .only_of(&["TextWriter"])
}

fn listing(config: &Cartridge, program: &Program) -> Proof {
    let claim = "the memories hold the very program that the promises are proved of";
    let each = |part: fn(&Instruction) -> usize| program.instructions.iter().map(part);
    let halves = program
        .allocation
        .map(|_| cartridge::low_halves(&program.instructions));
    unit("scene.program", claim, "rules/program.sv", config)
        .left_as_built()
        .only_of(&[])
        .with("INSTRUCTIONS", program.instructions.len())
        .with("VARIABLES", program.data.len())
        .with_table("listed_op", each(|it| it.op as usize))
        .with_table("listed_source", each(|it| source_line(it.source)))
        .with_table(
            "listed_port",
            each(|it| it.port.map_or(0, |port| port as usize)),
        )
        .with_table("listed_operand", each(|it| it.operand))
        .with_table("listed_data", program.data.iter().map(|it| it.index()))
        .with_table(
            "half_in_flash",
            halves.into_iter().flatten().map(usize::from),
        )
}

/// The operands of these name a set. The first five search it.
const SET_OPERATIONS: [Op; 7] = [
    Op::First,
    Op::Following,
    Op::Find,
    Op::FindFree,
    Op::Count,
    Op::Among,
    Op::Alive,
];

fn uses(program: &Program, ops: &[Op]) -> bool {
    program.instructions.iter().any(|it| ops.contains(&it.op))
}

fn source_line(source: Option<Source>) -> usize {
    source.map_or(0, |it| 1 << it as usize)
}

fn unit(name: &str, claim: &str, bench: &'static str, config: &Cartridge) -> Proof {
    let program = config.program.as_ref().expect("it has a rule unit");
    let opcodes = cartridge::opcodes(&program.instructions);
    let ports = || program.instructions.iter().filter_map(|it| it.port);
    let arguments = |op| match op {
        Op::Pad => cursors(program),
        _ if SET_OPERATIONS.contains(&op) => 2 * program.sets.len(),
        _ => 1 << OPERAND_BITS,
    };
    let sizes = [
        ("OPCODES", opcodes.len()),
        ("ARGUMENT_BITS", cartridge::encode(&program.instructions).1),
        ("UNUSED_BITS", program.precision.unused_bits()),
        ("MOST_CONTACTS", program.most_contacts),
        ("SORTS_CONTACTS", program.sorts_contacts.into()),
        ("CALL_DEPTH", program.call_depth),
        (
            "PROGRAM_WORDS",
            program.instructions.len().next_power_of_two(),
        ),
        ("DATA_WORDS", program.data.len().next_power_of_two()),
        (
            "PROGRAM_BANK",
            program.allocation.map_or(0, |it| it.first_bank),
        ),
    ];
    let options = [
        ("IN_BANKS", program.allocation.is_some()),
        ("MULTIPLIER", uses(program, &[Op::Multiply, Op::Random])),
        ("PRODUCTS", uses(program, &[Op::Multiply])),
    ];
    let build = |config: &Cartridge| {
        RuleUnit::new(
            &config.pool,
            config.bounds,
            config.program.as_ref().expect("it has one"),
        )
    };
    of_engine(name, claim, bench, config.clone(), build)
        .with_all(sizes)
        .with_all(options.map(|(name, is_there)| (name, is_there.into())))
        .with_table("op_of", opcodes.iter().map(|it| 1 << it.1 as usize))
        .with_table("source_of", opcodes.iter().map(|it| source_line(it.0)))
        .with_table(
            "names_a_port",
            opcodes
                .iter()
                .map(|it| (it.0 == Some(Source::Peripheral)).into()),
        )
        .with_table("arguments_of", opcodes.iter().map(|it| arguments(it.1)))
        .with_table("first_of_set", program.sets.iter().map(|set| set.first))
        .with_table("last_of_set", program.sets.iter().map(|set| set.last))
        .with_entries("has_port", ports().map(|it| (it as usize, 1)))
}

/// Returns a program that fills the ROM and makes every bit of it vary, so that the solver is free to replace
/// it with any other.
fn program() -> Program {
    let mut instructions = Vec::new();
    for &op in Op::ALL {
        let instruction = |source, port| Instruction {
            op,
            source,
            operand: 0,
            port,
        };
        if op > Op::LoadPointer {
            instructions.push(instruction(None, None));
            continue;
        }
        let stored = [Source::Literal, Source::Data, Source::Own, Source::Indexed];
        instructions.extend(stored.map(|source| instruction(Some(source), None)));
        if let Op::Multiply | Op::Random | Op::Divide | Op::Modulo = op {
            continue;
        }
        let of_peripheral = |&port| instruction(Some(Source::Peripheral), Some(port));
        instructions.extend(Port::ALL.iter().map(of_peripheral));
    }
    let widest = Instruction {
        operand: (1 << OPERAND_BITS) - 1,
        ..instructions[0]
    };
    instructions.resize(1 << OPERAND_BITS, widest);
    let set = |first, last, groups| SpriteSet {
        first,
        last,
        groups,
    };
    Program {
        instructions,
        call_depth: 3,
        data: vec![Number::default(); 1 << DATA_BITS],
        sets: vec![
            set(0, SPRITES - 1, 0b101),
            set(7, 7, 0b10),
            set(100, 258, 1 << 40),
        ],
        contact_masks: vec![3.into(), 1.into()],
        most_contacts: 100,
        sorts_contacts: true,
        ..Program::default()
    }
}
