//! These bundles carry what the rules do to anything but sprites: the map, texts, sounds and the camera.

use super::*;

/// This is one change to the texts on the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct TextWrite {
    /// Stores `glyph` at `address`, which indexes the characters of all texts.
    pub write: Bit,
    /// Shows or hides the text whose number is `address`, according to `shown`.
    pub reveal: Bit,
    pub address: Bits<CHARACTER_BITS>,
    pub glyph: Glyph,
    pub shown: Bit,
    /// The current instruction may raise `write`, so a host must not access the characters.
    pub may_write: Bit,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct SoundCommand {
    pub play: Bit,
    pub stop: Bit,
    pub sound: Bits<SOUND_BITS>,
}

/// This sets one axis of the view's [`Corner`].
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Pan {
    pub write: Bit,
    pub vertical: Bit,
    pub pixel: Coordinate,
}

/// This reports what the rules are doing in this clock, for a trace or a debugger.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Notice {
    /// The instruction at `address` completes in this clock.
    pub valid: Bit,
    pub address: Bits<OPERAND_BITS>,
    /// The instruction sets data word `variable` to `value`.
    pub stores: Bit,
    pub variable: Bits<DATA_BITS>,
    pub value: Number,
}

/// These are an SPI master's lines to the flash. `selects` is active high.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct FlashLines {
    pub selects: Bit,
    pub sck: Bit,
    pub mosi: Bit,
}

#[derive(LogicInterface, Default)]
pub struct Effects {
    // These two writes happen only in the vertical blanking, straight after a step is committed.
    pub repaint: Signal<Out, AssetAccess>,
    pub text_write: Signal<Out, TextWrite>,
    // These two commands take effect when their step is committed.
    pub sound: Signal<Out, SoundCommand>,
    pub pan: Signal<Out, Pan>,
    pub notice: Signal<Out, Notice>,
    pub flash: Signal<Out, FlashLines>,
}
