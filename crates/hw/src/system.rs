//! This block is the whole engine. It joins the step, which owns the world, to the renderer, the video
//! output, the sound and the flash loader. Each public engine wraps it.
//!
//! At the start of each vertical blanking, `host.frame_due` gives the host its turn. When the host pulses
//! `host.go`, the finished step is committed to the renderer, `keys` is sampled, and the next step begins.
//! That step has the whole frame to finish in. While SPRAM is being loaded, no step starts.
//!
//! After `reset`, the first blanking at which any SPRAM has been loaded commits the scene as it was
//! written. That is frame 0.

use super::command_mux::CommandMux;
use super::flash::{FlashLoader, FlashPort};
use super::host_port::HostSocket;
use super::keymap::Keymap;
use super::parts::*;
use super::render::{AssetSocket, Renderer};
use super::sound::{HitIndicator, Sound};
use super::step::Step;
use super::video_out::{Outputs, VideoOut};
use super::world::{AxisRecord, CameraTransform, Event, Record, WorldSocket};
use cartridge::Cartridge;

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct System {
    pub clock: Signal<In, Clock>,
    /// Reset restarts the video timing, but not the scene.
    pub reset: Signal<In, Bit>,
    pub keys: Signal<In, Keys>,
    pub host: HostSocket,
    pub flash: FlashPort,
    pub outputs: Signal<Out, Outputs>,

    // These outputs describe the frame that is being displayed. Its sprites stream out at the start of the
    // blanking before it.
    pub committed: Signal<Out, Record>,
    pub axis_record: Signal<Out, AxisRecord>,
    pub camera: Signal<Out, Corner>,
    /// This counts the new contacts so far, modulo 65,536.
    pub collisions: Signal<Out, Bits<16>>,
    /// The frame's step left pairs untested, or one of its scanlines so far has dropped a sprite.
    pub overflow: Signal<Out, Bit>,

    // These outputs describe the step under way, which the next frame will show.
    pub busy: Signal<Out, Bit>,
    pub events: Signal<Out, Event>,
    pub notice: Signal<Out, Notice>,

    // These outputs carry the scene's sounds.
    pub sample: Signal<Out, Sample>,
    pub speaker: Signal<Out, Bit>,

    keymap: Keymap,
    video: VideoOut,
    step: SkipWhenIdle<Step>,
    loader: SkipWhenIdle<FlashLoader>,
    command_mux: CommandMux,
    camera_transform: CameraTransform,
    renderer: Renderer,
    indicator: SkipWhenIdle<HitIndicator>,
    sound: Sound,
}

impl System {
    pub fn new(config: &Cartridge) -> Self {
        Self {
            keymap: Keymap::new(config.key_aliases.as_deref().unwrap_or_default()),
            video: VideoOut::new(config.mode, Renderer::latency(&config.assets)),
            step: SkipWhenIdle::new(Step::new(config)),
            loader: SkipWhenIdle::new(FlashLoader::new(config)),
            camera_transform: CameraTransform::new(config.bounds, config.assets.view, &config.pool),
            renderer: Renderer::new(config.mode, &config.pool, &config.assets),
            indicator: SkipWhenIdle::new(HitIndicator::new()),
            sound: Sound::new(config.music.as_ref()),
            ..Self::default()
        }
    }
}

impl Logic for System {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, video, step, loader, camera_transform);
        clock!(self, clock, renderer, indicator, sound);
        WorldSocket::link(&mut self.host.world, &mut self.step.host);
        AssetSocket::link(&mut self.host.assets, &mut self.renderer.assets);
        FlashPort::link(&mut self.flash, &mut self.loader.flash);
        self.loader.layer_control.next = self.step.layer_control.val();
        self.renderer.layer_control.next = self.step.layer_control.val();
        self.loader.blanking.next = self.video.blanking_begins.val();
        self.sound.saving.next = self.step.effects.flash.val();
        self.sound.miso.next = self.loader.dma.val().miso;
        self.loader.saving.next = self.sound.flash.val();
        // Blanking begins during a step only after a reset, or if the step has waited for a level to load.
        self.host.frame_due.next =
            self.video.blanking_begins.val() && !self.step.busy.val() && !self.loader.wanted.val();
        self.step.dma.next = self.loader.dma.val();
        self.step.camera.next = self.camera_transform.corner.val();
        self.step.start.next = self.host.go.val();
        self.step.moving.next = self.host.moving.val();
        self.step.asset.next = self.host.assets.access.val();
        self.step.filter.next = self.host.filter.val();
        self.step.variable.next = self.host.variable.val();
        self.host.stored.next = self.step.stored.val();
        self.command_mux.rules_pan.next = self.step.effects.pan.val();
        self.command_mux.host_pan.next = self.host.pan.val();
        self.command_mux.rules_sound.next = self.step.effects.sound.val();
        self.command_mux.host_sound.next = self.host.sound.val();
        self.host.may_sound.next = self.command_mux.host_may_sound.val();
        self.keymap.pressed.next = self.keys.val();
        self.step.keys.next = self.keymap.mapped.val();
        self.notice.next = self.step.effects.notice.val();
        self.committed.next = self.step.committed.val();
        self.axis_record.next = self.step.axis_record.val();
        self.busy.next = self.step.busy.val();
        self.events.next = self.step.events.val();
        self.camera_transform.pan.next = self.command_mux.pan.val();
        self.camera_transform.commit.next = self.host.go.val();
        self.camera_transform.record.next = self.committed.val();
        self.camera_transform.pose.next = self.step.pose.val();
        self.camera.next = self.camera_transform.corner.val();
        self.renderer.dma.next = self.loader.dma.val();
        self.renderer.x.next = self.video.x.val().get_bits::<SCREEN_BITS>(0);
        self.renderer.y.next = self.video.y.val().get_bits::<SCREEN_BITS>(0);
        self.renderer.line_end.next = self.video.line_end.val();
        self.renderer.record.next = self.camera_transform.seen.val();
        self.renderer.pose.next = self.camera_transform.seen_pose.val();
        self.renderer.camera.next = self.camera.val();
        self.renderer.repaint.next = self.step.effects.repaint.val();
        self.renderer.text_write.next = self.step.effects.text_write.val();
        self.overflow.next = self.step.overflow.val() || self.renderer.overflow.val();
        self.video.reset.next = self.reset.val();
        self.video.color.next = self.renderer.color.val();
        self.outputs.next = self.video.outputs.val();
        self.indicator.new_contact.next = self.events.val().valid && self.events.val().fresh;
        self.indicator.commit.next = self.host.go.val();
        // Sound pauses while a level loads, as the game does, so that it is the same on every board.
        self.sound.pause.next = self.loader.dma.val().pending;
        self.indicator.line_end.next = self.video.line_end.val() && !self.loader.dma.val().pending;
        self.sound.commit.next = self.host.go.val();
        self.sound.command.next = self.command_mux.sound.val();
        self.sound.x.next = self.video.x.val();
        self.sample.next = self.sound.sample.val();
        self.speaker.next = self.sound.speaker.val();
        self.collisions.next = self.indicator.collisions.val();
        self.video.led.next = self.indicator.led.val();
        self.video.audio.next = self.indicator.audio.val();
        self.video.tone.next = self.indicator.tone.val();
    }
}
