//! Writes the code that plays notes: a part's turn in each frame, and the loop that mixes the voices.

use std::collections::HashMap;

use super::assembler::{Assembler, Label, Operand};
use super::tables::Tables;
use super::tones::{self, LENGTH_AT, Notes, Part, Shapes};
use cartridge::SoundOp::*;
use cartridge::voice;
use scene::{Tick, Timbre, Wave};

const TONE_MASK: i32 = (1 << LENGTH_AT) - 1;
const ONE_TICK: i32 = 1 << LENGTH_AT;
/// The mixing loop takes this many clocks to pass a silent part.
const SKIP_CLOCKS: usize = 4;

pub struct Tunes<'a> {
    parts: &'a [Part<'a>],
    notes: Notes,
    // Each of these arrays has a word for each part.
    pointer: Operand,
    /// This is the current note, whose length counts down.
    note: Operand,
    phase: Operand,
    /// This is the word for the mixer, or 0 if the part is silent. In a plain scene it also has the note's tone.
    voice: Operand,
    /// Only a shaped scene has this.
    increment: Option<Operand>,
}

impl<'a> Tunes<'a> {
    pub fn new(parts: &'a [Part], code: &mut Assembler, tables: &mut Tables) -> Self {
        let notes = tones::compile(parts, code, tables);
        let mut array = |value| code.array(vec![value; parts.len()]);
        Self {
            parts,
            pointer: array(notes.silence),
            note: array(0),
            phase: array(0),
            voice: array(0),
            increment: notes.shapes.is_some().then(|| array(0)),
            notes,
        }
    }

    fn array(&self, code: &mut Assembler) -> Operand {
        code.array(vec![0; self.parts.len()])
    }

    fn table(&self, code: &mut Assembler, value: impl FnMut(&Part) -> i32) -> Operand {
        code.table(0, self.parts.iter().map(value).map(|it| it as u16))
    }

    /// Advances a part by a frame, or obeys the command that is in the accumulator.
    pub fn turn(&self, code: &mut Assembler, tables: &mut Tables) {
        let [advance, ticks, play, go, list_ends, begin, go_on] = code.labels();
        code.jump(JumpIfNegative, play);
        code.mask(1).jump(JumpIfZero, advance);
        code.set(self.notes.silence).jump(Jump, go);

        // Each frame earns credit, and a tick is due once the credit is no longer negative.
        code.bind(advance);
        let has_ticks = self.parts.iter().any(|it| it.tick != Tick::FRAME);
        let credit = has_ticks.then(|| self.array(code));
        if let Some(credit) = credit {
            let gain = self.table(code, |it| it.tick.count as i32);
            let cost = self.table(code, |it| -(it.tick.frames as i32));
            code.load(credit).add(gain).store(credit);
            code.jump(JumpUnlessNegative, ticks);
            code.load(self.note).jump(Jump, go_on);
            code.bind(ticks).add(cost).store(credit);
        }
        code.load(self.note).plus(-ONE_TICK);
        code.jump(JumpUnlessNegative, go_on);
        code.load(self.pointer).plus(1).store(self.pointer).fetch();
        code.jump(JumpUnlessNegative, begin).jump(Jump, list_ends);

        code.bind(play);
        if let Some(credit) = credit {
            // Half a frame's credit puts each tick in the nearest frame.
            let first = |it: &Part| (it.tick.count as i32 - 1) / 2 - it.tick.frames as i32;
            let first = self.table(code, first);
            code.load(first).store(credit);
        }
        let start = code.table(0, self.notes.starts.iter().copied());
        code.load(start).bind(go);
        if self.notes.has_orders {
            let order = code.array(vec![self.notes.silence; self.parts.len()]);
            follow_curve(code.store(order).bind(list_ends), order);
        } else {
            code.bind(list_ends);
        }
        code.store(self.pointer).fetch().bind(begin);
        match self.notes.shapes.as_ref().zip(self.increment) {
            Some((shapes, increment)) => self.shape(code, tables, shapes, increment, go_on),
            None => self.fade(code.bind(go_on)),
        }
        code.store(self.voice);
    }

    /// Takes the current note of a plain scene, and makes the word for the mixer.
    fn fade(&self, code: &mut Assembler) {
        let [fading, done] = code.labels();
        code.store(self.note).mask(TONE_MASK).jump(JumpIfZero, done);
        if self.parts.iter().any(|it| it.written.timbre.release > 0) {
            // This is negative in the release, by just as much as the loudness must fall.
            let release = self.table(code, |it| -ONE_TICK * it.written.timbre.release as i32);
            code.load(self.note).add(release);
            code.jump(JumpIfNegative, fading).mask(TONE_MASK);
        }
        let voice = |Part { written, .. }: &Part| {
            waveform(written.timbre) | (written.timbre.volume << voice::LOUDNESS_AT) as i32
        };
        let voice = self.table(code, voice);
        code.bind(fading).add(voice).bind(done);
    }

