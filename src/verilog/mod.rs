//! Turns rust-hdl blocks into Verilog that means what the native simulation means.
//!
//! rust-hdl's own generator widens literals to 32 bits, drops parentheses and puts a whole block
//! into one `always`, which Verilator warns about and Icarus can spin on. This one works from the
//! same `#[hdl_gen]` syntax tree, in four passes:
//!
//! 1. [`hierarchy`] collects each block's signals and children;
//! 2. [`kernel`] gives every expression its Rust width;
//! 3. [`hazards`] and [`dataflow`] refuse whatever rust-hdl's generator would get wrong, so the
//!    blocks are safe under either;
//! 4. [`module`] prints one process for each signal.

mod dataflow;
mod expr;
mod hazards;
pub(crate) mod hierarchy;
mod kernel;
mod module;
mod names;

use anyhow::Result;
use rust_hdl::prelude::Block;

pub(crate) use names::check_identifier;

/// Returns self-contained Verilog-2005 for `block`, with top module `name`.
///
/// Inner modules are named `name_…`, so exports with different names never clash.
///
/// # Errors
///
/// If `name` is not a Verilog identifier, or a kernel holds an expression on which rust-hdl's
/// simulation and its Verilog would disagree.
pub fn to_verilog(block: &dyn Block, name: &str) -> Result<String> {
    check_identifier(name)?;
    let mut text = String::new();
    module::write_with_children(&hierarchy::Scope::of(block), name, &mut text)?;
    Ok(text)
}
