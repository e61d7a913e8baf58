//! Compiles a program when this crate is itself WebAssembly, and so cannot make machine code.
//!
//! The program becomes a second module that shares this one's memory. The JavaScript that runs this crate
//! instantiates it, through the three functions of the import module `jit`.

use anyhow::Result;

use super::program::Program;
use super::state::State;
use super::{MOST_FUNCTION_BYTES, wasm_module, wasm_split};

#[link(wasm_import_module = "jit")]
unsafe extern "C" {
    /// Instantiates a module with this one's memory, and returns a handle to it.
    fn instantiate(module: *const u8, length: usize) -> u32;
    /// Calls the instance's export `run`.
    fn run(handle: u32, first_row: *mut u64, end: *mut u64);
    safe fn release(handle: u32);
}

pub struct Code {
    handle: u32,
    /// The code has this address of the state built into it.
    origin: usize,
    state_words: usize,
    row_words: usize,
}

impl Code {
    /// Browsers compile a large function slowly or not at all, so a step has at most this many nodes.
    pub const LONGEST_STEP: usize = MOST_FUNCTION_BYTES / 32;

    pub fn compile(program: &Program, state: &mut State) -> Result<Self> {
        let state = state.words();
        let origin = state.as_mut_ptr().expose_provenance();
        let clock = wasm_split::functions_at(origin, program, MOST_FUNCTION_BYTES);
        let module = wasm_module::encode_sharing_memory(&clock);
        Ok(Self {
            // SAFETY: the host only reads these bytes.
            handle: unsafe { instantiate(module.as_ptr(), module.len()) },
            origin,
            state_words: state.len(),
            row_words: program.graph.row.len(),
        })
    }

    /// Runs a clock for each row of outputs.
    pub fn run(&self, state: &mut State, rows: &mut [u64]) {
        let state = state.words();
        assert!(state.as_mut_ptr().expose_provenance() == self.origin);
        assert!(state.len() == self.state_words && rows.len().is_multiple_of(self.row_words));
        if !rows.is_empty() {
            let rows = rows.as_mut_ptr_range();
            // SAFETY: the code touches only whole rows, and words of the state that it was compiled for.
            unsafe { run(self.handle, rows.start, rows.end) };
        }
    }
}

impl Drop for Code {
    fn drop(&mut self) {
        release(self.handle);
    }
}
