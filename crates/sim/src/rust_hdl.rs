//! Runs the circuit in rust-hdl's own simulator, which executes the kernels as ordinary Rust.

use anyhow::{Result, ensure};
use cartridge::Packed;
use rust_hdl::prelude::{Clock, simulate};

use super::ports::{self, Circuit, FRAME_CLOCKS, LINE_CLOCKS, Rows};
use hw::Engine;
use netlist::Inspector;
use scene::Pads;

/// This is far more passes than the deepest path through the hierarchy needs to settle.
const MOST_PASSES: usize = 200;

pub struct Interpreted {
    engine: Box<Engine>,
    /// This is present only if inner signals are wanted, because it stops idle blocks from being skipped.
    inspector: Option<Inspector>,
}

impl Interpreted {
    pub fn new(engine: Engine, inspector: Option<Inspector>) -> Result<Self> {
        let engine = Box::new(engine);
        let mut interpreted = Self { engine, inspector };
        interpreted.engine.reset.next = true;
        interpreted.clock(&mut Vec::new())?;
        interpreted.engine.reset.next = false;
        Ok(interpreted)
    }

    fn settle(&mut self, clk: bool) -> Result<()> {
        self.engine.clock.next = Clock { clk };
        ensure!(
            simulate(&mut *self.engine, MOST_PASSES),
            "the circuit does not settle"
        );
        Ok(())
    }

    /// Runs one clock, and appends its row to `words`. Inputs settle while the clock is low.
    fn clock(&mut self, words: &mut Vec<u64>) -> Result<()> {
        self.settle(false)?;
        match &mut self.inspector {
            Some(inspector) => words.extend(inspector.read(&*self.engine)),
            None => words.extend(ports::row_of(&self.engine)),
        }
        self.settle(true)
    }
}

impl Circuit for Interpreted {
    fn run_frame(&mut self, pads: Pads, take: &mut dyn FnMut(Rows) -> Result<()>) -> Result<()> {
        match self.engine.pads.first_mut() {
            Some(port) => port.next = u64::from(pads.0).into(),
            None => self.engine.buttons.next = Packed::unpack(pads.0.into()),
        }
        for _ in 0..FRAME_CLOCKS / LINE_CLOCKS {
            let mut words = Vec::new();
            (0..LINE_CLOCKS).try_for_each(|_| self.clock(&mut words))?;
            take(Rows::new(&words, words.len() / LINE_CLOCKS))?;
        }
        Ok(())
    }
}
