//! This module decodes a WAV file to one channel.
//!
//! Recorders that were cut off, or that wrote to a pipe, leave wrong lengths in a file's header, and editors add all
//! kinds of chunks. Symphonia refuses many such files, so it is given only the samples, under a plain header.

use std::io::Cursor;

use anyhow::{Context, Result, bail, ensure};
use symphonia::core::formats::TrackType;
use symphonia::core::io::MediaSourceStream;

const PCM: u16 = 0x01;
const MS_ADPCM: u16 = 0x02;
const FLOAT: u16 = 0x03;
const A_LAW: u16 = 0x06;
const MU_LAW: u16 = 0x07;
const IMA_ADPCM: u16 = 0x11;
const EXTENSIBLE: u16 = 0xfffe;

const REMEDY: &str = "export it again as 16-bit PCM";

pub struct Audio {
    pub rate: u32,
    /// There is at least one level. Full scale is ±1.
    pub levels: Vec<f32>,
}

pub fn is_wav(file: &[u8]) -> bool {
    matches!(file.get(..4), Some(b"RIFF" | b"RF64")) && file.get(8..12) == Some(b"WAVE")
}

/// Returns `None` if the sound lasts more than `most_seconds`.
pub fn decode(file: Vec<u8>, most_seconds: f64) -> Result<Option<Audio>> {
    let header = chunk(&file, b"fmt ").filter(|it| it.len() >= 16);
    let header = header.with_context(|| format!("it does not give its format; {REMEDY}"))?;
    let format = Format::read(header)?;
    let data = chunk(&file, b"data").unwrap_or_default();
    let mut count = format.count_in(data.len());
    // The last block of ADPCM is padded, and this chunk says where the sound really ends.
    if let Some(&stated) = chunk(&file, b"fact").and_then(<[u8]>::first_chunk) {
        let stated = u32::from_le_bytes(stated) as usize;
        if format.is_adpcm() && stated < count && count - stated < format.count_in(format.block) {
            count = stated;
        }
    }
    ensure!(count > 0, "it holds no sound; {REMEDY}");
    if count as f64 > most_seconds * f64::from(format.rate) {
        return Ok(None);
    }
    let plain = format.plain_file(data);
    drop(file);
    let levels = mixed_down(plain, format.channels, count);
    Ok(Some(Audio {
        rate: format.rate,
        levels: levels.with_context(|| format!("it is damaged; {REMEDY}"))?,
    }))
}

/// Returns the body of the first chunk called `name`, or as much of it as there is.
fn chunk<'a>(file: &'a [u8], name: &[u8; 4]) -> Option<&'a [u8]> {
    let mut rest = file.get(12..)?;
    loop {
        let (found, after) = rest.split_first_chunk::<4>()?;
        let (length, after) = after.split_first_chunk()?;
        let length = (u32::from_le_bytes(*length) as usize).min(after.len());
        let is_unfinished = found == b"data" && length == 0 && !after.starts_with(b"LIST");
        if found == name {
            return Some(if is_unfinished {
                after
            } else {
                &after[..length]
            });
        }
        rest = &after[length..];
        // A chunk of odd length should be followed by a zero, which some writers leave out.
        if length % 2 == 1 && !rest.first().is_some_and(u8::is_ascii_alphabetic) {
            rest = rest.get(1..)?;
        }
    }
}

struct Format {
    encoding: u16,
    channels: usize,
    rate: u32,
    /// A block of this many bytes has one sample of each channel or, in ADPCM, many.
    block: usize,
}

