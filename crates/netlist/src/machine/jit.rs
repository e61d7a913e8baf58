//! Compiles a program to machine code, in this process.

use anyhow::{Context, Result};
use cranelift_codegen::ir::{AbiParam, FuncRef, types};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{FuncId, Module, default_libcall_names};

use super::cranelift;
use super::program::Program;
use super::state::State;

/// The compiled function takes pointers to the state, the first row of outputs, and the end of the last row.
type Entry = unsafe extern "C" fn(*mut u64, *mut u64, *mut u64);

pub struct Code {
    entry: Entry,
    state_words: usize,
    row_words: usize,
    /// The module owns the memory that `entry` points into.
    module: Option<JITModule>,
}

impl Code {
    /// Machine code sets no limit on the nodes of a step.
    pub const LONGEST_STEP: usize = usize::MAX;

    pub fn compile(program: &Program, state: &mut State) -> Result<Self> {
        // Cranelift's optimiser is off. The graph is already simplified, and the optimiser reorders it so
        // that more registers are spilled.
        let verify = if cfg!(test) { "true" } else { "false" };
        let settings = [("opt_level", "none"), ("enable_verifier", verify)];
        let builder = JITBuilder::with_flags(&settings, default_libcall_names());
        let mut module = JITModule::new(builder.context(
            "cannot make machine code for this processor: use `--engine verilator` or `--engine model`",
        )?);

        let mut shared = Vec::new();
        for steps in program.functions() {
            let build = |function: &mut FunctionBuilder, _: &[_]| {
                cranelift::shared(function, program, steps)
            };
            shared.push(define(&mut module, 1, &[], build)?);
        }
        let id = define(&mut module, 3, &shared, |function, shared| {
            cranelift::run(function, program, shared)
        })?;
        module.finalize_definitions()?;
        // SAFETY: the function was declared with this signature, in the host's calling convention.
        let entry =
            unsafe { std::mem::transmute::<*const u8, Entry>(module.get_finalized_function(id)) };
        Ok(Self {
            entry,
            state_words: state.words().len(),
            row_words: program.graph.row.len(),
            module: Some(module),
        })
    }

    /// Runs a clock for each row of outputs.
    pub fn run(&self, state: &mut State, rows: &mut [u64]) {
        let state = state.words();
        assert!(state.len() == self.state_words && rows.len().is_multiple_of(self.row_words));
        if !rows.is_empty() {
            let rows = rows.as_mut_ptr_range();
            // SAFETY: the code touches only whole rows, and words of the layout that it was
            // compiled for. It masks every address that could leave its array.
            unsafe { (self.entry)(state.as_mut_ptr(), rows.start, rows.end) };
        }
    }
}

/// Compiles a function that takes so many pointers, and may call the `callees`.
fn define(
    module: &mut JITModule,
    pointers: usize,
    callees: &[FuncId],
    build: impl FnOnce(&mut FunctionBuilder, &[FuncRef]),
) -> Result<FuncId> {
    let mut context = module.make_context();
    context.func.signature.params = vec![AbiParam::new(types::I64); pointers];
    let id = module.declare_anonymous_function(&context.func.signature)?;
    let callee = |&id: &FuncId| module.declare_func_in_func(id, &mut context.func);
    let callees: Vec<_> = callees.iter().map(callee).collect();
    let mut scratch = FunctionBuilderContext::new();
    let mut function = FunctionBuilder::new(&mut context.func, &mut scratch);
    build(&mut function, &callees);
    function.seal_all_blocks();
    function.finalize(module.target_config());
    module.define_function(id, &mut context)?;
    Ok(id)
}

impl Drop for Code {
    fn drop(&mut self) {
        if let Some(module) = self.module.take() {
            // SAFETY: `entry` is the only pointer to the code, and it is dropped along with the module.
            unsafe { module.free_memory() };
        }
    }
}
