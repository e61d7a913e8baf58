//! Tests `spritegate core`, and the engine under a host's control.

#[path = "../common/audio.rs"]
#[expect(dead_code, reason = "only the other suites need all of it")]
mod audio;
#[path = "../common/mod.rs"]
mod common;

mod art;
mod bench;
mod buses;
mod cartridge;
mod clients;
mod cores;
mod effects;
mod events;
mod firmware;
mod games;
mod large;
mod manual;
mod native;
mod options;
mod other_machines;
mod picture;
mod sprites;
mod tools;
