//! Runs yosys to join a circuit to its bench, and to write the two out as BTOR2 for z3.

use std::fmt::Write;
use std::fs;

use anyhow::{Context, Result, anyhow};

use super::bench::Bench;
use super::btor::Netlist;
use super::internals::Internals;
use super::proof::Proof;
use super::timeline::FAULT_SELECTOR;
use super::workspace::Workspace;
use super::{bundles, yosys};
use fpga::family::Family;
use netlist::InstanceId;
use netlist::verilog::Printer;
use platform::files::write_scratch;

/// Memories of up to this many words become registers, which suits long runs from power-on.
const SMALL_MEMORY: usize = 32;

#[derive(Clone, Copy)]
pub enum Planting {
    /// yosys's `mutate` plants the faults. Each is switched on by its own value of [`FAULT_SELECTOR`].
    Cells { count: usize, seed: u32 },
    /// The caller will add flaws to the netlist. So its memories stay whole, and the bench shares no logic with the circuit.
    Later,
}

pub struct Elaborated {
    pub bench: Bench,
    /// The goals of this netlist are the assertions.
    pub assertions: Netlist,
    /// The goals of this netlist are the covers, and the assertions have become assumptions.
    pub covers: Netlist,
    /// This holds the `mutate` command of each planted fault.
    pub faults: Vec<String>,
}

