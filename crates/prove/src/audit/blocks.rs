//! Checks that every block is in a proof, or else that the manual says that it is only tested.

use std::collections::BTreeSet;

use super::{listed_under, proofs};
use hw::BLOCKS;

#[test]
fn every_block_has_a_proof_or_a_stated_exemption() {
    let mut unproved: BTreeSet<_> = BLOCKS.iter().map(|block| block.name).collect();
    assert_eq!(unproved.len(), BLOCKS.len(), "two blocks share a name");
    for proof in proofs() {
        let built = hw::lower(&*(proof.design)()).unwrap().blocks_in_use();
        let is_subject = |name: &&str| {
            proof.subjects.is_none_or(|only| only.contains(name))
                && !proof.bystanders.contains(name)
        };
        for name in built.into_iter().filter(is_subject) {
            unproved.remove(name);
        }
    }
    let unproved: BTreeSet<_> = unproved.into_iter().map(str::to_owned).collect();
    let exempt = listed_under("What is only tested");
    let [lacking, stale] = [&unproved - &exempt, &exempt - &unproved];
    assert!(
        lacking.is_empty() && stale.is_empty(),
        "prove these, or list them in docs/proofs.md: {lacking:?}\nand take these out: {stale:?}"
    );
}
