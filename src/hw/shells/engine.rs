//! The engine with no host, as a board runs it. Timing is that of [`System`].

use super::no_host::NoHost;
use crate::hw::config::EngineConfig;
use crate::hw::parts::*;
use crate::hw::system::{HostPort, System};

/// One axis of one sprite as the coming frame shows it.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Report {
    pub valid: Bit,
    pub vertical: Bit,
    pub sprite: Bits<10>,
    /// Modulo 1024.
    pub pixel: Bits<10>,
    /// Sixteenths of a pixel a frame, in two's complement.
    pub velocity: Bits<8>,
    /// A pick-up that has been collected.
    pub gone: Bit,
    pub image: Bits<16>,
}

/// Two sprites that collide. `a` is the lower index.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Hit {
    pub valid: Bit,
    pub a: Bits<10>,
    pub b: Bits<10>,
    /// They did not collide in the step before.
    pub fresh: Bit,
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

    system: System,
    no_host: NoHost,
    traits: Signal<Local, Traits>,
}

impl Engine {
    pub(crate) fn from_config(config: &EngineConfig) -> Self {
        Self {
            system: System::new(config),
            ..Self::default()
        }
    }
}

impl Logic for Engine {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, system);
        HostPort::join(&mut self.no_host.engine, &mut self.system.host);
        self.system.reset.next = self.reset.val();
        self.system.buttons.next = self.buttons.val();

        self.red.next = self.system.outputs.val().red;
        self.green.next = self.system.outputs.val().green;
        self.blue.next = self.system.outputs.val().blue;
        self.hsync.next = self.system.outputs.val().hsync;
        self.vsync.next = self.system.outputs.val().vsync;
        self.visible.next = self.system.outputs.val().visible;
        self.frame_start.next = self.system.outputs.val().frame_start;
        self.led.next = self.system.outputs.val().led;
        self.audio.next = self.system.outputs.val().audio;
        self.tone.next = self.system.outputs.val().tone;
        self.collisions.next = self.system.collisions.val();
        self.score.next = self.system.score.val();
        self.overflow.next = self.system.overflow.val();
        self.busy.next = self.system.busy.val();

        self.traits.next = self.system.published.val().traits;
        self.report.next.valid = self.system.glimpse.val().valid;
        self.report.next.vertical = self.system.glimpse.val().vertical;
        self.report.next.sprite = bit_cast::<10, INDEX_BITS>(self.system.published.val().sprite);
        self.report.next.pixel = bit_cast::<10, COORDINATE_BITS>(self.system.glimpse.val().pixel);
        self.report.next.velocity = self.system.glimpse.val().velocity;
        self.report.next.gone = self.traits.val().absent && self.traits.val().pickup;
        self.report.next.image = self.system.published.val().image;

        self.hit.next.valid = self.system.events.val().valid && !self.system.events.val().on_tile;
        self.hit.next.a = bit_cast::<10, INDEX_BITS>(self.system.events.val().sprite);
        self.hit.next.b = bit_cast::<10, INDEX_BITS>(self.system.events.val().other);
        self.hit.next.fresh = self.system.events.val().fresh;
    }
}
