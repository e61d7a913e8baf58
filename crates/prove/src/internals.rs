//! Lets a bench name what is inside the circuit, as in `dut.broad_phase.pair_fsm.state_q`.
//!
//! Yosys has no hierarchical references, so each name that a bench uses gets a declaration that `flatten`
//! joins to the real signal. `dut.path.word_at(address)` reads the RAM at that path. A path may leave out its
//! first blocks, as long as no other path has the same ending. A `Rom` is read in the same way, whatever its banks.
//! `word_at.can_hold(value)` tells whether a write of that value loses none of the bits in `word_at.wanted`.
//!
//! A signal or a memory that is dead logic in this circuit may hold anything, but for its constant bits, which its readers
//! have been given. `.is_kept` is then 0. So a lemma says `` `IS(dut.signal, value) ``, which is then true, or `` `OR_ZERO(dut.signal) ``.
//!
//! The blocks of a `Vec` are `name_0`, `name_1` and so on. `dut.name_n.signal(number)` and
//! `dut.name_n.ram.word_at(number, address)` choose among them, however many there are. For a `Vec` of registers, write
//! `dut.name_n_q(number)`.

use std::collections::{BTreeMap, BTreeSet};

use cartridge::ones;
use netlist::verilog::{Location, Printer, range};
use netlist::{InstanceId, Memory, Netlist, SignalId, ram_template};

/// A wire of this name is high if any register has a 1 in a bit that the exporter takes to be always 0.
const SPARE_BITS: &str = "a_spare_bit_is_set";

/// A macro of this name asserts, for each RAM, that no write would change a bit that the RAM does not store.
const WRITES_FIT: &str = "EVERY_WRITE_FITS";

/// A macro of this name instantiates `sound_ram`, of `engine/rams.sv`, for each RAM that can be written.
const RAMS_ARE_SOUND: &str = "EVERY_RAM_IS_SOUND";

const RAM_PORTS: [&str; 6] = [
    "write",
    "write_address",
    "write_data",
    "read",
    "read_address",
    "read_data",
];

