//! This peripheral of the rule unit reads and writes the fields of the sprite in a pointer, along one axis.
//! Bit 1 of the command's argument selects the axis.
//!
//! A load returns a field of the slot that the world is reading. A store becomes an `edit` of the position,
//! the velocity, or one of the sprite's flags, with the position and the velocity clamped to range.
//! The block also starts animations, and makes the writes for the spawner's `copy`.
//!
//! Latency: `value` is combinational from the world's ports. A command's edit comes in the clock of `ends`.

use super::field_clamp::FieldClamp;
use super::field_mux::FieldMux;
use super::pose_access::PoseAccess;
use super::spawner::CopyMask;
use crate::parts::*;
use crate::step::rules::command::Command;
use crate::world::{AnimEdit, AnimState, Edit, MotionState};
use cartridge::{SpritePool, WorldBounds};

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct FieldAccess {
    pub clock: Signal<In, Clock>,
    pub command: Command,
    pub value: Signal<Out, Number>,
    pub edge_change: Signal<In, Corner>,
    pub length: Signal<Out, Size>,
    pub out_of_bounds: Signal<Out, Bit>,

    // These ports connect to the world. The inputs describe the slot that it has just read.
    pub sprite: Signal<In, SpriteIndex>,
    pub position: Signal<In, Position>,
    pub motion: Signal<In, MotionState>,
    pub attrs: Signal<In, Attributes>,
    pub anim: Signal<In, AnimState>,
    pub edit: Signal<Out, Edit>,
    pub anim_edit: Signal<Out, AnimEdit>,
    pub copy: Signal<In, CopyMask>,

    mux: FieldMux,
    clamp: FieldClamp,
    poses: PoseAccess,
    stores: Signal<Local, Bit>,
    anim_id: Signal<Local, AnimId>,
    new_motion: Signal<Local, MotionState>,
    new_attrs: Signal<Local, Attributes>,
    new_anim: Signal<Local, AnimState>,
}

impl FieldAccess {
    pub fn new(pool: &SpritePool, bounds: WorldBounds) -> Self {
        Self {
            mux: FieldMux::new(bounds),
            clamp: FieldClamp::new(pool, bounds),
            poses: PoseAccess::new(pool.editable),
            ..Self::default()
        }
    }
}

impl Logic for FieldAccess {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, clamp);
        self.clamp.attrs.next = self.attrs.val();
        self.clamp.vertical.next = self.command.argument.val().get_bit(1);
        self.clamp.edge_change.next = self.edge_change.val();
        self.clamp.number.next = self.command.accumulator.val();
        self.clamp.is_of_image.next = self.command.port.val().position;
        self.length.next = self.clamp.extents.val().length;
        self.out_of_bounds.next = self.clamp.out_of_bounds.val();

        self.mux.port.next = self.command.port.val();
        self.mux.sprite.next = self.sprite.val();
        self.mux.position.next = self.position.val();
        self.mux.motion.next = self.motion.val();
        self.mux.attrs.next = self.attrs.val();
        self.mux.image.next = self.anim.val().image;
        self.mux.vertical.next = self.command.argument.val().get_bit(1);
        self.mux.extents.next = self.clamp.extents.val();
        self.poses.field.next = self.command.argument.val().get_bits::<3>(1);
        self.poses.pose.next = self.anim.val().pose;
        self.poses.style.next = self.anim.val().style;
        self.poses.number.next = self.command.accumulator.val();
        self.value.next = self.mux.value.val();
        if self.command.port.val().pose {
            self.value.next = self.poses.value.val();
        }

        self.stores.next = self.command.ends.val() && self.command.op.val().store;
        self.edit.next.write_position =
            self.copy.val().motion || (self.stores.val() && self.command.port.val().position);
        self.edit.next.position = self.clamp.position.val();
        if self.copy.val().motion {
            self.edit.next.position = self.position.val();
        }

        self.new_motion.next = self.motion.val();
        if self.command.port.val().velocity {
            self.new_motion.next.velocity = self.clamp.velocity.val();
        }
        if self.command.port.val().gone {
            self.new_motion.next.just_spawned = true;
        }
        if self.command.port.val().placed {
            self.new_motion.next.just_placed = true;
        }
        if self.command.port.val().stopped {
            self.new_motion.next.stopped_back = self.command.accumulator.val().get_bit(31);
            self.new_motion.next.stopped_forward = !self.command.accumulator.val().get_bit(31);
            self.new_motion.next.by_tile = true;
            self.new_motion.next.same_stop = self.command.argument.val().get_bit(2);
        }
        self.edit.next.motion = self.new_motion.val();
        self.edit.next.write_motion = self.copy.val().motion
            || (self.stores.val()
                && (self.command.port.val().velocity
                    || self.command.port.val().gone
                    || self.command.port.val().placed
                    || self.command.port.val().stopped));

        self.new_attrs.next = self.attrs.val();
        self.new_attrs.next.absent = self.attrs.val().absent || self.command.port.val().absent;
        if self.command.port.val().flip_x {
            self.new_attrs.next.flip_x = self.command.accumulator.val().get_bit(8);
        }
        if self.command.port.val().flip_y {
            self.new_attrs.next.flip_y = self.command.accumulator.val().get_bit(8);
        }
        if self.command.port.val().hidden {
            self.new_attrs.next.hidden = self.command.accumulator.val().get_bit(8);
        }
        self.edit.next.attrs = self.new_attrs.val();
        self.edit.next.write_attrs = self.copy.val().look
            || (self.stores.val()
                && ((self.command.port.val().absent || self.command.port.val().hidden)
                    || (self.command.port.val().flip_x || self.command.port.val().flip_y)));

        // An animation restarts only if the sprite is not already playing it.
        self.anim_id.next = self.command.argument.val().get_bits::<ANIM_ID_BITS>(1);
        if self.command.port.val().image {
            self.anim_id.next = 0.into();
        }
        self.new_anim.next = self.anim.val();
        if self.command.op.val().animate || self.command.port.val().image {
            self.new_anim.next.anim_id = self.anim_id.val();
            self.new_anim.next.tick = 0.into();
            self.new_anim.next.image = self.command.accumulator.val().get_bits::<ADDRESS_BITS>(8);
        }
        if self.command.port.val().pose {
            self.new_anim.next.pose = self.poses.new_pose.val();
            self.new_anim.next.style = self.poses.new_style.val();
        }
        self.anim_edit.next.anim = self.new_anim.val();
        self.anim_edit.next.write = self.copy.val().look
            || (self.stores.val()
                && (self.command.port.val().image || self.command.port.val().pose))
            || ((self.command.ends.val() && self.command.op.val().animate)
                && self.anim.val().anim_id != self.anim_id.val());
    }
}
