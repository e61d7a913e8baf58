//! Tests the boards, the use of the FPGA tools, and what comes out of the pins.

#[path = "../common/audio.rs"]
#[expect(dead_code, reason = "only the other suites need all of it")]
mod audio;
#[path = "../common/mod.rs"]
mod common;

mod board_files;
mod building;
mod dividers;
mod flash_layout;
mod flashing;
mod manual;
mod memory;
mod pins;
mod stand_ins;
mod timing;
mod users_files;

use std::path::Path;

fn report(folder: &Path) -> serde_json::Value {
    serde_json::from_slice(&std::fs::read(folder.join("report.json")).unwrap()).unwrap()
}

#[track_caller]
fn assert_mentions(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "{phrase:?} is not in:\n{text}");
    }
}
