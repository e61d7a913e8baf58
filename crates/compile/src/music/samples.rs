//! Writes the code that plays recordings on two voices: giving a voice to a sound, and decoding ADPCM.
//!
//! A word holds four codes, the first one highest. One more code ends the recording. A sound is known by its
//! *reference*, which is the address of its descriptor, with the top bit set if it loops.

use super::assembler::{Assembler, Label, Operand};
use super::tables::Tables;
use cartridge::PAGE_BITS;
use cartridge::SoundControl::*;
use cartridge::SoundOp::*;
use scene::{Recording, SAMPLE_VOICES};

/// This is the code of erased flash, so a board that lacks its samples is silent.
const END: u8 = 0xf;
const LOOPS: u16 = 1 << 15;

// These are the flash's commands.
const READ: i32 = 0x03;
const READ_STATUS: i32 = 0x05;
const WAKE: i32 = 0xab;

#[derive(Clone, Copy)]
pub struct Sample<'a> {
    pub sound: usize,
    pub loops: bool,
    pub recording: &'a Recording,
}

/// This says where the samples' words are.
#[derive(Clone, Copy)]
pub enum Storage {
    /// They are in the processor's memory, from this address on.
    Chip(usize),
    /// They are in the flash, from this byte on. If it `is_shared`, the rules save to it.
    Flash { address: usize, is_shared: bool },
}

impl Storage {
    /// Returns the page of one of the samples' words, and its offset. The offset is 0 just past the end of a page.
    fn locate(self, word: usize) -> [u16; 2] {
        match self {
            Self::Chip(first) => [(first + word) >> PAGE_BITS, (first + word) | 1 << PAGE_BITS],
            Self::Flash { address, .. } => {
                let command = (READ as usize) << 24 | (address + 2 * word);
                [command >> 16, command]
            }
        }
        .map(|it| it as u16)
    }
}

/// Returns the words of all the samples, and where each sample starts among them.
pub fn pack(samples: &[Sample]) -> (Vec<u16>, Vec<usize>) {
    let (mut words, mut starts) = (Vec::new(), Vec::new());
    for sample in samples {
        starts.push(words.len());
        let codes = [&sample.recording.codes[..], &[END; 4]].concat();
        let word = |four: &[u8]| four.iter().fold(0, |high, &it| high << 4 | u16::from(it));
        words.extend(codes.chunks_exact(4).map(word));
    }
    (words, starts)
}

pub struct Samples {
    storage: Storage,
    /// If the samples span pages, a voice's page can change.
    spans_pages: bool,
    references: Vec<u16>,
    // Each of these arrays has a word for each voice.
    /// This is the reference of the sound that has the voice, or 0.
    owner: Operand,
    /// This sound begins when the codes end.
    next: Operand,
    page: Operand,
    offset: Operand,
    codes: Operand,
    codes_left: Operand,
    level: Operand,
    slope: Operand,
    scale: Operand,
    scratch: Operand,
}

impl Samples {
    pub fn new(
        samples: &[Sample],
        (words, starts): &(Vec<u16>, Vec<usize>),
        storage: Storage,
        code: &mut Assembler,
        tables: &mut Tables,
    ) -> Self {
        let describe = |(sample, &start): (&Sample, &usize)| {
            let ([page, offset], it) = (storage.locate(start), sample.recording);
            let descriptor = [it.first_level as u16, it.first_scale as u16, offset, page];
            tables.add(descriptor) | if sample.loops { LOOPS } else { 0 }
        };
        let mut array = |value| code.array([value; SAMPLE_VOICES]);
        let [first_page, last_page] = [0, words.len()].map(|it| storage.locate(it)[0]);
        Self {
            storage,
            spans_pages: first_page != last_page,
            references: samples.iter().zip(starts).map(describe).collect(),
            owner: array(0),
            next: array(0),
            page: array(first_page),
            offset: array(0),
            codes: array(0),
            codes_left: array(0),
            level: array(0),
            slope: array(0),
            scale: array(0),
            scratch: code.variable(),
        }
    }

    /// Obeys the command that is in the accumulator. The samples' parts are numbered from `first_part`.
    pub fn turn(&self, code: &mut Assembler, first_part: usize, done: Label) {
        let ([play, find, give], voices) = (code.labels(), code.labels::<SAMPLE_VOICES>());
        let (wanted, owner) = (self.scratch, |voice| self.owner.at(voice));
        let reference = code.table(first_part, self.references.iter().copied());
        let negated = self.references.iter().map(|it| it.wrapping_neg());
        let negated = code.table(first_part, negated);
        code.jump(JumpIfNegative, play);
        code.mask(1).jump(JumpIfZero, done).set(0).jump(Jump, find);
        code.bind(play).load(reference).bind(find).store(wanted);

        // The sound gets the voice that it has, or else an idle one, or else one that does not loop.
        for (voice, label) in voices.into_iter().enumerate() {
            code.load(negated).add(owner(voice)).jump(JumpIfZero, label);
        }
        code.load(wanted).jump(JumpIfZero, done);
        for (voice, label) in voices.into_iter().enumerate() {
            code.load(owner(voice)).jump(JumpIfZero, label);
        }
        code.load(owner(0)).jump(JumpUnlessNegative, voices[0]);
        code.load(owner(1)).jump(JumpIfNegative, done);
        code.bind(voices[1]).set(1).jump(Jump, give);
        code.bind(voices[0]).set(0).bind(give).control(&[SetPart]);

        // The voice's next code is made an end, at which it begins the sound.
        code.load(wanted).store(self.owner).store(self.next);
        code.set(-1).store(self.codes).set(1).store(self.codes_left);
        code.set(0).store(self.level).store(self.slope);
    }

