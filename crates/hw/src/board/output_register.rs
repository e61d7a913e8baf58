//! These blocks are the registers inside the FPGA's I/O cells, from which signals leave with the least skew.
//!
//! They are vendor primitives, so they work only in Verilog. Their outputs must go straight to pins, and
//! nowhere else.
//!
//! Latency: all the registers of one FPGA family have the same.

use super::primitives::{Primitives, wrapper};
use crate::parts::*;

/// This block has one output register for each bit of `T`.
#[derive(LogicBlock, Default)]
pub struct OutputRegister<T: Synth> {
    pub clock: Signal<In, Clock>,
    pub levels: Signal<In, T>,
    pub pins: Signal<Out, T>,
    _verilog: String,
}

impl<T: Synth> OutputRegister<T> {
    pub fn new(primitives: &dyn Primitives) -> Self {
        let cells = (0..T::BITS).map(|bit| {
            let (name, level) = (format!("io_cell_{bit}"), format!("levels[{bit}]"));
            primitives.output_cell(&name, &level, None, &format!("pins[{bit}]"))
        });
        Self {
            _verilog: cells.collect(),
            ..Self::default()
        }
    }
}

impl<T: Synth> Logic for OutputRegister<T> {
    fn update(&mut self) {}

    fn hdl(&self) -> Verilog {
        wrapper(&self._verilog)
    }
}

/// This DDR output register sends two bits in each clock on one pin.
#[derive(LogicBlock, Default)]
pub struct DdrOutput {
    pub clock: Signal<In, Clock>,
    /// Bit 0 goes out while the clock is high, and then bit 1. An iCE40 samples bit 1 half a clock later.
    pub pair: Signal<In, Bits<2>>,
    pub pin: Signal<Out, Bit>,
    _verilog: String,
}

impl DdrOutput {
    pub fn new(primitives: &dyn Primitives) -> Self {
        Self {
            _verilog: primitives.output_cell("io_cell", "pair[0]", Some("pair[1]"), "pin"),
            ..Self::default()
        }
    }
}

impl Logic for DdrOutput {
    fn update(&mut self) {}

    fn hdl(&self) -> Verilog {
        wrapper(&self._verilog)
    }
}
