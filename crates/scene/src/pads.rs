//! This module names the buttons of the two pads, as rules and recordings write them.

use std::fmt;
use std::str::FromStr;

use anyhow::{Error, Result, bail, ensure};

/// The names are in the order of the buttons' bits.
pub const BUTTON_NAMES: [&str; 16] = [
    "up", "down", "left", "right", "a", "b", "start", "select", //
    "up2", "down2", "left2", "right2", "a2", "b2", "start2", "select2",
];

/// This bit mask says which buttons of the two pads are down. It is parsed and printed as in a recording,
/// such as `left a up2`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pads(pub u16);

impl Pads {
    pub fn named(name: &str) -> Option<Self> {
        let bit = BUTTON_NAMES.iter().position(|known| *known == name)?;
        Some(Self(1 << bit))
    }

    /// Returns the bit index of each button that is down.
    pub fn bits(self) -> impl Iterator<Item = usize> {
        (0..BUTTON_NAMES.len()).filter(move |bit| (self.0 >> bit) & 1 == 1)
    }

    /// Returns whether up, down, left and right are held on `pad` 0 or 1.
    pub fn directions(self, pad: usize) -> [bool; 4] {
        [0, 1, 2, 3].map(|bit| (self.0 >> (8 * pad + bit)) & 1 == 1)
    }

    /// Returns the state in which the first pad holds the given directions: up, down, left and right.
    pub fn from_directions(held: [bool; 4]) -> Self {
        Self((held.into_iter().rev()).fold(0, |higher, down| 2 * higher + u16::from(down)))
    }
}

impl std::ops::BitOr for Pads {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl FromStr for Pads {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let names: Vec<_> = text.split_whitespace().collect();
        let mut pads = Self::default();
        for &name in &names {
            match Self::named(name) {
                Some(button) => pads = pads | button,
                None if name == "none" => ensure!(
                    names.len() == 1,
                    "`none` must stand alone: remove it or the rest"
                ),
                None => bail!(
                    "{name:?} is not a button: use up, down, left, right, a, b, start, select or \
                     none, and up2, a2 and so on for the second pad"
                ),
            }
        }
        Ok(pads)
    }
}

impl fmt::Display for Pads {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let names: Vec<_> = self.bits().map(|bit| BUTTON_NAMES[bit]).collect();
        match names[..] {
            [] => write!(f, "none"),
            _ => write!(f, "{}", names.join(" ")),
        }
    }
}

/// These are the buttons that steer a player, by their bits in a pad.
#[derive(Clone, Copy)]
pub enum Button {
    Up,
    Down,
    Left,
    Right,
    A,
}

impl Button {
    /// Returns this button of pad 0 or 1.
    pub fn on(self, pad: usize) -> Pads {
        Pads(1 << (8 * pad + self as usize))
    }
}
