//! This fixed-priority arbiter shares the world's port among its clients. It is combinational.
//!
//! Of the clients that raise `claim`, the one with the highest number addresses the world. If none does,
//! client 0 addresses it. Every client sees the read data and the events. Writes are not gated by `claim`, so
//! a client must keep its write strobes low unless it has the port.

use super::arbiter_stage::ArbiterStage;
use super::port::{WorldPort, WorldSocket};
use crate::parts::*;

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct WorldArbiter {
    pub clients: Vec<WorldSocket>,
    pub world: WorldPort,

    /// Each client but the first has one stage of the priority chain.
    stages: Vec<ArbiterStage>,
}

impl WorldArbiter {
    /// Builds an arbiter for `clients` clients, of which there must be at least two.
    pub fn new(clients: usize) -> Self {
        Self {
            clients: (0..clients).map(|_| WorldSocket::default()).collect(),
            stages: (1..clients).map(|_| ArbiterStage::default()).collect(),
            ..Self::default()
        }
    }
}

impl Logic for WorldArbiter {
    #[hdl_gen]
    fn update(&mut self) {
        self.stages[0].earlier_slot.next = self.clients[0].slot.val();
        self.stages[0].earlier_edit.next = self.clients[0].edit.val();
        self.stages[0].earlier_anim_edit.next = self.clients[0].anim_edit.val();
        for i in 1..self.stages.len() {
            self.stages[i].earlier_slot.next = self.stages[i - 1].slot.val();
            self.stages[i].earlier_edit.next = self.stages[i - 1].edit.val();
            self.stages[i].earlier_anim_edit.next = self.stages[i - 1].anim_edit.val();
        }
        for i in 0..self.stages.len() {
            self.stages[i].claim.next = self.clients[i + 1].claim.val();
            self.stages[i].own_slot.next = self.clients[i + 1].slot.val();
            self.stages[i].own_edit.next = self.clients[i + 1].edit.val();
            self.stages[i].own_anim_edit.next = self.clients[i + 1].anim_edit.val();
            self.world.slot.next = self.stages[i].slot.val();
            self.world.edit.next = self.stages[i].edit.val();
            self.world.anim_edit.next = self.stages[i].anim_edit.val();
        }
        self.world.claim.next = false;

        for i in 0..self.clients.len() {
            self.world.claim.next = self.world.claim.val() || self.clients[i].claim.val();
            self.clients[i].position.next = self.world.position.val();
            self.clients[i].across.next = self.world.across.val();
            self.clients[i].motion.next = self.world.motion.val();
            self.clients[i].attrs.next = self.world.attrs.val();
            self.clients[i].anim.next = self.world.anim.val();
            self.clients[i].event.next = self.world.event.val();
        }
    }
}
