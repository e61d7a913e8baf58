//! This block holds the host's shadow copy of the sprites' poses, which are the registers `TURN` and `POSE`.
//!
//! It follows the pass of the [`SpriteSync`](super::sprite_sync::SpriteSync). While that is at a sprite's first two
//! words, this writes each of its own two to the world if it is dirty, and otherwise refreshes it from there.
//!
//! Latency: `data` follows `request` by one clock. `edit` is combinational.

use super::byte_merge::ByteMerge;
use super::port::{Request, Word};
use super::shadow_word::WORD_INDEX_BITS;
use crate::parts::*;
use crate::world::{AnimEdit, AnimState};
use cartridge::register_map::{pose, turn};
use cartridge::{SpritePool, sprite_words};

// The kernel has the fields' positions as numbers.
const _: () = assert!(turn::COSINE.low == 0 && turn::SINE.low == 16);
const _: () =
    assert!(pose::SPAN_X.low == 0 && pose::SPAN_Y.low == 16 && pose::TRANSPARENCY.low == 28);

#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct PoseWord {
    value: Word,
    /// The host has written the word, and the engine has not yet seen it.
    dirty: Bit,
}

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct PoseRegs {
    pub clock: Signal<In, Clock>,
    /// The address counts two words for each sprite.
    pub request: Signal<In, Request>,
    /// A write is ignored while `syncing` is high.
    pub write: Signal<In, Bit>,
    pub data: Signal<Out, Word>,

    // These four are the sprite sync's `busy`, `applying`, `address` and `write`.
    pub syncing: Signal<In, Bit>,
    pub applying: Signal<In, Bit>,
    pub sync_address: Signal<In, Bits<WORD_INDEX_BITS>>,
    pub sync_write: Signal<In, Bit>,
    pub anim: Signal<In, AnimState>,
    pub edit: Signal<Out, AnimEdit>,

    turn_bits: Param<Word>,
    pose_bits: Param<Word>,
    merge: ByteMerge,
    words: Ram<PoseWord, WORD_INDEX_BITS>,
    address: Signal<Local, Bits<WORD_INDEX_BITS>>,
    is_due: Signal<Local, Bit>,
    old: Signal<Local, Word>,
    masked: Signal<Local, Word>,
    written: Signal<Local, Word>,
    pose: Signal<Local, Pose>,
    new_pose: Signal<Local, Pose>,
    new_anim: Signal<Local, AnimState>,
    present: Signal<Local, Word>,
}

impl PoseRegs {
    pub fn new(pool: &SpritePool) -> Self {
        let clean = |value: usize| PoseWord {
            value: bits_of(value),
            dirty: false,
        };
        let contents = pool
            .sprites
            .iter()
            .flat_map(|sprite| sprite_words::of_pose(sprite.pose))
            .map(clean);
        let [turn_bits, pose_bits] = sprite_words::of_pose(pool.pose_mask());
        let writable = PoseWord {
            dirty: true,
            ..clean(turn_bits | pose_bits)
        };
        Self {
            turn_bits: Param::of(turn_bits),
            pose_bits: Param::of(pose_bits),
            words: Ram::new(contents.collect(), writable).labelled(label::HOST),
            ..Self::default()
        }
    }
}

impl Logic for PoseRegs {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, words);
        self.address.next = bit_cast::<WORD_INDEX_BITS, 18>(self.request.val().address);
        if self.syncing.val() {
            self.address.next =
                (self.sync_address.val() >> 1).replace_bit(0, self.sync_address.val().get_bit(0));
        }
        self.old.next = self.words.read_data.val().value;
        self.data.next = self.old.val();
        self.merge.old.next = self.old.val();
        self.merge.written.next = self.request.val().data;
        self.merge.keep_mask.next = self.request.val().keep_mask;

        self.pose.next = self.anim.val().pose;
        self.new_pose.next = self.pose.val();
        self.masked.next = self.merge.word.val() & self.pose_bits.val();
        if self.address.val().get_bit(0) {
            self.written.next = self.masked.val();
            if !self.masked.val().get_bits::<SPAN_BITS>(0).any()
                || !self.masked.val().get_bits::<SPAN_BITS>(16).any()
            {
                self.written.next = self.masked.val() & 0x7000_0000;
            }
            self.present.next = bit_cast::<32, SPAN_BITS>(self.pose.val().span_x)
                | (bit_cast::<32, SPAN_BITS>(self.pose.val().span_y) << 16)
                | (bit_cast::<32, 3>(self.pose.val().transparency) << 28);
            self.new_pose.next.span_x = self.old.val().get_bits::<SPAN_BITS>(0);
            self.new_pose.next.span_y = self.old.val().get_bits::<SPAN_BITS>(16);
            self.new_pose.next.transparency = self.old.val().get_bits::<3>(28);
        } else {
            self.written.next = self.merge.word.val() & self.turn_bits.val();
            self.present.next = bit_cast::<32, 12>(self.pose.val().cosine)
                | (bit_cast::<32, 12>(self.pose.val().sine) << 16);
            self.new_pose.next.cosine = self.old.val().get_bits::<12>(0);
            self.new_pose.next.sine = self.old.val().get_bits::<12>(16);
        }
        self.new_anim.next = self.anim.val();
        self.new_anim.next.pose = self.new_pose.val();
        self.is_due.next = self.sync_write.val() && !self.sync_address.val().get_bit(1);
        self.edit.next.anim = self.new_anim.val();
        self.edit.next.write =
            self.is_due.val() && self.words.read_data.val().dirty && self.applying.val();

        self.words.read.next = true;
        self.words.read_address.next = self.address.val();
        self.words.write_address.next = self.address.val();
        self.words.write.next = self.write.val();
        self.words.write_data.next.value = self.written.val();
        self.words.write_data.next.dirty = true;
        if self.syncing.val() {
            self.words.write.next = self.is_due.val();
            self.words.write_data.next.dirty =
                self.words.read_data.val().dirty && !self.applying.val();
            self.words.write_data.next.value = self.present.val();
            if self.words.read_data.val().dirty {
                self.words.write_data.next.value = self.old.val();
            }
        }
    }
}
