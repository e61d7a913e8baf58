//! `spritegate tools` finds or installs the FPGA tools.

use anyhow::Result;

use platform::tools::{Kit, Tool};

#[derive(clap::Args)]
pub struct Args {
    /// Install the pinned yosys and nextpnr into the user's cache first
    #[arg(long)]
    install: bool,
    /// Also install the tools for Gowin's FPGAs, which otherwise wait until a build needs them
    #[arg(long, requires = "install")]
    all: bool,
}

pub fn run(args: Args) -> Result<()> {
    let all = fpga::family::tools();
    for (kit, is_wanted) in [(Kit::Common, args.install), (Kit::Gowin, args.all)] {
        if is_wanted {
            kit.install(&all)?;
        }
    }
    for tool in all {
        match describe(tool) {
            Ok(description) => println!("{tool:<24} {description}"),
            Err(error) => println!("{tool:<24} {error:#}"),
        }
    }
    Ok(())
}

fn describe(tool: Tool) -> Result<String> {
    let path = tool.locate()?;
    Ok(match tool.version()? {
        Some(version) => format!("{}\n{:<24} {version}", path.display(), ""),
        None => path.display().to_string(),
    })
}
