//! These limits say how many sprites the renderer can draw on one scanline.

use std::fmt;

use crate::{SAMPLER_SETUP, VideoMode};

/// This is the width in pixels of one row of a sprite, as it is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RowWidth {
    Plain(usize),
    Turned(usize),
}

impl fmt::Display for RowWidth {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Plain(width) => write!(out, "sprites of {width} pixels"),
            Self::Turned(span) => write!(out, "turned sprites that span {span} pixels"),
        }
    }
}

#[derive(Clone, Copy)]
pub struct LineLimits {
    /// The blitter may paint for this many clocks of each scanline.
    pub clocks: usize,
    /// The blitter begins a row in the same clock in which it ends a long one.
    pub pipelined: bool,
}

impl LineLimits {
    /// A scanline's list holds at most this many sprites.
    pub const SPRITES: usize = 256;
    /// A row of up to this many pixels always takes one clock more than it has words, even when pipelined.
    /// Such rows fill the list before they use up the clocks.
    pub const SHORT_ROW: usize = 8;
    /// A turned row takes this many clocks, and one for each pixel.
    pub const TURNED_ROW: usize = SAMPLER_SETUP + 1;
    /// This many clocks of each scanline are kept for filling and draining pipelines, and for a host.
    const RESERVED: usize = 16;

    pub fn of(mode: VideoMode, pipelined: bool) -> Self {
        let clocks = mode.horizontal.total() - Self::RESERVED;
        Self { clocks, pipelined }
    }

    /// Returns the limits for a blitter that leaves horizontal blanking free, so that a line can be cleared then.
    pub fn before_blanking(mode: VideoMode) -> Self {
        Self {
            clocks: mode.horizontal.active - Self::RESERVED / 2,
            pipelined: false,
        }
    }

    /// Returns the limits for a blitter that advances only in every other clock.
    pub fn at_half_speed(mode: VideoMode) -> Self {
        let clocks = mode.horizontal.total() / 2 - Self::RESERVED;
        Self {
            clocks,
            pipelined: false,
        }
    }

    pub fn before_blanking_at_half_speed(mode: VideoMode) -> Self {
        Self {
            clocks: mode.horizontal.active / 2 - Self::RESERVED / 2,
            pipelined: false,
        }
    }

    /// Returns the clocks that it takes to paint a row.
    pub fn cost(self, width: RowWidth) -> usize {
        match width {
            RowWidth::Plain(width) => {
                width.div_ceil(4) + usize::from(!self.pipelined || width <= Self::SHORT_ROW)
            }
            RowWidth::Turned(span) => Self::TURNED_ROW + span,
        }
    }

    pub fn cost_of_all(self, widths: &[RowWidth]) -> usize {
        widths.iter().map(|&width| self.cost(width)).sum()
    }

    /// Returns whether sprites of these widths all fit on one scanline.
    pub fn fit(self, widths: &[RowWidth]) -> bool {
        widths.len() <= Self::SPRITES && self.cost_of_all(widths) <= self.clocks
    }
}
