//! Compiles the notes of every part, and the tones that they name.
//!
//! A note is one word. It has its length in ticks, less one, above seven bits that name its tone. Tone 0 is a rest.
//!
//! In a *plain* scene a tone is only a pitch, and its number is the address of its phase increment. In a *shaped*
//! one, the number is an index into a window of two tables, which hold a curve of pitch and a curve of loudness.

use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::TAU;

use super::assembler::Assembler;
use super::phrases::Phrases;
use super::tables::{LINK, Tables};
use cartridge::voice::LOUDNESS_AT;
use scene::{Envelope, MOST_TONES, Note, Tick, Timbre, Tone, TunePart, phase_increment};

/// Following an order takes this many more words of program.
const PHRASE_CODE: usize = 9;
pub const LENGTH_AT: usize = 7;
// A fade is cheap because a note's remaining length can be added to its loudness, with no shift.
const _: () = assert!(LENGTH_AT == LOUDNESS_AT && MOST_TONES < 1 << LENGTH_AT);

#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub sound: usize,
    pub loops: bool,
    pub tick: Tick,
    pub written: &'a TunePart,
}

impl Part<'_> {
    /// Returns each tone, with the most frames for which it sounds.
    fn tones(&self) -> BTreeMap<Tone, usize> {
        let mut tones = BTreeMap::new();
        for note in &self.written.notes {
            if let Some(tone) = note.tone.filter(|it| it.envelope.peak > 0) {
                let frames = (note.ticks * self.tick.frames).div_ceil(self.tick.count);
                let longest = tones.entry(tone).or_insert(0);
                *longest = frames.max(*longest);
            }
        }
        tones
    }

    fn is_plain(&self) -> bool {
        let timbre = self.written.timbre;
        let is_steady = |it: &Tone| it.envelope.attack == 0 && it.envelope.sustain == timbre.volume;
        self.tones().keys().all(is_steady)
            && (timbre.release == 0 || timbre.release + 1 == timbre.volume)
            && timbre.slide == 0.0
            && timbre.vibrato.is_none()
    }
}

pub struct Notes {
    /// This list is one rest, for ever. A part that is not playing is there.
    pub silence: u16,
    /// These are the addresses of the parts' first notes or, if it `has_orders`, links to the word before their orders.
    pub starts: Vec<u16>,
    /// Each part has an *order*, which is a curve whose values are the addresses of its phrases.
    pub has_orders: bool,
    pub shapes: Option<Shapes>,
}

pub struct Shapes {
    /// Each part's tone 0 has its pitch at this address.
    pub windows: Vec<u16>,
    /// A tone's loudness is this many words after its pitch.
    pub count: u16,
}

/// This must come before any variable is made, since a plain scene's pitches need low addresses.
pub fn compile(parts: &[Part], code: &mut Assembler, tables: &mut Tables) -> Notes {
    let tones = parts.iter().flat_map(|it| it.tones().into_keys());
    let keys: BTreeSet<_> = tones.map(|it| it.key).collect();
    let is_plain = parts.iter().all(Part::is_plain) && code.data.len() + keys.len() <= MOST_TONES;
    let (numbers, shapes) = match is_plain {
        true => (plain(parts, &keys, code), None),
        false => {
            let (numbers, shapes) = shaped(parts, tables);
            (numbers, Some(shapes))
        }
    };

    let words = |(part, numbers): (&Part, Numbers)| -> Vec<_> {
        let word = |note: &Note| {
            let tone = note.tone.and_then(|it| numbers.get(&it));
            ((note.ticks - 1) << LENGTH_AT | tone.unwrap_or(&0)) as u16
        };
        part.written.notes.iter().map(word).collect()
    };
    let words: Vec<_> = parts.iter().zip(numbers).map(words).collect();
    let (silence, phrases) = (tables.list([0], None), Phrases::of(&words));
    // Each part with an order also needs a variable, and may need to end in silence.
    let has_orders = phrases.words() + PHRASE_CODE + parts.len() < words.iter().map(Vec::len).sum();
    let starts = if has_orders {
        let phrase = |notes: Vec<u16>| tables.list(notes, None);
        let addresses: Vec<_> = phrases.notes.into_iter().map(phrase).collect();
        let start = |(part, order): (&Part, Vec<usize>)| {
            let end = (!part.loops).then_some((tables.end() + order.len()) as u16);
            let order = order.into_iter().map(|it| addresses[it]);
            tables
                .list(order.chain(end.map(|_| silence)), end)
                .wrapping_sub(1)
                | LINK
        };
        parts.iter().zip(phrases.orders).map(start).collect()
    } else {
        let start =
            |(part, words): (&Part, _)| tables.list(words, (!part.loops).then_some(silence));
        parts.iter().zip(words).map(start).collect()
    };
    Notes {
        silence,
        starts,
        has_orders,
        shapes,
    }
}

