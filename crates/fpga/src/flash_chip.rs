//! Reads the keys of a board file that describe its flash chip: the pins, and what lies where in it.

use std::ops::Range;

use anyhow::Result;

use super::board_file::pin_name;
use super::part::Part;
use super::pin_file::is_same_pin;
use scene::value::{Table, Value};

pub const KEYS: [&str; 8] = [
    "flash_pins",
    "flash_high",
    "flash_size",
    "flash_locked",
    "bitstream_at",
    "assets_at",
    "assets_end",
    "assets_alternate",
];

/// Programmers erase whole blocks of this size, so each file must start on one.
const ERASE_BLOCK: usize = 0x1_0000;
/// The engine sends addresses of three bytes.
const LARGEST: usize = 1 << 24;

/// A UP5K in the sg48 package reads its bitstream through these pins.
const SG48_PINS: [(&str, &str); 4] = [
    ("cs_n", "16"),
    ("sck", "15"),
    ("mosi", "14"),
    ("miso", "17"),
];

/// A bootloader lies at the start of the flash, and takes files over USB by DFU.
struct Bootloader {
    /// This is openFPGALoader's name for the board.
    loader: &'static str,
    /// The bootloader ends here, and puts the user's bitstream here whatever it is told.
    bitstream_at: usize,
    /// This DFU alternate takes a second file, which lands in this range.
    second_file: Option<(u8, Range<usize>)>,
}

const BOOTLOADERS: [Bootloader; 4] = [
    Bootloader {
        loader: "fomu",
        bitstream_at: 0x4_0000,
        second_file: None,
    },
    Bootloader {
        loader: "icebreaker-bitsy",
        bitstream_at: 0x8_0000,
        second_file: Some((1, 0xa_0000..0xc_0000)),
    },
    Bootloader {
        loader: "orangeCrab",
        bitstream_at: 0x8_0000,
        second_file: None,
    },
    Bootloader {
        loader: "ulx3s_dfu",
        bitstream_at: 0x20_0000,
        second_file: None,
    },
];

#[derive(Clone, Debug)]
pub struct FlashChip {
    /// These are the ports and pins of a design that uses the flash. The error says why none can.
    pub pins: Result<Vec<(String, String)>, String>,
    pub size: usize,
    /// The chip is sold write-protected.
    pub is_locked: bool,
    /// Nothing below this address is ever written.
    pub bitstream_at: usize,
    pub assets: Range<usize>,
    pub delivery: Delivery,
}

/// This says how a design's assets reach the flash.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Delivery {
    /// They follow the bitstream in its file.
    WithBitstream,
    /// They are a file of their own, which is written at their address.
    AtAddress,
    /// They are a file of their own, which is sent to this DFU alternate of a bootloader.
    ToAlternate(u8),
}

impl FlashChip {
    /// `taken` lists the board's other ports, each with its pin.
    pub fn read(
        keys: Table,
        part: &Part,
        package: &str,
        loader: Option<&str>,
        taken: &[(String, String)],
    ) -> Result<Self> {
        let bootloader = BOOTLOADERS.iter().find(|it| Some(it.loader) == loader);
        let size = keys.optional("flash_size", |it| it.whole(ERASE_BLOCK..=LARGEST))?;
        let size = size.unwrap_or(LARGEST);
        let bitstream_at = keys.optional("bitstream_at", |it| match (address(it, 0, size)?, bootloader) {
            (stated, Some(known)) if stated != known.bitstream_at => Err(it.error(format!(
                "the bootloader of {} lies below {:#x}, and puts the bitstream there; give that address",
                known.loader, known.bitstream_at
            ))),
            (stated, _) => Ok(stated),
        })?;
        let bitstream_at = bitstream_at
            .or(bootloader.map(|it| it.bitstream_at))
            .unwrap_or(0);
        let free = bitstream_at + part.bitstream_room;

        let second_file = bootloader.and_then(|it| it.second_file.clone());
        let (known_alternate, known_range) = second_file.unzip();
        let usual = known_range.clone().unwrap_or(free..size);
        let start = keys.optional("assets_at", |it| match address(it, free, size)? {
            stated if known_range.is_some() && stated != usual.start => Err(it.error(format!(
                "the bootloader puts the assets at {:#x}; give that address",
                usual.start
            ))),
            stated => Ok(stated),
        })?;
        let start = start.unwrap_or(usual.start);
        let end = keys.optional("assets_end", |it| address(it, start, usual.end))?;
        let alternate = keys.optional("assets_alternate", |it| Ok(it.whole(1..=255)? as u8))?;
        let delivery = match alternate.or(known_alternate) {
            Some(alternate) => Delivery::ToAlternate(alternate),
            None if part.family.spec().loads_directly => Delivery::AtAddress,
            None => Delivery::WithBitstream,
        };

        let mut pins = pins(keys, part, package, taken)?;
        if delivery == Delivery::AtAddress && bootloader.is_some() {
            pins = Err("its bootloader writes nothing but the bitstream: give `assets_alternate` if it can".to_owned());
        }
        Ok(Self {
            pins,
            size,
            is_locked: keys
                .optional("flash_locked", Value::truth)?
                .unwrap_or(false),
            bitstream_at,
            assets: start..end.unwrap_or(usual.end),
            delivery,
        })
    }
}

fn address(value: &Value, least: usize, most: usize) -> Result<usize> {
    let address = value.whole(0..=u32::MAX as usize)?;
    let problem = match address {
        _ if address < least => {
            format!("is inside what comes before it in the flash; give {least:#x} or more")
        }
        _ if address > most => {
            format!("is beyond the flash that can be written; give {most:#x} or less")
        }
        _ if address % ERASE_BLOCK != 0 => {
            format!("is inside an erase block; give a multiple of {ERASE_BLOCK:#x}")
        }
        _ => return Ok(address),
    };
    Err(value.error(format!("{address:#x} {problem}")))
}

/// Returns the flash's ports with their pins, or else the reason why the flash cannot be used.
fn pins(
    keys: Table,
    part: &Part,
    package: &str,
    taken: &[(String, String)],
) -> Result<Result<Vec<(String, String)>, String>> {
    let has_clock_pin = part.family.flash_clock().is_none();
    let signals: Vec<_> = (SG48_PINS.iter().map(|it| it.0))
        .filter(|&it| has_clock_pin || it != "sck")
        .collect();
    let high = keys
        .each("flash_high")
        .iter()
        .map(pin_name)
        .collect::<Result<Vec<_>>>()?;
    let mut pins = Vec::new();
    if let Some(table) = keys.optional("flash_pins", |it| it.table(&signals))? {
        for signal in signals {
            pins.push((
                format!("flash_{signal}"),
                pin_name(table.required(signal, "16")?)?,
            ));
        }
    } else if part.has_spram && package.eq_ignore_ascii_case("sg48") {
        pins.extend(SG48_PINS.map(|(signal, pin)| (format!("flash_{signal}"), pin.to_owned())));
    } else {
        return Ok(Err("its board file has no `flash_pins`".to_owned()));
    }
    let names = (0..high.len()).map(|number| match high.len() {
        1 => "flash_high".to_owned(),
        _ => format!("flash_high_{number}"),
    });
    pins.extend(names.zip(high.iter().cloned()));

    for (index, (_, pin)) in pins.iter().enumerate() {
        if let Some((user, _)) = taken
            .iter()
            .chain(&pins[..index])
            .find(|it| is_same_pin(&it.1, pin))
        {
            return Ok(Err(format!(
                "`{user}` is on the flash's pin {pin}: give it another"
            )));
        }
    }
    Ok(Ok(pins))
}
