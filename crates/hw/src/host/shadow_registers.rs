//! This block holds the host's shadow copies of the sprites, the rules' variables and the camera.
//!
//! The host reads and writes only these copies, so it never disturbs a running step. At `frame_due`, between
//! two steps, all its writes are applied together, and the copies are refreshed from the engine. `go` then
//! lets the engine continue.
//!
//! Latency: `data` follows `request` by one clock, and is 0 if `target` selected none of the copies. The
//! passes over the sprites and the variables run in parallel, and `go` pulses when both have ended.

use super::camera_regs::CameraRegs;
use super::decoder::Target;
use super::port::{Request, Word};
use super::sprite_regs::SpriteRegs;
use super::variable_regs::VariableRegs;
use crate::parts::*;
use crate::world::WorldPort;
use cartridge::{Cartridge, Program};

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct ShadowRegisters {
    pub clock: Signal<In, Clock>,
    pub request: Signal<In, Request>,
    pub target: Signal<In, Target>,
    /// This is low while the request addresses a copy that is being synchronised.
    pub ready: Signal<Out, Bit>,
    pub data: Signal<Out, Word>,
    /// If this is high at `frame_due`, all writes are left for a later frame.
    pub hold: Signal<In, Bit>,
    /// Some write has not yet reached the engine.
    pub pending: Signal<Out, Bit>,

    // These signals connect to the engine's host port.
    pub frame_due: Signal<In, Bit>,
    pub go: Signal<Out, Bit>,
    pub world: WorldPort,
    pub variable: Signal<Out, VariableAccess>,
    pub stored: Signal<In, Number>,
    pub pan: Signal<Out, Pan>,
    pub corner: Signal<In, Corner>,

    no_access: Param<VariableAccess>,
    no_pan: Param<Pan>,
    sprites: SpriteRegs,
    variables: Vec<VariableRegs>,
    camera: Vec<CameraRegs>,
    /// The pass over the sprites has ended, but the pass over the variables has not.
    waiting: DFF<Bit>,
    selected: DFF<Target>,
    of_sprites: Signal<Local, Bit>,
    writing: Signal<Local, Bit>,
    ending: Signal<Local, Bit>,
    stalled: Signal<Local, Bit>,
}

impl ShadowRegisters {
    pub fn new(config: &Cartridge) -> Self {
        let programs = config.program.iter().filter(|it| it.shared_words > 0);
        let variables = |program: &Program| {
            VariableRegs::new(&program.data[..program.shared_words], program.precision)
        };
        Self {
            sprites: SpriteRegs::new(&config.pool, config.bounds),
            variables: programs.map(variables).collect(),
            camera: (config.assets.view.into_iter().map(CameraRegs::new)).collect(),
            ..Self::default()
        }
    }
}

impl Logic for ShadowRegisters {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, waiting, selected);
        clock!(self, clock, sprites);
        self.selected.d.next = self.target.val();
        self.writing.next = self.request.val().valid && self.request.val().write;
        self.ending.next = self.sprites.done.val() || self.waiting.q.val();

        WorldPort::link(&mut self.world, &mut self.sprites.world);
        self.of_sprites.next =
            self.target.val().sprites || self.target.val().places || self.target.val().poses;
        self.sprites.request.next = self.request.val();
        self.sprites.as_place.next = self.target.val().places;
        self.sprites.as_pose.next = self.target.val().poses;
        self.sprites.write.next = self.writing.val() && self.of_sprites.val();
        self.sprites.hold.next = self.hold.val();
        self.sprites.frame_due.next = self.frame_due.val() && !self.waiting.q.val();
        self.ready.next = self.sprites.ready.val() || !self.of_sprites.val();
        self.pending.next = self.sprites.pending.val();
        self.data.next = 0.into();
        if self.selected.q.val().sprites
            || self.selected.q.val().places
            || self.selected.q.val().poses
        {
            self.data.next = self.sprites.data.val();
        }

        self.variable.next = self.no_access.val();
        self.stalled.next = false;
        for i in 0..self.variables.len() {
            self.variables[i].clock.next = self.clock.val();
            self.variables[i].request.next = self.request.val();
            self.variables[i].write.next = self.writing.val() && self.target.val().variables;
            self.variables[i].start.next = self.frame_due.val() && !self.ending.val();
            self.variables[i].hold.next = self.hold.val();
            self.variables[i].stored.next = self.stored.val();
            self.variable.next = self.variables[i].access.val();
            self.stalled.next = self.variables[i].busy.val();
            self.pending.next = self.pending.val() || self.variables[i].pending.val();
            if self.selected.q.val().variables {
                self.data.next = self.variables[i].data.val();
            }
        }
        self.waiting.d.next = self.ending.val() && self.stalled.val();
        self.go.next = self.ending.val() && !self.stalled.val();
        if self.target.val().variables {
            self.ready.next = !self.stalled.val();
        } else if self.target.val().camera {
            self.ready.next = !(self.sprites.busy.val() || self.ending.val());
        }

        self.pan.next = self.no_pan.val();
        for i in 0..self.camera.len() {
            self.camera[i].clock.next = self.clock.val();
            self.camera[i].request.next = self.request.val();
            self.camera[i].write.next =
                self.writing.val() && self.target.val().camera && self.ready.val();
            self.camera[i].start.next = self.frame_due.val() && !self.hold.val();
            self.camera[i].corner.next = self.corner.val();
            self.pan.next = self.camera[i].pan.val();
            self.pending.next = self.pending.val() || self.camera[i].pending.val();
            if self.selected.q.val().camera {
                self.data.next = self.camera[i].data.val();
            }
        }
    }
}
