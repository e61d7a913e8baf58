//! Tests `spritegate prove` as a user runs it. `make test` runs the proofs themselves separately.

#[path = "../common/mod.rs"]
mod common;

#[cfg(feature = "prove")]
mod clocks;
mod command;
#[cfg(feature = "prove")]
mod diagram;
#[cfg(feature = "prove")]
mod exported;
#[cfg(feature = "prove")]
mod faulty_benches;
#[cfg(feature = "prove")]
mod lesson;
#[cfg(feature = "prove")]
mod mine;
#[cfg(feature = "prove")]
mod mutation;
#[cfg(feature = "prove")]
mod planted_bugs;
#[cfg(feature = "prove")]
mod promises;
#[cfg(feature = "prove")]
mod responses;
#[cfg(feature = "prove")]
mod scene_blocks;
#[cfg(feature = "prove")]
mod scene_joins;
#[cfg(feature = "prove")]
mod scenes;
#[cfg(feature = "prove")]
mod symbiyosys;
mod unusual_scenes;

#[cfg(not(feature = "prove"))]
#[test]
fn without_z3_it_says_how_to_get_it() {
    let error = common::fail(common::spritegate().arg("prove"));
    assert!(error.contains("libz3"), "{error}");
}
