//! Compiles the scene's sounds into a program for the sound processor. It has code only for what they use.
//!
//! The memory holds the commands, the variables and constants, the program, the tables, and last any samples.

mod assembler;
mod phrases;
mod samples;
mod tables;
mod tones;
mod tunes;

use anyhow::{Result, ensure};

use assembler::Assembler;
use cartridge::SoundControl::*;
use cartridge::SoundOp::*;
use cartridge::{Cartridge, Music, PAGE_BITS, Stream};
use samples::{Sample, Samples, Storage};
use scene::{Recording, SAMPLE_VOICES, Sound, SoundSource, Timbre, VOICES, Wave};
use tables::Tables;
use tones::Part;
use tunes::Tunes;

/// The program may not use this many clocks of a scanline. It starts at the tenth, and the mixer may need 16 after
/// it. The rest is for storing commands, at a clock each.
const SPARE_CLOCKS: usize = 64;

/// If there is a `flash_address`, the samples go to the flash from there on.
pub fn configure(
    sounds: &[Sound],
    config: &Cartridge,
    flash_address: Option<usize>,
    saves: bool,
) -> Result<Option<Music>> {
    if sounds.is_empty() {
        return Ok(None);
    }
    let mut score = Score::new(sounds);
    let in_flash = flash_address.filter(|_| !score.samples.is_empty());
    score.wakes_flash = in_flash.is_some() && !saves && config.flash_image.is_none();

    // Each part of the memory holds addresses in the parts after it, so the layout is repeated until it settles.
    let (mut tables_start, mut tables_end) = (0, 0);
    let (mut music, tables, clocks) = loop {
        let storage = in_flash.map_or(Storage::Chip(tables_end), |address| Storage::Flash {
            address,
            is_shared: saves,
        });
        let mut tables = Tables::at(tables_start);
        let (music, clocks) = score.assemble(storage, &mut tables);
        if music.words.len() <= tables_start && tables.end() <= tables_end {
            break (music, tables, clocks);
        }
        tables_start = tables_start.max(music.words.len());
        tables_end = tables_end.max(tables_start + tables.words.len());
    };
    let most = 1 << PAGE_BITS;
    ensure!(
        tables_end <= most,
        "the tunes take {tables_end} words of memory, and there is room for {most}; shorten them, or use `slide` \
         and `vibrato` on fewer or shorter notes"
    );
    let most = config.mode.horizontal.total() - SPARE_CLOCKS;
    ensure!(
        clocks <= most,
        "the sounds take {clocks} clocks of a scanline, and may take {most}; use fewer sounds, or give a MIDI file \
         fewer `voices`"
    );

    music.words.resize(tables_start, 0);
    music.words.extend(tables.words);
    music.words.resize(tables_end, 0);
    let words = score.packed.0.into_iter();
    match in_flash {
        None => music.words.extend(words),
        Some(address) => {
            music.stream = Some(Stream {
                address,
                bytes: words.flat_map(u16::to_be_bytes).collect(),
                is_shared: saves,
            })
        }
    }
    Ok(Some(music))
}

/// The score has the scene's sounds in the order of their turns.
struct Score<'a> {
    sounds: usize,
    parts: Vec<Part<'a>>,
    samples: Vec<Sample<'a>>,
    packed: (Vec<u16>, Vec<usize>),
    /// Nothing else wakes the flash before the first frame.
    wakes_flash: bool,
}

impl<'a> Score<'a> {
    fn new(sounds: &'a [Sound]) -> Self {
        let (mut parts, mut samples) = (Vec::new(), Vec::new());
        for (sound, it) in sounds.iter().enumerate() {
            let loops = it.loops;
            match &*it.source {
                SoundSource::Tune(tune) => parts.extend(tune.parts.iter().map(|written| Part {
                    sound,
                    loops,
                    tick: tune.tick,
                    written,
                })),
                SoundSource::Recording(recording) => samples.push(Sample {
                    sound,
                    loops,
                    recording,
                }),
            }
        }
        // The first parts get the voices, so effects never cut the music.
        parts.sort_by_key(|it| !it.loops);
        Self {
            sounds: sounds.len(),
            parts,
            packed: samples::pack(&samples),
            samples,
            wakes_flash: false,
        }
    }

