//! This module arranges a MIDI score for a few voices, each of which plays one note at a time.
//!
//! Each staff is split into *lines* that have no chords, top line first. The lines take voices in order of importance:
//! the melody, the bass, the drums, and then the others by how much they are heard. Once the voices are all taken, a
//! line's notes still play wherever one is free.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};

use super::instrument::Instrument;
use super::midi::{Played, Score, Staff};
use super::ticks;
use crate::{Envelope, MOST_TONES, Note, Tick, Tone, Tune, TunePart, Wave};

/// A staff is split into at most this many lines.
const MOST_LINES: usize = 16;
const MOST_STAVES: usize = 256;
/// Notes that overlap or are apart by up to this many ticks are played legato.
const LEGATO: usize = 2;
/// This release, in frames, keeps repeated notes apart.
const USUAL_RELEASE: usize = 2;
/// A line is the bass only if its mean key is below this, which is G3.
const HIGHEST_BASS: f64 = 55.0;
/// A long note is not heard more than one of this many ticks.
const NOTICED_TICKS: usize = 30;
/// A warning names this many staves.
const NAMED: usize = 8;

/// Times are in ticks. For a drum, the key is the drum's number.
#[derive(Clone, Copy)]
struct Struck {
    key: u8,
    start: usize,
    end: usize,
    /// The score's strongest note has 1.
    strength: f64,
}

struct Line {
    staff: usize,
    is_top: bool,
    wave: Wave,
    notes: Vec<Struck>,
}

impl Line {
    fn presence(&self) -> f64 {
        let heard = |it: &Struck| it.strength * (it.end - it.start).min(NOTICED_TICKS) as f64;
        self.notes.iter().map(heard).sum::<f64>() * if self.is_top { 2.0 } else { 1.0 }
    }

    fn mean_key(&self) -> f64 {
        self.notes.iter().map(|it| f64::from(it.key)).sum::<f64>() / self.notes.len() as f64
    }
}

struct Voice {
    wave: Wave,
    /// The notes are listed by their starts.
    notes: BTreeMap<usize, Struck>,
}

impl Voice {
    fn has_room(&self, note: &Struck) -> bool {
        let before = self.notes.range(..note.end).next_back();
        before.is_none_or(|(_, it)| it.end <= note.start)
    }

    fn doubles(&self, note: &Struck) -> bool {
        (self.notes.get(&note.start)).is_some_and(|it| it.key == note.key)
    }
}

/// Returns the tune, and a warning for anything of the score that it lacks.
pub fn arrange(
    score: &Score,
    most_voices: usize,
    loops: bool,
    instrument: &Instrument,
) -> Result<(Tune, Vec<String>)> {
    ensure!(
        score.staves.len() <= MOST_STAVES,
        "it has more than {MOST_STAVES} parts; export only those that should play"
    );
    let all = || score.staves.iter().flat_map(|it| &it.notes);
    let starts: Vec<_> = all().map(|it| it.start).collect();
    let tick = match loops {
        true => ticks::for_loop(score.length, score.beat, &starts, 1),
        false => Tick::FRAME,
    };
    let length = loops.then(|| tick.nearest(score.length).max(1));
    let strongest = all().map(|it| it.strength).fold(0.0, f64::max);
    let struck = |it: &Played| {
        let start = tick
            .nearest(it.start)
            .min(length.map_or(usize::MAX, |it| it - 1));
        Struck {
            key: it.key,
            start,
            end: tick.nearest(it.end).max(start + 1),
            strength: it.strength / strongest,
        }
    };

    let mut lines = Vec::new();
    for (number, staff) in score.staves.iter().enumerate() {
        let notes = staff.notes.iter().map(struck).collect();
        lines.extend(split(number, staff, notes));
    }
    let (voices, kept) = allocate(ranked(lines), most_voices, score.staves.len());
    let instrument = instrument.with_usual_release(USUAL_RELEASE);
    let parts = voices.iter().map(|it| part(it, &instrument, tick, length));
    let tune = Tune {
        tick,
        parts: parts.collect(),
    };
    Ok((tune, caveats(score, &kept, most_voices)))
}

