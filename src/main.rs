//! The `spritegate` command.

mod cli;
mod play;
#[cfg(feature = "prove")]
mod player;
mod saved_game;
mod start;

/// An engine's blocks are built on the stack, and Windows gives the main thread only 1 MiB.
const STACK_BYTES: usize = 16 << 20;

fn main() -> std::process::ExitCode {
    // This stays on the main thread, which macOS needs for a window.
    stacker::grow(STACK_BYTES, cli::main)
}
