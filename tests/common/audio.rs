//! Writes WAV and MIDI files, and measures sound.

use std::f64::consts::TAU;

use spritegate::sim::Frame;

const RATE: f64 = 31_500.0;
/// The MIDI files have this many ticks in a beat.
pub const BEAT: u32 = 96;

/// Returns a chunk of a RIFF file, padded to an even length.
pub fn chunk(name: &str, body: &[u8]) -> Vec<u8> {
    let length = (body.len() as u32).to_le_bytes();
    [name.as_bytes(), &length, body, &[0][..body.len() % 2]].concat()
}

pub fn riff(chunks: &[Vec<u8>]) -> Vec<u8> {
    chunk("RIFF", &[b"WAVE", &chunks.concat()[..]].concat())
}

pub fn format(encoding: u16, channels: u16, rate: u32, [block, bits]: [u16; 2]) -> Vec<u8> {
    let [rate, byte_rate] = [rate, rate * u32::from(block)].map(u32::to_le_bytes);
    let shorts = [encoding, channels, block, bits].map(u16::to_le_bytes);
    let [encoding, channels, block, bits] = shorts.each_ref().map(|it| &it[..]);
    [encoding, channels, &rate, &byte_rate, block, bits].concat()
}

/// Returns a WAV file of 16 bits and one channel. `wave` takes a time in seconds.
pub fn wav(rate: u32, seconds: f64, mut wave: impl FnMut(f64) -> f64) -> Vec<u8> {
    let count = (seconds * f64::from(rate)).round() as u32;
    let levels = (0..count).map(|at| (32_767.0 * wave(f64::from(at) / f64::from(rate))) as i16);
    let data: Vec<_> = levels.flat_map(i16::to_le_bytes).collect();
    let format = format(1, 1, rate, [2, 16]);
    riff(&[chunk("fmt ", &format), chunk("data", &data)])
}

pub fn sine(hertz: f64) -> impl Fn(f64) -> f64 {
    move |time| 0.9 * (TAU * hertz * time).sin()
}

/// An event of a MIDI track has its tick, and its bytes.
pub type Event = (u32, Vec<u8>);

pub fn note(channel: u8, key: u8, start: u32, ticks: u32) -> [Event; 2] {
    let event = |tick, velocity| (tick, vec![0x90 | channel, key, velocity]);
    [event(start, 100), event(start + ticks, 0)]
}

pub fn tempo(tick: u32, beats_a_minute: f64) -> Event {
    let [_, beat @ ..] = ((60e6 / beats_a_minute).round() as u32).to_be_bytes();
    (tick, [[0xff, 0x51, 3], beat].concat())
}

/// Returns a MIDI file of format 1.
pub fn midi(tracks: Vec<Vec<Event>>) -> Vec<u8> {
    let mut file = b"MThd\0\0\0\x06\0\x01".to_vec();
    file.extend(
        [tracks.len() as u16, BEAT as u16]
            .map(u16::to_be_bytes)
            .concat(),
    );
    for mut events in tracks {
        events.sort_by_key(|it| it.0);
        let (mut body, mut now) = (Vec::new(), 0);
        for (tick, bytes) in events {
            let delta = tick - std::mem::replace(&mut now, tick);
            let high = [21, 14, 7].into_iter().filter(|shift| delta >> shift > 0);
            body.extend(high.map(|shift| (delta >> shift) as u8 | 0x80));
            body.push(delta as u8 & 0x7f);
            body.extend(bytes);
        }
        body.extend([0, 0xff, 0x2f, 0]);
        file.extend([b"MTrk", &(body.len() as u32).to_be_bytes(), &body[..]].concat());
    }
    file
}

pub fn hertz(key: u8) -> f64 {
    440.0 * ((f64::from(key) - 69.0) / 12.0).exp2()
}

pub fn heard(frames: &[Frame]) -> Vec<i16> {
    frames.iter().flat_map(Frame::samples).collect()
}

/// Returns the amplitude of one frequency, through a Hann window.
pub fn amplitude(samples: &[i16], hertz: f64) -> f64 {
    let count = samples.len() as f64;
    let along = |wave: fn(f64) -> f64| -> f64 {
        let term = |(at, &sample): (usize, &i16)| {
            let window = 1.0 - (TAU * at as f64 / count).cos();
            f64::from(sample) * window * wave(TAU * hertz * at as f64 / RATE)
        };
        samples.iter().enumerate().map(term).sum()
    };
    2.0 * along(f64::sin).hypot(along(f64::cos)) / count
}
