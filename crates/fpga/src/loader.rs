//! Loads a bitstream and its assets into a board with openFPGALoader.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};

use super::flash_chip::Delivery;
use super::outputs::ASSETS;
use super::{Board, Design};
use platform::tools::{Tool, killed_with_parent};

const NO_ACCESS: &str = if cfg!(windows) {
    "Windows has no driver through which the board can be loaded: give the first interface of its USB \
     device the WinUSB driver with Zadig (https://zadig.akeo.ie)"
} else if cfg!(target_os = "linux") {
    "you have no permission to use the board's USB device: install openFPGALoader's udev \
     rules (99-openfpgaloader.rules), join the group `plugdev`, and plug the board in again"
} else {
    "the board's USB device cannot be opened: allow the accessory, and plug the board in again"
};

/// With an iCE40, openFPGALoader prints one of these and still exits with 0.
const FAILURES: [&str; 3] = ["FAIL", "Fail", "Verification failed"];

/// Each entry lists messages from openFPGALoader or its libftdi, in lower case, and says what to do about
/// them.
const REMEDIES: [(&[&str], &str); 8] = [
    (
        &["cannot find board"],
        "this openFPGALoader does not know the board: install a newer one, and check the board file's \
         `loader` against `openFPGALoader --list-boards`",
    ),
    (
        &["dfu init failed"],
        "no bootloader was found: hold the board's button while you plug it in, and check that you have \
         permission to use its USB device",
    ),
    (
        &["usb_open() failed", "permission", "access denied"],
        NO_ACCESS,
    ),
    (
        &["unable to claim usb device"],
        "another program has the board's USB device: close any serial terminal, and try again",
    ),
    (
        &["device not found", "no device found"],
        "no board was found: plug it in, with a USB cable that carries data and not only power",
    ),
    (
        &["idcode"],
        "the FPGA is not the one that the bitstream is for: check the part printed on the chip \
         against `spritegate boards`",
    ),
    (
        &["verification failed"],
        "the flash chip does not hold what was written to it: try again with another cable or \
         USB port, and check that the chip is not write-protected",
    ),
    (
        &["wait for cdone fail"],
        "the FPGA did not start from its flash chip: check the board's jumpers, and the part \
         printed on the chip against `spritegate boards`",
    ),
];

/// After writing an ECP5's flash, openFPGALoader prints this and restarts the FPGA. That fails if the flash has no
/// bitstream yet, and some versions do it even when told not to.
const RESTART: &str = "Refresh:";

pub struct Loader {
    name: String,
    is_permanent: bool,
}

impl Loader {
    /// Fails if the board's file does not say how to load it. A permanent design survives power-off.
    pub fn new(board: &Board, is_permanent: bool) -> Result<Self> {
        let name = board.loader.clone().with_context(|| {
            format!(
                "the board file of {} has no `loader`: add the board's name from \
                 `openFPGALoader --list-boards`",
                board.name
            )
        })?;
        Ok(Self { name, is_permanent })
    }

    /// Loads a design that has been built into `folder`.
    pub fn load(&self, design: &Design, folder: &Path) -> Result<()> {
        let steps = self.steps(design, &std::path::absolute(folder)?);
        for (number, arguments) in (1..).zip(&steps) {
            let mut command = killed_with_parent(Tool::OpenFpgaLoader.command()?);
            run(
                command.args(arguments),
                (number < steps.len()).then_some(RESTART),
            )?;
        }
        Ok(())
    }

    /// Returns the arguments of each run of openFPGALoader. The bitstream goes last, since the FPGA starts on it.
    pub fn steps(&self, design: &Design, folder: &Path) -> Vec<Vec<OsString>> {
        let Board { part, flash, .. } = &design.board;
        let spec = part.family.spec();
        let step = |options: &[&str], file: Option<&str>| {
            let words = ["-b", &self.name]
                .into_iter()
                .chain(options.iter().copied());
            let file = file.map(|name| folder.join(name).into());
            words.map(OsString::from).chain(file).collect()
        };
        let mut steps = Vec::new();
        let writes_bitstream = self.is_permanent || !spec.loads_directly;
        if flash.is_locked && (writes_bitstream || design.uses_flash) {
            // With a file, this option would put the protection back, and no game could save.
            steps.push(step(&["--unprotect-flash"], None));
        }
        if let Some(address) = design.separate_assets() {
            steps.push(match flash.delivery {
                Delivery::ToAlternate(number) => {
                    step(&["--altsetting", &number.to_string()], Some(ASSETS))
                }
                _ => {
                    let place = ["--verify", "-o", &address.to_string()];
                    step(&[spec.data_options, &place].concat(), Some(ASSETS))
                }
            });
        }
        let (mut options, address) = (Vec::new(), flash.bitstream_at.to_string());
        if writes_bitstream {
            options.extend(spec.loads_directly.then_some("-f"));
            options.push("--verify");
            if flash.bitstream_at > 0 {
                options.extend(["-o", &address]);
            }
        }
        steps.push(step(&options, Some(part.bitstream())));
        steps
    }
}

/// Runs one command. If it prints `done`, nothing that goes wrong after that matters.
fn run(command: &mut Command, done: Option<&str>) -> Result<()> {
    let (mut output, writer) = io::pipe()?;
    command
        .stdin(Stdio::null())
        .stdout(writer.try_clone()?)
        .stderr(writer);
    let mut child = command.spawn().context("openFPGALoader does not start")?;
    // The pipe ends only when the command's copies of it are closed too.
    command.stdout(Stdio::null()).stderr(Stdio::null());

    let (mut said, mut chunk) = (Vec::new(), [0; 256]);
    while let length @ 1.. = output.read(&mut chunk)? {
        io::stderr().write_all(&chunk[..length])?;
        said.extend(&chunk[..length]);
    }
    let status = child.wait()?;
    let said = String::from_utf8_lossy(&said);
    let (said, has_ended_well) = match done.and_then(|done| said.split_once(done)) {
        Some((before, _)) => (before, !before.contains("Error")),
        None => (&*said, status.success()),
    };
    if has_ended_well && !FAILURES.iter().any(|sign| said.contains(sign)) {
        return Ok(());
    }
    let said = said.to_lowercase();
    let known = |(signs, _): &&(&[&str], _)| signs.iter().any(|sign| said.contains(sign));
    match REMEDIES.iter().find(known) {
        Some((_, remedy)) => bail!("{remedy}"),
        None => bail!("openFPGALoader failed: its own message is above"),
    }
}
