//! This block merges a board's own buttons and its NES or SNES pads into the engine's keys.
//!
//! The buttons are debounced, and then ORed with the first pad's keys.
//!
//! Latency: the buttons have that of the [`Debouncer`], and the pads that of the [`PadReader`].

use super::debouncer::Debouncer;
use super::pad_reader::PadReader;
use crate::parts::*;

#[derive(LogicInterface, Default)]
pub struct ControlPins {
    /// The buttons are in the order of the first pad's keys. They are asynchronous, and high while pressed.
    pub raw_buttons: Signal<In, Bits<8>>,
    pub latch: Signal<Out, Bit>,
    pub pulse: Signal<Out, Bit>,
    pub data: Signal<In, Bits<2>>,
}

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct Controls {
    pub clock: Signal<In, Clock>,
    pub pins: ControlPins,
    pub frame_start: Signal<In, Bit>,
    pub keys: Signal<Out, Keys>,

    debouncer: Debouncer,
    pads: Vec<PadReader>,
}

impl Controls {
    pub fn new(pads: Option<PadReader>) -> Self {
        Self {
            pads: pads.into_iter().collect(),
            ..Self::default()
        }
    }
}

impl Logic for Controls {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, debouncer);
        self.debouncer.raw_buttons.next = self.pins.raw_buttons.val();
        self.keys.next = bit_cast::<16, 8>(self.debouncer.pressed.val());
        self.pins.latch.next = false;
        self.pins.pulse.next = true;
        for i in 0..self.pads.len() {
            self.pads[i].clock.next = self.clock.val();
            self.pads[i].frame_start.next = self.frame_start.val();
            self.pads[i].data.next = self.pins.data.val();
            self.pins.latch.next = self.pads[i].latch.val();
            self.pins.pulse.next = self.pads[i].pad_clock.val();
            self.keys.next = self.keys.val() | self.pads[i].keys.val();
        }
    }
}