const MACROS: &str = "`define IS(signal, value) (!signal``.is_kept || signal == (value))
`define OR_ZERO(signal) (signal``.is_kept ? signal : '0)
";

/// This ending of a block's name stands for any block of a `Vec`, which has at most `MOST_IN_A_VEC`.
const ANY_BLOCK: &str = "_n.";
const MOST_IN_A_VEC: usize = 128;

/// These are the declarations that one bench needs.
#[derive(Default)]
pub struct Internals {
    pub header: String,
    /// These yosys commands prepare the flattened circuit for the header.
    pub openings: String,
    /// This pairs each placeholder memory in the header with the circuit's memory that must replace it.
    pub stand_ins: Vec<(String, String)>,
    joined: BTreeSet<String>,
    /// This has the width of each path that has been declared.
    widths: BTreeMap<String, usize>,
    /// These paths are of dead logic.
    dead: BTreeSet<String>,
    memories_in_use: BTreeSet<String>,
}

impl Internals {
    /// Declares every inner name that the text of `bench` mentions. A name that the circuit lacks is skipped,
    /// and yosys reports it if the bench needs it.
    pub fn of(netlist: &Netlist, printer: &Printer, bench: &str) -> Self {
        let words = bench.split(|c: char| !(c.is_ascii_alphanumeric() || c == '_' || c == '.'));
        let mut paths: BTreeSet<_> = words.filter_map(|word| word.strip_prefix("dut.")).collect();
        let choices: Vec<_> = (paths
            .iter()
            .filter(|path| path.contains(ANY_BLOCK) || path.ends_with("_n_q")))
        .map(|&path| (path, members_of(path)))
        .collect();
        paths.extend(choices.iter().flat_map(|it| &it.1).map(String::as_str));

        let mut internals = Self {
            header: MACROS.to_owned(),
            memories_in_use: (netlist.memories_in_use().iter())
                .map(|it| netlist.path(it.0).join("."))
                .collect(),
            ..Self::default()
        };
        let signals = netlist.signals().map(|id| (netlist.signal_path(id), id));
        for (path, signal) in resolve(&paths, signals) {
            internals.declare_signal(netlist, printer, path, signal);
        }
        let readers = netlist.instances().filter_map(|id| {
            let path = netlist.path(id).join(".");
            Some((format!("{path}.word_at"), (path, netlist.memory(id)?)))
        });
        for (reader, (instance, memory)) in resolve(&paths, readers) {
            internals.declare_reader(reader, &instance, memory);
        }
        let roms = netlist
            .instances()
            .filter(|&id| netlist[id].block.is_some_and(|it| it.name == "Rom"));
        let roms = roms.map(|id| (format!("{}.word_at", netlist.path(id).join(".")), id));
        for (reader, rom) in resolve(&paths, roms) {
            internals.declare_rom_reader(netlist, reader, rom);
        }
        for (path, members) in &choices {
            internals.declare_choice(path, members);
        }
        if bench.contains(WRITES_FIT) {
            internals.declare_fitting_writes(netlist, printer);
        }
        if bench.contains(RAMS_ARE_SOUND) {
            internals.declare_sound_rams(netlist, printer);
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

    fn declare_fitting_writes(&mut self, netlist: &Netlist, printer: &Printer) {
        let mut assertions = String::new();
        for (instance, memory) in netlist.memories_in_use() {
            let pruned = ones(memory.width) & !memory.stored & !memory.unwanted;
            if !memory.writable || pruned == 0 {
                continue;
            }
            let [write, data] =
                ["write", "write_data"].map(|name| self.ram_port(netlist, printer, instance, name));
            let (name, width) = (netlist.path(instance).join("_"), memory.width);
            assertions += &format!(
                " \\\n  always @* if ({write} != 0) {name}_needs_no_pruned_bit : \
                 assert ((({data} ^ {width}'d{}) & {width}'d{pruned}) == 0);",
                memory.fixed()
            );
        }
        self.header += &format!("`define {WRITES_FIT}{assertions}\n");
    }

    fn declare_sound_rams(&mut self, netlist: &Netlist, printer: &Printer) {
        let mut theorems = String::new();
        for (instance, memory) in netlist.memories_in_use() {
            if !memory.writable || memory.stored == 0 {
                continue;
            }
            let path = netlist.path(instance).join(".");
            self.declare_reader(&format!("{path}.kept_at"), &path, memory);
            let [
                write,
                write_address,
                write_data,
                read,
                read_address,
                read_data,
            ] = RAM_PORTS.map(|name| self.ram_port(netlist, printer, instance, name));
            let (name, width, bits) =
                (path.replace('.', "_"), memory.width, memory.address_width());
            let lanes = (0..memory.lanes).map(|lane| {
                let (enable, mask) = (lane - lane % memory.tied_lanes, memory.lane(lane));
                format!("(({write} >> {enable}) & 1 ? {width}'d{mask} : {width}'d0)")
            });
            let is_chosen = |address: &str| format!("{bits}'({address}) == {name}_chosen");
            theorems += &format!(
                " \\\n  (* anyconst *) logic [{bits}-1:0] {name}_any; \
                 wire [{bits}-1:0] {name}_chosen = {name}_any < {} ? {name}_any : 0; \
                 sound_ram #({width}) {name} (clock, \\dut.{path}.kept_at ({name}_chosen), {}, {read} && {}, \
                 {}, {write_data}, {read_data});",
                memory.depth,
                is_chosen(&write_address),
                is_chosen(&read_address),
                lanes.collect::<Vec<_>>().join(" | "),
            );
        }
        self.header += &format!("`define {RAMS_ARE_SOUND}{theorems}\n");
    }

    fn ram_port(
        &mut self,
        netlist: &Netlist,
        printer: &Printer,
        ram: InstanceId,
        name: &str,
    ) -> String {
        let port = netlist.port(ram, name).expect("it is a RAM");
        self.value_of(netlist, printer, port)
            .expect("a RAM that is in use has its ports")
    }

    /// Returns a Verilog expression for the signal, or `None` if it is dead logic.
    fn value_of(&mut self, netlist: &Netlist, printer: &Printer, id: SignalId) -> Option<String> {
        let width = netlist[id].width;
        Some(match printer.locate(id)? {
            Location::Constant(value) => format!("{width}'d{value}"),
            Location::Wire { path, is_register } => {
                self.join(&path, width, is_register);
                format!("\\dut.{path} ")
            }
        })
    }

    /// Joins a wire of the bench to the one that the Verilog calls `wire`.
    fn join(&mut self, wire: &str, width: usize, is_register: bool) {
        if !self.joined.insert(wire.to_owned()) {
            return;
        }
        self.header += &format!("(* hierconn *) wire {}\\dut.{wire} ;\n", range(width));
        // `flatten` keeps the bench's wire and drops the circuit's, along with its initial value. So a
        // register is renamed first, and a plain wire takes its name.
        if is_register {
            self.openings += &format!(
                "cd dut; rename {wire} $held.{wire}; add -wire {wire} {width}; \
                 connect -nounset -set {wire} $held.{wire}; cd\n"
            );
        }
    }

    fn note(&mut self, path: &str, width: usize, is_kept: bool) {
        self.header += &format!("localparam \\dut.{path}.is_kept = {};\n", u8::from(is_kept));
        self.widths.insert(path.to_owned(), width);
        self.dead.extend((!is_kept).then(|| path.to_owned()));
    }

    fn declare_signal(&mut self, netlist: &Netlist, printer: &Printer, path: &str, id: SignalId) {
        let (name, range) = (format!("\\dut.{path} "), range(netlist[id].width));
        let kind = match printer.locate(id) {
            Some(Location::Constant(_)) => "localparam",
            _ => "wire",
        };
        let value = self.value_of(netlist, printer, id);
        let (signal, width) = (&netlist[id], netlist[id].width);
        self.note(path, width, value.is_some());
        let Some(value) = value else {
            let (possible, certain) = (signal.possible_bits() & ones(width), signal.certain_bits());
            self.header += &format!(
                "(* anyseq *) logic {range}\\dut.{path}.any ;\n\
                 wire {range}{name}= \\dut.{path}.any & {width}'d{possible} | {width}'d{certain};\n"
            );
            return;
        };
        if value != name {
            self.header += &format!("{kind} {range}{name}= {value};\n");
        }
    }

    /// Declares a function that chooses, by number, among those of `members` that the circuit has.
    fn declare_choice(&mut self, path: &str, members: &[String]) {
        let (input, argument) = match path.ends_with(".word_at") {
            true => (", input [15:0] address", "(address)"),
            false => ("", ""),
        };
        let (mut cases, mut width) = (String::new(), 0);
        for (number, member) in members
            .iter()
            .enumerate()
            .filter(|it| self.widths.contains_key(it.1))
        {
            let label = match cases.is_empty() {
                true => "default".to_owned(),
                false => number.to_string(),
            };
            cases.insert_str(
                0,
                &format!("  {label}: \\dut.{path} = \\dut.{member} {argument};\n"),
            );
            width = self.widths[member];
        }
        if width > 0 {
            self.note(
                path,
                width,
                members.iter().all(|it| !self.dead.contains(it)),
            );
            self.header += &format!(
                "function automatic {}\\dut.{path} (input [6:0] number{input});\n\
                 case (number)\n{cases}endcase\nendfunction\n",
                range(width)
            );
        }
    }

    /// Declares a `word_at` function for a ROM. Its banks follow one another, and each is shorter than the one before.
    fn declare_rom_reader(&mut self, netlist: &Netlist, reader: &str, rom: InstanceId) {
        let (path, mut start, mut width, mut reads) = (netlist.path(rom), 0, 1, String::new());
        for bank in netlist
            .instances()
            .filter(|&id| netlist.path(id).starts_with(&path))
        {
            let Some(memory) = netlist.memory(bank) else {
                continue;
            };
            let own = format!("{reader}.from_{start}");
            self.declare_reader(&own, &netlist.path(bank).join("."), memory);
            reads += &format!(
                "  if ((address & {start}) == {start}) \\dut.{reader} = \\dut.{own} (address);\n"
            );
            (start, width) = (start + memory.contents.len(), memory.width);
        }
        let top = start.next_power_of_two().ilog2().max(16) - 1;
        self.header += &format!(
            "function automatic {}\\dut.{reader} (input [{top}:0] address);\n{reads}endfunction\n",
            range(width)
        );
    }

    /// Declares a `word_at` function. A RAM stores only the bits that vary, so the function puts the others
    /// back, as the RAM's `read_data` does.
    fn declare_reader(&mut self, reader: &str, instance: &str, memory: &Memory) {
        let is_in_use = self.memories_in_use.contains(instance);
        self.note(reader, memory.width, is_in_use || memory.stored == 0);
        let (mut fetch, top) = (String::new(), memory.address_width().max(16) - 1);
        if memory.stored != 0 {
            let (top, last) = (memory.columns().len() - 1, memory.contents.len() - 1);
            let deepest = memory.depth - 1;
            let stand_in = reader.replace('.', "__");
            self.header += &format!("(* nomem2reg *) reg [{top}:0] {stand_in} [0:{deepest}];\n");
            fetch = format!("reg [{top}:0] word;\n  word = {stand_in}[address & {last}];");
            self.stand_ins
                .extend(is_in_use.then(|| (stand_in, format!("dut.{instance}.memory"))));
        }
        self.header += &format!(
            "function automatic {}\\dut.{reader} (input [{top}:0] address);\n  {fetch}\n  \
             \\dut.{reader} = {};\nendfunction\n",
            range(memory.width),
            ram_template::whole_word(memory)
        );
        let (width, wanted) = (
            memory.width,
            ones(memory.width) & !(memory.unwanted & !memory.stored),
        );
        self.header += &format!(
            "localparam \\dut.{reader}.wanted = {width}'d{wanted}, \\dut.{reader}.is_writable = {};\n\
             function automatic \\dut.{reader}.can_hold (input {}value);\n  \
             \\dut.{reader}.can_hold = {0} && ((value ^ {width}'d{}) & {width}'d{}) == 0;\nendfunction\n",
            u8::from(memory.writable),
            range(width),
            memory.fixed(),
            wanted & !memory.stored,
        );
    }
}

