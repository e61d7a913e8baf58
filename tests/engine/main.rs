//! The engine and its blocks: in each simulator, and against the reference model.

#[path = "../common/mod.rs"]
mod common;

mod aabb;
mod agreement;
mod contacts;
mod exporter;
mod game;
mod overload;
mod pictures;
mod play;
mod properties;
mod random_scene;
mod responses;
mod rig;
mod sim_command;
mod soak;
mod verilog;
mod video;
mod walls;
mod waveforms;
