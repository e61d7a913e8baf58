//! Rebuilds the crate when a file is added to, or changed in, a folder that is built into it.

fn main() {
    for folder in ["boards", "constraints", "proofs", "scenes"] {
        // Cargo would count a missing folder as always changed.
        if std::path::Path::new(folder).exists() {
            println!("cargo::rerun-if-changed={folder}");
        }
    }
}
