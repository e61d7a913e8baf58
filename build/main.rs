//! Gathers the blocks' comments, and rebuilds the crate when a folder that is built into it changes.

mod comments;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

const BLOCKS: &str = "src/hw";

fn main() -> Result<(), Box<dyn Error>> {
    for folder in ["boards", "constraints", "proofs", "scenes", BLOCKS] {
        // Cargo would count a missing folder as always changed.
        if Path::new(folder).exists() {
            println!("cargo::rerun-if-changed={folder}");
        }
    }
    let table = PathBuf::from(env::var("OUT_DIR")?).join("comments.rs");
    Ok(fs::write(table, comments::table(Path::new(BLOCKS))?)?)
}
