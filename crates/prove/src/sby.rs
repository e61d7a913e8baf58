//! Writes a proof as a job for SymbiYosys, which then checks it with none of this crate's code.

use super::bench::Method;
use super::proof::Proof;

/// `script` joins the circuit to its bench, in the folder that holds both.
pub fn job(proof: &Proof, method: Method, script: &str) -> String {
    let depth = method.depth() + 1;
    let (claim, outcome) = (&proof.claim, if proof.known_bad { "fail" } else { "pass" });
    let script: String = script
        .lines()
        .map(str::trim)
        .filter(|it| !it.is_empty())
        .flat_map(|it| [it, "\n"])
        .collect();
    format!(
        "# {claim}\n\
         [options]\nmode prove\ndepth {depth}\nexpect {outcome}\n\n\
         [engines]\nsmtbmc z3\n\n\
         [script]\n{script}\n\
         [files]\n../proofs\ndut.v\ncircuit.svh\nbundles.svh\n"
    )
}
