//! Divides a program among WebAssembly functions, since Safari does not optimise a large one.

use super::assembler::Assembler;
use super::phases::PHASES;
use super::program::Program;
use super::wasm::{Function, Wasm};

/// Returns the program's functions. The shared ones come first, and the last runs the clocks. A function exceeds
/// `most_bytes` only if one of the program's sections does.
pub fn functions(program: &Program, most_bytes: usize) -> Vec<Function> {
    functions_at(0, program, most_bytes)
}

/// Works like [`functions`], for a state that starts at the address `origin`.
pub fn functions_at(origin: usize, program: &Program, most_bytes: usize) -> Vec<Function> {
    let empty = Wasm::new(origin, program.layout.flags.start);
    let room = most_bytes.saturating_sub(
        empty
            .with(|code| code.repeat(&empty, 1 << 20))
            .function()
            .byte_len()
            + 8,
    );
    let shared = |steps| empty.with(|code| program.function(code, steps)).function();
    let mut functions: Vec<_> = program.functions().map(shared).collect();

    let columns = program.graph.row.len();
    let mut add_loop = |phases: &[Option<usize>]| {
        let mut parts = Vec::new();
        for &phase in phases {
            parts.push(empty.with(|code| program.inputs(code, phase)));
            let section = |it| empty.with(|code| program.section(code, it, phase));
            parts.extend(program.sections.iter().map(section));
            parts.push(empty.with(|code| program.outputs(code, phase)));
        }
        parts = pack(parts, room);
        if parts.len() > 1 {
            for part in &mut parts {
                functions.push(part.function());
                *part = empty.with(|code| code.call(functions.len() - 1));
            }
        }
        let body = empty.with(|code| parts.iter().for_each(|part| code.append(part)));
        functions.push((empty.with(|code| code.repeat(&body, phases.len() * columns))).function());
        functions.len() - 1
    };
    let plain = add_loop(&[None]);
    if program.phases.is_some() {
        let unrolled = add_loop(&std::array::from_fn::<_, PHASES, _>(Some));
        let choice = empty.with(|code| {
            let is_whole = code.rows_divide_by(PHASES * columns);
            let may_unroll = program.may_unroll(code, is_whole);
            let branch = code.begin_if(may_unroll, false);
            code.call(unrolled);
            code.otherwise();
            code.call(plain);
            code.end_if(branch);
        });
        functions.push(choice.function());
    }
    functions
}

/// Joins neighbouring parts for as long as the result fits in `room` bytes.
fn pack(parts: Vec<Wasm>, room: usize) -> Vec<Wasm> {
    let mut pieces: Vec<Wasm> = Vec::new();
    for part in parts {
        match pieces.last_mut() {
            Some(last) if last.byte_len() + part.byte_len() <= room => last.append(&part),
            _ => pieces.push(part),
        }
    }
    pieces
}
