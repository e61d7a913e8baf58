//! Tests the engine and its blocks in each simulator, and against the reference model.

#[path = "../common/audio.rs"]
mod audio;
#[path = "../common/mod.rs"]
mod common;
#[path = "../../crates/hw/tests/blocks/tick.rs"]
mod tick;

mod agreement;
mod arcade;
mod authors_promises;
mod behaviour;
mod clocks;
mod compiled_rules;
mod contacts;
mod edges;
mod effects;
mod gallery;
mod game;
mod ground;
mod language;
mod layers;
mod levels;
mod overload;
mod own_circuits;
mod own_sizes;
mod pictures;
mod play;
mod players;
mod promises;
mod properties;
mod random_game;
mod random_scene;
mod recipes;
mod responses;
mod rig;
mod rules;
mod saving;
mod scrolling;
mod showing;
mod sim_command;
mod soak;
mod solids;
mod solve;
mod sound;
mod stored_art;
#[cfg(feature = "prove")]
mod symbolic;
mod text;
mod tile_contacts;
#[cfg(feature = "prove")]
mod translation;
mod verilog;
mod walls;
mod waveforms;
