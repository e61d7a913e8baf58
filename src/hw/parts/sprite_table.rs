//! Each sprite's [`Traits`]: a ROM, unless a host may edit them.
//!
//! Latency: one clock from `read` to `traits`. A clock that edits does not read.

use super::*;

/// Every reader has a table of its own, which stores only what that reader looks at. A trait
/// that all sprites share is not stored at all.
#[derive(LogicBlock, Default)]
pub struct SpriteTable {
    pub clock: Signal<In, Clock>,
    pub edit: Signal<In, Edit>,

    pub read: Signal<In, Bit>,
    pub sprite: Signal<In, SpriteIndex>,
    pub traits: Signal<Out, Traits>,

    words: Ram<Traits, 10>,
}

impl SpriteTable {
    /// `needed` clears the traits that the reader has no use for.
    pub fn new(sprites: &[SpriteConfig], hosted: bool, needed: impl Fn(Traits) -> Traits) -> Self {
        let contents = sprites.iter().map(|sprite| needed(sprite.traits)).collect();
        let writable = if hosted {
            needed(Traits::editable())
        } else {
            Traits::default()
        };
        Self {
            words: Ram::new(contents, writable),
            ..Self::default()
        }
    }
}

impl Logic for SpriteTable {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, words);
        self.words.read.next = self.read.val();
        self.words.read_address.next = self.sprite.val();
        self.traits.next = self.words.read_data.val();
        self.words.write.next = self.edit.val().write_traits;
        self.words.write_address.next = self.edit.val().sprite;
        self.words.write_data.next = self.edit.val().traits;
    }
}