/// Returns the paths that one with [`ANY_BLOCK`] may stand for. The only block of a `Vec` has no number.
fn members_of(path: &str) -> Vec<String> {
    let numbers = (0..MOST_IN_A_VEC)
        .map(|number| format!("_{number}"))
        .chain([String::new()]);
    let member = |number: String| {
        path.replace("_n_q", &format!("{number}_q"))
            .replace(ANY_BLOCK, &format!("{number}."))
    };
    numbers.map(member).collect()
}

/// Finds, for each of `paths`, the item with exactly that name, or else the only item whose name ends with
/// it.
fn resolve<'a, T: Clone>(
    paths: &BTreeSet<&'a str>,
    things: impl Iterator<Item = (String, T)>,
) -> Vec<(&'a str, T)> {
    let mut found = BTreeMap::<&str, Vec<(bool, T)>>::new();
    for (name, thing) in things {
        let starts = name.match_indices('.').map(|(dot, _)| dot + 1).chain([0]);
        for path in starts.filter_map(|start| paths.get(&name[start..])) {
            let matches = found.entry(path).or_default();
            matches.push((name == *path, thing.clone()));
        }
    }
    let choose = |(path, matches): (&'a str, Vec<(bool, T)>)| {
        let is_only = matches.len() == 1;
        let best = matches
            .into_iter()
            .find(|(is_whole, _)| *is_whole || is_only);
        Some((path, best?.1))
    };
    found.into_iter().filter_map(choose).collect()
}
