//! This module reads NES patterns from `.chr` files, and the palettes that give them colours.

use std::f64::consts::PI;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Result, ensure};

use crate::Rgb;
use crate::image::{Image, PixelBudget, Pixels, nearest_color};
use crate::store::Store;
use crate::value::{Data, Table, Value};

const PATTERN_BYTES: usize = 16;
const BANK_BYTES: usize = 256 * PATTERN_BYTES;
const COLUMNS: usize = 16;
const GREYS: [u8; 4] = [0x0f, 0x00, 0x10, 0x30];

/// A palette holds NES colour numbers, four to a subpalette.
pub struct Palette(Vec<u8>);

impl Palette {
    pub fn read(keys: Table, folder: &Path, store: &mut Store) -> Result<Self> {
        let Some(value) = keys.get("palette") else {
            return Ok(Self(GREYS.into()));
        };
        let numbers = match &value.data {
            Data::Text(name) => store
                .read_asset(&folder.join(name))
                .map_err(|error| value.error(error))?,
            _ => (value.items().iter().map(|it| Ok(it.whole(0..=63)? as u8)))
                .collect::<Result<_>>()?,
        };
        if ![4, 16, 32].contains(&numbers.len()) || numbers.iter().any(|&number| number > 63) {
            return Err(value.error(
                "a palette is 4, 16 or 32 of the console's colour numbers; name the .pal file that NEXXT \
                 saves, or list them, as in [0x0f, 0x16, 0x27, 0x30]",
            ));
        }
        Ok(Self(numbers))
    }

    /// Returns the colour that shows where a pattern has colour 0.
    pub fn background(&self) -> Rgb {
        nearest_color(color(self.0[0]))
    }

    /// Returns a subpalette. `wanted` comes from a nametable's attributes, and is added to the
    /// `subpalette` key.
    pub fn choose(&self, keys: Table, wanted: usize) -> Result<&[u8; 4]> {
        let all = self.0.as_chunks().0;
        let own = keys.optional("subpalette", |it| it.whole(0..=all.len() - 1))?;
        Ok(&all[(own.unwrap_or(0) + wanted) % all.len()])
    }
}

/// Reads a `.chr` file as a sheet with sixteen patterns in each row.
pub fn read_patterns(
    keys: Table,
    file: &Value,
    path: &Path,
    colors: &[u8; 4],
    store: &mut Store,
) -> Result<Rc<Image>> {
    let bank = keys.optional("bank", |it| it.whole(0..=254))?;
    let variant = [&colors[..], &[bank.map_or(0, |bank| bank as u8 + 1)]].concat();
    let decode =
        |bytes: &[u8], pixel_budget: &mut PixelBudget| decode(bytes, bank, colors, pixel_budget);
    store
        .read_image_with(path, &variant, decode)
        .map_err(|error| file.error(error))
}

fn decode(
    bytes: &[u8],
    bank: Option<usize>,
    colors: &[u8; 4],
    pixel_budget: &mut PixelBudget,
) -> Result<Image> {
    ensure!(
        !bytes.is_empty() && bytes.len().is_multiple_of(PATTERN_BYTES),
        "it has {} bytes, and NES patterns have {PATTERN_BYTES} each; save them without compression",
        bytes.len()
    );
    let bytes = bank.map_or(bytes, |bank| {
        bytes.chunks(BANK_BYTES).nth(bank).unwrap_or_default()
    });
    ensure!(
        !bytes.is_empty(),
        "it has no such `bank`; they count from 0, and have 256 patterns each"
    );
    let count = bytes.len() / PATTERN_BYTES;
    let size = pixel_budget.take([8 * count.min(COLUMNS), 8 * count.div_ceil(COLUMNS)])?;
    let colors = colors.map(color);
    let pixel = |x: usize, y: usize| {
        let row = (y / 8 * COLUMNS + x / 8) * PATTERN_BYTES + y % 8;
        let bit = |plane: usize| {
            bytes
                .get(row + 8 * plane)
                .map_or(0, |bits| bits >> (7 - x % 8) & 1)
        };
        match usize::from(bit(1) << 1 | bit(0)) {
            0 => Pixels::CLEAR,
            ink => [colors[ink][0], colors[ink][1], colors[ink][2], 255],
        }
    };
    Ok(Pixels::from_fn(size, pixel).into())
}

/// Converts an NES colour number to RGB, as an NTSC television would. The console has no table of colours: it
/// sends a square wave between two voltages, whose phase is the hue.
fn color(number: u8) -> [u8; 3] {
    const LOW: [f64; 4] = [0.228, 0.312, 0.552, 0.880];
    const HIGH: [f64; 4] = [0.616, 0.840, 1.100, 1.100];
    let (level, hue) = (usize::from(number >> 4), number & 15);
    let (black, white) = (LOW[1], HIGH[3]);
    let [low, high] = match hue {
        0 => [HIGH[level]; 2],
        13 => [LOW[level]; 2],
        14.. => [black; 2],
        _ => [LOW[level], HIGH[level]],
    }
    .map(|volts| (volts - black) / (white - black));
    let (luma, chroma) = ((low + high) / 2.0, (high - low) * 2.0 / PI);
    // Hue 8 is in phase with the colour burst, which lies on the negative U axis.
    let (v, u) = ((f64::from(hue) - 2.0) * PI / 6.0).sin_cos();
    [1.140 * v, -0.395 * u - 0.581 * v, 2.032 * u]
        .map(|it| (255.0 * (luma + chroma * it)).round() as u8)
}
