//! Describes a board. Shipped boards and the user's own are read from the same kind of file.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use include_dir::{Dir, include_dir};

use super::board_file;
use super::part::Part;
use hw::board::Wiring;
use scene::files::folder_of;
use scene::store::{TextFile, read_text};
use scene::{Pads, Scene, spelling};

static BOARDS: Dir = include_dir!("$BOARDS");
static CONSTRAINTS: Dir = include_dir!("$CONSTRAINTS");

/// A UP5K in the sg48 package reads its bitstream through these pins.
const FLASH_PINS: [(&str, u16); 4] = [
    ("flash_cs_n", 16),
    ("flash_sck", 15),
    ("flash_mosi", 14),
    ("flash_miso", 17),
];

/// This is a board whose file has passed every check.
#[derive(Clone, Debug)]
pub struct Board {
    pub name: String,
    pub description: String,
    pub part: &'static Part,
    pub package: String,
    /// This is the speed grade, if the family has any.
    pub speed: u8,
    pub oscillator_mhz: f64,
    pub wiring: Wiring,
    /// This is the text of the pin file.
    pub constraints: String,
    /// These are the ports in the pin file, each with its pin.
    pub pins: Vec<(String, String)>,
    /// This is openFPGALoader's name for the board.
    pub loader: Option<String>,
    /// These are the paths of the user's board file and pin file. A shipped board has none.
    pub sources: Vec<PathBuf>,
}

impl Board {
    /// Loads a shipped board by its name, or else a board file by its path.
    pub fn load(name: impl AsRef<Path>) -> Result<Self> {
        let path = name.as_ref();
        let names = Self::shipped_names();
        if let Some(name) = names.iter().find(|name| Path::new(name) == path) {
            return Self::shipped(name);
        }
        if !path.is_file() {
            let name = path.to_string_lossy();
            bail!(
                "there is no board `{name}`{}: give the path of a board file, or one of {}",
                spelling::hint(spelling::closest(&name, &names)),
                names.join(", ")
            );
        }
        let mut sources = vec![path.to_owned()];
        let board = board_file::parse(path, &read_text(path, TextFile::Board)?, |pin_file| {
            read_text(
                sources.push_mut(folder_of(path).join(pin_file)),
                TextFile::Board,
            )
        })?;
        Ok(Self { sources, ..board })
    }

    pub fn shipped_names() -> Vec<&'static str> {
        let stems = BOARDS.files().filter_map(|file| file.path().file_stem());
        let mut names: Vec<_> = stems.filter_map(|stem| stem.to_str()).collect();
        names.sort_unstable();
        names
    }

    fn shipped(name: &str) -> Result<Self> {
        let embedded = |folder: &Dir<'static>, path: &Path| {
            let file = path.file_name().and_then(|name| folder.get_file(name));
            let text = file.and_then(|file| file.contents_utf8());
            text.map(str::to_owned).context("it is not built in")
        };
        let path = Path::new(name).with_extension("toml");
        board_file::parse(&path, &embedded(&BOARDS, &path)?, |pin_file| {
            embedded(&CONSTRAINTS, pin_file)
        })
    }

    /// Returns a warning if the board lacks a button that `scene` needs.
    pub fn button_warning(&self, scene: &Scene) -> Option<String> {
        let missing = scene.missing_buttons(Pads(self.wiring.keys()));
        (missing != Pads::default()).then(|| format!(
        "{} has no button for `{missing}`. Use a board with pads, or let others stand in, under [buttons].",
        self.name
    ))
    }

    /// Returns the lines that the pin file needs for filling SPRAM from flash. The error is `None` if the
    /// part has no SPRAM, and otherwise says why the SPRAM cannot be filled.
    pub fn flash_pins(&self) -> Result<String, Option<String>> {
        if !self.part.has_spram {
            return Err(None);
        }
        if !self.package.eq_ignore_ascii_case("sg48") {
            return Err(Some(
                "the flash's pins are known only for the sg48 package".to_owned(),
            ));
        }
        let high = &self.wiring.flash_high;
        let names = (0..high.len()).map(|number| match high.len() {
            1 => "flash_high".to_owned(),
            _ => format!("flash_high_{number}"),
        });
        let wanted = FLASH_PINS.map(|(port, pin)| (port.to_owned(), pin));
        let mut lines =
            "\n# The flash, which fills the SPRAM, and holds samples and what a game saves\n"
                .to_owned();
        for (port, pin) in wanted.into_iter().chain(names.zip(high.iter().copied())) {
            if let Some((user, _)) = self.pins.iter().find(|(_, taken)| taken.parse() == Ok(pin)) {
                return Err(Some(format!(
                    "`{user}` is on the flash's pin {pin}: give it another"
                )));
            }
            lines += &self.part.family.pin_location(&port, &pin.to_string());
            lines.push('\n');
        }
        Ok(lines)
    }

    pub fn pixel_mhz(&self) -> f64 {
        (self.wiring.pll).map_or(self.oscillator_mhz, |pll| pll.pixel_mhz())
    }
}
