//! This module reads a tune that is written as text, such as `"C5 E5 G5:2"`.

use anyhow::{Result, bail, ensure};

use super::instrument::Instrument;
use super::{FRAMES_A_MINUTE, ticks};
use crate::value::Value;
use crate::{LONGEST_NOTE, Tick, Tone, Tune, TunePart, Wave};

/// The tempo is in beats per minute. By default a beat is a tenth of a second, which suits a sound effect.
const DEFAULT_TEMPO: usize = 600;

pub fn read(
    written: &Value,
    tempo: Option<usize>,
    loops: bool,
    instrument: &Instrument,
) -> Result<Tune> {
    let beat = FRAMES_A_MINUTE as f64 / tempo.unwrap_or(DEFAULT_TEMPO) as f64;
    let (mut keys, mut ends, mut elapsed) = (Vec::new(), Vec::new(), 0.0);
    for line in written.items() {
        for word in line.text()?.split_whitespace().filter(|word| *word != "|") {
            let (key, beats) = note(word).map_err(|error| line.error(error))?;
            let start = Tick::FRAME.nearest(elapsed);
            elapsed += beats * beat;
            let frames = Tick::FRAME.nearest(elapsed) - start;
            if !(1..=LONGEST_NOTE).contains(&frames) {
                return Err(line.error(format!(
                    "`{word}` would last {frames} frames, and a note has from 1 to {LONGEST_NOTE}; change its length or the `tempo`"
                )));
            }
            keys.push(key);
            ends.push(elapsed);
        }
    }
    if keys.is_empty() {
        return Err(written.expected("some notes, as in \"C5 E5 G5:2\""));
    }

    let tick = match loops {
        true => ticks::for_loop(elapsed, beat, &ends, ends.len()),
        false => Tick::FRAME,
    };
    let (mut notes, mut start) = (Vec::new(), 0);
    let envelope = instrument.envelope(instrument.volume);
    for (left, (key, end)) in (0..keys.len()).rev().zip(keys.into_iter().zip(ends)) {
        // A tick can be longer than a frame, and every note must still get one.
        let latest = tick.nearest(elapsed).saturating_sub(left);
        let end = tick.nearest(end).min(latest).max(start + 1);
        let tone = key.map(|key| Tone { key, envelope });
        ticks::push(&mut notes, tone, end - start);
        start = end;
    }
    let timbre = instrument.timbre(Wave::Square, tick);
    Ok(Tune {
        tick,
        parts: vec![TunePart { notes, timbre }],
    })
}

/// Returns the key of a note such as `F#4:2`, and its length in beats. A rest has no key.
fn note(word: &str) -> Result<(Option<u8>, f64)> {
    let (pitch, length) = word.split_once(':').unwrap_or((word, "1"));
    let (above, below) = length.split_once('/').unwrap_or((length, "1"));
    let [above, below] = [above, below].map(|it| it.parse().unwrap_or(0.0));
    let beats: f64 = above / below;
    ensure!(
        beats > 0.0 && beats.is_finite(),
        "`{word}` has no length after its colon; give a number of beats, as in `C5:2` or `C5:1/3`"
    );
    let (letter, shift, octave) = match pitch.to_ascii_lowercase().as_bytes() {
        [b'-' | b'r' | b'.'] => return Ok((None, beats)),
        &[letter @ b'a'..=b'g', octave @ b'1'..=b'8'] => (letter, 0, octave),
        &[letter @ b'a'..=b'g', b'#', octave @ b'1'..=b'8'] => (letter, 1, octave),
        &[letter @ b'a'..=b'g', b'b', octave @ b'1'..=b'8'] => (letter, -1, octave),
        _ => bail!(
            "`{word}` is not a note; write one from C1 to B8, as in C5, F#4 or Bb3, or `-` for a rest"
        ),
    };
    // Octaves begin at C, and C4 is key 60.
    let key = 12 * (octave - b'0' + 1) + [9, 11, 0, 2, 4, 5, 7][usize::from(letter - b'a')];
    Ok((Some(key.saturating_add_signed(shift)), beats))
}
