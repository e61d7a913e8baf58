//! This is the engine without a host, with one fixed set of ports, so that a board can always connect it.
//!
//! The timing is that of [`System`]. Each step starts as soon as it is due.

use crate::flash::FlashPort;
use crate::host_port::HostPort;
use crate::parts::*;
use crate::system::System;
use crate::video_out::Outputs;
use crate::wrappers::NoHost;
use cartridge::Cartridge;

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct StandaloneEngine {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub keys: Signal<In, Keys>,
    pub outputs: Signal<Out, Outputs>,
    pub overflow: Signal<Out, Bit>,
    pub sample: Signal<Out, Sample>,
    pub speaker: Signal<Out, Bit>,
    pub flash: FlashPort,

    system: System,
    no_host: NoHost,
}

impl StandaloneEngine {
    pub fn new(config: &Cartridge) -> Self {
        Self {
            system: System::new(config),
            ..Self::default()
        }
    }
}

impl Logic for StandaloneEngine {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, system);
        HostPort::join(&mut self.no_host.engine, &mut self.system.host);
        FlashPort::link(&mut self.flash, &mut self.system.flash);
        self.system.reset.next = self.reset.val();
        self.system.keys.next = self.keys.val();
        self.outputs.next = self.system.outputs.val();
        self.overflow.next = self.system.overflow.val();
        self.sample.next = self.system.sample.val();
        self.speaker.next = self.system.speaker.val();
    }
}
