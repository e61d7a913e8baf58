//! This module brings decoded audio to the engine's rate and loudness.

use anyhow::Result;
use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{
    Async, FixedAsync, Resampler, SincInterpolationParameters, SincInterpolationType,
    WindowFunction,
};

use super::wav::Audio;
use crate::Recording;

/// The loudest level is this many times the `volume`.
const LEVELS_A_VOLUME: f32 = 64.0;
/// A quiet file is made louder, but not so much that a silent one would hiss.
const QUIETEST_PEAK: f32 = 1.0 / 32.0;
/// The filter spans this many samples, at the lower of the two rates.
const FILTER_LENGTH: usize = 64;
const CHUNK: usize = 1024;

pub fn convert(audio: &Audio, volume: usize, loops: bool) -> Result<Vec<f32>> {
    let levels = match audio.rate {
        Recording::RATE => audio.levels.clone(),
        _ => resampled(audio, loops)?,
    };
    // The original's peak counts too, so that what the filter has removed does not make the rest louder.
    let all = levels.iter().chain(&audio.levels);
    let peak = all.fold(QUIETEST_PEAK, |peak, it| peak.max(it.abs()));
    let gain = LEVELS_A_VOLUME * volume as f32 / peak;
    Ok(levels.into_iter().map(|it| it * gain).collect())
}

fn resampled(Audio { rate, levels }: &Audio, loops: bool) -> Result<Vec<f32>> {
    let ratio = f64::from(Recording::RATE) / f64::from(*rate);
    let count = ((levels.len() as f64 * ratio).round() as usize).max(1);
    let length = FILTER_LENGTH * rate.div_ceil(Recording::RATE) as usize;
    // A loop is filtered with its own two ends on either side, so that its seam does not click.
    let margin = if loops { length } else { 0 };
    let first = levels.len() - margin % levels.len();
    let wrapped = levels.iter().copied().cycle().skip(first);
    let padded: Vec<_> = wrapped.take(levels.len() + 2 * margin).collect();

    let filter = SincInterpolationParameters {
        sinc_len: length,
        f_cutoff: None,
        interpolation: SincInterpolationType::Linear,
        oversampling_factor: 128,
        window: WindowFunction::Blackman,
    };
    // Its rate is nudged so that it is a whole number of samples.
    let ratio = match loops {
        true => count as f64 / levels.len() as f64,
        false => ratio,
    };
    let mut resampler = Async::new_sinc(ratio, 1.0, &filter, CHUNK, 1, FixedAsync::Input)?;
    let input = InterleavedSlice::new(&padded, 1, padded.len())?;
    let mut output = (resampler.process_all(&input, padded.len(), None)?).take_data();
    output.drain(..((margin as f64 * ratio).round() as usize).min(output.len()));
    output.resize(count, 0.0);
    Ok(output)
}
