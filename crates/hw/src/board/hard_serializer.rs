//! This block wraps a vendor's 10:1 serialiser and differential buffer, which make one TMDS lane.
//!
//! They are primitives, so the block works only in Verilog. Its outputs must go straight to a pair of pins.
//!
//! Latency: a few pixels, which is the same for all that share `reset`.

use super::primitives::wrapper;
use crate::parts::*;

#[derive(LogicBlock, Default)]
pub struct HardSerializer {
    pub clock: Signal<In, Clock>,
    pub serial_clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    /// Bit 0 goes out first.
    pub word: Signal<In, Bits<10>>,
    pub positive: Signal<Out, Bit>,
    pub negative: Signal<Out, Bit>,

    _verilog: String,
}

impl HardSerializer {
    pub fn new(verilog: String) -> Self {
        Self {
            _verilog: verilog,
            ..Self::default()
        }
    }
}

impl Logic for HardSerializer {
    fn update(&mut self) {}

    fn hdl(&self) -> Verilog {
        wrapper(&self._verilog)
    }
}
