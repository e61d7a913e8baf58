//! This module chooses a tune's tick, so that a loop keeps exact time although it is no whole number of frames.

use crate::{LONGEST_NOTE, Note, Tick, Tone};

/// Times that differ by less than this many frames are the same, but for rounding errors.
const SLACK: f64 = 1e-6;
const MOST_FRAMES: usize = (1 << 15) - 1;
/// Notes that fit no division of a beat are rounded to one only if it has this many ticks.
const FEWEST_IN_A_BEAT: usize = 8;
/// A loop with no regular beat is tried with this many different numbers of ticks.
const DIVISIONS_TRIED: usize = 32;

impl Tick {
    pub const FRAME: Self = Self {
        frames: 1,
        count: 1,
    };

    /// Returns the number of the tick that is nearest to a time in frames.
    pub fn nearest(self, time: f64) -> usize {
        (self.ticks_in(time) + SLACK).round() as usize
    }

    fn ticks_in(self, time: f64) -> f64 {
        time * self.count as f64 / self.frames as f64
    }

    /// Returns by how many ticks `time` misses the nearest.
    fn error(self, time: f64) -> f64 {
        (self.ticks_in(time) - self.nearest(time) as f64).abs()
    }

    /// Returns the tick that comes closest to dividing `time` into `parts`.
    fn dividing(time: f64, parts: usize) -> Self {
        let rate = parts as f64 / time;
        let (mut best, mut least) = (Self::FRAME, f64::INFINITY);
        for frames in 1..=MOST_FRAMES {
            let count = (frames as f64 * rate).round();
            let error = (count / frames as f64 - rate).abs();
            if error < least {
                let count = count as usize;
                (best, least) = (Self { frames, count }, error);
            }
            if error < 1e-13 {
                break;
            }
        }
        best
    }
}

/// Returns a tick that divides a loop of `length` frames. If it can, it also divides the `beat` so that all of
/// `times` are on ticks. Notes that loops play together then start in the same frame. The loop has a tick
/// for each of `notes_in_a_row`, unless it has too few frames.
pub fn for_loop(length: f64, beat: f64, times: &[f64], notes_in_a_row: usize) -> Tick {
    if length < 1.0 || Tick::FRAME.error(length) < SLACK {
        return Tick::FRAME;
    }
    let divisions = |time: f64| (time as usize / 2 + 1..=time as usize).rev();
    let is_whole = |it: f64| (it - it.round()).abs() < SLACK;
    // Failing that, any division of the beat at least times all bars alike, so that those that repeat are stored once.
    let on_beats = divisions(beat)
        .filter(|&parts| times.iter().all(|it| is_whole(it * parts as f64 / beat)))
        .chain(Some(beat as usize).filter(|&parts| parts >= FEWEST_IN_A_BEAT))
        .map(|parts| Tick::dividing(beat, parts))
        .find(|tick| tick.error(length) < SLACK && tick.nearest(length) >= notes_in_a_row);
    on_beats.unwrap_or_else(|| {
        let ticks = divisions(length).map(|parts| Tick::dividing(length, parts));
        // All errors below the slack count as none, so the shortest exact tick wins.
        let error = |tick: &Tick| (tick.error(length) / SLACK) as u64;
        (ticks.take(DIVISIONS_TRIED).min_by_key(error)).unwrap_or(Tick::FRAME)
    })
}

/// Adds a note or a rest. One that is too long is struck again.
pub fn push(notes: &mut Vec<Note>, tone: Option<Tone>, mut ticks: usize) {
    while ticks > 0 {
        let taken = ticks.min(LONGEST_NOTE);
        notes.push(Note { tone, ticks: taken });
        ticks -= taken;
    }
}