/// This is what yosys needs to join a circuit to its bench.
pub struct Sources {
    pub bench: Bench,
    /// These go in the proof's own folder.
    pub files: [(&'static str, String); 3],
    internals: Internals,
    subjects: String,
}

impl Sources {
    pub fn of(workspace: &Workspace, proof: &Proof) -> Result<Self> {
        let bench = Bench::read(workspace.path(), proof)?;
        let circuit = hw::lower(&*(proof.design)())?;
        let printer = Printer::new(&circuit, &[]);
        let internals = Internals::of(&circuit, &printer, &bench.text);
        Ok(Self {
            files: [
                ("dut.v", workspace.circuit(proof, &printer)?),
                (
                    "circuit.svh",
                    parameters(proof) + &tables(proof) + &internals.header,
                ),
                ("bundles.svh", bundles::typedefs(&circuit)),
            ],
            subjects: subjects(proof, &circuit),
            bench,
            internals,
        })
    }

    /// Returns the yosys commands that make one flat module of the two, if `files` are in `folder`.
    pub fn joining(&self, proof: &Proof, folder: &str) -> Result<String> {
        let (subjects, internals, bench) = (&self.subjects, &self.internals, proof.bench);
        let switches = [
            if proof.checks_rams {
                "-DSPRITEGATE_CHECK_RAMS"
            } else {
                ""
            },
            "-DSPRITEGATE_ANY_LARGE_CONTENTS",
            if proof.keeps_contents {
                ""
            } else {
                "-DSPRITEGATE_ANY_CONTENTS"
            },
        ]
        .join(" ");
        let mut script = format!("read_verilog -formal -icells {switches} {folder}/dut.v\n");
        if let Some(family) = proof.synthesised {
            script += &synthesis(family);
        }
        let openings = &internals.openings;
        let unchecked =
            (proof.unchecked_ram).map_or(String::new(), |it| format!("chformal -remove *{it}/*\n"));
        // No pass here may choose a value for an undefined bit or an uninitialised register: those
        // are left to the solver. So there is no `opt`, and no `memory_dff` to act on `no_rw_check`.
        write!(
            script,
            "hierarchy -top dut
         proc -norom
         {unchecked}setattr -set in_circuit 1 {subjects}
flatten -noscopeinfo
{openings}
         setattr -set circuit_output 1 dut/o:*
         setattr -set keep 1 dut/o:*
         read_verilog -formal -sv -noautowire -I {folder} -I proofs proofs/{bench}
         hierarchy -check -top bench
         setattr -set keep 1 bench/w:* bench/w:*$* %d
         proc -norom
         flatten -noscopeinfo
        "
        )?;
        for (stand_in, memory) in &internals.stand_ins {
            writeln!(
                script,
                "setparam -set MEMID \"\\{memory}\" r:MEMID=\\{stand_in}"
            )?;
        }
        // `-mux_undef` is safe, because the `x` that it drops is the address and data of a write that does not
        // happen. The `select` checks that there is only one clock, which BTOR2 takes for granted.
        script += "opt_expr -keepdc -mux_undef t:$mux
               opt_expr -keepdc
               opt_clean
               check -assert
               select -assert-none t:$dff t:$memwr_v2 %u w:clock %co:+[CLK] %d
              ";
        Ok(script)
    }
}

pub fn elaborate(
    workspace: &Workspace,
    proof: &Proof,
    planting: Option<Planting>,
) -> Result<Elaborated> {
    let (folder, sources) = (
        workspace.path().join(&proof.name),
        Sources::of(workspace, proof)?,
    );
    for (name, text) in &sources.files {
        write_scratch(&folder.join(name), text)?;
    }
    let script = sources.joining(proof, &proof.name)? + &writing(&proof.name, planting)?;
    write_scratch(&folder.join("prove.ys"), script)?;

    yosys::run(workspace.path(), &format!("{}/prove.ys", proof.name))?
        .map_err(|complaint| anyhow!("yosys failed:\n{complaint}"))?;

    let read = |name: &str| {
        fs::read_to_string(folder.join(name)).with_context(|| format!("yosys wrote no {name}"))
    };
    let faults = matches!(planting, Some(Planting::Cells { .. }))
        .then(|| read("faults.ys"))
        .transpose()?;
    Ok(Elaborated {
        bench: sources.bench,
        assertions: Netlist::parse(&read("assertions.btor")?)?,
        covers: Netlist::parse(&read("covers.btor")?)?,
        faults: faults
            .unwrap_or_default()
            .lines()
            .map(str::to_owned)
            .collect(),
    })
}

fn parameters(proof: &Proof) -> String {
    let declare = |&(name, value): &(&str, usize)| match value {
        0 => format!("localparam {name} = 0;\n"),
        _ => format!("localparam {name} = {value};\n`define HAS_{name}\n"),
    };
    proof.parameters.iter().map(declare).collect()
}

fn tables(proof: &Proof) -> String {
    let functions = (proof.tables.iter()).map(|(name, table)| table.function(name));
    functions.collect()
}

pub fn module_of(circuit: &netlist::Netlist, id: InstanceId) -> String {
    [&["dut"], &circuit.path(id)[..]].concat().join("__")
}

/// Returns a yosys selection of the cells that a proof is about.
fn subjects(proof: &Proof, circuit: &netlist::Netlist) -> String {
    let Some(names) = proof.subjects else {
        return "c:*".to_owned();
    };
    let is_subject = |id: &InstanceId| {
        circuit[*id]
            .block
            .is_some_and(|it| names.contains(&it.name))
    };
    let cells = circuit
        .instances()
        .filter(is_subject)
        .map(|id| format!("{}/c:* ", module_of(circuit, id)));
    // The last pattern matches nothing. With no pattern at all, yosys would select everything.
    cells.chain(["dut/t:none".to_owned()]).collect()
}

/// Returns the yosys commands that plant any faults, and then write the netlists.
fn writing(name: &str, planting: Option<Planting>) -> Result<String> {
    let mut script = "formalff -clk2ff\n".to_owned();
    if planting.is_some() {
        script += "expose a:circuit_output\n";
    }
    if let Some(Planting::Cells { count, seed }) = planting {
        // Registers are left out: `mutate` loses the initial value of one whose output it cuts.
        write!(
            script,
            "select -set logic a:in_circuit t:$mem* t:$check %u t:$ff %u %d
             mutate -list {count} -seed {seed} -ctrl {FAULT_SELECTOR} 16 1 -o {name}/faults.ys @logic
             script {name}/faults.ys
            "
        )?;
    }
    let [mapping, merging] = match planting {
        Some(Planting::Later) => [String::new(), String::new()],
        _ => [
            format!("memory_map -formal r:SIZE<={SMALL_MEMORY} a:rom_style=logic"),
            "opt_merge -keepdc".to_owned(),
        ],
    };
    write!(
        script,
        "memory_collect
         {mapping}
         async2sync
         chformal -lower
         setundef -undriven -anyseq
         opt_expr -keepdc
         {merging}
         opt_clean
         write_btor {name}/assertions.btor
         chformal -assert2assume
         write_btor -c {name}/covers.btor
        "
    )?;
    Ok(script)
}

/// Returns the yosys commands that map the circuit to the family's cells, and then load those cells'
/// simulation models.
fn synthesis(family: &dyn Family) -> String {
    let (command, models) = (family.spec().synthesis_command, family.spec().cell_models);
    format!(
        "{command} -top dut
         delete =A:blackbox =A:whitebox
         read_verilog -defer {models}
        "
    )
}