fn split(number: usize, staff: &Staff, mut notes: Vec<Struck>) -> Vec<Line> {
    let mut lines: Vec<Vec<Struck>> = Vec::new();
    if staff.is_drums {
        notes.sort_by_key(|it| (it.start, Drum::of(it.key).rank));
        notes.iter_mut().for_each(|it| it.end = it.start + 1);
    } else {
        notes.sort_by_key(|it| (it.start, u8::MAX - it.key));
    }
    for note in notes {
        let is_free = |line: &Vec<Struck>| {
            (line.last()).is_some_and(|it| it.start < note.start && it.end <= note.start + LEGATO)
        };
        match lines.iter().position(is_free) {
            Some(free) => {
                let line = &mut lines[free];
                line.last_mut()
                    .into_iter()
                    .for_each(|it| it.end = it.end.min(note.start));
                line.push(note);
            }
            None if lines.len() < MOST_LINES => lines.push(vec![note]),
            None => {}
        }
    }
    let line = |(rank, notes)| Line {
        staff: number,
        is_top: rank == 0,
        wave: if staff.is_drums {
            Wave::Noise
        } else {
            Wave::Square
        },
        notes,
    };
    lines.into_iter().enumerate().map(line).collect()
}

/// Puts the lines in order of importance, and gives the bass its wave.
fn ranked(lines: Vec<Line>) -> Vec<Line> {
    let (mut drums, mut others): (Vec<_>, Vec<_>) =
        lines.into_iter().partition(|it| it.wave == Wave::Noise);
    drums.sort_by_cached_key(|it| (!it.is_top, usize::MAX - it.notes.len()));
    others.sort_by_cached_key(|it| u64::MAX - (1e6 * it.presence()) as u64);
    // A few stray notes, however high or low, are neither the melody nor the bass.
    let least = others.first().map_or(0.0, |it| it.presence() / 6.0);
    let mut take = |height: fn(&Line) -> Option<f64>| {
        let candidates = (others.iter().enumerate()).filter(|(_, it)| it.presence() >= least);
        let heights = candidates.filter_map(|(at, it)| Some((at, height(it)?)));
        let (at, _) = heights.rev().max_by(|a, b| a.1.total_cmp(&b.1))?;
        Some(others.remove(at))
    };
    let melody = take(|it| it.is_top.then(|| it.mean_key()));
    let bass = take(|it| Some(-it.mean_key()).filter(|depth| -depth < HIGHEST_BASS));
    let bass = bass.map(|it| Line {
        wave: Wave::Triangle,
        ..it
    });
    let mut drums = drums.into_iter();
    let first = [melody, bass, drums.next()].into_iter().flatten();
    first.chain(others).chain(drums).collect()
}

/// Returns the voices, and how many notes of each staff they play.
fn allocate(lines: Vec<Line>, most: usize, staves: usize) -> (Vec<Voice>, Vec<usize>) {
    let (mut voices, mut kept): (Vec<Voice>, _) = (Vec::new(), vec![0; staves]);
    for mut line in lines {
        let suits = |it: &Voice| (it.wave == Wave::Noise) == (line.wave == Wave::Noise);
        // A note that another staff already plays needs no voice.
        let count = line.notes.len();
        (line.notes).retain(|note| !voices.iter().any(|it| suits(it) && it.doubles(note)));
        kept[line.staff] += count - line.notes.len();

        let holds_all =
            |it: &Voice| it.wave == line.wave && line.notes.iter().all(|note| it.has_room(note));
        let mut own = voices.iter().position(holds_all);
        if own.is_none() && !line.notes.is_empty() && voices.len() < most {
            own = Some(voices.len());
            let (wave, notes) = (line.wave, BTreeMap::new());
            voices.push(Voice { wave, notes });
        }
        for note in &line.notes {
            let free = || (voices.iter()).rposition(|it| suits(it) && it.has_room(note));
            if let Some(voice) = own.or_else(free) {
                voices[voice].notes.insert(note.start, *note);
                kept[line.staff] += 1;
            }
        }
    }
    (voices, kept)
}

