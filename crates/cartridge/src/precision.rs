//! Numbers, positions and velocities all have eight bits of fraction. A scene that counts in sixteenths keeps the
//! lowest four at 0, so they make no logic.

use crate::FRACTION_BITS;

/// This is the number 1, and also the value of true.
pub const ONE: usize = 1 << FRACTION_BITS;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Precision {
    #[default]
    Sixteenths,
    Full,
}

impl Precision {
    /// Returns how many of the lowest bits are always 0.
    pub fn unused_bits(self) -> usize {
        match self {
            Self::Sixteenths => 4,
            Self::Full => 0,
        }
    }

    /// Returns the smallest number above 0.
    pub fn resolution(self) -> usize {
        1 << self.unused_bits()
    }

    /// Returns a mask of the bits that are used.
    pub fn mask(self) -> usize {
        usize::MAX << self.unused_bits()
    }
}
