//! Sets the linker's options for the WebAssembly module.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        // An engine's blocks are built on the stack.
        println!("cargo::rustc-link-arg=-zstack-size={}", 16 << 20);
        println!("cargo::rustc-link-arg=--strip-all");
    }
}
