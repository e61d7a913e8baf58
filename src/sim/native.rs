//! The circuit, compiled to machine code in this process.

use anyhow::Result;

use super::ports::{Circuit, FRAME_CLOCKS, LINE_CLOCKS, Rows};
use crate::hw::Buttons;
use crate::hw::parts::Packed;
use crate::netlist::machine::Machine;
use crate::netlist::{Netlist, Part, SignalId};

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
            buttons: netlist.port(Netlist::TOP, "buttons")?,
            columns: columns.len(),
            line,
        })
    }
}

impl Circuit for Native {
    fn run_frame(
        &mut self,
        buttons: Buttons,
        take: &mut dyn FnMut(Rows) -> Result<()>,
    ) -> Result<()> {
        self.machine.set(self.buttons, buttons.pack());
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
