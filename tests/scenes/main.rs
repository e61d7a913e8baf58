//! Scene files as users write them, judged by what the command then draws, traces or says.

#[path = "../common/mod.rs"]
mod common;

mod built_in;
mod errors;
mod files;
mod games;
mod images;
mod language;
mod manual;
mod maps;
mod project;
mod rules;
mod starter;
mod swarms;
mod tiled;
mod tiled_worlds;
mod tutorial;
mod worlds;
