//! This block puts the engine behind the register map, for a Wishbone or SPI bus to drive through `port`.
//!
//! The decoder selects one of four register blocks. The others return 0, so their read data is ORed together.
//! The bus holds a request until `ready` is high, and gets the reply in the next clock.
//!
//! Latency: plain registers are `ready` at once, and `SOUND` within two clocks. Whatever the
//! [`ShadowRegisters`] hold is not ready while they are synchronised with the engine, once a frame. The
//! renderer's memories are ready at least once in each scanline.

use super::decoder::Decoder;
use super::event_queue::EventQueue;
use super::io_regs::IoRegs;
use super::port::{BusSocket, Request};
use super::registers::Registers;
use super::shadow_registers::ShadowRegisters;
use super::vram_port::VramPort;
use crate::flash::FlashPort;
use crate::parts::*;
use crate::render::AssetPort;
use crate::system::System;
use crate::video_out::Outputs;
use crate::world::WorldPort;
use cartridge::register_map::features;
use cartridge::{Capacity, Cartridge};

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct HostedEngine {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,

    pub port: BusSocket,
    pub irq: Signal<Out, Bit>,
    pub outputs: Signal<Out, Outputs>,
    pub pads: Signal<In, Keys>,
    pub sample: Signal<Out, Sample>,
    pub speaker: Signal<Out, Bit>,
    pub flash: FlashPort,

    system: System,
    decoder: Decoder,
    registers: Registers,
    events: EventQueue,
    shadow: ShadowRegisters,
    io_regs: IoRegs,
    assets: VramPort,
    /// This latches `DETECT_ONLY` at the frame boundary, because a step must not see it change.
    detect_only: DFF<Bit>,
    was_refused: DFF<Bit>,
    request: Signal<Local, Request>,
}

impl HostedEngine {
    pub fn behind_spi(config: &Cartridge) -> Self {
        Self::new(config, features::BURSTS.holding((!config.is_frugal).into()))
    }

    /// `bus_features` holds the bits of `FEATURES` that depend on the bus.
    pub fn new(config: &Cartridge, bus_features: usize) -> Self {
        let capacity = Capacity::of(config);
        let cells =
            (config.assets.walls()).map_or(0, |walls| config.bounds.size.div_ceil(walls.tile_size));
        Self {
            system: System::new(config),
            decoder: Decoder::new(capacity),
            registers: Registers::new(bus_features | capacity.features()),
            events: EventQueue::new(capacity.sprites, cells),
            shadow: ShadowRegisters::new(config),
            io_regs: IoRegs::new(&config.contacts),
            assets: VramPort::new(capacity),
            ..Self::default()
        }
    }
}

impl Logic for HostedEngine {
    #[rustfmt::skip]
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, detect_only, was_refused);
        clock!(self, clock, system, registers, events, shadow, io_regs, assets);
        WorldPort::join(&mut self.shadow.world, &mut self.system.host.world);
        AssetPort::join(&mut self.assets.engine, &mut self.system.host.assets);
        FlashPort::link(&mut self.flash, &mut self.system.flash);
        self.request.next = self.port.request.val();
        self.decoder.request.next = self.request.val();
        self.port.ready.next = self.assets.ready.val() && self.shadow.ready.val() && self.io_regs.ready.val();
        self.was_refused.d.next = self.request.val().valid && self.decoder.refused.val();
        self.port.reply.next.refused = self.was_refused.q.val();
        self.port.reply.next.data = self.registers.data.val() | self.assets.data.val()
            | self.shadow.data.val() | self.io_regs.data.val();
        self.registers.reset.next = self.reset.val();
        self.registers.request.next = self.request.val();
        self.registers.target.next = self.decoder.target.val();
        self.registers.oldest_event.next = self.events.oldest.val();
        self.registers.oldest_cell.next = self.events.oldest_cell.val();
        self.registers.causes.next.vblank = self.shadow.go.val();
        self.registers.causes.next.event = self.events.waiting.val();
        self.registers.causes.next.events_lost = self.events.lost.val();
        self.registers.causes.next.overload = self.system.overflow.val();
        self.registers.causes.next.refused = self.was_refused.q.val();
        self.registers.causes.next.pending = self.shadow.pending.val();
        self.irq.next = self.registers.irq.val();
        self.events.reset.next = self.reset.val();
        self.events.events.next = self.system.host.world.event.val();
        self.events.fresh_only.next = self.registers.controls.val().fresh_only;
        self.events.with_edges.next = self.registers.controls.val().edge_events;
        self.events.remove.next = self.request.val().valid && self.request.val().write && self.decoder.target.val().event;
        self.assets.request.next = self.request.val();
        self.assets.target.next = self.decoder.target.val();
        self.shadow.request.next = self.request.val();
        self.shadow.target.next = self.decoder.target.val();
        self.shadow.hold.next = self.registers.controls.val().hold;
        self.shadow.frame_due.next = self.system.host.frame_due.val();
        self.shadow.stored.next = self.system.host.stored.val();
        self.shadow.corner.next = self.system.camera.val();
        if self.system.host.frame_due.val() {
            self.detect_only.d.next = self.registers.controls.val().detect_only;
        }
        self.io_regs.reset.next = self.reset.val();
        self.io_regs.request.next = self.request.val();
        self.io_regs.target.next = self.decoder.target.val();
        self.io_regs.pads.next = self.pads.val();
        self.io_regs.may_sound.next = self.system.host.may_sound.val();
        self.system.reset.next = self.reset.val();
        self.system.keys.next = self.io_regs.keys.val();
        self.system.host.go.next = self.shadow.go.val();
        self.system.host.moving.next = !self.detect_only.q.val();
        self.system.host.pan.next = self.shadow.pan.val();
        self.system.host.variable.next = self.shadow.variable.val();
        self.system.host.sound.next = self.io_regs.sound.val();
        self.system.host.filter.next = self.io_regs.filter.val();
        self.outputs.next = self.system.outputs.val();
        self.sample.next = self.system.sample.val();
        self.speaker.next = self.system.speaker.val();
    }
}