/// A looping part is padded to `length` ticks.
fn part(voice: &Voice, instrument: &Instrument, tick: Tick, length: Option<usize>) -> TunePart {
    let is_drums = voice.wave == Wave::Noise;
    // Each loudness of each key takes memory, so there are few loudnesses, and fewer if there are many keys.
    let tone = |note: &Struck, steps: f64| {
        let share = (note.strength * steps).round().max(1.0) / steps;
        let peak = |most: f64| (share * most * instrument.volume as f64).ceil() as usize;
        match is_drums {
            true => Drum::of(note.key).tone(peak),
            false => Tone {
                key: into_range(note.key),
                envelope: instrument.envelope(peak(1.0)),
            },
        }
    };
    let is_few = |&steps: &f64| {
        let tones: BTreeSet<_> = voice.notes.values().map(|it| tone(it, steps)).collect();
        tones.len() <= MOST_TONES
    };
    let steps = [4.0, 2.0].into_iter().find(is_few).unwrap_or(1.0);

    let (mut notes, mut now) = (Vec::new(), 0);
    let nexts = voice.notes.keys().skip(1).copied().map(Some);
    for (note, next) in voice.notes.values().zip(nexts.chain([length])) {
        let tone = tone(note, steps);
        // A drum dies away by itself, so it needs no rest after it.
        let (end, gap) = match is_drums {
            true => (note.start + tone.envelope.decay, crate::LONGEST_NOTE / 2),
            false => (note.end, LEGATO),
        };
        let end = next.filter(|&next| next <= end + gap).unwrap_or(end);
        ticks::push(&mut notes, None, note.start - now);
        ticks::push(&mut notes, Some(tone), end - note.start);
        now = end;
    }
    if let Some(length) = length {
        ticks::push(&mut notes, None, length - now);
        notes.truncate(period(&notes));
    }
    let timbre = match is_drums {
        true => Instrument::plain(instrument.volume).timbre(voice.wave, tick),
        false => instrument.timbre(voice.wave, tick),
    };
    TunePart { notes, timbre }
}

/// Returns the length of the shortest run of notes that makes up the whole by repeating.
fn period(notes: &[Note]) -> usize {
    let repeats = |&run: &usize| {
        notes.len().is_multiple_of(run) && notes[run..] == notes[..notes.len() - run]
    };
    (1..notes.len()).find(repeats).unwrap_or(notes.len())
}

/// Moves a key by octaves, until it is from C1 to B8.
fn into_range(key: u8) -> u8 {
    key % 12 + 12 * (key / 12).clamp(2, 9)
}

/// A drum is a burst of noise, at the pitch of `key`, that lasts `decay` frames.
struct Drum {
    /// Of drums that are struck together, the one with the lowest rank is the first to get a voice.
    rank: u8,
    key: u8,
    loudness: f64,
    decay: usize,
}

impl Drum {
    /// `number` is the drum's key in General MIDI.
    fn of(number: u8) -> Self {
        let (rank, key, loudness, decay) = match number {
            37..=40 => (0, 86, 1.0, 8),              // snares and claps
            ..=36 => (1, 40, 1.0, 5),                // bass drums
            49 | 52 | 55 | 57 => (2, 103, 0.75, 30), // crash cymbals
            41 | 43 | 45 | 47 | 48 | 50 => (3, number + 14, 1.0, 9), // toms
            46 | 51 | 53 | 59 => (5, 112, 0.5, 12),  // the open hi-hat, and ride cymbals
            42 | 44 => (6, 115, 0.5, 3),             // closed hi-hats
            _ => (4, 96, 0.75, 4),
        };
        Self {
            rank,
            key,
            loudness,
            decay,
        }
    }

    fn tone(&self, peak: impl Fn(f64) -> usize) -> Tone {
        Tone {
            key: self.key,
            envelope: Envelope {
                attack: 0,
                peak: peak(self.loudness),
                decay: self.decay,
                sustain: 0,
            },
        }
    }
}

fn caveats(score: &Score, kept: &[usize], voices: usize) -> Vec<String> {
    let loss = |(staff, &kept): (&Staff, &usize)| match (kept, staff.notes.len()) {
        (0, _) => Some(format!("all of {}", staff.name)),
        (kept, all) if kept < all => Some(format!(
            "{} of the {all} notes of {}",
            all - kept,
            staff.name
        )),
        _ => None,
    };
    let mut losses: Vec<_> = score.staves.iter().zip(kept).filter_map(loss).collect();
    if losses.len() > NAMED + 1 {
        let rest = losses.drain(NAMED..).count();
        losses.push(format!("notes of {rest} more parts"));
    }
    let caveats = [
        (!losses.is_empty()).then(|| {
            format!(
                "it has more notes at once than its {voices} `voices`, so it leaves out {}.",
                losses.join(", ")
            )
        }),
        (score.has_bends).then(|| "its pitch bends are left out.".to_owned()),
        (score.is_cut_short).then(|| {
            "a track has no proper end, so its last notes may be missing. Export it again."
                .to_owned()
        }),
    ];
    caveats.into_iter().flatten().collect()
}
