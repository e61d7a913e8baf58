//! How much one line can hold.

use crate::hw::video::VideoMode;

#[derive(Clone, Copy)]
pub struct LineLimits {
    /// Clocks in which the brush may paint.
    pub clocks: usize,
}

impl LineLimits {
    /// The length of a line's list.
    pub const SPRITES: usize = 256;
    /// Clocks of each line that go to filling and draining pipelines, and to a host.
    const RESERVED: usize = 16;

    pub fn of(mode: VideoMode) -> Self {
        let clocks = mode.horizontal.total() - Self::RESERVED;
        Self { clocks }
    }

    /// For a brush that takes two clocks for each of its own.
    pub fn at_half_speed(mode: VideoMode) -> Self {
        let clocks = mode.horizontal.total() / 2 - Self::RESERVED;
        Self { clocks }
    }

    /// Clocks to paint a row of `width` pixels.
    pub fn cost(width: usize) -> usize {
        width.div_ceil(4) + 1
    }

    /// Whether sprites of these widths all fit on one line.
    pub fn fit(self, widths: impl ExactSizeIterator<Item = usize>) -> bool {
        widths.len() <= Self::SPRITES && widths.map(Self::cost).sum::<usize>() <= self.clocks
    }
}
