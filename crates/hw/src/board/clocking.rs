//! This block makes the pixel clock and the serial clock from the board's oscillator.
//!
//! `reset` is high from power-on until the clocks are steady. Without a PLL, both clocks are the oscillator
//! itself.

use super::pll::Pll;
use super::power_on_reset::PowerOnReset;
use super::wiring::Wiring;
use crate::parts::*;

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct Clocking {
    pub oscillator: Signal<In, Clock>,
    pub pixel_clock: Signal<Out, Clock>,
    /// For TMDS, this runs at five times the pixel clock.
    pub serial_clock: Signal<Out, Clock>,
    pub reset: Signal<Out, Bit>,

    pll: Vec<Pll>,
    power_on: PowerOnReset,
}

impl Clocking {
    pub fn new(wiring: &Wiring) -> Self {
        let pll = (wiring.pll)
            .map(|dividers| Pll::new(wiring.primitives.pll(wiring.pll_input, dividers)));
        Self {
            pll: pll.into_iter().collect(),
            ..Self::default()
        }
    }
}

impl Logic for Clocking {
    #[hdl_gen]
    fn update(&mut self) {
        self.pixel_clock.next = self.oscillator.val();
        self.serial_clock.next = self.oscillator.val();
        self.power_on.locked.next = true;
        for i in 0..self.pll.len() {
            self.pll[i].oscillator.next = self.oscillator.val();
            self.pixel_clock.next = self.pll[i].pixel_clock.val();
            self.serial_clock.next = self.pll[i].serial_clock.val();
            self.power_on.locked.next = self.pll[i].locked.val();
        }
        self.power_on.clock.next = self.pixel_clock.val();
        self.reset.next = self.power_on.reset.val();
    }
}
