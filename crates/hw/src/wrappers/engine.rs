//! This is the engine without a host, as a board runs it. It takes buttons in, and drives 640×480 video and
//! sound. Its other outputs report the game's state, and may be left unconnected.
//!
//! The timing is that of [`System`]. At the start of each vertical blanking the finished step is committed,
//! the buttons are sampled, and the next step begins.

use super::no_host::NoHost;
use super::reporter::{HighIndices, Hit, Report, Reporter};
use super::scoreboard::{Score, Scoreboard};
use crate::flash::FlashPort;
use crate::host_port::HostPort;
use crate::parts::*;
use crate::system::System;
use cartridge::Cartridge;

/// An engine is a scene as a circuit, which runs on a 25 MHz pixel clock. Build one with [`Engine::new`].
#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct Engine {
    pub clock: Signal<In, Clock>,
    /// Hold this high at power-on. It restarts the video timing, but not the scene.
    pub reset: Signal<In, Bit>,
    /// The buttons must already be debounced, and synchronous to `clock`.
    pub buttons: Signal<In, Buttons>,

    // 640×480 video, as from [`Vga`].
    pub red: Signal<Out, Bits<4>>,
    pub green: Signal<Out, Bits<4>>,
    pub blue: Signal<Out, Bits<4>>,
    pub hsync: Signal<Out, Bit>,
    pub vsync: Signal<Out, Bit>,
    pub visible: Signal<Out, Bit>,
    pub frame_start: Signal<Out, Bit>,

    // These outputs describe the frame that is being displayed.
    /// This reports X and then Y of each sprite in turn, at the start of the blanking before the frame.
    pub report: Signal<Out, Report>,
    /// This counts the new contacts so far, modulo 65,536.
    pub collisions: Signal<Out, Bits<16>>,
    /// The LED is lit for eight frames after a new contact.
    pub led: Signal<Out, Bit>,
    /// This is high for the frame that shows a new contact.
    pub audio: Signal<Out, Bit>,
    /// This is a square wave near 1 kHz while `led` is lit.
    pub tone: Signal<Out, Bit>,
    /// In a scene that has only roles, this gives its counts, and says whether it is won. Otherwise it is 0.
    pub score: Signal<Out, Score>,
    /// The frame's step left pairs untested, or one of its scanlines so far has dropped a sprite.
    pub overflow: Signal<Out, Bit>,

    // These outputs describe the step under way, which the next frame will show.
    pub busy: Signal<Out, Bit>,
    pub hit: Signal<Out, Hit>,

    // This port exists for every scene but one of format 1 that needs only `buttons`.
    /// The buttons are up, down, left, right, A, B, Start and Select from bit 0, and a second pad's start
    /// at bit 8. `buttons` is ORed into the first four.
    pub pads: Vec<Signal<In, Bits<16>>>,

    // These outputs give the rest of what a trace needs.
    /// This is valid with a sprite's `report`. It has the sprite's group from bit 0, whether it is absent
    /// in bit 6, and from bit 7 the bits of its pixel coordinate above the low ten.
    pub detail: Signal<Out, Bits<12>>,
    /// This is valid with a sprite's `report`. It is the length of the hit box along the reported axis.
    pub size: Signal<Out, Size>,
    /// This is the position of the view's corner in the world, with X from bit 0 and Y from bit 15.
    pub camera: Signal<Out, Bits<30>>,
    /// This reports what the rules are doing, for a trace.
    pub notice: Signal<Out, Notice>,

    // This port exists only for a scene of over 1,024 sprites.
    /// This has the three bits above the low ten of each sprite index. Those of `report` start at bit 0,
    /// those of `hit.a` at bit 3, and those of `hit.b` at bit 6.
    pub high_indices: Vec<Signal<Out, HighIndices>>,

    // This port exists only for a scene whose sprites can reach 8 pixels a frame.
    /// Add 256 times this to the velocity of a `report`. Both are in two's complement.
    pub high_velocity: Vec<Signal<Out, Bits<3>>>,

    // This port exists only for a scene that counts in 256ths.
    /// These are the four bits below those of a `report`'s velocity.
    pub fine_velocity: Vec<Signal<Out, Bits<4>>>,

    // These ports exist only for a scene with sounds.
    /// The audio sample is in two's complement, and changes once in each scanline.
    pub sample: Vec<Signal<Out, Bits<11>>>,
    /// This is `sample` in pulse-density modulation, for a pin with a low-pass filter.
    pub speaker: Vec<Signal<Out, Bit>>,

    /// The flash port exists only on a board that keeps part of the scene in SPRAM, or variables in flash.
    pub flash: Vec<FlashPort>,

    system: System,
    no_host: NoHost,
    reporter: Reporter,
    scoreboard: Scoreboard,
    keys: Signal<Local, Keys>,
}