    /// Decodes one value for one of the two voices, and starts the sample from the sum of their levels.
    pub fn decode(&self, code: &mut Assembler, tables: &mut Tables) {
        let [has_code, in_range, begin, loops, set_level, sum] = code.labels();
        let slopes = Recording::SLOPES.map(|it| it as u16);
        let slopes = [slopes, slopes.map(u16::wrapping_neg)].map(|it| tables.add(it));
        let of_codes = 0..2 * Recording::MAGNITUDES.len();
        let magnitude =
            |it: usize| slopes[it % 2].wrapping_add(Recording::MAGNITUDES[it / 2] as u16);
        let magnitudes = tables.add(of_codes.clone().map(magnitude).chain([0, 0]));
        let rescalings = tables.add(of_codes.map(|it| Recording::RESCALINGS[it / 2] as u16));

        let lines = code.variable();
        code.load(lines).plus(1).store(lines).control(&[SetPart]);
        code.load(self.owner).jump(JumpIfZero, sum);
        code.load(self.codes_left).plus(-1);
        code.jump(JumpUnlessNegative, has_code);
        self.read_word(code);
        code.set(3).bind(has_code).store(self.codes_left);

        code.load(self.codes).rotate(4).store(self.codes);
        code.mask(0xf).store(self.scratch);
        code.plus(magnitudes).fetch().jump(JumpIfZero, begin);
        code.add(self.scale).fetch().store(self.slope);
        code.load(self.scratch).plus(rescalings).fetch();
        code.add(self.scale).jump(JumpUnlessNegative, in_range);
        code.set(0).bind(in_range).store(self.scale).jump(Jump, sum);

        code.bind(begin).store(self.slope).store(self.codes_left);
        code.load(self.next).store(self.owner);
        code.jump(JumpIfZero, set_level).jump(JumpIfNegative, loops);
        code.set(0).store(self.next).bind(loops);
        let fields = [self.scale, self.offset, self.page];
        for (at, field) in (1..).zip(&fields[..2 + usize::from(self.spans_pages)]) {
            code.load(self.owner).plus(at).fetch().store(*field);
        }
        code.load(self.owner).fetch();
        code.bind(set_level).store(self.level).bind(sum);

        for voice in 0..SAMPLE_VOICES {
            let level = self.level.at(voice);
            code.load(level).add(self.slope.at(voice)).store(level);
        }
        code.add(self.level.at(0));
    }

    /// Reads the voice's next four codes.
    fn read_word(&self, code: &mut Assembler) {
        let stride = match self.storage {
            Storage::Chip(_) => {
                if self.spans_pages || self.storage.locate(0)[0] > 0 {
                    code.load(self.page).control(&[SetPage]);
                }
                code.load(self.offset).fetch();
                1
            }
            Storage::Flash { is_shared, .. } => {
                self.read_flash(code, is_shared);
                2
            }
        };
        code.store(self.codes);
        code.load(self.offset).plus(stride).store(self.offset);
        if self.spans_pages {
            let [turn, done] = code.labels();
            code.jump(JumpIfZero, turn).jump(Jump, done).bind(turn);
            if let Storage::Chip(_) = self.storage {
                code.set(1 << PAGE_BITS).store(self.offset);
            }
            code.load(self.page).plus(1).store(self.page).bind(done);
        }
    }

    fn read_flash(&self, code: &mut Assembler, is_shared: bool) {
        let [again, ready] = code.labels();
        let exchange = |code: &mut Assembler, bytes| {
            (0..bytes).for_each(|_| _ = code.control(&[Exchange]));
        };
        if is_shared {
            // A flash that is busy with a save answers nothing but this.
            code.bind(again).control(&[BeginRead]);
            code.set(READ_STATUS << 8).control(&[SelectFlash]);
            exchange(code, 2);
            code.control(&[ReleaseFlash]).mask(1);
            code.jump(JumpIfZero, ready).jump(Jump, again).bind(ready);
        }
        code.load(self.page).control(&[SelectFlash]);
        exchange(code, 2);
        code.load(self.offset);
        exchange(code, 4);
        code.control(&[ReleaseFlash]);
        if is_shared {
            code.jump(JumpIfInterrupted, again);
        }
    }
}

/// Wakes the flash, which an iCE40 puts to sleep once it is configured.
pub fn wake(code: &mut Assembler) {
    code.set(WAKE << 8).control(&[SelectFlash]);
    code.control(&[Exchange]).control(&[ReleaseFlash]);
}
