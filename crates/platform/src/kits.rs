//! Installs the pinned FPGA tools from PyPI, into the user's cache.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::files;
use crate::tools::{Tool, killed_with_parent};

/// This marker file is written last, so that an interrupted installation is never used.
const COMPLETE: &str = "complete";
const PROGRAMS: &str = if cfg!(windows) { "Scripts" } else { "bin" };

/// A kit is a set of tools that are installed together, in a Python environment of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kit {
    /// This has yosys, and the tools for Lattice's FPGAs.
    Common,
    /// This is large and few need it, so it waits until a build does.
    Gowin,
}

impl Kit {
    fn requirements(self) -> &'static str {
        match self {
            Self::Common => include_str!(concat!(env!("SYNTH"), "/requirements.txt")),
            Self::Gowin => include_str!(concat!(env!("SYNTH"), "/gowin-requirements.txt")),
        }
    }

    /// Returns the kit's folder. Each set of pinned versions has another.
    fn home(self) -> Result<PathBuf> {
        let digest = sha1_smol::Sha1::from(self.requirements()).digest();
        Ok(files::cache_dir()?.join(format!("tools-{}", &digest.to_string()[..8])))
    }

    /// Returns the path of one of the kit's tools, if the kit is installed.
    pub(crate) fn program(self, tool: Tool) -> Option<PathBuf> {
        let home = self.home().ok().filter(|it| it.join(COMPLETE).exists())?;
        program_in(&home, tool)
    }

    /// Installs the kit, unless it is there and works. Those of `tools` that it has are then ready to run.
    pub fn install(self, tools: &[Tool]) -> Result<()> {
        let home = self.home()?;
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

        let what = match self {
            Self::Common => "yosys and nextpnr",
            Self::Gowin => "nextpnr and Apicula for Gowin's FPGAs",
        };
        eprintln!("Installing {what} in {}", home.display());
        let system_python = which::which("python3").or_else(|_| which::which("python"));
        let system_python =
            system_python.context("Python 3 is needed: install it, and try again")?;
        run(killed_with_parent(Command::new(system_python))
            .args(["-m", "venv", "--clear"])
            .arg(&home))
        .context("cannot make a Python environment (Debian, Ubuntu: `apt install python3-venv`)")?;
        let requirements = home.join("requirements.txt");
        files::write_scratch(&requirements, self.requirements().as_bytes())?;
        run(killed_with_parent(Command::new(python))
            .args(["-m", "pip", "install", "--quiet", "--requirement"])
            .arg(requirements))
        .context("pip could not install the tools: check the connection to PyPI, and try again")?;

        eprintln!("Compiling them for this computer. It takes a minute or two, this once.");
        for &tool in tools.iter().filter(|tool| tool.kit() == Some(self)) {
            compile_ahead(&home, tool)?;
        }
        files::write_scratch(&home.join(COMPLETE), b"")
    }
}

fn program_in(home: &Path, tool: Tool) -> Option<PathBuf> {
    let mut names = tool.program_names().into_iter();
    names.find_map(|name| which::which(home.join(PROGRAMS).join(name)).ok())
}

/// Runs a tool once. A YoWASP tool compiles itself on its first run, which is unsafe for two runs at once.
fn compile_ahead(home: &Path, tool: Tool) -> Result<()> {
    let problem = || format!("{tool} was installed, but does not start");
    let program = program_in(home, tool).with_context(problem)?;
    // Some exit with a failure after printing their help, so only starting counts.
    (killed_with_parent(Command::new(program)).arg("-h").output()).with_context(problem)?;
    Ok(())
}

fn run(command: &mut Command) -> Result<()> {
    let status = command.stdin(Stdio::null()).status()?;
    ensure!(status.success(), "it ended with {status}");
    Ok(())
}
