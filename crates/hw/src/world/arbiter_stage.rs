//! This stage of the world's arbiter merges one client's request with those of the clients before it. It is
//! combinational.
//!
//! The client's address wins if it raises `claim`. Each written value is selected by its own strobe instead,
//! so a client that never writes that value costs no multiplexer. The stage is a block of its own because a
//! kernel cannot read a field of a signal that a loop variable selects.

use super::port::{AnimEdit, Edit, Slot};
use crate::parts::*;

#[derive(LogicBlock, Default)]
pub struct ArbiterStage {
    pub earlier_slot: Signal<In, Slot>,
    pub earlier_edit: Signal<In, Edit>,
    pub earlier_anim_edit: Signal<In, AnimEdit>,

    pub claim: Signal<In, Bit>,
    pub own_slot: Signal<In, Slot>,
    pub own_edit: Signal<In, Edit>,
    pub own_anim_edit: Signal<In, AnimEdit>,

    pub slot: Signal<Out, Slot>,
    pub edit: Signal<Out, Edit>,
    pub anim_edit: Signal<Out, AnimEdit>,
}

impl Logic for ArbiterStage {
    #[hdl_gen]
    fn update(&mut self) {
        self.slot.next = self.earlier_slot.val();
        if self.claim.val() {
            self.slot.next = self.own_slot.val();
        }

        self.edit.next = self.earlier_edit.val();
        if self.own_edit.val().write_position {
            self.edit.next.write_position = true;
            self.edit.next.position = self.own_edit.val().position;
        }
        if self.own_edit.val().write_motion {
            self.edit.next.write_motion = true;
            self.edit.next.motion = self.own_edit.val().motion;
        }
        if self.own_edit.val().write_attrs {
            self.edit.next.write_attrs = true;
            self.edit.next.attrs = self.own_edit.val().attrs;
        }
        self.anim_edit.next = self.earlier_anim_edit.val();
        if self.own_anim_edit.val().write {
            self.anim_edit.next = self.own_anim_edit.val();
        }
    }
}
