//! Provides stand-ins for the external programs, to test cases that the real ones cannot produce on demand.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::json;
use tempfile::TempDir;

use crate::common::spritegate;

const TOOLS: &str = "yosys nextpnr-ice40 nextpnr-ecp5 nextpnr-himbaechel-gowin icepack ecppack gowin_pack openFPGALoader";

/// This holds a work folder, and a `PATH` that has only stand-ins on it.
pub struct StandIns {
    folder: TempDir,
    pub pixel_fmax: f64,
    pub serial_fmax: f64,
    pub ecp5_cells: usize,
    /// With this seed, the pixel clock reaches 100 MHz.
    pub lucky_seed: Option<u32>,
}

impl StandIns {
    pub fn new() -> Self {
        let stand_ins = Self {
            folder: tempfile::tempdir().unwrap(),
            pixel_fmax: 40.0,
            serial_fmax: 200.0,
            ecp5_cells: 2000,
            lucky_seed: None,
        };
        let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/boards/stand-in.sh");
        for folder in ["bin", "calls"] {
            fs::create_dir(stand_ins.path(folder)).unwrap();
        }
        for tool in TOOLS.split(' ') {
            symlink(&script, stand_ins.path("bin").join(tool)).unwrap();
        }
        stand_ins
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn uninstall(&self, tool: &str) {
        fs::remove_file(self.path("bin").join(tool)).unwrap();
    }

    pub fn spritegate(&self, arguments: &str) -> Command {
        let report = |pixel_fmax: f64| {
            json!({
                "utilization": {
                    "ICESTORM_LC": { "used": 900, "available": 5280 },
                    "ICESTORM_RAM": { "used": 9, "available": 30 },
                    "TRELLIS_COMB": { "used": self.ecp5_cells, "available": 24288 },
                    "LUT4": { "used": 1000, "available": 8640 },
                    "ALU": { "used": 200, "available": 6480 },
                    "RAM16SDP4": { "used": 5, "available": 270 },
                    "BSRAM": { "used": 7, "available": 26 },
                    "DP16KD": { "used": 8, "available": 56 },
                },
                "fmax": {
                    "pixel": { "achieved": pixel_fmax, "constraint": 25.06 },
                    "serial": { "achieved": self.serial_fmax, "constraint": 125.0 },
                },
            })
        };
        let mut command = spritegate();
        command
            .args(arguments.split(' '))
            .current_dir(self.folder.path())
            .env("PATH", self.path("bin"))
            .env("SPRITEGATE_TOOLS", "path")
            .env("TMPDIR", self.folder.path())
            .env("CALLS", self.path("calls"))
            .env("TIMING_REPORT", report(self.pixel_fmax).to_string())
            .env("LUCKY_REPORT", report(100.0).to_string())
            .envs(self.lucky_seed.map(|seed| ("LUCKY_SEED", seed.to_string())));
        command
    }

    /// Returns a `spritegate` command in which `tool` prints `message` and fails.
    pub fn failing(&self, arguments: &str, tool: &str, message: &str) -> Command {
        let mut command = self.spritegate(arguments);
        command.env("FAILING_TOOL", tool).env("FAILURE", message);
        command
    }

    /// Returns every call of openFPGALoader, with its file's name in place of the path.
    pub fn loads(&self) -> Vec<String> {
        let text = fs::read_to_string(self.path("calls/loads")).unwrap_or_default();
        let short = |line: &str| {
            Vec::from_iter(line.split(' ').filter_map(|it| it.rsplit('/').next())).join(" ")
        };
        text.lines().map(short).collect()
    }

    /// Returns the arguments of the last call of `tool`, if there was one.
    pub fn call_of(&self, tool: &str) -> Option<Vec<String>> {
        let text = fs::read_to_string(self.path("calls").join(tool)).ok()?;
        Some(text.lines().map(str::to_owned).collect())
    }
}
