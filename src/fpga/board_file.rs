//! Reads and checks a board file.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, anyhow, bail};
use serde::Deserialize;
use toml::{Spanned, Value};

use super::Board;
use super::part::{PARTS, Part};
use super::pin_file::{Assignment, PinFile, Pull};
use crate::hw::board::{Dividers, Family, PIXEL_MHZ, PllInput, VideoKind, Wiring};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Fields {
    #[serde(default)]
    description: String,
    part: Spanned<String>,
    package: Spanned<String>,
    speed: Option<Spanned<u8>>,
    clock_mhz: Spanned<f64>,
    #[serde(default)]
    pll_input: PllInput,
    video: Spanned<VideoKind>,
    color_bits: Option<Spanned<usize>>,
    #[serde(default)]
    active_low: Vec<Spanned<String>>,
    #[serde(default)]
    flash_high: Vec<u16>,
    loader: Option<Spanned<String>>,
    pin_file: Option<Spanned<PathBuf>>,
    pins: Option<BTreeMap<String, Spanned<Value>>>,
}

/// The long form of an entry in `[pins]`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PinFields {
    pin: Value,
    pull: Option<Pull>,
}

pub fn parse(
    path: &Path,
    text: &str,
    read_pin_file: impl FnOnce(&Path) -> Result<String>,
) -> Result<Board> {
    let fields = toml::from_str(text).with_context(|| path.display().to_string())?;
    let file = BoardFile { path, text, fields };
    let part = file.part()?;
    let pins = file.pins(part.family, read_pin_file)?;
    let wiring = file.wiring(part.family, &pins)?;
    pins.check(&wiring)?;
    let oscillator_mhz = *file.fields.clock_mhz.get_ref();
    let loader = file.fields.loader.as_ref();
    Ok(Board {
        name: (path.file_stem().unwrap_or_default().display()).to_string(),
        part,
        package: file.word("package", &file.fields.package)?,
        speed: file.speed(part.family)?,
        oscillator_mhz,
        pins: pins.pins(),
        constraints: pins.text_with_clock(oscillator_mhz)?,
        wiring,
        loader: loader.map(|name| file.word("loader", name)).transpose()?,
        description: file.fields.description,
    })
}

struct BoardFile<'a> {
    path: &'a Path,
    text: &'a str,
    fields: Fields,
}

