//! This module reads a standard MIDI file into notes that are timed in frames.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow, ensure};
use midly::{Format, MetaMessage, MidiMessage, Timing, TrackEventKind};

const MOST_EVENTS: usize = 1 << 20;
const MOST_MINUTES: f64 = 30.0;
/// General MIDI has its drums on the tenth channel.
const DRUMS: u8 = 9;
/// A beat lasts this many microseconds until a file says otherwise.
const DEFAULT_BEAT: u32 = 500_000;

// These are numbers of controllers.
const VOLUME: u8 = 7;
const EXPRESSION: u8 = 11;
const PEDAL: u8 = 64;
const ALL_SOUND_OFF: u8 = 120;
const ALL_NOTES_OFF: u8 = 123;

#[derive(Default)]
pub struct Score {
    /// There is at least one staff, and each has a note.
    pub staves: Vec<Staff>,
    /// This is the length of a beat as the first note starts.
    pub beat: f64,
    /// A loop ends here, which is the end of the longest track, rounded up to a beat.
    pub length: f64,
    pub has_bends: bool,
    pub is_cut_short: bool,
}

/// A staff holds what one track plays on one channel.
pub struct Staff {
    pub name: String,
    pub is_drums: bool,
    /// The notes are in the order of their starts.
    pub notes: Vec<Played>,
}

#[derive(Clone, Copy)]
pub struct Played {
    pub key: u8,
    pub start: f64,
    pub end: f64,
    /// This is the velocity times the channel's volume and expression, and is above 0.
    pub strength: f64,
}

pub fn is_midi(file: &[u8]) -> bool {
    file.starts_with(b"MThd") || (file.starts_with(b"RIFF") && file.get(8..12) == Some(b"RMID"))
}

struct Event<'a> {
    tick: u64,
    track: usize,
    kind: TrackEventKind<'a>,
}

/// If there is a `tempo`, the file is sped up or slowed down so that it starts at that.
pub fn read(file: &[u8], tempo: Option<usize>) -> Result<Score> {
    let mut score = Score::default();
    let (timing, events) = events(file, &mut score.is_cut_short)?;
    let mut clock = Clock::new(timing)?;
    let (mut performance, mut names) = (Performance::default(), BTreeMap::new());
    let (mut first_note, mut last_start) = (None, 0);
    for &Event { tick, track, kind } in &events {
        let now = clock.frames_at(tick);
        match kind {
            TrackEventKind::Meta(MetaMessage::Tempo(beat)) => clock.change(tick, beat.as_int()),
            TrackEventKind::Meta(MetaMessage::TrackName(name)) => _ = names.insert(track, name),
            TrackEventKind::Midi { channel, message } => {
                score.has_bends |=
                    matches!(message, MidiMessage::PitchBend { bend } if bend.as_int() != 0);
                if matches!(message, MidiMessage::NoteOn { vel, .. } if vel > 0) {
                    last_start = tick;
                }
                performance.obey(track, channel.as_int(), message, now);
            }
            _ => {}
        }
        if !performance.staves.is_empty() && tick == *first_note.get_or_insert(tick) {
            score.beat = clock.beat;
        }
    }
    let last = events.last().map_or(0, |it| it.tick);
    let end = clock.frames_at(last);
    let stretch = tempo.map_or(1.0, |it| 3600.0 / it as f64 / score.beat);
    score.beat *= stretch;
    // A track that ends just after a beat is meant to end on it, unless a note starts there.
    let beats = (last.saturating_sub(clock.ticks_a_beat / 16)).div_ceil(clock.ticks_a_beat);
    let beats = beats.max(last_start / clock.ticks_a_beat + 1);
    score.length = stretch * clock.frames_at(beats * clock.ticks_a_beat);

    for ((track, channel), mut notes) in performance.staves {
        for note in &mut notes {
            (note.start, note.end) = (stretch * note.start, stretch * note.end.min(end));
        }
        let name = names.get(&track).map(|it| String::from_utf8_lossy(it));
        let name: String = (name.unwrap_or_default().chars())
            .filter(|it| !it.is_control())
            .take(40)
            .collect();
        score.staves.push(Staff {
            name: match name.trim() {
                "" => format!("channel {} of track {}", channel + 1, track + 1),
                name => format!("`{name}` (channel {})", channel + 1),
            },
            is_drums: channel == DRUMS,
            notes,
        });
    }
    ensure!(
        !score.staves.is_empty(),
        "it has no notes; export it again with the tracks that should play"
    );
    ensure!(
        score.length.max(stretch * end) <= 3600.0 * MOST_MINUTES,
        "it lasts more than {MOST_MINUTES} minutes; shorten it"
    );
    Ok(score)
}

