//! Lists the proofs of the rule unit, which is built with every instruction and may hold any program.

use std::collections::BTreeSet;

use super::{of_engine, shapes};
use crate::proof::Proof;
use cartridge::{
    DATA_BITS, Instruction, Number, OPERAND_BITS, Op, Packed, Port, Pose, Precision, Program,
    Source, SpriteSet, Style,
};
use hw::step::rules::RuleUnit;

const SPRITES: usize = 300;

pub fn rules() -> Vec<Proof> {
    let processor = "sums, products, jumps, calls and variables are as each instruction says";
    let sprites = "a search finds the first of its set; only a spawn brings a sprite back";
    let processor = |name, precision| {
        unit(name, processor, "rules/processor.sv", precision).only_of(&[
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
    };
    let divider = |name, precision| {
        let claim = "the quotient times the divisor, plus the remainder, is the dividend";
        unit(name, claim, "rules/divider.sv", precision).only_of(&["Divider"])
    };
    vec![
        divider("rules.divider", Precision::Sixteenths),
        divider("rules.divider-256", Precision::Full).long(),
        processor("rules.processor", Precision::Sixteenths).mutated(5),
        processor("rules.processor-256", Precision::Full).long(),
        unit(
            "rules.sprites",
            sprites,
            "rules/sprites.sv",
            Precision::Full,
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
        .mutated(5),
    ]
}

fn unit(name: &str, claim: &str, bench: &'static str, precision: Precision) -> Proof {
    let program = Program {
        precision,
        ..program()
    };
    // An opcode is an index into the pairs of source and operation that the program uses.
    let opcodes: BTreeSet<_> = (program.instructions.iter())
        .map(|it| (it.source, it.op))
        .collect();
    let sources = (opcodes.iter()).map(|opcode| opcode.0.map_or(0, |source| 1 << source as usize));
    let (sets, contact_masks) = (program.sets.clone(), program.contact_masks.clone());
    let most_contacts = program.most_contacts;
    let mut config = shapes::fast(shapes::hosted(SPRITES));
    let editable = &mut config.pool.editable;
    (editable.pose, editable.style) = (Pose::unpack(u128::MAX), Style::unpack(u128::MAX));
    of_engine(name, claim, bench, config, move |config| {
        RuleUnit::new(&config.pool, config.bounds, &program)
    })
    .with("OPCODES", opcodes.len())
    .with("UNUSED_BITS", precision.unused_bits())
    .with("SETS", sets.len())
    .with("MOST_CONTACTS", most_contacts)
    .with_table(
        "contact_mask_of",
        contact_masks.iter().map(|groups| groups.to_u64() as usize),
    )
    .with_table("op_of", opcodes.iter().map(|opcode| 1 << opcode.1 as usize))
    .with_table("source_of", sources)
    .with_table("first_of_set", sets.iter().map(|set| set.first))
    .with_table("last_of_set", sets.iter().map(|set| set.last))
    .with_table("groups_of_set", sets.iter().map(|set| set.groups as usize))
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
