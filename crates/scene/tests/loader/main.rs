//! These tests need only the loader, so they run without building the hardware. The tests that also simulate
//! a scene are in the top-level `tests/scenes`.

// The top-level tests use the helpers that these do not.
#[allow(dead_code)]
#[path = "../../../../tests/scenes/shared/mod.rs"]
mod shared;

mod errors;
mod files;
mod formats;
mod images;
mod language;
mod ldtk;
mod ldtk_files;
mod maps;
mod nes;
mod rules;
mod swarms;
mod tiled;

const TILED_FILES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/scenes/tiled");
