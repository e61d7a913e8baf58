//! This block holds the host's sprite registers, as a shadow copy in RAM with four words for each sprite.
//!
//! A write marks the halves of the word that it touches as dirty. At each frame boundary, between two steps,
//! the [`SpriteSync`] takes over the RAM for one pass. It copies all the dirty halves into the world, and
//! refreshes the clean halves with what the engine has changed.
//!
//! Latency: `data` follows `request` by one clock. `ready` is low during the pass. For a partial write it
//! stays low one clock longer, so that the old word can be read again.

use super::port::{Request, Word};
use super::pose_regs::PoseRegs;
use super::shadow_word::{ShadowWord, WORD_INDEX_BITS, words_of};
use super::sprite_sync::SpriteSync;
use super::sprite_word_update::SpriteWordUpdate;
use crate::parts::*;
use crate::world::{AnimEdit, WorldPort};
use cartridge::sprite_words::writable_bits;
use cartridge::{SpritePool, WorldBounds};

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct SpriteRegs {
    pub clock: Signal<In, Clock>,

    pub ready: Signal<Out, Bit>,
    /// The address counts four words for each sprite, or one word if `as_place` is high.
    pub request: Signal<In, Request>,
    /// The request is for `PLACE`, which shows a sprite's position in whole pixels.
    pub as_place: Signal<In, Bit>,
    /// The request is for `TURN` or `POSE`.
    pub as_pose: Signal<In, Bit>,
    /// A write is ignored unless `ready` is high.
    pub write: Signal<In, Bit>,
    pub data: Signal<Out, Word>,
    /// If this is high at `frame_due`, the dirty words are left for a later frame.
    pub hold: Signal<In, Bit>,
    /// At least one word is dirty.
    pub pending: Signal<Out, Bit>,

    // These signals connect to the engine's host port.
    pub frame_due: Signal<In, Bit>,
    pub world: WorldPort,
    pub busy: Signal<Out, Bit>,
    pub done: Signal<Out, Bit>,

    word_update: SpriteWordUpdate,
    sync: SpriteSync,
    words: Ram<ShadowWord, WORD_INDEX_BITS>,
    poses: Vec<PoseRegs>,
    no_edit: Param<AnimEdit>,
    was_pose: DFF<Bit>,
    any_dirty: DFF<Bit>,
    was_place: DFF<Bit>,
    address: Signal<Local, Bits<WORD_INDEX_BITS>>,
}

impl SpriteRegs {
    pub fn new(pool: &SpritePool, bounds: WorldBounds) -> Self {
        let contents = (pool.sprites.iter()).flat_map(|sprite| words_of(sprite, pool.editable));
        let bits = writable_bits(pool.editable);
        let writable = ShadowWord {
            value: bits_of(bits.iter().fold(0, |all, each| all | each)),
            dirty: Bits::mask(),
            far_x: SpriteWordUpdate::far_bits(bounds).val(),
            far_y: SpriteWordUpdate::far_bits(bounds).val(),
        };
        Self {
            word_update: SpriteWordUpdate::new(pool.editable, bounds),
            sync: SpriteSync::new(pool),
            poses: optional(pool.pose_mask() != Pose::default(), || PoseRegs::new(pool)),
            words: Ram::new(contents.collect(), writable).labelled(label::HOST),
            ..Self::default()
        }
    }
}

impl Logic for SpriteRegs {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, any_dirty, was_place, was_pose);
        clock!(self, clock, sync, words);

        self.sync.start.next = self.frame_due.val();
        self.sync.hold.next = self.hold.val();
        self.sync.shadow.next = self.words.read_data.val();
        WorldPort::link(&mut self.world, &mut self.sync.world);
        self.busy.next = self.sync.busy.val();
        self.done.next = self.sync.done.val();

        self.address.next = bit_cast::<WORD_INDEX_BITS, 18>(self.request.val().address);
        if self.as_place.val() {
            self.address.next = self.address.val() << 2;
        }
        self.was_place.d.next = self.as_place.val();
        self.word_update.old.next = self.words.read_data.val();
        self.word_update.read_as_place.next = self.was_place.q.val();
        self.word_update.word.next = self.address.val().get_bits::<2>(0);
        self.word_update.written_as_place.next = self.as_place.val();
        self.word_update.written.next = self.request.val().data;
        self.word_update.keep_mask.next = self.request.val().keep_mask;
        self.data.next = self.word_update.read_word.val();
        self.ready.next =
            !(self.sync.busy.val() || (self.sync.done.val() && self.request.val().keep_mask.any()));

        self.words.read.next = true;
        if self.sync.busy.val() {
            self.words.read_address.next = self.sync.address.val();
            self.words.write_address.next = self.sync.address.val();
            self.words.write.next = self.sync.write.val();
            self.words.write_data.next = self.sync.write_data.val();
            self.any_dirty.d.next = self.any_dirty.q.val() && !self.sync.applying.val();
        } else {
            self.words.read_address.next = self.address.val();
            self.words.write_address.next = self.address.val();
            self.words.write.next = self.write.val() && self.ready.val() && !self.as_pose.val();
            self.words.write_data.next = self.word_update.updated.val();
            self.any_dirty.d.next =
                self.any_dirty.q.val() || (self.write.val() && self.ready.val());
        }
        self.pending.next = self.any_dirty.q.val();

        self.was_pose.d.next = self.as_pose.val();
        self.sync.pose_edit.next = self.no_edit.val();
        for i in 0..self.poses.len() {
            self.poses[i].clock.next = self.clock.val();
            self.poses[i].request.next = self.request.val();
            self.poses[i].write.next = self.write.val() && self.ready.val() && self.as_pose.val();
            self.poses[i].syncing.next = self.sync.busy.val();
            self.poses[i].applying.next = self.sync.applying.val();
            self.poses[i].sync_address.next = self.sync.address.val();
            self.poses[i].sync_write.next = self.sync.write.val();
            self.poses[i].anim.next = self.world.anim.val();
            self.sync.pose_edit.next = self.poses[i].edit.val();
            if self.was_pose.q.val() {
                self.data.next = self.poses[i].data.val();
            }
        }
    }
}
