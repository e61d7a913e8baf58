//! Simulates the circuit by compiling it to machine code in this process.

use anyhow::{Result, bail};

use super::flash::Flash;
use super::ports::{self, Circuit, FRAME_CLOCKS, LINE_CLOCKS, Row, Rows};
use netlist::machine::Machine;
use netlist::{Netlist, Part, SignalId};
use scene::Pads;

/// This limits the wait for the flash. Loading all four SPRAM banks takes six frames, and finding the newest save
/// takes up to about thirty.
const MOST_WAITING_FRAMES: usize = 128;

pub struct Native {
    pub machine: Machine,
    /// The circuit plays samples from the flash, so it may read that in any scanline.
    pub streams: bool,
    buttons: SignalId,
    /// This is the flash chip, with the MISO input that it drives.
    flash: Option<(Flash, SignalId)>,
    columns: usize,
    /// This buffer holds the rows of one scanline, which is small enough to stay in the CPU's cache.
    line: Vec<u64>,
}

impl Native {
    pub fn new(netlist: &Netlist, columns: &[Vec<Part>], flash: Option<Flash>) -> Result<Self> {
        let mut machine = Machine::new(netlist, columns, FRAME_CLOCKS)?;
        let mut line = vec![0; LINE_CLOCKS * columns.len()];
        reset(netlist, &mut machine, &mut line[..columns.len()])?;
        let miso = flash
            .as_ref()
            .map(|_| netlist.port(Netlist::TOP, "flash_miso"));
        Ok(Self {
            machine,
            streams: false,
            buttons: ports::buttons(netlist)?,
            flash: flash.zip(miso.transpose()?),
            columns: columns.len(),
            line,
        })
    }

    fn rows(&self) -> Rows<'_> {
        Rows::new(&self.line, self.columns)
    }

    /// Runs a scanline. A flash chip must answer in every clock, which is slow, so it does only if `is_asked`.
    fn run_line(&mut self, is_asked: bool) -> Result<()> {
        let Some((flash, miso)) = &mut self.flash else {
            return self.machine.run(&mut self.line);
        };
        if !is_asked {
            flash.wait(LINE_CLOCKS);
            return self.machine.run(&mut self.line);
        }
        for words in self.line.chunks_mut(self.columns) {
            self.machine.run(words)?;
            let level = flash.clock(Row(words).flash());
            self.machine.set(*miso, level.into());
        }
        Ok(())
    }

    /// Skips the frames in which the circuit reads its flash, and runs the first scanline of the next frame.
    fn begin_frame(&mut self, take: &mut dyn FnMut(Rows) -> Result<()>) -> Result<()> {
        for _ in 0..MOST_WAITING_FRAMES * FRAME_CLOCKS / LINE_CLOCKS {
            self.run_line(true)?;
            if self.flash.is_none() || self.rows().iter().any(|it| it.report().is_some()) {
                return Ok(());
            }
            take(Rows {
                are_skipped: true,
                ..self.rows()
            })?;
        }
        bail!("the circuit did not accept what it read from its flash")
    }
}

/// Holds the engine in reset for one clock, which has `row`.
pub(crate) fn reset(netlist: &Netlist, machine: &mut Machine, row: &mut [u64]) -> Result<()> {
    let reset = netlist.port(Netlist::TOP, "reset")?;
    machine.set(reset, 1);
    machine.run(row)?;
    machine.set(reset, 0);
    Ok(())
}

impl Circuit for Native {
    fn run_frame(&mut self, pads: Pads, take: &mut dyn FnMut(Rows) -> Result<()>) -> Result<()> {
        self.machine.set(self.buttons, pads.0.into());
        self.begin_frame(take)?;
        take(self.rows())?;
        for _ in 1..FRAME_CLOCKS / LINE_CLOCKS {
            // Within a frame, only a step or a sample uses the flash.
            let is_stepping = self
                .rows()
                .iter()
                .next_back()
                .is_some_and(|it| it.pins().busy());
            self.run_line(is_stepping || self.streams)?;
            take(self.rows())?;
        }
        Ok(())
    }

    fn flash(&self) -> Option<&Flash> {
        self.flash.as_ref().map(|(flash, _)| flash)
    }
}