/// This gives the number of each tone of one part.
type Numbers = BTreeMap<Tone, usize>;

fn plain(parts: &[Part], keys: &BTreeSet<u8>, code: &mut Assembler) -> Vec<Numbers> {
    let increments = code.array(keys.iter().map(|&key| phase_increment(key.into())));
    let number = |tone: Tone| (tone, increments.address + keys.range(..tone.key).count());
    let numbers = |part: &Part| part.tones().into_keys().map(number).collect();
    parts.iter().map(numbers).collect()
}

fn shaped(parts: &[Part], tables: &mut Tables) -> (Vec<Numbers>, Shapes) {
    const REST: [u16; 2] = [0, 0];
    let (mut entries, mut window) = (vec![REST], 0);
    let (mut all_numbers, mut windows) = (Vec::new(), Vec::new());
    for part in parts {
        let timbre = part.written.timbre;
        let longest = part.tones().into_values().max().unwrap_or(0);
        let curves = |(tone, frames): (Tone, usize)| {
            let pitches = (0..frames).map(|age| increment(tone.key, timbre, age));
            let period = timbre.vibrato.map_or(1, |it| it.period);
            // Every tone's loudness is followed equally far, so that tones can share the curve.
            let levels = loudnesses(tone.envelope).take(longest);
            let curves = [
                tables.curve(pitches.collect(), period),
                tables.curve(levels.map(|it| (it << LOUDNESS_AT) as u16).collect(), 1),
            ];
            (tone, curves)
        };
        let own: Vec<_> = part.tones().into_iter().map(curves).collect();
        // Parts share a window while it has room.
        let new = own.iter().filter(|it| !entries[window..].contains(&it.1));
        if entries.len() - window + new.count() > MOST_TONES + 1 {
            window = entries.len();
            entries.push(REST);
        }
        let number = |(tone, curves)| {
            let found = entries[window..].iter().position(|&it| it == curves);
            let number = found.unwrap_or(entries.len() - window);
            entries.extend(found.is_none().then_some(curves));
            (tone, number)
        };
        all_numbers.push(own.into_iter().map(number).collect());
        windows.push(window as u16);
    }
    let [first, _] = [0, 1].map(|column| tables.add(entries.iter().map(|it| it[column])));
    let shapes = Shapes {
        windows: windows.iter().map(|it| it.wrapping_add(first)).collect(),
        count: entries.len() as u16,
    };
    (all_numbers, shapes)
}

/// Returns a note's phase increment once it is `age` frames old.
fn increment(key: u8, timbre: Timbre, age: usize) -> u16 {
    let mut semitones = timbre.slide * age as f64 / 60.0;
    if let Some(vibrato) = timbre.vibrato
        && let Some(frames) = age.checked_sub(vibrato.delay)
    {
        let turns = (frames % vibrato.period) as f64 / vibrato.period as f64;
        semitones += vibrato.depth * (TAU * turns).sin();
    }
    phase_increment(f64::from(key) + semitones)
}

/// Returns a note's loudness in each frame, until it holds.
fn loudnesses(it: Envelope) -> impl Iterator<Item = usize> {
    let rise = (1..=it.attack).map(move |step| (it.peak * step).div_ceil(it.attack + 1));
    let fall = (0..it.decay).map(move |step| it.peak - (it.peak - it.sustain) * step / it.decay);
    rise.chain(fall).chain([it.sustain])
}
