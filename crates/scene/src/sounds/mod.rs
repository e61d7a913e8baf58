//! This module reads each `[sound.NAME]` table, which gives notes, a MIDI file or a WAV file.

mod adpcm;
mod arrangement;
pub mod instrument;
mod midi;
mod notes;
mod resampling;
mod ticks;
mod wav;

use std::path::Path;

use anyhow::{Context, Result, bail};

use super::kinds::check_name;
use super::store::Store;
use super::value::{Table, Value};
use super::{Recording, Sound, SoundSource, VOICES};
use crate::keys::sound::{SOURCE, TUNE};
use instrument::Instrument;

const MAX_SOUNDS: usize = 32;
const MAX_PARTS: usize = 40;
const MAX_NOTES: usize = 24_000;
/// All the samples together may last this long. They then take just under 2 MB.
const MAX_SECONDS: usize = 240;
pub const FRAMES_A_MINUTE: usize = 3600;
pub const SLOWEST_TEMPO: usize = 15;
pub const LOUDEST: usize = 15;
const DEFAULT_VOLUME: usize = 8;
/// A tune from a file leaves a voice for each other sound, up to this many.
const SPARED_VOICES: usize = 2;

/// These formats are recognised by their first bytes, only so that an error can name them.
const OTHER_FORMATS: [(&[u8], &str); 6] = [
    (b"OggS", "an Ogg"),
    (b"fLaC", "a FLAC"),
    (b"ID3", "an MP3"),
    (b"\xff\xfb", "an MP3"),
    (b"FORM", "an AIFF"),
    (b"RIFX", "a big-endian WAV"),
];

pub fn read(top: Table, folder: &Path, store: &mut Store) -> Result<Vec<Sound>> {
    let tables = top.named("sound")?;
    let mut reader = Reader {
        folder,
        store,
        usual_voices: VOICES - tables.len().saturating_sub(1).min(SPARED_VOICES),
        seconds_left: MAX_SECONDS as f64,
    };
    let (mut sounds, mut parts, mut notes) = (Vec::new(), 0, 0);
    for (name, value) in tables {
        check_name(name, value)?;
        let keys = value.table(&[SOURCE, TUNE].concat())?;
        let loops = keys.optional("loop", Value::truth)?.unwrap_or(false);
        let source = reader.source(keys, loops)?;
        match &source {
            SoundSource::Recording(_) => parts += 1,
            SoundSource::Tune(tune) => {
                parts += tune.parts.len();
                notes += tune.parts.iter().map(|it| it.notes.len()).sum::<usize>();
            }
        }
        sounds.push(Sound {
            name: name.to_owned(),
            location: value.location.file_and_line(),
            loops,
            source: source.into(),
        });
        if sounds.len() > MAX_SOUNDS || parts > MAX_PARTS || notes > MAX_NOTES {
            return Err(value.error(format!(
                "a scene has at most {MAX_SOUNDS} sounds, with {MAX_PARTS} parts and {MAX_NOTES} notes in all; \
                 use fewer, or give a MIDI file fewer `voices`"
            )));
        }
    }
    Ok(sounds)
}

struct Reader<'a> {
    folder: &'a Path,
    store: &'a mut Store,
    usual_voices: usize,
    seconds_left: f64,
}

impl Reader<'_> {
    fn source(&mut self, keys: Table, loops: bool) -> Result<SoundSource> {
        let volume = keys.optional("volume", |it| it.whole(0..=LOUDEST))?;
        let instrument = Instrument::read(keys, volume.unwrap_or(DEFAULT_VOLUME))?;
        let tempo = keys.optional("tempo", |it| it.whole(SLOWEST_TEMPO..=FRAMES_A_MINUTE))?;
        let Some(file) = keys.get("file") else {
            keys.forbid(
                &["voices"],
                "only a MIDI file has several voices; remove it",
            )?;
            let written = keys.required("notes", "\"C5 E5 G5:2\", or give a `file`")?;
            return notes::read(written, tempo, loops, &instrument).map(SoundSource::Tune);
        };
        keys.forbid(
            &["notes"],
            "a sound has either `notes` or a `file`; remove one",
        )?;
        let path = self.folder.join(file.text()?);
        let bytes = self.store.read_sound(&path).map_err(|it| file.error(it))?;
        let unusable = |error| file.error(format!("cannot use {}: {error:#}", path.display()));
        if wav::is_wav(&bytes) {
            keys.forbid(
                TUNE,
                "this key is for notes, and a WAV file plays as it was recorded; remove it",
            )?;
            let recording = self.recording(bytes, instrument.volume, loops);
            return recording.map(SoundSource::Recording).map_err(unusable);
        }

        let voices = keys.optional("voices", |it| it.whole(1..=VOICES))?;
        let voices = voices.unwrap_or(self.usual_voices);
        let arrange = || {
            check_is_midi(&bytes)?;
            arrangement::arrange(&midi::read(&bytes, tempo)?, voices, loops, &instrument)
        };
        let (tune, caveats) = arrange().map_err(unusable)?;
        for caveat in caveats {
            self.store.warn(format!("{}: {caveat}", path.display()));
        }
        Ok(SoundSource::Tune(tune))
    }

    fn recording(&mut self, bytes: Vec<u8>, volume: usize, loops: bool) -> Result<Recording> {
        let audio = wav::decode(bytes, self.seconds_left)?.with_context(|| {
            format!("a scene's samples last at most {MAX_SECONDS} seconds in all; shorten them")
        })?;
        self.seconds_left -= audio.levels.len() as f64 / f64::from(audio.rate);
        Ok(adpcm::encode(&resampling::convert(&audio, volume, loops)?))
    }
}

fn check_is_midi(bytes: &[u8]) -> Result<()> {
    if midi::is_midi(bytes) {
        return Ok(());
    }
    match OTHER_FORMATS.iter().find(|it| bytes.starts_with(it.0)) {
        Some((_, name)) => bail!("it is {name} file; export it as an ordinary WAV file"),
        None if bytes.is_empty() => bail!("it is empty; give a WAV or a MIDI file"),
        None => bail!("it is of an unknown format; give a WAV or a MIDI file"),
    }
}
