//! Parses the command line and runs the command. Each command has a file of its own.

mod art;
mod boards;
mod build;
mod check;
mod core;
mod export;
mod flash;
mod new;
mod play;
mod prove;
mod room;
mod schema;
mod sim;
mod solve;
mod tools;
mod web;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use scene::Scene;

/// A sprite and collision engine for small FPGAs.
#[derive(Parser)]
#[command(name = "spritegate", version)]
enum Command {
    /// Write a commented starter game
    New(new::Args),
    /// Validate a scene, and print its memory and clock budgets
    Check(check::Args),
    /// Play a scene in a window, with the arrow keys
    Play(play::Args),
    /// Write one page that plays a scene's circuit in a browser
    Web(web::Args),
    /// Simulate a scene to pictures, sound, a trace or waveforms
    Sim(sim::Args),
    /// Search for buttons that bring a game to a goal
    Solve(solve::Args),
    /// Write a scene's Verilog and pin constraints for a board
    Export(export::Args),
    /// Build a bitstream for a board
    Build(build::Args),
    /// Build a bitstream, and load it with openFPGALoader
    Flash(flash::Args),
    /// Write one block as stand-alone Verilog
    Core(core::Args),
    /// Turn images or tiles into C arrays, for a host's program to load
    Art(art::Args),
    /// Prove the exported Verilog with z3
    Prove(prove::Args),
    /// Print a JSON Schema of the scene file, with which editors complete its keys
    Schema,
    /// List the boards, or draw one's wiring
    Boards(boards::Args),
    /// Find, or install, the FPGA tools
    Tools(tools::Args),
}

/// Turns a failure to print into an ordinary exit. `println!` panics when the disk is full, or when the
/// reader of a pipe has gone, as `head` does once it has enough.
fn exit_when_printing_fails() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let message = panic.payload_as_str().unwrap_or_default();
        let Some(problem) = message.strip_prefix("failed printing to ") else {
            return report(panic);
        };
        if !problem.contains("Broken pipe") {
            complain(format!("cannot write to {problem}; send it somewhere else"));
        }
        std::process::exit(1);
    }));
}

fn complain(problem: impl Display) {
    // If even this fails, there is nobody left to tell.
    let _ = writeln!(io::stderr(), "error: {problem:#}");
}

pub fn main() -> ExitCode {
    exit_when_printing_fails();
    let outcome = match Command::parse() {
        Command::New(args) => new::run(args),
        Command::Check(args) => check::run(args),
        Command::Play(args) => play::run(args),
        Command::Web(args) => web::run(args),
        Command::Sim(args) => sim::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Export(args) => export::run(args),
        Command::Build(args) => build::run(args),
        Command::Flash(args) => flash::run(args),
        Command::Core(args) => core::run(args),
        Command::Art(args) => art::run(&args),
        Command::Prove(args) => prove::run(args),
        Command::Schema => schema::run(),
        Command::Boards(args) => boards::run(args),
        Command::Tools(args) => tools::run(args),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            complain(error);
            ExitCode::FAILURE
        }
    }
}

/// Reads a scene, and prints a warning for anything that could not be loaded exactly as written.
fn load_scene(name: &Path) -> Result<Scene> {
    let scene = Scene::load(name)?;
    warn(&scene.warnings);
    Ok(scene)
}

fn warn(warnings: &[String]) {
    for warning in warnings {
        eprintln!("warning: {warning}");
    }
}
