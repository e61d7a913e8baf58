//! Lets a bench name what is inside the circuit, as in `dut.scanner.state_q`.
//!
//! Yosys has no hierarchical references, so each name that a bench uses gets a declaration that
//! `flatten` joins to the real signal. `dut.path.word_at(address)` reads the RAM at that path.

use std::collections::{BTreeSet, HashMap};
use std::fmt::Write;

/// The declarations for one bench.
#[derive(Default)]
pub struct Internals {
    pub header: String,
    /// Memories of the header, each with the circuit's memory that must take its place.
    pub stand_ins: Vec<(String, String)>,
}

impl Internals {
    /// Names that `verilog` lacks are left out, and yosys reports those that the bench needs.
    pub fn of(verilog: &str, bench: &str) -> Self {
        let modules: HashMap<_, _> = (verilog.split("module "))
            .filter_map(|module| module.split_once(" ("))
            .collect();
        let words = bench.split(|c: char| !(c.is_ascii_alphanumeric() || c == '_' || c == '.'));
        let paths: BTreeSet<_> = words.filter(|word| word.starts_with("dut.")).collect();

        let mut internals = Self::default();
        for path in paths {
            let (instance, name) = path.rsplit_once('.').expect("it starts with `dut.`");
            match modules.get(&*instance.replace('.', "__")) {
                Some(module) if name == "word_at" => internals.declare_reader(instance, module),
                Some(module) => internals.declare_signal(path, name, module),
                None => None,
            };
        }
        internals
    }

    fn declare_signal(&mut self, path: &str, name: &str, module: &str) -> Option<()> {
        let declared = find(module, name)?;
        let range = declared.range;
        let initial = module.split_once(&format!("initial {name} = "));
        let initial = initial.and_then(|(_, rest)| rest.split(';').next());
        let line = match (declared.kind, declared.value.or(initial)) {
            ("localparam", Some(value)) => format!("localparam {range} \\{path} = {value};"),
            // `flatten` keeps this wire and drops the register's own, with its initial value.
            (_, Some(value)) => format!("(* hierconn, init = {value} *) wire {range} \\{path} ;"),
            (_, None) => format!("(* hierconn *) wire {range} \\{path} ;"),
        };
        writeln!(self.header, "{line}").ok()
    }

    /// A RAM stores only the bits that vary. Its own `read_data` line puts the others back.
    fn declare_reader(&mut self, instance: &str, module: &str) -> Option<()> {
        let whole = find(module, "read_data")?.range;
        let (_, unpacked) = module.split_once("assign read_data = ")?;
        let (unpacked, _) = unpacked.split_once(';')?;
        let mut fetch = String::new();
        if let Some(word) = find(module, "word") {
            let (_, last) = module.split_once("memory [0:")?;
            let (last, _) = last.split_once(']')?;
            let (range, stand_in) = (word.range, instance.replace('.', "__"));
            writeln!(
                self.header,
                "(* nomem2reg *) reg {range} {stand_in} [0:{last}];"
            )
            .ok()?;
            fetch = format!("reg {range} word;\n  word = {stand_in}[address & {last}];");
            self.stand_ins
                .push((stand_in, format!("{instance}.memory")));
        }
        writeln!(
            self.header,
            "function automatic {whole} \\{instance}.word_at (input [15:0] address);\n  {fetch}\n  \
             \\{instance}.word_at = {unpacked};\nendfunction"
        )
        .ok()
    }
}

struct Declaration<'a> {
    kind: &'a str,
    range: &'a str,
    value: Option<&'a str>,
}

/// Relies on the exporter's layout: one declaration a line.
fn find<'a>(module: &'a str, name: &str) -> Option<Declaration<'a>> {
    module.lines().find_map(|line| {
        let line = line.trim().trim_end_matches([';', ',']);
        let (head, value) = match line.split_once(" = ") {
            Some((head, value)) => (head, Some(value)),
            None => (line, None),
        };
        let words: Vec<_> = head.split(' ').collect();
        let kind = *words.first()?;
        let declares = ["input", "output", "wire", "reg", "localparam"].contains(&kind);
        let range = words.iter().find(|word| word.starts_with('['));
        (declares && words.last() == Some(&name)).then(|| Declaration {
            kind,
            range: range.unwrap_or(&""),
            value,
        })
    })
}