    /// Takes a note of a shaped scene, and makes the word for the mixer. A note that is not new enters at `go_on`.
    fn shape(
        &self,
        code: &mut Assembler,
        tables: &mut Tables,
        shapes: &Shapes,
        increment: Operand,
        go_on: Label,
    ) {
        let [pitch, loudness] = [(); 2].map(|()| self.array(code));
        let (scratch, [follow, done]) = (code.variable(), code.labels());
        let window = code.table(0, shapes.windows.iter().copied());
        code.store(self.note).mask(TONE_MASK).add(window);
        code.store(scratch).fetch().store(pitch);
        code.load(scratch).plus(shapes.count).fetch();
        code.store(loudness).jump(Jump, follow);

        code.bind(go_on).store(self.note).bind(follow);
        follow_curve(code, pitch).store(increment);
        follow_curve(code, loudness);
        if self.parts.iter().any(|it| it.written.timbre.release > 0) {
            self.release(code, tables, scratch);
        }
        let waveform = self.table(code, |it| waveform(it.written.timbre));
        code.jump(JumpIfZero, done).add(waveform).bind(done);
    }

    /// Limits the loudness in the accumulator, by a table of the ticks that the note has left. The processor cannot
    /// subtract, so each limit is also there negated.
    fn release(&self, code: &mut Assembler, tables: &mut Tables, loudness: Operand) {
        let (mut limits, mut known) = (Vec::<u16>::new(), HashMap::new());
        let end = |Part { written, .. }: &Part| {
            let (volume, release) = (written.timbre.volume, written.timbre.release);
            *known.entry((volume, release)).or_insert_with(|| {
                let limit =
                    |left: usize| (volume * left).div_ceil(release + 1) << voice::LOUDNESS_AT;
                limits.extend((1..=release + 1).map(|left| limit(left) as u16));
                (tables.end() + limits.len() - 1) as i32
            })
        };
        let end = self.table(code, end);
        tables.add(limits.iter().map(|it| it.wrapping_neg()));
        tables.add(limits.iter().copied());

        let release = self.table(code, |it| -(it.written.timbre.release as i32));
        let (entry, [within, is_softer, done]) = (code.variable(), code.labels());
        code.store(loudness);
        code.load(self.note).rotate(16 - LENGTH_AT).mask(0xff);
        code.add(release).jump(JumpIfNegative, within).set(0);
        code.bind(within).add(end).store(entry).fetch();
        code.add(loudness).jump(JumpIfNegative, is_softer);
        code.load(entry).plus(limits.len() as i32).fetch();
        code.jump(Jump, done);
        code.bind(is_softer).load(loudness).bind(done);
    }

    /// Ends the program with a loop that mixes the first `voices` parts that are not silent, and goes to `line`.
    /// Returns the most clocks of all its rounds but the first.
    pub fn mix(&self, code: &mut Assembler, voices: usize, line: Label) -> usize {
        let [again, skip] = code.labels();
        let room = (self.parts.len() > voices).then(|| code.variable());
        if let Some(room) = room {
            code.set(voices as i32).store(room);
        }
        code.bind(again).load(self.voice).jump(JumpIfZero, skip);
        match self.increment {
            Some(increment) => code.load(increment),
            None => code.mask(TONE_MASK).fetch(),
        };
        code.add(self.phase).emit(Mix, self.voice).store(self.phase);
        if let Some(room) = room {
            code.load(room).plus(-1).store(room).jump(JumpIfZero, line);
        }
        code.bind(skip).jump(NextPart, again).jump(Jump, line);

        let heard = voices.min(self.parts.len());
        (heard - 1) * (code.longest_from(again) - 1) + (self.parts.len() - heard) * SKIP_CLOCKS
    }
}

/// Loads the next value of a curve. `cursor` is either the value itself, or a link to the value before.
fn follow_curve(code: &mut Assembler, cursor: Operand) -> &mut Assembler {
    let [done] = code.labels();
    code.load(cursor).jump(JumpUnlessNegative, done);
    code.plus(1).store(cursor).fetch();
    code.jump(JumpUnlessNegative, done);
    code.store(cursor).fetch().bind(done)
}

fn waveform(timbre: Timbre) -> i32 {
    let flag = match timbre.wave {
        Wave::Square => 0,
        Wave::Triangle => voice::TRIANGLE,
        Wave::Noise => voice::NOISE,
    };
    i32::from(flag) | (timbre.duty << voice::DUTY_AT) as i32
}
