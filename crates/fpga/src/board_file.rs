//! Reads and checks a board file.

use std::path::Path;

use anyhow::Result;

use super::Board;
use super::family::{Electrics, FAMILIES, Family, Pull};
use super::flash_chip::{self, FlashChip};
use super::part::Part;
use super::pin_file::{Assignment, PinFile};
use hw::board::{Dividers, Lvds, PIXEL_MHZ, PllInput, VideoKind, Wiring};
use scene::value::{Data, Table, Value};
use scene::{document, spelling};

const KEYS: [&str; 14] = [
    "description",
    "part",
    "package",
    "speed",
    "clock_mhz",
    "pll_input",
    "video",
    "color_bits",
    "active_low",
    "lvds",
    "labels",
    "loader",
    "pin_file",
    "pins",
];
const VIDEO_KINDS: [(&str, VideoKind); 3] = [
    ("vga", VideoKind::Vga),
    ("dvi-pmod", VideoKind::DviPmod),
    ("tmds", VideoKind::Tmds),
];

pub fn parse(
    path: &Path,
    text: &str,
    read_pin_file: impl FnOnce(&Path) -> Result<String>,
) -> Result<Board> {
    let document = document::parse(text, &path.to_string_lossy())?;
    let known = [&KEYS[..], &flash_chip::KEYS].concat();
    let keys = document.table(&known)?;
    for name in ["pins", "labels"] {
        if let Some(table) = keys.optional(name, Value::open_table)? {
            table.forbid(
                &known,
                &format!("this is a key of the board; move it above [{name}]"),
            )?;
        }
    }
    let part = part(keys.required("part", "\"iCE40UP5K\"")?)?;
    let package = word(keys.required("package", "\"sg48\"")?)?;
    let clock = keys.required("clock_mhz", "12")?;
    let oscillator_mhz = clock.number()?;
    let video = video(keys.required("video", "\"vga\"")?, part.family)?;
    let pins = pins(keys, part.family, path, read_pin_file)?;
    let inputs = [("pad", PllInput::Pad), ("core", PllInput::Core)];
    let buffers = [("emulated", Lvds::Emulated), ("true", Lvds::True)];
    let wiring = Wiring {
        primitives: part.family,
        pll: pll(clock, part.family, video, &package)?,
        pll_input: keys
            .optional("pll_input", |it| it.choice(&inputs))?
            .unwrap_or_default(),
        video,
        lvds: keys
            .optional("lvds", |it| it.choice(&buffers))?
            .unwrap_or_default(),
        is_hdmi: false,
        color_bits: keys
            .optional("color_bits", |it| color_bits(it, video))?
            .unwrap_or(4),
        connected: pins.ports(),
        active_low: keys
            .each("active_low")
            .iter()
            .map(invertible)
            .collect::<Result<_>>()?,
        flash_high: keys.each("flash_high").len(),
    };
    pins.check(&wiring)?;
    let loader = keys.optional("loader", word)?;
    let label = |(pin, label): &(String, Value)| Ok((pin.clone(), label.text()?.to_owned()));
    Ok(Board {
        name: (path.file_stem().unwrap_or_default().display()).to_string(),
        flash: FlashChip::read(keys, part, &package, loader.as_deref(), &pins.pins())?,
        part,
        package,
        speed: keys
            .optional("speed", |it| speed(it, part.family))?
            .unwrap_or(6),
        oscillator_mhz,
        pins: pins.pins(),
        constraints: pins.text_with_clock(oscillator_mhz)?,
        wiring,
        sources: Vec::new(),
        loader,
        labels: keys
            .named("labels")?
            .iter()
            .map(label)
            .collect::<Result<_>>()?,
        description: keys
            .optional("description", Value::text)?
            .unwrap_or_default()
            .to_owned(),
    })
}

/// Reads a name, and checks that it is safe to pass to a tool.
fn word(value: &Value) -> Result<String> {
    let word = value.text()?;
    let allowed = |c: char| c.is_ascii_alphanumeric() || "_-:".contains(c);
    if !word.starts_with(|c: char| c.is_ascii_alphanumeric()) || !word.chars().all(allowed) {
        return Err(value.error(format!(
            "{word:?} is not a name; use letters, digits, `_`, `-` and `:`"
        )));
    }
    Ok(word.to_owned())
}

fn part(value: &Value) -> Result<&'static Part> {
    let name = value.text()?;
    let known: Vec<_> = Part::all().map(|part| part.name).collect();
    Part::named(name).ok_or_else(|| {
        let hint = spelling::hint(spelling::closest(name, &known));
        value.error(format!(
            "{name:?} is not supported{hint}; use one of {}",
            known.join(", ")
        ))
    })
}

