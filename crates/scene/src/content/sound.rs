//! These types hold a `[sound]`, with its notes or its recording converted to the engine's units.

use std::ops::RangeInclusive;
use std::sync::Arc;

/// The engine makes one sample for each of the 525 scanlines of each frame.
pub const SAMPLE_RATE: u32 = 60 * 525;
/// This many voices are heard at once, and up to `SAMPLE_VOICES` of them play recordings.
pub const VOICES: usize = 8;
pub const SAMPLE_VOICES: usize = 2;
/// These are the notes from C♭1 to B♯8, as MIDI numbers them. A slide stops at either end.
pub const KEYS: RangeInclusive<u8> = 23..=120;
/// A note lasts at most this many ticks.
pub const LONGEST_NOTE: usize = 256;
/// The notes of a part have at most this many combinations of key, volume and envelope.
pub const MOST_TONES: usize = 127;

#[derive(Clone, Debug)]
pub struct Sound {
    pub name: String,
    /// This gives the file and line where the sound was written.
    pub location: String,
    pub loops: bool,
    pub source: Arc<SoundSource>,
}

impl Sound {
    /// Returns how many codes of ADPCM the sound takes, with the one that ends it. A tune takes none.
    pub fn codes(&self) -> usize {
        match &*self.source {
            SoundSource::Tune(_) => 0,
            SoundSource::Recording(recording) => recording.codes.len() + 1,
        }
    }
}

#[derive(Debug)]
pub enum SoundSource {
    Tune(Tune),
    Recording(Recording),
}

#[derive(Debug)]
pub struct Tune {
    pub tick: Tick,
    /// There is at least one part. If the tune loops, each part repeats on its own.
    pub parts: Vec<TunePart>,
}

/// Notes are timed in ticks, and `count` ticks take exactly `frames` frames. A tick lasts from one frame to below two,
/// and comes in the frame nearest to its true time. Both numbers are below 32,768.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tick {
    pub frames: usize,
    pub count: usize,
}

/// A part plays one note at a time, and has at least one.
#[derive(Debug)]
pub struct TunePart {
    pub notes: Vec<Note>,
    pub timbre: Timbre,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timbre {
    pub wave: Wave,
    /// A square wave is high for this many eighths of its period.
    pub duty: usize,
    /// The volume is from 0 to 15, and no note is louder.
    pub volume: usize,
    /// In this many ticks at the end of each note, the limit on its loudness falls from `volume` towards 0.
    pub release: usize,
    /// Each note's pitch rises by this many semitones a second.
    pub slide: f64,
    pub vibrato: Option<Vibrato>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wave {
    Square,
    Triangle,
    Noise,
}

/// The pitch swings this many semitones either way. The period and the delay are in frames.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vibrato {
    pub depth: f64,
    pub period: usize,
    pub delay: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    /// This is `None` for a rest.
    pub tone: Option<Tone>,
    pub ticks: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tone {
    pub key: u8,
    pub envelope: Envelope,
}

/// A note's loudness rises to `peak` in `attack` frames, and then falls to `sustain` in `decay` more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Envelope {
    pub attack: usize,
    pub peak: usize,
    pub decay: usize,
    pub sustain: usize,
}

/// Returns the phase increment per scanline, in 65,536ths of a period. Key 69 is A4, at 440 Hz.
pub fn phase_increment(key: f64) -> u16 {
    let key = key.clamp((*KEYS.start()).into(), (*KEYS.end()).into());
    let hertz = 440.0 * ((key - 69.0) / 12.0).exp2();
    (hertz * 65_536.0 / f64::from(SAMPLE_RATE)).round() as u16
}

/// A recording has a value for every second scanline. It is compressed by ADPCM, to four bits for each.
///
/// The decoder has a level and a scale. Each code picks a slope, which is added to the level in each of two scanlines,
/// and then changes the scale. Slopes grow geometrically, so picking one needs a sum and no product.
#[derive(Debug)]
pub struct Recording {
    pub first_level: i16,
    pub first_scale: usize,
    /// Bit 0 of a code is the slope's sign, and the rest is an index into `MAGNITUDES` and `RESCALINGS`.
    pub codes: Vec<u8>,
}

impl Recording {
    pub const RATE: u32 = SAMPLE_RATE / 2;
    /// The level never goes further than this from 0.
    pub const LOUDEST: i16 = 1000;
    /// These grow by a factor of two in every three. A code's slope is the one at the scale plus its magnitude.
    pub const SLOPES: [i16; 32] = [
        0, 0, 1, 1, 1, 2, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 25, 32, 40, 50, 64, 80, 101, 128, 161,
        203, 256, 322, 406, 512, 645, 812,
    ];
    pub const MAGNITUDES: [usize; 7] = [0, 5, 7, 9, 10, 12, 14];
    /// One of these is added to the scale, which stops at 0.
    pub const RESCALINGS: [isize; 7] = [-1, -1, 0, 0, 1, 2, 4];
}