impl Engine {
    pub fn from_config(config: &Cartridge) -> Self {
        let (is_extended, has_sounds) = (config.key_aliases.is_some(), config.music.is_some());
        Self {
            pads: optional(is_extended, Signal::default),
            high_indices: optional(config.pool.count() > 1 << 10, Signal::default),
            high_velocity: optional(config.pool.is_fast, Signal::default),
            fine_velocity: optional(config.pool.precision == Precision::Full, Signal::default),
            sample: optional(has_sounds, Signal::default),
            speaker: optional(has_sounds, Signal::default),
            flash: optional(config.uses_flash(), FlashPort::default),
            system: System::new(config),
            scoreboard: Scoreboard::new(config.program.as_ref().and_then(|it| it.tallies)),
            ..Self::default()
        }
    }
}

impl Logic for Engine {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, system, scoreboard);
        HostPort::join(&mut self.no_host.engine, &mut self.system.host);
        self.system.reset.next = self.reset.val();
        self.keys.next = 0.into();
        self.keys.next = self.keys.val().replace_bit(0, self.buttons.val().up);
        self.keys.next = self.keys.val().replace_bit(1, self.buttons.val().down);
        self.keys.next = self.keys.val().replace_bit(2, self.buttons.val().left);
        self.keys.next = self.keys.val().replace_bit(3, self.buttons.val().right);
        self.reporter.record.next = self.system.committed.val();
        self.reporter.axis_record.next = self.system.axis_record.val();
        self.reporter.events.next = self.system.events.val();
        for i in 0..self.pads.len() {
            self.keys.next = self.keys.val() | self.pads[i].val();
        }
        self.detail.next = self.reporter.detail.val();
        self.size.next = self.reporter.size.val();
        self.camera.next = bit_cast::<30, COORDINATE_BITS>(self.system.camera.val().x)
            | (bit_cast::<30, COORDINATE_BITS>(self.system.camera.val().y) << 15);
        self.notice.next = self.system.notice.val();
        self.system.keys.next = self.keys.val();
        for i in 0..self.sample.len() {
            self.sample[i].next = self.system.sample.val();
            self.speaker[i].next = self.system.speaker.val();
        }
        self.system.flash.miso.next = false;
        for i in 0..self.flash.len() {
            self.flash[i].cs_n.next = self.system.flash.cs_n.val();
            self.flash[i].sck.next = self.system.flash.sck.val();
            self.flash[i].mosi.next = self.system.flash.mosi.val();
            self.system.flash.miso.next = self.flash[i].miso.val();
        }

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
        self.scoreboard.notice.next = self.system.notice.val();
        self.scoreboard.commit.next = self.system.host.frame_due.val();
        self.score.next = self.scoreboard.score.val();
        self.overflow.next = self.system.overflow.val();
        self.busy.next = self.system.busy.val();

        self.report.next = self.reporter.report.val();
        self.hit.next = self.reporter.hit.val();
        for i in 0..self.high_velocity.len() {
            self.high_velocity[i].next = self.reporter.high_velocity.val();
        }
        for i in 0..self.fine_velocity.len() {
            self.fine_velocity[i].next = self.reporter.fine_velocity.val();
        }
        for i in 0..self.high_indices.len() {
            self.high_indices[i].next = self.reporter.high_indices.val();
        }
    }
}
