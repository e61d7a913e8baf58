//! Lets a bench name what is inside the circuit, as in `dut.scanner.scan.state_q`.
//!
//! Yosys has no hierarchical references, so each name that a bench uses gets a declaration that
//! `flatten` joins to the real signal. `dut.path.word_at(address)` reads the RAM at that path.

use std::collections::BTreeSet;

use crate::hw::parts::{Memory, ones, ram_template};
use crate::netlist::verilog::{Location, Printer, range};
use crate::netlist::{Netlist, SignalId};

/// High if any register has a 1 in a bit that the exporter takes to be always 0.
const SPARE_BITS: &str = "a_spare_bit_is_set";

/// The declarations for one bench.
#[derive(Default)]
pub struct Internals {
    pub header: String,
    /// Yosys commands that prepare the flattened circuit for the header.
    pub openings: String,
    /// Memories of the header, each with the circuit's memory that must take its place.
    pub stand_ins: Vec<(String, String)>,
    joined: BTreeSet<String>,
}

impl Internals {
    /// Names that the circuit lacks are left out, and yosys reports those that the bench needs.
    pub fn of(netlist: &Netlist, printer: &Printer, bench: &str) -> Self {
        let words = bench.split(|c: char| !(c.is_ascii_alphanumeric() || c == '_' || c == '.'));
        let paths: BTreeSet<_> = words.filter_map(|word| word.strip_prefix("dut.")).collect();

        let mut internals = Self::default();
        for signal in netlist.signals() {
            if paths.contains(&*netlist.signal_path(signal)) {
                internals.declare_signal(netlist, printer, signal);
            }
        }
        for instance in netlist.instances() {
            let path = netlist.path(instance).join(".");
            if let Some(memory) = netlist.memory(instance)
                && paths.contains(&*format!("{path}.word_at"))
            {
                internals.declare_reader(&format!("dut.{path}"), memory);
            }
        }
        if bench.contains(SPARE_BITS) {
            internals.declare_spare_bits(netlist, printer);
        }
        internals
    }

    fn declare_spare_bits(&mut self, netlist: &Netlist, printer: &Printer) {
        let mut any_set = "0".to_owned();
        for signal in netlist.signals() {
            let width = netlist[signal].width;
            let spare = ones(width) & !netlist[signal].possible_bits();
            if let Some(Location::Wire { path, is_register }) = printer.locate(signal)
                && is_register
                && spare != 0
            {
                self.join(&path, width, true);
                any_set += &format!("\n  || (\\dut.{path} & {width}'d{spare}) != 0");
            }
        }
        self.header += &format!("wire {SPARE_BITS} = {any_set};\n");
    }

    /// Joins a wire of the bench to the one that the Verilog calls `wire`.
    fn join(&mut self, wire: &str, width: usize, is_register: bool) {
        if !self.joined.insert(wire.to_owned()) {
            return;
        }
        self.header += &format!("(* hierconn *) wire {}\\dut.{wire} ;\n", range(width));
        // `flatten` keeps the bench's wire and drops the circuit's, with its initial value. So a
        // register moves aside first, and a plain wire takes its name.
        if is_register {
            self.openings += &format!(
                "cd dut; rename {wire} $held.{wire}; add -wire {wire} {width}; \
                 connect -nounset -set {wire} $held.{wire}; cd\n"
            );
        }
    }

    fn declare_signal(&mut self, netlist: &Netlist, printer: &Printer, signal: SignalId) {
        let (path, width) = (netlist.signal_path(signal), netlist[signal].width);
        let range = range(width);
        let (wire, is_register) = match printer.locate(signal) {
            Some(Location::Constant(value)) => {
                self.header += &format!("localparam {range}\\dut.{path} = {width}'d{value};\n");
                return;
            }
            Some(Location::Wire { path, is_register }) => (path, is_register),
            None => return,
        };
        self.join(&wire, width, is_register);
        if wire != path {
            self.header += &format!("wire {range}\\dut.{path} = \\dut.{wire} ;\n");
        }
    }

    /// A RAM stores only the bits that vary. This puts the others back, as its `read_data` does.
    fn declare_reader(&mut self, instance: &str, memory: &Memory) {
        let mut fetch = String::new();
        if memory.stored != 0 {
            let (top, last) = (memory.columns().len() - 1, memory.contents.len() - 1);
            let stand_in = instance.replace('.', "__");
            self.header += &format!("(* nomem2reg *) reg [{top}:0] {stand_in} [0:{last}];\n");
            fetch = format!("reg [{top}:0] word;\n  word = {stand_in}[address & {last}];");
            self.stand_ins
                .push((stand_in, format!("{instance}.memory")));
        }
        self.header += &format!(
            "function automatic {}\\{instance}.word_at (input [15:0] address);\n  {fetch}\n  \
             \\{instance}.word_at = {};\nendfunction\n",
            range(memory.width),
            ram_template::whole_word(memory)
        );
    }
}
