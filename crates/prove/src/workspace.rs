//! A workspace is the temporary folder that yosys works in.
//!
//! ```text
//! proofs/…              the benches
//! NAME/dut.v            each proof's circuit, exactly as exported
//! NAME/…                what is made from those two
//! ```

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::bench::Bench;
use super::elaborate::Sources;
use super::mine::Mine;
use super::proof::Proof;
use super::sby;
use netlist::verilog::Printer;
use platform::files::{Folder, write_scratch};

/// This says where the circuits and benches come from.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    BuiltIn,
    /// The circuits and benches in this folder replace the built-in ones.
    Exported(&'a Path),
    /// A user's Verilog file replaces every circuit.
    Mine(&'a Path),
}

enum Circuits {
    BuiltIn,
    InFolder(PathBuf),
    Only(String),
}

pub struct Workspace {
    scratch: TempDir,
    circuits: Circuits,
}

impl Workspace {
    pub fn new(source: Source, proofs: &[Proof]) -> Result<Self> {
        let scratch = TempDir::with_prefix("spritegate-prove-");
        let scratch = scratch.context("cannot make a temporary folder: check TMPDIR")?;
        for (name, bytes) in Bench::files() {
            write_scratch(&scratch.path().join(name), bytes)?;
        }
        let circuits = match source {
            Source::BuiltIn => Circuits::BuiltIn,
            Source::Exported(folder) => {
                copy_folder(&folder.join("proofs"), &scratch.path().join("proofs"))
                    .with_context(|| not_exported(&folder.join("proofs")))?;
                Circuits::InFolder(folder.to_owned())
            }
            Source::Mine(file) => Circuits::Only(Mine::circuit(file, proofs, scratch.path())?),
        };
        Ok(Self { scratch, circuits })
    }

    pub fn path(&self) -> &Path {
        self.scratch.path()
    }

    pub fn circuit(&self, proof: &Proof, printer: &Printer) -> Result<String> {
        let path = match &self.circuits {
            Circuits::BuiltIn => return printer.text("dut"),
            // A scene leans on a general proof, which is no part of its folder.
            Circuits::InFolder(_) if proof.is_borrowed => return printer.text("dut"),
            Circuits::Only(verilog) => return Ok(verilog.clone()),
            Circuits::InFolder(folder) => folder.join(&proof.name).join("dut.v"),
        };
        let text = fs::read_to_string(&path).with_context(|| not_exported(&path))?;
        Ok(text.trim_start_matches('\u{feff}').to_owned())
    }
}

/// Writes the benches and the circuits of `proofs` into a folder that [`Workspace::new`] can read back. Each proof also
/// gets a job for SymbiYosys.
pub fn export(proofs: &[&Proof], folder: &Folder) -> Result<()> {
    let mut files: Vec<_> = (Bench::files().map(|(name, bytes)| (name, bytes.to_vec()))).collect();
    let workspace = Workspace::new(Source::BuiltIn, &[])?;
    for proof in proofs {
        let sources = Sources::of(&workspace, proof)?;
        let job = sby::job(proof, sources.bench.method, &sources.joining(proof, ".")?);
        let own = sources.files.into_iter().chain([("proof.sby", job)]);
        files.extend(own.map(|(name, text)| (format!("{}/{name}", proof.name), text.into_bytes())));
    }
    folder.write(&files)
}

fn not_exported(path: &Path) -> String {
    format!(
        "cannot read {}: write it with `spritegate prove --export`",
        path.display()
    )
}

fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() {
            copy_folder(&from, &to)?;
        } else {
            let bytes = fs::read(&from)?;
            write_scratch(
                &to,
                bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes),
            )?;
        }
    }
    Ok(())
}