    /// Returns the music with its memory up to the end of the program, and the most clocks that a scanline takes.
    fn assemble(&self, storage: Storage, tables: &mut Tables) -> (Music, usize) {
        let of_samples = self.samples.iter().map(|it| it.sound);
        let turns: Vec<_> = (self.parts.iter().map(|it| it.sound).chain(of_samples)).collect();
        let code = &mut Assembler::default();
        code.array(vec![0; 2 * turns.len()]);
        let tunes = (!self.parts.is_empty()).then(|| Tunes::new(&self.parts, code, tables));
        let samples = (!self.samples.is_empty())
            .then(|| Samples::new(&self.samples, &self.packed, storage, code, tables));

        let [line, begun, mix, follows] = code.labels();
        if self.wakes_flash {
            // The board's clock is steady by the first scanline, and no sound starts until a frame later.
            samples::wake(code.control(&[Wait]));
            code.jump(Jump, begun);
        }
        code.bind(line).control(&[Wait]);
        code.bind(begun).jump(JumpUnlessTurn, mix);
        // Only a sound's first part is sent its commands, and the others follow that.
        let has_followers = turns.len() > self.sounds;
        if has_followers || (tunes.is_some() && samples.is_some()) {
            let role = |part: usize| match part {
                _ if part >= self.parts.len() => 1,
                1.. if turns[part] == turns[part - 1] => u16::MAX,
                _ => 0,
            };
            let (role, command) = (code.array((0..turns.len()).map(role)), code.variable());
            code.load(role).jump(JumpIfNegative, follows);
            code.op(TakeCommand).op(ClearCommand).store(command);
            if let Some(samples) = &samples {
                code.load(role).jump(JumpIfZero, follows);
                code.load(command);
                samples.turn(code, self.parts.len(), mix);
                code.jump(Jump, mix);
            }
            code.bind(follows).load(command);
        } else {
            code.op(TakeCommand).op(ClearCommand);
        }
        match (&tunes, &samples) {
            (Some(tunes), _) => tunes.turn(code, tables),
            (None, Some(samples)) => samples.turn(code, 0, mix),
            (None, None) => {}
        }

        code.bind(mix);
        match &samples {
            Some(samples) => {
                samples.decode(code, tables);
                code.control(&[Preset, FirstPart])
            }
            None => code.control(&[FirstPart]),
        };
        let sample_voices = self.samples.len().min(SAMPLE_VOICES);
        let further_rounds = match &tunes {
            Some(tunes) => tunes.mix(code, VOICES - sample_voices, line),
            None => {
                code.jump(Jump, line);
                0
            }
        };

        let timbres = || self.parts.iter().map(|it| it.written.timbre);
        let any = |is_so: fn(Timbre) -> bool| timbres().any(is_so);
        let loudest = timbres().map(|it| 15 * it.volume).sum::<usize>()
            + sample_voices * Recording::LOUDEST as usize;
        let words = code.words();
        let music = Music {
            variables: code.data.len(),
            program: code.data.len()..words.len(),
            words,
            first_parts: (0..self.sounds)
                .filter_map(|sound| turns.iter().position(|&it| it == sound))
                .collect(),
            parts: turns.len(),
            tune_parts: self.parts.len(),
            controls: code.controls,
            has_triangles: any(|it| it.wave == Wave::Triangle),
            has_noise: any(|it| it.wave == Wave::Noise),
            has_duty: any(|it| it.duty != 4),
            may_clip: loudest >= 1 << (cartridge::SAMPLE_BITS - 1),
            stream: None,
        };
        (music, code.longest_from(line) + further_rounds)
    }
}
