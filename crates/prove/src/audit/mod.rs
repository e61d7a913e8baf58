//! These tests check that the catalogue, the benches and `docs/proofs.md` agree with the design and with one
//! another.

mod assumptions;
mod blocks;

use std::collections::BTreeSet;

use super::catalogue;
use super::proof::Proof;
use compile::{Plan, configure_as};
use scene::Scene;

/// Returns the whole catalogue, and the proofs of some scenes. The first has a camera, hit boxes, rules and SPRAM.
fn proofs() -> Vec<Proof> {
    let plan = Plan {
        images: true,
        ..Plan::default()
    };
    let config = configure_as(&Scene::load("platformer").unwrap(), plan).unwrap();
    let mut proofs = catalogue::all();
    proofs.extend(catalogue::of_scene(&config).0);
    // These add a bound on the rules' clocks, a route finder, a floor and a scoreboard.
    for name in ["blocks", "quest", "racer", "hardest"] {
        let config = compile::configure(&Scene::load(name).unwrap()).unwrap();
        proofs.extend(catalogue::of_scene(&config).0);
    }
    proofs
}

/// Returns the names in backticks in the first column of the tables under one heading of the manual.
fn listed_under(heading: &str) -> BTreeSet<String> {
    let page =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/proofs.md"))
            .unwrap();
    let (_, rest) = page.split_once(&format!("# {heading}\n")).unwrap();
    let lines = rest.lines().take_while(|line| !line.starts_with('#'));
    let first_cells = lines.filter_map(|line| line.strip_prefix('|')?.split('|').next());
    let names = first_cells.flat_map(|cell| cell.split('`').skip(1).step_by(2));
    names.map(str::to_owned).collect()
}
