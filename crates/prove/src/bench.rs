//! Reads a bench from `proofs/`. A bench is the SystemVerilog that wraps a circuit and states its theorems,
//! and some of its comments are directions to the prover.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use include_dir::{Dir, include_dir};

use super::proof::Proof;

static SPECIFICATIONS: Dir = include_dir!("$PROOFS");

/// A method shows that a bench's assertions hold for all time. A line that starts with `//!` chooses it.
#[derive(Clone, Copy)]
pub enum Method {
    /// `//! combinational`: there is no state, so one query covers every input.
    Combinational,
    /// `//! induction K`: whatever holds for K clocks in a row holds in the next.
    Induction(usize),
}

impl Method {
    /// Returns how many clocks the assertions are taken to have held for, before the one in which they are checked.
    pub fn depth(self) -> usize {
        match self {
            Self::Combinational => 0,
            Self::Induction(depth) => depth,
        }
    }
}

pub struct Bench {
    /// This is the bench's own text, followed by every file that it includes from `proofs/`.
    pub text: String,
    pub method: Method,
}

impl Bench {
    /// Returns the built-in specifications, each with its path in a workspace.
    pub fn files() -> impl Iterator<Item = (String, &'static [u8])> {
        let files = SPECIFICATIONS.dirs().flat_map(Dir::files);
        files.map(|file| (format!("proofs/{}", file.path().display()), file.contents()))
    }

    /// Reads the bench of `proof` from `folder/proofs`.
    pub fn read(folder: &Path, proof: &Proof) -> Result<Self> {
        let path = proof.bench;
        let text = with_includes(&folder.join("proofs"), path)?;

        let direction = directions(&text, "//!").next().unwrap_or_default();
        let clocks = |digits: &str| {
            let parameter = proof.parameters.iter().find(|(name, _)| *name == digits);
            let clocks = parameter.map_or(digits.parse().unwrap_or(0), |&(_, value)| value);
            ensure!(
                clocks > 0,
                "proofs/{path}: `{digits}` is not a number of clocks"
            );
            Ok(clocks)
        };
        let method = match direction.split_once(' ') {
            None if direction == "combinational" => Method::Combinational,
            Some(("induction", depth)) => Method::Induction(clocks(depth)?),
            _ => bail!("proofs/{path} needs `//! combinational` or `//! induction K`"),
        };
        Ok(Self { text, method })
    }

    /// Returns the lines that start with `//>`. They are templates that put a counterexample into words.
    pub fn explanation(&self) -> impl Iterator<Item = &str> {
        directions(&self.text, "//>")
    }
}

/// Returns the text of a file, followed by that of every file that it includes from `proofs`.
fn with_includes(proofs: &Path, name: &str) -> Result<String> {
    let path = proofs.join(name);
    let own_text =
        fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
    let mut text = own_text.clone();
    // The generated headers are the ones with no folder in their name.
    for name in directions(&own_text, "`include ").filter(|name| name.contains('/')) {
        text += &with_includes(proofs, name.trim_matches('"'))?;
    }
    Ok(text)
}

fn directions<'a>(text: &'a str, mark: &'a str) -> impl Iterator<Item = &'a str> {
    let lines = text
        .lines()
        .filter_map(move |line| line.trim().strip_prefix(mark));
    lines.map(str::trim)
}
