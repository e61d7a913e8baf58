//! Models a board's SPI flash chip, from which a circuit fills its SPRAM and plays samples, and in which it saves.
//!
//! The chip starts asleep, as an iCE40 leaves it. Like a real one, it ignores a write that has not been enabled, and
//! anything but a request for its status while it is busy. Programming only clears bits, and erasing sets them.

use std::collections::BTreeMap;

use cartridge::{Cartridge, SECTOR_BYTES};

const PROGRAM: u8 = 0x02;
const READ: u8 = 0x03;
const READ_STATUS: u8 = 0x05;
const ENABLE_WRITE: u8 = 0x06;
const ERASE_SECTOR: u8 = 0x20;
const WAKE: u8 = 0xab;

const PAGE_BYTES: usize = 256;
const ERASED: u8 = 0xff;

// These are 100 µs, 0.7 ms and 45 ms.
const WAKING_CLOCKS: usize = 2520;
const PROGRAMMING_CLOCKS: usize = 17_600;
const ERASING_CLOCKS: usize = 1_130_000;

/// A write is one erase or program command, as the new value of each byte that it covers.
#[derive(Clone)]
pub struct Write {
    pub erases: bool,
    pub bytes: Vec<(usize, u8)>,
}

/// These are the contents of a chip, by sector. A missing sector is erased.
#[derive(Clone, Default)]
pub struct Contents(BTreeMap<usize, Vec<u8>>);

impl Contents {
    pub fn of(config: &Cartridge) -> Self {
        let mut contents = Self::default();
        if let Some((start, bytes)) = config.flash_contents() {
            (start..)
                .zip(bytes)
                .for_each(|(address, byte)| contents.set(address, byte));
        }
        contents
    }

    pub fn get(&self, address: usize) -> u8 {
        (self.0.get(&(address / SECTOR_BYTES))).map_or(ERASED, |it| it[address % SECTOR_BYTES])
    }

    pub fn set(&mut self, address: usize, byte: u8) {
        let sector = self.0.entry(address / SECTOR_BYTES);
        sector.or_insert_with(|| vec![ERASED; SECTOR_BYTES])[address % SECTOR_BYTES] = byte;
    }
}

#[derive(Default)]
pub struct Flash {
    pub contents: Contents,
    /// These are all the writes since power-on.
    pub writes: Vec<Write>,
    /// This counts the deselected clocks since the wake command.
    awake_for: Option<usize>,
    busy_for: usize,
    may_write: bool,
    sck: bool,
    /// This counts SCK's rising edges since the chip was selected.
    edges: usize,
    received: Vec<u8>,
    is_miso_low: bool,
}

impl Flash {
    pub fn new(contents: Contents) -> Self {
        Self {
            contents,
            ..Self::default()
        }
    }

    /// Lets some clocks pass in which the chip is not selected.
    pub fn wait(&mut self, clocks: usize) {
        self.awake_for = self.awake_for.map(|so_far| so_far + clocks);
        self.busy_for = self.busy_for.saturating_sub(clocks);
    }

    /// Takes the pins' levels in one clock, and returns the level of MISO in the next.
    pub fn clock(&mut self, [cs_n, sck, mosi]: [bool; 3]) -> bool {
        let was_high = std::mem::replace(&mut self.sck, sck);
        self.busy_for = self.busy_for.saturating_sub(1);
        if cs_n {
            if self.edges > 0 && self.edges.is_multiple_of(8) {
                self.obey();
            }
            (self.edges, self.is_miso_low) = (0, false);
            self.received.clear();
            self.awake_for = self.awake_for.map(|so_far| so_far + 1);
        } else if sck && !was_high {
            self.received.resize(self.edges / 8 + 1, 0);
            self.received[self.edges / 8] |= u8::from(mosi) << (7 - self.edges % 8);
            self.edges += 1;
        } else if was_high && !sck {
            self.is_miso_low = self
                .reply()
                .is_some_and(|byte| byte << (self.edges % 8) < 0x80);
        }
        !self.is_miso_low
    }

    fn is_awake(&self) -> bool {
        self.awake_for >= Some(WAKING_CLOCKS)
    }

    /// Returns the byte that is being sent.
    fn reply(&self) -> Option<u8> {
        match self.received[..self.edges / 8] {
            _ if !self.is_awake() => None,
            [READ_STATUS, ..] => Some(u8::from(self.may_write) << 1 | u8::from(self.busy_for > 0)),
            [READ, high, middle, low, ref sent @ ..] if self.busy_for == 0 => {
                Some(self.contents.get(address([high, middle, low]) + sent.len()))
            }
            _ => None,
        }
    }

    /// Carries out the command that has just ended.
    fn obey(&mut self) {
        match self.received[..] {
            [WAKE] => self.awake_for = Some(0),
            _ if !self.is_awake() || self.busy_for > 0 => {}
            [ENABLE_WRITE] => self.may_write = true,
            [ERASE_SECTOR, high, middle, low] if self.may_write => {
                let start = address([high, middle, low]) / SECTOR_BYTES * SECTOR_BYTES;
                let bytes = (start..start + SECTOR_BYTES)
                    .map(|at| (at, ERASED))
                    .collect();
                self.write(
                    Write {
                        erases: true,
                        bytes,
                    },
                    ERASING_CLOCKS,
                );
            }
            [PROGRAM, high, middle, low, ref data @ ..] if self.may_write => {
                // The address wraps within its page.
                let addresses =
                    (usize::from(low)..).map(|it| address([high, middle, 0]) + it % PAGE_BYTES);
                let bytes = addresses
                    .zip(data)
                    .map(|(at, byte)| (at, byte & self.contents.get(at)))
                    .collect();
                self.write(
                    Write {
                        erases: false,
                        bytes,
                    },
                    PROGRAMMING_CLOCKS,
                );
            }
            _ => {}
        }
    }

    fn write(&mut self, write: Write, clocks: usize) {
        for &(address, byte) in &write.bytes {
            self.contents.set(address, byte);
        }
        self.writes.push(write);
        (self.busy_for, self.may_write) = (clocks, false);
    }
}

fn address([high, middle, low]: [u8; 3]) -> usize {
    u32::from_be_bytes([0, high, middle, low]) as usize
}
