//! Runs the exported Verilog with Verilator, in a child process. `harness.cpp` defines the protocol.

use std::io::{self, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use anyhow::{Context, Result};

use super::ports::{Circuit, FRAME_CLOCKS, LINE_CLOCKS, Rows};
use super::verilator_build::executable_for;
use cartridge::ones;
use netlist::verilog::{Location, Printer};
use netlist::{Netlist, Part};
use scene::Pads;

const STOPPED: &str = "the Verilator simulation stopped";

pub struct Verilated {
    child: Child,
    requests: ChildStdin,
    replies: BufReader<ChildStdout>,
    row: Vec<u64>,
}

struct Change {
    clock: usize,
    column: usize,
    word: u64,
}

impl Verilated {
    pub fn new(netlist: &Netlist, columns: &[Vec<Part>]) -> Result<Self> {
        let program = executable_for(&harness(netlist, columns)?)?;
        let mut child = Command::new(&program)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| {
                format!("cannot run {}: delete it, and try again", program.display())
            })?;
        let replies = child.stdout.take().context("no pipe from the simulation")?;
        Ok(Self {
            requests: child.stdin.take().context("no pipe to the simulation")?,
            replies: BufReader::with_capacity(1 << 16, replies),
            child,
            row: vec![0; columns.len()],
        })
    }

    fn change(&mut self) -> io::Result<Change> {
        let mut bytes = [[0; 8]; 2];
        self.replies.read_exact(bytes.as_flattened_mut())?;
        let [location, word] = bytes.map(u64::from_ne_bytes);
        Ok(Change {
            clock: (location >> 32) as usize,
            column: location as u32 as usize,
            word,
        })
    }
}

impl Circuit for Verilated {
    fn run_frame(&mut self, pads: Pads, take: &mut dyn FnMut(Rows) -> Result<()>) -> Result<()> {
        self.requests
            .write_all(&pads.0.to_ne_bytes())
            .context(STOPPED)?;
        let mut change = self.change().context(STOPPED)?;
        let (mut words, columns) = (Vec::new(), self.row.len());
        for clock in 0..FRAME_CLOCKS {
            while change.clock == clock {
                self.row[change.column] = change.word;
                change = self.change().context(STOPPED)?;
            }
            words.extend_from_slice(&self.row);
            if words.len() == LINE_CLOCKS * columns {
                take(Rows::new(&words, columns))?;
                words.clear();
            }
        }
        Ok(())
    }
}

impl Drop for Verilated {
    fn drop(&mut self) {
        // These calls fail only if the child has already gone.
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// Returns the engine's Verilog, with a top module that gathers its signals into the words of a row.
fn harness(netlist: &Netlist, columns: &[Vec<Part>]) -> Result<String> {
    let watched: Vec<_> = columns.iter().flatten().map(|part| part.0).collect();
    let printer = Printer::new(netlist, &watched);
    let bits = |&(signal, low, width): &Part| {
        Ok(
            match printer
                .locate(signal)
                .context("a watched signal is not in the Verilog")?
            {
                Location::Constant(value) => format!("{width}'d{}", (value >> low) & ones(width)),
                Location::Wire { path, .. } if width == netlist[signal].width => {
                    format!("dut.{path}")
                }
                Location::Wire { path, .. } => format!("dut.{path}[{low}+:{width}]"),
            },
        )
    };
    let buttons = match netlist.port(Netlist::TOP, "pads") {
        Ok(_) => ".buttons(4'd0), .pads(pads)",
        Err(_) => ".buttons(pads[3:0])",
    };
    let mut text = format!(
        "{}\n// verilator lint_off PINMISSING\n\
         module harness (input clock, input reset, input [15:0] pads, output [63:0] row [0:{}]);\n\
         engine dut (.clock(clock), .reset(reset), {buttons});\n",
        printer.text("engine")?,
        columns.len() - 1
    );
    for (column, parts) in columns.iter().enumerate() {
        let parts = parts.iter().rev().map(bits).collect::<Result<Vec<_>>>()?;
        let parts = [vec!["1'b0".to_owned()], parts].concat().join(", ");
        text += &format!("assign row[{column}] = 64'({{{parts}}});\n");
    }
    Ok(text + "endmodule\n")
}
