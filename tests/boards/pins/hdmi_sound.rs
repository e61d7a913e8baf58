//! Compares the sound that a television recovers from an HDMI signal with the model's.

use spritegate::sim::Frame;

use super::receiver::Receiver;
use super::wiring::Wiring;

const LINE: usize = 800;
const FRAME: usize = 525 * LINE;
/// The encoder sends the model's 16-bit samples as 24-bit ones, at 25/32 of their level.
const GAIN: f64 = 256.0 * 25.0 / 32.0;
/// A sample may reach the television this many clocks after the engine has made it.
const LONGEST_DELAY: usize = 4 * LINE;

/// `receiver` must have just had the last pixel of the last of `frames`.
pub fn check_hdmi_sound(wiring: &Wiring, receiver: &Receiver, frames: &[Frame]) {
    let (sink, pixel_khz) = (&receiver.hdmi, (wiring.pixel_mhz * 1e3).round());
    let [n, cts] = sink.n_and_cts.unwrap().map(f64::from);
    assert_eq!(1e3 * pixel_khz * n / cts / 128.0, 48_000.0);
    assert!(sink.status_blocks > 0);
    let gaps = |clocks: &[usize]| Vec::from_iter(clocks.windows(2).map(|it| it[1] - it[0]));
    for (clocks, period, slack) in [
        (&sink.regenerations, pixel_khz as usize, LINE),
        (&sink.avi_frames, FRAME, LINE),
        (&sink.audio_frames, FRAME, LINE),
    ] {
        assert!(clocks.len() >= 3 && gaps(clocks).iter().all(|gap| gap.abs_diff(period) <= slack));
    }

    // A frame's sound begins in the blanking before its picture. The television plays its samples evenly.
    let start = receiver.clocks + (LINE - 640) - frames.len() * FRAME;
    let made: Vec<_> = frames.iter().flat_map(Frame::samples).collect();
    let heard: Vec<_> = (sink
        .samples
        .iter()
        .skip_while(|it| it.clock < start + LONGEST_DELAY))
    .collect();
    let spacing = pixel_khz / 48.0;
    let expected_count = (receiver.clocks - heard[0].clock) as f64 / spacing;
    assert!(
        (heard.len() as f64 - expected_count).abs() < 3.0,
        "{} samples",
        heard.len()
    );
    assert!(heard.iter().all(|it| it.left == it.right));

    let level_at = |clock: f64| {
        let (line, part) = (
            (clock / LINE as f64) as usize,
            (clock / LINE as f64).fract(),
        );
        let [from, to] = [line, line + 1].map(|it| f64::from(made[it.min(made.len() - 1)]));
        // The encoder's samples fall on whole clocks, and drop the bits below the sixteenth.
        (
            GAIN * (from + (to - from) * part),
            GAIN * (to - from).abs() / LINE as f64,
        )
    };
    let agrees = |delay: usize| {
        heard.iter().enumerate().all(|(index, sample)| {
            let clock = (heard[0].clock - start - delay) as f64 + index as f64 * spacing;
            let slope = [-1.0, 1.0].map(|it| level_at(clock + it).1);
            (level_at(clock).0 - f64::from(sample.left)).abs() <= 256.0 + slope[0].max(slope[1])
        })
    };
    assert!(
        (0..LONGEST_DELAY).any(agrees),
        "the sound is not the model's, at any delay"
    );
}
