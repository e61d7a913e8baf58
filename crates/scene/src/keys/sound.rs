//! Declares the keys of a sound.

use super::Shape::*;
use super::{Key, Shape, words};
use crate::VOICES;
use crate::sounds::instrument::{LONGEST_STAGE, WAVES};
use crate::sounds::{FRAMES_A_MINUTE, LOUDEST, SLOWEST_TEMPO};

const FRAMES: Shape = Whole(0, LONGEST_STAGE);

keys! {
    SOURCE {
        /// Notes such as "C5 E5 G5:2", where a number after a colon is a length in beats. A list has one for each voice.
        notes: List(&Text),
        /// A MIDI file as a tune, or a WAV file as a sample.
        file: File,
        /// How loud it is. The default is 8.
        volume: Whole(0, LOUDEST),
        /// It repeats until `stop` or `restart`.
        loop: Truth,
    }

    /// These keys have no meaning for a sample.
    TUNE {
        /// Beats a minute. The default is 600, or a MIDI file's own.
        tempo: Whole(SLOWEST_TEMPO, FRAMES_A_MINUTE),
        /// A MIDI file plays at most this many notes at once.
        voices: Whole(1, VOICES),
        /// The waveform. The default is "square".
        wave: Word(&words(WAVES)),
        /// Each note dies away at its end.
        fade: Truth,
        /// How each note's volume rises and falls.
        envelope: Table("envelope", &[ENVELOPE]),
        /// The share of its period for which a square wave is high, from 0.125 to 0.875.
        duty: Number,
        /// Each note rises by this many semitones a second, or falls if it is negative.
        slide: Number,
        /// The pitch swings by this many semitones either way.
        vibrato: AnyOf(&[Number, Table("vibrato", &[VIBRATO])]),
    }

    ENVELOPE {
        /// The frames that a note takes to reach its peak.
        attack: FRAMES,
        /// The frames that it then takes to fall to `sustain`.
        decay: FRAMES,
        /// The share of the peak at which it holds, from 0 to 1.
        sustain: Number,
        /// The frames that it takes to die away.
        release: FRAMES,
    }

    VIBRATO {
        /// The pitch swings by this many semitones either way.
        depth: Number,
        /// Swings a second, from 1 to 15. The default is 6.
        rate: Number,
        /// The frames before it begins.
        delay: FRAMES,
    }
}
