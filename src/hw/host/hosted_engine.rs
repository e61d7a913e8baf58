//! The engine behind the register map, for either bus to drive.
//!
//! Latency: registers are always `ready`. Sprites are not during the boundary pass, 16 clocks a
//! sprite once a frame. Palette, map, images and tiles are at least once a line.

use super::asset_window::AssetWindow;
use super::decoder::Decoder;
use super::event_queue::EventQueue;
use super::map::Capacity;
use super::port::{Reply, Request};
use super::registers::Registers;
use super::sprite_window::SpriteWindow;
use crate::hw::Engine;
use crate::hw::parts::*;

#[derive(LogicBlock, Default)]
pub struct HostedEngine {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,

    // See `port`.
    pub request: Signal<In, Request>,
    pub ready: Signal<Out, Bit>,
    pub reply: Signal<Out, Reply>,
    pub irq: Signal<Out, Bit>,

    pub red: Signal<Out, Bits<4>>,
    pub green: Signal<Out, Bits<4>>,
    pub blue: Signal<Out, Bits<4>>,
    pub hsync: Signal<Out, Bit>,
    pub vsync: Signal<Out, Bit>,
    pub visible: Signal<Out, Bit>,
    pub frame_start: Signal<Out, Bit>,
    pub led: Signal<Out, Bit>,
    pub audio: Signal<Out, Bit>,
    pub tone: Signal<Out, Bit>,

    no_buttons: Param<Buttons>,
    engine: Engine,
    decoder: Decoder,
    registers: Registers,
    events: EventQueue,
    sprites: SpriteWindow,
    assets: AssetWindow,
    /// `DETECT_ONLY` as it stood at the frame boundary, since a step must not see it change.
    standing_still: DFF<Bit>,
    was_refused: DFF<Bit>,
    was_sprite: DFF<Bit>,
    writing: Signal<Local, Bit>,
}

impl HostedEngine {
    pub fn new(config: &EngineConfig) -> Self {
        Self {
            engine: Engine::from_config(config),
            decoder: Decoder::new(Capacity::of(config)),
            registers: Registers::new(),
            events: EventQueue::new(config.sprites.len()),
            sprites: SpriteWindow::new(config),
            assets: AssetWindow::new(),
            ..Self::default()
        }
    }
}

impl Logic for HostedEngine {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, standing_still, was_refused, was_sprite);
        clock!(self, clock, engine, registers, events, sprites, assets);

        self.decoder.request.next = self.request.val();
        self.writing.next = self.request.val().valid && self.request.val().write;
        self.ready.next = self.assets.ready.val()
            && (self.sprites.ready.val() || !self.decoder.target.val().sprites);
        self.was_refused.d.next = self.request.val().valid && self.decoder.refused.val();
        self.was_sprite.d.next = self.decoder.target.val().sprites;
        self.reply.next.refused = self.was_refused.q.val();
        self.reply.next.data = self.registers.data.val() | self.assets.data.val();
        if self.was_sprite.q.val() {
            self.reply.next.data = self.sprites.data.val();
        }

        self.registers.reset.next = self.reset.val();
        self.registers.target.next = self.decoder.target.val();
        self.registers.write.next = self.writing.val();
        self.registers.write_data.next = self.request.val().data;
        self.registers.oldest_event.next = self.events.oldest.val();
        self.registers.causes.next.vblank = self.sprites.go.val();
        self.registers.causes.next.event = self.events.waiting.val();
        self.registers.causes.next.events_lost = self.events.lost.val();
        self.registers.causes.next.overload = self.engine.overflow.val();
        self.registers.causes.next.refused = self.was_refused.q.val();
        self.registers.causes.next.pending = self.sprites.pending.val();
        self.irq.next = self.registers.irq.val();

        self.events.reset.next = self.reset.val();
        self.events.hit.next = self.engine.hit.val();
        self.events.tile_hit.next = self.engine.host[0].tile_hit.val();
        self.events.fresh_only.next = self.registers.fresh_only.val();
        self.events.remove.next = self.writing.val() && self.decoder.target.val().event;

        self.sprites.address.next = bit_cast::<12, 18>(self.request.val().address);
        self.sprites.write.next = self.writing.val() && self.decoder.target.val().sprites;
        self.sprites.write_data.next = self.request.val().data;
        self.sprites.hold.next = self.registers.hold.val();
        self.sprites.frame_due.next = self.engine.host[0].frame_due.val();
        self.sprites.place.next = self.engine.host[0].place.val();
        self.sprites.velocity.next = self.engine.host[0].velocity.val();
        if self.engine.host[0].frame_due.val() {
            self.standing_still.d.next = self.registers.detect_only.val();
        }

        self.assets.request.next = self.request.val();
        self.assets.target.next = self.decoder.target.val();
        self.assets.asset_ready.next = self.engine.host[0].asset_ready.val();
        self.assets.quad.next = self.engine.host[0].asset_quad.val();
        self.assets.color.next = self.engine.host[0].asset_color.val();
        self.assets.map_cell.next = self.engine.host[0].asset_cell.val();

        self.engine.reset.next = self.reset.val();
        self.engine.buttons.next = self.no_buttons.val();
        self.engine.host[0].go.next = self.sprites.go.val();
        self.engine.host[0].moving.next = !self.standing_still.q.val();
        self.engine.host[0].edit.next = self.sprites.edit.val();
        self.engine.host[0].asset.next = self.assets.asset.val();
        self.red.next = self.engine.red.val();
        self.green.next = self.engine.green.val();
        self.blue.next = self.engine.blue.val();
        self.hsync.next = self.engine.hsync.val();
        self.vsync.next = self.engine.vsync.val();
        self.visible.next = self.engine.visible.val();
        self.frame_start.next = self.engine.frame_start.val();
        self.led.next = self.engine.led.val();
        self.audio.next = self.engine.audio.val();
        self.tone.next = self.engine.tone.val();
    }
}
