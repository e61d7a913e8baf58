//! Takes a scene to a board, through synthesis, place and route, and loading.
//!
//! ```text
//! board file ─► Board ─┐
//! Scene ───────────────┴─► Design ─► yosys ─► nextpnr ─► Report, bitstream ─► openFPGALoader
//! ```

mod board;
mod board_file;
mod design;
pub mod export;
pub mod family;
mod flash_chip;
mod flow;
pub mod loader;
mod local_build;
mod memory;
pub mod outputs;
mod part;
mod pin_file;
mod placement;
mod report;
pub mod wiring_picture;

pub use board::Board;
pub use design::{Control, Design};
pub use flow::{Exit, Flow, LAST_SEED, Workbench};
pub use local_build::{build, measure};
pub use memory::MemoryBudget;
pub use placement::Placement;
pub use report::Report;
