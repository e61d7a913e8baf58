//! This block ties off the host port of an engine that has no host. It starts each step as soon as the step
//! is due, and never reads or writes anything. It is combinational.

use crate::host_port::HostPort;
use crate::parts::*;
use crate::world::{AnimEdit, Edit, Slot};

#[derive(LogicBlock, Default)]
pub struct NoHost {
    pub engine: HostPort,

    no_slot: Param<Slot>,
    no_edit: Param<Edit>,
    no_anim_edit: Param<AnimEdit>,
    no_access: Param<AssetAccess>,
    no_pan: Param<Pan>,
    no_variable: Param<VariableAccess>,
    no_filter: Param<FilterWrite>,
    no_sound: Param<SoundCommand>,
}

impl Logic for NoHost {
    #[hdl_gen]
    fn update(&mut self) {
        self.engine.go.next = self.engine.frame_due.val();
        self.engine.moving.next = true;
        self.engine.world.claim.next = false;
        self.engine.world.slot.next = self.no_slot.val();
        self.engine.world.anim_edit.next = self.no_anim_edit.val();
        self.engine.world.edit.next = self.no_edit.val();
        self.engine.assets.access.next = self.no_access.val();
        self.engine.pan.next = self.no_pan.val();
        self.engine.variable.next = self.no_variable.val();
        self.engine.filter.next = self.no_filter.val();
        self.engine.sound.next = self.no_sound.val();
    }
}
