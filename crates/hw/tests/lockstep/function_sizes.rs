//! A circuit that is many times the limit on a function's size is divided until it keeps to it.

use super::interpreted_wasm::InterpretedWasm;
use hw::Engine;
use netlist::machine::Machine;
use netlist::{Netlist, Role};
use scene::Scene;

const CLOCKS: usize = 2000;
const ROUND: usize = 80;

#[test]
fn a_game_keeps_to_any_limit_and_runs_the_same() {
    let config = compile::configure(&Scene::load("platformer").unwrap()).unwrap();
    let netlist = hw::lower(&Engine::from_config(&config)).unwrap();
    let ports = netlist
        .signals()
        .filter(|&id| netlist[id].owner == Netlist::TOP);
    let outputs = ports.filter(|&id| netlist[id].role == Role::Output);
    let columns: Vec<_> = outputs
        .map(|id| vec![(id, 0, netlist[id].width.min(64))])
        .collect();
    let mut machine = Machine::new(&netlist, &columns, 0).unwrap();
    let mut rows = vec![0; 3 * CLOCKS * columns.len()];
    machine.run(&mut rows).unwrap();

    for most_bytes in [60_000, 10_000, 2_500] {
        let (module, largest) = machine.to_wasm_within(most_bytes, ROUND);
        assert!(
            (most_bytes / 4..=most_bytes).contains(&largest),
            "{largest} of {most_bytes}"
        );
        let mut wasm = InterpretedWasm::new(&module);
        for rows in rows.chunks(ROUND * columns.len()).take(CLOCKS / ROUND) {
            assert_eq!(wasm.run(rows.len()), rows);
        }
    }
}
