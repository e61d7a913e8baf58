//! The engine and its blocks: in native simulation, in Verilator, and against the reference model.

#[path = "../common/mod.rs"]
mod common;

mod aabb;
mod agreement;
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
mod video;
mod walls;
