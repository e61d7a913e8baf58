//! The engine behind the register map, for either bus to drive.
//!
//! Latency: registers are always `ready`. Sprites are not during the boundary pass, 16 clocks a
//! sprite once a frame. Palette, map, images and tiles are at least once a line.

use super::asset_window::AssetWindow;
use super::boundary_pass::WORD_INDEX_BITS;
use super::capacity::Capacity;
use super::decoder::Decoder;
use super::event_queue::EventQueue;
use super::port::{BusSocket, Request};
use super::register_map::features;
use super::registers::Registers;
use super::sprite_window::SpriteWindow;
use crate::hw::config::EngineConfig;
use crate::hw::parts::*;
use crate::hw::render::AssetPort;
use crate::hw::system::{Outputs, System};
use crate::hw::world::WorldPort;

#[derive(LogicBlock, Default)]
pub struct HostedEngine {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,

    pub port: BusSocket,
    pub irq: Signal<Out, Bit>,
    pub outputs: Signal<Out, Outputs>,

    system: System,
    decoder: Decoder,
    registers: Registers,
    events: EventQueue,
    sprites: SpriteWindow,
    assets: AssetWindow,
    /// `DETECT_ONLY` as it stood at the frame boundary, since a step must not see it change.
    standing_still: DFF<Bit>,
    was_refused: DFF<Bit>,
    was_sprite: DFF<Bit>,
    request: Signal<Local, Request>,
    writing: Signal<Local, Bit>,
}

impl HostedEngine {
    /// `bus_features` are the bits of `FEATURES` that depend on the bus.
    pub fn new(config: &EngineConfig, bus_features: usize) -> Self {
        Self {
            system: System::new(config),
            decoder: Decoder::new(Capacity::of(&config.cast, &config.assets)),
            registers: Registers::new(bus_features | features::EDGE_EVENTS.mask()),
            events: EventQueue::new(config.cast.count()),
            sprites: SpriteWindow::new(&config.cast),
            assets: AssetWindow::new(),
            ..Self::default()
        }
    }
}

impl Logic for HostedEngine {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, standing_still, was_refused, was_sprite);
        clock!(self, clock, system, registers, events, sprites, assets);
        WorldPort::join(&mut self.sprites.world, &mut self.system.host.world);
        AssetPort::join(&mut self.assets.engine, &mut self.system.host.assets);

        self.request.next = self.port.request.val();
        self.decoder.request.next = self.request.val();
        self.writing.next = self.request.val().valid && self.request.val().write;
        self.port.ready.next = self.assets.ready.val()
            && (self.sprites.ready.val() || !self.decoder.target.val().sprites);
        self.was_refused.d.next = self.request.val().valid && self.decoder.refused.val();
        self.was_sprite.d.next = self.decoder.target.val().sprites;
        self.port.reply.next.refused = self.was_refused.q.val();
        self.port.reply.next.data = self.registers.data.val() | self.assets.data.val();
        if self.was_sprite.q.val() {
            self.port.reply.next.data = self.sprites.data.val();
        }

        self.registers.reset.next = self.reset.val();
        self.registers.target.next = self.decoder.target.val();
        self.registers.write.next = self.writing.val();
        self.registers.write_data.next = self.request.val().data;
        self.registers.spares.next = self.request.val().spares;
        self.registers.oldest_event.next = self.events.oldest.val();
        self.registers.causes.next.vblank = self.sprites.go.val();
        self.registers.causes.next.event = self.events.waiting.val();
        self.registers.causes.next.events_lost = self.events.lost.val();
        self.registers.causes.next.overload = self.system.overflow.val();
        self.registers.causes.next.refused = self.was_refused.q.val();
        self.registers.causes.next.pending = self.sprites.pending.val();
        self.irq.next = self.registers.irq.val();

        self.events.reset.next = self.reset.val();
        self.events.news.next = self.system.host.world.event.val();
        self.events.fresh_only.next = self.registers.controls.val().fresh_only;
        self.events.with_edges.next = self.registers.controls.val().edge_events;
        self.events.remove.next = self.writing.val() && self.decoder.target.val().event;

        self.sprites.address.next = bit_cast::<WORD_INDEX_BITS, 18>(self.request.val().address);
        self.sprites.write.next = self.writing.val() && self.decoder.target.val().sprites;
        self.sprites.write_data.next = self.request.val().data;
        self.sprites.spares.next = self.request.val().spares;
        self.sprites.hold.next = self.registers.controls.val().hold;
        self.sprites.frame_due.next = self.system.host.frame_due.val();
        if self.system.host.frame_due.val() {
            self.standing_still.d.next = self.registers.controls.val().detect_only;
        }

        self.assets.request.next = self.request.val();
        self.assets.target.next = self.decoder.target.val();

        self.system.reset.next = self.reset.val();
        self.system.keys.next = 0.into();
        self.system.flash.miso.next = false;
        self.system.host.go.next = self.sprites.go.val();
        self.system.host.moving.next = !self.standing_still.q.val();
        self.outputs.next = self.system.outputs.val();
    }
}
