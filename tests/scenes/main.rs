//! Scene files as users write them, judged by what the command then draws, traces or says.

#[path = "../common/audio.rs"]
mod audio;
#[path = "../common/mod.rs"]
mod common;

mod art;
mod aseprite;
mod built_in;
mod errors;
mod files;
mod fuzz;
mod games;
mod hostile;
mod images;
mod language;
mod ldtk;
mod manual;
mod maps;
mod nes;
mod project;
mod random_map;
mod rules;
mod shared;
mod sound_files;
mod starter;
mod swarms;
mod tiled;
mod tiled_files;
mod tiled_ground;
mod tiled_itself;
mod tiled_walls;
mod tiled_worlds;
mod tutorial;
mod worlds;

const TILED_FILES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/scenes/tiled");
