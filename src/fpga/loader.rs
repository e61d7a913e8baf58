//! Loads a bitstream into a board with openFPGALoader.

use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};

use super::Board;
use crate::hw::board::Family;
use crate::tools::Tool;

/// What openFPGALoader, or libftdi through it, may say in lower case, and what to do about it.
const REMEDIES: [(&[&str], &str); 4] = [
    (
        &["usb_open() failed", "permission", "access denied"],
        "you have no permission to use the board's USB device: install openFPGALoader's udev \
         rules (99-openfpgaloader.rules), join the group `plugdev`, and plug the board in again",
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
];

pub struct Loader(Command);

impl Loader {
    /// Fails if the board could not be loaded whatever the bitstream.
    ///
    /// An iCE40 board is always loaded through its flash chip, and an ECP5 only if `permanent`.
    pub fn new(board: &Board, permanent: bool) -> Result<Self> {
        let name = board.loader.as_ref().with_context(|| {
            format!(
                "the board file of {} has no `loader`: add the board's name from \
                 `openFPGALoader --list-boards`",
                board.name
            )
        })?;
        let mut command = Tool::OpenFpgaLoader.command()?;
        command.args(["-b", name]);
        if permanent && board.part.family == Family::Ecp5 {
            command.arg("-f");
        }
        Ok(Self(command))
    }

    pub fn load(self, bitstream: &Path) -> Result<()> {
        let Self(mut command) = self;
        let (mut output, writer) = io::pipe()?;
        command.arg(std::path::absolute(bitstream)?);
        command
            .stdin(Stdio::null())
            .stdout(writer.try_clone()?)
            .stderr(writer);
        let mut child = command.spawn().context("openFPGALoader does not start")?;
        // The pipe ends only when the command's copies of it are closed too.
        drop(command);

        let (mut said, mut chunk) = (Vec::new(), [0; 256]);
        while let length @ 1.. = output.read(&mut chunk)? {
            io::stderr().write_all(&chunk[..length])?;
            said.extend(&chunk[..length]);
        }
        let status = child.wait()?;
        if status.success() {
            return Ok(());
        }
        let said = String::from_utf8_lossy(&said).to_lowercase();
        let known = |(signs, _): &&(&[&str], _)| signs.iter().any(|sign| said.contains(sign));
        match REMEDIES.iter().find(known) {
            Some((_, remedy)) => bail!("{remedy}"),
            None => bail!("openFPGALoader failed ({status}): its own message is above"),
        }
    }
}
