//! Takes a design through yosys, nextpnr and the packer, wherever those run.

use std::collections::BTreeMap;

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use serde::Deserialize;

use super::family::Spec;
use super::outputs::{Files, REPORT};
use super::{Board, Design, Report};
use platform::tools::Tool;

/// `build` tries this many placements before it gives up on the timing.
const PLACEMENTS: u32 = 5;
/// nextpnr takes its seed as a signed 32-bit number.
pub const LAST_SEED: u32 = i32::MAX.cast_unsigned();

/// A workbench is a folder, and tools that run in it. It is on this computer, or in a browser's memory.
pub trait Workbench {
    fn version(&self, tool: Tool) -> Result<Option<String>>;
    fn write(&self, name: &str, text: &str) -> Result<()>;
    fn read(&self, name: &str) -> Result<Vec<u8>>;
    /// Runs a tool that must make the file `product` afresh. What it prints goes to a file such as `yosys.log`.
    fn run(&self, tool: Tool, arguments: &[&str], product: &str) -> Result<Exit>;
    /// Tells the user which stage is beginning.
    fn announce(&self, stage: &str);
    /// Says where the user can read one of the folder's files.
    fn where_to_find(&self, name: &str) -> String;
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Exit {
    pub has_succeeded: bool,
    pub status: String,
}

pub struct Flow<'a, W> {
    board: &'a Board,
    bench: W,
    nextpnr: Tool,
    packer: Tool,
    versions: BTreeMap<&'static str, String>,
}

impl<'a, W: Workbench> Flow<'a, W> {
    pub fn new(board: &'a Board, bench: W) -> Result<Self> {
        let &Spec {
            nextpnr, packer, ..
        } = board.part.family.spec();
        let mut versions = BTreeMap::new();
        for (name, tool) in [("yosys", Tool::Yosys), ("nextpnr", nextpnr)] {
            versions.insert(name, bench.version(tool)?.unwrap_or_default());
        }
        Ok(Self {
            board,
            bench,
            nextpnr,
            packer,
            versions,
        })
    }

    /// Returns the names of the intermediate files and logs that a build leaves for the user to inspect.
    pub(super) fn files(&self) -> impl Iterator<Item = String> {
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

    /// Returns the report, and the files of a finished build: the sources, the bitstream and the report's own.
    pub fn build(&self, design: &Design, first_seed: u32) -> Result<(Report, Files)> {
        let (report, bitstream) = self.meet_timing(&design.verilog, first_seed)?;
        let mut files = design.sources();
        files.push((self.board.part.bitstream(), design.with_assets(bitstream)?));
        files.push((
            REPORT,
            (serde_json::to_string_pretty(&report)? + "\n").into_bytes(),
        ));
        Ok((report, files))
    }

    /// Returns the report and the bitstream of the first placement that meets timing.
    fn meet_timing(&self, verilog: &str, first_seed: u32) -> Result<(Report, Vec<u8>)> {
        let part = self.board.part;
        self.bench
            .announce(&format!("Synthesising for the {}", part.name));
        self.synthesise(verilog)?;
        let mut misses = Vec::new();
        for seed in (first_seed..first_seed + PLACEMENTS).map(|seed| seed & LAST_SEED) {
            self.bench
                .announce(&format!("Placing and routing, with seed {seed}"));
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

    pub(super) fn synthesise(&self, verilog: &str) -> Result<()> {
        let Board {
            part, constraints, ..
        } = self.board;
        self.bench.write("top.v", verilog)?;
        self.bench.write(part.pin_file(), constraints)?;
        self.bench
            .write("synth.ys", &part.family.synthesis_script(part))?;
        self.run(Tool::Yosys, "synth.ys", "netlist.json")
    }

    pub(super) fn place_and_route(&self, seed: u32) -> Result<Report> {
        let (part, mhz) = (self.board.part, self.board.pixel_mhz());
        let device = part.family.nextpnr_arguments(self.board);
        // Timing is checked from the report, which nextpnr writes only if it succeeds, so a miss must not
        // fail it.
        let arguments = format!(
            "{device} --json netlist.json --freq {mhz} --seed {seed} --timing-allow-fail \
             --report timing.json"
        );
        self.run(self.nextpnr, &arguments, "timing.json")?;
        let path = self.bench.where_to_find("timing.json");
        Report::from_nextpnr(
            &String::from_utf8(self.bench.read("timing.json")?)?,
            self.board,
            seed,
            self.versions.clone(),
        )
        .with_context(|| format!("cannot use nextpnr's report {path}"))
    }

    fn pack(&self) -> Result<Vec<u8>> {
        let arguments = self.board.part.family.packer_arguments(self.board);
        self.run(self.packer, &arguments, "packed")?;
        self.bench.read("packed")
    }

    /// Runs `tool`, which must make the file `product`. `arguments` is split at spaces, so no argument may
    /// have one.
    fn run(&self, tool: Tool, arguments: &str, product: &str) -> Result<()> {
        let arguments: Vec<_> = arguments.split(' ').collect();
        let exit = self.bench.run(tool, &arguments, product)?;
        if exit.has_succeeded {
            return Ok(());
        }
        let log_name = format!("{tool}.log");
        let log = self.bench.read(&log_name)?;
        let log = String::from_utf8_lossy(&log);
        if let Some(error) = self.overfull(&log) {
            return Err(error);
        }
        let errors = log
            .lines()
            .filter(|line| line.to_uppercase().contains("ERROR:"));
        bail!(
            "{tool} failed ({}): see {}{}",
            exit.status,
            self.bench.where_to_find(&log_name),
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
