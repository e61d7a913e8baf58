//! Builds with the tools on this computer, and puts the results in a folder.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::family::Spec;
use super::flow::{Exit, Flow, Workbench};
use super::outputs::{self, REPORT, WORK};
use super::{Board, Design, Report};
use platform::files::{Folder, write_scratch};
use platform::tools::{Tool, killed_with_parent, provide};

/// Synthesises `verilog`, and returns a function that places and routes it with a seed. Missing the clock is not
/// an error here. The tools work in `dir`, and may replace anything there.
pub fn measure(verilog: &str, board: &Board, dir: &Path) -> Result<impl Fn(u32) -> Result<Report>> {
    let flow = Flow::new(board, LocalTools::new(board, dir, dir)?)?;
    flow.synthesise(verilog)?;
    Ok(move |seed| flow.place_and_route(seed))
}

/// If `design` fits and meets timing, puts its sources, its bitstream and its report in `out`.
/// Otherwise only the tools' files and logs in its work folder change.
pub fn build(design: &Design, out: &Folder, first_seed: u32) -> Result<Report> {
    let part = design.board.part;
    // The tools overwrite files without asking, so they get a folder of their own.
    let scratch = TempDir::with_prefix("spritegate-build-");
    let scratch = scratch.context("cannot make a temporary folder: check TMPDIR")?;
    let tools = LocalTools::new(&design.board, scratch.path(), &out.path().join(WORK))?;
    let flow = Flow::new(&design.board, tools)?;

    // The tools take minutes, so a file that is in the way is reported first.
    let sources = design.sources();
    let changed = sources
        .iter()
        .filter(|(name, bytes)| !out.holds(name, bytes));
    out.ensure_replaceable(
        changed
            .map(|(name, _)| *name)
            .chain([part.bitstream(), REPORT]),
    )?;
    out.ensure_replaceable(flow.files().map(|name| format!("{WORK}/{name}")))?;

    let outcome = flow.build(design, first_seed);
    keep_files(flow.files(), scratch.path(), out)?;
    let (report, results) = outcome?;
    outputs::replace(out, &results)?;
    Ok(report)
}

/// Copies the intermediate files and logs to the work folder of `out`, in place of an earlier build's.
fn keep_files(names: impl Iterator<Item = String>, scratch: &Path, out: &Folder) -> Result<()> {
    let (mut made, mut missing) = (Vec::new(), Vec::new());
    for name in names {
        let kept = format!("{WORK}/{name}");
        match fs::read(scratch.join(name)) {
            Ok(bytes) => made.push((kept, bytes)),
            Err(_) => missing.push(kept),
        }
    }
    out.write(&made)?;
    out.remove_own(missing.iter().map(String::as_str))?;
    Ok(())
}

struct LocalTools {
    /// The tools run here.
    folder: PathBuf,
    /// Errors send the user here for the logs.
    logs: PathBuf,
}

impl LocalTools {
    /// Fails at once if any of the tools is missing, and is not one that is installed when first needed.
    fn new(board: &Board, folder: &Path, logs: &Path) -> Result<Self> {
        let &Spec {
            nextpnr, packer, ..
        } = board.part.family.spec();
        Tool::Yosys.locate()?;
        provide(&[nextpnr, packer])?;
        nextpnr.locate()?;
        packer.locate()?;
        Ok(Self {
            folder: folder.to_owned(),
            logs: logs.to_owned(),
        })
    }
}

impl Workbench for LocalTools {
    fn version(&self, tool: Tool) -> Result<Option<String>> {
        tool.version()
    }

    fn write(&self, name: &str, text: &str) -> Result<()> {
        write_scratch(&self.folder.join(name), text)
    }

    fn read(&self, name: &str) -> Result<Vec<u8>> {
        Ok(fs::read(self.folder.join(name))?)
    }

    fn run(&self, tool: Tool, arguments: &[&str], product: &str) -> Result<Exit> {
        let product = self.folder.join(product);
        if product.exists() {
            fs::remove_file(&product)?;
        }
        let log_path = self.folder.join(format!("{tool}.log"));
        let log = File::create(&log_path)
            .with_context(|| format!("cannot write {}", log_path.display()))?;
        let status = (killed_with_parent(tool.command()?).args(arguments))
            .current_dir(&self.folder)
            .stdin(Stdio::null())
            .stdout(log.try_clone()?)
            .stderr(log)
            .status()
            .with_context(|| format!("{tool} does not start: {}", tool.remedy()))?;
        Ok(Exit {
            has_succeeded: status.success() && product.exists(),
            status: status.to_string(),
        })
    }

    fn announce(&self, stage: &str) {
        eprintln!("{stage}");
    }

    fn where_to_find(&self, name: &str) -> String {
        self.logs.join(name).display().to_string()
    }
}
