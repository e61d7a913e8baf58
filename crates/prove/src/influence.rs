//! Finds the outputs' cone of influence: the bits of a circuit's state that can ever reach an output, judging
//! by the wiring alone.

use std::collections::BTreeMap;

use super::btor::{Id, Netlist, Operation, Sort};

/// A mask has a flag for each bit of a node, lowest first. For a memory, a flag stands for that bit of every
/// word.
pub type Mask = Vec<bool>;

/// Returns the outputs, and the next value of each register and memory, each with the bits that can reach an
/// output.
pub fn observable(netlist: &Netlist) -> Vec<(Id, Mask)> {
    let mut live = cone(netlist);
    let states =
        (netlist.next.iter()).filter_map(|(state, &next)| Some((next, live.remove(state)?)));
    outputs(netlist).into_iter().chain(states).collect()
}

fn outputs(netlist: &Netlist) -> Vec<(Id, Mask)> {
    let whole = |&id: &Id| (id, vec![true; width(netlist, id)]);
    netlist.outputs.iter().map(whole).collect()
}

/// Returns the bits of every node that can reach an output.
pub fn cone(netlist: &Netlist) -> BTreeMap<Id, Mask> {
    let (mut live, mut pending) = (BTreeMap::<Id, Mask>::new(), outputs(netlist));
    while let Some((id, wanted)) = pending.pop() {
        let known = live.entry(id).or_insert_with(|| vec![false; wanted.len()]);
        if wanted.iter().zip(&*known).any(|(&new, &old)| new && !old) {
            known
                .iter_mut()
                .zip(wanted)
                .for_each(|(old, new)| *old |= new);
            pending.extend(sources(netlist, id, known));
        }
    }
    live
}

fn width(netlist: &Netlist, id: Id) -> usize {
    let (Sort::Bits(width) | Sort::Memory { word: width, .. }) = netlist.nodes[&id].sort;
    width as usize
}

/// Returns the bits of other nodes on which the `wanted` bits of node `id` depend.
fn sources(netlist: &Netlist, id: Id, wanted: &[bool]) -> Vec<(Id, Mask)> {
    let Operation::Apply(operator, arguments) = &netlist.nodes[&id].operation else {
        return Vec::from_iter(netlist.next.get(&id).map(|&next| (next, wanted.to_vec())));
    };
    let bits = |id: Id, is_wanted: &dyn Fn(usize) -> bool| {
        (id, (0..width(netlist, id)).map(is_wanted).collect())
    };
    let at = |bit: usize| wanted.get(bit) == Some(&true);
    let (whole, same) = (|id| bits(id, &|_| true), |id| bits(id, &at));
    match (operator.as_str(), &arguments[..]) {
        ("slice", &[a, _, low]) => vec![bits(a, &|bit| bit >= low && at(bit - low))],
        ("concat", &[high, low]) => {
            vec![bits(high, &|bit| at(bit + width(netlist, low))), same(low)]
        }
        ("not" | "uext", &[a, ..]) => vec![same(a)],
        ("sext", &[a, _]) => vec![whole(a)],
        ("and" | "or" | "xor", &[a, b]) => vec![same(a), same(b)],
        ("ite", &[condition, a, b]) => vec![whole(condition), same(a), same(b)],
        ("read", &[memory, address]) => vec![same(memory), whole(address)],
        ("write", &[memory, address, word]) => vec![same(memory), whole(address), same(word)],
        // Carries run upwards only.
        ("add" | "sub", &[a, b]) => [a, b]
            .map(|id| bits(id, &|bit| wanted[bit..].contains(&true)))
            .into(),
        _ => arguments.iter().copied().map(whole).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_counter_matters_up_to_the_highest_bit_that_is_shown() {
        let text = "1 sort bitvec 4\n2 sort bitvec 1\n3 state 1\n4 input 1\n5 add 1 3 4\n\
                    6 next 1 3 5\n7 slice 2 3 2 2\n8 output 7\n9 state 1\n10 next 1 9 3\n";
        assert_eq!(
            observable(&Netlist::parse(text).unwrap()),
            [(7, vec![true]), (5, vec![true, true, true, false])]
        );
    }
}
