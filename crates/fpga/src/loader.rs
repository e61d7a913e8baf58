//! Loads a bitstream and its assets into a board with openFPGALoader.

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
    /// Fails if the board could not be loaded whatever the design. A permanent design survives power-off.
    pub fn new(board: &Board, is_permanent: bool) -> Result<Self> {
        let name = board.loader.clone().with_context(|| {
            format!(
                "the board file of {} has no `loader`: add the board's name from \
                 `openFPGALoader --list-boards`",
                board.name
            )
        })?;
        Tool::OpenFpgaLoader.locate()?;
        Ok(Self { name, is_permanent })
    }

    /// Loads a design that has been built into `folder`. The bitstream goes last, since the FPGA starts on it.
    pub fn load(&self, design: &Design, folder: &Path) -> Result<()> {
        let Board { part, flash, .. } = &design.board;
        let (spec, folder) = (part.family.spec(), std::path::absolute(folder)?);
        let writes_bitstream = self.is_permanent || !spec.loads_directly;
        if flash.is_locked && (writes_bitstream || design.uses_flash) {
            // With a file, this option would put the protection back, and no game could save.
            run(self.command()?.arg("--unprotect-flash"), Some(RESTART))?;
        }
        if let Some(address) = design.separate_assets() {
            let mut command = self.command()?;
            match flash.delivery {
                Delivery::ToAlternate(number) => {
                    command.args(["--altsetting", &number.to_string()])
                }
                _ => command
                    .args(spec.data_options)
                    .args(["--verify", "-o", &address.to_string()]),
            };
            run(command.arg(folder.join(ASSETS)), Some(RESTART))?;
        }
        let mut command = self.command()?;
        if writes_bitstream {
            command
                .args(spec.loads_directly.then_some("-f"))
                .arg("--verify");
            if flash.bitstream_at > 0 {
                command.args(["-o", &flash.bitstream_at.to_string()]);
            }
        }
        run(command.arg(folder.join(part.bitstream())), None)
    }

    fn command(&self) -> Result<Command> {
        let mut command = killed_with_parent(Tool::OpenFpgaLoader.command()?);
        command.args(["-b", &self.name]);
        Ok(command)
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
