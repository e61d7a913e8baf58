//! The circuit, compiled to machine code in this process.

use anyhow::Result;

use super::ports::{self, Circuit, FRAME_CLOCKS, LINE_CLOCKS, Rows};
use crate::netlist::machine::Machine;
use crate::netlist::{Netlist, Part, SignalId};
use crate::pads::Pads;

pub struct Native {
    machine: Machine,
    buttons: SignalId,
    columns: usize,
    /// A line at a time stays in the processor's cache.
    line: Vec<u64>,
}

impl Native {
    pub fn new(netlist: &Netlist, columns: &[Vec<Part>]) -> Result<Self> {
        let mut machine = Machine::new(netlist, columns, FRAME_CLOCKS)?;
        let mut line = vec![0; LINE_CLOCKS * columns.len()];
        let reset = netlist.port(Netlist::TOP, "reset")?;
        machine.set(reset, 1);
        machine.run(&mut line[..columns.len()])?;
        machine.set(reset, 0);
        Ok(Self {
            machine,
            buttons: ports::buttons(netlist)?,
            columns: columns.len(),
            line,
        })
    }
}

impl Circuit for Native {
    fn run_frame(&mut self, pads: Pads, take: &mut dyn FnMut(Rows) -> Result<()>) -> Result<()> {
        self.machine.set(self.buttons, pads.0.into());
        for _ in 0..FRAME_CLOCKS / LINE_CLOCKS {
            self.machine.run(&mut self.line)?;
            take(Rows {
                words: &self.line,
                columns: self.columns,
            })?;
        }
        Ok(())
    }
}
