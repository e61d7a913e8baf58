//! This block sends one TMDS symbol in each pixel clock over a pair of pins.
//!
//! It uses the family's own serialiser if there is one, and otherwise a 10:2 serialiser in logic with a DDR output
//! register. `reset` must end after both clocks are steady, because its end aligns the lane with the pixel clock.
//!
//! Latency: a pixel or a few, which is the same on every lane.

use super::hard_serializer::HardSerializer;
use super::output_register::DdrOutput;
use super::wiring::Wiring;
use crate::parts::*;
use crate::video::Serializer;

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct TmdsLane {
    pub clock: Signal<In, Clock>,
    /// This must run at five times `clock`, and come from the same PLL.
    pub serial_clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub symbol: Signal<In, Bits<10>>,
    pub positive: Signal<Out, Bit>,
    /// This is unused after a DDR output, whose I/O cell drives the negative pin by itself.
    pub negative: Signal<Out, Bit>,

    hard: Vec<HardSerializer>,
    fabric: Vec<Serializer>,
    ddr_output: Vec<DdrOutput>,
}

impl TmdsLane {
    pub fn new(wiring: &Wiring) -> Self {
        let hard = wiring.primitives.serializer(wiring.lvds);
        Self {
            fabric: optional(hard.is_none(), Serializer::default),
            ddr_output: optional(hard.is_none(), || DdrOutput::new(wiring.primitives)),
            hard: hard.into_iter().map(HardSerializer::new).collect(),
            ..Self::default()
        }
    }
}

impl Logic for TmdsLane {
    #[hdl_gen]
    fn update(&mut self) {
        for i in 0..self.hard.len() {
            self.hard[i].clock.next = self.clock.val();
            self.hard[i].serial_clock.next = self.serial_clock.val();
            self.hard[i].reset.next = self.reset.val();
            self.hard[i].word.next = self.symbol.val();
            self.positive.next = self.hard[i].positive.val();
            self.negative.next = self.hard[i].negative.val();
        }
        for i in 0..self.fabric.len() {
            self.fabric[i].clock.next = self.serial_clock.val();
            self.fabric[i].reset.next = self.reset.val();
            self.fabric[i].symbol.next = self.symbol.val();
            self.ddr_output[i].clock.next = self.serial_clock.val();
            self.ddr_output[i].pair.next = self.fabric[i].pair.val();
            self.positive.next = self.ddr_output[i].pin.val();
            self.negative.next = false;
        }
    }
}
