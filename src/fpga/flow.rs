//! Runs yosys, nextpnr and the packer in a work folder, where their files and logs stay.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, Error, Result, anyhow, bail, ensure};

use super::outputs::{self, REPORT};
use super::report::resource_names;
use super::{Board, Design, Report};
use crate::files::{remove, write_atomically};
use crate::hw::board::Family;
use crate::tools::{Tool, tethered};

/// Synthesises `verilog` once, and places and routes it with each seed. Missing the clock is not
/// an error here.
pub fn measure(verilog: &str, board: &Board, dir: &Path, seeds: &[u32]) -> Result<Vec<Report>> {
    let flow = Flow::new(board, dir)?;
    flow.synthesise(verilog)?;
    seeds
        .iter()
        .map(|&seed| flow.place_and_route(seed))
        .collect()
}

/// If `design` fits and meets timing, puts its sources, its bitstream and its report in `out`.
/// Until then only the work folder changes.
pub fn build(design: &Design, out: &Path, seed: u32) -> Result<Report> {
    let board = &design.board;
    let flow = Flow::new(board, &out.join("work"))?;
    eprintln!("Synthesising for the {}", board.part.name);
    flow.synthesise(&design.verilog)?;
    eprintln!("Placing and routing");
    let report = flow.place_and_route(seed)?;
    report.check_timing()?;
    ensure!(
        report.block_rams <= board.part.block_rams && report.logic_cells <= board.part.logic_cells,
        "the design does not fit what the {} is rated for, which is {} logic cells and {} block \
         RAMs: use fewer sprites or images, or a larger board\n{report}",
        board.part.name,
        board.part.logic_cells,
        board.part.block_rams
    );
    let mut results = design.sources();
    results.push((board.part.bitstream(), design.with_assets(flow.pack()?)?));
    results.push((
        REPORT,
        (serde_json::to_string_pretty(&report)? + "\n").into_bytes(),
    ));
    outputs::replace(out, &results)?;
    Ok(report)
}

struct Flow<'a> {
    board: &'a Board,
    folder: PathBuf,
    nextpnr: Tool,
    packer: Tool,
    versions: BTreeMap<&'static str, String>,
}

impl<'a> Flow<'a> {
    /// Fails at once if any of the tools is missing.
    fn new(board: &'a Board, folder: &Path) -> Result<Self> {
        let (nextpnr, packer) = match board.part.family {
            Family::Ice40 => (Tool::NextpnrIce40, Tool::Icepack),
            Family::Ecp5 => (Tool::NextpnrEcp5, Tool::Ecppack),
        };
        let mut versions = BTreeMap::new();
        for (name, tool) in [("yosys", Tool::Yosys), ("nextpnr", nextpnr)] {
            versions.insert(name, tool.version()?.unwrap_or_default());
        }
        packer.locate()?;
        Ok(Self {
            board,
            folder: folder.to_owned(),
            nextpnr,
            packer,
            versions,
        })
    }

    fn synthesise(&self, verilog: &str) -> Result<()> {
        let Board {
            part, constraints, ..
        } = self.board;
        write_atomically(&self.folder.join("top.v"), verilog)?;
        write_atomically(&self.folder.join(part.pin_file()), constraints)?;
        write_atomically(&self.folder.join("synth.ys"), part.synthesis_script())?;
        self.run(Tool::Yosys, "synth.ys", "netlist.json")
    }

    fn place_and_route(&self, seed: u32) -> Result<Report> {
        let Board {
            part,
            package,
            speed,
            ..
        } = self.board;
        let (pins, mhz) = (part.pin_file(), self.board.pixel_mhz());
        let device = match part.family {
            Family::Ice40 => format!(
                "--package {} --pcf {pins} --asc routed.txt",
                package.to_lowercase()
            ),
            Family::Ecp5 => format!(
                "--package {} --speed {speed} --lpf {pins} --textcfg routed.txt",
                package.to_uppercase()
            ),
        };
        // Timing is judged from the report, which nextpnr writes only if it ends well.
        let arguments = format!(
            "{} {device} --json netlist.json --freq {mhz} --seed {seed} --timing-allow-fail \
             --report timing.json",
            part.flag
        );
        self.run(self.nextpnr, &arguments, "timing.json")?;
        let path = self.folder.join("timing.json");
        Report::from_nextpnr(
            &fs::read_to_string(&path)?,
            self.board,
            seed,
            self.versions.clone(),
        )
        .with_context(|| format!("cannot use nextpnr's report {}", path.display()))
    }

    fn pack(&self) -> Result<Vec<u8>> {
        let arguments = match self.board.part.family {
            Family::Ice40 => "routed.txt packed",
            Family::Ecp5 => "--compress routed.txt packed",
        };
        self.run(self.packer, arguments, "packed")?;
        let packed = self.folder.join("packed");
        let bitstream = fs::read(&packed)?;
        remove(&packed)?;
        Ok(bitstream)
    }

    /// Runs `tool`, which must make the file `product`. No argument has a space in it.
    fn run(&self, tool: Tool, arguments: &str, product: &str) -> Result<()> {
        let product = self.folder.join(product);
        remove(&product)?;
        let log_path = self.folder.join(format!("{tool}.log"));
        let log = File::create(&log_path)
            .with_context(|| format!("cannot write {}", log_path.display()))?;
        let status = (tethered(tool.command()?).args(arguments.split(' ')))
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
            log_path.display(),
            errors
                .take(5)
                .flat_map(|line| ["\n  ", line])
                .collect::<String>()
        )
    }

    /// The error, if nextpnr's log shows that it failed for want of room.
    fn overfull(&self, log: &str) -> Option<Error> {
        let [(cells, cell_room), (rams, ram_room)] =
            resource_names(self.board.part.family).map(|name| usage(log, name).unwrap_or_default());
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
