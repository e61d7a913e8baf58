//! The tests in `crates/scene/tests` use these helpers too, so nothing here may need the command.

pub mod errors;
pub mod images;
pub mod language;
pub mod ldtk;
pub mod maps;
pub mod nes;
pub mod project;
pub mod rules;
pub mod tiled;
