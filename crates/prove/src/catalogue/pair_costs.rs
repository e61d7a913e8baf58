//! Works out the clocks that a scan can spend on each pair. The timing lemmas need them for an engine that
//! has no cycle budget.
//!
//! Nothing here is trusted: a cost that is too low fails a lemma, and one that is too high fails the theorem.

use std::iter::repeat;

use crate::proof::Proof;
use cartridge::{Attributes, Cartridge, INDEX_BITS, SAMPLER_SETUP, SpriteConfig, timing};

// These bits say which pairs a scan is for. They match the fields of `Pass`.
const WALLS: usize = 1;
const OTHERS: usize = 2;

/// This works out how many clocks one sprite costs as the partner of another.
struct Costs<'a> {
    config: &'a Cartridge,
    per_hit: usize,
    for_queries: usize,
}

pub fn describe(proof: Proof, config: &Cartridge) -> Proof {
    let (pool, contacts) = (&config.pool, &config.contacts);
    let (largest, has_grid) = (pool.largest_side(), contacts.grid.is_some());
    let span = contacts.largest_side(pool);
    let tile_size = config.assets.walls().map(|map| map.tile_size);
    let per_search = timing::search(has_grid);
    let per_response = timing::response(contacts, pool, tile_size, largest);
    let per_pair = timing::narrow_phase(contacts) + per_response;
    let rule_clocks = config.program.as_ref().map_or(0, |it| it.worst_clocks);
    let placing = (config.placing.as_ref()).map_or(0, |it| timing::placing(it, pool));
    let while_still = |it| timing::placing_while_still(it, pool, config.program.is_some());
    let while_still = config.placing.as_ref().map_or(0, while_still);
    let proof = proof.with_all([
        ("STILL_RULE_CLOCKS", rule_clocks + while_still),
        ("PER_SEARCH", per_search),
        ("PER_PAIR", per_pair),
        ("PER_RESPONSE", per_response),
        ("RULE_CLOCKS", rule_clocks + placing),
        (
            "TURNED_AREA",
            contacts.turned.map_or(0, |_| span * (span + SAMPLER_SETUP)),
        ),
        ("BUDGET", contacts.work_limit.is_some().into()),
    ]);
    if let Some(limit) = contacts.work_limit {
        return proof.with("ALLOWANCE", limit.allowance);
    }

    let tests = timing::tests(contacts, span);
    let queries = usize::from(contacts.obstacle_queries) * timing::queries_of_a_pair(contacts);
    let costs = Costs {
        config,
        per_hit: per_search + per_pair + tests + usize::from(has_grid) * (pool.count() - 1),
        for_queries: queries * timing::obstacle_query(pool.immovable_span()),
    };
    // Sprites that have the same cost with every partner form one class, and share a row of the table.
    let mut rows: Vec<[Vec<usize>; 4]> = Vec::new();
    let mut cost_classes = Vec::new();
    for subject in &pool.sprites {
        let row =
            [0, WALLS, OTHERS, WALLS | OTHERS].map(|scan| costs.running_totals(subject, scan));
        let known = rows.iter().position(|known| *known == row);
        cost_classes.push(known.unwrap_or(rows.len()));
        rows.extend(known.is_none().then_some(row));
    }
    let mut before = Vec::new();
    let mut go_through = |scans: &[usize]| {
        let mut total = 0;
        for (&scan, (subject, &cost_class)) in scans
            .iter()
            .flat_map(|scan| repeat(scan).zip(cost_classes.iter().enumerate()))
        {
            before.push(((scan << INDEX_BITS) | subject, total));
            total += per_search + subject + rows[cost_class][scan][subject];
        }
        total
    };
    let mut total = go_through(&[WALLS | OTHERS]);
    if contacts.walls_first {
        total = go_through(&[WALLS, OTHERS]);
    }
    let totals = rows.iter().flatten().enumerate();
    let below = totals.flat_map(|(row, totals)| (row << INDEX_BITS..).zip(totals.iter().copied()));
    proof
        .with("ALL_SUBJECTS", total)
        .with_entries("cost_of_earlier_subjects", before)
        .with_entries("cost_of_lower_partners", below)
        .with_table("cost_class_of", cost_classes)
}

impl Costs<'_> {
    /// Returns, for each index, the total cost of all the partners below it in one kind of scan.
    fn running_totals(&self, subject: &SpriteConfig, scan: usize) -> Vec<usize> {
        let mut total = 0;
        let add = |partner: &SpriteConfig| {
            let pairs = partner
                .forms()
                .flat_map(|a| subject.forms().map(move |b| [a, b]));
            let before = total;
            total += pairs.map(|pair| self.of(pair, scan)).max().unwrap_or(0);
            before
        };
        self.config.pool.sprites.iter().map(add).collect()
    }

    fn of(&self, [a, b]: [Attributes; 2], scan: usize) -> usize {
        let response = self.config.contacts.responses.between(a, b);
        let one_is_fixed = a.immovable != b.immovable;
        let at_wall = one_is_fixed && response.responds;
        let is_found = response.collides && (scan & OTHERS != 0 || at_wall);
        let queries = (scan & WALLS != 0 || !at_wall)
            && ((response.push_out && !(a.immovable && b.immovable))
                || (response.elastic && one_is_fixed));
        usize::from(is_found) * (self.per_hit + usize::from(queries) * self.for_queries)
    }
}
