//! Reads a circuit with no bench, as yosys elaborates its Verilog, and finds its signals in that.

use std::collections::BTreeMap;

use anyhow::{Context, Result};

use super::btor;
use super::proof::Proof;
use super::workspace::Workspace;
use super::yosys;
use netlist::verilog::{Location, Printer};
use netlist::{InstanceId, Netlist, SignalId};

/// This is a proof's circuit as the exporter sees it, and the part of that which is one block.
pub struct Block {
    pub circuit: Netlist,
    pub root: InstanceId,
}

impl Block {
    /// Finds the first block of this name in a proof's circuit, or with `None` the top.
    pub fn of(proof: &Proof, name: Option<&str>) -> Result<Self> {
        let circuit = hw::lower(&*(proof.design)())?;
        let root = name.map_or(Some(Netlist::TOP), |it| instance_of(&circuit, it));
        Ok(Self {
            root: root.with_context(|| format!("{} has no such block", proof.name))?,
            circuit,
        })
    }

    /// Returns each signal of the block and of all that is inside it, by its path from there.
    pub fn signals(&self) -> BTreeMap<String, SignalId> {
        signals_under(&self.circuit, self.root)
    }

    /// Returns the Verilog of the whole circuit that the block is in.
    pub fn text(&self, workspace: &Workspace, proof: &Proof) -> Result<String> {
        workspace.circuit(proof, &Printer::new(&self.circuit, &[]))
    }

    /// Runs yosys on the block's Verilog. With `has_contents` low, its block RAMs may hold anything.
    pub fn elaborate(
        &self,
        workspace: &Workspace,
        proof: &Proof,
        has_contents: bool,
    ) -> Result<btor::Netlist> {
        let top = [&["dut"], &self.circuit.path(self.root)[..]]
            .concat()
            .join("__");
        let switch = if has_contents {
            ""
        } else {
            "-DSPRITEGATE_ANY_CONTENTS -DSPRITEGATE_ANY_LARGE_CONTENTS"
        };
        let script = format!(
            "read_verilog -formal {switch} dut.v
             hierarchy -top {top}
             proc -norom
             memory_collect
             flatten -noscopeinfo
             setattr -set keep 1 w:* w:*$* %d
             opt_expr -keepdc -mux_undef t:$mux
             opt_clean
             check -assert
             select -assert-none t:$dff t:$mem_v2 %u w:clock %co:+[CLK,RD_CLK,WR_CLK] %d r:WR_PORTS=0 %d
             formalff -clk2ff
             setundef -undriven -anyseq
             write_btor out
            "
        );
        btor::Netlist::parse(&yosys::on_text(
            workspace.path(),
            &self.text(workspace, proof)?,
            &script,
        )?)
    }
}

pub fn instance_of(circuit: &Netlist, block: &str) -> Option<InstanceId> {
    circuit
        .instances()
        .find(|&id| circuit[id].block.is_some_and(|it| it.name == block))
}

/// Returns what must be put before a path inside `root` to make one from the top.
pub fn prefix_of(circuit: &Netlist, root: InstanceId) -> String {
    circuit
        .path(root)
        .iter()
        .map(|it| format!("{it}."))
        .collect()
}

pub fn signals_under(circuit: &Netlist, root: InstanceId) -> BTreeMap<String, SignalId> {
    let prefix = prefix_of(circuit, root);
    let inside = circuit.signals().filter_map(|id| {
        Some((
            circuit.signal_path(id).strip_prefix(&prefix)?.to_owned(),
            id,
        ))
    });
    inside.collect()
}

/// Returns the name of the wire that holds a signal, unless it is a constant or dead logic.
pub fn wire_of(printer: &Printer, signal: SignalId) -> Option<String> {
    match printer.locate(signal)? {
        Location::Wire { path, .. } => Some(path),
        Location::Constant(_) => None,
    }
}
