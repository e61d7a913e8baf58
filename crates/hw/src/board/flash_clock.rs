//! This block wraps the vendor's cell through which a design reaches the clock of the configuration flash.
//!
//! The cell has no output. The chip select therefore passes through the block, which keeps it from being removed
//! as unused. It works only in Verilog.

use super::primitives::wrapper;
use crate::parts::*;

#[derive(LogicBlock, Default)]
pub struct FlashClock {
    pub sck: Signal<In, Bit>,
    pub cs_n: Signal<In, Bit>,
    pub cs_n_pin: Signal<Out, Bit>,

    _verilog: String,
}

impl FlashClock {
    pub fn new(cell: String) -> Self {
        Self {
            _verilog: format!("{cell}\n  assign cs_n_pin = cs_n;"),
            ..Self::default()
        }
    }
}

impl Logic for FlashClock {
    fn update(&mut self) {}

    fn hdl(&self) -> Verilog {
        wrapper(&self._verilog)
    }
}
