//! This trait is all that the blocks know of an FPGA family. A board's wiring supplies it.

use std::fmt::Debug;

use super::{Dividers, Lvds, PllInput, PllLimits};
use crate::parts::*;

/// These are a vendor's primitives, as Verilog for the bodies of the blocks that wrap them.
pub trait Primitives: Debug + Sync {
    fn pll_limits(&self) -> PllLimits;

    /// Returns a PLL that reads `oscillator`, and drives `pixel_clock`, `serial_clock` and `locked`.
    fn pll(&self, input: PllInput, dividers: Dividers) -> String;

    /// Returns an I/O register called `name`, which drives `pin` from `first` on each `clock`. With `second`,
    /// it is a DDR register, and sends that while the clock is low.
    fn output_cell(&self, name: &str, first: &str, second: Option<&str>, pin: &str) -> String;

    /// Returns a 10:1 serialiser and its differential buffer, if the family has them. They read `word`,
    /// `clock`, `serial_clock` and `reset`, and drive `positive` and `negative`.
    fn serializer(&self, _: Lvds) -> Option<String> {
        None
    }

    /// Returns the cell that sends `sck` to the flash, if the flash's clock is not an ordinary pin.
    fn flash_clock(&self) -> Option<String> {
        None
    }
}

/// Makes `code` the body of a block's module.
pub(super) fn wrapper(code: &str) -> Verilog {
    Verilog::Wrapper(Wrapper {
        code: code.to_owned(),
        cores: String::new(),
    })
}
