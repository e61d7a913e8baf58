//! This module reads the keys that say how notes sound.

use std::ops::RangeInclusive;

use anyhow::Result;

use crate::keys::sound::{ENVELOPE, VIBRATO};
use crate::value::{Data, Table, Value};
use crate::{Envelope, Tick, Timbre, Vibrato, Wave};

pub const WAVES: [(&str, Wave); 3] = [
    ("square", Wave::Square),
    ("triangle", Wave::Triangle),
    ("noise", Wave::Noise),
];
/// No stage of an envelope, nor a vibrato's delay, lasts more frames than this.
pub const LONGEST_STAGE: usize = 255;
const DEFAULT_VIBRATO_HERTZ: f64 = 6.0;

#[derive(Clone, Copy, Default)]
pub struct Instrument {
    pub volume: usize,
    wave: Option<Wave>,
    duty: Option<usize>,
    attack: usize,
    decay: usize,
    /// This is the fraction of the peak that the decay takes away.
    drop: f64,
    /// This counts frames. `fades` is another way to give it.
    release: Option<usize>,
    fades: bool,
    slide: f64,
    vibrato: Option<Vibrato>,
}

impl Instrument {
    pub fn read(keys: Table, volume: usize) -> Result<Self> {
        let duty = keys.optional("duty", |it| number(it, 0.125..=0.875))?;
        let slide = keys.optional("slide", |it| number(it, -1000.0..=1000.0))?;
        let mut instrument = Self {
            volume,
            wave: keys.optional("wave", |it| it.choice(&WAVES))?,
            duty: duty.map(|it| (8.0 * it).round() as usize),
            fades: keys.optional("fade", Value::truth)?.unwrap_or(false),
            slide: slide.unwrap_or(0.0),
            vibrato: keys.optional("vibrato", vibrato)?,
            ..Self::default()
        };
        if instrument.wave.is_some_and(|it| it != Wave::Square) {
            keys.forbid(&["duty"], "only a square wave has a duty; remove it")?;
        }
        keys.optional("envelope", |it| instrument.read_envelope(it))?;
        Ok(instrument)
    }

    pub fn plain(volume: usize) -> Self {
        Self {
            volume,
            ..Self::default()
        }
    }

    /// Gives notes a release of this many frames, unless the scene has chosen one.
    pub fn with_usual_release(self, frames: usize) -> Self {
        let release = self.release.or(Some(frames));
        Self { release, ..self }
    }

    fn read_envelope(&mut self, value: &Value) -> Result<()> {
        let keys = value.table(ENVELOPE)?;
        let frames = |key| keys.optional(key, |it| it.whole(0..=LONGEST_STAGE));
        if self.fades {
            keys.forbid(&["release"], "`fade` is a release too; remove one")?;
        }
        self.attack = frames("attack")?.unwrap_or(0);
        self.decay = frames("decay")?.unwrap_or(0);
        self.release = frames("release")?;
        let sustain = keys.optional("sustain", |it| number(it, 0.0..=1.0))?;
        self.drop = 1.0 - sustain.unwrap_or((self.decay == 0).into());
        Ok(())
    }

    pub fn envelope(&self, peak: usize) -> Envelope {
        Envelope {
            attack: self.attack,
            peak,
            decay: self.decay,
            sustain: (peak as f64 * (1.0 - self.drop)).round() as usize,
        }
    }

    /// `usual_wave` is used unless the scene has given one.
    pub fn timbre(&self, usual_wave: Wave, tick: Tick) -> Timbre {
        let wave = self.wave.unwrap_or(usual_wave);
        let release = self.release.unwrap_or(0);
        Timbre {
            wave,
            duty: self.duty.filter(|_| wave == Wave::Square).unwrap_or(4),
            volume: self.volume,
            release: match self.fades {
                true => self.volume.saturating_sub(1),
                false => (release * tick.count + tick.frames / 2) / tick.frames,
            },
            slide: self.slide,
            vibrato: self.vibrato.filter(|it| it.depth > 0.0),
        }
    }
}

fn vibrato(value: &Value) -> Result<Vibrato> {
    let (mut depth, mut hertz, mut delay) = (value, None, None);
    if let Data::Table(_) = value.data {
        let keys = value.table(VIBRATO)?;
        depth = keys.required("depth", "0.5")?;
        hertz = keys.optional("rate", |it| number(it, 1.0..=15.0))?;
        delay = keys.optional("delay", |it| it.whole(0..=LONGEST_STAGE))?;
    }
    Ok(Vibrato {
        depth: number(depth, 0.0..=12.0)?,
        period: (60.0 / hertz.unwrap_or(DEFAULT_VIBRATO_HERTZ)).round() as usize,
        delay: delay.unwrap_or(0),
    })
}

fn number(value: &Value, range: RangeInclusive<f64>) -> Result<f64> {
    let wanted = format!("a number from {} to {}", range.start(), range.end());
    (value.number().ok().filter(|it| range.contains(it))).ok_or_else(|| value.expected(wanted))
}
