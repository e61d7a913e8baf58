//! The `spritegate` command.

fn main() -> std::process::ExitCode {
    spritegate::internals::main()
}
