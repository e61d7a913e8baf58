//! The whole engine: a scene's physics, its picture and its sound.
//!
//! At the start of each vertical blanking, the step just finished goes on show, the buttons are
//! read, and the next step begins. It has the whole frame to finish in.
//!
//! After `reset`, the first blanking puts the scene on show as it is written: frame 0.

use super::feedback::Feedback;
use super::parts::*;
use super::physics::Physics;
use super::render::Renderer;
use super::video::Vga;

/// What a host bridge needs besides the engine's ordinary ports.
#[derive(LogicInterface, Default)]
pub(crate) struct HostPort {
    /// Blanking has begun and the physics is idle: `edit` the sprites, then pulse `go`.
    pub frame_due: Signal<Out, Bit>,
    pub go: Signal<In, Bit>,
    pub edit: Signal<In, Edit>,
    /// The axis that `edit` named a clock ago.
    pub place: Signal<Out, Place>,
    pub velocity: Signal<Out, Velocity>,
    /// If low, steps only detect. Hold it steady while `busy`.
    pub moving: Signal<In, Bit>,

    pub asset_ready: Signal<Out, Bit>,
    /// Allowed only with `asset_ready`. A read shows below a clock later.
    pub asset: Signal<In, AssetAccess>,
    pub asset_quad: Signal<Out, Quad>,
    pub asset_color: Signal<Out, Color>,
    pub asset_cell: Signal<Out, Cell>,

    pub tile_hit: Signal<Out, TileHit>,
}

/// A scene as a circuit, on a 25 MHz pixel clock. Build one with [`Engine::new`].
#[derive(LogicBlock, Default)]
pub struct Engine {
    pub clock: Signal<In, Clock>,
    /// Hold it high at power-on. It restarts the video timing, not the scene.
    pub reset: Signal<In, Bit>,
    /// Already debounced, and in step with `clock`.
    pub buttons: Signal<In, Buttons>,

    // 640×480 video, as from [`Vga`].
    pub red: Signal<Out, Bits<4>>,
    pub green: Signal<Out, Bits<4>>,
    pub blue: Signal<Out, Bits<4>>,
    pub hsync: Signal<Out, Bit>,
    pub vsync: Signal<Out, Bit>,
    pub visible: Signal<Out, Bit>,
    pub frame_start: Signal<Out, Bit>,

    // The state of the frame on show.
    /// X, then Y, of each sprite in turn, at the start of the blanking before the frame.
    pub report: Signal<Out, Report>,
    /// New contacts so far, modulo 65,536.
    pub collisions: Signal<Out, Bits<16>>,
    /// Lit for eight frames from a new contact.
    pub led: Signal<Out, Bit>,
    /// High for the frame of a new contact.
    pub audio: Signal<Out, Bit>,
    /// A square wave near 1 kHz while `led` is lit.
    pub tone: Signal<Out, Bit>,
    pub score: Signal<Out, Score>,
    /// The frame's step left pairs untested, or one of its lines so far has lost a sprite.
    pub overflow: Signal<Out, Bit>,

    // The step under way, which the next frame will show.
    pub busy: Signal<Out, Bit>,
    pub hit: Signal<Out, Hit>,

    pub(crate) host: Vec<HostPort>,

    first_blank_line: Param<Bits<12>>,
    no_edit: Param<Edit>,
    no_asset: Param<AssetAccess>,
    vga: Vga,
    physics: Dozing<Physics>,
    renderer: Renderer,
    feedback: Dozing<Feedback>,
    blanking_begins: DFF<Bit>,
    frame_due: Signal<Local, Bit>,
    publish: Signal<Local, Bit>,
}

impl Engine {
    pub(crate) fn from_config(config: &EngineConfig) -> Self {
        Self {
            host: optional(config.hosted, HostPort::default),
            first_blank_line: Param::of(config.mode.vertical.active),
            vga: Vga::new(config.mode, Renderer::LATENCY),
            physics: Dozing::new(Physics::new(config)),
            renderer: Renderer::new(config),
            feedback: Dozing::new(Feedback::new()),
            ..Self::default()
        }
    }
}

impl Logic for Engine {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, blanking_begins);
        clock!(self, clock, vga, physics, renderer, feedback);

        self.blanking_begins.d.next = !self.reset.val()
            && !self.vga.x.val().any()
            && self.vga.y.val() == self.first_blank_line.val();
        // A step always ends in time. Only a reset can bring blanking round while it is busy.
        self.frame_due.next = self.blanking_begins.q.val() && !self.physics.busy.val();

        self.publish.next = self.frame_due.val();
        self.physics.moving.next = true;
        self.physics.edit.next = self.no_edit.val();
        self.physics.asset.next = self.no_asset.val();
        self.renderer.edit.next = self.no_edit.val();
        self.renderer.asset.next = self.no_asset.val();
        for i in 0..self.host.len() {
            self.host[i].frame_due.next = self.frame_due.val();
            self.publish.next = self.host[i].go.val();
            self.physics.moving.next = self.host[i].moving.val();
            self.physics.edit.next = self.host[i].edit.val();
            self.physics.asset.next = self.host[i].asset.val();
            self.renderer.edit.next = self.host[i].edit.val();
            self.renderer.asset.next = self.host[i].asset.val();
            self.host[i].place.next = self.physics.place.val();
            self.host[i].velocity.next = self.physics.velocity.val();
            self.host[i].tile_hit.next = self.physics.tile_hit.val();
            self.host[i].asset_ready.next = self.renderer.asset_ready.val();
            self.host[i].asset_quad.next = self.renderer.asset_quad.val();
            self.host[i].asset_color.next = self.renderer.asset_color.val();
            self.host[i].asset_cell.next = self.renderer.asset_cell.val();
        }

        self.physics.start.next = self.publish.val();
        self.physics.buttons.next = self.buttons.val();
        self.report.next = self.physics.report.val();
        self.score.next = self.physics.score.val();
        self.busy.next = self.physics.busy.val();
        self.hit.next = self.physics.hit.val();

        self.renderer.x.next = bit_cast::<10, 12>(self.vga.x.val());
        self.renderer.y.next = bit_cast::<10, 12>(self.vga.y.val());
        self.renderer.line_end.next = self.vga.line_end.val();
        self.renderer.report.next = self.physics.report.val();
        self.renderer.score.next = self.physics.score.val();
        self.overflow.next = self.physics.overflow.val() || self.renderer.overflow.val();

        self.vga.reset.next = self.reset.val();
        self.vga.color.next = self.renderer.color.val();
        self.red.next = self.vga.red.val();
        self.green.next = self.vga.green.val();
        self.blue.next = self.vga.blue.val();
        self.hsync.next = self.vga.hsync.val();
        self.vsync.next = self.vga.vsync.val();
        self.visible.next = self.vga.visible.val();
        self.frame_start.next = self.vga.frame_start.val();

        self.feedback.new_contact.next =
            self.physics.hit.val().valid && self.physics.hit.val().fresh;
        self.feedback.publish.next = self.publish.val();
        self.feedback.line_end.next = self.vga.line_end.val();
        self.collisions.next = self.feedback.collisions.val();
        self.led.next = self.feedback.led.val();
        self.audio.next = self.feedback.audio.val();
        self.tone.next = self.feedback.tone.val();
    }
}
