//! Runs a block in rust-hdl and in machines, native and WebAssembly, side by side.

use fastrand::Rng;
use rust_hdl::prelude::{Block, simulate};

use super::interpreted_wasm::InterpretedWasm;
use netlist::machine::activity::{Clocks, SAMPLES};
use netlist::machine::dependencies::Dependencies;
use netlist::machine::partition::partition;
use netlist::machine::phases::PHASES;
use netlist::machine::program::Program;
use netlist::machine::schedule::{Pace, Schedule};
use netlist::machine::value::words;
use netlist::machine::{Machine, wasm_module, wasm_split};
use netlist::{Inspector, Netlist, Part, Role};

/// The unrolled loops are tested in so many runs, each of so many rounds.
const RUNS: usize = 24;
const ROUNDS: usize = 8;

/// What rust-hdl made of a run.
pub struct Trace {
    pub netlist: Netlist,
    pub parts: Vec<Part>,
    /// For each clock, a word for each part.
    pub rows: Vec<Vec<u64>>,
}

/// `drive` sets the inputs: with `false` for the clock's low half, and then with `true` for its rise.
pub fn lockstep<B: Block>(
    mut block: B,
    clocks: usize,
    rng: &mut Rng,
    mut drive: impl FnMut(&mut B, &mut Rng, bool),
) -> Trace {
    let netlist = hw::lower(&block).unwrap();
    let signals = netlist
        .signals()
        .filter(|&id| netlist[id].role != Role::Constant);
    let parts: Vec<Part> = signals
        .flat_map(|id| words(netlist[id].width).map(move |(low, width)| (id, low, width)))
        .collect();
    let mut inspector = Inspector::new(&netlist, &alone(&parts), &block);
    let mut rows = Vec::new();
    for _ in 0..clocks {
        for is_rising in [false, true] {
            drive(&mut block, rng, is_rising);
            assert!(simulate(&mut block, 200));
            rows.extend((!is_rising).then(|| inspector.read(&block)));
        }
    }
    let trace = Trace {
        netlist,
        parts,
        rows,
    };

    // A machine works out only what its outputs need, so the ports alone make another graph.
    let ports = trace.ports(Role::Output);
    trace.replay_in_wasm(&ports, rng);
    trace.run_in_rounds(&ports, rng);
    for columns in [(0..trace.parts.len()).collect(), ports] {
        trace.replay(&columns, |_, _| {});
        trace.replay(&columns, |machine, clock| {
            if [0, clocks / 3].contains(&clock) {
                machine.follow(&arbitrary_schedule(machine, rng)).unwrap();
            }
        });
    }
    trace
}

fn alone(parts: &[Part]) -> Vec<Vec<Part>> {
    parts.iter().map(|&part| vec![part]).collect()
}

impl Trace {
    /// The columns of the top block's inputs, or of its outputs.
    pub fn ports(&self, role: Role) -> Vec<usize> {
        let is_one = |column: &usize| {
            let signal = &self.netlist[self.parts[*column].0];
            signal.owner == Netlist::TOP && signal.role == role
        };
        (0..self.parts.len()).filter(is_one).collect()
    }

    fn replay(&self, columns: &[usize], mut before_clock: impl FnMut(&mut Machine, usize)) {
        let mut machine = self.machine(columns);
        let inputs = self.ports(Role::Input);
        let mut row = vec![0; columns.len()];
        for (clock, expected) in self.rows.iter().enumerate() {
            before_clock(&mut machine, clock);
            for input in inputs.chunk_by(|&a, &b| self.parts[a].0 == self.parts[b].0) {
                let words = input
                    .iter()
                    .map(|&column| u128::from(expected[column]) << self.parts[column].1);
                machine.set(self.parts[input[0]].0, words.sum());
            }
            machine.run(&mut row).unwrap();
            self.compare(clock, columns, &row);
        }
    }

    fn replay_in_wasm(&self, columns: &[usize], rng: &mut Rng) {
        let machine = self.machine(columns);
        let mut wasm = arbitrary_wasm(&machine, rng);
        let inputs = self.ports(Role::Input);
        for (clock, expected) in self.rows.iter().enumerate() {
            for input in inputs.chunk_by(|&a, &b| self.parts[a].0 == self.parts[b].0) {
                for (slot, &column) in machine.slots_of(self.parts[input[0]].0).zip(input) {
                    wasm.set(slot, expected[column]);
                }
            }
            self.compare(clock, columns, &wasm.run(columns.len()));
        }
    }

