//! Synthesises the scene's sounds, at one sample per scanline, as `docs/sound.md` describes.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use crate::frame::{LINES_PER_FRAME, SAMPLE_GAIN};
use scene::{
    Envelope, Recording, SAMPLE_VOICES, Sound, SoundSource, Tick, Timbre, TunePart, VOICES, Wave,
};

/// This records whether a step asked each sound to start or to stop. The last command for a sound wins.
#[derive(Clone, Default)]
pub struct Commands(BTreeMap<usize, bool>);

impl Commands {
    pub fn play(&mut self, sound: usize) {
        self.0.insert(sound, true);
    }

    pub fn stop(&mut self, sound: usize) {
        self.0.insert(sound, false);
    }
}

/// This is the state of one part of a tune.
#[derive(Clone, Copy, Default)]
struct Player {
    /// While the part plays, this counts the frames since it started.
    frames: Option<usize>,
    /// These count the notes that are over, and the ticks and the frames that they took.
    notes_done: usize,
    ticks_done: usize,
    frames_done: usize,
    loudness: usize,
    increment: u16,
    /// The phase is in 65,536ths of a period.
    phase: u16,
}

impl Player {
    fn next_frame(&mut self, part: &TunePart, tick: Tick, loops: bool, command: Option<bool>) {
        self.loudness = 0;
        match command {
            Some(plays) => {
                *self = Self {
                    frames: plays.then_some(0),
                    phase: self.phase,
                    ..Self::default()
                }
            }
            None => self.frames = self.frames.map(|it| it + 1),
        }
        let Some(now) = self.frames else { return };
        let frame_of = |ticks: usize| (2 * ticks * tick.frames + tick.count) / (2 * tick.count);
        let current = |done: usize| part.notes[done % part.notes.len()];
        if now == frame_of(self.ticks_done + current(self.notes_done).ticks) {
            self.ticks_done += current(self.notes_done).ticks;
            (self.notes_done, self.frames_done) = (self.notes_done + 1, now);
        }
        let note = current(self.notes_done);
        if self.notes_done == part.notes.len() && !loops {
            self.frames = None;
        } else if let Some(tone) = note.tone {
            let age = now - self.frames_done;
            let ticks = (1..=note.ticks).map(|it| self.ticks_done + it);
            let ticks_left = ticks.filter(|&it| frame_of(it) > now).count();
            let limit = (part.timbre.volume * ticks_left).div_ceil(part.timbre.release + 1);
            self.loudness = loudness(tone.envelope, age).min(limit);
            self.increment = scene::phase_increment(f64::from(tone.key) + bend(part.timbre, age));
        }
    }
}

fn loudness(envelope: Envelope, age: usize) -> usize {
    let Envelope {
        attack,
        peak,
        decay,
        sustain,
    } = envelope;
    if age < attack {
        (peak * (age + 1)).div_ceil(attack + 1)
    } else if age < attack + decay {
        peak - (peak - sustain) * (age - attack) / decay
    } else {
        sustain
    }
}

/// Returns how many semitones a note is above its key.
fn bend(timbre: Timbre, age: usize) -> f64 {
    let swing = timbre.vibrato.filter(|it| age >= it.delay).map(|it| {
        let turns = ((age - it.delay) % it.period) as f64 / it.period as f64;
        it.depth * (TAU * turns).sin()
    });
    timbre.slide * age as f64 / 60.0 + swing.unwrap_or(0.0)
}

/// This is a voice that is playing a recording.
#[derive(Clone, Copy, Default)]
struct Decoder {
    sound: usize,
    /// This counts the values that have been decoded.
    done: usize,
    level: i16,
    slope: i16,
    scale: usize,
}

impl Decoder {
    fn next_value(mut self, recording: &Recording, loops: bool) -> Option<Self> {
        let at = self.done % (recording.codes.len() + 1);
        if at == 0 && self.done > 0 && !loops {
            return None;
        } else if at == 0 {
            (self.level, self.scale) = (recording.first_level, recording.first_scale);
            self.slope = 0;
        } else {
            let code = usize::from(recording.codes[at - 1]);
            let steepness = Recording::SLOPES[self.scale + Recording::MAGNITUDES[code / 2]];
            self.slope = [steepness, -steepness][code % 2];
            self.scale = (self.scale).saturating_add_signed(Recording::RESCALINGS[code / 2]);
        }
        self.done += 1;
        Some(self)
    }
}

