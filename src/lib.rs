//! A sprite and collision engine for small FPGAs.
//!
//! - [`Scene`] reads and checks a scene file.
//! - [`hw`] holds the rust-hdl blocks, from one box test to the whole [`hw::Engine`].
//! - [`to_verilog`] exports any of them.
//! - [`sim`] runs a scene on the circuit, in any of three simulators, or on the reference model.

mod cli;
mod export;
mod files;
mod fpga;
mod frame;
pub mod hw;
mod layout;
mod model;
mod netlist;
mod pads;
mod play;
#[cfg(feature = "prove")]
mod prove;
mod scene;
pub mod sim;
mod tools;
mod web;

pub use hw::shells::{SpiEngine, WishboneEngine};
pub use netlist::verilog::to_verilog;
pub use scene::Scene;

/// For this package's own command and benchmark. It may change in any release.
#[doc(hidden)]
pub mod internals {
    pub use crate::cli::main;
    pub use crate::fpga::*;
    pub use crate::hw::parts::BANKS;
    pub use crate::hw::step::Step;
    pub use crate::layout::{Budget, Plan, configure, configure_as};
    pub use crate::sim::census::high_clocks;
    pub use crate::sim::input::Presses;
    pub use crate::tools::Tool;
}
