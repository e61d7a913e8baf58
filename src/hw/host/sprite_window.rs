//! The sprites as a host sees them: a copy in RAM, which the engine meets only between steps.
//!
//! A write marks the halves that it touches dirty. At each frame boundary the [`BoundaryPass`] carries
//! those into the engine, all in one go, and the engine's motion back into the clean ones.
//!
//! Latency: `data` shows the word a clock after `address`. `ready` is low during the pass, and for a
//! write that `spares` some bytes, a clock longer.

use super::blend::Blend;
use super::boundary_pass::{BoundaryPass, Staged, WORD_INDEX_BITS};
use super::port::Word;
use super::register_map::{image, position, shape, velocity};
use super::sanitizer::Sanitizer;
use crate::hw::config::{Cast, SpriteConfig};
use crate::hw::parts::*;
use crate::hw::world::WorldPort;

#[derive(LogicBlock, Default)]
pub struct SpriteWindow {
    pub clock: Signal<In, Clock>,

    pub ready: Signal<Out, Bit>,
    /// Four words a sprite.
    pub address: Signal<In, Bits<WORD_INDEX_BITS>>,
    /// Ignored unless `ready`.
    pub write: Signal<In, Bit>,
    pub write_data: Signal<In, Word>,
    pub spares: Signal<In, Bits<4>>,
    pub data: Signal<Out, Word>,
    /// Taken at `frame_due`: leave the dirty words for a later frame.
    pub hold: Signal<In, Bit>,
    /// Some word is dirty.
    pub pending: Signal<Out, Bit>,

    // The engine's host port.
    pub frame_due: Signal<In, Bit>,
    pub world: WorldPort,
    pub go: Signal<Out, Bit>,

    /// The bus has read the word too, but a pass may have refreshed it since.
    blend: Blend,
    sanitizer: Sanitizer,
    pass: BoundaryPass,
    words: Ram<Staged, WORD_INDEX_BITS>,
    any_dirty: DFF<Bit>,
    touched: Signal<Local, Bits<2>>,
}

impl SpriteWindow {
    pub fn new(cast: &Cast) -> Self {
        let clean = |value| Staged {
            value: bits_of(value),
            dirty: bits_of(0),
        };
        let contents = cast.sprites.iter().flat_map(words_of).map(clean);
        let registers = [
            position::REGISTER,
            velocity::REGISTER,
            shape::REGISTER,
            image::REGISTER,
        ];
        let writable = Staged {
            value: bits_of(
                registers
                    .iter()
                    .fold(0, |bits, register| bits | register.mask()),
            ),
            dirty: Bits::mask(),
        };
        Self {
            sanitizer: Sanitizer::new(cast.editable),
            pass: BoundaryPass::new(cast.count()),
            words: Ram::new(contents.collect(), writable),
            ..Self::default()
        }
    }
}

/// The sprite's registers at power-on.
fn words_of(sprite: &SpriteConfig) -> [usize; 4] {
    let [x, y] = sprite
        .place
        .map(|place| 16 * place.pixel.index() + place.fraction.index());
    let [vx, vy] = sprite.velocity.map(|velocity| velocity.index());
    let traits = sprite.traits;
    [
        position::X.holding(x) | position::Y.holding(y),
        velocity::X.holding(vx) | velocity::Y.holding(vy),
        shape::WIDTH.holding(traits.width.index())
            | shape::HEIGHT.holding(traits.height.index())
            | shape::FILL.holding(traits.fill.index())
            | shape::GROUP.holding(traits.group.index())
            | shape::FLIP_X.holding(traits.flip_x.into())
            | shape::FLIP_Y.holding(traits.flip_y.into())
            | shape::SLIDES.holding(traits.slides.into())
            | shape::IMMOVABLE.holding(traits.immovable.into()),
        image::START.holding(sprite.image.index()),
    ]
}

impl Logic for SpriteWindow {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, any_dirty);
        clock!(self, clock, pass, words);

        self.pass.start.next = self.frame_due.val();
        self.pass.hold.next = self.hold.val();
        self.pass.staged.next = self.words.read_data.val();
        WorldPort::link(&mut self.world, &mut self.pass.world);
        self.go.next = self.pass.done.val();

        self.sanitizer.word.next = bit_cast::<2, WORD_INDEX_BITS>(self.address.val());
        self.blend.old.next = self.words.read_data.val().value;
        self.blend.written.next = self.write_data.val();
        self.blend.spares.next = self.spares.val();
        self.sanitizer.raw.next = self.blend.word.val();
        self.touched.next = self.words.read_data.val().dirty;
        if !self.spares.val().get_bits::<2>(0).all() {
            self.touched.next = self.touched.val() | 1;
        }
        if !self.spares.val().get_bits::<2>(2).all() {
            self.touched.next = self.touched.val() | 2;
        }
        self.ready.next =
            !(self.pass.busy.val() || (self.pass.done.val() && self.spares.val().any()));
        self.data.next = self.words.read_data.val().value;
        self.words.read.next = true;
        if self.pass.busy.val() {
            self.words.read_address.next = self.pass.address.val();
            self.words.write_address.next = self.pass.address.val();
            self.words.write.next = self.pass.write.val();
            self.words.write_data.next = self.pass.write_data.val();
            self.any_dirty.d.next = self.any_dirty.q.val() && !self.pass.applying.val();
        } else {
            self.words.read_address.next = self.address.val();
            self.words.write_address.next = self.address.val();
            self.words.write.next = self.write.val() && self.ready.val();
            self.words.write_data.next.value = self.sanitizer.clean.val();
            self.words.write_data.next.dirty = self.touched.val();
            self.any_dirty.d.next =
                self.any_dirty.q.val() || (self.write.val() && self.ready.val());
        }
        self.pending.next = self.any_dirty.q.val();
    }
}
