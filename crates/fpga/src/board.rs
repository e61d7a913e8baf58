//! Describes a board. Shipped boards and the user's own are read from the same kind of file.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use include_dir::{Dir, include_dir};

use super::board_file;
use super::family::Electrics;
use super::flash_chip::FlashChip;
use super::part::Part;
use hw::board::{VideoKind, Wiring};
use scene::files::folder_of;
use scene::store::{TextFile, read_text};
use scene::{Pads, Scene, spelling};

static BOARDS: Dir = include_dir!("$BOARDS");
static CONSTRAINTS: Dir = include_dir!("$CONSTRAINTS");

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
    /// These say where pins are to be found on the board. Each is a pin and its label.
    pub labels: Vec<(String, String)>,
    pub flash: FlashChip,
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

    /// Returns the names of the shipped boards that pass `has_room`. Boards with the same FPGA and the same flash
    /// have the same room, so each such pair is tried once.
    pub fn shipped_with_room(
        needs_spi: bool,
        mut has_room: impl FnMut(&Self) -> bool,
    ) -> Result<Vec<&'static str>> {
        let (mut names, mut verdicts) = (Vec::new(), HashMap::new());
        for name in Self::shipped_names() {
            let board = Self::shipped(name)?;
            let has_pins = !needs_spi || board.wiring.has_spi();
            let flash = &board.flash;
            let room = (
                board.part.name,
                flash.pins.is_ok(),
                flash.size,
                flash.assets.clone(),
            );
            if has_pins && *(verdicts.entry(room)).or_insert_with(|| has_room(&board)) {
                names.push(name);
            }
        }
        Ok(names)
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

    /// Adds the flash's pins to the pin file, for a design that uses the flash.
    pub(super) fn connect_flash(&mut self) {
        let (family, spec) = (self.part.family, self.part.family.spec());
        self.constraints += &format!(
            "\n{} The flash, which holds levels, samples and what a game saves\n{}",
            spec.comment, spec.flash_release
        );
        for (port, pin) in self.flash.pins.iter().flatten() {
            self.constraints += &family.pin_constraints(port, pin, Electrics::default());
        }
    }

    /// Makes the board send sound with its picture.
    pub fn use_hdmi(&mut self) -> Result<()> {
        ensure!(
            self.wiring.video == VideoKind::Tmds,
            "--hdmi needs a board whose FPGA drives the HDMI socket itself, and {} has no such socket: \
             leave --hdmi out, and take the sound from a pin",
            self.name
        );
        self.wiring.is_hdmi = true;
        Ok(())
    }

    pub fn pixel_mhz(&self) -> f64 {
        (self.wiring.pll).map_or(self.oscillator_mhz, |pll| pll.pixel_mhz())
    }
}
