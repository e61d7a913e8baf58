//! Finds the external programs, and installs the pinned ones.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fmt};

use anyhow::{Context, Result, bail, ensure};

use crate::files;

const REQUIREMENTS: &str = include_str!(concat!(env!("SYNTH"), "/requirements.txt"));
/// This marker file is written last, so that an interrupted installation is never used.
const COMPLETE: &str = "complete";
const PROGRAMS: &str = if cfg!(windows) { "Scripts" } else { "bin" };
/// `verilator` is a Perl script round this program, and Windows cannot start the script.
const BARE_VERILATOR: &str = "verilator_bin";

/// A tool is an external program that Spritegate runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Yosys,
    /// Each FPGA family has a nextpnr and a bitstream packer of its own, and gives their names.
    Nextpnr(&'static str),
    Packer(&'static str),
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
        let packaged = format!("yowasp-{self}");
        if self.is_pinned()
            && pinned_tools_are_wanted()?
            && let Ok(home) = pinned_home()
            && home.join(COMPLETE).exists()
            && let Ok(path) = which::which(home.join(PROGRAMS).join(&packaged))
        {
            return Ok(path);
        }
        let bare = (self == Self::Verilator).then(|| BARE_VERILATOR.to_owned());
        let mut names = [packaged, self.to_string()].into_iter().chain(bare);
        (names.find_map(|name| which::which(name).ok()))
            .with_context(|| format!("{self} was not found: {}", self.remedy()))
    }

    /// Returns the version that the tool reports. The packers report none.
    pub fn version(self) -> Result<Option<String>> {
        let flag = match self {
            Self::Packer(_) => return Ok(None),
            Self::Yosys | Self::OpenFpgaLoader => "-V",
            Self::Nextpnr(_) | Self::Verilator => "--version",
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
        // On its first run, a YoWASP tool prints a notice before the version.
        let line = text.lines().find(|line| !line.starts_with("Preparing"));
        Ok(line.map(without_build_details))
    }

    /// Returns advice on how to get the tool.
    pub fn remedy(self) -> &'static str {
        match self {
            Self::Verilator => {
                "install it with a C++ compiler (Debian, Ubuntu: `apt install verilator g++ make`)"
            }
            Self::OpenFpgaLoader => "install it (Debian, Ubuntu: `apt install openfpgaloader`)",
            _ => "run `spritegate tools --install`, or put it on PATH",
        }
    }

    fn is_pinned(self) -> bool {
        !matches!(self, Self::Verilator | Self::OpenFpgaLoader)
    }
}

impl fmt::Display for Tool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Yosys => "yosys",
            Self::Nextpnr(name) | Self::Packer(name) => name,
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

/// Extracts the version from a line. nextpnr ends its line with `(Version X)`, and yosys with its compiler in
/// brackets.
fn without_build_details(line: &str) -> String {
    let version = line.split("(Version ").last().unwrap_or(line);
    let end = version.find(['(', ')']).unwrap_or(version.len());
    version[..end].trim().to_owned()
}

fn pinned_tools_are_wanted() -> Result<bool> {
    match env::var_os("SPRITEGATE_TOOLS") {
        None => Ok(true),
        Some(choice) if choice.is_empty() => Ok(true),
        Some(choice) if choice == "path" => Ok(false),
        Some(choice) => bail!("SPRITEGATE_TOOLS is {choice:?}: set it to `path`, or unset it"),
    }
}

/// Returns the folder of the pinned tools. Each set of pinned versions has a Python environment of its own.
fn pinned_home() -> Result<PathBuf> {
    let digest = sha1_smol::Sha1::from(REQUIREMENTS).digest().to_string();
    Ok(files::cache_dir()?.join(format!("tools-{}", &digest[..8])))
}

/// Installs the pinned tools from PyPI into the user's cache, unless they are there and work. Those
/// among `tools` are then ready to run.
pub fn install(tools: &[Tool]) -> Result<()> {
    let home = pinned_home()?;
    let cache = files::cache_dir()?;
    let lock = fs::create_dir_all(&cache)
        .and_then(|()| File::create(home.with_extension("lock")))
        .with_context(|| format!("cannot write to {}", cache.display()))?;
    lock.lock()?;

    // An upgrade of the system's Python can break an environment that was complete.
    let python = home.join(PROGRAMS).join("python");
    let mut probe = Command::new(&python);
    probe.args(["-c", "import yowasp_runtime"]);
    let works = probe.output().is_ok_and(|output| output.status.success());
    if works && home.join(COMPLETE).exists() {
        return Ok(());
    }

    eprintln!("Installing yosys and nextpnr in {}", home.display());
    let system_python = which::which("python3").or_else(|_| which::which("python"));
    let system_python = system_python.context("Python 3 is needed: install it, and try again")?;
    run(killed_with_parent(Command::new(system_python))
        .args(["-m", "venv", "--clear"])
        .arg(&home))
    .context("cannot make a Python environment (Debian, Ubuntu: `apt install python3-venv`)")?;
    let requirements = home.join("requirements.txt");
    files::write_scratch(&requirements, REQUIREMENTS.as_bytes())?;
    run(killed_with_parent(Command::new(python))
        .args(["-m", "pip", "install", "--quiet", "--requirement"])
        .arg(requirements))
    .context("pip could not install the tools: check the connection to PyPI, and try again")?;

    eprintln!("Compiling them for this computer. It takes a minute or two, this once.");
    compile_ahead(&home, tools)?;
    files::write_scratch(&home.join(COMPLETE), b"")
}

/// Runs each tool once. A YoWASP tool compiles itself on its first run, which is unsafe for two runs at once.
fn compile_ahead(home: &Path, tools: &[Tool]) -> Result<()> {
    for tool in tools.iter().filter(|tool| tool.is_pinned()) {
        let program = home.join(PROGRAMS).join(format!("yowasp-{tool}"));
        // Some exit with a failure after printing their help, so only starting counts.
        (killed_with_parent(Command::new(program)).arg("-h").output())
            .with_context(|| format!("{tool} was installed, but does not start"))?;
    }
    Ok(())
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

fn run(command: &mut Command) -> Result<()> {
    let status = command.stdin(Stdio::null()).status()?;
    ensure!(status.success(), "it ended with {status}");
    Ok(())
}
