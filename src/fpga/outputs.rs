//! The folder that `export` and `build` write to. All that is in it belongs to one design.

use std::path::Path;

use anyhow::{Error, Result, anyhow};

use crate::files;

pub const ASSETS: &str = "assets.bin";
pub const HEADER: &str = "top.h";
pub const REPORT: &str = "report.json";
const BITSTREAMS: [&str; 2] = ["top.bin", "top.bit"];
const OTHERS: [&str; 5] = ["top.pcf", "top.lpf", ASSETS, HEADER, REPORT];

/// Files, by their names in the folder.
pub type Outputs = Vec<(&'static str, Vec<u8>)>;

/// Writes all of `outputs` or none, and then removes what is left of any earlier design.
pub fn replace(folder: &Path, outputs: &Outputs) -> Result<()> {
    files::write_together(folder, outputs)?;
    (BITSTREAMS.into_iter().chain(OTHERS))
        .filter(|name| outputs.iter().all(|(written, _)| written != name))
        .try_for_each(|name| files::remove(&folder.join(name)))
}

/// Whether the folder holds them already, so that a bitstream there is still theirs.
pub fn are_in(folder: &Path, outputs: &Outputs) -> bool {
    (outputs.iter())
        .all(|(name, bytes)| std::fs::read(folder.join(name)).is_ok_and(|it| it == *bytes))
}

pub fn bitstream_in(folder: &Path) -> Option<&'static str> {
    BITSTREAMS
        .into_iter()
        .find(|name| folder.join(name).exists())
}

/// Adds to the error of a run that what the folder holds must not pass for its result.
pub fn with_note_of_older(folder: &Path, error: Error) -> Error {
    let source = Some("top.v").filter(|name| folder.join(name).exists());
    match bitstream_in(folder).or(source) {
        Some(name) => anyhow!(
            "{error:#}\nnote: {} and the files beside it are older: they are from an earlier run, and were left as they were",
            folder.join(name).display()
        ),
        None => error,
    }
}
