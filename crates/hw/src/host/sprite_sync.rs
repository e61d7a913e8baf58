//! This block synchronises the host's shadow copy of the sprites with the world, between two steps.
//!
//! One pass visits all four words of every sprite. It writes each dirty half of a word to the world, and
//! refreshes each clean half from the world. A word takes four clocks: read X from the world, write X, read
//! Y, write Y. While `busy`, the block must have both the world's port and the shadow RAM to itself.
//!
//! Latency: a pass takes 16 clocks for each sprite, and `done` pulses in the clock after it.

use super::port::Word;
use super::shadow_word::{FAR_BITS, ShadowWord, WORD_INDEX_BITS};
use super::sprite_word_codec::SpriteWordCodec;
use super::sprite_word_update::word_of;
use crate::parts::*;
use crate::world::{AnimEdit, WorldPort};
use cartridge::SpritePool;
use cartridge::register_map::{position, velocity};

const COUNT_BITS: usize = WORD_INDEX_BITS + 2;

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct SpriteSync {
    pub clock: Signal<In, Clock>,
    /// `start` is ignored while `busy` or `done` is high.
    pub start: Signal<In, Bit>,
    /// This is sampled at `start`. If it is high, `applying` stays low and dirty words wait for a later pass.
    pub hold: Signal<In, Bit>,
    pub busy: Signal<Out, Bit>,
    pub applying: Signal<Out, Bit>,
    pub done: Signal<Out, Bit>,

    // These ports reach the shadow RAM. `shadow` follows `address` by one clock.
    pub address: Signal<Out, Bits<WORD_INDEX_BITS>>,
    pub shadow: Signal<In, ShadowWord>,
    pub write: Signal<Out, Bit>,
    pub write_data: Signal<Out, ShadowWord>,

    pub world: WorldPort,
    /// The pose registers write to the world through this, during the first two words of a sprite.
    pub pose_edit: Signal<In, AnimEdit>,

    last_count: Param<Bits<COUNT_BITS>>,
    count_mask: Param<Bits<COUNT_BITS>>,
    position_word: Param<Bits<2>>,
    velocity_word: Param<Bits<2>>,
    codec: SpriteWordCodec,
    running: DFF<Bit>,
    held: DFF<Bit>,
    finished: DFF<Bit>,
    /// From the top bit down, this counts the sprite, its word, the axis, and the phase (read or write).
    count: DFF<Bits<COUNT_BITS>>,
    /// This holds the word's new low half until the high half is known too.
    first_half: DFF<Bits<16>>,
    first_far: DFF<Bits<FAR_BITS>>,
    value: Signal<Local, Word>,
    word: Signal<Local, Bits<2>>,
    vertical: Signal<Local, Bit>,
    is_dirty: Signal<Local, Bit>,
    half: Signal<Local, Bits<16>>,
    far: Signal<Local, Bits<FAR_BITS>>,
}

impl SpriteSync {
    pub fn new(pool: &SpritePool) -> Self {
        let sprites = pool.count();
        Self {
            last_count: Param::of(16 * sprites - 1),
            count_mask: index_mask(16 * sprites),
            position_word: word_of(position::REGISTER),
            velocity_word: word_of(velocity::REGISTER),
            codec: SpriteWordCodec::new(pool),
            ..Self::default()
        }
    }
}

impl Logic for SpriteSync {
    #[rustfmt::skip]
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, running, held, finished, count, first_half, first_far);
        self.finished.d.next = false;
        if !self.running.q.val() {
            self.running.d.next = self.start.val() && !self.finished.q.val();
            self.held.d.next = self.hold.val();
        } else if self.count.q.val() == self.last_count.val() {
            self.count.d.next = 0.into();
            self.running.d.next = false;
            self.finished.d.next = true;
        } else {
            self.count.d.next = (self.count.q.val() + 1) & self.count_mask.val();
        }
        self.busy.next = self.running.q.val();
        self.applying.next = !self.held.q.val();
        self.done.next = self.finished.q.val();
        self.address.next = self.count.q.val().get_bits::<WORD_INDEX_BITS>(2);
        self.word.next = self.count.q.val().get_bits::<2>(2);
        self.vertical.next = self.count.q.val().get_bit(1);

        self.value.next = self.shadow.val().value;
        self.is_dirty.next = (self.shadow.val().dirty & 1).any();
        self.half.next = self.value.val().get_bits::<16>(0);
        self.far.next = self.shadow.val().far_x;
        if self.vertical.val() {
            self.is_dirty.next = (self.shadow.val().dirty & 2).any();
            self.half.next = self.value.val().get_bits::<16>(16);
            self.far.next = self.shadow.val().far_y;
        }
        // `SHAPE` and `IMAGE` are not split by axis, so a write to either half makes the whole word dirty.
        if self.word.val() != self.position_word.val() && self.word.val() != self.velocity_word.val() {
            self.is_dirty.next = self.shadow.val().dirty.any();
        }
        self.codec.applies.next = self.count.q.val().get_bit(0) && self.is_dirty.val() && self.applying.val();
        self.codec.word.next = self.word.val();
        self.codec.vertical.next = self.vertical.val();
        self.codec.shadow.next = self.shadow.val();
        self.codec.position.next = self.world.position.val();
        self.codec.motion.next = self.world.motion.val();
        self.codec.attrs.next = self.world.attrs.val();
        self.codec.anim.next = self.world.anim.val();
        self.world.claim.next = self.running.q.val();
        self.world.slot.next.at_start = false;
        self.world.slot.next.sprite = self.count.q.val().get_bits::<INDEX_BITS>(4);
        self.world.slot.next.vertical = self.vertical.val();
        self.world.edit.next = self.codec.edit.val();
        self.world.anim_edit.next = self.codec.anim_edit.val();
        if self.pose_edit.val().write {
            self.world.anim_edit.next = self.pose_edit.val();
        }

        if self.codec.is_live.val() && !self.is_dirty.val() {
            self.half.next = self.codec.half.val();
            self.far.next = self.codec.far.val();
        }
        if !self.vertical.val() {
            self.first_half.d.next = self.half.val();
            self.first_far.d.next = self.far.val();
        }
        self.write.next = self.vertical.val() && self.count.q.val().get_bit(0);
        self.write_data.next.value = (bit_cast::<32, 16>(self.half.val()) << 16) | bit_cast::<32, 16>(self.first_half.q.val());
        self.write_data.next.far_x = self.first_far.q.val();
        self.write_data.next.far_y = self.far.val();
        self.write_data.next.dirty = 0.into();
        if self.held.q.val() {
            self.write_data.next.dirty = self.shadow.val().dirty;
        }
    }
}
