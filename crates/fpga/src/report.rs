//! Reads a design's size and speed from nextpnr's own report.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::Board;
use hw::board::VideoKind;

/// A build writes this report as `report.json`.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub board: String,
    pub part: &'static str,
    pub logic_cells: usize,
    pub logic_cells_available: usize,
    pub block_rams: usize,
    pub block_rams_available: usize,
    /// This is the pixel clock's highest rate after routing, less the part's margin.
    pub fmax_mhz: f64,
    pub clock_mhz: f64,
    /// These are the highest and the actual rate of the TMDS serialisers' clock, if they are made of logic.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub serial_fmax_mhz: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub serial_clock_mhz: Option<f64>,
    pub seed: u32,
    /// This gives each tool's version.
    pub tools: BTreeMap<&'static str, String>,
}

#[derive(Deserialize)]
struct NextpnrReport {
    utilization: BTreeMap<String, Usage>,
    fmax: BTreeMap<String, Timing>,
}

#[derive(Deserialize)]
struct Usage {
    used: usize,
    available: usize,
}

#[derive(Deserialize)]
struct Timing {
    achieved: f64,
    constraint: f64,
}

impl Report {
    pub(super) fn from_nextpnr(
        json: &str,
        board: &Board,
        seed: u32,
        tools: BTreeMap<&'static str, String>,
    ) -> Result<Self> {
        let report: NextpnrReport = serde_json::from_str(json)?;
        let [cells, rams] = board.part.family.spec().resource_names.map(|name| {
            (report.utilization.get(name)).with_context(|| format!("it has no {name}"))
        });
        let (cells, rams) = (cells?, rams?);
        let other_cells = (board.part.family.spec().other_logic.iter())
            .filter_map(|&(name, size)| Some(report.utilization.get(name)?.used * size));
        let pixel = report.clock(board.pixel_mhz())?;
        let serial = (board.wiring.video == VideoKind::Tmds
            && !board.wiring.has_hard_serializers())
        .then(|| report.clock(5.0 * board.pixel_mhz()))
        .transpose()?;
        let to_khz = |mhz: f64| (mhz * 1e3).round() / 1e3;
        Ok(Self {
            board: board.name.clone(),
            part: board.part.name,
            logic_cells: cells.used + other_cells.sum::<usize>(),
            logic_cells_available: cells.available,
            block_rams: rams.used,
            block_rams_available: rams.available,
            fmax_mhz: to_khz(pixel.achieved * board.part.family.spec().derating),
            clock_mhz: to_khz(board.pixel_mhz()),
            serial_fmax_mhz: serial.map(|serial| to_khz(serial.achieved)),
            serial_clock_mhz: serial.map(|_| to_khz(5.0 * board.pixel_mhz())),
            seed,
            tools,
        })
    }

    /// Describes a clock that cannot run at its frequency, if there is one.
    pub fn missed_clock(&self) -> Option<String> {
        let pixel = ("pixel", Some((self.fmax_mhz, self.clock_mhz)));
        let serial = ("serial", self.serial_fmax_mhz.zip(self.serial_clock_mhz));
        [pixel, serial].into_iter().find_map(|(name, figures)| {
            let (fmax, needed) = figures.filter(|(fmax, needed)| fmax < needed)?;
            Some(format!(
                "the {name} clock reaches {fmax:.2} MHz, and needs {needed}"
            ))
        })
    }
}

impl NextpnrReport {
    /// Finds a clock by its constraint, because synthesis renames the clocks' nets.
    fn clock(&self, mhz: f64) -> Result<&Timing> {
        (self.fmax.values())
            .filter(|timing| (timing.constraint / mhz - 1.0).abs() < 0.01)
            .min_by(|a, b| a.achieved.total_cmp(&b.achieved))
            .with_context(|| format!("it has no clock that is constrained to {mhz} MHz"))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(
            f,
            "logic cells:  {} of {}",
            self.logic_cells, self.logic_cells_available
        )?;
        writeln!(
            f,
            "block RAMs:   {} of {}",
            self.block_rams, self.block_rams_available
        )?;
        write!(
            f,
            "pixel clock:  {} MHz, can reach {:.2}",
            self.clock_mhz, self.fmax_mhz
        )?;
        if let Some((fmax, needed)) = self.serial_fmax_mhz.zip(self.serial_clock_mhz) {
            write!(f, "\nserial clock: {needed} MHz, can reach {fmax:.2}")?;
        }
        Ok(())
    }
}
