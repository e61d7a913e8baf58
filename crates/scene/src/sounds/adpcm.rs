//! This module compresses levels into a [`Recording`].
//!
//! It uses only codes that keep the decoder's level and scale in range, so the circuit need not check either.

use crate::Recording;

const LARGEST_SCALE: usize = 26;
/// The first scale is the one that does best on this many levels.
const OPENING: usize = 16;

#[derive(Clone, Copy)]
struct Decoder {
    level: i16,
    scale: usize,
}

/// This is a code, with the state and the squared error that it leaves.
#[derive(Clone, Copy)]
struct Choice {
    code: u8,
    after: Decoder,
    error: f32,
}

impl Decoder {
    fn choice(self, code: u8, target: f32) -> Option<Choice> {
        let size = usize::from(code / 2);
        let slope = Recording::SLOPES.get(self.scale + Recording::MAGNITUDES[size])?;
        let after = Self {
            level: self.level + slope * if code % 2 == 1 { -2 } else { 2 },
            scale: (self.scale).saturating_add_signed(Recording::RESCALINGS[size]),
        };
        let error = (f32::from(after.level) - target).powi(2);
        (after.level.abs() <= Recording::LOUDEST && after.scale <= LARGEST_SCALE)
            .then_some(Choice { code, after, error })
    }

    /// Returns the two codes that come closest to `target`, the better first.
    fn closest(self, target: f32) -> [Choice; 2] {
        let sign = u8::from(target < f32::from(self.level));
        // The smallest step towards 0 is always in range.
        let safe = self.choice((self.level > 0).into(), target);
        let mut best = [safe.expect("the scale leaves room for the smallest step"); 2];
        let codes = (0..Recording::MAGNITUDES.len() as u8).map(|size| 2 * size + sign);
        for choice in codes.filter_map(|code| self.choice(code, target)) {
            if choice.error < best[0].error {
                best = [choice, best[0]];
            } else if choice.code != best[0].code
                && (choice.error < best[1].error || best[1].code == best[0].code)
            {
                best[1] = choice;
            }
        }
        best
    }

    /// Encodes `levels`. It looks one level ahead, since a code also sets the scale for the next.
    fn follow(mut self, levels: &[f32]) -> impl Iterator<Item = Choice> {
        (0..levels.len()).map(move |at| {
            let cost = |it: Choice| {
                let next = levels.get(at + 1).map(|&next| it.after.closest(next)[0]);
                it.error + next.map_or(0.0, |next| next.error)
            };
            let [first, second] = self.closest(levels[at]);
            let choice = if cost(second) < cost(first) {
                second
            } else {
                first
            };
            self = choice.after;
            choice
        })
    }
}

/// There must be at least one level, and none beyond [`Recording::LOUDEST`].
pub fn encode(levels: &[f32]) -> Recording {
    // Levels move in twos, and an even one can come to rest on 0.
    let (level, rest) = (2 * (levels[0] / 2.0).round() as i16, &levels[1..]);
    let opening = &rest[..rest.len().min(OPENING)];
    let error = |&scale: &usize| {
        let choices = Decoder { level, scale }.follow(opening);
        choices.map(|it| it.error).sum::<f32>() as u64
    };
    let scale = (0..=LARGEST_SCALE).min_by_key(error).unwrap_or(0);
    Recording {
        first_level: level,
        first_scale: scale,
        codes: (Decoder { level, scale }.follow(rest).map(|it| it.code)).collect(),
    }
}
