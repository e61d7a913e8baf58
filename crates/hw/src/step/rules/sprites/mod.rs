//! The sprite unit groups the rule unit's peripherals that work on sprites, behind one port to the world.
//! The pointers choose a sprite, the field access block reads and writes it, and the spawner copies slots.
//!
//! In a command's argument, bit 0 selects the pointer and bit 1 the axis. For the hit box's edges, bit 2
//! selects the position from before the move. The unit claims the world while `running` is high.
//!
//! Latency: the reply is busy for two clocks per slot in a search, and for four clocks in a copy. Other
//! commands do not wait.

mod field_access;
mod field_clamp;
mod field_mux;
mod pose_access;
mod queue;
mod searcher;
mod spawner;
mod sprite_pointers;

use super::command::{Command, Reply};
use crate::parts::*;
use crate::world::WorldPort;
use cartridge::{Program, SpritePool, WorldBounds};
use field_access::FieldAccess;
use spawner::Spawner;
use sprite_pointers::SpritePointers;

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct SpriteUnit {
    pub clock: Signal<In, Clock>,
    pub running: Signal<In, Bit>,
    pub command: Command,
    pub operand: Signal<In, Number>,
    pub reply: Signal<Out, Reply>,
    pub world: WorldPort,
    pub edge_change: Signal<In, Corner>,

    // These outputs describe the sprite in the pointer that the command selects, along the command's axis.
    pub sprite: Signal<Out, SpriteIndex>,
    /// These two are valid with `ends`. `length` is the size of the hit box. `out_of_bounds` is high if an
    /// edge keeps that box from starting at the position in the accumulator.
    pub length: Signal<Out, Size>,
    pub out_of_bounds: Signal<Out, Bit>,

    pub commit: Signal<In, Bit>,
    pub subject: Signal<In, Attributes>,
    pub lost_contact: Signal<Out, Bit>,

    pointers: SpritePointers,
    access: FieldAccess,
    spawner: Spawner,
}

impl SpriteUnit {
    pub fn new(pool: &SpritePool, bounds: WorldBounds, program: &Program) -> Self {
        Self {
            pointers: SpritePointers::new(pool.count(), program),
            access: FieldAccess::new(pool, bounds),
            ..Self::default()
        }
    }
}

impl Logic for SpriteUnit {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, pointers, access, spawner);
        Command::link(&mut self.command, &mut self.pointers.command);
        Command::link(&mut self.command, &mut self.access.command);
        Command::link(&mut self.command, &mut self.spawner.command);

        self.pointers.operand.next = self.operand.val();
        self.pointers.attrs.next = self.world.attrs.val();
        self.pointers.commit.next = self.commit.val();
        self.pointers.events.next = self.world.event.val();
        self.pointers.subject.next = self.subject.val();
        self.lost_contact.next = self.pointers.lost_contact.val();
        self.sprite.next = self.pointers.sprite.val();

        self.access.sprite.next = self.sprite.val();
        self.access.position.next = self.world.position.val();
        self.access.motion.next = self.world.motion.val();
        self.access.attrs.next = self.world.attrs.val();
        self.access.anim.next = self.world.anim.val();
        self.access.edge_change.next = self.edge_change.val();
        self.access.copy.next = self.spawner.copy.val();
        self.length.next = self.access.length.val();
        self.out_of_bounds.next = self.access.out_of_bounds.val();

        self.world.claim.next = self.running.val();
        self.world.edit.next = self.access.edit.val();
        self.world.anim_edit.next = self.access.anim_edit.val();
        self.world.slot.next.sprite = self.pointers.wanted.val();
        self.world.slot.next.vertical = self.command.argument.val().get_bit(1);
        self.world.slot.next.at_start = self.command.argument.val().get_bit(2)
            && (self.command.port.val().near || self.command.port.val().far);
        if self.spawner.busy.val() {
            self.world.slot.next.vertical = self.spawner.vertical.val();
        }
        // The accumulator holds the index of the slot to copy from.
        if self.spawner.reading.val() {
            self.world.slot.next.sprite = self.command.accumulator.val().get_bits::<INDEX_BITS>(8);
        }

        self.reply.next.busy = self.pointers.reply.val().busy || self.spawner.busy.val();
        self.reply.next.value = self.pointers.reply.val().value | self.access.value.val();
    }
}
