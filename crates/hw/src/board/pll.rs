//! This block wraps the vendor's PLL, which makes the pixel clock from the board's oscillator.
//!
//! The clocks are not valid until `locked`, which is asynchronous. The PLL is a vendor primitive, so it works
//! only in Verilog.

use super::primitives::wrapper;
use crate::parts::*;

#[derive(LogicBlock, Default)]
pub struct Pll {
    pub oscillator: Signal<In, Clock>,
    pub pixel_clock: Signal<Out, Clock>,
    /// This runs at five times the pixel clock, or stays low in a family that cannot send TMDS.
    pub serial_clock: Signal<Out, Clock>,
    pub locked: Signal<Out, Bit>,

    _verilog: String,
}

impl Pll {
    pub fn new(verilog: String) -> Self {
        Self {
            _verilog: verilog,
            ..Self::default()
        }
    }
}

impl Logic for Pll {
    fn update(&mut self) {}

    fn hdl(&self) -> Verilog {
        wrapper(&self._verilog)
    }
}
