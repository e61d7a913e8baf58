//! A scene's sounds are compiled to a program for the sound processor, with its variables and tables.
//!
//! The processor has an accumulator of 16 bits, and a *part register* that indexes arrays. An instruction has an
//! address in its low 11 bits, then a bit that adds the part register to that address, and then a [`SoundOp`].
//!
//! The memory starts with two command words for each part. One collects commands while the program takes the other.
//! Bit 0 of such a word is set by any command, and bit 15 by one to play. The other bits mean nothing.

use std::ops::Range;

/// The part register has this many bits.
pub const PART_BITS: usize = 6;
/// An instruction can address this many bits of memory directly.
pub const DIRECT_BITS: usize = 11;
/// A fetch takes this many bits of its address from the accumulator, and the rest from the page register.
pub const PAGE_BITS: usize = 15;
pub const SOUND_ADDRESS_BITS: usize = 21;

#[derive(Clone, Default)]
pub struct Music {
    /// These are the memory's contents at power-on. The program writes only to the first `variables` words.
    pub words: Vec<u16>,
    pub variables: usize,
    pub program: Range<usize>,
    /// This gives the part that receives each sound's commands.
    pub first_parts: Vec<usize>,
    /// Each part has a turn in every frame. The first `tune_parts` of them play notes, and the rest are samples.
    pub parts: usize,
    pub tune_parts: usize,
    /// This has the bit of each [`SoundControl`] that the program uses.
    pub controls: u16,
    pub has_triangles: bool,
    pub has_noise: bool,
    pub has_duty: bool,
    /// The voices together can be louder than the output's range.
    pub may_clip: bool,
    /// If the samples are not in `words`, the program reads them from the flash.
    pub stream: Option<Stream>,
}

impl Music {
    pub fn uses(&self, control: SoundControl) -> bool {
        self.controls & control.bit() != 0
    }
}

#[derive(Clone)]
pub struct Stream {
    /// The samples start at this byte address in the flash.
    pub address: usize,
    pub bytes: Vec<u8>,
    /// The rules save to the same flash, so the program may have to wait for it.
    pub is_shared: bool,
}

/// The first eight operations access memory and take two clocks. The others take one, unless they wait.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SoundOp {
    Load,
    /// Loads the word whose address is in the accumulator, and then clears the page register.
    Fetch,
    /// Loads the part's command word for this frame.
    TakeCommand,
    Add,
    And,
    /// Adds a voice to the sample. The operand is its [`voice`] word, and the accumulator has the phase that the last
    /// `Add` has just advanced. Noise keeps its level in the phase's top bit, which this may change.
    Mix,
    ClearCommand,
    Store,
    Jump,
    JumpIfZero,
    JumpIfNegative,
    JumpUnlessNegative,
    /// Jumps if no part has its turn in this scanline.
    JumpUnlessTurn,
    /// Counts the part register up, and jumps unless it was at the last part that plays notes.
    NextPart,
    /// Jumps if something else has used the flash since [`SoundControl::BeginRead`].
    JumpIfInterrupted,
    /// Carries out the [`SoundControl`]s whose bits are set in the address.
    Control,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SoundControl {
    /// Waits for the next scanline. It then outputs the sample, and selects the part whose turn it is.
    Wait,
    /// Ends the turn, and selects part 0.
    FirstPart,
    /// Selects part 0 or 1, by the accumulator's lowest bit.
    SetPart,
    SetPage,
    /// Starts the next sample from the value of the accumulator, and not from 0.
    Preset,
    /// Rotates the accumulator left by one bit.
    Rotate,
    BeginRead,
    SelectFlash,
    ReleaseFlash,
    /// Shifts the accumulator's high byte out to the flash, and the reply into its low byte. It takes 17 clocks.
    Exchange,
}

impl SoundControl {
    pub fn bit(self) -> u16 {
        1 << self as usize
    }
}

/// These are the fields of the word that tells the mixer how a voice sounds. The low seven bits are free.
pub mod voice {
    /// The loudness has four bits.
    pub const LOUDNESS_AT: usize = 7;
    /// A square wave is high for this many eighths of its period. The field has three bits.
    pub const DUTY_AT: usize = 11;
    pub const TRIANGLE: u16 = 1 << 14;
    pub const NOISE: u16 = 1 << 15;
}