impl BoardFile<'_> {
    fn line<T>(&self, value: &Spanned<T>) -> usize {
        self.text[..value.span().start].matches('\n').count() + 1
    }

    fn fault<T>(&self, key: &str, value: &Spanned<T>, problem: impl Display) -> Error {
        anyhow!(
            "{}:{}: `{key}`: {problem}",
            self.path.display(),
            self.line(value)
        )
    }

    /// A name that is safe to hand to a tool.
    fn word(&self, key: &str, value: &Spanned<String>) -> Result<String> {
        let word = value.get_ref();
        let allowed = |c: char| c.is_ascii_alphanumeric() || "_-:".contains(c);
        if !word.starts_with(|c: char| c.is_ascii_alphanumeric()) || !word.chars().all(allowed) {
            let problem = format!("{word:?} is not a name: use letters, digits, `_`, `-` and `:`");
            bail!(self.fault(key, value, problem));
        }
        Ok(word.clone())
    }

    fn part(&self) -> Result<&'static Part> {
        let name = &self.fields.part;
        Part::named(name.get_ref()).ok_or_else(|| {
            let known = PARTS.each_ref().map(|part| part.name).join(", ");
            let problem = format!("{:?} is not supported: use one of {known}", name.get_ref());
            self.fault("part", name, problem)
        })
    }

    fn speed(&self, family: Family) -> Result<u8> {
        match &self.fields.speed {
            None => Ok(6),
            Some(speed) if family == Family::Ice40 => {
                bail!(self.fault(
                    "speed",
                    speed,
                    "an iCE40 has no speed grade: remove this line"
                ))
            }
            Some(speed) if (6..=8).contains(speed.get_ref()) => Ok(*speed.get_ref()),
            Some(speed) => bail!(self.fault("speed", speed, "an ECP5's grade is 6, 7 or 8")),
        }
    }

    fn wiring(&self, family: Family, pins: &PinFile) -> Result<Wiring> {
        let video = *self.fields.video.get_ref();
        if video == VideoKind::Tmds && family != Family::Ecp5 {
            let problem = "\"tmds\" needs an ECP5: use \"vga\" or \"dvi-pmod\"";
            bail!(self.fault("video", &self.fields.video, problem));
        }
        Ok(Wiring {
            family,
            pll: self.pll(family)?,
            pll_input: self.fields.pll_input,
            video,
            color_bits: self.color_bits()?,
            connected: pins.ports(),
            active_low: self.active_low()?,
            flash_high: self.fields.flash_high.clone(),
        })
    }

    fn pll(&self, family: Family) -> Result<Option<Dividers>> {
        let clock = &self.fields.clock_mhz;
        let mhz = *clock.get_ref();
        if PIXEL_MHZ.contains(&mhz) && *self.fields.video.get_ref() != VideoKind::Tmds {
            return Ok(None);
        }
        let wanted = format!("{} to {} MHz", PIXEL_MHZ.start(), PIXEL_MHZ.end());
        let problem = if self.fields.package.get_ref().eq_ignore_ascii_case("vq100") {
            format!("the vq100 package has no PLL: use an oscillator of {wanted}")
        } else if let Some(dividers) = Dividers::find(family, mhz) {
            return Ok(Some(dividers));
        } else {
            format!(
                "the PLL cannot make a pixel clock of {wanted} from {mhz} MHz: use another \
                 oscillator, such as 12, 25, 48, 50 or 100 MHz"
            )
        };
        bail!(self.fault("clock_mhz", clock, problem))
    }

    fn color_bits(&self) -> Result<usize> {
        let Some(bits) = &self.fields.color_bits else {
            return Ok(4);
        };
        match (self.fields.video.get_ref(), *bits.get_ref()) {
            (_, 4) | (VideoKind::Vga, 1..=3) => Ok(*bits.get_ref()),
            (VideoKind::Vga, _) => bail!(self.fault("color_bits", bits, "give 1 to 4")),
            _ => bail!(self.fault("color_bits", bits, "DVI always has 4: remove this line")),
        }
    }

    fn active_low(&self) -> Result<Vec<String>> {
        let invertible = Wiring::invertible_ports();
        let checked = self.fields.active_low.iter().map(|port| {
            let name = port.get_ref();
            if !invertible.contains(&name.as_str()) {
                let problem = format!("{name:?} is not one of {}", invertible.join(", "));
                bail!(self.fault("active_low", port, problem));
            }
            Ok(name.clone())
        });
        checked.collect()
    }

    fn pins(&self, family: Family, read: impl FnOnce(&Path) -> Result<String>) -> Result<PinFile> {
        match (&self.fields.pin_file, &self.fields.pins) {
            (Some(path), None) => {
                let text = read(path.get_ref())
                    .map_err(|error| self.fault("pin_file", path, format!("{error:#}")))?;
                PinFile::parse(family, path.get_ref(), text)
            }
            (None, Some(table)) => {
                let entries = table
                    .iter()
                    .map(|(port, value)| self.pin(family, port, value));
                let mut assignments = entries.collect::<Result<Vec<_>>>()?;
                assignments.sort_by_key(|assignment| assignment.line);
                Ok(PinFile::compose(family, self.path, assignments))
            }
            _ => bail!(
                "{}: give either `pin_file` or a `[pins]` table, and not both",
                self.path.display()
            ),
        }
    }

    fn pin(&self, family: Family, port: &str, value: &Spanned<Value>) -> Result<Assignment> {
        let fields = match value.get_ref().clone() {
            table @ Value::Table(_) => (table.try_into())
                .map_err(|error: toml::de::Error| self.fault(port, value, error.message()))?,
            pin => PinFields { pin, pull: None },
        };
        let pin = match fields.pin {
            Value::Integer(number) => number.to_string(),
            Value::String(name) => name.to_ascii_uppercase(),
            _ => String::new(),
        };
        if pin.is_empty() || !pin.chars().all(|c| c.is_ascii_alphanumeric()) {
            let problem = "give a pin, such as 35, \"G2\" or { pin = 10, pull = \"up\" }";
            bail!(self.fault(port, value, problem));
        }
        if family == Family::Ice40 && fields.pull == Some(Pull::Down) {
            let problem = "an iCE40 cannot pull down: remove `pull`, and fit a resistor";
            bail!(self.fault(port, value, problem));
        }
        Ok(Assignment {
            port: port.to_owned(),
            pin,
            pull: fields.pull,
            line: self.line(value),
        })
    }
}
