//! Runs yosys, nextpnr and the packer.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use tempfile::TempDir;

use super::family::Spec;
use super::outputs::{self, REPORT, WORK};
use super::{Board, Design, Report};
use platform::files::{Folder, write_scratch};
use platform::tools::{Tool, killed_with_parent, provide};

/// `build` tries this many placements before it gives up on the timing.
const PLACEMENTS: u32 = 5;
/// nextpnr takes its seed as a signed 32-bit number.
pub const LAST_SEED: u32 = i32::MAX.cast_unsigned();

/// Synthesises `verilog`, and returns a function that places and routes it with a seed. Missing the clock is not
/// an error here. The tools work in `dir`, and may replace anything there.
pub fn measure(verilog: &str, board: &Board, dir: &Path) -> Result<impl Fn(u32) -> Result<Report>> {
    let flow = Flow::new(board, dir, dir)?;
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
    let flow = Flow::new(&design.board, scratch.path(), &out.path().join(WORK))?;

    // The tools take minutes, so a file that is in the way is reported first.
    let mut results = design.sources();
    let changed = results
        .iter()
        .filter(|(name, bytes)| !out.holds(name, bytes));
    out.ensure_replaceable(
        changed
            .map(|(name, _)| *name)
            .chain([part.bitstream(), REPORT]),
    )?;
    out.ensure_replaceable(flow.files().map(|name| format!("{WORK}/{name}")))?;

    let outcome = flow.build(&design.verilog, first_seed);
    flow.keep_files(out)?;
    let (report, bitstream) = outcome?;
    results.push((part.bitstream(), design.with_assets(bitstream)?));
    results.push((
        REPORT,
        (serde_json::to_string_pretty(&report)? + "\n").into_bytes(),
    ));
    outputs::replace(out, &results)?;
    Ok(report)
}

struct Flow<'a> {
    board: &'a Board,
    /// The tools run here.
    folder: PathBuf,
    /// Errors send the user here for the logs.
    logs: PathBuf,
    nextpnr: Tool,
    packer: Tool,
    versions: BTreeMap<&'static str, String>,
}

impl<'a> Flow<'a> {
    /// Fails at once if any of the tools is missing, and is not one that is installed when first needed.
    fn new(board: &'a Board, folder: &Path, logs: &Path) -> Result<Self> {
        let &Spec {
            nextpnr, packer, ..
        } = board.part.family.spec();
        Tool::Yosys.locate()?;
        provide(&[nextpnr, packer])?;
        let mut versions = BTreeMap::new();
        for (name, tool) in [("yosys", Tool::Yosys), ("nextpnr", nextpnr)] {
            versions.insert(name, tool.version()?.unwrap_or_default());
        }
        packer.locate()?;
        Ok(Self {
            board,
            folder: folder.to_owned(),
            logs: logs.to_owned(),
            nextpnr,
            packer,
            versions,
        })
    }

    /// Returns the names of the intermediate files and logs that a build leaves for the user to inspect.
    fn files(&self) -> impl Iterator<Item = String> {
        let pins = self.board.part.pin_file();
        let files = [
            "top.v",
            pins,
            "synth.ys",
            "netlist.json",
            "timing.json",
            "routed.txt",
        ];
        let logs = [Tool::Yosys, self.nextpnr, self.packer].map(|tool| format!("{tool}.log"));
        files.map(str::to_owned).into_iter().chain(logs)
    }

    /// Copies the intermediate files and logs to the work folder of `out`, in place of an earlier build's.
    fn keep_files(&self, out: &Folder) -> Result<()> {
        let (mut made, mut missing) = (Vec::new(), Vec::new());
        for name in self.files() {
            let kept = format!("{WORK}/{name}");
            match fs::read(self.folder.join(name)) {
                Ok(bytes) => made.push((kept, bytes)),
                Err(_) => missing.push(kept),
            }
        }
        out.write(&made)?;
        out.remove_own(missing.iter().map(String::as_str))?;
        Ok(())
    }

    /// Returns the report and the bitstream of the first placement that meets timing.
    fn build(&self, verilog: &str, first_seed: u32) -> Result<(Report, Vec<u8>)> {
        let part = self.board.part;
        eprintln!("Synthesising for the {}", part.name);
        self.synthesise(verilog)?;
        let mut misses = Vec::new();
        for seed in (first_seed..first_seed + PLACEMENTS).map(|seed| seed & LAST_SEED) {
            eprintln!("Placing and routing, with seed {seed}");
            let report = self.place_and_route(seed)?;
            ensure!(
                report.block_rams <= part.block_rams && report.logic_cells <= part.logic_cells,
                "the design does not fit what the {} is rated for, which is {} logic cells and {} \
                 block RAMs: use fewer sprites or images, or a larger board\n{report}",
                part.name,
                part.logic_cells,
                part.block_rams
            );
            match report.missed_clock() {
                Some(miss) => misses.push(format!("with seed {seed}, {miss}")),
                None => return Ok((report, self.pack()?)),
            }
        }
        bail!(
            "timing is not met on {}. Try --seed {}, or reduce the logic: fewer sprites, groups or \
             kinds of response, or `collision = \"box\"`\n  {}",
            self.board.name,
            (first_seed + PLACEMENTS) & LAST_SEED,
            misses.join("\n  ")
        )
    }