fn speed(value: &Value, family: &dyn Family) -> Result<u8> {
    let Some(grades) = family.spec().speed_grades.clone() else {
        let name = family.spec().with_article();
        return Err(value.error(format!("{name} has no speed grade; remove this line")));
    };
    Ok(value.whole(grades)? as u8)
}

fn video(value: &Value, family: &dyn Family) -> Result<VideoKind> {
    let video = value.choice(&VIDEO_KINDS)?;
    if video == VideoKind::Tmds && !family.spec().has_tmds {
        let able = FAMILIES.iter().filter(|other| other.spec().has_tmds);
        let names: Vec<_> = able.map(|other| other.spec().with_article()).collect();
        return Err(value.error(format!(
            "\"tmds\" needs {}; use \"vga\" or \"dvi-pmod\"",
            names.join(" or ")
        )));
    }
    Ok(video)
}

fn pll(
    clock: &Value,
    family: &dyn Family,
    video: VideoKind,
    package: &str,
) -> Result<Option<Dividers>> {
    let mhz = clock.number()?;
    if PIXEL_MHZ.contains(&mhz) && video != VideoKind::Tmds {
        return Ok(None);
    }
    let wanted = format!("{} to {} MHz", PIXEL_MHZ.start(), PIXEL_MHZ.end());
    if package.eq_ignore_ascii_case("vq100") {
        return Err(clock.error(format!(
            "the vq100 package has no PLL; use an oscillator of {wanted}"
        )));
    }
    Dividers::find(family.pll_limits(), mhz)
        .map(Some)
        .ok_or_else(|| {
            clock.error(format!(
                "the PLL cannot make a pixel clock of {wanted} from {mhz} MHz; use another \
             oscillator, such as 12, 25, 48, 50 or 100 MHz"
            ))
        })
}

fn color_bits(value: &Value, video: VideoKind) -> Result<usize> {
    match (value.whole(1..=4)?, video) {
        (bits @ 4, _) | (bits, VideoKind::Vga) => Ok(bits),
        _ => Err(value.error("DVI always has 4; remove this line")),
    }
}

fn invertible(port: &Value) -> Result<String> {
    let choices: Vec<_> = Wiring::invertible_ports()
        .into_iter()
        .map(|it| (it, it))
        .collect();
    port.choice(&choices).map(str::to_owned)
}

fn pins(
    keys: Table,
    family: &'static dyn Family,
    path: &Path,
    read: impl FnOnce(&Path) -> Result<String>,
) -> Result<PinFile> {
    match (keys.get("pin_file"), keys.get("pins")) {
        (Some(name), None) => {
            let path = Path::new(name.text()?);
            PinFile::parse(family, path, read(path).map_err(|error| name.error(error))?)
        }
        (None, Some(table)) => {
            let entries = table.open_table()?.entries.iter();
            let assignments = entries.map(|(port, value)| pin(family, port, value));
            Ok(PinFile::compose(
                family,
                path,
                assignments.collect::<Result<_>>()?,
            ))
        }
        _ => Err(keys
            .location
            .error("give either `pin_file` or a `[pins]` table, and not both")),
    }
}

fn pin(family: &dyn Family, port: &str, value: &Value) -> Result<Assignment> {
    let (pin, electrics) = match value.data {
        Data::Table(_) => {
            let keys = value.table(&["pin", "pull", "volts"])?;
            let pulls = [("up", Pull::Up), ("down", Pull::Down)];
            let electrics = Electrics {
                pull: keys.optional("pull", |it| it.choice(&pulls))?,
                decivolts: keys.optional("volts", decivolts)?,
            };
            (keys.required("pin", "10")?, electrics)
        }
        _ => (value, Electrics::default()),
    };
    if electrics.pull == Some(Pull::Down) && !family.spec().can_pull_down {
        let name = family.spec().with_article();
        return Err(value.error(format!(
            "{name} cannot pull down; remove `pull`, and fit a resistor"
        )));
    }
    Ok(Assignment {
        port: port.to_owned(),
        pin: pin_name(pin)?,
        electrics,
        line: value.location.line,
    })
}

pub fn pin_name(value: &Value) -> Result<String> {
    let pin = match &value.data {
        Data::Integer(number) => number.to_string(),
        Data::Text(name) => name.to_ascii_uppercase(),
        _ => String::new(),
    };
    if pin.is_empty() || !pin.chars().all(|c| c.is_ascii_alphanumeric()) {
        return Err(value.error("give a pin, such as 35 or \"G2\""));
    }
    Ok(pin)
}

fn decivolts(value: &Value) -> Result<u8> {
    let volts = value.number()?;
    let mut standards = [12, 15, 18, 25, 33].into_iter();
    let found = standards.find(|&tenths| f64::from(tenths) / 10.0 == volts);
    found.ok_or_else(|| value.expected("1.2, 1.5, 1.8, 2.5 or 3.3"))
}
