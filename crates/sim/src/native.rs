//! Simulates the circuit by compiling it to machine code in this process.

use anyhow::{Result, bail};

use super::flash::Flash;
use super::ports::{self, Circuit, FRAME_CLOCKS, LINE_CLOCKS, Row, Rows};
use cartridge::FlashImage;
use netlist::machine::Machine;
use netlist::{Netlist, Part, SignalId};
use scene::Pads;

/// This limits the wait for the flash. Loading all four SPRAM banks takes six frames.
const MOST_WAITING_FRAMES: usize = 8;

pub struct Native {
    pub machine: Machine,
    buttons: SignalId,
    /// This is the flash chip, with the MISO input that it drives.
    flash: Option<(Flash, SignalId)>,
    columns: usize,
    /// This buffer holds the rows of one scanline, which is small enough to stay in the CPU's cache.
    line: Vec<u64>,
}

impl Native {
    pub fn new(
        netlist: &Netlist,
        columns: &[Vec<Part>],
        flash_image: Option<&FlashImage>,
    ) -> Result<Self> {
        let mut machine = Machine::new(netlist, columns, FRAME_CLOCKS)?;
        let mut line = vec![0; LINE_CLOCKS * columns.len()];
        reset(netlist, &mut machine, &mut line[..columns.len()])?;
        let miso = flash_image.map(|_| netlist.port(Netlist::TOP, "flash_miso"));
        Ok(Self {
            machine,
            buttons: ports::buttons(netlist)?,
            flash: flash_image.map(Flash::new).zip(miso.transpose()?),
            columns: columns.len(),
            line,
        })
    }

    /// Skips the frames in which the circuit reads its flash, and runs the first scanline of the next frame.
    fn wait_for_flash(&mut self) -> Result<()> {
        let Some((flash, miso)) = &mut self.flash else {
            return self.machine.run(&mut self.line);
        };
        for _ in 0..MOST_WAITING_FRAMES * FRAME_CLOCKS / LINE_CLOCKS {
            for words in self.line.chunks_mut(self.columns) {
                self.machine.run(words)?;
                let level = flash.clock(Row(words).flash());
                self.machine.set(*miso, level.into());
            }
            if self
                .line
                .chunks(self.columns)
                .any(|it| Row(it).report().is_some())
            {
                return Ok(());
            }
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
        for line in 0..FRAME_CLOCKS / LINE_CLOCKS {
            match line {
                0 => self.wait_for_flash()?,
                _ => self.machine.run(&mut self.line)?,
            }
            take(Rows {
                words: &self.line,
                columns: self.columns,
            })?;
        }
        Ok(())
    }
}
