//! Encodes a machine at power-on as a WebAssembly module that imports nothing.
//!
//! | Export | Meaning |
//! |---|---|
//! | `set(slot, value)` | Sets one word of an input |
//! | `run(first, end)` | Runs a clock for each row between two addresses. There must be at least one row. |
//! | `rows` | The address of a buffer for rows |
//! | `memory` | The state, followed by that buffer |

use wasm_encoder::{
    BlockType, BranchHints, CodeSection, ConstExpr, DataSection, ExportKind, ExportSection,
    Function, FunctionSection, GlobalSection, GlobalType, ImportSection, MemorySection, MemoryType,
    Module, TypeSection, ValType,
};

use super::assembler::bytes;
use super::program::Program;
use super::state::State;
use super::wasm::{self, word_at};

const PAGE_WORDS: usize = 8192;
const CLOCK_TYPE: u32 = 0;
const SET_TYPE: u32 = 1;

/// Encodes the module. The last function of `clock` is exported as `run`, and the buffer holds `rows` rows.
pub fn encode(program: &Program, clock: &[wasm::Function], rows: usize) -> Vec<u8> {
    let Program { graph, layout, .. } = *program;
    let mut module = with_types();
    let (mut functions, hints, mut code) = sections_of(clock);
    code.function(&set_input(program));
    module.section(functions.function(SET_TYPE));

    let pages = (layout.words + rows * graph.row.len()).div_ceil(PAGE_WORDS) as u64;
    module.section(MemorySection::new().memory(memory(pages, Some(pages))));
    let address = GlobalType {
        val_type: ValType::I32,
        mutable: false,
        shared: false,
    };
    let after_state = ConstExpr::i32_const(bytes(layout.words));
    module.section(GlobalSection::new().global(address, &after_state));
    module.section(
        ExportSection::new()
            .export("run", ExportKind::Func, clock.len() as u32 - 1)
            .export("set", ExportKind::Func, clock.len() as u32)
            .export("rows", ExportKind::Global, 0)
            .export("memory", ExportKind::Memory, 0),
    );

    module.section(&hints).section(&code);

    let mut state = State::at_power_on(graph, layout);
    let image: Vec<_> = (state.words().iter().flat_map(|word| word.to_le_bytes())).collect();
    module.section(DataSection::new().active(0, &ConstExpr::i32_const(0), image));
    module.finish()
}

/// Encodes a module that exports only `run`, and finds the state in a memory that it imports as `jit.memory`.
pub fn encode_sharing_memory(clock: &[wasm::Function]) -> Vec<u8> {
    let mut module = with_types();
    let (functions, hints, code) = sections_of(clock);
    module.section(ImportSection::new().import("jit", "memory", memory(0, None)));
    module.section(&functions);
    module.section(ExportSection::new().export("run", ExportKind::Func, clock.len() as u32 - 1));
    module.section(&hints).section(&code);
    module.finish()
}

fn with_types() -> Module {
    let (mut module, mut types) = (Module::new(), TypeSection::new());
    types.ty().function([ValType::I32, ValType::I32], []);
    types.ty().function([ValType::I32, ValType::I64], []);
    module.section(&types);
    module
}

fn sections_of(clock: &[wasm::Function]) -> (FunctionSection, BranchHints, CodeSection) {
    let (mut functions, mut code) = (FunctionSection::new(), CodeSection::new());
    let mut hints = BranchHints::new();
    for (number, function) in (0..).zip(clock) {
        functions.function(CLOCK_TYPE);
        code.function(&function.code);
        if !function.hints.is_empty() {
            hints.function_hints(number, function.hints.iter().copied());
        }
    }
    (functions, hints, code)
}

fn memory(minimum: u64, maximum: Option<u64>) -> MemoryType {
    MemoryType {
        minimum,
        maximum,
        memory64: false,
        shared: false,
        page_size_log2: None,
    }
}

/// Builds the export `set`, which does the same as [`State::set_input`].
fn set_input(program: &Program) -> Function {
    let [slot, value] = [0, 1];
    let mut function = Function::new([]);
    let mut code = function.instructions();
    code.local_get(slot).i32_const(3).i32_shl().local_tee(slot);
    code.i64_load(word_at(0)).local_get(value).i64_ne();
    code.if_(BlockType::Empty);
    code.local_get(slot).local_get(value).i64_store(word_at(0));
    (code.i32_const(0).i64_const(0)).i64_store(word_at(program.layout.in_step));
    for word in program.layout.flag_words(program.schedule.flags) {
        code.i32_const(0).i64_const(-1).i64_store(word_at(word));
    }
    code.end().end();
    function
}