    fn synthesise(&self, verilog: &str) -> Result<()> {
        let Board {
            part, constraints, ..
        } = self.board;
        write_scratch(&self.folder.join("top.v"), verilog)?;
        write_scratch(&self.folder.join(part.pin_file()), constraints)?;
        write_scratch(
            &self.folder.join("synth.ys"),
            part.family.synthesis_script(part),
        )?;
        self.run(Tool::Yosys, "synth.ys", "netlist.json")
    }

    fn place_and_route(&self, seed: u32) -> Result<Report> {
        let (part, mhz) = (self.board.part, self.board.pixel_mhz());
        let device = part.family.nextpnr_arguments(self.board);
        // Timing is checked from the report, which nextpnr writes only if it succeeds, so a miss must not
        // fail it.
        let arguments = format!(
            "{device} --json netlist.json --freq {mhz} --seed {seed} --timing-allow-fail \
             --report timing.json"
        );
        self.run(self.nextpnr, &arguments, "timing.json")?;
        let path = self.logs.join("timing.json");
        Report::from_nextpnr(
            &fs::read_to_string(self.folder.join("timing.json"))?,
            self.board,
            seed,
            self.versions.clone(),
        )
        .with_context(|| format!("cannot use nextpnr's report {}", path.display()))
    }

    fn pack(&self) -> Result<Vec<u8>> {
        let arguments = self.board.part.family.packer_arguments(self.board);
        self.run(self.packer, &arguments, "packed")?;
        Ok(fs::read(self.folder.join("packed"))?)
    }

    /// Runs `tool`, which must make the file `product`. `arguments` is split at spaces, so no argument may
    /// have one.
    fn run(&self, tool: Tool, arguments: &str, product: &str) -> Result<()> {
        let product = self.folder.join(product);
        if product.exists() {
            fs::remove_file(&product)?;
        }
        let log_name = format!("{tool}.log");
        let log_path = self.folder.join(&log_name);
        let log = File::create(&log_path)
            .with_context(|| format!("cannot write {}", log_path.display()))?;
        let status = (killed_with_parent(tool.command()?).args(arguments.split(' ')))
            .current_dir(&self.folder)
            .stdin(Stdio::null())
            .stdout(log.try_clone()?)
            .stderr(log)
            .status()
            .with_context(|| format!("{tool} does not start: {}", tool.remedy()))?;
        if status.success() && product.exists() {
            return Ok(());
        }
        let log = fs::read(&log_path)?;
        let log = String::from_utf8_lossy(&log);
        if let Some(error) = self.overfull(&log) {
            return Err(error);
        }
        let errors = log
            .lines()
            .filter(|line| line.to_uppercase().contains("ERROR:"));
        bail!(
            "{tool} failed ({status}): see {}{}",
            self.logs.join(log_name).display(),
            errors
                .take(5)
                .flat_map(|line| ["\n  ", line])
                .collect::<String>()
        )
    }

    /// Returns an error if nextpnr's log shows that the design was too large for the FPGA.
    fn overfull(&self, log: &str) -> Option<Error> {
        let names = self.board.part.family.spec().resource_names;
        let [(cells, cell_room), (rams, ram_room)] =
            names.map(|name| usage(log, name).unwrap_or_default());
        let board = &self.board.name;
        if rams > ram_room {
            return Some(anyhow!(
                "the design does not fit {board}: it needs {rams} block RAMs, and there are \
                 {ram_room}. Use fewer or smaller images, tiles or sprites, or a larger board"
            ));
        }
        // Cells share clock enables and carry chains, so the last few cannot always be used.
        (cells * 10 > cell_room * 9).then(|| {
            anyhow!(
                "the design does not fit {board}: it needs {cells} logic cells, and there are \
                 {cell_room}, not all of which can be used at once. Reduce the features that the \
                 scene uses (the map, images, `collision = \"pixel\"`, game rules, kinds of \
                 response), or use a larger board"
            )
        })
    }
}

/// Reads a line such as `Info:    ICESTORM_LC:  1400/ 1280   109%`.
fn usage(log: &str, resource: &str) -> Option<(usize, usize)> {
    log.lines().find_map(|line| {
        let (used, rest) = line
            .split_once(&format!("{resource}:"))?
            .1
            .split_once('/')?;
        let available = rest.split_whitespace().next()?;
        used.trim().parse().ok().zip(available.parse().ok())
    })
}