impl Format {
    fn read(header: &[u8]) -> Result<Self> {
        let word = |at: usize| u16::from_le_bytes([header[at], header[at + 1]]);
        let mut format = Self {
            encoding: match word(0) {
                EXTENSIBLE if header.len() >= 26 => word(24),
                encoding => encoding,
            },
            channels: word(2).into(),
            rate: u32::from(word(4)) | u32::from(word(6)) << 16,
            block: word(12).into(),
        };
        let Self { channels, rate, .. } = format;
        ensure!(
            channels > 0 && (1000..=768_000).contains(&rate),
            "it claims {channels} channels at {rate} Hz; {REMEDY}"
        );
        let bits = word(14);
        let bytes = usize::from(bits.div_ceil(8));
        let is_known = match format.encoding {
            PCM => (1..=4).contains(&bytes),
            FLOAT => bytes == 4 || bytes == 8,
            A_LAW | MU_LAW => bytes == 1,
            MS_ADPCM | IMA_ADPCM => {
                let unit = if format.encoding == IMA_ADPCM { 4 } else { 1 } * channels;
                bits == 4
                    && channels <= 2
                    && format.block >= 8 * channels
                    && format.block.is_multiple_of(unit)
            }
            other => {
                bail!("it is compressed in a way that is not supported ({other:#x}); {REMEDY}")
            }
        };
        ensure!(
            is_known,
            "its samples of {bits} bits are laid out in a way that is not supported; {REMEDY}"
        );
        // Samples of 24 bits may be padded to 32. Any other difference from their size is a mistake in the header.
        if !format.is_adpcm() && (bytes, format.block) != (3, 4 * channels) {
            format.block = bytes * channels;
        }
        Ok(format)
    }

    fn is_adpcm(&self) -> bool {
        matches!(self.encoding, MS_ADPCM | IMA_ADPCM)
    }

    /// Returns how many samples of each channel are in this many bytes.
    fn count_in(&self, bytes: usize) -> usize {
        let in_block = |bytes: usize| {
            let bytes = bytes / self.channels;
            match self.encoding {
                MS_ADPCM => (2 * bytes).saturating_sub(12),
                _ => (bytes / 4 * 8).saturating_sub(7),
            }
        };
        match self.is_adpcm() {
            true => bytes / self.block * in_block(self.block) + in_block(bytes % self.block),
            false => bytes / self.block,
        }
    }

    /// Returns a file of whole blocks. Unless it is ADPCM it claims one channel, so that any number can be read.
    fn plain_file(&self, data: &[u8]) -> Vec<u8> {
        let size = self.block / self.channels;
        let (channels, block, bits, extra) = match self.encoding {
            MS_ADPCM => (self.channels, self.block, 4, 32),
            IMA_ADPCM => (self.channels, self.block, 4, 2),
            _ => (1, size, 8 * size, 0),
        };
        let length = data.len().next_multiple_of(block);
        let [short, long] = [2, 4].map(|bytes| move |it: usize| it.to_le_bytes()[..bytes].to_vec());
        let mut file = [
            b"RIFF\xff\xff\xff\xffWAVEfmt ".to_vec(),
            long(18 + extra),
            short(self.encoding.into()),
            short(channels),
            long(self.rate as usize),
            long(0),
            short(block),
            short(bits),
            short(extra),
            vec![0; extra],
            b"data".to_vec(),
            long(length),
        ]
        .concat();
        let end = file.len() + length;
        file.reserve_exact(length);
        file.extend(data);
        file.resize(end, 0);
        file
    }
}

fn mixed_down(file: Vec<u8>, channels: usize, count: usize) -> Result<Vec<f32>> {
    let source = MediaSourceStream::new(Box::new(Cursor::new(file)), Default::default());
    let mut reader = symphonia::default::formats::WavReader::try_new(source, Default::default())?;
    let reader: &mut dyn symphonia::core::formats::FormatReader = &mut reader;
    let track = reader.default_track(TrackType::Audio);
    let parameters = track.and_then(|it| it.codec_params.as_ref()?.audio());
    let mut decoder = symphonia::default::get_codecs()
        .make_audio_decoder(parameters.context("no audio")?, &Default::default())?;

    let (mut levels, mut decoded, mut at) = (vec![0.0; count], Vec::<f32>::new(), 0);
    while let Some(packet) = reader.next_packet()? {
        let buffer = decoder.decode(&packet)?;
        decoded.resize(buffer.samples_interleaved(), 0.0);
        buffer.copy_to_slice_interleaved(&mut decoded);
        for &sample in &decoded {
            // Floating-point files can hold anything.
            if let Some(level) = levels.get_mut(at / channels).filter(|_| sample.is_finite()) {
                *level += sample.clamp(-1e6, 1e6) / channels as f32;
            }
            at += 1;
        }
    }
    Ok(levels)
}