/// Returns the events of all tracks, in the order of their times.
fn events<'a>(file: &'a [u8], is_cut_short: &mut bool) -> Result<(Timing, Vec<Event<'a>>)> {
    let damaged = |error| anyhow!("it is damaged ({error}); export it again");
    // The parser panics on this one rate of frames.
    let header = file.windows(4).position(|it| it == b"MThd");
    if header.and_then(|at| file.get(at + 12)) == Some(&0x80) {
        return Err(damaged("an unknown unit of time".to_owned()));
    }
    let (header, tracks) = midly::parse(file).map_err(|it| damaged(it.to_string()))?;
    let (mut events, mut tick) = (Vec::new(), 0);
    for (track, its_events) in tracks.enumerate() {
        if header.format != Format::Sequential {
            tick = 0;
        }
        let mut has_ended = false;
        for event in its_events.into_iter().flatten().map_while(Result::ok) {
            ensure!(
                events.len() < MOST_EVENTS,
                "it has more than {MOST_EVENTS} events; shorten it"
            );
            tick += u64::from(event.delta.as_int());
            let kind = event.kind;
            events.push(Event { tick, track, kind });
            has_ended = kind == TrackEventKind::Meta(MetaMessage::EndOfTrack);
            if has_ended {
                break;
            }
        }
        *is_cut_short |= !has_ended;
    }
    events.sort_by_key(|it| it.tick);
    Ok((header.timing, events))
}

/// The clock turns the file's ticks into frames.
struct Clock {
    ticks_a_beat: u64,
    /// A beat lasts this many frames.
    beat: f64,
    follows_tempo: bool,
    /// This is the tick and the frame of the last change of tempo.
    since: (u64, f64),
}

impl Clock {
    fn new(timing: Timing) -> Result<Self> {
        let (ticks_a_beat, beat) = match timing {
            Timing::Metrical(ticks) => (ticks.as_int().into(), frames_a_beat(DEFAULT_BEAT)),
            Timing::Timecode(rate, ticks) => (ticks.into(), 60.0 / f64::from(rate.as_f32())),
        };
        ensure!(ticks_a_beat > 0, "it has no unit of time; export it again");
        Ok(Self {
            ticks_a_beat,
            beat,
            follows_tempo: matches!(timing, Timing::Metrical(_)),
            since: (0, 0.0),
        })
    }

    fn frames_at(&self, tick: u64) -> f64 {
        self.since.1 + (tick as f64 - self.since.0 as f64) * self.beat / self.ticks_a_beat as f64
    }

    fn change(&mut self, tick: u64, microseconds: u32) {
        if self.follows_tempo && microseconds > 0 {
            self.since = (tick, self.frames_at(tick));
            self.beat = frames_a_beat(microseconds);
        }
    }
}

/// A file rounds a beat to microseconds. This undoes that for a whole tempo, so that it keeps time with other loops.
fn frames_a_beat(microseconds: u32) -> f64 {
    let tempo = 60e6 / f64::from(microseconds);
    let is_whole = (60e6 / tempo.round() - f64::from(microseconds)).abs() < 1.0;
    3600.0 / if is_whole { tempo.round() } else { tempo }
}

#[derive(Default)]
struct Performance {
    /// These are the notes of each track and channel.
    staves: BTreeMap<(usize, u8), Vec<Played>>,
    channels: [Channel; 16],
}

struct Channel {
    volume: u8,
    expression: u8,
    is_pedal_down: bool,
    /// This gives the note that sounds at each key.
    sounding: BTreeMap<u8, Sounding>,
}

impl Default for Channel {
    fn default() -> Self {
        Self {
            volume: 100,
            expression: 127,
            is_pedal_down: false,
            sounding: BTreeMap::new(),
        }
    }
}

struct Sounding {
    track: usize,
    index: usize,
    /// This counts the key's presses that have had no release. A note may begin just before the last one ends.
    presses: usize,
}

impl Performance {
    fn obey(&mut self, track: usize, number: u8, message: MidiMessage, now: f64) {
        let channel = &mut self.channels[usize::from(number)];
        let mut end = |it: &Sounding| {
            if let Some(notes) = self.staves.get_mut(&(it.track, number)) {
                notes[it.index].end = now;
            }
        };
        match message {
            MidiMessage::NoteOn { key, vel } if vel > 0 => {
                let earlier = channel.sounding.remove(&key.as_int()).inspect(&mut end);
                // A channel that fades in is silent as its first note starts, and that note is still wanted.
                let factors = [vel.as_int(), channel.volume, channel.expression];
                let notes = self.staves.entry((track, number)).or_default();
                let sounding = Sounding {
                    track,
                    index: notes.len(),
                    presses: 1 + earlier.map_or(0, |it| it.presses.min(1)),
                };
                channel.sounding.insert(key.as_int(), sounding);
                notes.push(Played {
                    key: key.as_int(),
                    start: now,
                    end: f64::INFINITY,
                    strength: factors.iter().map(|&it| f64::from(it.max(1))).product(),
                });
                return;
            }
            MidiMessage::NoteOn { key, .. } | MidiMessage::NoteOff { key, .. } => {
                if let Some(sounding) = channel.sounding.get_mut(&key.as_int()) {
                    sounding.presses = sounding.presses.saturating_sub(1);
                }
            }
            MidiMessage::Controller { controller, value } => match controller.as_int() {
                VOLUME => channel.volume = value.as_int(),
                EXPRESSION => channel.expression = value.as_int(),
                PEDAL => channel.is_pedal_down = value >= 64,
                ALL_SOUND_OFF | ALL_NOTES_OFF => {
                    channel.sounding.values_mut().for_each(|it| it.presses = 0)
                }
                _ => {}
            },
            _ => return,
        }
        let released = |_: &u8, it: &mut Sounding| it.presses == 0 && !channel.is_pedal_down;
        (channel.sounding.extract_if(.., released)).for_each(|(_, it)| end(&it));
    }
}
