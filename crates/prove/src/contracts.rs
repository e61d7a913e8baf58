//! Checks that a scene's proofs fit together: each contract that one trusts, another asserts with the same parameters.

use std::collections::BTreeSet;

use super::btor::{Netlist, Operation};

/// Each contract has a wire of this name. Its high half spells the side that is trusted, and its low half has the parameters.
const TERMS: &str = ".contract_terms";
const HALF: usize = 128;
/// This contract is about a block that is the same in every scene, and `swept.wrap` asserts it.
const GENERAL: &str = "test";

/// This is one bench's use of a contract.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Use {
    name: String,
    parameters: Vec<u32>,
    trusted: String,
}

/// Returns the contracts in a bench, as yosys has elaborated them.
pub fn uses(netlist: &Netlist) -> Vec<Use> {
    let each = netlist.wires.iter().filter_map(|(path, &wire)| {
        let name = path.strip_suffix(TERMS)?.rsplit('.').next()?;
        let (side, parameters) = digits_of(netlist, wire).split_at(HALF);
        let numbers = |digits: &str, bits: usize| -> Vec<_> {
            let number = |part: &[u8]| {
                part.iter()
                    .fold(0, |high, &digit| 2 * high + u32::from(digit - b'0'))
            };
            digits
                .as_bytes()
                .chunks(bits)
                .map(number)
                .skip_while(|&it| it == 0)
                .collect()
        };
        Some(Use {
            name: name.to_owned(),
            parameters: numbers(parameters, 32),
            trusted: numbers(side, 8)
                .into_iter()
                .filter_map(char::from_u32)
                .collect(),
        })
    });
    each.collect()
}

/// A named wire is a copy of its constant.
fn digits_of(netlist: &Netlist, node: usize) -> &str {
    match &netlist.nodes[&node].operation {
        Operation::Constant(digits) => digits,
        Operation::Apply(_, arguments) => digits_of(netlist, arguments[0]),
        _ => unreachable!("a contract's terms are constants"),
    }
}

/// Describes each trusted side whose promises no use asserts. A use asserts those of every side that it does not trust.
pub fn unearned(uses: &[Use]) -> BTreeSet<String> {
    let is_earned = |own: &Use| {
        let asserts = |it: &Use| {
            (&it.name, &it.parameters) == (&own.name, &own.parameters) && it.trusted != own.trusted
        };
        own.trusted == "nobody" || own.name == GENERAL || uses.iter().any(asserts)
    };
    let describe = |it: &Use| {
        format!(
            "the {} is trusted in `{}` at {:?}, where no proof asserts it",
            it.trusted, it.name, it.parameters
        )
    };
    uses.iter()
        .filter(|it| !is_earned(it))
        .map(describe)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_contract_is_earned_only_at_its_own_parameters() {
        let of = |trusted: &str, sprites| Use {
            name: "records".to_owned(),
            parameters: vec![sprites],
            trusted: trusted.to_owned(),
        };
        assert!(unearned(&[of("committer", 9), of("nobody", 9)]).is_empty());
        assert_eq!(unearned(&[of("committer", 9), of("nobody", 256)]).len(), 1);
        assert_eq!(unearned(&[of("committer", 9), of("committer", 9)]).len(), 1);
    }
}