#[derive(Default)]
pub struct Mixer {
    players: Vec<Player>,
    decoders: [Option<Decoder>; SAMPLE_VOICES],
    lines: usize,
    noise: u16,
    /// A sample is heard in the scanline after the one that mixes it.
    mixed: i16,
}

impl Mixer {
    pub fn next_frame(&mut self, sounds: &[Sound], commands: Commands) -> Vec<i16> {
        // Each part and each recording has its turn in a scanline of its own. Loops' parts come first.
        let (mut parts, mut recordings) = (Vec::new(), Vec::new());
        for (number, sound) in sounds.iter().enumerate() {
            match &*sound.source {
                SoundSource::Tune(tune) => {
                    parts.extend(tune.parts.iter().map(|it| (number, it, tune.tick)))
                }
                SoundSource::Recording(_) => recordings.push(number),
            }
        }
        parts.sort_by_key(|&(sound, ..)| !sounds[sound].loops);
        self.players.resize(parts.len(), Player::default());
        let timbres: Vec<_> = parts.iter().map(|it| it.1.timbre).collect();
        let voices = VOICES - recordings.len().min(SAMPLE_VOICES);

        let mut samples = Vec::new();
        for line in 0..LINES_PER_FRAME {
            samples.push(self.mixed * SAMPLE_GAIN);
            let command = |sound| commands.0.get(&sound).copied();
            if let Some(&(sound, part, tick)) = parts.get(line) {
                self.players[line].next_frame(part, tick, sounds[sound].loops, command(sound));
            } else if let Some(&sound) = recordings.get(line - parts.len())
                && let Some(plays) = command(sound)
            {
                self.command_recording(sounds, sound, plays);
            }
            let sum = self.mix_recordings(sounds) + self.mix_parts(&timbres, voices);
            self.mixed = sum.clamp(-1024, 1023);
        }
        samples
    }

    fn command_recording(&mut self, sounds: &[Sound], sound: usize, plays: bool) {
        let first = |is_so: &dyn Fn(Option<usize>) -> bool| {
            (self.decoders.iter()).position(|voice| is_so(voice.map(|voice| voice.sound)))
        };
        let own = first(&|has| has == Some(sound));
        let free =
            first(&|has| has.is_none()).or(first(&|has| has.is_some_and(|has| !sounds[has].loops)));
        if let Some(chosen) = own.or(free.filter(|_| plays)) {
            self.decoders[chosen] = plays.then_some(Decoder {
                sound,
                ..Decoder::default()
            });
        }
    }

    fn mix_recordings(&mut self, sounds: &[Sound]) -> i16 {
        self.lines += 1;
        let due = &mut self.decoders[self.lines % SAMPLE_VOICES];
        if let Some(decoder) = *due
            && let SoundSource::Recording(recording) = &*sounds[decoder.sound].source
        {
            *due = decoder.next_value(recording, sounds[decoder.sound].loops);
        }
        let level = |decoder: &mut Decoder| {
            decoder.level += decoder.slope;
            decoder.level
        };
        self.decoders.iter_mut().flatten().map(level).sum()
    }

    fn mix_parts(&mut self, timbres: &[Timbre], voices: usize) -> i16 {
        let audible = (self.players.iter_mut().zip(timbres)).filter(|it| it.0.loudness > 0);
        let mut sum = 0;
        for (player, timbre) in audible.take(voices) {
            let eighth = player.phase / 8192;
            player.phase = player.phase.wrapping_add(player.increment);
            // Noise is a square wave that goes to a random half of its period, eight times in each.
            if timbre.wave == Wave::Noise && player.phase / 8192 != eighth {
                let bit = |index: u32| (self.noise >> index) & 1;
                player.phase = player.phase % 32_768 + 32_768 * bit(14);
                self.noise = (self.noise << 1) | u16::from(bit(14) == bit(13));
            }
            let stair = usize::from(player.phase / 2048);
            let height = match timbre.wave {
                Wave::Triangle => stair.min(31 - stair),
                Wave::Square | Wave::Noise => 15 * usize::from(stair / 4 < timbre.duty),
            };
            sum += (2 * height as i16 - 15) * player.loudness as i16;
        }
        sum
    }
}
