//! Simulates the circuit as machine code on two cores: the step on one, and the renderer on the other.
//!
//! Nothing in the renderer affects the step, so the step's machine runs some scanlines ahead, and passes its
//! rows on for the renderer's machine to complete.

use std::sync::mpsc::sync_channel;

use anyhow::{Context, Result};

use super::native::reset;
use super::ports::{self, Circuit, FRAME_CLOCKS, LINE_CLOCKS, RENDERED_COLUMNS, Rows};
use netlist::machine::{Machine, split};
use netlist::{Netlist, Part, SignalId};
use scene::Pads;

/// Rows are passed on this many scanlines at a time. It must divide a frame's scanlines.
const BATCH_LINES: usize = 5;
/// The step may be this many batches ahead. More would not stay in the CPU's cache.
const MOST_BATCHES_AHEAD: usize = 4;

pub struct TwoCores {
    /// These are the step's machine, and then the renderer's.
    machines: [Machine; 2],
    buttons: SignalId,
    columns: usize,
}

impl TwoCores {
    pub fn new(netlist: &Netlist, columns: &[Vec<Part>]) -> Result<Self> {
        let step = (netlist.instances()).find(|&it| netlist.path(it).last() == Some(&"step"));
        let step = step.context("the engine has no step")?;
        let [early, late] = split(netlist, step, columns, &RENDERED_COLUMNS)?;
        let machine = |columns| Machine::with_columns(netlist, columns, FRAME_CLOCKS);
        let (mut machines, mut row) = ([machine(&early)?, machine(&late)?], vec![0; late.len()]);
        for machine in &mut machines {
            reset(netlist, machine, &mut row)?;
        }
        Ok(Self {
            machines,
            buttons: ports::buttons(netlist)?,
            columns: late.len(),
        })
    }
}

impl Circuit for TwoCores {
    fn run_frame(&mut self, pads: Pads, take: &mut dyn FnMut(Rows) -> Result<()>) -> Result<()> {
        (self.machines.iter_mut()).for_each(|machine| machine.set(self.buttons, pads.0.into()));
        let ([step, renderer], columns) = (&mut self.machines, self.columns);
        std::thread::scope(|scope| {
            let (sender, batches) = sync_channel(MOST_BATCHES_AHEAD);
            scope.spawn(move || {
                (0..FRAME_CLOCKS / LINE_CLOCKS / BATCH_LINES).try_for_each(|_| {
                    let mut batch = vec![0; BATCH_LINES * LINE_CLOCKS * columns];
                    sender.send(step.run(&mut batch).map(|()| batch))
                })
            });
            for batch in batches {
                for line in batch?.chunks_mut(LINE_CLOCKS * columns) {
                    renderer.run(line)?;
                    take(Rows::new(line, columns))?;
                }
            }
            Ok(())
        })
    }
}