    /// Runs whole rounds, so that machines use their unrolled loops. They must agree with one that skips nothing,
    /// which the other replays have compared with rust-hdl. The inputs are those of random clocks of the trace.
    fn run_in_rounds(&self, columns: &[usize], rng: &mut Rng) {
        let [mut plain, mut unrolled] = [(); 2].map(|()| self.machine(columns));
        let mut rows = [(); 2].map(|()| vec![0; ROUNDS * PHASES * columns.len()]);
        let (inputs, mut wasm) = (self.ports(Role::Input), None);
        let first = &self.rows[self.rows.len() / 2];
        for run in 0..RUNS {
            // The code expects one-bit inputs to stay as they were at first, so they mostly do.
            let other = &self.rows[rng.usize(..self.rows.len())];
            let changes = run % 4 == 0;
            let changes_bits = run == RUNS - 4;
            let value = |&column: &usize| match self.parts[column].2 == 1 && !changes_bits {
                true => first[column],
                false => other[column],
            };
            let signals = inputs.chunk_by(|&a, &b| self.parts[a].0 == self.parts[b].0);
            let signals: Vec<_> = signals.filter(|_| changes).collect();
            for input in &signals {
                let word = |column: &usize| u128::from(value(column)) << self.parts[*column].1;
                let (signal, whole) = (self.parts[input[0]].0, input.iter().map(word).sum());
                plain.set(signal, whole);
                unrolled.set(signal, whole);
            }
            plain.run(&mut rows[0]).unwrap();
            unrolled.run(&mut rows[1]).unwrap();
            assert!(rows[0] == rows[1], "natively, in run {run}");
            let wasm = wasm.get_or_insert_with(|| {
                unrolled
                    .follow(&arbitrary_schedule(&unrolled, rng))
                    .unwrap();
                arbitrary_wasm(&unrolled, rng)
            });
            for input in &signals {
                for (slot, column) in plain.slots_of(self.parts[input[0]].0).zip(*input) {
                    wasm.set(slot, value(column));
                }
            }
            assert!(
                rows[0] == wasm.run(rows[0].len()),
                "as WebAssembly, in run {run}"
            );
        }
    }

    fn machine(&self, columns: &[usize]) -> Machine {
        let parts: Vec<_> = columns.iter().map(|&column| self.parts[column]).collect();
        Machine::new(&self.netlist, &alone(&parts), 0).unwrap()
    }

    #[track_caller]
    fn compare(&self, clock: usize, columns: &[usize], row: &[u64]) {
        for (&column, &word) in columns.iter().zip(row) {
            let (expected, signal) = (self.rows[clock][column], self.parts[column].0);
            let path = || self.netlist.signal_path(signal);
            assert_eq!(word, expected, "`{}` in clock {clock}", path());
        }
    }
}

/// Returns the machine as a module, in a random division into steps and into functions.
fn arbitrary_wasm(machine: &Machine, rng: &mut Rng) -> InterpretedWasm {
    let schedule = arbitrary_schedule(machine, rng);
    let (phases, most_nodes) = (machine.phases(&schedule), rng.usize(..200));
    let program = Program::new(
        &machine.graph,
        &machine.layout,
        &schedule,
        phases.as_ref(),
        most_nodes,
    );
    let clock = wasm_split::functions(&program, 1 << rng.usize(6..20));
    InterpretedWasm::new(&wasm_module::encode(&program, &clock, ROUNDS * PHASES))
}

/// Any division into steps must give the same results, so this is one that no profile would give.
fn arbitrary_schedule(machine: &Machine, rng: &mut Rng) -> Schedule {
    let dependencies = Dependencies::of(&machine.graph);
    let classes = rng.usize(2..10);
    let class = |_| {
        let (mut clocks, class) = (Clocks::default(), rng.usize(..classes));
        (class..SAMPLES)
            .step_by(classes)
            .for_each(|sample| clocks.insert(sample));
        clocks
    };
    let needs: Vec<_> = machine.graph.ids().map(class).collect();
    let paces = [
        Pace::Always,
        Pace::Often,
        Pace::Often,
        Pace::Seldom,
        Pace::Rarely,
        Pace::Rarely,
    ];
    let parts = partition(&dependencies, &needs).into_iter();
    let steps = parts
        .map(|nodes| (nodes, rng.choice(paces).unwrap()))
        .collect();
    Schedule::assemble(&machine.graph, &dependencies, steps, |node| node.0 % 2 == 0)
}
