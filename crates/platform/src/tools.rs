//! Finds and starts the external programs.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fmt};

use anyhow::{Context, Result, bail, ensure};

pub use crate::kits::Kit;

/// `verilator` is a Perl script round this program, and Windows cannot start the script.
const BARE_VERILATOR: &str = "verilator_bin";

/// A tool is an external program that Spritegate runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Yosys,
    /// Each FPGA family has a nextpnr and a bitstream packer of its own, and says where they come from.
    Nextpnr(&'static str, Kit),
    Packer(&'static str, Kit),
    Verilator,
    OpenFpgaLoader,
}

impl Tool {
    /// Returns a command that runs the tool.
    ///
    /// The pinned tools cannot see absolute paths under the system's temporary folder, so run
    /// them in a work folder and give them relative paths.
    pub fn command(self) -> Result<Command> {
        let program = self.locate()?;
        let mut command = Command::new(&program);
        if self == Self::Verilator
            && program.file_stem() == Some(BARE_VERILATOR.as_ref())
            && env::var_os("VERILATOR_ROOT").is_none()
            && let Some(root) = verilator_root(&program)
        {
            command.env("VERILATOR_ROOT", root);
        }
        Ok(command)
    }

    /// Returns the path of the pinned version if that is installed, or else of the one on `PATH`.
    pub fn locate(self) -> Result<PathBuf> {
        if let Some(kit) = self.kit()
            && pinned_tools_are_wanted()?
            && let Some(path) = kit.program(self)
        {
            return Ok(path);
        }
        let bare = (self == Self::Verilator).then(|| BARE_VERILATOR.to_owned());
        let mut names = self.program_names().into_iter().chain(bare);
        (names.find_map(|name| which::which(name).ok()))
            .with_context(|| format!("{self} was not found: {}", self.remedy()))
    }

    /// Returns the flag that makes the tool print its version. The packers have none.
    pub fn version_flag(self) -> Option<&'static str> {
        match self {
            Self::Packer(..) => None,
            Self::Yosys | Self::OpenFpgaLoader => Some("-V"),
            Self::Nextpnr(..) | Self::Verilator => Some("--version"),
        }
    }

    /// Returns the version that the tool reports, if it reports any.
    pub fn version(self) -> Result<Option<String>> {
        let Some(flag) = self.version_flag() else {
            return Ok(None);
        };
        let output = (self.command()?.arg(flag).output())
            .with_context(|| format!("{self} does not start: {}", self.remedy()))?;
        let text = [output.stdout, output.stderr].concat();
        let text = String::from_utf8_lossy(&text);
        ensure!(
            output.status.success(),
            "{self} does not work: {}\n{text}",
            self.remedy()
        );
        Ok(version_in(&text))
    }

    /// Returns advice on how to get the tool.
    pub fn remedy(self) -> &'static str {
        match self {
            Self::Verilator => {
                "install it with a C++ compiler (Debian, Ubuntu: `apt install verilator g++ make`)"
            }
            Self::OpenFpgaLoader => "install it (Debian, Ubuntu: `apt install openfpgaloader`)",
            _ if self.kit() == Some(Kit::Gowin) => {
                "the first build that needs it installs it, as does `spritegate tools --install --all`"
            }
            _ => "run `spritegate tools --install`, or put it on PATH",
        }
    }

    /// Returns the kit that has the tool's pinned version, if there is one.
    pub fn kit(self) -> Option<Kit> {
        match self {
            Self::Yosys => Some(Kit::Common),
            Self::Nextpnr(_, kit) | Self::Packer(_, kit) => Some(kit),
            Self::Verilator | Self::OpenFpgaLoader => None,
        }
    }

    /// Returns the names that the tool's program can have.
    pub(crate) fn program_names(self) -> [String; 2] {
        [format!("yowasp-{self}"), self.to_string()]
    }
}

impl fmt::Display for Tool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Yosys => "yosys",
            Self::Nextpnr(name, _) | Self::Packer(name, _) => name,
            Self::Verilator => "verilator",
            Self::OpenFpgaLoader => "openFPGALoader",
        })
    }
}

/// Finds Verilator's own files beside `program`, as its script would. The path that is compiled
/// into the program is that of the computer which built the package.
fn verilator_root(program: &Path) -> Option<PathBuf> {
    let prefix = program.parent()?.parent()?;
    let roots = [prefix.join("share/verilator"), prefix.to_owned()];
    (roots.into_iter()).find(|root| root.join("include/verilated.h").is_file())
}

/// Extracts the version from what a tool prints. nextpnr ends its line with `(Version X)`, and yosys with its
/// compiler in brackets.
pub fn version_in(output: &str) -> Option<String> {
    // On its first run, a YoWASP tool prints a notice before the version.
    let line = output.lines().find(|line| !line.starts_with("Preparing"))?;
    let version = line.split("(Version ").last().unwrap_or(line);
    let end = version.find(['(', ')']).unwrap_or(version.len());
    Some(version[..end].trim().to_owned())
}

fn pinned_tools_are_wanted() -> Result<bool> {
    match env::var_os("SPRITEGATE_TOOLS") {
        None => Ok(true),
        Some(choice) if choice.is_empty() => Ok(true),
        Some(choice) if choice == "path" => Ok(false),
        Some(choice) => bail!("SPRITEGATE_TOOLS is {choice:?}: set it to `path`, or unset it"),
    }
}

/// Installs the kit of `tools`, which must share one, if it is the kind that waits until it is first needed.
///
/// Someone who has not installed the common kit, and has the tools on `PATH`, goes on using those.
pub fn provide(tools: &[Tool]) -> Result<()> {
    let has_own =
        Kit::Common.program(Tool::Yosys).is_none() && tools.iter().all(|it| it.locate().is_ok());
    match tools.first().and_then(|it| it.kit()) {
        Some(kit) if kit != Kit::Common && pinned_tools_are_wanted()? && !has_own => {
            kit.install(tools)
        }
        _ => Ok(()),
    }
}

/// On Linux, makes a long-running command end when the thread that starts it ends, for whatever reason.
///
/// Never use this while z3 is running. It needs a fork, before which z3 4.8.12 spins until every query with a
/// time limit has ended, and for ever if two threads fork at once.
pub fn killed_with_parent(command: Command) -> Command {
    #[cfg_attr(not(target_os = "linux"), expect(unused_mut))]
    let mut command = command;
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{Signal, set_parent_process_death_signal};
        use std::os::unix::process::CommandExt;
        // SAFETY: this is one system call, which neither allocates nor takes a lock.
        unsafe { command.pre_exec(|| Ok(set_parent_process_death_signal(Some(Signal::TERM))?)) };
    }
    command
}
