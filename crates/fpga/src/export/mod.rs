//! Exports stand-alone cores. Each is a block's Verilog, under a comment that says how to use it.

mod blocks;
mod c_art;
mod c_header;
mod c_names;
mod engine;

use anyhow::{Context, Result, ensure};
use rust_hdl::prelude::Block;

pub use blocks::{Edges, Mode, Space, aabb, swept, tile, tmds, vga};
pub use c_art::{ArtFormat, c_art};
pub use c_header::c_header;
pub use engine::{Bus, ENGINE_NAME, engine};
use netlist::verilog::{Printer, range};
use netlist::{Netlist, Role, Signal};

/// A note gives port names, separated by spaces, and their meaning.
type PortNote = (&'static str, &'static str);

/// A core is a block together with the documentation that its user needs.
pub struct Core {
    pub default_name: &'static str,
    block: Box<dyn Block>,
    summary: &'static str,
    parameters: Vec<(&'static str, String)>,
    ports: Vec<PortNote>,
}

impl Core {
    /// Returns the whole Verilog file, with top module `name`.
    pub fn verilog(&self, name: &str) -> Result<String> {
        let netlist = hw::lower(&*self.block)?;
        let ports = || netlist.ports(Netlist::TOP).map(|port| &netlist[port]);
        ensure!(
            !name.contains("__") && !name.ends_with('_'),
            "--name {name:?} could clash with another core's inner modules: \
             use single underscores, and none at the end"
        );
        ensure!(
            ports().all(|port| port.name != name),
            "--name {name:?} is also the name of a port, which Verilator refuses: choose another"
        );
        let modules = Printer::new(&netlist, &[]).text(name)?;

        let mut lines = vec![format!("Module {name}"), String::new()];
        lines.extend(self.summary.lines().map(str::to_owned));
        lines.extend([String::new(), "Parameters, fixed at export:".to_owned()]);
        lines.extend((self.parameters.iter()).map(|(name, value)| format!("  {name:<12} {value}")));
        lines.extend([String::new(), "Ports:".to_owned()]);
        for port in ports() {
            lines.push(self.describe(port)?);
        }
        lines.extend([String::new(), provenance()]);
        let comment = |line: &String| format!("// {line}").trim_end().to_owned() + "\n";
        Ok(lines.iter().map(comment).collect::<String>() + "\n" + &modules)
    }

    fn describe(&self, port: &Signal) -> Result<String> {
        let name = &port.name;
        let (_, meaning) = (self.ports.iter())
            .find(|(names, _)| names.split(' ').any(|noted| noted == name))
            .with_context(|| format!("the port `{name}` has no description"))?;
        let direction = if port.role == Role::Input {
            "input"
        } else {
            "output"
        };
        let range = range(port.width);
        Ok(format!("  {direction:<6} {range:<7}{name:<15} {meaning}"))
    }
}

fn provenance() -> String {
    let (version, licence) = (env!("CARGO_PKG_VERSION"), env!("CARGO_PKG_LICENSE"));
    format!("Written by `spritegate core` {version}. Licence: {licence}.")
}

/// Returns an option's value as the command line spells it.
fn spelling(value: impl clap::ValueEnum) -> String {
    let value = value.to_possible_value();
    value.map_or_else(String::new, |value| value.get_name().to_owned())
}
